// Measures the ten levels against each other, or any skills that might take their places.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bot/search/levels/levels.hpp"
#include "common/cli/command_line.hpp"
#include "tests/bot/search/duel.hpp"

namespace inarow::ladder_bench {
namespace {

using search::Level;

constexpr double first_rating = 400;
/// For what is too far under level 1 to be measured against it.
constexpr double lowest_rating = 100;

struct Options {
  Ruleset rules;
  int games = 200;
  search::Limits limits{.time = Millis{100}};
  int top = 10;
  std::vector<double> skills;
};

/// Half a game is given to each side, so that a clean sweep has a figure too.
double lead_of(const test::Tally& tally) {
  const double drawn = tally.draws / 2.0 + 0.5;
  return 400 * std::log10((tally.wins + drawn) / (tally.losses + drawn));
}

class LevelScale {
 public:
  explicit LevelScale(Options options) : options_(std::move(options)) {}

  int run() {
    const int rungs =
        options_.skills.empty() ? options_.top : static_cast<int>(options_.skills.size());
    ratings_ = {first_rating};
    for (int rung = 1; rung < rungs; ++rung) {
      const test::Tally tally = test::duel(options_.rules, *player_on(rung), *player_on(rung - 1),
                                           options_.games, options_.limits);
      ratings_.push_back(ratings_.back() + lead_of(tally));
      print(name_of(rung), rung - 1, tally, ratings_.back());
    }
    if (!options_.skills.empty()) return cli::exit_done;
    for (const Level level : {Level::random, Level::easy, Level::classic, Level::hard})
      place(level);
    return cli::exit_done;
  }

 private:
  std::string name_of(int rung) const {
    return options_.skills.empty() ? std::to_string(rung + 1)
                                   : fmt::format("skill {}", options_.skills[rung]);
  }

  std::unique_ptr<search::Player> player_on(int rung) {
    if (options_.skills.empty())
      return search::make_player({search::numbered_levels.at(rung), ++seed_});
    const double skill = options_.skills[rung];
    if (skill > search::top_skill) return search::make_player({Level::max, ++seed_});
    return search::make_graded_player({.seed = ++seed_}, [skill](const Ruleset&) { return skill; });
  }

  /// By its games against the first rung that it does not outplay.
  void place(Level level) {
    constexpr double outplays = 0.65;
    for (int rung = 0;; ++rung) {
      const test::Tally tally = test::duel(options_.rules, *search::make_player({level, ++seed_}),
                                           *player_on(rung), options_.games, options_.limits);
      if (tally.score() < outplays || rung + 1 == std::ssize(ratings_)) {
        const double rating = ratings_[rung] + lead_of(tally);
        return print(to_string(level), rung, tally,
                     std::clamp(rating, lowest_rating, ratings_.back()));
      }
    }
  }

  void print(std::string_view name, int rival, const test::Tally& tally, double rating) const {
    cli::print_line(fmt::format("{}: {} against {}: +{} ={} -{}, {:.1f}%, rated {:.0f}",
                                options_.rules.name(), name, name_of(rival), tally.wins,
                                tally.draws, tally.losses, 100 * tally.score(), rating));
  }

  Options options_;
  std::vector<double> ratings_;
  std::uint64_t seed_ = 0;
};

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("GAME", "GAME", "The rules", options->rules, Ruleset::parse).required();
  program.option("--games", "N", "For each step (default: 200)", options->games,
                 cli::integer(1, 1'000'000));
  program.option("--time", "TIME", "A move (default: 100ms)", options->limits.time, parse_duration);
  program.option("--top", "LEVEL", "The last level measured (default: 10)", options->top,
                 cli::integer(2, 10));
  program
      .option("--skill", "S", "Rungs to measure in place of the levels; one past the top is max",
              [options](std::string_view text) -> Parsed<void> {
                const auto skill = to_decimal(text);
                if (!skill) return failure("expected a number such as 2.5");
                options->skills.push_back(*skill);
                return {};
              })
      .repeatable();
  program.runs([options] { return LevelScale(*options).run(); });
}

}  // namespace
}  // namespace inarow::ladder_bench

int main(int argc, char** argv) {
  return inarow::cli::run(
      {"bench-scale", "Plays each level against the one below", "bench-scale connect4 --games 400"},
      argc, argv, inarow::ladder_bench::describe);
}
