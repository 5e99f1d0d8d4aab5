#include "bot/coach/motive.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow {
namespace {

/// A board on which either side may move next, to ask what each of them threatens.
class Threats {
 public:
  explicit Threats(const Game& game) : rules_(game.rules()), board_(rules_), referee_(rules_) {
    for (int ply = 0; const Cell cell : game.moves()) put(side_after(ply++), cell);
  }

  void put(Side side, Cell cell) {
    board_.toggle(side, cell);
    referee_.toggle(side, cell);
  }

  bool wins(Side side, Cell cell) {
    return trying(side, cell, [&] { return board_.has_line(side); });
  }

  std::ptrdiff_t ways_to_win(Side side) {
    return std::ranges::count_if(playable(), [&](Cell cell) { return wins(side, cell); });
  }

  /// Two ways to win, and none for the opponent, who moves next.
  bool forks(Side side, Cell cell) {
    if (rules_.renju() && side == Side::a && referee_.foul_at(cell)) return false;
    return trying(side, cell,
                  [&] { return ways_to_win(side) >= 2 && ways_to_win(other(side)) == 0; });
  }

  bool can_fork(Side side) {
    return std::ranges::any_of(playable(), [&](Cell cell) { return forks(side, cell); });
  }

 private:
  template <class Question>
  bool trying(Side side, Cell cell, Question question) {
    board_.toggle(side, cell);
    const bool answer = question();
    board_.toggle(side, cell);
    return answer;
  }

  std::vector<Cell> playable() const {
    std::vector<Cell> cells;
    for (int col = 0; col < rules_.width(); ++col) {
      for (int row = rules_.height() - 1; row >= 0; --row) {
        if (board_.at({row, col})) continue;
        cells.push_back({row, col});
        if (rules_.gravity()) break;
      }
    }
    return cells;
  }

  Ruleset rules_;
  Board board_;
  RenjuBoard referee_;
};

Motive place_of(Cell cell, const Ruleset& rules) {
  const auto central = [](int index, int size) { return std::abs(2 * index - (size - 1)) <= 1; };
  const auto outer = [](int index, int size) { return index == 0 || index == size - 1; };
  if (rules.gravity()) return central(cell.col, rules.width()) ? Motive::centre : Motive::other;
  if (central(cell.row, rules.height()) && central(cell.col, rules.width())) return Motive::centre;
  const bool outer_row = outer(cell.row, rules.height());
  const bool outer_col = outer(cell.col, rules.width());
  if (outer_row && outer_col) return Motive::corner;
  return outer_row || outer_col ? Motive::edge : Motive::other;
}

}  // namespace

Motive motive_of(const Game& game, Cell move) {
  const Side mover = game.to_move();
  Threats threats(game);
  if (threats.wins(mover, move)) return Motive::win;
  const bool forks = threats.forks(mover, move);
  if (threats.wins(other(mover), move)) return forks ? Motive::block_and_fork : Motive::block;
  if (forks) return Motive::fork;
  const bool faced_fork = threats.can_fork(other(mover));
  const bool had_fork = threats.can_fork(mover);
  threats.put(mover, move);
  if (faced_fork && !threats.can_fork(other(mover))) return Motive::stop_fork;
  // On the smallest board nearly every move is a threat, and where it stands says more.
  if (game.rules().k() > 3) {
    if (threats.ways_to_win(mover) > 0) return Motive::threat;
    if (!had_fork && threats.can_fork(mover)) return Motive::fork_threat;
  }
  return place_of(move, game.rules());
}

std::string_view motive_text(Motive motive) {
  switch (motive) {
    case Motive::win: return "wins the game";
    case Motive::block_and_fork: return "blocks a line and makes a fork";
    case Motive::block: return "blocks a line";
    case Motive::fork: return "makes a fork, two ways to win at once";
    case Motive::stop_fork: return "stops a fork";
    case Motive::threat: return "threatens to win, and so forces the reply";
    case Motive::fork_threat: return "threatens a fork";
    case Motive::centre: return "takes the centre";
    case Motive::corner: return "takes a corner";
    case Motive::edge: return "takes an edge";
    case Motive::even_opening: return "looks like a way to an even opening";
    case Motive::take_x: return "takes X, which looks the better colour";
    case Motive::take_o: return "takes O, which looks at least as good as X";
    case Motive::add_two: return "adds two stones, since neither colour looks better";
    case Motive::even_count: return "is the number that makes the game most even";
    case Motive::best_offers: return "are X's best fifth moves";
    case Motive::worst_offer: return "is the offer that looks worst for X";
    case Motive::other: break;
  }
  return "keeps the best prospects";
}

}  // namespace inarow
