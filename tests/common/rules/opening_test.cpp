#include <gtest/gtest.h>

#include "common/rules/opening_text.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

/// Who did each thing, and then who is to act: 1 for the opener and 2 for the other. The mark is
/// the one that the opener has by then.
std::string turns_of(std::string_view rules, const std::string& acts) {
  const Game game = game_of(rules, acts);
  const auto number = [&game](Side side) { return side == game.opener() ? '1' : '2'; };
  std::string text;
  for (const Deed& deed : game.history()) text += number(deed.by);
  return text + '>' + number(game.actor()) + ' ' + mark_of(game.opener());
}

TEST(Opening, WithoutARuleThePlayersAlternate) {
  EXPECT_EQ(turns_of("gomoku", "a1 b1 c1"), "121>2 X");
  EXPECT_TRUE(game_of("gomoku", "a1").choices().empty());
}

TEST(Opening, UnderThePieRuleTheSecondPlayerTakesTheStoneOrAnswersIt) {
  EXPECT_EQ(turns_of("connect4+pie", "4"), "1>2 X");
  EXPECT_EQ(turns_of("connect4+pie", "4 swap"), "12>1 O");
  EXPECT_EQ(turns_of("connect4+pie", "4 swap 4 3"), "1212>1 O");
  EXPECT_EQ(turns_of("connect4+pie", "4 4"), "12>1 X");
}

TEST(Opening, Swap2HasFourWaysOut) {
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1"), "11>1 X");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 d1"), "1112>1 X");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 swap"), "1112>1 O");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 two d1"), "11122>2 X");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 two d1 e1"), "111222>1 X");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 two d1 e1 swap"), "1112221>2 X");
  EXPECT_EQ(turns_of("gomoku+swap2", "a1 b1 c1 two d1 e1 f1"), "1112221>2 O");
}

TEST(Opening, UnderRifsRuleXOffersTwoAndOKeepsOne) {
  EXPECT_EQ(turns_of("renju+rif", "h8 h9 i9 g9 offer i7 offer j8 j8"), "1112112>2 X");
  EXPECT_EQ(turns_of("renju+rif", "h8 h9 i9 swap g9 offer i7 offer j8 j8 g8"), "111212211>2 O");
}

TEST(Opening, UnderYamaguchisRuleTheOpenerNamesTheNumberBeforeTheSwap) {
  EXPECT_EQ(turns_of("renju+yamaguchi", "h8 h9 i9 count 1 g9 offer i7 i7"), "1111212>2 X");
  EXPECT_EQ(turns_of("renju+yamaguchi", "h8 h9 i9 count 3 swap g9 offer i7 offer j8"),
            "11112122>2 O");
}

TEST(Opening, Soosyrv8HasASwapAfterTheThirdStoneAndAnotherAfterTheNumber) {
  const char* const rules = "renju+soosyrv";
  EXPECT_EQ(turns_of(rules, "h8 h9 i9 g9 count 1 offer i7 i7"), "1112212>2 X");
  EXPECT_EQ(turns_of(rules, "h8 h9 i9 g9 count 1 swap offer i7 i7"), "11122121>1 O");
  EXPECT_EQ(turns_of(rules, "h8 h9 i9 swap g9 count 2 offer i7 offer j8 j8 g8"), "1112112211>2 O");
  EXPECT_EQ(turns_of(rules, "h8 h9 i9 swap g9 count 2 swap offer i7"), "11121121>1 X");
}

TEST(Opening, Taraguchi10HasASwapAfterEachStoneOrTenOffers) {
  const char* const rules = "renju+taraguchi";
  EXPECT_EQ(turns_of(rules, "h8 h9 i9 g9 j8 g8"), "121212>1 X");
  EXPECT_EQ(turns_of(rules, "h8 swap h9 swap i9 swap g9 swap j8 swap"), "1212121212>1 O");
  std::string acts = "h8 h9 i9 g9";
  for (int row = 1; row <= 10; ++row) acts += " offer a" + std::to_string(row);
  EXPECT_EQ(turns_of(rules, acts + " a4"), "121211111111112>2 X");
  EXPECT_TRUE(game_of(rules, acts + " a4").choices().empty());
}

TEST(Opening, TheColoursAreSettledOnceNoSwapIsLeft) {
  EXPECT_FALSE(game_of("renju+yamaguchi", "h8 h9 i9").colours_are_settled());
  EXPECT_TRUE(game_of("renju+rif", "h8 h9 i9 swap").colours_are_settled());
  EXPECT_FALSE(game_of("renju+soosyrv", "h8 h9 i9 swap").colours_are_settled());
  EXPECT_TRUE(game_of("renju+taraguchi", "h8 h9 i9 g9 offer a1").colours_are_settled());
}

