// How well a ladder orders its entrants, and what it costs when it is young and when it is old.
//
// Usage: bench-endless FOLDER [GAMES]. The folder must be new, and gets about 300 bytes a game.

#include <fmt/format.h>

#include <chrono>

#include "server/store/archive.hpp"
#include "tests/support/ladder_league.hpp"

namespace inarow::test {
namespace {

template <class Work>
double milliseconds_for(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
      .count();
}

double median_of(std::vector<double> figures) {
  std::ranges::sort(figures);
  return figures[figures.size() / 2];
}

/// What the page asks for: the standings, the latest games, and one entrant's losses.
double page_ms(const std::filesystem::path& database, const std::string& id) {
  server::Archive archive(database);
  std::vector<double> times(9);
  for (double& time : times) {
    time = milliseconds_for([&] {
      archive.ask(requests::get_tournament(id)).value();
      archive.ask(requests::list_games({id}, {"", 12})).value();
      archive.ask(requests::list_games({id, "p1", true}, {"", 24})).value();
    });
  }
  return median_of(times);
}

void measure_order(const std::filesystem::path& folder) {
  for (int seed = 1; seed <= 10; ++seed) {
    LadderLeague league(folder / fmt::format("order-{}.db", seed), 50, seed);
    league.play(2500);
    const auto [correlation, within, opponents, gap] = league.verdict();
    fmt::print(
        "seed {}: rank correlation {:.3f}, {:.0f}% within their error, {} opponents at least, "
        "{:.0f} Elo apart\n",
        seed, correlation, 100 * within, opponents, gap);
  }
}

void measure_age(const std::filesystem::path& folder, int games) {
  LadderLeague old(folder / "old.db", 50, 1);
  old.play(games);
  fmt::print("a restart after {} games: {:.0f} ms\n", games,
             milliseconds_for([&] { old.restart(); }));
  std::vector<double> young_times;
  std::vector<double> old_times;
  for (int round = 0; round < 9; ++round) {
    LadderLeague young(folder / fmt::format("young-{}.db", round), 50, round);
    young.play(1000);
    young_times.push_back(milliseconds_for([&] { young.play(1000); }));
    old_times.push_back(milliseconds_for([&] { old.play(1000); }));
  }
  fmt::print("a game: {:.0f} us after 1000 games, {:.0f} us after {}\n", median_of(young_times),
             median_of(old_times), games);
  fmt::print("the page: {:.1f} ms\n", page_ms(folder / "old.db", old.id()));
}

void measure_versions(const std::filesystem::path& folder) {
  constexpr int players = 100;
  LadderLeague league(folder / "versions.db", players, 1);
  for (int version = 1; version <= 40; ++version) {
    league.play(players * 100 / 2);
    if (version % 10 == 0) {
      fmt::print("the page, with {} versions of each of {} entrants: {:.0f} ms\n", version, players,
                 page_ms(folder / "versions.db", league.id()));
    }
    for (int player = 0; player < players; ++player) league.new_version(player);
  }
}

}  // namespace
}  // namespace inarow::test

int main(int argc, char** argv) try {
  if (argc < 2 || !std::filesystem::create_directories(argv[1])) {
    throw std::runtime_error("usage: bench-endless NEW-FOLDER [GAMES]");
  }
  inarow::test::measure_order(argv[1]);
  inarow::test::measure_age(argv[1], argc > 2 ? std::stoi(argv[2]) : 1'000'000);
  inarow::test::measure_versions(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
