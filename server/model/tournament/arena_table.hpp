#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "server/model/tournament/rulings.hpp"

namespace inarow::server {

/// An arena's results, and who should meet next. It knows nothing of time or presence.
class ArenaTable {
 public:
  ArenaTable(std::span<const SlotResult> results, const Rulings& rulings);

  Sheet sheet(PlayerId player) const { return record_of(player).sheet; }
  int games_finished() const { return static_cast<int>(results_.size()); }

  void finish(const SlotResult& game, const Rulings& rulings);
  /// After a correction, which may begin or break a streak.
  void recount(const Rulings& rulings);

  /// Two of `waiting` who are neighbours in the table, with the one who has had X less first. It
  /// serves any of `first`, and then goes from the top. Those who met last are passed over, unless
  /// `rematches` are allowed.
  std::optional<BySide<PlayerId>> choose(std::span<const PlayerId> waiting,
                                         std::span<const PlayerId> first, bool rematches) const;

 private:
  struct Record {
    Sheet sheet;
    std::optional<PlayerId> last_opponent;
    /// Games as X, less those as O.
    int lead = 0;
  };

  Record record_of(PlayerId player) const;

  std::vector<SlotResult> results_;
  std::map<PlayerId, Record> records_;
};

}  // namespace inarow::server
