#pragma once

#include <tl/expected.hpp>

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/rules/board.hpp"
#include "common/rules/ending.hpp"
#include "common/rules/openings/opening_log.hpp"
#include "common/rules/renju.hpp"

namespace inarow {

/// What the moves alone say of a game.
enum class Verdict : std::uint8_t { pending, a_wins, b_wins, draw };

/// `A`, `B`, `Draw` or `Pending`.
std::string_view to_string(Verdict verdict);

/// "an overline", "a double four" or "a double three".
std::string_view to_string(Foul foul);

/// A position and the acts that led to it. Only legal positions can be reached, but for the end of
/// a game that `play_as_recorded` has lost.
///
/// A side is a colour. Under an opening rule the players may change colours, so whoever keeps
/// anything by side must exchange it whenever `opener` changes.
class Game {
 public:
  explicit Game(const Ruleset& rules = {}) : rules_(rules), opening_(rules), board_(rules) {}

  /// Places the next stone. A refused move leaves the game as it was.
  [[nodiscard]] tl::expected<Verdict, IllegalMove> play(Cell cell);
  [[nodiscard]] tl::expected<Verdict, IllegalMove> act(const Act& act);

  /// As `play`, for stones that were set beforehand or written down without the opening's choices.
  /// If no choice has been made, a stone that needed one passes over it and ends the opening.
  [[nodiscard]] tl::expected<Verdict, IllegalMove> set_stone(Cell cell);

  /// As `set_stone`, for a game that had no referee to refuse a foul: X loses by it.
  [[nodiscard]] tl::expected<Verdict, IllegalMove> play_as_recorded(Cell cell);

  /// Takes back the last stone, which must exist, and any choice made since.
  void undo();
  /// Takes back the last stone or choice, which must exist.
  void undo_act();

  /// Why `cell` cannot be played, if it cannot.
  std::optional<IllegalMove> check(Cell cell) const;
  std::optional<IllegalMove> check(const OpeningChoice& choice) const;

  /// Where a disc dropped in `col` stops. For a column that is full or off the board this is its
  /// top cell, which `play` refuses with the right cause.
  Cell landing(int col) const;

  /// In reading order; with gravity, from left to right. None once the game is over, or where the
  /// opening needs a choice.
  std::vector<Cell> legal_moves() const;

  /// Every other act that is legal: each number that may be named, each cell that may be offered.
  std::vector<OpeningChoice> choices() const;

  /// The free cells that the next stone may not take.
  std::map<Cell, Foul> forbidden_cells() const;

  /// The cells of the winning line (or lines) in reading order; none unless a line has won.
  std::vector<Cell> winning_cells() const;

  /// The result and its reason, once the board has decided the game.
  std::optional<Ending> ending() const;

  /// The same stones, with each of these choices made as soon as it is open; nothing if one never
  /// is, or if a stone does not fit them.
  std::optional<Game> with_chosen(std::span<const OpeningChoice> chosen) const;

  /// The position after the first `count` stones, before any choice made in it.
  Game up_to(int count) const;

  /// `cell` must be on the board.
  std::optional<Side> at(Cell cell) const { return board_.at(cell); }

  const Ruleset& rules() const { return rules_; }
  /// The stones, which alternate in colour.
  const std::vector<Cell>& moves() const { return moves_; }
  int plies() const { return static_cast<int>(moves_.size()); }
  /// The colour of the next stone. Whose turn it is, is for `actor` to say.
  Side to_move() const { return side_after(plies()); }
  Verdict verdict() const { return verdict_; }
  bool over() const { return verdict_ != Verdict::pending; }

  /// Once the game is over, it has no choices.
  Turn turn() const;
  Side actor() const { return opening_.is_over() ? to_move() : turn().actor; }
  bool in_opening() const { return !over() && !opening_.is_over(); }
  /// The players keep the colours that they have. That may be so before the opening is over.
  bool colours_are_settled() const { return over() || opening_.colours_are_settled(); }
  /// The fifth moves that have been offered, in order, including any that was kept.
  std::vector<Cell> offers() const { return opening_.offers(); }
  /// The earlier offer that `cell` is, or is equivalent to.
  std::optional<Cell> offer_like(Cell cell) const { return opening_.offer_like(cell); }
  /// The side that the player who placed the first stone now has.
  Side opener() const { return opening_.opener(); }
  /// The side that the player who placed stone number `ply`, from 0, now has.
  Side placer(int ply) const;
  /// How many of the first stones are the opening's, and so need not be anybody's best move. Within
  /// the opening, it counts up to the next choice.
  int neutral_plies() const { return opening_.neutral_plies(); }

  /// Stones and choices, in order.
  std::vector<Deed> history() const;
  /// What must be kept beside the stones to give the history back.
  std::vector<OpeningChoice> chosen() const { return opening_.chosen(); }
  int acts() const { return opening_.acts() + plies() - opening_.stones(); }
  /// Whether the player has done anything, if the first `set_plies` stones were placed for them.
  bool has_acted(Side side, int set_plies = 0) const;

 private:
  bool is_restricted() const { return rules_.renju() && to_move() == Side::a; }
  bool has_legal_move() const;
  RenjuBoard renju_board() const;
  std::optional<IllegalMove> check_board(Cell cell) const;
  // These two leave the opening's log alone.
  void place(Cell cell);
  Verdict place_and_judge(Cell cell);
  bool ends_with_choice() const {
    return opening_.stones() == plies() && opening_.ends_with_choice();
  }
  void undo_choices();

  Ruleset rules_;
  Verdict verdict_ = Verdict::pending;
  /// The acts of the opening. All that follow are the rest of `moves_`.
  OpeningLog opening_;
  Board board_;
  std::vector<Cell> moves_;
};

/// The same stones on the same board, without any opening rule.
Game stones_of(const Game& game);

/// The game of these stones and choices, which records keep apart, if all are legal.
std::optional<Game> replayed(const Ruleset& rules, std::span<const Cell> stones,
                             std::span<const OpeningChoice> chosen = {});

}  // namespace inarow
