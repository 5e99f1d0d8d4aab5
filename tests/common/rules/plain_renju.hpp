#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/rules/renju.hpp"

namespace inarow::test {

/// Renju's rules word for word, on a board of characters, with no thought for speed.
class PlainRenju {
 public:
  explicit PlainRenju(int side) : rows_(side, std::string(side, '.')) {}

  char at(Cell cell) const {
    const auto size = std::ssize(rows_);
    return cell.row < 0 || cell.col < 0 || cell.row >= size || cell.col >= size
               ? '#'
               : rows_[cell.row][cell.col];
  }
  void put(Cell cell, char mark) { rows_[cell.row][cell.col] = mark; }

  std::optional<Foul> foul_at(Cell cell) {
    return with_stone(cell, [&]() -> std::optional<Foul> {
      if (makes_five(cell)) return std::nullopt;
      int fours = 0;
      for (const Cell way : ways) {
        if (row_through(cell, way).size() > 5) return Foul::overline;
        fours += static_cast<int>(fours_through(cell, way).size());
      }
      if (fours >= 2) return Foul::double_four;
      // Only the threes of a cell that has two need be real, or this would never end.
      for (const bool real : {false, true}) {
        int threes = 0;
        for (const Cell way : ways) threes += has_three(cell, way, real) ? 1 : 0;
        if (threes < 2) return std::nullopt;
      }
      return Foul::double_three;
    });
  }

 private:
  static constexpr std::array<Cell, 4> ways{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

  static Cell along(Cell cell, Cell way, int steps) {
    return {cell.row + steps * way.row, cell.col + steps * way.col};
  }

  template <class Ask>
  auto with_stone(Cell cell, Ask ask) -> decltype(ask()) {
    put(cell, 'X');
    const auto answer = ask();
    put(cell, '.');
    return answer;
  }

  /// The unbroken row of stones, each as its distance from `cell`.
  struct Row {
    int first = 0;
    int last = 0;

    int size() const { return last - first + 1; }
  };

  Row row_through(Cell cell, Cell way) const {
    Row row;
    while (at(along(cell, way, row.first - 1)) == 'X') --row.first;
    while (at(along(cell, way, row.last + 1)) == 'X') ++row.last;
    return row;
  }

  bool makes_five(Cell cell) const {
    return std::ranges::any_of(ways, [&](Cell way) { return row_through(cell, way).size() == 5; });
  }

  /// The sets of four stones, a bit each, that one more would make exactly five; each as often as
  /// that can be done.
  std::multiset<unsigned> completions(Cell cell, Cell way) {
    std::multiset<unsigned> fours;
    for (int step = -4; step <= 4; ++step) {
      if (at(along(cell, way, step)) != '.') continue;
      const Row row = with_stone(along(cell, way, step), [&] { return row_through(cell, way); });
      if (row.size() == 5) fours.insert(31U << (row.first + 4) & ~(1U << (step + 4)));
    }
    return fours;
  }

  std::set<unsigned> fours_through(Cell cell, Cell way) {
    const auto all = completions(cell, way);
    return {all.begin(), all.end()};
  }

  bool has_three(Cell cell, Cell way, bool real) {
    for (int step = -3; step <= 3; ++step) {
      const Cell point = along(cell, way, step);
      if (at(point) != '.') continue;
      const bool straightens = with_stone(point, [&] {
        const Row row = row_through(cell, way);
        return row.size() == 4 && row.first <= step && step <= row.last &&
               completions(cell, way).size() == 2 && !makes_five(point);
      });
      if (straightens && (!real || !foul_at(point))) return true;
    }
    return false;
  }

  std::vector<std::string> rows_;
};

}  // namespace inarow::test
