#include "common/record/sgf_writer.hpp"
#include "common/rules/notation.hpp"
#include "tests/common/record/reading.hpp"
#include "tests/support/diagrams.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {
namespace {

using Names = BySide<std::string>;

Read<ReadGame> read_named(const std::string& text, const char* extension,
                          const Ruleset& rules = {}) {
  std::istringstream stream(text);
  GameReader reader(stream, rules, extension);
  auto read = reader.next().value();
  EXPECT_FALSE(reader.next()) << "the file is one game";
  return read;
}

TEST(Sav, IsKnownByItsNameOrUnderFiveInARowByItsFirstLine) {
  const std::string text = "15\n20\n2\n7 3\n0\t19\n";
  EXPECT_EQ(transcript(text, "gomoku"), "d8 t15");
  EXPECT_EQ(read_named(text, ".SAV")->game.rules().name(), "20x15x5");
  EXPECT_EQ(read_named(text, ".sav", rules_of("renju"))->game.rules().name(), "20x15x5+renju");
  EXPECT_EQ(transcript("15\n"), "a3 b2") << "two moves of tic-tac-toe";
}

TEST(Sav, ADamagedOneGetsOneRefusal) {
  EXPECT_THAT(transcript("15\n15\n3\n7 7\n", "gomoku"), refused(1, "1 of its 3 moves"));
  EXPECT_THAT(transcript("15\n15\n3\n7 7\n7\n8 8\n", "gomoku"), refused(5, "move 2"));
  EXPECT_THAT(read_named("15\nx\n3\n7 7\n", ".sav").error().message, testing::HasSubstr("Yixin"));
}

TEST(Rec, HasTwoNamesAndCellsFromZero) {
  const std::string text = "ann\r\npbrain-bo.exe\r\n0,1,15\r\n14,2,0\r\n-1\r\n";
  const ReadGame read = read_named(text, ".rec", rules_of("caro")).value();
  EXPECT_EQ(read.game.rules(), rules_of("caro"));
  EXPECT_EQ(read.game.moves(), (std::vector<Cell>{{1, 0}, {2, 14}}));
  EXPECT_EQ(read.players, (Names{"ann", "pbrain-bo.exe"}));
  EXPECT_EQ(read_named(text, ".rec")->game.rules().name(), "20x20x5");
  EXPECT_EQ(read_named("ann\nbo\n0,1,15\nx\n1,1,0\n", ".rec").error().line, 4);
}

TEST(PlayOk, TurnsWrapAnywhereAndAChoiceDecidesWhoHasX) {
  const auto read = [](const std::string& turns) {
    return read_one("[Event \"?\"]\n[Black \"ann\"]\n[White \"bo\"]\n\n" + turns,
                    rules_of("gomoku"));
  };
  const ReadGame kept = read("1. d8 d7 2. e8 white 3. -- e7 4. f8 f7 5. g8 g7 6.\nh8 1-0\n");
  EXPECT_EQ(kept.game.verdict(), Verdict::a_wins);
  EXPECT_EQ(kept.players, (Names{"ann", "bo"}));
  EXPECT_EQ(read("1.d8 d7 2.e8 black 3.e7 0-1").players, (Names{"bo", "ann"}));
  EXPECT_EQ(read("1. d8 d7 2. e8 a1 3. a2 black").players, (Names{"ann", "bo"}));
  const ReadGame late = read("1. d8 d7 2. e8 a1 3. a2 white 4. -- b1 *");
  EXPECT_EQ(late.players, (Names{"bo", "ann"}));
  EXPECT_EQ(late.game.opener(), Side::b);
}

TEST(PlayOk, EachGameOfAFileIsReadGoodOrBad) {
  EXPECT_EQ(transcript("[Black \"a\"]\n1. e4 e5 2. Nf3 Nc6 1-0\n\n[Black \"b\"]\n1. h8\n[Black "
                       "\"c\"]\n1. a1 black"),
            "2: move 3: 'Nf3' is not a move: use a cell such as h8\nh8\n"
            "7: move 2: 'black' chooses a colour, which is done once, after three stones or five");
}

TEST(Pos, AnyPunctuationSeparatesTheCells) {
  for (const char* text :
       {"h8i9j10", "h8.i9.j10", "h8:i9:j10", "H8_I9_J10", "h8+i9·j10", "h8\\i9\tj10"}) {
    EXPECT_EQ(transcript(text, "renju"), "h8 i9 j10") << text;
  }
}

TEST(Sgf, TheRulesAreFreeTextAndTheGameSettlesTheRest) {
  const auto rules = [](const std::string& properties, const char* assumed) {
    return read_one("(;SZ[15]" + properties + ";B[hh])", rules_of(assumed)).game.rules().name();
  };
  EXPECT_EQ(rules("GM[4]RU[4]", "tictactoe"), "renju");
  EXPECT_EQ(rules("GM[4]RU[9]", "tictactoe"), "caro");
  EXPECT_EQ(rules("GM[4]RU[Renju (RIF)]", "gomoku"), "renju");
  EXPECT_EQ(rules("GM[4]RU[Standard, swap2]", "gomoku"), "gomoku-exact+swap2");
  EXPECT_EQ(rules("GM[4]RU[Caro]", "15x15x5+caro"), "15x15x5+caro");
  EXPECT_EQ(rules("GM[4]RU[Japanese]", "connect4"), "gomoku");
  EXPECT_EQ(rules("GM[1]RU[koPOSITIONALscoreAREA]", "renju+pie"), "renju+pie");
}

TEST(Records, KeepTheOpeningInBothFormats) {
  for (const char* acts :
       {"h8 h9 a1 swap", "h8 h9 a1 b1", "h8 h9 a1 two b1 c1 d1", "h8 h9 a1 two b1 c1 swap"}) {
    const Game game = game_of("renju+swap2", acts);
    const Record record{.rules = game.rules(),
                        .players = {"x", "o"},
                        .moves = game.moves(),
                        .chosen = game.chosen(),
                        .opener = game.opener()};
    EXPECT_THAT(
        to_json_line(record),
        testing::HasSubstr(game.opener() == Side::a ? R"("opener":"x")" : R"("opener":"o")"));
    for (const std::string& text : {to_json_line(record), to_sgf(record).value()}) {
      const ReadGame read = read_one(text);
      expect_same_game(read, record);
      EXPECT_TRUE(std::ranges::equal(read.game.chosen(), game.chosen())) << text;
    }
    EXPECT_EQ(read_one(acts, game.rules()).game.opener(), game.opener());
  }
  EXPECT_EQ(
      read_one(R"({"game":"four+pie","a":"x","b":"o","opener":"o","moves":"d4 d5"})").game.opener(),
      Side::b);
  EXPECT_THAT(transcript(R"({"game":"four+pie","chosen":["two"],"moves":"d4 d5"})"),
              refused(1, "do not fit"));
}

TEST(Records, KeepRenjusOffersInEveryFormat) {
  for (const auto& [rules, acts] : {
           std::pair{"renju+rif", "h8 h9 i9 g9 offer i7 offer j8 j8 g8"},
           {"renju+yamaguchi", "h8 i9 j10 count 1 swap i7 offer a1 a1"},
           {"renju+soosyrv", "h8 h9 i9 swap g9 count 2 offer i7 offer j8 j8 g8"},
           {"renju+soosyrv", "h8 h9 i9 g9 count 3 swap offer i7"},
           {"renju+taraguchi", "h8 h9 swap i9 g9 j8 swap g8"},
       }) {
    const Game game = game_of(rules, acts);
    const Record record{.rules = game.rules(),
                        .players = {"x", "o"},
                        .moves = game.moves(),
                        .chosen = game.chosen(),
                        .opener = game.opener()};
    for (const std::string& text : {to_json_line(record), to_sgf(record).value(), {acts}}) {
      const Game read = read_one(text, game.rules()).game;
      EXPECT_TRUE(std::ranges::equal(read.history(), game.history(), {}, &Deed::act, &Deed::act))
          << text;
    }
  }
}

TEST(Records, ListTheOffersAsCells) {
  const Game game = game_of("renju+rif", "h8 h9 i9 g9 offer i7 offer j8 j8");
  std::string line =
      to_json_line({.rules = game.rules(), .moves = game.moves(), .chosen = game.chosen()});
  const std::string fields = R"("chosen":["offer i7","offer j8"],"offers":[[8,8],[7,9]])";
  ASSERT_THAT(line, testing::HasSubstr(fields));
  line.replace(line.rfind("[7,9]"), 5, "[7,3]");
  EXPECT_THAT(transcript(line), refused(1, R"("offers" must have the same cells)"));
}

TEST(Records, OffersMayBeWrittenAsMovesAre) {
  for (const std::string offers : {R"([["8","8"],["7","9"]])", R"(["i7","j8"])", R"("i7 j8")"}) {
    const std::string line = R"({"moves":"h8 h9 i9 g9 j8","chosen":["offer i7","offer j8"],)"
                             R"("offers":)" +
                             offers + "}";
    EXPECT_THAT(read_one(line, rules_of("renju+rif")).game.offers(),
                testing::ElementsAre(Cell{8, 8}, Cell{7, 9}));
  }
}

TEST(Records, TheOpenersNameOverridesNoChoiceAmongTheMoves) {
  const auto chosen = [](const char* game, const std::string& moves) {
    const std::string line = R"({"a":"ann","b":"bo","opener":"bo","moves":")" + moves + "\"}";
    return words_of(read_one(line, rules_of(game)).game.chosen(), rules_of(game));
  };
  EXPECT_THAT(chosen("gomoku+swap2", "h8 h9 i9 g9 j8 g8"), testing::ElementsAre("swap"));
  EXPECT_THAT(chosen("gomoku+swap2", "h8 h9 i9 two g9 j8 g8"), testing::ElementsAre("two"));
  EXPECT_THAT(chosen("renju+rif", "h8 h9 i9 swap g9 offer i7 offer j8 j8"),
              testing::ElementsAre("swap", "offer i7", "offer j8"));
  EXPECT_THAT(chosen("renju+rif", "h8 h9 i9 g9 j8 g8"), testing::IsEmpty());
}

