#include <fmt/format.h>

#include "common/cli/command_line.hpp"
#include "tests/sim/simulation.hpp"

namespace inarow::sim {
namespace {

struct Seeds {
  std::int64_t first = 1;
  std::int64_t count = 1;
  bool weeks = false;
  bool standby = false;
  bool club = false;

  int run() const {
    Coverage coverage;
    int failures = 0;
    for (std::int64_t seed = first; seed < first + count; ++seed) {
      if (club && !is_for_a_club(seed)) continue;
      if (const auto broken = weeks ? simulate_weeks(seed, coverage)
                                    : simulate(seed, coverage, PlantedBug::none, standby ? 2 : 1)) {
        cli::print_line(fmt::format("seed {}: {}", seed, *broken));
        ++failures;
      }
    }
    for (const auto& [what, times] : coverage)
      cli::print_line(fmt::format("{:>10} {}", times, what));
    cli::print_line(fmt::format("{} seeds, {} failed", count, failures));
    return failures == 0 ? cli::exit_done : cli::exit_failed;
  }
};

void describe(cli::Command& program) {
  const auto seeds = std::make_shared<Seeds>();
  const auto number = cli::integer<std::int64_t>(0, 1'000'000'000'000);
  program.option("--seed", "S", "The first seed [1]", seeds->first, number);
  program.option("--count", "N", "How many seeds to run [1]", seeds->count, number);
  program.flag("--weeks", seeds->weeks,
               "Weeks of slow games, in place of half a minute of quick ones");
  program.flag("--standby", seeds->standby, "Two servers on one database");
  program.flag("--club", seeds->club, "Only those of the seeds that are a club's evening");
  program.runs([seeds] { return seeds->run(); });
}

}  // namespace
}  // namespace inarow::sim

int main(int argc, char** argv) {
  return inarow::cli::run({"simulate", "Runs the server and its clients through simulated faults.",
                           "simulate --count 1000"},
                          argc, argv, inarow::sim::describe);
}
