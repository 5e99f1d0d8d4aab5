#include "server/store/ladders.hpp"

#include <set>

#include "server/store/columns.hpp"

namespace inarow::server {
namespace {

constexpr int most_slots = 2'000'000'000;

void require_sound(bool holds) {
  if (!holds) throw Damage("a ladder's rows do not fit together");
}

}  // namespace

StoredLadder read_ladder(sql::Connection& database, const TournamentRow& row,
                         std::span<const PlayerId> entrants) {
  StoredLadder ladder;
  const auto read_progress = [&](RowReader& columns) {
    ladder.games_finished = columns.count(most_slots);
    ladder.next_slot = columns.count(most_slots) / 2 * 2;
  };
  for_each_row(
      database,
      "SELECT games_finished, coalesce((SELECT max(slot) + 2 FROM games WHERE tournament = ?1), 0) "
      "FROM tournaments WHERE id = ?1",
      read_progress, row.id);

  std::set<PlayerId> with_a_version;
  const auto add_version = [&](RowReader& columns) {
    const VersionRow version{row.id,
                             columns.number<int>(),
                             columns.number<PlayerId>(),
                             columns.text(),
                             columns.count(most_slots),
                             columns.optional_number<int>(),
                             columns.number(),
                             columns.text(),
                             columns.number()};
    require_sound(
        version.number == std::ssize(ladder.versions) &&
        (!version.anchor || (*version.anchor >= 0 && *version.anchor < row.plan.anchors_size())));
    with_a_version.insert(version.player);
    ladder.versions.push_back(version);
  };
  // A deleted player's words are shown no more.
  for_each_row(database,
               "SELECT number, player, CASE WHEN kind = 'deleted' THEN '' ELSE v.name END, "
               "first_slot, anchor, since_unix_ms, "
               "CASE WHEN kind = 'deleted' THEN '' ELSE unable_name END, unable_unix_ms "
               "FROM versions v JOIN players ON players.id = player "
               "WHERE tournament = ? ORDER BY number",
               add_version, row.id);
  require_sound(with_a_version == std::set(entrants.begin(), entrants.end()));

  const auto add_rivalry = [&](RowReader& columns) {
    const int most = ladder.games_finished;
    const RivalryRow rivalry{row.id,
                             columns.number<int>(),
                             columns.number<int>(),
                             {columns.count(most), columns.count(most), columns.count(most)},
                             columns.optional_number<int>()};
    require_sound(0 <= rivalry.first && rivalry.first < rivalry.second &&
                  rivalry.second < std::ssize(ladder.versions) &&
                  rivalry.return_slot.value_or(1) % 2 == 1);
    ladder.rivalries.push_back(rivalry);
  };
  for_each_row(database,
               "SELECT first, second, " + rivalry_columns +
                   " FROM rivalries WHERE tournament = ? ORDER BY first, second",
               add_rivalry, row.id);
  return ladder;
}

}  // namespace inarow::server