TEST(Records, CellsAloneAreAGameWhoseChoicesWereNotRecorded) {
  for (const char* rules : {"renju+rif", "renju+yamaguchi", "renju+soosyrv", "renju+taraguchi"}) {
    const Game game = read_one("h8 h9 i9 g9 a1 g8 b2", rules_of(rules)).game;
    EXPECT_EQ(std::tuple(game.acts(), game.in_opening(), game.actor()),
              std::tuple(7, false, Side::b));
    EXPECT_THAT(transcript("h8 h10 i9 g9", rules),
                refused(1, "move 2 (h10): stone 2 must be in the central 3x3 square (g7 to i9)"));
  }
}

TEST(Records, AListWithChoicesMustHaveAllOfThem) {
  for (const auto& [acts, cause] : {
           std::pair{"h8 h9 i9 swap g9 j8", "the number of offers comes first"},
           {"h8 h9 i9 g9 count 2 offer i7 i7", "must be offered"},
           {"h8 h9 i9 g9 count -1", "from 1 to 8"},
           {"h8 h9 i9 g9 count", "count needs a number"},
           {"h8 h9 i9 g9 count 1 offer", "offer needs one cell"},
           {"h8 h9 i9 g9 count 1 offer i7 j8", "j8 was not offered"},
       }) {
    EXPECT_THAT(transcript(acts, "renju+soosyrv"), refused(1, cause)) << acts;
  }
}

