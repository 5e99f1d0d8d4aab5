// The engine's win check beside the fastest one that can be written for a single board size.
#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "common/rules/lines.hpp"

namespace inarow {
namespace {

constexpr int positions = 1024;

/// Calls `mark(position, bit)` for a third of the cells of each position.
template <class Mark>
void scatter(const Ruleset& rules, Mark mark) {
  std::mt19937 random(1);
  for (int position = 0; position < positions; ++position) {
    for (int i = 0; i < rules.cells(); ++i) {
      if (random() % 3 == 0) mark(position, i + i / rules.height());
    }
  }
}

bool unrolled_7x7(std::uint64_t marks) {
  const std::uint64_t up = marks & (marks >> 1U);
  const std::uint64_t falling = marks & (marks >> 7U);
  const std::uint64_t across = marks & (marks >> 8U);
  const std::uint64_t rising = marks & (marks >> 9U);
  return ((up & (up >> 2U)) | (falling & (falling >> 14U)) | (across & (across >> 16U)) |
          (rising & (rising >> 18U))) != 0;
}

void hand_unrolled_7x7(benchmark::State& state) {
  std::vector<std::uint64_t> boards(positions);
  scatter(Ruleset::parse("four").value(),
          [&](int position, int bit) { boards[position] |= std::uint64_t{1} << bit; });
  while (state.KeepRunningBatch(positions)) {
    for (const std::uint64_t marks : boards) benchmark::DoNotOptimize(unrolled_7x7(marks));
  }
}

template <int Words>
void engine(benchmark::State& state, const char* name) {
  const Ruleset rules = Ruleset::parse(name).value();
  const LineFinder lines(rules);
  std::vector<BySide<Bitboard<Words>>> boards(positions);
  scatter(rules, [&](int position, int bit) { boards[position].a.flip(bit); });
  while (state.KeepRunningBatch(positions)) {
    for (const auto& marks : boards) benchmark::DoNotOptimize(lines.has_line(marks, Side::a));
  }
}

void engine_7x7(benchmark::State& state) { engine<1>(state, "four"); }
void engine_15x15(benchmark::State& state) { engine<4>(state, "gomoku"); }
void engine_20x20(benchmark::State& state) { engine<7>(state, "20x20x5"); }

BENCHMARK(hand_unrolled_7x7);
BENCHMARK(engine_7x7);
BENCHMARK(engine_15x15);
BENCHMARK(engine_20x20);

}  // namespace
}  // namespace inarow
