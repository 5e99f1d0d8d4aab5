// Measures the levels: how each does against another, and how long its moves take.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "common/cli/command_line.hpp"
#include "common/rules/named_opening.hpp"
#include "common/rules/notation.hpp"
#include "tests/bot/search/duel.hpp"

namespace inarow::levels_bench {
namespace {

using search::Level;
using Duration = std::chrono::duration<double, std::milli>;

struct Options {
  Ruleset rules;
  Level level = Level::max;
  Level rival = Level::hard;
  int games = 20;
  search::Limits limits{.time = Millis{100}};
  bool first_only = false;
  bool fresh = false;
};

/// Times a level's moves. If `fresh`, each is made by a new player, whose making is timed too.
class Stopwatch final : public search::Player {
 public:
  Stopwatch(Level level, std::uint64_t seed, bool fresh) : options_{level, seed}, fresh_(fresh) {}

  Cell choose(const Game& game, const search::Limits& limits) override {
    return std::get<Cell>(act(stones_of(game), limits));
  }

  Act act(const Game& game, const search::Limits& limits) override {
    if (fresh_) player_.reset();
    const auto started = std::chrono::steady_clock::now();
    const std::clock_t cpu_before = std::clock();
    if (!player_) player_ = search::make_player(options_);
    ++options_.seed;
    const Act act = player_->act(game, limits);
    slowest_ = std::max<Duration>(slowest_, std::chrono::steady_clock::now() - started);
    const std::chrono::duration<double> cpu(static_cast<double>(std::clock() - cpu_before) /
                                            CLOCKS_PER_SEC);
    costliest_ = std::max<Duration>(costliest_, cpu);
    return act;
  }

  Duration slowest() const { return slowest_; }
  /// In CPU time, which other programs on the machine do not lengthen.
  Duration costliest() const { return costliest_; }

 private:
  search::PlayerOptions options_;
  bool fresh_;
  std::unique_ptr<Player> player_;
  Duration slowest_{};
  Duration costliest_{};
};

/// How even the openings turn out, and how they vary.
class OpeningTally {
 public:
  void add(const Game& game) {
    const Verdict verdict = game.verdict();
    ++(verdict == Verdict::draw ? x_.draws : verdict == Verdict::a_wins ? x_.wins : x_.losses);
    if (const auto named = named_opening(game)) ++openings_[named->code];
    std::set<std::string> made;
    for (const OpeningChoice& choice : game.chosen()) {
      made.insert(choice.kind == ChoiceKind::offer ? "offer" : choice_text(choice, game.rules()));
    }
    made.erase("stay");
    for (const std::string& choice : made) ++choices_[choice];
  }

  std::string text() const {
    return fmt::format("X: +{} ={} -{}, {:.1f}%\ngames with each choice: {}\n{} named openings: {}",
                       x_.wins, x_.draws, x_.losses, 100 * x_.score(), choices_, openings_.size(),
                       openings_);
  }

 private:
  test::Tally x_;
  std::map<std::string, int> choices_;
  std::map<std::string, int> openings_;
};

int run(Options options) {
  if (options.limits.nodes) options.limits.time.reset();
  OpeningTally openings;
  Stopwatch ours(options.level, 0, options.fresh);
  Stopwatch theirs(options.rival, 1'000'000, options.fresh);
  test::Tally tally;
  for (int i = 0; i < options.games; ++i) {
    const bool first = options.first_only || i % 2 == 0;
    const Game game = test::play_out(Game(options.rules), first ? ours : theirs,
                                     first ? theirs : ours, options.limits);
    tally.add(game, first ? Side::a : Side::b);
    openings.add(game);
  }
  cli::print_line(
      fmt::format("{}: {} against {}: +{} ={} -{}, {:.1f}%; longest move {:.1f} ms, {:.1f} ms CPU",
                  options.rules.name(), to_string(options.level), to_string(options.rival),
                  tally.wins, tally.draws, tally.losses, 100 * tally.score(),
                  ours.slowest().count(), ours.costliest().count()));
  if (options.rules.variant().opening()) cli::print_line(openings.text());
  return cli::exit_done;
}

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("GAME", "GAME", "The rules", options->rules, Ruleset::parse).required();
  program.option("LEVEL", "LEVEL", "The level measured", options->level, search::parse_level);
  program.option("RIVAL", "LEVEL", "Its opponent", options->rival, search::parse_level);
  program.option("--games", "N", "(default: 20)", options->games, cli::integer(1, 1'000'000));
  program.option("--time", "TIME", "A move (default: 100ms)", options->limits.time, parse_duration);
  program.option("--nodes", "N", "A move, in place of the time", options->limits.nodes,
                 cli::integer<std::uint64_t>(1, 1'000'000'000));
  program.flag("--first", options->first_only, "LEVEL always moves first");
  program.flag("--fresh", options->fresh, "A new player, with empty tables, makes each move");
  program.runs([options] { return run(*options); });
}

}  // namespace
}  // namespace inarow::levels_bench

int main(int argc, char** argv) {
  return inarow::cli::run({"bench-levels", "Plays one level against another",
                           "bench-levels connect4 max hard --games 40"},
                          argc, argv, inarow::levels_bench::describe);
}
