#pragma once

#include <optional>

#include "common/rules/illegal_move.hpp"
#include "common/rules/openings/phase.hpp"

namespace inarow {

/// The log of a game's acts from the first until its opening is over, taken through the phases of
/// its opening rule. Without such a rule the log stays empty.
class OpeningLog {
 public:
  explicit OpeningLog(const Ruleset& rules);

  bool is_over() const { return phase_number() == openings::settled; }
  /// No swap is left.
  bool colours_are_settled() const { return !leads_to_swap(phase_number()); }
  /// With `plies` stones on the board.
  Turn turn(int plies) const;
  /// The side that the player who placed the first stone now has.
  Side opener() const { return log_.empty() ? Side::a : log_.back().opener; }

  /// What the opening has against an act. Whether the board has room for it is not asked.
  std::optional<IllegalMove> check(const Act& act, const Ruleset& rules) const;
  /// The act must be allowed.
  void add(const Act& act);
  /// Whether a stone that is not allowed could have been, after choices that nobody recorded.
  bool may_skip_choices() const;
  /// Ends the opening with such a stone.
  void skip_choices(Cell cell);
  void undo() { log_.pop_back(); }

  /// The log without its stones, as files and messages keep it beside them. Each choice belongs at
  /// the first point where it is open, so `stay` marks any such point that was passed over.
  std::vector<OpeningChoice> chosen() const;
  std::vector<Cell> offers() const { return offers_in(chosen()); }
  /// The earlier offer that `cell` is, or is equivalent to.
  std::optional<Cell> offer_like(Cell cell) const;

  int acts() const { return static_cast<int>(log_.size()); }
  int stones() const { return log_.empty() ? 0 : log_.back().stones; }
  bool ends_with_choice() const {
    return !log_.empty() && std::holds_alternative<OpeningChoice>(log_.back().act);
  }
  std::vector<Deed> deeds() const;
  /// Whether that player has done anything but place the first `set_plies` stones.
  bool has_acted(Side side, int set_plies) const;
  /// The stones that the opening has put down, and those to be placed before its next choice.
  int neutral_plies() const;

 private:
  struct Entry {
    Act act;
    const openings::Phase* done_in;
    bool by_opener;
    // How things stand after it.
    Side opener;
    int stones;
    int phase;
  };

  int phase_number() const {
    return rule_ == nullptr ? openings::settled : log_.empty() ? 0 : log_.back().phase;
  }
  /// The opening must not be over.
  const openings::Phase& phase() const;
  bool leads_to_swap(int phase) const;
  int offer_count() const;
  Side side_of(const Entry& entry) const { return entry.by_opener ? opener() : other(opener()); }

  const openings::OpeningRule* rule_ = nullptr;
  std::vector<Entry> log_;
};

}  // namespace inarow
