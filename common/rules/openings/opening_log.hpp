#pragma once

#include "common/rules/openings/phase.hpp"

namespace inarow {

/// The log of a game's acts from the first until the colours are settled, taken through the phases
/// of its opening rule. Without such a rule the log stays empty, and the colours are settled from
/// the start.
class OpeningLog {
 public:
  explicit OpeningLog(const Ruleset& rules);
  explicit OpeningLog(const openings::Phases& phases) : phases_(&phases) {}

  bool is_settled() const { return phase() == nullptr; }
  /// With `plies` stones on the board.
  Turn turn(int plies) const;
  /// The side that the player who placed the first stone now has.
  Side opener() const { return log_.empty() ? Side::a : log_.back().opener; }

  /// The act must be allowed.
  void add(const Act& act);
  void undo() { log_.pop_back(); }

  /// The log without its stones, as files and messages keep it beside them. `stay` stands for a
  /// stone that was played where a choice was open, if a choice was made later.
  std::vector<OpeningChoice> chosen() const;
  /// The reverse: starts afresh, and makes each choice as soon as it is open among the stones.
  /// Returns whether all were.
  [[nodiscard]] bool rebuild(std::span<const Cell> cells, std::span<const OpeningChoice> choices);

  int acts() const { return static_cast<int>(log_.size()); }
  int stones() const { return log_.empty() ? 0 : log_.back().stones; }
  bool ends_with_choice() const {
    return !log_.empty() && std::holds_alternative<OpeningChoice>(log_.back().act);
  }
  std::vector<Deed> deeds() const;
  /// Whether that player has done anything but place the first `set_plies` stones.
  bool has_acted(Side side, int set_plies) const;
  /// The stones, placed or still to come, after which the colours are not yet settled.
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
