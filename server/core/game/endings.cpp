// The ways in which a game ends, and all that happens when it does.

#include "server/core/game/tables.hpp"
#include "server/core/quota/game_costs.hpp"

namespace inarow::server {
namespace {

std::optional<Side> loser_of(Result result) {
  for (const Side side : both_sides) {
    if (result == win_for(side)) return other(side);
  }
  return std::nullopt;
}

}  // namespace

void Tables::finish(Table& table, Ending ending, Instant now) {
  const auto loser = loser_of(ending.result);
  if (!loser || table.session.game().over()) return end(table, ending, false, {}, now);
  const bool never_came = !table.session.has_moved(*loser) &&
                          (ending.reason == Reason::timeout || ending.reason == Reason::abandoned);
  end(table, ending, never_came && table.session.header().tournament, loser, now);
}

void Tables::abort(Table& table, Side by, Instant now) {
  end(table, {Result::voided, Reason::aborted}, false, by, now);
}

void Tables::award(Table& table, Ending ending, Instant now) {
  end(table, ending, true, loser_of(ending.result), now);
}

void Tables::expel(Table& table, Side side) {
  table.session.expel(side);
  schedule(table);
}

int Tables::expel(const Account& account) {
  for (const GameId& id : account.live_games) expel(*find(id), *find(id)->side_of(&account));
  return static_cast<int>(account.live_games.size());
}

int Tables::expel(const std::set<std::string>& addresses) {
  int count = 0;
  for (auto& [id, table] : tables_) {
    if (table.ending) continue;
    for (const Side side : both_sides) {
      if (addresses.contains(table.session.header().seats[side].address)) expel(table, side);
    }
    if (table.session.is_expelled(Side::a) || table.session.is_expelled(Side::b)) ++count;
  }
  return count;
}

void Tables::end(Table& table, Ending ending, bool walkover, std::optional<Side> quitter,
                 Instant now) {
  GameSession& session = table.session;
  if (walkover) session.make_casual();
  session.finish(ending, now);
  FinishedGameRow row{session.row(), ending, {}, environment_.unix_ms(), walkover};
  const auto new_scores = std::ranges::count_if(both_sides, [&](Side side) {
    return row.counts() && !roster_.account(table.player(side)).scores.contains(table.rules());
  });
  charge_for(row, static_cast<int>(new_scores), quitter, quotas_, now);
  if (row.counts())
    row.ratings = roster_.record(session.header(), ending.result, row.ended_unix_ms);
  table.claims = {};
  positions_.remove(table.position);
  table.ending = wire::write(ending, session.game(), row.ratings, row.ended_unix_ms);
  effects_.writes.emplace_back(std::move(row));
  if (session.header().tournament)
    tournament_results_.emplace_back(session.header(), ending.result);

  v1::Ended& ended = *tell_everyone(table).mutable_ended();
  ended.set_game_id(table.id());
  *ended.mutable_ending() = *table.ending;
  *ended.mutable_timing() = session.timing(now);

  // A follower who is still behind would otherwise never hear of this game.
  const Gallery* const gallery = std::exchange(table.gallery, nullptr);
  if (gallery != nullptr && ending.result != Result::voided) {
    auto behind = gallery->those([&](const auto& f) { return f.next <= table.number_in_gallery; });
    leave_out_players(table, behind);
    if (!behind.empty()) {
      *effects_.send({}, std::move(behind)).mutable_game() = snapshot(table, nullptr, now);
    }
  }
  for (const ConnectionId spectator : std::exchange(table.spectators, {})) {
    std::erase(roster_.find(spectator)->watching, table.id());
  }
  public_games_.erase(table.id());
  --(session.slow() ? slow_games_ : hurried_games_);
  table.offer.reset();
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    std::erase(account.live_games, table.id());
    excuse(table, side);
    if (account.seek_credits < limits_.games) ++account.seek_credits;
  }
  linger(table, now);
}

}  // namespace inarow::server
