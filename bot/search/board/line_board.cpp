#include "bot/search/board/line_board.hpp"

#include <algorithm>

namespace inarow::search {

LineBoard::LineBoard(const LineMap& map, const Game& game)
    : map_(&map), taken_(map.rules().cells()), free_cells_(map.rules().cells()) {
  for (const Side side : both_sides) {
    needs_[side].assign(map.line_count(), static_cast<std::int16_t>(rules().k()));
    if (rules().caro()) shut_ends_[side].resize(map.line_count());
  }
  if (rules().renju()) renju_.emplace(rules());
  for (const Cell cell : game.moves()) play(map.square_of(cell));
}

void LineBoard::play(Square square) {
  count_mark(square, 1);
  to_move_ = other(to_move_);
}

void LineBoard::undo(Square square) {
  to_move_ = other(to_move_);
  count_mark(square, -1);
}

void LineBoard::count_mark(Square square, int sign) {
  const auto add = [sign](std::int16_t& count, int amount) {
    count = static_cast<std::int16_t>(count + sign * amount);
  };
  const LineMap::SquareInfo& info = map_->at(square);
  auto& own = needs_[to_move_];
  auto& opposing = needs_[other(to_move_)];
  for (const int line : info.lines) {
    add(own[line], -1);
    add(opposing[line], spoiled);
  }
  for (const int line : info.flanked) {
    if (rules().exact_for(to_move_)) add(own[line], spoiled);
    if (!rules().caro()) continue;
    std::int16_t& shut = shut_ends_[other(to_move_)][line];
    add(shut, 1);
    if (shut == (sign > 0 ? 2 : 1)) add(opposing[line], spoiled);
  }
  if (renju_) renju_->toggle(to_move_, map_->cell_of(square));
  for (std::size_t i = 0; i < hashes_.size(); ++i) hashes_[i] ^= info.hashes[to_move_][i];
  add(taken_[square], 1);
  free_cells_ -= sign;
}

bool LineBoard::wins_at(Side side, Square square) const {
  return std::ranges::any_of(map_->at(square).lines,
                             [&](int line) { return need(side, line) == 1; });
}

bool LineBoard::lifts_opponent(Square square) const {
  const Square above = square - rules().width();
  return rules().gravity() && above >= 0 && wins_at(other(to_move_), above);
}

LineBoard::Wins LineBoard::wins(Side side) const {
  Wins found;
  const auto& needs = needs_[side];
  for (auto at = std::ranges::find(needs, 1); at != needs.end() && found.count < 2;
       at = std::find(at + 1, needs.end(), 1)) {
    const auto line = static_cast<int>(at - needs.begin());
    for_each_free(line, [&](Square square) {
      if (is_playable(square) && (found.count == 0 || square != found.square)) {
        found = {found.count + 1, square, line};
      }
    });
  }
  return found;
}

std::optional<Square> LineBoard::any_legal() {
  for (Square square = 0; square < rules().cells(); ++square) {
    if (is_playable(square) && is_allowed(square)) return square;
  }
  return std::nullopt;
}

LineBoard::Parries LineBoard::parries(const Wins& threats) {
  Parries found;
  // Only under Caro can one stone stop two wins: it fills one line and shuts the other in.
  if (threats.count > 1 && !rules().caro()) return found;
  if (is_allowed(threats.square)) found.squares[found.count++] = threats.square;
  const auto [first, step, has_two_flanks] = map_->line(threats.line);
  if (rules().caro() && has_two_flanks && shut_ends_[other(to_move_)][threats.line] == 1) {
    for (const Square flank : {first - step, first + rules().k() * step}) {
      if (is_free(flank)) found.squares[found.count++] = flank;
    }
  }
  return found;
}

std::uint64_t LineBoard::key() const { return std::ranges::min(hashes_); }

std::uint64_t LineBoard::key_after(Square square) const {
  const LineMap::Hashes& mark = map_->at(square).hashes[to_move_];
  std::uint64_t least = hashes_[0] ^ mark[0];
  for (std::size_t i = 1; i < mark.size(); ++i) least = std::min(least, hashes_[i] ^ mark[i]);
  return least;
}

}  // namespace inarow::search
