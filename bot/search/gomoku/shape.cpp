#include "bot/search/gomoku/shape.hpp"

#include <bit>
#include <optional>

namespace inarow::search::gomoku {
namespace {

/// The stretches of k cells through one cell that are closest to winning.
struct Prospect {
  /// The marks that each of them lacks.
  int missing = 0;
  /// Their free cells.
  std::uint64_t gaps = 0;
  /// The cells on which one opposing mark would spoil them all.
  std::uint64_t blocks = ~std::uint64_t{0};
};

std::optional<Prospect> best_prospect(LineBits line, int bit, int k, bool exact, bool caro) {
  std::optional<Prospect> best;
  for (int start = bit - k + 1; start <= bit; ++start) {
    const std::uint64_t stretch = ((std::uint64_t{1} << k) - 1) << start;
    const std::uint64_t ends = (stretch << 1U | stretch >> 1U) & ~stretch;
    if ((stretch & line.blocked) != 0 || (exact && (ends & line.own) != 0)) continue;
    const int shut_ends = caro ? std::popcount(ends & line.opposing) : 0;
    if (shut_ends == 2) continue;
    const std::uint64_t gaps = stretch & ~line.own;
    const int missing = std::popcount(gaps);
    if (!best || missing < best->missing) best = Prospect{missing};
    if (missing > best->missing) continue;
    best->gaps |= gaps;
    best->blocks &= gaps | (shut_ends == 1 ? ends & ~(line.own | line.blocked) : 0);
  }
  return best;
}

bool is_open(Shape shape) {
  return (shape >= Shape::open_two && shape <= Shape::widest_open_two) ||
         shape == Shape::open_three || shape == Shape::wide_open_three || shape == Shape::open_four;
}

Shape kind_of_three(int ways, int gaps) {
  if (ways > 0) return ways > 1 ? Shape::wide_open_three : Shape::open_three;
  return gaps > 2 ? Shape::wide_three : Shape::three;
}

Shape kind_of_two(int ways) {
  if (ways > 2) return ways > 3 ? Shape::widest_open_two : Shape::wide_open_two;
  return ways > 0 ? Shape::open_two : Shape::two;
}

}  // namespace

Shapes::Shapes(const Ruleset& rules, Side side)
    : k_(rules.k()),
      exact_(rules.exact_for(side)),
      caro_(rules.caro()),
      // Under these, a mark just past the end of a line can spoil it.
      reach_(exact_ || caro_ ? k_ : k_ - 1),
      horizon_(std::uint64_t{1} << reach_),
      // Short keys are their own slots; long ones are hashed.
      scramble_(!caro_ && 2 * (reach_ + 1) <= memo_bits ? std::uint64_t{1} << (64 - memo_bits)
                                                        : golden_ratio),
      memo_(std::size_t{1} << memo_bits) {}

Shapes::Run Shapes::work_out(LineBits line, int low, int high) {
  Run run{};
  for (int bit = low + 1; bit < high; ++bit) {
    if ((line.own >> bit & 1U) == 0) run[bit - low - 1] = at(line, bit);
  }
  return run;
}

Shape Shapes::classify(LineBits line, int bit) {
  line.own |= std::uint64_t{1} << bit;
  const auto prospect = best_prospect(line, bit, k_, exact_, caro_);
  if (!prospect) return Shape::dead;
  const std::uint64_t gaps = prospect->gaps;
  switch (prospect->missing) {
    case 0: return Shape::five;
    case 1: return prospect->blocks != 0 ? Shape::four : Shape::open_four;
    case 2: return kind_of_three(ways_to_open(line, bit, gaps), std::popcount(gaps));
    case 3: return kind_of_two(ways_to_open(line, bit, gaps));
    case 4: return ways_to_open(line, bit, gaps) > 0 ? Shape::open_one : Shape::one;
    default: return Shape::one;
  }
}

int Shapes::ways_to_open(LineBits line, int bit, std::uint64_t gaps) {
  int ways = 0;
  for (; gaps != 0; gaps &= gaps - 1) {
    if (is_open(at({line.own | (gaps & -gaps), line.blocked, line.opposing}, bit))) ++ways;
  }
  return ways;
}

}  // namespace inarow::search::gomoku
