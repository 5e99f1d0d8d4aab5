#include "common/record/collection.hpp"

#include <fmt/format.h>

#include <sstream>
#include <string>
#include <vector>

#include "common/record/sgf_writer.hpp"
#include "common/rules/notation.hpp"
#include "tests/common/record/reading.hpp"

namespace inarow::test {
namespace {

using testing::ElementsAre;

GameCollection collection_of(const std::string& file, std::string_view rules = "gomoku") {
  std::istringstream stream(file);
  return {stream, rules_of(rules)};
}

std::vector<int> numbers_on(const GameCollection::Page& page) {
  std::vector<int> numbers;
  numbers.reserve(page.games.size());
  for (const auto& game : page.games) numbers.push_back(game.number);
  return numbers;
}

/// Each move with its equivalents, and how often it was played.
std::string explored(const GameCollection& games, const Game& position,
                     const GameCollection::Filter& filter = {}) {
  std::string text;
  for (const auto& [cells, tally] : games.explore(position, filter).moves)
    text += fmt::format("{}: {}. ", line_text(cells, position.rules()), tally.games);
  return text;
}

constexpr const char* club_games = R"(
(;GM[4]SZ[15]PB[Ann]PW[Joanna]RE[B+R]DT[2001]EV[Cup];B[hh]C[Centre](;W[hg])(;W[aa]))
(;GM[4]SZ[15];B[hh];W[hh])
(;GM[4]SZ[15]PB[Joanna]PW[Bo]RE[0];B[hh];W[gh])
{"game":"renju","a":"Bo","b":"ann","moves":"h8 i9","result":"A","reason":"resign"}
(;GM[4]SZ[15]PB[Bo]PW[Ann];B[hh];W[ii](;B[aa])(;B[hh]))
)";

TEST(GameCollection, ListsByPlayerAndResultInPages) {
  using Filter = GameCollection::Filter;
  const GameCollection games = collection_of(club_games);
  const auto listed = [&games](const Filter& filter) {
    return numbers_on(games.list(filter, 0, 9));
  };
  EXPECT_THAT(listed({}), ElementsAre(1, 3, 4, 5));
  EXPECT_THAT(listed({"ANN"}), ElementsAre(1, 4, 5));
  EXPECT_THAT(listed({"joan"}), ElementsAre(1, 3));
  EXPECT_THAT(listed({"ann", Side::b}), ElementsAre(4, 5));
  EXPECT_THAT(listed({.player = "ann", .outcome = Filter::lost}), ElementsAre(4));
  EXPECT_THAT(listed({.outcome = Filter::a_wins}), ElementsAre(1, 4));
  EXPECT_THAT(listed({.outcome = Filter::draw}), ElementsAre(3));
  EXPECT_THAT(numbers_on(games.list({}, 1, 2)), ElementsAre(3, 4));
  EXPECT_EQ(games.list({}, 9, 2).total, 4);
  EXPECT_EQ(games.list({}, 0, 1).games.at(0).event, "Cup");
  EXPECT_EQ(games.unreadable(), 1);
  EXPECT_EQ(games.first_fault().value().line, 3);
  EXPECT_FALSE(games.game(1).value().names_rules);
  EXPECT_TRUE(games.game(4).value().names_rules);
}

TEST(GameCollection, FindsAPlayerWhateverTheCaseAndAccents) {
  const GameCollection games = collection_of(R"(
(;GM[4]CA[UTF-8]SZ[15]PB[Иван Петров]PW[Müller];B[hh])
(;GM[4]CA[UTF-8]SZ[15]PB[Nguyễn]PW[中村];B[hh])
)");
  const auto listed = [&games](const char* name) { return numbers_on(games.list({name}, 0, 9)); };
  for (const char* name : {"иван петров", "ПЕТРОВ", "MÜLLER", "muller"})
    EXPECT_THAT(listed(name), ElementsAre(1)) << name;
  for (const char* name : {"nguyen", "中"}) EXPECT_THAT(listed(name), ElementsAre(2)) << name;
  EXPECT_THAT(listed("\xff"), ElementsAre());
}

TEST(GameCollection, GivesAGameWholeOrSaysWhyNot) {
  const GameCollection games = collection_of(club_games);
  EXPECT_THAT(to_sgf(games.variations(1).value()),
              testing::EndsWith("RE[B+R];B[hh]C[Centre]\n(;W[hg])\n(;W[aa]))\n"));
  EXPECT_EQ(games.variations(4)->details(), (GameDetails{{"Bo", "ann"}, "", "", "B+R"}));
  EXPECT_FALSE(games.variations(2));
  EXPECT_EQ(games.variations(5).error().line, 6);
  EXPECT_EQ(games.game(5).value().game.plies(), 3);
  const std::string opening = "h8 h9 i9 swap g9 count 2 offer i7 offer j8 j8 g8";
  EXPECT_EQ(collection_of(opening, "renju+soosyrv").game(1).value().game.chosen(),
            read_one(opening, rules_of("renju+soosyrv")).game.chosen());
  std::mt19937_64 random(30);
  for (int round = 0; round < 50; ++round) {
    const Record record =
        random_record(random, round == 0 ? rules_of("20x20x9") : random_rules(random));
    const ReadGame read = collection_of(to_json_line(record)).game(1).value();
    expect_same_game(read, record);
    EXPECT_EQ(read.id, record.id);
  }
}

TEST(Explorer, CountsEquivalentMovesTogetherWithinTheRulesAndTheFilter) {
  const GameCollection games = collection_of(club_games);
  const Game centre = game_of("gomoku", "h8");
  EXPECT_EQ(explored(games, centre), "h9 i8 g8 h7: 2. i9 g9 i7 g7: 1. ");
  EXPECT_EQ(explored(games, centre, {"ann", Side::a}), "h9 i8 g8 h7: 1. ");
  EXPECT_EQ(explored(games, game_of("renju+rif", "h8")), "i9 g9 i7 g7: 1. ");
  const auto moves = games.explore(centre, {}).moves;
  EXPECT_EQ(moves[0].tally.score(Side::a), 0.75);
  EXPECT_EQ(moves[1].tally.score(Side::a), std::nullopt);
  EXPECT_THAT(numbers_on(games.list({}, 0, 9, game_of("gomoku", "h8 h7"))), ElementsAre(1, 3));
}

TEST(Explorer, StonesThatWereSetUpAreNoMoves) {
  const GameCollection games = collection_of("(;GM[4]SZ[15]AB[hh]AW[aa];B[ih])\nh8 h9");
  EXPECT_EQ(explored(games, game_of("gomoku", "h8")), "h9 i8 g8 h7: 1. ");
  EXPECT_THAT(numbers_on(games.list({}, 0, 9, game_of("gomoku", "h8"))), ElementsAre(2));
  EXPECT_EQ(explored(games, game_of("gomoku", "h8 a15")), "i8 h7: 1. ");
}

TEST(Explorer, ScoresPlayOksResultsByTheColoursThatWereChosen) {
  const auto result_of = [](const std::string& turns) {
    const GameCollection games = collection_of("[Black \"ann\"]\n[White \"bo\"]\n1. " + turns);
    return games.list({"ann"}, 0, 1).games.at(0).result;
  };
  EXPECT_EQ(result_of("d8 d7 2. e8 white 3. -- e7 1-0"), Result::a_wins);
  EXPECT_EQ(result_of("d8 d7 2. e8 black 3. e7 1-0"), Result::b_wins);
  EXPECT_EQ(result_of("d8 d7 2. e8 black 3. e7 0-1"), Result::a_wins);
  EXPECT_EQ(result_of("d8 d7 1/2-1/2"), Result::draw);
  EXPECT_EQ(result_of("d8 d7 *"), Result::unknown);
}

TEST(Explorer, AnswersAsTheAskersBoardIsTurnedWhateverTheOrder) {
  // The second is the first in another order, and the third the first turned a quarter.
  const GameCollection games =
      collection_of("h8 h9 j10 a1 k9\nj10 a1 h8 h9 k9\nh8 i8 j6 a15 i5\nh9 h8 j10 a1 k9\n");
  EXPECT_EQ(explored(games, game_of("gomoku", "h8 h9 j10 a1")), "k9: 3. ");
  EXPECT_EQ(explored(games, game_of("gomoku", "f10 o1 h8 h9")), "e9: 3. ");
  EXPECT_EQ(explored(collection_of("1 2\n7 6\n7 7", "connect4"), game_of("connect4", "1")),
            "2: 2. 1: 1. ");
  EXPECT_EQ(explored(collection_of("a1 b1\nd3 c3\na1 a2", "4x3x3"), game_of("4x3x3", "a3")),
            "b3: 2. a2: 1. ");
}

}  // namespace
}  // namespace inarow::test
