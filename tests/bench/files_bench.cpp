// Opening the largest files that Renju players have.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <random>
#include <sstream>
#include <string>

#include "common/record/collection.hpp"
#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

/// A legal cell in the middle of the board, where stones are close enough for fouls to matter.
Cell central_move(const Game& game, std::mt19937& random) {
  for (;;) {
    const Cell cell{static_cast<int>(3 + random() % 9), static_cast<int>(3 + random() % 9)};
    if (!game.check(cell)) return cell;
  }
}

void library_of_200000_moves(benchmark::State& state) {
  std::mt19937 random(1);
  std::string file = "(;GM[4]SZ[15]RU[renju]CA[GB2312]";
  for (std::size_t moves = 0; moves < file_limits::tree_moves;) {
    file += '(';
    for (Game game(Ruleset::parse("renju").value());
         !game.over() && game.plies() < 25 && moves < file_limits::tree_moves; ++moves) {
      const Cell cell = central_move(game, random);
      file += fmt::format(";{0}[{1}]LB[{1}:{2}]", game.plies() % 2 == 0 ? 'B' : 'W',
                          sgf_point(cell), "\xC7\xBF");
      game.play(cell).value();
    }
    file += ')';
  }
  file += ')';
  while (state.KeepRunning()) {
    std::istringstream stream(file);
    state.counters["positions"] = GameCollection(stream, {}).variations(1).value().size();
  }
}

void rif_of_150000_games(benchmark::State& state) {
  std::mt19937 random(1);
  std::string games;
  for (int id = 0; id < 1000; ++id) {
    games +=
        fmt::format(R"(<game id="{}" publisher="1" tournament="1" round="1" rule="1" black="{}" )"
                    R"(white="2" bresult="0.5" btime="" wtime="" opening="1" alt="" swap="-">)"
                    "\n<move>",
                    id, id);
    for (Game game(Ruleset::parse("renju").value()); !game.over() && game.plies() < 45;) {
      const Cell cell = central_move(game, random);
      games += cell_name(cell, game.rules()) + ' ';
      game.play(cell).value();
    }
    games += "</move>\n</game>\n";
  }
  std::stringstream stream;
  stream << "<database><players>\n";
  for (int id = 0; id < 1000; ++id) stream << fmt::format(R"(<player id="{0}" name="p{0}"/>)", id);
  stream << "</players><games>\n";
  for (int copy = 0; copy < 150; ++copy) stream << games;
  stream << "</games></database>\n";
  while (state.KeepRunning()) {
    stream.seekg(0);
    const GameCollection collection(stream, {});
    const auto opened = std::chrono::steady_clock::now();
    constexpr int steps = 10;
    Game position(Ruleset::parse("renju").value());
    for (int step = 0; step < steps; ++step)
      position.play(collection.explore(position, {}).moves.at(0).cells.front()).value();
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - opened;
    state.counters["step_ms"] = spent.count() / steps;
    state.counters["games"] = collection.size();
    state.counters["held_bytes"] = static_cast<double>(collection.bytes());
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_KiB"] = static_cast<double>(usage.ru_maxrss);
}

BENCHMARK(library_of_200000_moves)->Unit(benchmark::kMillisecond);
BENCHMARK(rif_of_150000_games)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace inarow
