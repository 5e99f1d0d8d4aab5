// Writes bot/coach/puzzles.txt to standard output.
//
// Middling levels play each other. A position of theirs is a puzzle if the solver proves exactly
// how soon it is won, few moves win so soon, and the move is not a block that anybody would play.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bot/coach/puzzles.hpp"
#include "bot/search/board/line_board.hpp"
#include "bot/search/board/random.hpp"
#include "bot/search/board/tactics.hpp"
#include "common/cli/command_line.hpp"

namespace inarow {
namespace {

using namespace search;

/// So that a test can prove them all in seconds, and the coach judge any try at once.
constexpr std::uint64_t most_nodes = 20'000;
constexpr int most_games = 1500;

/// How many are wanted of each length, from 1.
std::vector<int> quotas_for(const Ruleset& rules) {
  if (rules.cells() == Ruleset().cells()) return {3, 8, 6};
  if (rules.gravity()) return {3, 7, 10, 10, 10, 6, 4};
  return {2, 6, 12, 12, 8};
}

/// The coach's defence looks more natural than the solver's, if it lasts exactly as long.
std::vector<Cell> winning_line(const Game& game, Advice win) {
  Budget endless({});
  win.outlook.exact = Analyst::solvable(game);
  std::vector<Cell> line =
      Analyst({.memory_bytes = std::size_t{8} << 20U}).follow(game, win, endless).moves;
  if (std::ssize(line) == win.outlook.plies) return line;
  line = {win.move};
  Solver solver;
  for (Game rest = after(game, win.move); !rest.over();)
    rest.play(line.emplace_back(solver.solve(rest, endless).best.value())).value();
  return line;
}

struct Find {
  Puzzle puzzle;
  /// What the proof took, which stands for how hard it is.
  std::uint64_t nodes = 0;
};

class Prospector {
 public:
  explicit Prospector(const Ruleset& rules) : map_(rules), wanted_(quotas_for(rules)) {}

  std::vector<Find> run() {
    for (int i = 0; i < most_games && std::ranges::max(wanted_) > 0; ++i) search_game(play_game());
    std::ranges::stable_sort(
        finds_, {}, [](const Find& find) { return std::pair(find.puzzle.moves, find.nodes); });
    return finds_;
  }

 private:
  Game play_game() {
    BySide<std::unique_ptr<Player>> players;
    for (const Side side : both_sides) {
      players[side] = make_player({numbered_levels.at(1 + random_.below(5)), random_.next()});
    }
    Game game(map_.rules());
    while (!game.over()) game.play(players[game.to_move()]->choose(game, {})).value();
    return game;
  }

  /// Takes at most one from a game, of the length that is most wanted.
  void search_game(Game game) {
    constexpr int plies_searched = 14;
    const auto need = [this](const Find& find) {
      return wanted_[find.puzzle.moves - 1] * find.puzzle.moves;
    };
    std::optional<Find> best;
    for (int back = 0; back < plies_searched && game.plies() > 1; ++back) {
      game.undo();
      const auto find = puzzle_in(game);
      if (find && (!best || need(*find) > need(*best))) best = find;
    }
    if (!best) return;
    --wanted_[best->puzzle.moves - 1];
    seen_.insert(LineBoard(map_, best->puzzle.game).key());
    finds_.push_back(*best);
  }

  std::optional<Find> puzzle_in(const Game& game) {
    if (seen_.contains(LineBoard(map_, game).key())) return std::nullopt;
    Solver solver;
    Budget budget({.nodes = most_nodes});
    const auto [proof, best] = solver.solve(game, budget);
    if (!proof.exact() || proof.value() != Value::win) return std::nullopt;
    const int moves = Outlook::of(proof).moves();
    if (moves > std::ssize(wanted_) || wanted_[moves - 1] == 0) return std::nullopt;
    if (moves > 1 && obvious_move(game)) return std::nullopt;
    const int most_rivals = game.rules().cells() == Ruleset().cells() ? 4 : 2;
    Budget for_rivals({.nodes = 20 * most_nodes});
    int rivals = 0;
    for (const Cell cell : game.legal_moves()) {
      rivals += solver.reaches(game, cell, proof.lower(), for_rivals).value_or(true) ? 1 : 0;
      if (rivals > most_rivals) return std::nullopt;
    }
    return Find{{game, moves, *best, winning_line(game, {*best, Outlook::of(proof)})},
                budget.spent()};
  }

  LineMap map_;
  std::vector<int> wanted_;
  Random random_{1};
  std::set<std::uint64_t> seen_;
  std::vector<Find> finds_;
};

int write_puzzles() {
  cli::print_line(
      "# Written by make-puzzles: the rules, the moves to win, the line that wins, the game.");
  for (const std::string_view name : Ruleset::preset_names) {
    const std::vector<Find> finds = Prospector(Ruleset::parse(name).value()).run();
    for (const Find& find : finds) cli::print_line(puzzle_line(find.puzzle));
    cli::print_error(fmt::format("{}: {} puzzles", name, finds.size()));
  }
  return cli::exit_done;
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) {
  return inarow::cli::run(
      {"make-puzzles", "Finds and proves the puzzles of each preset",
       "make-puzzles > bot/coach/puzzles.txt"},
      argc, argv, [](inarow::cli::Command& program) { program.runs(inarow::write_puzzles); });
}
