#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <memory>
#include <string>

#include "bot/cli/commands.hpp"
#include "bot/cli/search_options.hpp"
#include "bot/engine/json_protocol.hpp"
#include "bot/search/solver/solver.hpp"
#include "common/record/game_file.hpp"
#include "common/rules/notation.hpp"
#include "common/text/json.hpp"

namespace inarow::bot {
namespace {

using search::Proof;
using search::Solution;
using search::Value;

struct SolveOptions {
  Ruleset rules;
  std::string path;
  search::SolverOptions solver;
  search::Limits limits;
  bool json = false;
};

/// What an unfinished proof has shown, if anything: "a win within 21 plies".
std::string so_far(const Proof& proof) {
  if (proof.value() != Value::unknown) {
    return fmt::format("a {} within {} plies", to_string(proof.value()), proof.most_plies());
  }
  if (proof.lower() == 0) return "at least a draw";
  return proof.upper() == 0 ? "at most a draw" : "";
}

/// A line on the terminal, rewritten once a second and wiped when the position is done.
class ProgressLine {
 public:
  void start(const search::Budget& budget) {
    budget_ = &budget;
    started_ = Clock::now();
    seconds_shown_ = 0;
  }

  void update(const Proof& proof) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_).count();
    if (seconds == seconds_shown_) return;
    seconds_shown_ = seconds;
    const std::string proved = so_far(proof);
    show(fmt::format("solving: {} s, {:.1f} M positions{}{}", seconds,
                     static_cast<double>(budget_->spent()) / 1e6, proved.empty() ? "" : "; ",
                     proved));
  }

  void wipe() {
    if (width_ > 0) show("");
  }

 private:
  using Clock = search::Budget::Clock;

  void show(const std::string& text) {
    fmt::print(stderr, "\r{:{}}\r{}", "", width_, text);
    width_ = text.size();
  }

  const search::Budget* budget_ = nullptr;
  Clock::time_point started_;
  std::int64_t seconds_shown_ = 0;
  std::size_t width_ = 0;
};

/// Under these rules the usual question is whether a win is there, by a long run of fours that no
/// search could show to be the shortest. Under the others, a value promises its `plies`.
bool value_is_enough(const Ruleset& rules) { return rules.renju() || rules.caro(); }

std::string as_json(const Solution& solution, const Game& game, std::uint64_t nodes) {
  const auto& [proof, best] = solution;
  nlohmann::ordered_json line{{"value", "unknown"}, {"plies", nullptr}, {"best", nullptr}};
  const bool has_value = proof.value() != Value::unknown;
  if (proof.exact() || (has_value && value_is_enough(game.rules()))) {
    line["value"] = to_string(proof.value());
    if (best) line["best"] = {best->row, best->col};
  }
  if (proof.exact()) {
    line["plies"] = *proof.plies();
  } else {
    line["at_least"] = to_string(search::value_of(proof.lower()));
    line["at_most"] = to_string(search::value_of(proof.upper()));
    if (has_value) line["within"] = proof.most_plies();
  }
  line["nodes"] = nodes;
  return json_line(line);
}

std::string as_text(const Solution& solution, const Game& game) {
  const auto& [proof, best] = solution;
  if (!proof.exact() && proof.value() != Value::unknown && value_is_enough(game.rules())) {
    return fmt::format("{} for {} within {} plies; play {}", to_string(proof.value()),
                       mark_of(game.to_move()), proof.most_plies(), move_name(*best, game.rules()));
  }
  if (!proof.exact()) {
    const std::string proved = so_far(proof);
    return "unknown: out of time" + (proved.empty() ? "" : ", having proved " + proved);
  }
  const std::string next =
      best ? "best move " + move_name(*best, game.rules()) : "the game is over";
  if (proof.value() == search::Value::draw) return "draw; " + next;
  const int plies = *proof.plies();
  return fmt::format("{} for {} in {} {}; {}", to_string(proof.value()), mark_of(game.to_move()),
                     plies, plies == 1 ? "ply" : "plies", next);
}

Solution solve_one(search::Solver& solver, const Game& game, search::Budget& budget) {
  if (!value_is_enough(game.rules())) return solver.solve(game, budget);
  constexpr std::uint64_t nodes_for_the_plies = 500'000;
  return solver.solve_value_first(game, budget, nodes_for_the_plies);
}

int solve(SolveOptions options) {
  ProgressLine progress;
  if (isatty(STDERR_FILENO) != 0) {
    options.solver.on_progress = [&](const Proof& proof) { progress.update(proof); };
  }
  search::Solver solver(options.solver);
  const auto on_game = [&](const ReadGame& read) {
    search::Budget budget(options.limits);
    progress.start(budget);
    const Solution solution = solve_one(solver, read.game, budget);
    progress.wipe();
    cli::print_line(options.json ? as_json(solution, read.game, budget.spent())
                                 : as_text(solution, read.game));
  };
  // A line for each game read, so that answers stay in step with questions.
  const auto on_error = [&](const ReadError& error) {
    cli::print_line(options.json ? engine::json_error(error.message) : "illegal");
  };
  return for_each_game(options.path, options.rules, on_game, on_error) ? cli::exit_done
                                                                       : cli::exit_failed;
}

}  // namespace

void add_solve_command(cli::Command& program) {
  const auto options = std::make_shared<SolveOptions>();
  cli::Command command =
      program.subcommand("solve", "Prove the value and a best move of each position of a file",
                         "echo 4453 | inarow-bot solve --game connect4");
  add_position_options(command, options->rules, options->path, options->json);
  command.option("--time", "TIME", "Give up on a position after this long (default: never)",
                 options->limits.time, parse_duration);
  add_resource_options(command, options->solver.memory_bytes, options->solver.threads);
  command.runs([options] { return solve(*options); });
}

}  // namespace inarow::bot
