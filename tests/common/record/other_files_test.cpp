#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <string>

#include "common/record/sgf_writer.hpp"
#include "tests/common/record/reading.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string saved_again(const std::string& file) {
  return to_sgf(Variations::of(read_one(file)).value());
}

TEST(Sgf, IsReadInTheEncodingThatItDeclares) {
  // The second byte of the last character is a backslash.
  const std::string japanese =
      "(;FF[4]GM[4]CA[Shift_JIS]SZ[15]RU[renju];B[hh]C[\x89\xC2\x94\\];W[ii];B[jj])";
  EXPECT_EQ(transcript(japanese), "h8 i7 j6");
  EXPECT_THAT(saved_again(japanese), HasSubstr("C[可能]"));
  // This name is in GBK, but not in GB2312.
  const std::string chinese = "(;GM[4]PB[\x96\x7C]\nSZ[15]CA[GB2312])";
  const auto joined = read_all(japanese + chinese + "\t(;GM[4]SZ[15]PB[é])\nb2\u00A0a1");
  ASSERT_EQ(joined.size(), 4U);
  EXPECT_EQ(joined[1].value().players.a, "東");
  EXPECT_EQ(joined[2].value().players.a, "é");
  EXPECT_EQ(joined[3].value().game.plies(), 2);
  EXPECT_EQ(read_one("(;GM[4]SZ[15]PB[\x94\\]PW[\x83]]CA[SJIS])").players,
            (BySide<std::string>{"能", "ゾ"}));
  EXPECT_EQ(read_one("\uFEFF(;GM[4]SZ[15]CA[GB2312]PB[東])").players.a, "東");
  EXPECT_EQ(transcript("(;GM[4]SZ[15]CA[GBK];B[hh]LB[aa:\xBD];W[aa]C[x])"), "h8 a15");
  EXPECT_EQ(transcript("(;GM[4]SZ[15]CA[odd];B[hh])"), "h8");
  EXPECT_THAT(transcript("(;GM[4]SZ[15]CA[odd]\nC[\xE9])"), refused(2, "in 'odd'"));
}

TEST(Sgf, ABracketIsToldFromHalfACharacter) {
  const auto saved = [](const std::string& nodes) {
    return saved_again("(;GM[4]SZ[15]CA[SJIS];B[hh]" + nodes + ")");
  };
  // 83 5D is a whole character, and 83 alone one that was cut off.
  EXPECT_THAT(saved("C[\x83]A[1\\] \x94\\\\];W[aa\\]]"), HasSubstr("C[ゾA[1\\] 能\\];W[aa\\]])"));
  EXPECT_THAT(saved("LB[aa:(\x83])][bb:\x83][cc:\x83]"),
              HasSubstr("LB[aa:(ゾ)][bb:\uFFFD][cc:\uFFFD])"));
  EXPECT_THAT(saved("C[cut \x83];W[aa]"), HasSubstr("C[cut \uFFFD];W[aa])"));
}

TEST(Sgf, MayBeMarkedAsAnotherGame) {
  const std::string game = "FF[4]SZ[15];B[hh];W[aa];B[hi];W[ac];B[hj];W[ae];B[hk];W[ag];B[hl])";
  for (const char* start : {"(;GM[5]", "(;GM[1]"}) {
    EXPECT_EQ(to_string(read_one(start + game, rules_of("renju")).game.verdict()), "A");
    EXPECT_FALSE(read_one(start + game).names_rules);
  }
  EXPECT_TRUE(read_one("(;GM[5]RU[renju]" + game).names_rules);
}

TEST(Sgf, StonesMayBeSetUpWhereTheirCountsAllowAGame) {
  const std::string start = "(;GM[4]SZ[15]RU[renju]";
  EXPECT_EQ(transcript(start + "AB[aa][bb]AW[cc];W[dd])"), "a15 c13 b14 d12");
  EXPECT_EQ(read_one(start + ";AB[aa]AW[cc];B[dd])").set_plies, 2);
  // As the last stone, h8 would be a double three.
  EXPECT_EQ(read_one(start + "AB[gh][ih][hg][hi][hh]AW[aa][ca][ea][ga])").game.ending(),
            std::nullopt);
  EXPECT_THAT(transcript(start + "AB[aa][bb])"), refused(1, "2 black and 0 white"));
  EXPECT_THAT(transcript(start + "AB[aa]PL[B])"), refused(1, "no game leads to"));
  EXPECT_THAT(transcript(start + "AB[aa];B[bb])"), refused(1, "out of turn"));
  EXPECT_THAT(transcript(start + "AB[aa]AW[aa])"), refused(1, "[aa] fits into no game"));
}

