#include "bot/engine/plain_acts.hpp"

#include <gmock/gmock.h>

#include "tests/support/games.hpp"

namespace inarow::engine {
namespace {

using test::game_of;

std::string typed(const std::vector<Act>& acts, const Ruleset& rules) {
  std::string text;
  for (const Act& act : acts) {
    const Cell* const cell = std::get_if<Cell>(&act);
    text += text.empty() ? "" : " ";
    text += cell != nullptr ? cell_name(*cell, rules)
                            : choice_text(std::get<OpeningChoice>(act), rules);
  }
  return text;
}

std::string played_for(const char* move, const char* rules, const char* acts) {
  const Game game = game_of(rules, acts);
  return typed(acts_nearest_to(parse_cell(move, game).value(), game), game.rules());
}

TEST(PlainActs, AMoveOutsideTheSquareBecomesTheNearestWithinIt) {
  EXPECT_EQ(played_for("a15", "renju+rif", "h8"), "g9");
  EXPECT_EQ(played_for("o8", "renju+rif", "h8 h9"), "j8");
  EXPECT_EQ(played_for("j6", "renju+rif", "h8 h9"), "j6");
  EXPECT_EQ(played_for("h1", "renju+taraguchi", "h8 h9 i9 g9"), "h4");
}

TEST(PlainActs, AMoveThatTheBoardRefusesIsNotMended) {
  EXPECT_EQ(played_for("h8", "renju+rif", "h8"), "h8");
  EXPECT_EQ(played_for("p1", "renju+rif", "h8 h9 h7 h6"), "p1");
}

TEST(PlainActs, TheEnginesMoveIsOfferedFirstAndNoOfferRepeatsAnother) {
  // g8 is as near to the stones as any cell, and i8, g7 and i7 are equivalent to it.
  EXPECT_EQ(played_for("i7", "renju+soosyrv", "h8 h9 h7 h6 count 2"), "offer i7 offer g9");
  EXPECT_EQ(played_for("a1", "renju+soosyrv", "h8 h9 h7 h6 count 3 offer i7"), "offer a1 offer g9");
  EXPECT_EQ(played_for("a1", "renju+soosyrv", "h8 h9 h7 h6 count 1 swap"), "offer a1");
}

TEST(PlainActs, NoAdviceIsTakenOnTheFirstStoneTheNumberOrTheOfferToKeep) {
  for (const auto& [acts, expected] : {std::pair{"", "h8"},
                                       {"h8 h9 i9", "count 2"},
                                       {"h8 h9 i9 count 3 g9 offer i7 offer b2 offer j8", "b2"}}) {
    const Game game = game_of("renju+yamaguchi", acts);
    EXPECT_FALSE(takes_advice(game)) << acts;
    EXPECT_EQ(typed(unadvised_acts(game), game.rules()), expected);
  }
  EXPECT_TRUE(takes_advice(game_of("renju+yamaguchi", "h8")));
}

TEST(PlainActs, EveryStepOfEveryRuleCanBeTakenWithAnyAnswer) {
  std::mt19937_64 random(1);
  const auto any_of = [&random](const auto& all) { return all.at(random() % all.size()); };
  for (const Rule rule : opening_rules) {
    for (int round = 0; round < 4; ++round) {
      Game game(test::rules_of("renju+" + std::string(to_string(rule))));
      while (game.in_opening()) {
        for (const auto& acts :
             {acts_nearest_to(any_of(stones_of(game).legal_moves()), game), unadvised_acts(game)}) {
          Game after = game;
          for (const Act& act : acts) ASSERT_TRUE(after.act(act)) << typed(acts, game.rules());
          EXPECT_TRUE(after.offers() == game.offers() || after.turn().step == Step::keep);
        }
        const bool chooses = !game.turn().choices.empty() && random() % 2 == 0;
        ASSERT_TRUE(game.act(chooses ? any_of(game.choices())
                                     : act_for(any_of(answerable_cells(game)), game)));
      }
    }
  }
}

}  // namespace
}  // namespace inarow::engine
