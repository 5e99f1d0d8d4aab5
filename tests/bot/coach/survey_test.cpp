#include "bot/analysis/survey.hpp"

#include <gmock/gmock.h>

#include <set>

#include "bot/search/board/tactics.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow {
namespace {

using search::Budget;
using test::game_of;

/// Every move of the line is a best one, and the game ends when the line says that it does.
void expect_best_play(test::Minimax& minimax, Game game, const ValuedLine& line) {
  EXPECT_EQ(line.outlook.value, search::value_of(minimax.score_of(game, line.moves.front())));
  game.play(line.moves.front()).value();
  for (const Cell move : std::span(line.moves).subspan(1)) {
    EXPECT_EQ(minimax.score_of(game, move), minimax.score(game));
    game.play(move).value();
  }
  EXPECT_TRUE(game.over());
  EXPECT_EQ(std::ssize(line.moves), line.outlook.plies);
}

TEST(Survey, ValuesAndLinesAgreeWithMinimaxOnSmallBoards) {
  std::mt19937_64 random(2);
  int lines = 0;
  for (int i = 0; i < 150; ++i) {
    const Game game = test::late_position(random, test::random_rules(random, 5), 4 + i % 6);
    if (game.over()) continue;
    SCOPED_TRACE(game.rules().name() + ", round " + std::to_string(i));
    test::Minimax minimax;
    Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
    Budget budget({});
    const Survey survey = survey_of(analyst, game, 9, budget);
    EXPECT_TRUE(survey.settled);
    ASSERT_EQ(survey.lines.size(), game.legal_moves().size());
    EXPECT_TRUE(std::ranges::is_sorted(survey.lines, std::greater{}, [&](const ValuedLine& line) {
      return minimax.score_of(game, line.moves.front());
    }));
    for (const ValuedLine& line : survey.lines) expect_best_play(minimax, game, line);
    lines += static_cast<int>(survey.lines.size());
  }
  EXPECT_GT(lines, 400);
}

void expect_legal_and_distinct(const Survey& survey, const Game& game) {
  std::set<Cell> first_moves;
  for (const ValuedLine& line : survey.lines) {
    EXPECT_TRUE(first_moves.insert(line.moves.front()).second);
    Game position = game;
    for (const Cell cell : line.moves) ASSERT_TRUE(position.play(cell));
    EXPECT_EQ(line.outlook.proven(), line.outlook.score == 0 || line.outlook.score == 1 ||
                                         line.outlook.value == Value::draw);
  }
  EXPECT_GE(first_moves.size(), std::min<std::size_t>(3, game.legal_moves().size()));
}

TEST(Survey, EveryLineOfEveryRoundIsLegalUnderAnyRulesAndBudget) {
  std::mt19937_64 random(3);
  Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
  const std::array presets{"renju", "caro", "gomoku-exact", "9x9x5+renju"};
  for (int i = 0; i < 80; ++i) {
    const Ruleset rules =
        i % 2 == 0 ? test::random_rules(random, 12) : test::rules_of(presets.at(i / 2 % 4));
    Game game = test::random_game(random, rules, test::random_int(random, 0, rules.cells() / 2));
    if (game.over()) game.undo();
    SCOPED_TRACE(rules.name() + ", round " + std::to_string(i));
    const auto check = [&](const Survey& survey) { expect_legal_and_distinct(survey, game); };
    Budget budget({.nodes = i % 5 == 0 ? 0 : 15'000});
    check(survey_of(analyst, game, 3, budget, check));
  }
}

TEST(Survey, DeepensAndTellsProofsFromEstimates) {
  const Game game = game_of("gomoku", "h8 h9");
  Analyst analyst;
  Budget budget({.nodes = 80'000});
  int rounds = 0;
  const Survey open = survey_of(analyst, game, 3, budget, [&](const Survey&) { ++rounds; });
  EXPECT_GE(rounds, 2);
  EXPECT_FALSE(open.settled);
  EXPECT_THAT(estimates_text(open, game.rules()), testing::StartsWith("Estimates, not proofs: "));
  EXPECT_GT(open.lines.front().moves.size(), 2U);

  Budget again({.nodes = 80'000});
  const Survey won = survey_of(analyst, game_of("gomoku", "h8 a1 i8 a3 j8 a5"), 2, again);
  EXPECT_TRUE(won.settled);
  EXPECT_EQ(value_text(won.lines.at(1).outlook), "win 2");
}

TEST(Survey, TheLastMomentsOfItsTimeDoNotUndoWhatItFound) {
  Analyst analyst;
  Budget budget({.time = Millis{200}});
  const auto tells_apart = [](const Survey& survey) {
    return survey.lines.front().outlook.score > survey.lines.back().outlook.score;
  };
  bool ever = false;
  const Survey last = survey_of(analyst, game_of("gomoku", "h8 h9 i9 g7 i7"), 4, budget,
                                [&](const Survey& each) { ever = ever || tells_apart(each); });
  EXPECT_GE(tells_apart(last), ever);
}

TEST(Survey, StopsWhenItIsCancelled) {
  std::atomic<bool> cancelled = false;
  Analyst analyst;
  Budget budget({.cancelled = &cancelled});
  int rounds = 0;
  survey_of(analyst, game_of("gomoku", ""), 3, budget, [&](const Survey&) {
    ++rounds;
    cancelled = true;
  });
  EXPECT_EQ(rounds, 1);
}

TEST(Survey, WithNoTimeToSearchAnEmptyBoardItNamesTheCentre) {
  Analyst analyst;
  Budget budget({.nodes = 0});
  const Survey survey = survey_of(analyst, game_of("renju", ""), 1, budget);
  EXPECT_EQ(survey.lines.at(0).moves.at(0), (Cell{7, 7}));
}

std::vector<Cell> first_moves_of(const Game& game, int count) {
  Analyst analyst({.memory_bytes = std::size_t{4} << 20U});
  Budget budget({.nodes = 10'000});
  std::vector<Cell> cells;
  for (const ValuedLine& line : survey_of(analyst, game, count, budget).lines)
    cells.push_back(line.moves.front());
  return cells;
}

TEST(Survey, OfRenjusEquivalentFifthMovesOnlyOneIsListed) {
  // These stones are their own mirror image across the h column.
  const auto mirror_pairs = [](const char* rules) {
    const std::vector<Cell> cells = first_moves_of(game_of(rules, "h8 h9 h7 h10"), 12);
    EXPECT_EQ(cells.size(), 12U);
    return std::ranges::count_if(cells, [&cells](Cell cell) {
      return cell.col < 7 && std::ranges::count(cells, Cell{cell.row, 14 - cell.col}) > 0;
    });
  };
  EXPECT_EQ(mirror_pairs("renju"), 0);
  EXPECT_EQ(mirror_pairs("renju+soosyrv"), 0);
  EXPECT_GT(mirror_pairs("gomoku"), 0);
}

TEST(Survey, InAnOpeningOnlyTheCellsThatTheStepAllowsAreListed) {
  EXPECT_THAT(first_moves_of(game_of("renju+rif", ""), 5), testing::ElementsAre(Cell{7, 7}));
  EXPECT_EQ(first_moves_of(game_of("renju+rif", "h8"), 12).size(), 8U);
  const Game keeping = game_of("renju+rif", "h8 h9 i9 g7 offer a1 offer j8");
  EXPECT_THAT(first_moves_of(keeping, 5), testing::UnorderedElementsAreArray(keeping.offers()));
}

}  // namespace
}  // namespace inarow
