#include "bot/engine/gomocup/info.hpp"

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <utility>

namespace inarow::engine::gomocup {
namespace {

constexpr int cells = 15 * 15;

Info told(std::initializer_list<std::pair<const char*, const char*>> lines) {
  Info info;
  for (const auto& [key, value] : lines) EXPECT_TRUE(info.set(key, value));
  return info;
}

auto milliseconds(const Info& info) { return info.limits(cells).time.value().count(); }

TEST(GomocupInfo, AMoveTakesMostButNotAllOfItsTurn) {
  const Info info = told({{"timeout_turn", "100"}, {"time_left", "2147483647"}});
  EXPECT_GT(milliseconds(info), 75);
  EXPECT_LT(milliseconds(info), 95);
}

TEST(GomocupInfo, WithoutAClockAMoveTakesAtMostASecond) {
  EXPECT_LE(milliseconds(told({})), 1000);
  EXPECT_LE(milliseconds(told({{"timeout_match", "0"}, {"time_left", "2147483647"}})), 1000);
}

TEST(GomocupInfo, NoTimeMeansAtOnce) {
  EXPECT_EQ(milliseconds(told({{"timeout_turn", "0"}})), 0);
  EXPECT_EQ(milliseconds(told({{"timeout_turn", "5000"}, {"time_left", "-20"}})), 0);
}

TEST(GomocupInfo, TheMatchTimeLastsAWholeBoardWithoutReminders) {
  Info info = told({{"timeout_turn", "30000"}, {"timeout_match", "10000"}});
  const auto first = milliseconds(info);
  Millis spent{0};
  for (int move = 0; move < 200; ++move) {
    spent += *info.limits(cells).time;
    info.charge(*info.limits(cells).time);
  }
  EXPECT_GT(spent.count(), 5000);
  EXPECT_LT(spent.count(), 10'000);
  info.start_game();
  EXPECT_EQ(milliseconds(info), first);
}

TEST(GomocupInfo, AMoveMayRunOverOnlyWhereTheMatchTimeIsTheTighterLimit) {
  EXPECT_FALSE(told({{"timeout_turn", "1000"}}).limits(cells).longest_time);
  EXPECT_FALSE(told({{"timeout_turn", "1000"}, {"time_left", "60000"}}).limits(cells).longest_time);
  const auto limits = told({{"timeout_turn", "2000"}, {"time_left", "14000"}}).limits(cells);
  EXPECT_GT(limits.longest_time, limits.time);
  EXPECT_LT(limits.longest_time, Millis{2000});
}

TEST(GomocupInfo, TheMatchTimeLastsEvenIfEveryMoveRunsOver) {
  Info info = told({{"timeout_turn", "30000"}, {"timeout_match", "10000"}});
  Millis spent{0};
  for (int move = 0; move < 200; ++move) {
    const Millis time = info.limits(cells).longest_time.value();
    spent += time;
    info.charge(time);
  }
  EXPECT_LT(spent.count(), 10'000);
}

TEST(GomocupInfo, TheMatchTimeLastsToAFullBoardThoughEachAnswerIsSlowToArrive) {
  for (const int match : {1000, 3000, 20'000}) {
    Info info;
    Millis left{match};
    for (int free_cells = 400; free_cells > 0; free_cells -= 2) {
      ASSERT_TRUE(info.set("time_left", std::to_string(left.count())));
      left -= info.limits(free_cells).longest_time.value() + Millis{3};
      ASSERT_GT(left, Millis{0}) << match << " ms, " << free_cells << " cells free";
    }
  }
}

TEST(GomocupInfo, TheTimeLeftHoldsThroughAStartThatFollowsIt) {
  Info info = told({{"timeout_turn", "30000"}, {"timeout_match", "900000"}});
  info.charge(Millis{5});
  EXPECT_TRUE(info.set("time_left", "1600"));
  info.start_game();
  EXPECT_LE(milliseconds(info), 100);
}

TEST(GomocupInfo, MinusOneLiftsALimit) {
  const auto limits =
      told({{"max_node", "9"}, {"max_node", "-1"}, {"max_depth", "-1"}}).limits(cells);
  EXPECT_FALSE(limits.nodes);
  EXPECT_FALSE(limits.depth);
}

TEST(GomocupInfo, TablesStayWellWithinTheMemoryLimit) {
  const search::PlayerOptions wanted{.memory_bytes = 64'000'000};
  EXPECT_LE(told({{"max_memory", "20000000"}}).player_options(wanted).memory_bytes, 10'000'000U);
  EXPECT_EQ(told({{"max_memory", "0"}}).player_options(wanted).memory_bytes, 64'000'000U);
}

TEST(GomocupInfo, ThreadNumSetsTheThreadsWithinBounds) {
  const auto threads = [](const char* number) {
    return told({{"thread_num", number}}).player_options({.threads = 3}).threads;
  };
  EXPECT_EQ(threads("2"), 2);
  EXPECT_EQ(threads("0"), 3);
  EXPECT_EQ(threads("1000000"), search::most_threads);
}

}  // namespace
}  // namespace inarow::engine::gomocup
