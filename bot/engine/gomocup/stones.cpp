#include "bot/engine/gomocup/stones.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::engine::gomocup {
namespace {

/// Finds an order in which stones could have been played. The order given may not do: it may pass
/// through five on its way to six, or through a foul. So this works backwards, taking off the
/// latest stone that could have been the last.
class Unwinder {
 public:
  Unwinder(BySide<std::vector<Cell>> stones, const Ruleset& rules)
      : stones_(std::move(stones)), renju_(rules.renju()), board_(rules), referee_(rules) {
    for (const Side side : both_sides) {
      for (const Cell cell : stones_[side]) toggle(side, cell);
    }
  }

  Parsed<std::vector<Cell>> order() && {
    if (has_line()) return failure("the game is already won");
    if (!unwind()) return failure("no game leads to these stones");
    return std::move(order_);
  }

 private:
  bool has_line() const { return board_.has_line(Side::a) || board_.has_line(Side::b); }

  void toggle(Side side, Cell cell) {
    board_.toggle(side, cell);
    referee_.toggle(side, cell);
  }

  bool unwind() {
    const Side side = stones_.a.size() > stones_.b.size() ? Side::a : Side::b;
    std::vector<Cell>& own = stones_[side];
    if (own.empty()) return true;
    for (auto index = std::ssize(own) - 1; index >= 0 && --tries_left_ > 0; --index) {
      const Cell cell = own[index];
      own.erase(own.begin() + index);
      toggle(side, cell);
      const bool was_foul = renju_ && side == Side::a && referee_.foul_at(cell);
      if (!was_foul && !has_line() && unwind()) {
        order_.push_back(cell);
        return true;
      }
      toggle(side, cell);
      own.insert(own.begin() + index, cell);
    }
    return false;
  }

  BySide<std::vector<Cell>> stones_;
  bool renju_;
  Board board_;
  RenjuBoard referee_;
  std::vector<Cell> order_;
  int tries_left_ = 100'000;
};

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
  if (std::ranges::count(stones_, cell, &Stone::cell) > 0) {
    return tl::unexpected(point_name(cell) + " is taken");
  }
  stones_.push_back({cell, owner});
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
  if (std::erase_if(stones_, [cell](const Stone& stone) { return stone.cell == cell; }) > 0)
    return {};
  return tl::unexpected("there is no stone on " + point_name(cell));
}

std::vector<Cell> Stones::cells() const {
  std::vector<Cell> all(stones_.size());
  std::ranges::transform(stones_, all.begin(), &Stone::cell);
  return all;
}

std::vector<Cell> Stones::cells_of(Owner owner) const {
  std::vector<Cell> theirs;
  for (const Stone& stone : stones_) {
    if (stone.owner == owner) theirs.push_back(stone.cell);
  }
  return theirs;
}

Parsed<Game> Stones::to_game(const Ruleset& rules) const {
  BySide<std::vector<Cell>> by_colour{cells_of(Owner::engine), cells_of(Owner::opponent)};
  if (by_colour.a.size() + 1 == by_colour.b.size()) {
    by_colour.exchange();
  } else if (by_colour.a.size() != by_colour.b.size()) {
    return tl::unexpected(
        fmt::format("by the stones it is not the engine's turn: it has {} and the opponent {}",
                    by_colour.a.size(), by_colour.b.size()));
  }
  const auto order = Unwinder(std::move(by_colour), rules).order();
  if (!order) return failure(order.error());
  const auto game = replayed(rules, *order);
  if (!game || game->over()) return failure("the board is full");
  return *game;
}

std::vector<Cell> Stones::forbidden(const Ruleset& rules) const {
  std::vector<Cell> fouls;
  if (!rules.renju() || empty()) return fouls;
  const Owner black = stones_.front().owner;
  if (2 * cells_of(black).size() == stones_.size() + 1) return fouls;
  RenjuBoard board(rules);
  for (const Stone& stone : stones_)
    board.toggle(stone.owner == black ? Side::a : Side::b, stone.cell);
  for (const Cell cell : Game(rules).legal_moves()) {
    if (std::ranges::count(stones_, cell, &Stone::cell) == 0 && board.foul_at(cell))
      fouls.push_back(cell);
  }
  return fouls;
}

}  // namespace inarow::engine::gomocup
