#include <fstream>

#include "common/record/sgf_writer.hpp"
#include "tests/common/record/reading.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

/// The first player joins two runs of stones into six in a row, and the second moves again.
constexpr const char* overline_psq =
    "Piskvorky 15x15, 11:11, 0\n1,1,0\n1,3,0\n2,1,0\n3,3,0\n3,1,0\n5,3,0\n5,1,0\n7,3,0\n6,1,0\n"
    "9,3,0\n4,1,0\n11,3,0\n";

TEST(Psq, CellsAreColumnThenRowFromOne) {
  const ReadGame read = read_one("Piskvorky 20x15, 7:7, 0\n20,1,456\n2,15,0\nann\n5star.zip\n0\n");
  EXPECT_EQ(read.game.rules(), rules_of("20x15x5"));
  EXPECT_EQ(read.game.moves(), (std::vector<Cell>{{0, 19}, {14, 1}}));
  EXPECT_EQ(read.players, (BySide<std::string>{"ann", "5star.zip"}));
}

TEST(Psq, TheHeaderSaysWhichNameMovedFirst) {
  EXPECT_EQ(read_one("Piskvorky 15x15, 7:7, 1\n8,8,0\npiskvorky.exe\nbo\n0").players.a, "bo");
}

TEST(Psq, TakesOtherSeparatorsCaseAndComments) {
  EXPECT_EQ(transcript("PISKVORKY 15X15; 7:7; 0\n\n8; 8; 0 # centre\n1\t1\n-1", "connect4"),
            "h8 a15");
}

TEST(Psq, TheLeagueNamesTheRules) {
  const std::string game = std::string(overline_psq) + "ann\nrenjusolver\n-1\n";
  EXPECT_TRUE(read_one(game + "1,Standard_1").game.rules().exact());
  EXPECT_EQ(transcript(game + "1,Freestyle15_1", "gomoku-exact"),
            "13: move 12 (11,3): the game is already over");
  EXPECT_THAT(transcript(game + "1,Renju"), refused(13, "move 11 was forbidden"));
}

TEST(Psq, TheLinesAfterTheMovesSurviveASpreadsheet) {
  for (const char* tail :
       {"ann,,\nbo,,\n-1,,\n1,Standard,\n", "ann\t\nbo\t\n-1\t\n1\tStandard\n"}) {
    const ReadGame read = read_one(std::string(overline_psq) + tail);
    EXPECT_TRUE(read.game.rules().exact());
    EXPECT_EQ(read.players, (BySide<std::string>{"ann", "bo"}));
  }
}

TEST(Psq, WithoutALeagueTheAssumedRulesDecideOnSixInARow) {
  EXPECT_THAT(transcript(overline_psq), refused(13, "use --game gomoku-exact"));
  EXPECT_EQ(read_one(overline_psq, rules_of("gomoku-exact")).game.verdict(), Verdict::pending);
}

TEST(Psq, ADamagedMoveIsNotTakenForTheEndOfTheMoves) {
  const std::string start = "Piskvorky 15x15, 7:7, 0\n8,8,0\n";
  EXPECT_THAT(transcript(start + "x,9,0\n1,1,0\n"), refused(3, "move 2: 'x,9,0' is not a move"));
  EXPECT_THAT(transcript(start + "9,\n"), refused(3, "move 2: '9,' is not a move"));
  EXPECT_THAT(transcript(start + "9,,5\n"), refused(3, "move 2: '9,,5' is not a move"));
  EXPECT_THAT(transcript(start + "9\n1,1,0\n"), refused(4, "a move follows"));
  EXPECT_THAT(transcript(start + "0,5,0\n"), refused(3, "move 2 (0,5): the cell is off the board"));
}

TEST(Psq, ABadHeaderCostsOneGame) {
  EXPECT_THAT(transcript("Piskvorky 15\n8,8,0\n9,9,0\n"), refused(1, "not a header"));
  EXPECT_THAT(transcript("Piskvorky 39x39, 7:7, 0\n8,8,0\n"), refused(1, "39x39"));
}

