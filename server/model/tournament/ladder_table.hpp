#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "common/rating/fit.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// A ladder's results and ratings, and who should meet next. What is rated is a version of an
/// entrant, known by its number. It knows nothing of time or presence.
///
/// Two versions meet for two games from one opening, in slots 2n and 2n + 1.
class LadderTable {
 public:
  using Pair = std::pair<int, int>;

  struct Fixture {
    int slot = 0;
    BySide<int> versions;
  };

  /// What an entrant comes as, and when.
  struct Upload {
    std::string name;
    /// As `Accept.unable`.
    bool unable = false;
    std::int64_t unix_ms = 0;
  };

  static constexpr std::size_t most_versions = 4096;
  static constexpr std::size_t most_versions_each = 200;

  /// How many must be waiting before any are paired, with so many `present` in all. Were games to
  /// start whenever they could, the two who had just finished would only ever find each other.
  static int quorum(int present) { return std::clamp(std::min(present, present / 2 + 2), 2, 12); }

  LadderTable(const TournamentRow& row, const StoredLadder& stored);

  /// Oldest first, so the last is the one that plays. None for a stranger.
  std::span<const int> versions_of(PlayerId player) const;
  const VersionRow& version(int number) const { return versions_[number].row; }
  const Tally& tally(int number) const { return versions_[number].tally; }
  /// They are exact only until the next game.
  const RatingFit& ratings() const { return fit_; }
  int games_finished() const { return games_finished_; }

  /// Whether the player may play under that version's `name`.
  bool has_room_for(PlayerId player, const std::string& name) const;
  /// Returns the row to store, if that is a change. An anchor has one version for good.
  std::optional<VersionRow> enter(PlayerId player, const Name& called, const Upload& upload);
  /// For the game in that slot.
  std::vector<LadderSeat> seats_in(int slot, BySide<PlayerId> players) const;

  /// Whoever's rating is least sure and who has waited longest, with an opponent who is near in
  /// strength and has seldom been met. Two who are playing each other are not paired again.
  std::optional<Pair> choose(std::span<const int> waiting) const;
  bool owe_a_return(Pair pair) const;

  /// The return game if they owe one, and else the first of a new meeting.
  Fixture next_fixture(Pair pair) const;
  void start(int slot, BySide<PlayerId> players);
  RivalryRow finish(int slot, BySide<PlayerId> players, Result result);

 private:
  struct Version {
    VersionRow row;
    Tally tally;
    /// `next_slot_` as of its last game's start; nothing before its first.
    std::optional<int> last_seen;

    /// Another upload takes its place, and not a new one.
    bool is_renamed() const { return row.anchor || !last_seen; }
  };

  void add(const VersionRow& row);
  void count(Pair pair, const Tally& games);
  BySide<int> versions_in(int slot, BySide<PlayerId> players) const;
  double need(int number) const;

  std::string id_;
  v1::TournamentSettings plan_;
  std::vector<Version> versions_;
  std::map<PlayerId, std::vector<int>> by_player_;
  /// The lower number is first in these two.
  std::map<Pair, RivalryRow> rivalries_;
  std::set<Pair> in_play_;
  RatingFit fit_;
  int next_slot_;
  int games_finished_;
};

}  // namespace inarow::server
