#include "server/core/game/endings.hpp"

#include <algorithm>

#include "server/core/accounts/contacts.hpp"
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

void Endings::finish(Table& table, Ending ending, Instant now) {
  const auto loser = loser_of(ending.result);
  if (!loser || table.session.game().over()) return end(table, ending, false, {}, now);
  const bool never_came = !table.session.has_moved(*loser) &&
                          (ending.reason == Reason::timeout || ending.reason == Reason::abandoned);
  end(table, ending, never_came && table.session.header().tournament, loser, now);
}

void Endings::abort(Table& table, Side by, Instant now) {
  end(table, {Result::voided, Reason::aborted, EndCause::called_off}, false, by, now);
}

void Endings::award(Table& table, Ending ending, Instant now) {
  end(table, ending, true, loser_of(ending.result), now);
}

void Endings::end_if_overdue(Table& table, Instant now) {
  const auto ending = table.session.overdue(now);
  if (!ending) return;
  overdue_.spend(pace_of_overdue, now, table.weight());
  finish(table, *ending, now);
}

void Endings::expel(Table& table, Side side) {
  table.session.expel(side);
  tables_.schedule(table);
}

int Endings::expel(const Account& account) {
  for (const GameId& id : account.live_games)
    expel(*tables_.find(id), tables_.find(id)->side_of(&account).value());
  return static_cast<int>(account.live_games.size());
}

int Endings::expel(const std::set<std::string>& addresses) {
  int count = 0;
  for (Table* const table : tables_.in_play()) {
    for (const Side side : both_sides) {
      if (addresses.contains(table->session.header().seats[side].address)) expel(*table, side);
    }
    if (table->session.is_expelled(Side::a) || table->session.is_expelled(Side::b)) ++count;
  }
  return count;
}

bool Endings::may_play_again(const Table& table, Instant now) const {
  if (keep_apart(roster_.account(table.player(Side::a)), roster_.account(table.player(Side::b))))
    return false;
  return std::ranges::all_of(both_sides, [&](Side side) {
    return !table.session.is_expelled(side) &&
           quotas_.check(table.session.header().seats[side].address, Spent::kilobytes, now);
  });
}

void Endings::end(Table& table, Ending ending, bool walkover, std::optional<Side> quitter,
                  Instant now) {
  GameSession& session = table.session;
  const auto is_disqualified = [&](Side side) {
    return roster_.account(table.player(side)).row.disqualified;
  };
  if (walkover || std::ranges::any_of(both_sides, is_disqualified)) session.make_casual();
  session.finish(ending, now);
  FinishedGameRow row{session.row(), ending, {}, environment_.unix_ms(), walkover};
  const auto new_scores = std::ranges::count_if(both_sides, [&](Side side) {
    return row.counts() && !roster_.account(table.player(side)).scores.contains(table.rules());
  });
  charge_for(row, static_cast<int>(new_scores), quitter, quotas_, now);
  if (row.counts())
    row.ratings = roster_.record(session.header(), ending.result, row.ended_unix_ms);
  if (ending.result == Result::voided) first_moves_.take_back(session.header().players_at_start());
  table.claims = {};
  table.offer.reset();
  tables_.note_end(table);
  table.ending = wire::write(ending, session.game(), row.ratings, row.ended_unix_ms);
  table.is_followed = row.series_goes_on_by_itself() && may_play_again(table, now);
  effects_.writes.emplace_back(std::move(row));
  const auto attends = [&](Side side) {
    return !roster_.account(table.player(side)).tournaments.empty();
  };
  if (table.is_followed || session.header().tournament ||
      std::ranges::any_of(both_sides, attends)) {
    finished_.push_back(
        {session.header(), ending.result, walkover,
         table.is_followed ? std::optional(table.next_of_series(table.settings())) : std::nullopt});
  }
  audience_.tell_end(table, now);
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    std::erase(account.live_games, table.id());
    account.excuse(limits_);
    if (account.seek_credits < limits_.games) ++account.seek_credits;
  }
  finished_tables_.linger(table, now);
}

}  // namespace inarow::server
