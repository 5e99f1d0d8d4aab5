// Solves one of Pascal Pons's Connect Four sets, checks every score, and times other solvers on the
// same positions. The method and the results are in docs/reference/figures.md.

#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <memory>

#include "bot/search/solver/solver.hpp"
#include "common/cli/command_line.hpp"
#include "tests/bot/search/pons_sets.hpp"

namespace inarow::solver_bench {
namespace {

using Positions = std::vector<test::PonsPosition>;

struct Options {
  std::string set;
  std::size_t first = 1000;
  search::SolverOptions solver;
  std::vector<std::string> peers;
};

double cpu_seconds(int whose) {
  rusage usage{};
  getrusage(whose, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The CPU time of a command that is given one position a line.
double time_peer(const std::string& command, const Positions& positions) {
  const double before = cpu_seconds(RUSAGE_CHILDREN);
  // NOLINTNEXTLINE(bugprone-command-processor): the user gives the peer as a shell command.
  FILE* input = popen((command + " >/dev/null").c_str(), "w");
  if (input == nullptr) throw std::runtime_error("cannot start " + command);
  for (const auto& position : positions) fmt::print(input, "{}\n", position.columns);
  if (pclose(input) != 0) throw std::runtime_error(command + " failed");
  return cpu_seconds(RUSAGE_CHILDREN) - before;
}

int run(const Options& options) {
  const Positions positions = test::read_pons_set(options.set, options.first);
  const auto count = static_cast<double>(positions.size());
  const auto started = std::chrono::steady_clock::now();
  search::Solver solver(options.solver);
  search::Budget budget({});
  int wrong = 0;
  for (const auto& [columns, score] : positions) {
    const Game game = test::connect4_after(columns);
    if (test::pons_score(game, solver.solve(game, budget).proof) != score) {
      cli::print_error("wrong score for " + columns);
      ++wrong;
    }
  }
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - started;
  const double ours = cpu_seconds(RUSAGE_SELF);
  cli::print_line(fmt::format(
      "inarow: {} positions, {} wrong; a position: {:.3f} ms CPU, {:.3f} ms wall, {} nodes",
      positions.size(), wrong, 1000 * ours / count, wall.count() / count,
      budget.spent() / positions.size()));
  for (const std::string& peer : options.peers) {
    const double theirs = time_peer(peer, positions);
    cli::print_line(fmt::format("{}: {:.3f} ms CPU; inarow takes {:.2f} of that", peer,
                                1000 * theirs / count, ours / theirs));
  }
  return wrong == 0 ? cli::exit_done : cli::exit_failed;
}

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("SET", "PATH", "Lines of 'columns score'", options->set, cli::text).required();
  program.option("--first", "N", "How many positions (default: 1000)", options->first,
                 cli::integer<std::size_t>(1, 1'000'000));
  program.option("--threads", "N", "For our solver (default: 1)", options->solver.threads,
                 cli::integer(1, 256));
  program
      .option("--peer", "COMMAND", "A solver that reads one position a line",
              [options](std::string_view command) {
                options->peers.emplace_back(command);
                return Parsed<void>{};
              })
      .repeatable();
  program.runs([options] { return run(*options); });
}

}  // namespace
}  // namespace inarow::solver_bench

int main(int argc, char** argv) {
  return inarow::cli::run({"bench-solver", "Checks and times the solver on Connect Four positions",
                           "bench-solver Test_L1_R3 --first 20 --peer ./c4solver"},
                          argc, argv, inarow::solver_bench::describe);
}
