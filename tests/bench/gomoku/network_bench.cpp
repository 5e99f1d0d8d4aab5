// The cost of a pass of the network on each path, and the speed of the search that it serves.

#include <fmt/format.h>

#include <chrono>
#include <memory>

#include "bot/search/gomoku/engine.hpp"

namespace inarow::search::gomoku {
namespace {

using Sight = std::vector<Sighting>;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Plays some games, and gives what the network was shown at each move.
std::vector<Sight> time_the_search() {
  const Ruleset rules = Ruleset::parse("gomoku").value();
  const auto position = std::make_unique<Position>(rules);
  Engine engine(rules, {.polish = false}, PlayerOptions{}.memory_bytes);
  std::mt19937_64 random(1);
  std::vector<Sight> sights;
  std::uint64_t nodes = 0;
  const auto start = std::chrono::steady_clock::now();
  while (sights.size() < 60) {
    Game game(rules);
    for (const Cell cell : {Cell{2, 3}, Cell{5, 4}, Cell{2, 6}}) (void)game.play(cell);
    while (!game.over() && game.plies() < 60) {
      Meter meter({.nodes = 50'000});
      (void)game.play(engine.think(game, meter, random).move);
      nodes += meter.nodes();
      position->follow(game);
      BySpot<Sighting> room;
      const auto cells = sightings(*position, room);
      sights.emplace_back(cells.begin(), cells.end());
    }
  }
  fmt::print("search: {:.2f} million nodes a second\n",
             static_cast<double>(nodes) / 1e6 / seconds_since(start));
  return sights;
}

void time_the_paths(const std::vector<Sight>& sights) {
  constexpr int rounds = 300;
  const Network& network = Network::of(weights::Regime::plain);
  const auto impression = std::make_unique<Impression>();
  for (const Path& path : paths()) {
    const auto start = std::chrono::steady_clock::now();
    for (const Sight& sight : sights) {
      for (int round = 0; round < rounds; ++round) path.run(network, sight, *impression);
    }
    fmt::print("{}: {:.2f} µs a pass\n", path.name,
               1e6 * seconds_since(start) / static_cast<double>(rounds * sights.size()));
  }
}

}  // namespace
}  // namespace inarow::search::gomoku

int main() { inarow::search::gomoku::time_the_paths(inarow::search::gomoku::time_the_search()); }
