#include <gtest/gtest.h>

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

/// Calls `visit` for every state that the log can reach from here.
template <class Visit>
void every_path(OpeningLog& log, std::vector<Cell>& stones, const Visit& visit) {
  visit();
  if (log.is_settled()) return;
  for (const OpeningChoice choice : log.turn(log.stones()).choices) {
    log.add(choice);
    every_path(log, stones, visit);
    log.undo();
  }
  log.add(stones.emplace_back(Cell{0, log.stones()}));
  every_path(log, stones, visit);
  log.undo();
  stones.pop_back();
}

/// As Taraguchi's rule begins: after each of three stones, the other player may swap.
const openings::Phases swaps_thrice{
    {Side::a, Step::place, 1},
    {Side::b, Step::choose, 3, {OpeningChoice::swap}, {2}},
    {Side::b, Step::place, 3},
    {Side::a, Step::choose, 5, {OpeningChoice::swap}, {4}},
    {Side::a, Step::place, 5},
    {Side::b, Step::choose, openings::settled, {OpeningChoice::swap}, {openings::settled}}};

TEST(Opening, EveryPathThroughARuleIsRebuiltFromItsStonesAndChoices) {
  std::vector logs{OpeningLog(swaps_thrice)};
  for (const Rule rule : opening_rules) logs.emplace_back(Ruleset::make(15, 15, 5, {rule}).value());
  for (OpeningLog& log : logs) {
    std::vector<Cell> stones;
    every_path(log, stones, [&] {
      OpeningLog rebuilt = log;
      ASSERT_TRUE(rebuilt.rebuild(stones, log.chosen()));
      EXPECT_TRUE(std::ranges::equal(rebuilt.deeds(), log.deeds(), {}, &Deed::act, &Deed::act));
    });
  }
}

TEST(Opening, ASwapThatWasPassedOverIsMarkedBeforeALaterOne) {
  OpeningLog log(swaps_thrice);
  for (const int col : {0, 1}) log.add(Cell{0, col});
  EXPECT_TRUE(log.chosen().empty());
  log.add(OpeningChoice::swap);
  EXPECT_EQ(log.chosen(), (std::vector{OpeningChoice::stay, OpeningChoice::swap}));
  EXPECT_EQ(log.opener(), Side::b);
  EXPECT_EQ(log.neutral_plies(), 3);
}

TEST(Opening, ChoicesAreReadFromWordsHoweverTheyAreSetOut) {
  const std::vector both{OpeningChoice::two, OpeningChoice::swap};
  for (const char* text : {"two swap ", R"(["two","swap"])", "Two, SWAP"})
    EXPECT_EQ(choices_in(text), both) << text;
  EXPECT_EQ(choices_in("two swop"), std::nullopt);
}

TEST(Opening, AChoiceIsRefusedOutOfItsPlace) {
  for (const char* acts :
       {"", "a1 b1", "a1 b1 c1 d1", "a1 b1 c1 swap", "a1 b1 c1 two", "a1 b1 c1 two d1"}) {
    for (const OpeningChoice choice : {OpeningChoice::swap, OpeningChoice::two}) {
      EXPECT_EQ(game_of("gomoku+swap2", acts).act(choice).error(), IllegalMove::no_such_choice)
          << acts;
    }
  }
  EXPECT_FALSE(game_of("gomoku+swap2", "a1 b1 c1 two d1 e1").act(OpeningChoice::two));
  EXPECT_FALSE(game_of("gomoku+pie", "a1").act(OpeningChoice::two));
  EXPECT_EQ(game_of("tictactoe+swap2", "1 4 2 two 5 3").act(OpeningChoice::swap).error(),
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
