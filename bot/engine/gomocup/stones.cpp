#include "bot/engine/gomocup/stones.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::engine::gomocup {
namespace {

/// One side's stones in an order that never shows a winning line. When only exactly five wins, the
/// order given may pass through five on its way to six, so this one is found backwards: by taking
/// off the latest stone that leaves no line.
Parsed<std::vector<Cell>> playable_order(std::vector<Cell> stones, const Ruleset& rules) {
  Board board(rules);
  for (const Cell stone : stones) board.toggle(Side::a, stone);
  if (board.has_line(Side::a)) return tl::unexpected<std::string>("the game is already won");

  const auto take_off = [&](Cell stone) {
    board.toggle(Side::a, stone);
    if (!board.has_line(Side::a)) return true;
    board.toggle(Side::a, stone);
    return false;
  };
  for (auto last = stones.rbegin(); last != stones.rend(); ++last) {
    const auto taken = std::find_if(last, stones.rend(), take_off);
    if (taken == stones.rend()) return tl::unexpected<std::string>("no game leads to these stones");
    std::rotate(last, taken, taken + 1);
  }
  return stones;
}

}  // namespace

Parsed<Cell> parse_point(std::string_view text) {
  if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
    const auto x = to_int(trimmed(text.substr(0, comma)));
    const auto y = to_int(trimmed(text.substr(comma + 1)));
    if (x && y) return Cell{*y, *x};
  }
  return tl::unexpected(fmt::format("{} is not a cell: expected x,y", in_quotes(text)));
}

std::string point_name(Cell cell) { return fmt::format("{},{}", cell.col, cell.row); }

Parsed<void> Stones::add(Cell cell, Owner owner, const Ruleset& rules) {
  if (!rules.contains(cell)) return tl::unexpected(point_name(cell) + " is off the board");
  if (std::ranges::count(own_, cell) + std::ranges::count(opposing_, cell) > 0) {
    return tl::unexpected(point_name(cell) + " is taken");
  }
  (owner == Owner::engine ? own_ : opposing_).push_back(cell);
  return {};
}

Parsed<void> Stones::add(std::string_view line, const Ruleset& rules) {
  const std::size_t comma = line.rfind(',');
  const auto cell = parse_point(line.substr(0, comma));
  const std::string_view field = cell ? trimmed(line.substr(comma + 1)) : "";
  if (field != "1" && field != "2") {
    return tl::unexpected(
        fmt::format("{} is not a stone: expected x,y,1 or x,y,2, or DONE", in_quotes(line)));
  }
  return add(*cell, field == "1" ? Owner::engine : Owner::opponent, rules);
}

Parsed<void> Stones::remove(Cell cell) {
  if (std::erase(own_, cell) + std::erase(opposing_, cell) > 0) return {};
  return tl::unexpected("there is no stone on " + point_name(cell));
}

Parsed<Game> Stones::to_game(const Ruleset& rules) const {
  const bool moved_first = own_.size() == opposing_.size();
  if (!moved_first && own_.size() + 1 != opposing_.size()) {
    return tl::unexpected(
        fmt::format("by the stones it is not the engine's turn: it has {} and the opponent {}",
                    own_.size(), opposing_.size()));
  }
  const auto first = playable_order(moved_first ? own_ : opposing_, rules);
  const auto second = playable_order(moved_first ? opposing_ : own_, rules);
  if (!first || !second) return tl::unexpected(first ? second.error() : first.error());

  Game game(rules);
  for (std::size_t ply = 0; ply < first->size() + second->size(); ++ply) {
    // The stones are on the board and distinct, and make no line, so none is refused.
    (void)game.play((ply % 2 == 0 ? *first : *second)[ply / 2]);
  }
  if (game.over()) return tl::unexpected<std::string>("the board is full");
  return game;
}

}  // namespace inarow::engine::gomocup