TEST(Sgf, PointsAreColumnThenRowFromTheTopLeft) {
  const ReadGame read = read_one("(;FF[4]GM[4]SZ[20:15]RU[1]PB[a\\]\\\nb]PW[bo];B[ta];W[bo])");
  EXPECT_EQ(read.game.rules(), rules_of("20x15x5+exact"));
  EXPECT_EQ(read.game.moves(), (std::vector<Cell>{{0, 19}, {14, 1}}));
  EXPECT_EQ(read.players, (BySide<std::string>{"a]b", "bo"}));
}

TEST(Sgf, TakesTheSpellingsOfOtherPrograms) {
  for (const char* text : {
           "(;gm[4]sz[15];b[HH];w[AA])",
           "(\n;GaMe[4] SiZe [15] RU[Freestyle]\n;Black[hh]\n\n;White[aa]\n)",
           "(;GM[4]SZ[15];B[hh]C[;W[bb\\]) \n# (;]LB[aa:1][bb:2] # why not\n;W[aa])",
           "(;GM[4]SZ[15];B[hh]\n(;W[aa])\n(;W[bb]AB[cc](;B[hh])))",
       }) {
    EXPECT_EQ(transcript(text), "h8 a15") << text;
  }
}

TEST(Sgf, TheAssumedRulesFillInOnlyIfTheyAreFiveInARow) {
  EXPECT_EQ(read_one("(;B[aa])", rules_of("9x9x5+exact")).game.rules(), rules_of("9x9x5+exact"));
  EXPECT_THAT(transcript("(;SZ[19];B[aa])"), refused(1, "no GM[4]"));
  EXPECT_THAT(transcript("(;GM[4];B[aa])"), refused(1, "no size"));
}

TEST(Sgf, RulesThatWeLackAreRefusedByName) {
  EXPECT_THAT(transcript("(;GM[4]SZ[15]RU[2];B[hh])"), refused(1, "continuous"));
  EXPECT_THAT(transcript("(;GM[4]SZ[15]RU[64])"), refused(1, "names no rules"));
  EXPECT_THAT(transcript("(;GM[1]SZ[19];B[dd])"), refused(1, "Go"));
}

TEST(Sgf, WhatIsNotASequenceOfMovesIsRefused) {
  const std::string start = "(;GM[4]SZ[15]RU[0];B[hh]\n";
  EXPECT_EQ(transcript(start + ";W[hh])"), "2: move 2 (W[hh]): the cell is taken");
  EXPECT_THAT(transcript(start + ";B[aa])"), refused(2, "move 2: 'B[aa]' is out of turn"));
  EXPECT_THAT(transcript(start + ";W[])"), refused(2, "a pass"));
  EXPECT_THAT(transcript(start + ";W[h8])"), refused(2, "two letters"));
  EXPECT_THAT(transcript(start + ";AW[aa][bb])"), refused(2, "before any move"));
  EXPECT_THAT(transcript(start + ";W;)"), refused(2, "no value"));
  EXPECT_THAT(transcript(start + ";[aa])"), refused(2, "no property"));
  EXPECT_THAT(transcript(start + ";SZ[9])"), refused(2, "second size"));
  EXPECT_THAT(transcript(start + ";RU[1])"), refused(2, "second set of rules"));
  EXPECT_THAT(transcript(start + "2. W[aa])"), refused(2, "is not SGF"));
}

TEST(SgfWriter, WritesTheStandardProperties) {
  const Record record{.id = "k3x9",
                      .rules = rules_of("gomoku-exact"),
                      .players = {"ann", "b]o"},
                      .moves = {{7, 7}, {0, 14}},
                      .times = {Millis{1200}, Millis{85}},
                      .ending = {Result::b_wins, Reason::resign},
                      .started_unix_ms = 1'000'000'000'000};
  EXPECT_EQ(to_sgf(record).value(),
            "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[1]GN[k3x9]DT[2001-09-09]PB[ann]PW[b\\]o]RE[W+R]"
            ";B[hh]C[1200ms];W[oa]C[85ms])");
}

