#include <gtest/gtest.h>

#include <map>

#include "tests/common/rules/plain_renju.hpp"
#include "tests/support/diagrams.hpp"

namespace inarow::test {
namespace {

RenjuBoard board_of(const std::string& black, const std::string& white) {
  RenjuBoard board(rules_of("renju"));
  for (const Cell cell : cells_of(black)) board.toggle(Side::a, cell);
  for (const Cell cell : cells_of(white)) board.toggle(Side::b, cell);
  return board;
}

std::optional<Foul> foul_at_h8(const std::string& black, const std::string& white = "") {
  return board_of(black, white).foul_at({7, 7});
}

TEST(Renju, EachFoulIsNamed) {
  EXPECT_EQ(foul_at_h8("e8 f8 g8 i8 j8"), Foul::overline);
  EXPECT_EQ(foul_at_h8("e8 f8 g8 h5 h6 h7", "d8 h4"), Foul::double_four);
  EXPECT_EQ(foul_at_h8("g8 i8 h7 h9"), Foul::double_three);
  EXPECT_EQ(foul_at_h8("e8 f8 g8 h7 h9"), std::nullopt) << "a four and a three";
}

TEST(Renju, TwoFoursMayLieInOneLine) {
  EXPECT_EQ(foul_at_h8("e8 g8 i8 k8"), Foul::double_four);
  EXPECT_EQ(foul_at_h8("e8 f8 i8 k8 l8"), Foul::double_four);
  EXPECT_EQ(foul_at_h8("d8 e8 f8 j8 k8 l8"), Foul::double_four);
  EXPECT_EQ(foul_at_h8("e8 f8 g8"), std::nullopt) << "a straight four counts once";
}

TEST(Renju, ExactlyFiveWinWhateverElseTheyMake) {
  EXPECT_EQ(foul_at_h8("d8 e8 f8 g8 h5 h6 h7 h9 h10"), std::nullopt);
}

TEST(Renju, AThreeThatCannotBecomeAStraightFourIsNone) {
  EXPECT_EQ(foul_at_h8("g8 i8 h7 h9", "e8 k8"), std::nullopt) << "there is no room";
  EXPECT_EQ(foul_at_h8("g8 j8 h7 h9 i5 i6 i7", "i4"), std::nullopt) << "i8 would be two fours";
}

TEST(Renju, AFoulIsRefusedAndMarkedForXAlone) {
  Game game = game_of("renju", "g8 a1 i8 a3 h7 a5 h9");
  EXPECT_TRUE(game.forbidden_cells().empty());
  ASSERT_TRUE(game.play({0, 0}));
  EXPECT_EQ(game.forbidden_cells(), (std::map<Cell, Foul>{{{7, 7}, Foul::double_three}}));
  EXPECT_EQ(game.play({7, 7}).error(), IllegalMove::double_three);
  EXPECT_EQ(game.legal_moves().size(), 225U - 8 - 1);
  EXPECT_TRUE(game_of("renju", "a1 g8 a3 i8 a5 h7 c1 h9 o15").play({7, 7}));
}

TEST(Renju, ARecordedFoulLosesAndCanBeTakenBack) {
  Game game = game_of("renju", "g8 a1 i8 a3 h7 a5 h9 a7");
  EXPECT_EQ(game.play_as_recorded({7, 7}), Verdict::b_wins);
  EXPECT_EQ(game.ending(), (Ending{Result::b_wins, Reason::illegal}));
  EXPECT_TRUE(game.winning_cells().empty());
  game.undo();
  EXPECT_FALSE(game.over());
}

TEST(Renju, OWinsWithSix) {
  EXPECT_EQ(game_of("renju", "a1 e8 a3 f8 a5 g8 c1 i8 o15 j8 o13 h8").verdict(), Verdict::b_wins);
}

TEST(Renju, ItIsADrawWhenXHasNoLegalCell) {
  // XXX.XXO
  // OOXOOXO
  // OXOXOXO
  const Game game =
      game_of("7x3x5+renju", "a3 g3 b3 a2 c3 b2 e3 d2 f3 e2 c2 g2 f2 a1 b1 c1 d1 e1 f1 g1");
  EXPECT_EQ(game.ending(), (Ending{Result::draw, Reason::full, EndCause::no_legal_move}));
  EXPECT_EQ(game.plies(), 20);
}

TEST(Renju, EveryCellOfThePublicPositionsGetsItsAnswer) {
  const auto folder = public_data("renju");
  if (!folder) GTEST_SKIP() << no_public_data;
  for (const char* name : {"forbidden_tricky.txt", "forbidden_from_games.txt"}) {
    for (const auto& row : table_at(*folder / name)) {
      RenjuBoard board = board_of(row[1], row[2]);
      const std::vector<Cell> stones = cells_of(row[1] == "-" ? row[2] : row[1] + " " + row[2]);
      std::set<std::string> found;
      for (const Cell cell : Game(rules_of("renju")).legal_moves()) {
        const auto foul =
            std::ranges::count(stones, cell) == 0 ? board.foul_at(cell) : std::nullopt;
        constexpr std::array codes{":6", ":44", ":33"};
        if (foul)
          found.insert(cell_name(cell, rules_of("renju")) + codes.at(static_cast<int>(*foul)));
      }
      std::istringstream words(row[3] == "-" ? "" : row[3]);
      EXPECT_EQ(found, std::set(std::istream_iterator<std::string>(words), {})) << row[0];
    }
  }
}

TEST(Renju, AgreesWithAPlainCheckerOnCrowdedPositions) {
#ifdef NDEBUG
  constexpr int positions = 100'000;
#else
  constexpr int positions = 2000;
#endif
  std::mt19937_64 random(13);
  std::map<Foul, int> seen;
  for (int round = 0; round < positions; ++round) {
    const int side = random_int(random, 8, 11);
    const Ruleset rules = Ruleset::make(side, side, 5, {Rule::renju}).value();
    const std::vector<Cell> cells = Game(rules).legal_moves();
    RenjuBoard board(rules);
    PlainRenju plain(side);
    const int black_percent = random_int(random, 15, 45);
    const int white_percent = random_int(random, 0, 20);
    for (const Cell cell : cells) {
      const int roll = random_int(random, 0, 99);
      if (roll >= black_percent + white_percent) continue;
      board.toggle(roll < black_percent ? Side::a : Side::b, cell);
      plain.put(cell, roll < black_percent ? 'X' : 'O');
    }
    for (const Cell cell : cells) {
      if (plain.at(cell) != '.') continue;
      const auto foul = plain.foul_at(cell);
      ASSERT_EQ(board.foul_at(cell), foul)
          << "position " << round << ", " << cell_name(cell, rules);
      if (foul) ++seen[*foul];
    }
  }
  for (const Foul foul : {Foul::overline, Foul::double_four, Foul::double_three}) {
    EXPECT_GT(seen[foul], positions / 10);
  }
}

}  // namespace
}  // namespace inarow::test
