#include "bot/coach/engines_choice.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "bot/search/board/tactics.hpp"
#include "common/rules/board.hpp"

namespace inarow {
namespace {

/// Players know these by heart, whatever the opening rule.
constexpr int learnt_plies = 4;
/// A win in this many moves takes no engine to see.
constexpr int plain_win_moves = 2;
/// Nearer to a loss or a win than this, an estimate calls the game decided.
constexpr double decided_margin = 0.1;

/// Whether the last stone threatens to make two winning cells at once, as an open three does.
bool faces_open_line(const Game& position) {
  if (position.rules().gravity()) return false;
  const Cell last = position.moves().back();
  std::vector<Cell> in_line = position.legal_moves();
  std::erase_if(in_line, [&](Cell cell) {
    const int rows = std::abs(cell.row - last.row);
    const int cols = std::abs(cell.col - last.col);
    return std::max(rows, cols) >= position.rules().k() || (rows != cols && rows * cols != 0);
  });
  Board board(position.rules());
  for (int ply = 0; ply < position.plies(); ++ply)
    board.toggle(side_after(ply), position.moves()[ply]);
  const Side attacker = other(position.to_move());
  return std::ranges::any_of(in_line, [&](Cell first) {
    board.toggle(attacker, first);
    const auto wins = std::ranges::count_if(in_line, [&](Cell second) {
      if (second == first) return false;
      board.toggle(attacker, second);
      const bool has_won = board.has_line(attacker);
      board.toggle(attacker, second);
      return has_won;
    });
    board.toggle(attacker, first);
    return wins >= 2;
  });
}

/// On a solved board every position is decided in theory, though not between people. A move tells
/// something there if most of the others would have thrown the win or the draw away.
std::optional<bool> keeps_solved_value(const Game& position, const MoveReview& move) {
  const Outlook& before = move.before;
  const bool is_plain = before.value == Value::win && before.moves() <= plain_win_moves;
  if (!move.proven() || before.value == Value::loss || is_plain || move.best.empty() ||
      2 * move.best.size() > position.legal_moves().size()) {
    return std::nullopt;
  }
  return !move.mistake();
}

}  // namespace

std::optional<bool> is_engines_choice(const Game& position, const MoveReview& move,
                                      std::optional<Cell> searched) {
  if (move.in_opening || move.ply <= learnt_plies || search::obvious_move(position) ||
      faces_open_line(position)) {
    return std::nullopt;
  }
  if (move.before.proven())
    return Analyst::solvable(position) ? keeps_solved_value(position, move) : std::nullopt;
  const double score = move.before.score;
  if (!searched || std::min(score, 1 - score) < decided_margin) return std::nullopt;
  return *searched == move.cell;
}

}  // namespace inarow