std::string renlib(const std::string& nodes) {
  return "\xFFRenLib\xFF\x03\x04" + std::string(10, '\xFF') + nodes;
}

TEST(RenLib, IsATreeWithCommentsLabelsAndMarks) {
  EXPECT_EQ(transcript(renlib("\x78\0\x79\0\x68\x40"s), "renju"), "h8 i8 h9");
  const std::string library = renlib("\0\0\x78\x08\bhi\0\x79\x81\0\1A\0\x01\x40\x68\x50"s);
  EXPECT_THAT(saved_again(library),
              testing::EndsWith(";B[hh]C[hi]LB[ih:A]MA[hg]\n(;W[ih];B[aa])\n(;W[hg]))\n"));
  for (std::size_t length = 21; length < library.size(); ++length) {
    EXPECT_THAT(transcript(library.substr(0, length)),
                refused(1, fmt::format("cut short at byte {}", length)));
  }
  EXPECT_THAT(transcript(library + "xx"), refused(1, "byte 38: the library goes on"));
  EXPECT_THAT(transcript(renlib("\x78\0\x78\x40"s)),
              refused(1, "move 2 (byte 22): the cell is taken"));
  EXPECT_THAT(transcript(renlib("\x78\0\0\0\x79\x40"s)), refused(1, "byte 22 is a pass"));
  EXPECT_THAT(transcript(renlib("\xF1\x40")), refused(1, "byte 20: F1 is not a move"));
}

TEST(UndeclaredText, IsReadInTheEncodingGivenOrElseSaidToBeUnread) {
  const std::string library = renlib("\x78\x48\xBA\xDA 5%\0"s);
  for (const std::string& file : {library, "(;GM[4]SZ[15];B[hh]C[\xBA\xDA 5%])"s}) {
    EXPECT_TRUE(read_one(file).has_undecoded_text);
    std::istringstream stream(file);
    const ReadGame read = GameReader(stream, {}, "", "gbk").next().value().value();
    EXPECT_FALSE(read.has_undecoded_text);
    EXPECT_EQ(Variations::of(read)->annotation(1).comment, "黑 5%");
  }
  EXPECT_THAT(saved_again(library), HasSubstr("C[%BA%DA 5%25]"));
  for (const std::string root : {"(;GM[4]SZ[15]", "(;GM[4]SZ[15]CA[UTF-8]"}) {
    EXPECT_THAT(saved_again(root + ";B[hh]C[\xBA\xDA \x94\\x \xE9\\]\n\xE3\x81]N[é\uFFFD])"),
                HasSubstr("C[%BA%DA %94%5Cx %E9\\]\n%E3%81]N[é\uFFFD])"));
  }
  EXPECT_FALSE(read_one("(;GM[4]SZ[15]C[\uFFFD %BA])").has_undecoded_text);
}

TEST(RenjuNet, KeepsTheEventAndTheOpeningAndNamesDamage) {
  const std::string start =
      R"(<database><tournaments><tournament id="3" name="Cup" start="2001-09-09"/>
</tournaments><games><!-- <game id="1"><move>a1</move></game> -->
<game rule="1" tournament="3" round="2" swap="R" alt="i7,j8" bresult="0.5"><move>h8</move></game>
)";
  const std::string end = "</games>\n</database>\n";
  EXPECT_THAT(saved_again(start + end),
              HasSubstr("C[swap: R\nalt: i7,j8]DT[2001-09-09]EV[Cup]RE[0]RO[2];B[hh])"));
  EXPECT_THAT(transcript(start + "<game id=4><move/></game>\n" + end), refused(4, "damaged"));
  EXPECT_THAT(transcript(start + "</games>\n<a></b></database>"), refused(5, "damaged"));
  EXPECT_THAT(transcript(start + end + start + end), refused(4, "damaged"));
  const std::string whole = start + end;
  for (std::size_t length = 10; length + 1 < whole.size(); ++length)
    EXPECT_THAT(transcript(whole.substr(0, length)), HasSubstr(": the file is cut short"));
}

