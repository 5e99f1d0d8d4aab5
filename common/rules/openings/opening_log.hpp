#pragma once

#include "common/rules/openings/phase.hpp"

namespace inarow {

/// The log of a game's acts from the first until the colours are settled, taken through the phases
/// of its opening rule. Without such a rule the log stays empty, and the colours are settled from
/// the start.
class OpeningLog {
 public:
  explicit OpeningLog(const Ruleset& rules);

  bool is_settled() const { return phase() == nullptr; }
  /// With `plies` stones on the board.
  Turn turn(int plies) const;
  /// The side that the player who placed the first stone now has.
  Side opener() const { return log_.empty() ? Side::a : log_.back().opener; }

  /// The act must be allowed.
  void add(const Act& act);
  void undo() { log_.pop_back(); }

  int acts() const { return static_cast<int>(log_.size()); }
  int stones() const { return log_.empty() ? 0 : log_.back().stones; }
  bool ends_with_choice() const {
    return !log_.empty() && std::holds_alternative<OpeningChoice>(log_.back().act);
  }
  std::vector<Deed> deeds() const;
  /// Whether that player has done anything but place the first `set_plies` stones.
  bool has_acted(Side side, int set_plies) const;
  /// The stones that have been placed before a choice of colour, and those that must be.
  int neutral_plies() const;

 private:
  struct Entry {
    Act act;
    Step step;
    bool by_opener;
    // How things stand after it.
    Side opener;
    int stones;
    int phase;
  };

  const openings::Phase* phase() const { return phase(log_.empty() ? 0 : log_.back().phase); }
  const openings::Phase* phase(int number) const {
    return phases_ == nullptr || number == openings::settled ? nullptr : &(*phases_)[number];
  }
  Side side_of(const Entry& entry) const { return entry.by_opener ? opener() : other(opener()); }

  const openings::Phases* phases_;
  std::vector<Entry> log_;
};

}  // namespace inarow
