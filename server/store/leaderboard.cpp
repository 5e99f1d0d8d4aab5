#include "server/store/leaderboard.hpp"

#include <fmt/format.h>

#include <bit>
#include <limits>
#include <sstream>
#include <string>

#include "common/identity/name.hpp"
#include "server/model/page.hpp"
#include "server/model/standing.hpp"
#include "server/store/columns.hpp"

namespace inarow::server {
namespace {

/// What a leaderboard is sorted by, the greatest first. As it is made, it is above every score.
struct RankKey {
  double rating = std::numeric_limits<double>::max();
  std::int64_t lead = 0;
  std::int64_t player = 0;
};

constexpr const char* best_first = " ORDER BY rating DESC, lead DESC, player DESC";

/// The rows of `select` for both parts of ruleset ?1's scores, which scores.hpp explains.
template <class Select>
std::string from_both_parts(Select select) {
  return select("scores INDEXED BY scores_by_rank WHERE NOT active AND ruleset = ?1") +
         " UNION ALL " + select("scores INDEXED BY active_scores WHERE active AND ruleset = ?1");
}

/// The best ?5 scores below the key (?2, ?3, ?4).
const std::string select_leaders =
    "SELECT player, " + score_columns + ", " + player_columns + " FROM (" +
    from_both_parts([](const std::string& part) {
      return "SELECT * FROM (SELECT player, " + score_columns + ", lead FROM " + part +
             " AND (rating, lead, player) < (?2, ?3, ?4)" + best_first + " LIMIT ?5) AS part";
    }) +
    best_first + " LIMIT ?5) AS best CROSS JOIN players WHERE id = player" + best_first;

/// The key of rank ?2. Unless each part is limited, PostgreSQL sorts every score.
const std::string select_rank_key = from_both_parts([](const std::string& part) {
                                      return "SELECT * FROM (SELECT rating, lead, player FROM " +
                                             part + best_first + " LIMIT ?2) AS part";
                                    }) +
                                    best_first + " LIMIT 1 OFFSET ?2 - 1";

RankKey read_rank_key(const sql::Prepared& statement) {
  RowReader row(statement);
  return {row.real(), row.number(), row.number()};
}

/// The key of the entry before the page.
Refusable<RankKey> rank_key_before(sql::Connection& database, const std::string& ruleset,
                                   const std::string& cursor) {
  RankKey key;
  if (cursor.empty()) return key;
  std::istringstream words(cursor);
  if (!cursor.starts_with('#')) {
    std::int64_t rating_bits = 0;
    if (!(words >> rating_bits >> key.lead >> key.player)) return bad_cursor();
    key.rating = std::bit_cast<double>(rating_bits);
    return key;
  }
  std::int64_t rank = 0;
  if (!(words.ignore() >> rank) || rank < 1) return bad_cursor();
  if (rank == 1) return key;
  const auto statement = database.prepare(select_rank_key);
  if (Binder{statement}(ruleset, rank - 1).step()) return read_rank_key(statement);
  return RankKey{.rating = std::numeric_limits<double>::lowest()};
}

/// From 1, or else 0.
std::uint32_t rank_of_player(sql::Connection& database, const std::string& ruleset,
                             const std::string& text) {
  const auto name = Name::parse(text);
  if (!name) return 0;
  const auto score = database.prepare(
      "SELECT rating, lead, player FROM scores "
      "WHERE ruleset = ? AND player = (SELECT id FROM players WHERE name_key = ?)");
  if (!Binder{score}(ruleset, name->key).step()) return 0;
  const RankKey key = read_rank_key(score);
  // One pass over the ruleset's rows. Going by the index of ranks, SQLite would seek each row too.
  const auto count = database.prepare(
      "SELECT count(*) FROM scores WHERE ruleset = ? AND (rating, lead, player) >= (?, ?, ?)");
  const bool counted = Binder{count}(ruleset, key.rating, key.lead, key.player).step();
  return counted ? RowReader(count).number<std::uint32_t>() : 0;
}

}  // namespace

Refusable<v1::Leaderboard> read_leaderboard(sql::Connection& database,
                                            const v1::GetLeaderboard& request,
                                            std::int64_t unix_ms) {
  const auto rules = wire::read(request.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  const std::string ruleset = rules->name();
  const sql::Transaction one_moment(database, sql::reading);
  auto last = rank_key_before(database, ruleset, request.page().cursor());
  if (!last) return tl::unexpected(last.error());

  v1::Leaderboard board;
  board.set_rank(rank_of_player(database, ruleset, request.name()));
  const int size = page_size(request.page());
  const auto statement = database.prepare(select_leaders);
  Binder{statement}(ruleset, last->rating, last->lead, last->player, size + 1);
  while (statement->step()) {
    if (board.entries_size() == size) {
      board.set_next(fmt::format("{} {} {}", std::bit_cast<std::int64_t>(last->rating), last->lead,
                                 last->player));
      break;
    }
    RowReader row(statement);
    const ScoreRow score = row.score(row.number<PlayerId>(), *rules);
    *board.add_entries() = entry_of(row.player(), score, unix_ms);
    *last = {score.rating.value, score.wins - score.losses,
             static_cast<std::int64_t>(score.player)};
  }
  return board;
}

}  // namespace inarow::server