TEST(SgfWriter, SpellsEachKindOfResult) {
  const auto with = [](Result result, Reason reason) {
    return to_sgf({.rules = rules_of("gomoku"), .ending = {result, reason}}).value();
  };
  EXPECT_THAT(with(Result::a_wins, Reason::line), HasSubstr("RE[B+]"));
  EXPECT_THAT(with(Result::a_wins, Reason::timeout), HasSubstr("RE[B+T]"));
  EXPECT_THAT(with(Result::b_wins, Reason::crash), HasSubstr("RE[W+F]"));
  EXPECT_THAT(with(Result::draw, Reason::agreement), HasSubstr("RE[0]"));
  EXPECT_THAT(with(Result::voided, Reason::aborted), HasSubstr("RE[Void]"));
}

TEST(SgfWriter, RefusesRulesThatSgfCannotHold) {
  for (const char* name : {"tictactoe", "connect4", "15x15x6", "9x9x5+gravity"}) {
    const auto sgf = to_sgf({.rules = rules_of(name)});
    ASSERT_FALSE(sgf) << name;
    EXPECT_THAT(sgf.error(), HasSubstr(name));
  }
}

TEST(SgfWriter, RoundTripsOnEveryBoard) {
  std::mt19937_64 random(3);
  for (int width = 3; width <= 20; ++width) {
    for (int height = width < 5 ? 5 : 3; height <= 20; ++height) {
      const Ruleset rules =
          Ruleset::make(width, height, 5, Variant().with(Rule::exact, random() % 2 == 0)).value();
      const Record record = random_record(random, rules);
      const std::string sgf = to_sgf(record).value();
      SCOPED_TRACE(sgf);
      expect_same_game(read_one(sgf), record);
    }
  }
}

TEST(PublicRecords, RapfiWinsEachGomocupGameWithAFive) {
  const auto folder = public_data("gomoku/records");
  if (!folder) GTEST_SKIP() << no_public_data;
  int games = 0;
  for (const auto& file : std::filesystem::directory_iterator(*folder)) {
    if (!file.path().filename().string().starts_with("gomocup2024")) continue;
    const ReadGame read = read_one(contents_of(file.path()));
    EXPECT_EQ(read.game.rules(), rules_of("gomoku"));
    EXPECT_GE(read.game.winning_cells().size(), 5U) << file.path();
    EXPECT_EQ(read.players[other(read.game.to_move())], "RAPFI24.zip") << file.path();
    ++games;
  }
  EXPECT_EQ(games, 5);
}

TEST(PublicRecords, TheGomocupOnlineGameIsOnALargerBoard) {
  const auto path = public_data("gomoku/records/gomocuponline_20x20_crlf.psq");
  if (!path) GTEST_SKIP() << no_public_data;
  const ReadGame read = read_one(contents_of(*path));
  EXPECT_EQ(read.game.rules(), rules_of("20x20x5"));
  EXPECT_EQ(read.game.plies(), 16);
  EXPECT_EQ(read.game.verdict(), Verdict::b_wins);
}

TEST(PublicRecords, EachSgfGameEndsAsItsResultSays) {
  const auto path = public_data("gomoku/records/ladder_rapfi_v_pentazen.sgf");
  if (!path) GTEST_SKIP() << no_public_data;
  const std::string text = contents_of(*path);
  const auto games = read_all(text);
  ASSERT_EQ(games.size(), 20U);
  std::size_t result = 0;
  for (const auto& read : games) {
    ASSERT_TRUE(read) << read.error().message;
    result = text.find("RE[", result) + 3;
    const Verdict won = text[result] == 'B' ? Verdict::a_wins : Verdict::b_wins;
    EXPECT_EQ(read->game.verdict(), text[result] == '0' ? Verdict::draw : won) << read->line;
  }
}

TEST(PublicRecords, ConnectFourPositionsAreUnfinishedGames) {
  const auto path = public_data("connect4/Test_L3_R1");
  if (!path) GTEST_SKIP() << no_public_data;
  std::ifstream file(*path);
  int positions = 0;
  for (std::string columns, score; file >> columns >> score; ++positions) {
    const Game game = read_one(columns, rules_of("connect4")).game;
    ASSERT_EQ(game.moves().size(), columns.size());
    ASSERT_FALSE(game.over()) << columns;
  }
  EXPECT_EQ(positions, 1000);
}

}  // namespace
}  // namespace inarow::test