TEST(RenjuNet, GivesEachGameWithItsPlayersAndResult) {
  const std::string database = R"(<?xml version="1.0" encoding="UTF-8"?>
<database><rules><rule id="7" name="Gomoku swap2"/></rules>
<players><player id="1" name="Ann" surname="Lee" /><player id="2" name="Bo" surname="&#201;k" /></players>
<games>
<game id="11" rule="1" black="1" white="2" bresult="1"><move>h8 a1 h9 a3 h10 a5 h11 a7 h12</move></game>
<game id="12" rule="1" black="1" white="2" bresult="1">
<move>h8 h8</move></game>
<game id="13" rule="7" black="2" white="1" bresult="0"><move>h8</move></game>
</games>
</database>
)";
  const auto games = read_all(database);
  ASSERT_EQ(games.size(), 3U);
  EXPECT_EQ(to_string(games[0].value().game.verdict()), "A");
  EXPECT_EQ(games[0]->game.rules(), rules_of("renju"));
  EXPECT_EQ(games[0]->players, (BySide<std::string>{"Ann Lee", "Bo Ék"}));
  EXPECT_EQ(games[1].error().line, 7);
  EXPECT_EQ(games[2].value().id, "13");
  EXPECT_EQ(games[2]->game.rules(), rules_of("gomoku-exact"));
  EXPECT_EQ(games[2]->ending.value().result, Result::b_wins);
  EXPECT_THAT(transcript(database.substr(0, database.find("h10"))), refused(5, "cut short"));
  EXPECT_THAT(transcript("<?xml version=\"1.0\"?><svg/>"), refused(1, "RenjuNet"));
}

/// The player who is not to move has an action too, which does not count.
std::string episode(const std::string& actions, const std::string& last_status = "DONE") {
  std::string steps = R"([{"action":0,"status":"ACTIVE"},{"action":0,"status":"INACTIVE"}])";
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const bool last = i + 1 == actions.size();
    const std::string mover = fmt::format(R"({{"action":{},"status":"{}"}})", actions[i],
                                          last ? last_status : "INACTIVE");
    const std::string other =
        fmt::format(R"({{"action":6,"status":"{}"}})", last ? "DONE" : "ACTIVE");
    steps += fmt::format(",\n  [{},{}]", i % 2 == 0 ? mover : other, i % 2 == 0 ? other : mover);
  }
  return R"({"configuration":{"columns":7,"rows":6,"inarow":4},"info":{"TeamNames":["ann","bo"]},)"
         R"("rewards":[1,null],"steps":[)" +
         steps + "]}";
}

TEST(KaggleEpisode, IsTheActionsOfWhoeverWasActive) {
  const ReadGame read = read_one(episode("3030303"));
  EXPECT_EQ(read.game.moves(), game_of("connect4", "4 1 4 1 4 1 4").moves());
  EXPECT_EQ(to_string(read.game.verdict()), "A");
  EXPECT_EQ(read.players, (BySide<std::string>{"ann", "bo"}));
  const ReadGame forfeit = read_one(episode("39", "INVALID"));
  EXPECT_EQ(forfeit.game.plies(), 1);
  EXPECT_EQ(forfeit.ending, (Ending{Result::a_wins, Reason::illegal}));
  EXPECT_THAT(transcript(episode("39")), refused(1, "move 2 (action 9)"));
  EXPECT_THAT(transcript(R"({"steps":[]})"), refused(1, "configuration"));
  EXPECT_THAT(transcript(episode("303").substr(0, 200)), refused(1, "cut short"));
}

TEST(SolverLink, IsConnectFour) {
  EXPECT_EQ(to_string(read_one("https://solver.example/?pos=4141414\n").game.verdict()), "A");
  EXPECT_EQ(read_one("solver.example/?lang=en&pos=44#top").game.plies(), 2);
  EXPECT_EQ(transcript("https://solver.example/?pos="), "[]");
  EXPECT_THAT(transcript("https://solver.example/?pos=48"), refused(1, "move 2"));
}

TEST(PublicRecords, LibrariesOpenWithAllTheirMovesAndLabels) {
  const auto folder = public_data("renju/libraries");
  if (!folder) GTEST_SKIP() << no_public_data;
  EXPECT_THAT(saved_again(contents_of(*folder / "gowrite_labels.sgf")),
              HasSubstr("LB[ih:直][ig:斜]"));
  const std::string file = contents_of(*folder / "yamaguchi_offers.sgf");
  const Variations tree = Variations::of(read_one(file, rules_of("renju"))).value();
  EXPECT_EQ(tree.size() - 1, 15'538);
  std::ptrdiff_t labels = 0;
  for (Variations::Node node = 0; node < tree.size(); ++node)
    labels += std::ranges::count(tree.properties(node), "LB", &Property::name);
  EXPECT_EQ(labels, 8206);
}

}  // namespace
}  // namespace inarow::test
