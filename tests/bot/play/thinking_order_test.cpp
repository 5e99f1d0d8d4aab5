#include "bot/play/thinking_order.hpp"

#include <gtest/gtest.h>

#include <set>
#include <span>
#include <vector>

namespace inarow::bot {
namespace {

using namespace std::chrono_literals;

/// Games whose opponents always move at once, on searches that take all the time that they get.
class Thinking : public testing::Test {
 protected:
  struct Seen {
    Millis longest_answer{};
    Millis shortest_thought = Millis::max();
  };

  /// Returns the first one's number.
  int add_games(int count, const ThinkingOrder::Move& move) {
    for (int i = 0; i < count; ++i) {
      games_.push_back({move});
      ask(static_cast<int>(games_.size()) - 1);
    }
    return static_cast<int>(games_.size()) - count;
  }

  void play_for(Millis time) {
    for (const Instant end = now_ + time; now_ < end;) {
      const auto [until, ticket] = running_.extract(running_.begin()).value();
      now_ = until;
      order_.remove(ticket);
      const int number = game_of_.at(ticket);
      Game& game = games_[number];
      game.seen.longest_answer = std::max(game.seen.longest_answer, between(game.asked, now_));
      ask(number);
    }
  }

  /// Of that game and all that were added after it.
  Seen seen_from(int first) const {
    Seen all;
    for (const Game& game : std::span(games_).subspan(first)) {
      all = {std::max({all.longest_answer, game.seen.longest_answer, between(game.asked, now_)}),
             std::min(all.shortest_thought, game.seen.shortest_thought)};
    }
    return all;
  }

  static ThinkingOrder::Move untimed(std::uint32_t group) { return {group, false, 5ms, 1s, 30min}; }
  static ThinkingOrder::Move at_100_ms(std::uint32_t group) {
    return {group, true, 25ms, 50ms, 50ms};
  }

 private:
  struct Game {
    ThinkingOrder::Move move;
    Instant asked;
    Seen seen;
  };

  void ask(int number) {
    games_[number].asked = now_;
    game_of_[order_.add(games_[number].move, now_)] = number;
    while (const auto start = order_.next(now_)) {
      running_.emplace(start->until, start->ticket);
      Millis& shortest = games_[game_of_.at(start->ticket)].seen.shortest_thought;
      shortest = std::min(shortest, between(now_, start->until));
    }
  }

  ThinkingOrder order_{2, 2};
  Instant now_ = Instant() + 1h;
  std::vector<Game> games_;
  std::map<ThinkingOrder::Ticket, int> game_of_;
  std::set<std::pair<Instant, ThinkingOrder::Ticket>> running_;
};

TEST_F(Thinking, AMoveHasAllItsTimeWhileThereAreThreads) {
  add_games(2, untimed(1));
  play_for(10s);
  EXPECT_EQ(seen_from(0).shortest_thought, 1s);
  EXPECT_EQ(seen_from(0).longest_answer, 1s);
}

TEST_F(Thinking, UntimedGamesCannotMakeItLoseTheFastestRatedOnesOnTime) {
  add_games(4, untimed(1));
  const int fast = add_games(2, at_100_ms(1));
  add_games(2, at_100_ms(2));
  play_for(60s);
  EXPECT_LE(seen_from(fast).longest_answer, 75ms);
  EXPECT_GE(seen_from(fast).shortest_thought, 25ms);
}

TEST_F(Thinking, ItKeepsUpWithAsManyGamesAsAServerGivesIt) {
  add_games(2, untimed(1));
  const int timed = add_games(200, {2, false, 5ms, 860ms, 860ms});
  play_for(20s);
  EXPECT_LE(seen_from(timed).longest_answer, 860ms);
}

TEST_F(Thinking, ACrowdFromOneAddressTakesNoTimeFromAnothersMoves) {
  add_games(256, untimed(1));
  const int other = add_games(1, untimed(2));
  play_for(60s);
  EXPECT_EQ(seen_from(other).shortest_thought, 1s);
  EXPECT_LE(seen_from(other).longest_answer, 2s);
}

TEST_F(Thinking, NorFromItsOwnRatedGame) {
  add_games(100, untimed(1));
  const int rated = add_games(1, {1, true, 25ms, 1s, 15s});
  play_for(60s);
  EXPECT_EQ(seen_from(rated).shortest_thought, 1s);
}

TEST_F(Thinking, AClassIsAnsweredWithinSeconds) {
  add_games(100, untimed(1));
  play_for(60s);
  EXPECT_LE(seen_from(0).longest_answer, 3s);
}

}  // namespace
}  // namespace inarow::bot
