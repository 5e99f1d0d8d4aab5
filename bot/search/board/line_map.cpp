#include "bot/search/board/line_map.hpp"

#include "bot/search/board/random.hpp"

namespace inarow::search {

LineMap::LineMap(const Ruleset& rules) : rules_(rules), squares_(rules.cells()) {
  for (SquareInfo& square : squares_) square.lines.reserve(4 * rules.k());
  for (const Cell direction : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
    for (Square square = 0; square < rules.cells(); ++square) add_line(cell_of(square), direction);
  }
  add_hashes();
}

void LineMap::add_line(Cell first, Cell direction) {
  const auto along = [&](int i) {
    return Cell{first.row + i * direction.row, first.col + i * direction.col};
  };
  if (!rules_.contains(along(rules_.k() - 1))) return;
  for (int i = 0; i < rules_.k(); ++i) squares_[square_of(along(i))].lines.push_back(line_count());
  for (const Cell flank : {along(-1), along(rules_.k())}) {
    if ((rules_.exact_for(Side::a) || rules_.caro()) && rules_.contains(flank)) {
      squares_[square_of(flank)].flanked.push_back(line_count());
    }
  }
  const bool has_two_flanks = rules_.contains(along(-1)) && rules_.contains(along(rules_.k()));
  lines_.push_back({square_of(first), square_of(direction), has_two_flanks});
}

void LineMap::add_hashes() {
  Random random(0);
  std::vector<BySide<std::uint64_t>> codes(rules_.cells());
  for (auto& code : codes) code = {random.next(), random.next()};
  for (Square square = 0; square < rules_.cells(); ++square) {
    for (unsigned symmetry = 0; symmetry < Hashes{}.size(); ++symmetry) {
      const auto& code = codes[square_of(image(cell_of(square), symmetry))];
      for (const Side side : both_sides) squares_[square].hashes[side][symmetry] = code[side];
    }
  }
}

/// The three bits of `symmetry` mirror, flip and transpose. Those that the ruleset lacks do
/// nothing.
Cell LineMap::image(Cell cell, unsigned symmetry) const {
  if ((symmetry & 1U) != 0) cell.col = rules_.width() - 1 - cell.col;
  if (rules_.gravity()) return cell;
  if ((symmetry & 2U) != 0) cell.row = rules_.height() - 1 - cell.row;
  if ((symmetry & 4U) != 0 && rules_.width() == rules_.height()) cell = {cell.col, cell.row};
  return cell;
}

}  // namespace inarow::search
