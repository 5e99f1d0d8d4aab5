#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "bot/search/gomoku/geometry.hpp"
#include "bot/search/gomoku/profile.hpp"
#include "bot/search/gomoku/shape.hpp"
#include "common/rules/game.hpp"

namespace inarow::search::gomoku {

/// A board that knows, for each free spot and side, what playing there would make. A move changes
/// that only along its four lines, and each change is logged so that `undo` need compute nothing.
///
/// It does not notice that a game is over: callers stop when the mover has a `Threat::five`.
class Position {
 public:
  /// What one side would make at one spot.
  struct Outlook {
    Crossing crossing;
    Profile profile;
  };

  /// The empty board.
  explicit Position(const Ruleset& rules);

  /// Becomes the position of `game`, which must have the same rules.
  void follow(const Game& game);

  void play(Spot spot);
  void undo();

  const Ruleset& rules() const { return rules_; }
  const Geometry& geometry() const { return geometry_; }
  int plies() const { return plies_; }
  Side mover() const { return side_after(plies_); }
  Side waiter() const { return other(mover()); }
  bool full() const { return plies_ == rules_.cells(); }

  /// The move made `back` plies ago, 1 being the last; `no_spot` before the start.
  Spot recent(int back) const { return back <= plies_ ? steps_[plies_ + 1 - back].move : no_spot; }

  std::uint64_t key() const { return steps_[plies_].key; }
  std::uint64_t key_after(Spot spot) const { return key() ^ mark_keys_[index(mover())][spot]; }

  const SpotSet& free_spots() const { return free_; }
  /// The free spots that have a mark nearby.
  SpotSet near_spots() const { return steps_[plies_].near & free_; }

  Outlook outlook(Side side, Spot spot) const { return view(side).outlooks[spot]; }
  Profile profile(Side side, Spot spot) const { return view(side).outlooks[spot].profile; }
  /// `spot` must be free.
  Shape shape(Side side, Spot spot, int direction) const {
    return view(side).outlooks[spot].crossing[direction];
  }

  /// The spots where `side` could make exactly this threat, which must not be `none`.
  const SpotSet& spots(Side side, Threat threat) const { return view(side).spots[index(threat)]; }
  int count(Side side, Threat threat) const { return view(side).counts[index(threat)]; }
  bool can_make(Side side, Threat threat) const { return count(side, threat) > 0; }

  /// The shape that `side` would make at `spot`, were there an opposing mark `distance` spots along
  /// the line.
  Shape shape_if_blocked(Side side, Spot spot, int direction, int distance) const;

  /// Whether Renju forbids `side` this free spot. The shapes and threats above take no notice of
  /// it.
  bool forbidden(Side side, Spot spot) const {
    return renju_ && side == Side::a && looks_forbidden(spot) &&
           renju_->foul_at(geometry_.cell(spot));
  }
  /// Whether X's shapes at a free spot could amount to a foul. No stone of O's can make them so.
  bool looks_forbidden(Spot spot) const;

 private:
  struct Change {
    Outlook before;
    Profile after;
    std::int16_t spot = 0;
  };

  /// The board as one side sees it.
  struct View {
    std::array<std::uint64_t, Geometry::max_lines> marks{};
    BySpot<Outlook> outlooks;
    std::array<SpotSet, threat_count> spots;
    std::array<int, threat_count> counts{};
    /// The log of all the moves so far, and the places in it of the few entries that alter a
    /// threat.
    std::vector<Change> changes;
    std::vector<int> threat_changes;

    void refile(Spot spot, Threat from, Threat to);
  };

  struct LogEnds {
    int changes = 0;
    int threat_changes = 0;
  };

  /// The state after a move.
  struct Step {
    Spot move = no_spot;
    std::uint64_t key = 0;
    SpotSet near;
    std::array<LogEnds, 2> logged{};
  };

  template <class Enum>
  static std::size_t index(Enum value) {
    return static_cast<std::size_t>(value);
  }
  const View& view(Side side) const { return views_[index(side)]; }

  LineBits line(Side side, int number) const;
  void toggle_mark(Side side, Spot spot);
  LogEnds refresh_around(Side side, Spot spot, LogEnds start);

  Ruleset rules_;
  Geometry geometry_;
  // These two try things out, and leave nothing changed that can be seen.
  mutable BySide<Shapes> shapes_;
  mutable std::optional<RenjuBoard> renju_;
  const Profiles* profiles_ = &Profiles::all();
  std::array<BySpot<std::uint64_t>, 2> mark_keys_{};
  std::array<View, 2> views_;
  SpotSet free_;
  std::vector<Step> steps_;
  int plies_ = 0;
};

}  // namespace inarow::search::gomoku