TEST(Opening, AnActThatTheStepDoesNotAllowIsRefusedWithTheReasonAndChangesNothing) {
  const std::vector<std::array<std::string, 4>> cases{
      {"rif", "", "h9", "stone 1 must be on the centre, h8"},
      {"rif", "h8", "h10", "stone 2 must be in the central 3x3 square (g7 to i9)"},
      {"rif", "h8 h9", "h11", "stone 3 must be in the central 5x5 square (f6 to j10)"},
      {"rif", "h8 h9 i9", "count 2", "count is not a choice that you have now"},
      {"rif", "h8 h9 i9 g9", "j8", "the fifth move must be offered, as in offer j8"},
      {"rif", "h8 h9 i9 g9", "swap", "swap is not a choice that you have now"},
      {"rif", "h8 h9 i9 g9", "offer h8", "h8 is taken"},
      {"rif", "h8 h9 i9 g9", "offer p1", "p1 is off the board, which runs from a1 to o15"},
      {"rif", "h8 h9 i9 g9 offer i7", "offer i7", "i7 has been offered already"},
      {"rif", "h8 h9 h7 h6 offer g9", "offer i6",
       "i6 is equivalent to the offer g9: the position is symmetrical"},
      {"rif", "h8 h9 i9 g9 offer i7 offer j8", "a1", "a1 was not offered: keep one of i7 j8"},
      {"rif", "h8 h9 i9 g9 offer i7 offer j8", "offer a1",
       "offer is not a choice that you have now"},
      {"yamaguchi", "h8 h9 i9", "g9", "the number of offers comes first: count 1 to 12"},
      {"yamaguchi", "h8 h9 i9", "count 13", "the number of offers must be from 1 to 12"},
      {"soosyrv", "h8 h9 i9 g9", "count 0", "the number of offers must be from 1 to 8"},
      {"soosyrv", "h8 h9 i9 g9 count 2 offer i7", "swap", "swap is not a choice that you have now"},
      {"taraguchi", "h8 h9 i9", "d8", "stone 4 must be in the central 7x7 square (e5 to k11)"},
      {"taraguchi", "h8 h9 i9 g9", "c8", "stone 5 must be in the central 9x9 square (d4 to l12)"},
      {"taraguchi", "h8 h9 i9 g9 swap", "offer i7", "offer is not a choice that you have now"},
      {"taraguchi", "h8 h9 i9 g9 offer i7", "j8", "the fifth move must be offered, as in offer j8"},
  };
  for (const auto& [rule, before, typed, reason] : cases) {
    Game game = game_of("renju+" + rule, before);
    const int acts = game.acts();
    const Act act = parse_act(typed, game).value();
    const auto made = game.act(act);
    ASSERT_FALSE(made) << before << " " << typed;
    EXPECT_EQ(explain(made.error(), act, game), reason);
    EXPECT_EQ(game.acts(), acts);
  }
}

TEST(Opening, TheTurnSaysWhatIsAskedOfWhom) {
  const auto turn_after = [](const std::string& acts) {
    const Game game = game_of("gomoku+swap2", acts);
    const Turn turn = game.turn();
    return std::tuple(turn.step, mark_of(turn.actor), mark_of(turn.colour), turn.choices.size(),
                      game.neutral_plies());
  };
  EXPECT_EQ(turn_after("a1"), std::tuple(Step::place, 'X', 'O', 0U, 3));
  EXPECT_EQ(turn_after("a1 b1 c1"), std::tuple(Step::choose, 'O', 'O', 2U, 3));
  EXPECT_EQ(turn_after("a1 b1 c1 two d1"), std::tuple(Step::place, 'O', 'X', 0U, 5));
  EXPECT_EQ(turn_after("a1 b1 c1 two d1 e1"), std::tuple(Step::choose, 'X', 'O', 1U, 5));
  EXPECT_EQ(turn_after("a1 b1 c1 swap"), std::tuple(Step::move, 'O', 'O', 0U, 3));
}

/// Calls `visit` for every state that the opening can reach from here, by one act of each kind.
template <class Visit>
void every_path(Game& game, const Visit& visit) {
  visit();
  if (!game.in_opening()) return;
  std::map<ChoiceKind, OpeningChoice> last_of_kind;
  for (const OpeningChoice& choice : game.choices())
    last_of_kind.insert_or_assign(choice.kind, choice);
  std::vector<Act> acts;
  acts.reserve(last_of_kind.size() + 1);
  for (const auto& [kind, choice] : last_of_kind) acts.emplace_back(choice);
  if (!game.turn().must_choose) acts.emplace_back(game.legal_moves().front());
  for (const Act& act : acts) {
    ASSERT_TRUE(game.act(act));
    every_path(game, visit);
    game.undo_act();
  }
}

