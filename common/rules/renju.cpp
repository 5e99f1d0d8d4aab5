#include "common/rules/renju.hpp"

#include <algorithm>
#include <bit>

namespace inarow {

/// The eleven points of a line around a new black stone, a bit each.
class RenjuBoard::Line {
 public:
  Line() = default;
  Line(unsigned stones, unsigned free) : stones_(stones | 1U << reach), free_(free) {}

  int stones() const { return std::popcount(stones_); }

  /// The length of the unbroken row that the new stone is in.
  int row() const { return end(1) - end(-1) - 1; }

  /// How far from the new stone the point is that follows its row, in direction 1 or -1.
  int end(int direction) const {
    return direction > 0 ? std::countr_one(stones_ >> reach)
                         : -std::countl_one(stones_ << (31 - reach));
  }

  /// With one more stone at that end of the row, if the point is free.
  std::optional<Line> extended(int direction) const {
    const int bit = reach + end(direction);
    if (bit < 0 || (free_ >> bit & 1U) == 0) return std::nullopt;
    return Line(stones_ | 1U << bit, free_);
  }

  /// A straight four has two ways to make five, and counts once.
  int fours() const { return is_straight_four() ? 1 : ways_to_five(); }

  /// Whether one more stone at that end of the row makes a straight four.
  bool straightens(int direction) const {
    const auto longer = extended(direction);
    return longer && longer->is_straight_four();
  }

  bool looks_like_three() const { return straightens(-1) || straightens(1); }

 private:
  bool is_straight_four() const { return row() == 4 && ways_to_five() == 2; }

  int ways_to_five() const {
    return static_cast<int>(std::ranges::count_if(std::array{-1, 1}, [this](int direction) {
      const auto longer = extended(direction);
      return longer && longer->row() == 5;
    }));
  }

  unsigned stones_ = 0;
  unsigned free_ = 0;
};

RenjuBoard::RenjuBoard(const Ruleset& rules) {
  points_.fill(white);
  for (int row = 0; row < rules.height(); ++row) {
    std::fill_n(&points_[index_of({row, 0})], rules.width(), 0);
  }
}

RenjuBoard::Line RenjuBoard::line_through(int index, int step) const {
  unsigned stones = 0;
  unsigned free = 0;
  for (int bit = 0; bit <= 2 * reach; ++bit) {
    const std::uint8_t point = points_[index + (bit - reach) * step];
    stones |= static_cast<unsigned>(point == black) << bit;
    free |= static_cast<unsigned>(point == 0) << bit;
  }
  return {stones, free};
}

std::optional<Foul> RenjuBoard::foul_at(int index) {
  std::array<Line, steps.size()> lines;
  bool overline = false;
  int fours = 0;
  int doubtful_threes = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Line& line = lines[i] = line_through(index, steps[i]);
    if (line.stones() < 3) continue;
    if (line.row() == 5) return std::nullopt;
    overline = overline || line.row() > 5;
    fours += line.fours();
    doubtful_threes += line.looks_like_three() ? 1 : 0;
  }
  if (overline) return Foul::overline;
  if (fours >= 2) return Foul::double_four;

  // Each doubt may take a search of its own, so none is settled that cannot change the answer.
  int real_threes = 0;
  points_[index] = black;
  for (std::size_t i = 0; real_threes < 2 && real_threes + doubtful_threes >= 2; ++i) {
    if (!lines[i].looks_like_three()) continue;
    --doubtful_threes;
    real_threes += is_real_three(lines[i], index, steps[i]) ? 1 : 0;
  }
  points_[index] = 0;
  return real_threes == 2 ? std::optional(Foul::double_three) : std::nullopt;
}

/// A three counts only if X could go on to make its straight four: with a stone that makes no five,
/// and is not itself forbidden.
bool RenjuBoard::is_real_three(const Line& line, int index, int step) {
  return std::ranges::any_of(std::array{-1, 1}, [&](int direction) {
    if (!line.straightens(direction)) return false;
    const int point = index + line.end(direction) * step;
    const auto makes_five = [&](int along) { return line_through(point, along).row() == 5; };
    return std::ranges::none_of(steps, makes_five) && !foul_at(point);
  });
}

}  // namespace inarow