TEST(Sgf, AnotherProgramsNameOfAnOpeningIsPassedOver) {
  const std::string start = "(;GM[4]SZ[15]RU[4]";
  EXPECT_EQ(read_one(start + "ON[Yamaguchi D4];B[aa])").game.rules().name(), "renju");
  EXPECT_THAT(transcript(start + "ON[rif swap offr i7];B[hh])"),
              refused(1, "are not an opening's choices"));
}

TEST(PublicRecords, EachRenjuAndCaroGameHasItsResult) {
  const auto folder = public_data("renju/records");
  if (!folder) GTEST_SKIP() << no_public_data;
  for (const auto& row : table_at(*folder / "results.txt")) {
    const Game game = read_one(contents_of(*folder / row[0])).game;
    EXPECT_EQ(game.rules().name(), row[1]);
    // Gomocup stops a game at 200 moves, which the moves alone do not tell.
    const Verdict won = row[2] == "black" ? Verdict::a_wins : Verdict::b_wins;
    EXPECT_EQ(game.verdict(), row[2] == "draw" ? Verdict::pending : won) << row[0];
    EXPECT_EQ(game.plies(), to_int(row[3]));
  }
}

TEST(PublicRecords, EachSwap2GameHasItsColoursAndItsResult) {
  const auto path = public_data("renju/records/gomocup_swap2.txt");
  if (!path) GTEST_SKIP() << no_public_data;
  for (const auto& row : table_at(*path)) {
    std::vector<OpeningChoice> chosen;
    if (row[3].starts_with("3,2")) chosen.emplace_back(ChoiceKind::two);
    if (row[3].ends_with("swap")) chosen.emplace_back(ChoiceKind::swap);
    const Game game =
        read_one(row[6], rules_of("gomoku-exact+swap2")).game.with_chosen(chosen).value();
    EXPECT_EQ(row[game.opener() == Side::a ? 1 : 2], row[4]) << row[0];
    const Verdict won = row[5] == "black" ? Verdict::a_wins : Verdict::b_wins;
    EXPECT_EQ(game.verdict(), row[5] == "none" ? Verdict::pending : won) << row[0];
  }
}

}  // namespace
}  // namespace inarow::test