TEST(Opening, EveryPathThroughARuleIsRebuiltFromItsStonesAndChoices) {
  for (const Rule rule : opening_rules) {
    Game game(Ruleset::make(15, 15, 5, {Rule::renju, rule}).value());
    every_path(game, [&] {
      const Game rebuilt = replayed(game.rules(), game.moves(), game.chosen()).value();
      EXPECT_TRUE(
          std::ranges::equal(rebuilt.history(), game.history(), {}, &Deed::act, &Deed::act));
      EXPECT_EQ(opening_text(game, {"ann", "bo"}).empty(), !game.in_opening());
    });
  }
}

TEST(Opening, ItsTextSpeaksToItsReader) {
  const Game game = game_of("renju+rif", "h8 h9 i9");
  EXPECT_EQ(opening_text(game, {"ann", "bo"}, Side::b),
            "Choose a colour: X by swapping, or O by playing the next stone.");
  EXPECT_EQ(opening_text(game, {"ann", "bo"}, Side::a),
            "bo chooses a colour: X by swapping, or O by playing the next stone.");
  EXPECT_EQ(opening_text(game_of("renju+rif", "h8 h9 i9 swap"), {"bo", "ann"}, Side::a),
            "ann plays stone 4, anywhere. You will then offer 2 fifth moves.");
}

TEST(Opening, ASwapThatWasPassedOverIsMarkedOnlyBeforeALaterSwap) {
  const auto chosen = [](const char* rules, const char* acts) {
    return words_of(game_of(rules, acts).chosen(), rules_of(rules));
  };
  using Words = std::vector<std::string>;
  EXPECT_EQ(chosen("renju+taraguchi", "h8 h9"), Words{});
  EXPECT_EQ(chosen("renju+taraguchi", "h8 h9 i9 swap"), (Words{"stay", "stay", "swap"}));
  EXPECT_EQ(chosen("renju+taraguchi", "h8 h9 i9 g9 offer a1"), Words{"offer a1"});
  EXPECT_EQ(chosen("renju+soosyrv", "h8 h9 i9 g9 count 2 swap"), (Words{"count 2", "swap"}));
}

TEST(Opening, ChoicesAreReadFromWordsHoweverTheyAreSetOut) {
  const Ruleset rules = rules_of("renju");
  const std::vector<OpeningChoice> both{ChoiceKind::two, ChoiceKind::swap};
  for (const char* text : {"two swap ", R"(["two","swap"])", "Two, SWAP"})
    EXPECT_EQ(choices_in(text, rules), both) << text;
  EXPECT_EQ(choices_in(R"(["count 2","Offer A15"])", rules),
            (std::vector{OpeningChoice::count_of(2), OpeningChoice::offer_of({0, 0})}));
  for (const char* text : {"two swop", "count", "count two", "offer 7"})
    EXPECT_EQ(choices_in(text, rules), std::nullopt) << text;
}

TEST(Opening, AChoiceIsRefusedOutOfItsPlace) {
  for (const char* acts :
       {"", "a1 b1", "a1 b1 c1 d1", "a1 b1 c1 swap", "a1 b1 c1 two", "a1 b1 c1 two d1"}) {
    for (const ChoiceKind choice : {ChoiceKind::swap, ChoiceKind::two}) {
      EXPECT_EQ(game_of("gomoku+swap2", acts).act(choice).error(), IllegalMove::no_such_choice)
          << acts;
    }
  }
  EXPECT_FALSE(game_of("gomoku+swap2", "a1 b1 c1 two d1 e1").act(ChoiceKind::two));
  EXPECT_FALSE(game_of("gomoku+pie", "a1").act(ChoiceKind::two));
  EXPECT_EQ(game_of("tictactoe+swap2", "1 4 2 two 5 3").act(ChoiceKind::swap).error(),
            IllegalMove::game_over);
}

TEST(Opening, IsUndoneActByActAndRebuiltFromItsParts) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 200; ++round) {
    Game game(rules_of(round % 2 == 0 ? "4x4x4+swap2" : "4x4x4+pie"));
    std::vector<std::pair<Side, Side>> before;
    while (game.plies() < 7) {
      before.emplace_back(game.actor(), game.opener());
      const auto choices = game.choices();
      const std::size_t pick = random() % (choices.size() + 1);
      ASSERT_TRUE(
          game.act(pick < choices.size() ? Act(choices[pick]) : game.legal_moves().front()));
      const Game rebuilt = replayed(game.rules(), game.moves(), game.chosen()).value();
      ASSERT_EQ(std::pair(rebuilt.actor(), rebuilt.opener()),
                std::pair(game.actor(), game.opener()));
      for (const Side side : both_sides) {
        ASSERT_EQ(game.has_acted(side), std::ranges::count(game.history(), side, &Deed::by) > 0);
      }
    }
    for (; !before.empty(); before.pop_back()) {
      game.undo_act();
      ASSERT_EQ(std::pair(game.actor(), game.opener()), before.back());
    }
  }
}

}  // namespace
}  // namespace inarow::test
