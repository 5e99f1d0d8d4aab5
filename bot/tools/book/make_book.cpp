// Writes bot/search/book/connect4_lines.inc to standard output.
//
// From the empty board, it follows the first player's fastest win against every reply, and stops
// wherever a solver with an empty table proves the win within the given number of nodes.

#include <fmt/format.h>

#include <deque>
#include <memory>
#include <set>

#include "bot/search/line_board.hpp"
#include "bot/search/solver/solver.hpp"
#include "bot/search/tactics.hpp"
#include "common/cli/command_line.hpp"

namespace inarow {
namespace {

using namespace search;

Game after(const std::string& columns) {
  Game game(Ruleset::parse("connect4").value());
  for (const char column : columns) game.play(game.landing(column - '1')).value();
  return game;
}

bool is_easy(const Game& game, std::uint64_t nodes) {
  Budget budget({.nodes = nodes});
  return Solver().solve(game, budget, Goal::value).proof.value() == Value::win;
}

std::vector<std::string> book_lines(std::uint64_t nodes) {
  const LineMap map(after("").rules());
  Solver solver({.memory_bytes = std::size_t{1} << 30U});
  std::vector<std::string> lines;
  std::set<std::uint64_t> seen;
  for (std::deque<std::string> open{""}; !open.empty(); open.pop_front()) {
    const Game game = after(open.front());
    if (!seen.insert(LineBoard(map, game).key()).second || is_easy(game, nodes)) continue;
    Budget endless({});
    const auto obvious = obvious_move(game);
    const Cell move = obvious ? *obvious : solver.solve(game, endless).best.value();
    const std::string line = open.front() + std::to_string(move.col + 1);
    if (!obvious) lines.push_back(line);
    for (const Cell reply : after(line).legal_moves()) {
      open.push_back(line + std::to_string(reply.col + 1));
    }
    cli::print_error(
        fmt::format("{}: {} lines, {} positions to go", line, lines.size(), open.size()));
  }
  return lines;
}

int write_book(std::uint64_t nodes) {
  constexpr std::size_t page_width = 98;
  cli::print_line(fmt::format("// Written by `make-book --nodes {}`; see docs/bot.md.", nodes));
  std::string row;
  for (const std::string& line : book_lines(nodes)) {
    if (row.size() + line.size() >= page_width) cli::print_line('"' + std::exchange(row, {}) + '"');
    row += line + ' ';
  }
  cli::print_line('"' + row + '"');
  return cli::exit_done;
}

void describe(cli::Command& program) {
  const auto nodes = std::make_shared<std::uint64_t>(30'000);
  program.option("--nodes", "N", "Leave out positions that take no more (default: 30000)", *nodes,
                 cli::integer<std::uint64_t>(1, 1'000'000'000));
  program.runs([nodes] { return write_book(*nodes); });
}

}  // namespace
}  // namespace inarow

int main(int argc, char** argv) {
  return inarow::cli::run({"make-book", "Makes the opening book for Connect Four",
                           "make-book > bot/search/book/connect4_lines.inc"},
                          argc, argv, inarow::describe);
}
