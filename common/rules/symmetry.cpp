#include "common/rules/symmetry.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

/// Each stone's image with its colour, sorted.
std::vector<std::pair<Cell, Side>> image_of(std::span<const Cell> stones, Symmetry symmetry) {
  std::vector<std::pair<Cell, Side>> image;
  for (int ply = 0; const Cell cell : stones) image.emplace_back(symmetry(cell), side_after(ply++));
  std::ranges::sort(image);
  return image;
}

}  // namespace

Cell Symmetry::operator()(Cell cell) const {
  if (turn % 2 == 1) cell.col = -cell.col;
  if (turn % 4 >= 2) cell.row = -cell.row;
  if (turn >= 4) std::swap(cell.row, cell.col);
  return {cell.row + shift.row, cell.col + shift.col};
}

Symmetries::Symmetries(std::span<const Cell> stones) {
  const auto position = image_of(stones, {});
  const Cell first = position.front().first;
  for (int turn = 0; turn < Symmetry::turns; ++turn) {
    // A shift keeps cells in their order, so only one can fit: that which brings back the first.
    const Cell turned = image_of(stones, {turn}).front().first;
    const Symmetry symmetry{turn, {first.row - turned.row, first.col - turned.col}};
    if (image_of(stones, symmetry) == position) all_.push_back(symmetry);
  }
}

bool Symmetries::are_equivalent(Cell one, Cell another) const {
  return std::ranges::any_of(all_, [&](Symmetry symmetry) { return symmetry(one) == another; });
}

std::vector<std::vector<Cell>> Symmetries::grouped(std::span<const Cell> cells) const {
  std::vector<std::vector<Cell>> groups;
  for (const Cell cell : cells) {
    const auto group = std::ranges::find_if(
        groups, [&](const auto& each) { return are_equivalent(each.front(), cell); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(cell);
  }
  return groups;
}

}  // namespace inarow
