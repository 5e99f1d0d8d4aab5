#include "bot/search/gomoku/player.hpp"

#include <gtest/gtest.h>

#include <set>

#include "bot/search/gomoku/settings.hpp"
#include "tests/bot/gomoku/boards.hpp"

namespace inarow::search::gomoku {
namespace {

using test::game_of;

/// Takes a win in one, and otherwise plays at random.
class OnePly final : public Player {
 public:
  Cell choose(const Game& game, const Limits& /*limits*/) override {
    const std::vector<Cell> moves = game.legal_moves();
    Game trial = game;
    for (const Cell move : moves) {
      if (trial.play(move) != Verdict::pending) return move;
      trial.undo();
    }
    return moves[random_() % moves.size()];
  }

 private:
  std::mt19937_64 random_;
};

Game play_out(Game game, Player& a, Player& b, std::uint64_t nodes) {
  while (!game.over()) {
    Player& mover = game.to_move() == Side::a ? a : b;
    game.play(mover.choose(game, {.nodes = nodes})).value();
  }
  return game;
}

std::string choice(const Game& game, const Limits& limits = {.nodes = 20'000}) {
  return cell_name(gomoku::make_player({})->choose(game, limits), game.rules());
}

TEST(GomokuPlayer, AForcedMoveNeedsNoLimitToComeBack) {
  EXPECT_EQ(choice(game_of("gomoku", "a1 h8 b1 i8 c1 j8 d1"), {}), "e1");
  EXPECT_EQ(choice(game_of("gomoku", "a1 a8 b1 b8 c1 c8 d1 d8"), {}), "e1");
}

TEST(GomokuPlayer, UnderExactItBlocksRatherThanMakeSix) {
  const std::string moves = "a1 a8 b1 b8 c1 c8 e1 o15 f1 d8";
  EXPECT_EQ(choice(game_of("gomoku", moves)), "d1");
  EXPECT_EQ(choice(game_of("gomoku-exact", moves)), "e8");
}

TEST(GomokuPlayer, HasALegalMoveOnAnyBoardHoweverTightTheLimits) {
  std::mt19937_64 random(6);
  const std::atomic<bool> cancelled = true;
  const auto player = gomoku::make_player({.memory_bytes = 0});
  for (int round = 0; round < 60; ++round) {
    Ruleset rules = test::without_gravity(test::random_rules(random));
    if (round % 4 == 0) rules = Ruleset::make(20, 3 + round / 4, 20 - round / 4).value();
    const Game game = test::unfinished_game(random, rules, round * round / 8);
    for (const Limits& limits : {Limits{.nodes = 0}, Limits{.nodes = 500},
                                 Limits{.time = Millis{0}}, Limits{.cancelled = &cancelled}}) {
      EXPECT_FALSE(game.check(player->choose(game, limits))) << rules.name();
    }
  }
}

TEST(GomokuPlayer, HasALegalMoveWithItsOptionsAtEitherEndOfTheirRange) {
  std::mt19937_64 random(8);
  const Game game = game_of("gomoku", "h8 h9 j10 i9 g9 i7 i8 g8 k9");
  for (int round = 0; round < 12; ++round) {
    PlayerOptions options;
    for (const std::string_view name : SearchSettings::names()) {
      options.options.emplace(name, random() % 2 == 0 ? 0 : highest_option);
    }
    EXPECT_FALSE(game.check(gomoku::make_player(options)->choose(game, {.nodes = 3000})));
  }
}

TEST(GomokuPlayer, ASeedRepeatsItsGameAndOtherSeedsDiffer) {
  const auto moves = [](std::uint64_t seed) {
    const auto player = gomoku::make_player({.seed = seed});
    return play_out(Game(test::rules_of("gomoku")), *player, *player, 500).moves();
  };
  EXPECT_EQ(moves(1), moves(1));
  EXPECT_GE((std::set{moves(1), moves(2), moves(3), moves(4)}).size(), 3U);
}

TEST(GomokuPlayer, HardBeatsAOnePlyPlayerWhateverTheLengthOfLine) {
  for (const char* name : {"four", "gomoku", "gomoku-exact", "19x19x6", "20x20x8", "20x20x10"}) {
    OnePly weak;
    const auto hard = gomoku::make_player({.level = Level::hard});
    const Game game = play_out(Game(test::rules_of(name)), weak, *hard, 2000);
    EXPECT_EQ(game.verdict(), Verdict::b_wins) << name;
  }
}

TEST(GomokuPlayer, MaxBeatsHard) {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const auto max = gomoku::make_player({.seed = seed});
    const auto hard = gomoku::make_player({.level = Level::hard, .seed = seed});
    // An opening by the edge, which favours neither side much.
    const Game opening = game_of("gomoku", "a4 a1 d1 d4");
    if (play_out(opening, *max, *hard, 3000).verdict() == Verdict::a_wins) ++wins;
    if (play_out(opening, *hard, *max, 3000).verdict() == Verdict::b_wins) ++wins;
  }
  EXPECT_GE(wins, 7);
}

}  // namespace
}  // namespace inarow::search::gomoku
