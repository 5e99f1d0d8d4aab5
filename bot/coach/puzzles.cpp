#include "bot/coach/puzzles.hpp"

#include <fmt/format.h>

#include <sstream>

#include "common/rules/notation.hpp"

namespace inarow {

namespace embedded {
std::string_view puzzle_file(std::string_view name);
}

namespace {

/// A win that takes more search or more moves than this is no fair puzzle.
constexpr std::uint64_t nodes_to_find_a_win = 10'000;
constexpr int most_moves_to_win = 6;
constexpr std::uint64_t nodes_to_excuse_a_move = 200'000;
constexpr std::size_t most_missed_in_a_game = 3;

}  // namespace

std::vector<Puzzle> puzzles_for(const Ruleset& rules) {
  std::vector<Puzzle> puzzles;
  const std::string wanted = rules.without_opening().name();
  std::istringstream file{std::string(embedded::puzzle_file("puzzles.txt"))};
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string name;
    std::string solution;
    Puzzle puzzle{Game(rules.without_opening())};
    if (!(words >> name >> puzzle.moves >> solution) || name != wanted) continue;
    for (std::string move; words >> move;) {
      puzzle.game.play(parse_cell(move, puzzle.game).value()).value();
    }
    std::istringstream moves(solution);
    Game position = puzzle.game;
    for (std::string move; std::getline(moves, move, ',');) {
      position.play(puzzle.line.emplace_back(parse_cell(move, position).value())).value();
    }
    puzzle.solution = puzzle.line.front();
    puzzles.push_back(std::move(puzzle));
  }
  return puzzles;
}

std::string puzzle_line(const Puzzle& puzzle) {
  const Ruleset& rules = puzzle.game.rules();
  std::string line = fmt::format("{} {}", rules.name(), puzzle.moves);
  for (const Cell cell : puzzle.line)
    line += (cell == puzzle.solution ? " " : ",") + move_name(cell, rules);
  for (const Cell cell : puzzle.game.moves()) line += " " + move_name(cell, rules);
  return line;
}

std::vector<Puzzle> missed_wins(Analyst& analyst, const PastGame& past, Side side,
                                search::Budget& budget) {
  const auto advise = [&](const Game& game, std::uint64_t nodes, search::Goal goal) {
    search::Budget part = budget.at_most(nodes);
    return analyst.advise(game, part, goal);
  };
  std::vector<Puzzle> missed;
  for (Game next = stones_of(past.game);
       next.plies() > past.unjudged_plies() && missed.size() < most_missed_in_a_game; next.undo()) {
    if (next.to_move() == side) continue;
    const Game position = next.up_to(next.plies() - 1);
    const auto [move, outlook] = advise(position, nodes_to_find_a_win, search::Goal::plies);
    if (outlook.value != Value::win || outlook.moves() > most_moves_to_win) continue;
    // A win that is passed over turn after turn is one puzzle.
    if (move == next.moves().back() || (!missed.empty() && move == missed.back().solution))
      continue;
    const Value left =
        next.over() ? search::Proof(next).value()
                    : advise(next, nodes_to_excuse_a_move, search::Goal::value).outlook.value;
    if (budget.exhausted()) break;
    if (left == Value::loss) continue;
    std::vector<Cell> line = analyst.follow(position, {move, outlook}, budget).moves;
    // What the budget cut short must not be shown as the whole win.
    if (!ends_in_a_win(position, line)) line = {move};
    missed.push_back({position, outlook.moves(), move, line});
  }
  return missed;
}

}  // namespace inarow
