#include "bot/engine/runner/adapter.hpp"

#include <gmock/gmock.h>

#include "bot/engine/json_protocol.hpp"
#include "bot/engine/plain_acts.hpp"
#include "tests/support/games.hpp"

namespace inarow::engine {
namespace {

using namespace std::chrono_literals;
using test::game_of;
using test::rules_of;
using testing::EndsWith;
using testing::HasSubstr;
using Acts = std::vector<Act>;

TEST(JsonAdapter, AsksWithThePositionAndEveryLegalCell) {
  EXPECT_EQ(make_json_adapter()->ask(game_of("4x3x3+gravity", "2"), {250ms}),
            R"({"width":4,"height":3,"k":3,"gravity":true,"exact":false,"moves":[[2,1]],)"
            R"("game_id":"","time_ms":250,"options":{},"you":"O","board":["....","....",".X.."],)"
            R"("legal":[[2,0],[1,1],[2,2],[2,3]]})"
            "\n");
}

TurnTerms all_terms() {
  return {250ms, 60s, 42s, 7s, 100ms, "g1", 5000, 4, 2, {{"style", "very wild"}}};
}

TEST(JsonAdapter, TellsTheClocksTheLimitsAndTheOptions) {
  EXPECT_THAT(make_json_adapter()->ask(Game(), all_terms()),
              HasSubstr(R"("game_id":"g1","time_ms":250,"clock_ms":42000,"opponent_clock_ms":7000,)"
                        R"("increment_ms":100,"nodes":5000,"depth":4,"threads":2,)"
                        R"("options":{"style":"very wild"},)"));
}

TEST(GomocupAdapter, TellsTheLimitsAndTheOptionsWhenAGameBegins) {
  EXPECT_THAT(
      make_gomocup_adapter()->ask(game_of("gomoku", "h8"), all_terms()),
      HasSubstr("INFO max_node 5000\nINFO max_depth 4\nINFO thread_num 2\nINFO style very wild\n"));
}

TEST(JsonAdapter, TakesAMoveAsItIsTypedAndAResignation) {
  const auto adapter = make_json_adapter();
  adapter->ask(game_of("connect4", "4"), {});
  for (const char* line : {"4", "d", R"("4")", R"({"move":4})", R"({"move":"D2"})"})
    EXPECT_EQ(adapter->hear(line).acts, Acts{(Cell{4, 3})}) << line;
  for (const char* line : {"resign", R"("Resign")", R"({"move":"resign"})"})
    EXPECT_EQ(adapter->hear(line).kind, Heard::Kind::resignation) << line;
}

TEST(JsonAdapter, TakesOnlyTwoWholeNumbersInBrackets) {
  const auto adapter = make_json_adapter();
  EXPECT_EQ(adapter->hear("[0,2]").acts, Acts{(Cell{0, 2})});
  EXPECT_EQ(adapter->hear("[ -1 , 12 ]").acts, Acts{(Cell{-1, 12})});
  for (const char* line : {"[", "[]", "0,2", "(0, 2)", "[0,2,1]", "[0.5,2]", "[[0,2]]", "[0,2] !",
                           "[99999999999,0]"}) {
    EXPECT_EQ(adapter->hear(line).kind, Heard::Kind::nonsense) << line;
  }
}

TEST(JsonAdapter, TakesAScoreAndACommentBesideTheMove) {
  const auto adapter = make_json_adapter();
  const Heard heard = adapter->hear(R"({"comment": "a\u001bb", "move": [1, 2], "score": -0.5})");
  EXPECT_EQ(heard.acts, (std::vector<Act>{Cell{1, 2}}));
  EXPECT_EQ(heard.note.score, -0.5);
  EXPECT_EQ(heard.note.comment, "a b");
  EXPECT_TRUE(adapter->hear(R"({"move": "swap", "score": null})").note.is_empty());
  EXPECT_EQ(adapter->hear(R"({"move":[1,2],"comment":")" + std::string(9999, 'x') + "\"}")
                .note.comment.size(),
            4000U);
  const std::string deep =
      R"({"move":)" + std::string(30'000, '[') + std::string(30'000, ']') + "}";
  for (const std::string& line :
       {deep, std::string("{}"), std::string("{"), std::string(R"({"move":[1.5,2]})")}) {
    EXPECT_EQ(adapter->hear(line).kind, Heard::Kind::nonsense) << line.substr(0, 20);
  }
}

TEST(GomocupAdapter, StartsWithTheRuleAndTheBoardsShape) {
  const auto adapter = make_gomocup_adapter();
  EXPECT_EQ(adapter->begin_game(rules_of("gomoku-exact")),
            "INFO rule 1\nINFO max_memory 367001600\nSTART 15\n");
  EXPECT_EQ(adapter->begin_game(rules_of("12x9x5")),
            "INFO rule 0\nINFO max_memory 367001600\nRECTSTART 12,9\n");
}

TEST(GomocupAdapter, GivesTheBoardInMoveOrderAndThenOnlyEachNewMove) {
  const auto adapter = make_gomocup_adapter();
  EXPECT_EQ(adapter->ask(game_of("gomoku", "c15 a14 b15"), {100ms}),
            "INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn 100\n"
            "INFO time_left 2147483647\nBOARD\n2,0,2\n0,1,1\n1,0,2\nDONE\n");
  EXPECT_EQ(adapter->hear("3,0").acts, Acts{(Cell{0, 3})});
  EXPECT_EQ(adapter->ask(game_of("gomoku", "c15 a14 b15 d15 e13"), {100ms, 60s, 42s}),
            "INFO timeout_turn 100\nINFO time_left 42000\nTURN 4,2\n");
}

TEST(GomocupAdapter, GivesTheWholeBoardAgainAfterATakebackAndInEachNewGame) {
  const auto adapter = make_gomocup_adapter();
  EXPECT_THAT(adapter->ask(game_of("gomoku", ""), {}), EndsWith("2147483647\nBEGIN\n"));
  adapter->hear("0,0");
  EXPECT_EQ(adapter->begin_again(), "RESTART\n");
  EXPECT_THAT(adapter->ask(game_of("gomoku", "a15 b15"), {}), HasSubstr("BOARD"));
  adapter->hear("2,0");
  EXPECT_THAT(adapter->ask(game_of("gomoku", "a15 h8 c15 h9"), {}), HasSubstr("BOARD"));
}

TEST(JsonAdapter, OffersTheChoicesAndLeavesOutForbiddenCells) {
  const auto adapter = make_json_adapter();
  const std::string request = adapter->ask(game_of("tictactoe+swap2", "1 2 3"), {});
  EXPECT_THAT(request, HasSubstr(R"("swap2":true,)"));
  EXPECT_THAT(request, HasSubstr(R"("you":"O")"));
  EXPECT_THAT(request, EndsWith(R"("chosen":[],"choices":["swap","two"]})"
                                "\n"));
  EXPECT_EQ(adapter->hear(R"("two")").acts, Acts{ChoiceKind::two});
  EXPECT_THAT(adapter->ask(game_of("tictactoe+swap2", "1 2 3 two"), {}),
              EndsWith(R"("chosen":["two"]})"
                       "\n"));
  EXPECT_THAT(adapter->ask(game_of("renju", "g8 a1 i8 a3 h7 a5 h9 a7"), {}),
              HasSubstr("[7,5],[7,9]"));
}

TEST(JsonAdapter, TellsTheStepOfAnOpeningAndWhatItAllows) {
  const auto request = [](const char* acts) {
    return make_json_adapter()->ask(game_of("renju+yamaguchi", acts), {});
  };
  EXPECT_THAT(request(""), HasSubstr(R"("legal":[[7,7]],"step":"place","square":1,"chosen":[]})"));
  EXPECT_THAT(request("h8 h9 h7"), HasSubstr(R"([14,14]],"step":"count","most_offers":12,)"));
  const std::string offering = request("h8 h9 h7 count 3 h6 offer g9");
  EXPECT_THAT(offering, HasSubstr(R"("step":"offer","offer_count":3,"offers":[[6,6]],)"
                                  R"("chosen":["count 3","offer g9"],"choices":["offer a15",)"));
  EXPECT_THAT(offering, HasSubstr("[6,5],[6,9]")) << "g9 and i9 are left out of legal";
  EXPECT_THAT(request("h8 h9 h7 count 1 h6 offer g9"),
              HasSubstr(R"("legal":[[6,6]],"step":"keep")"));
}

TEST(JsonAdapter, TakesACellForTheChoiceThatIsDueAndReadsEachChoiceInWords) {
  const auto heard = [](const char* acts, const char* line) {
    const auto adapter = make_json_adapter();
    adapter->ask(game_of("renju+soosyrv", acts), {});
    return adapter->hear(line).acts;
  };
  EXPECT_EQ(heard("h8 h9 i9 g9", "[0,0]"), Acts{OpeningChoice::count_of(2)});
  EXPECT_EQ(heard("h8 h9 i9 g9", R"("count 5")"), Acts{OpeningChoice::count_of(5)});
  for (const char* line : {"[8,8]", "i7", "offer i7", R"("offer [8,8]")", R"({"move":"offer i7"})"})
    EXPECT_EQ(heard("h8 h9 i9 g9 count 2", line), Acts{OpeningChoice::offer_of({8, 8})}) << line;
  for (const char* line : {"count", "count x", "offer", "offer [8]", "swap 2", "i"})
    EXPECT_EQ(heard("h8 h9 i9 g9 count 2", line), Acts{}) << line;
}

TEST(JsonAdapter, EachRequestOfAnOpeningReadsBackAsTheSameGame) {
  std::mt19937_64 random(1);
  const auto any_of = [&random](const auto& all) { return all.at(random() % all.size()); };
  const auto acts_of = [](const Game& game) {
    Acts acts;
    for (const Deed& deed : game.history()) acts.push_back(deed.act);
    return acts;
  };
  for (const Rule rule : opening_rules) {
    for (int round = 0; round < 12; ++round) {
      Game game(rules_of("renju+" + std::string(to_string(rule))));
      while (game.plies() < 7) {
        const std::string request = make_json_adapter()->ask(game, {});
        ASSERT_EQ(acts_of(parse_json_request(request).value().game), acts_of(game)) << request;
        const bool chooses = !game.turn().choices.empty() && random() % 2 == 0;
        const auto choices = game.choices();
        ASSERT_TRUE(game.act(!chooses            ? act_for(any_of(answerable_cells(game)), game)
                             : random() % 2 == 0 ? choices.front()
                                                 : any_of(choices)));
      }
    }
  }
}

TEST(GomocupAdapter, GoesOnFromItsOwnOfferOnlyIfThatWasKept) {
  const auto adapter = make_gomocup_adapter();
  adapter->ask(game_of("renju+rif", "h8 h9 h7 h6"), {});
  EXPECT_EQ(adapter->hear("0,0").acts.size(), 2U);
  const std::string offered = "h8 h9 h7 h6 offer a15 offer g8 ";
  EXPECT_TRUE(adapter->can_follow(game_of("renju+rif", offered + "a15 b2")));
  EXPECT_FALSE(adapter->can_follow(game_of("renju+rif", offered + "g8 b2")));
}

TEST(GomocupAdapter, NamesEachRuleByItsNumber) {
  for (const auto& [game, number] :
       {std::pair{"renju+pie", "4"}, {"15x15x5+caro", "8"}, {"caro", "9"}}) {
    EXPECT_THAT(make_gomocup_adapter()->begin_game(rules_of(game)),
                HasSubstr(std::string("INFO rule ") + number + "\n"));
  }
}

TEST(GomocupAdapter, AsksForEachStepOfSwap2AndTakesOnlyItsAnswers) {
  const auto heard = [](const char* moves, const char* line) {
    const auto adapter = make_gomocup_adapter();
    EXPECT_THAT(adapter->ask(game_of("gomoku+swap2", moves), {}), HasSubstr("SWAP2BOARD"));
    return adapter->hear(line).acts;
  };
  EXPECT_EQ(heard("", "7,7 8,7 9,9"), (Acts{Cell{7, 7}, Cell{7, 8}, Cell{9, 9}}));
  EXPECT_EQ(heard("a1 b1 c1", "SWAP"), Acts{ChoiceKind::swap});
  EXPECT_EQ(heard("a1 b1 c1", "1, 2"), (Acts{Cell{2, 1}}));
  EXPECT_EQ(heard("a1 b1 c1", "1,2 3,4"), (Acts{ChoiceKind::two, Cell{2, 1}, Cell{4, 3}}));
  EXPECT_EQ(heard("a1 b1 c1 two d1 e1", "swap"), Acts{ChoiceKind::swap});
  EXPECT_EQ(heard("", "7,7"), Acts{});
  EXPECT_EQ(heard("a1 b1 c1 two d1 e1", "1,2 3,4"), Acts{});
}

TEST(GomocupAdapter, GoesOnWithAFreshBoardAfterAnOpening) {
  const auto adapter = make_gomocup_adapter();
  adapter->ask(game_of("gomoku+swap2", "a1 b1 c1"), {});
  adapter->hear("SWAP");
  EXPECT_FALSE(adapter->can_follow(game_of("gomoku+swap2", "a1 b1 c1 swap d1")));
  adapter->ask(game_of("gomoku+pie", ""), {});
  adapter->hear("0,14");
  EXPECT_FALSE(adapter->can_follow(game_of("gomoku+pie", "a1 swap")));
  EXPECT_TRUE(adapter->can_follow(game_of("gomoku+pie", "a1 b1")));
}

}  // namespace
}  // namespace inarow::engine
