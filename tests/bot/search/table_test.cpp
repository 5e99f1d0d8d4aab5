#include <gtest/gtest.h>

#include <random>

#include "bot/search/solver/bounds_table.hpp"

namespace inarow::search {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;

TEST(BoundsTable, KeepsEveryScoreAndKindOfBound) {
  BoundsTable table(mebibyte);
  for (Score score = -401; score <= 401; ++score) {
    table.store(42, {score, score % 2 == 0}, 1);
    EXPECT_EQ(table.find(42)->score, score);
    EXPECT_EQ(table.find(42)->is_lower, score % 2 == 0);
  }
}

TEST(BoundsTable, TellsApartKeysThatDifferInAnyOneBit) {
  BoundsTable table(mebibyte);
  constexpr std::uint64_t key = 0x0123456789abcdef;
  table.store(key, {1, true}, 1);
  for (unsigned bit = 0; bit < 64; ++bit) EXPECT_FALSE(table.find(key ^ (1ULL << bit))) << bit;
  EXPECT_FALSE(table.find(0));
}

TEST(BoundsTable, GrowsToItsLimitAndLosesNothing) {
  BoundsTable table(5 * mebibyte);
  std::mt19937_64 random(1);
  std::vector<std::pair<std::uint64_t, Score>> kept;
  for (Score i = 0; i < 20'000; ++i) {
    kept.emplace_back(random(), i % 400);
    table.store(kept.back().first, {kept.back().second, true}, 1);
  }
  std::erase_if(kept, [&](const auto& entry) { return !table.find(entry.first); });
  EXPECT_GT(kept.size(), 19'000U);
  EXPECT_EQ(table.bytes(), mebibyte);
  while (table.can_grow()) table.grow();
  EXPECT_EQ(table.bytes(), 4 * mebibyte);
  for (const auto& [key, score] : kept) ASSERT_EQ(table.find(key).value().score, score);
}

TEST(BoundsTable, ACostlyProofOutlivesCheapOnes) {
  BoundsTable one_bucket(16);
  one_bucket.store(1, {7, true}, 1'000'000);
  for (std::uint64_t key = 2; key < 10; ++key) one_bucket.store(key, {0, false}, 1);
  EXPECT_TRUE(one_bucket.find(1));
  EXPECT_TRUE(one_bucket.find(9));
  EXPECT_FALSE(one_bucket.find(8));
}

}  // namespace
}  // namespace inarow::search
