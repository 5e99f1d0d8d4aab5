#include <gtest/gtest.h>

#include <algorithm>
#include <unordered_map>

#include "bot/search/gomoku/engine.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/gomoku/threats.hpp"
#include "tests/bot/gomoku/boards.hpp"

namespace inarow::search::gomoku {
namespace {

/// Plain minimax over the rules engine, for boards of up to 32 cells.
class Minimax {
 public:
  Score score(Game& game) {
    if (game.over()) return game.verdict() == Verdict::draw ? 0 : loss_in(0);
    std::uint64_t key = 0;
    for (int ply = 0; ply < game.plies(); ++ply) {
      const Cell cell = game.moves()[ply];
      key |= std::uint64_t{1} << (ply % 2 * 32 + cell.row * game.rules().width() + cell.col);
    }
    if (const auto known = scores_.find(key); known != scores_.end()) return known->second;
    Score best = -infinite_score;
    for (const Cell move : game.legal_moves()) best = std::max(best, score_of(game, move));
    return scores_[key] = best;
  }

  Score score_of(Game& game, Cell move) {
    EXPECT_TRUE(game.play(move));
    const Score reply = -score(game);
    game.undo();
    return reply == 0 ? 0 : reply + (reply > 0 ? -1 : 1);
  }

 private:
  std::unordered_map<std::uint64_t, Score> scores_;
};

/// Calls `check` with endgames of several small rulesets that are not decided at a glance.
template <class Check>
void for_each_endgame(Check check) {
  std::mt19937_64 random(5);
  for (const char* name : {"4x3x3", "4x3x3+exact", "3x5x3+exact", "6x5x4", "6x5x4+exact"}) {
    const Ruleset rules = test::rules_of(name);
    const auto position = std::make_unique<Position>(rules);
    for (int found = 0; found < 8;) {
      Game game = test::random_game(random, rules, rules.cells() - 9);
      if (game.over()) continue;
      position->follow(game);
      if (evident_score(*position, 0)) continue;
      ++found;
      SCOPED_TRACE(testing::Message() << name << " number " << found);
      Minimax minimax;
      check(game, minimax);
    }
  }
}

Assessment assess(const Game& game, const Limits& limits) {
  return Assessor(game.rules(), std::size_t{4} << 20U).assess(game, limits);
}

TEST(GomokuProof, AssessmentsAgreeWithMinimax) {
  int proofs = 0;
  for_each_endgame([&](Game& game, Minimax& minimax) {
    const auto [best, proof, expected_score, nodes] = assess(game, {.nodes = 30'000});
    Score claimed = 0;
    if (proof) claimed = proof->wins ? win_in(proof->plies) : loss_in(proof->plies);
    EXPECT_EQ(claimed, minimax.score(game));
    EXPECT_EQ(minimax.score_of(game, best), minimax.score(game));
    if (proof) ++proofs;
  });
  EXPECT_GT(proofs, 10);
}

TEST(GomokuProof, AnAttackWinsAsSoonAsItSays) {
  int wins = 0;
  for_each_endgame([&](Game& game, Minimax& minimax) {
    const auto win = Attacker(game, std::size_t{4} << 20U).search({}).win;
    if (!win) return;
    EXPECT_GE(minimax.score_of(game, win->move), win_in(win->plies));
    ++wins;
  });
  EXPECT_GT(wins, 3);
}

TEST(GomokuProof, AnAttackEndsWhenItsMemoryOrItsThreatsRunOut) {
  const Game game = test::game_of("gomoku", "h8 a1 i8 a15 h9 o1");
  EXPECT_TRUE(Attacker(game, std::size_t{4} << 20U).search({}).win);
  EXPECT_FALSE(Attacker(game, 0).search({}).win);
  EXPECT_FALSE(Attacker(test::game_of("gomoku", "h8 h9"), std::size_t{4} << 20U).search({}).win);
}

TEST(GomokuProof, AnAttackGoesOnWhereItStopped) {
  const Game game = test::game_of("gomoku", "h8 a1 i8 a15 h9 o1");
  constexpr std::size_t bytes = std::size_t{4} << 20U;
  const std::uint64_t whole = Attacker(game, bytes).search({}).nodes;
  Attacker attacker(game, bytes);
  EXPECT_FALSE(attacker.search({.nodes = whole / 2}).win);
  const Attack rest = attacker.search({});
  EXPECT_TRUE(rest.win);
  EXPECT_LT(rest.nodes, whole);
}

TEST(GomokuProof, MaxWinsFastestAndLosesSlowest) {
  for_each_endgame([](Game& game, Minimax& minimax) {
    const Cell move = gomoku::make_player({})->choose(game, {.nodes = 30'000});
    EXPECT_EQ(minimax.score_of(game, move), minimax.score(game));
  });
}

/// A change that is not meant to alter the search leaves these as they are.
TEST(GomokuSignature, TheSearchesVisitTheSameNodes) {
  std::vector<std::uint64_t> nodes;
  for (const char* rules : {"gomoku", "gomoku-exact", "renju", "caro", "20x20x5"}) {
    const Game game = test::game_of(rules, "h8 h9 i9 g7 i7 g9 i8 i10");
    nodes.push_back(assess(game, {.depth = 7}).nodes);
    nodes.push_back(Attacker(game, std::size_t{1} << 18U).search({}).nodes);
  }
  EXPECT_EQ(nodes, (std::vector<std::uint64_t>{2976, 26465, 3614, 25922, 3329, 28869, 3349, 4441,
                                               3827, 48971}));
}

TEST(GomokuProof, SevenBySevenIsWonInEleven) {
  const auto proof = assess(test::game_of("four", "d4"), {.nodes = 1'000'000}).proof;
  ASSERT_TRUE(proof);
  EXPECT_FALSE(proof->wins);
  EXPECT_EQ(proof->plies, 10);
}

TEST(GomokuProof, AnOpeningIsOnlyEstimated) {
  const Assessment assessment = assess(test::game_of("gomoku", "h8 h9"), {.nodes = 5000});
  EXPECT_FALSE(assessment.proof);
  EXPECT_GT(assessment.expected_score, 0.5);
  EXPECT_LT(assessment.expected_score, 1);
}

TEST(GomokuPlay, NoWinIsClaimedThatAPlainFourWouldStop) {
  for (const char* moves : {
           // After O's two threes at g6, X makes fours at f5 and e6, and the second blocks a three.
           "j5 f6 j1 d6 f3 j3 g4 h5 h3",
           "g5 k5 j7 i9 g9 i7 j6 j8 k6 l6 k7 l8 g6",
           "m4 j9 n3 k4 j6 k6 l3 m3 k7 l7 m8 l8 l6 j8 n5 k2",
           "l6 k6 n5 j7 j5 k8 l5 k5 k7 i6 l9 i8 l4 l3 l8 l7",
       }) {
    const Game game = test::game_of("gomoku", moves);
    Meter meter({.nodes = 20'000});
    std::mt19937_64 random;
    Engine engine(game.rules(), {}, std::size_t{4} << 20U);
    EXPECT_FALSE(is_win(engine.think(game, meter, random).score)) << moves;
  }
}

TEST(GomokuThreats, TwoOpenTwosThatCrossWinOnlyWithAThree) {
  const auto position = std::make_unique<Position>(test::rules_of("gomoku"));
  position->follow(test::game_of("gomoku", "f8 a1 g8 o1 h9 a15 h10 o15"));
  Meter meter({});
  ThreatSearch threats(*position, meter);
  EXPECT_FALSE(threats.find(0, 1000));
  const auto win = threats.find(1, 1000);
  ASSERT_TRUE(win);
  EXPECT_EQ(win->plies, 5);
}

TEST(GomokuThreats, AFourIsTriedOnlyIfAnotherIsLikelyToFollow) {
  const auto position = std::make_unique<Position>(test::rules_of("gomoku"));
  const auto search = [&](const char* moves) {
    position->follow(test::game_of("gomoku", moves));
    Meter meter({});
    const auto win = ThreatSearch(*position, meter).find(0, 1000);
    return std::pair(win ? win->plies : 0, meter.nodes());
  };
  // k8 makes a four, and no more than a two with k10.
  EXPECT_EQ(search("h8 g8 i8 a1 j8 o1 k10 a15"), std::pair(0, std::uint64_t{0}));
  // Now k11 makes a four too, and a three with those.
  EXPECT_EQ(search("h8 g8 i8 a1 j8 o1 k10 a15 g11 f11 h11 o15 i11 a8").first, 7);
  // h8 makes nothing but a four. Once i8 blocks it, e8 makes another in the same row, and a three.
  EXPECT_EQ(search("f8 a1 g8 o1 j8 a15 e9 o15 e10 h1").first, 7);
}

}  // namespace
}  // namespace inarow::search::gomoku
