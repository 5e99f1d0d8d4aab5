#include "bot/search/solver/budget.hpp"

#include <gtest/gtest.h>

namespace inarow::search {
namespace {

TEST(Budget, WhatAPartSpendsTheWholeHasSpent) {
  Budget whole({.nodes = 100});
  Budget part = whole.share(0.25);
  part.spend(24);
  EXPECT_FALSE(part.exhausted());
  part.spend(1);
  EXPECT_TRUE(part.exhausted());
  EXPECT_FALSE(whole.exhausted());
  EXPECT_EQ(whole.left().nodes, 75U);
  EXPECT_EQ(whole.at_most(1000).left().nodes, 75U);
}

TEST(Budget, WithoutLimitsOnlyCancellingEndsIt) {
  std::atomic<bool> cancelled = false;
  Budget whole({.cancelled = &cancelled});
  Budget part = whole.share(0.5);
  part.spend(1'000'000'000'000);
  EXPECT_FALSE(part.exhausted());
  EXPECT_FALSE(part.left().nodes);
  EXPECT_FALSE(part.left().time);
  cancelled = true;
  EXPECT_TRUE(part.exhausted());
}

TEST(Budget, AShareHasItsFractionOfTheTime) {
  using std::chrono::hours;
  Budget whole({.time = hours{100}});
  EXPECT_TRUE(whole.share(0.5).has_time_for(hours{49}));
  EXPECT_FALSE(whole.share(0.5).has_time_for(hours{51}));
  EXPECT_FALSE(Budget({.time = Millis::max()}).exhausted());
}

}  // namespace
}  // namespace inarow::search
