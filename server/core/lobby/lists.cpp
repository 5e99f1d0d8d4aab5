#include "server/core/lobby/lists.hpp"

#include <algorithm>
#include <ranges>

#include "server/core/quota/in_turns.hpp"
#include "server/model/page.hpp"
#include "server/model/standing.hpp"

namespace inarow::server {

namespace {

/// More than one address can have, so that those of others are among them.
constexpr std::size_t most_looked_at = 2500;

v1::LiveGameList::Entry entry_for(const Table& table, Roster& roster) {
  v1::LiveGameList::Entry entry;
  entry.set_id(table.id());
  *entry.mutable_settings() = wire::write(table.session.header().settings);
  *entry.mutable_a() = table.describe(Side::a, roster);
  *entry.mutable_b() = table.describe(Side::b, roster);
  if (const auto& slot = table.session.header().tournament) entry.set_tournament_id(slot->id);
  entry.set_plies(table.session.game().plies());
  return entry;
}

const ChallengeRange* range_of(const Account& account) {
  for (const Presence& each : account.connections) {
    if (each.takes) return &*each.takes;
  }
  return nullptr;
}

v1::PlayerList::Entry entry_for(const Account& account, const Roster& roster,
                                const Abilities& reader) {
  v1::PlayerList::Entry entry;
  *entry.mutable_player() = roster.describe(account, std::nullopt);
  entry.set_live_games(static_cast<std::uint32_t>(account.live_games.size()));
  if (const ChallengeRange* const takes = range_of(account)) {
    ChallengeRange known = *takes;
    std::erase_if(known.games, [&](const Ruleset& rules) { return !reader.cover(rules); });
    if (!known.games.empty()) *entry.mutable_takes() = known.write();
  }
  return entry;
}

/// What `row_for` makes of the first entries.
template <class Entries, class RowFor>
auto first_rows(const Entries& entries, RowFor row_for) {
  std::vector<decltype(row_for(*entries.begin()))> rows;
  for (auto at = entries.begin(); at != entries.end() && rows.size() < most_looked_at; ++at)
    rows.push_back(row_for(*at));
  return rows;
}

/// Keeps `count` of them, an address at a time, and puts those in the order of their `key_of`.
template <class Row, class AddressOf, class Less, class KeyOf>
void share_out(std::vector<Row>& rows, std::size_t count, AddressOf address_of, Less less,
               KeyOf key_of) {
  put_in_turns(rows, address_of);
  rows.resize(std::min(rows.size(), count));
  std::ranges::sort(rows, less, key_of);
}

GameId id_in(const GameId& entry) { return entry; }
GameId id_in(const std::pair<const GameId, int>& entry) { return entry.first; }

/// `games` has their ids for keys.
template <class Games>
v1::LiveGameList newest_first(const Games& games, Tables& tables, Roster& roster,
                              const v1::Page& page) {
  const auto end = page.cursor().empty() ? games.end() : games.lower_bound(page.cursor());
  v1::LiveGameList list;
  for (auto at = std::make_reverse_iterator(end); at != games.rend(); ++at) {
    if (list.games_size() == page_size(page)) {
      list.set_next(id_in(*std::prev(at)));
      break;
    }
    // A tournament hears of a game's end a little later.
    const Table* const table = tables.find(id_in(*at));
    if (table != nullptr && !table->ending) *list.add_games() = entry_for(*table, roster);
  }
  return list;
}

}  // namespace

Refusable<v1::SeekList> list_seeks(const Matchmaker& matchmaker, const Connection& asker,
                                   const v1::Page& page) {
  const auto after = number_at(page, 0);
  if (!after) return bad_cursor();
  const SeekBook& book = matchmaker.book();
  std::vector<ListingId> ids;
  const auto merge = [&](const SeekBook::Ids& more) {
    const auto before = std::ssize(ids);
    for (auto at = more.upper_bound(static_cast<ListingId>(*after));
         at != more.end() && std::ssize(ids) - before <= page_size(page); ++at) {
      ids.push_back(*at);
    }
    std::ranges::inplace_merge(ids, ids.begin() + before);
  };
  merge(book.open_to_anyone());
  if (asker.account != nullptr) merge(book.challenges_to(asker.account->row.name));
  v1::SeekList list;
  for (int seen = 0; seen < std::ssize(ids); ++seen) {
    if (seen == page_size(page)) {
      list.set_next(std::to_string(static_cast<std::uint64_t>(ids[seen - 1])));
      break;
    }
    const Listing& listing = book.at(ids[seen]);
    if (asker.account == nullptr || !matchmaker.is_kept_from(listing, *asker.account))
      *list.add_seeks() = matchmaker.describe(listing);
  }
  return list;
}

v1::PlayerList list_players(const Roster& roster, const v1::ListPlayers& request,
                            const Abilities& reader) {
  const v1::Page& page = request.page();
  const auto& online = roster.online();
  v1::PlayerList list;
  std::size_t seen = 0;
  for (auto at = online.upper_bound(page.cursor()); at != online.end(); ++at) {
    if (list.players_size() == page_size(page) || seen++ == most_looked_at) {
      list.set_next(std::prev(at)->first);
      break;
    }
    if (request.takers() && range_of(*at->second) == nullptr) continue;
    v1::PlayerList::Entry entry = entry_for(*at->second, roster, reader);
    if (!request.takers() || entry.has_takes()) *list.add_players() = std::move(entry);
  }
  return list;
}

v1::LiveGameList list_live_games(Tables& tables, Roster& roster, const v1::Page& page) {
  return newest_first(tables.public_games(), tables, roster, page);
}

v1::LiveGameList list_boards(const Broadcast* tournament, Tables& tables, Roster& roster,
                             const v1::Page& page) {
  if (tournament == nullptr) return {};
  return newest_first(tournament->games_by_id(), tables, roster, page);
}

void add_lobby_rows(v1::Lobby& rows, const Matchmaker& matchmaker, Tables& tables, Roster& roster,
                    const Abilities& reader) {
  auto seeks = first_rows(matchmaker.book().open_to_anyone(),
                          [&](ListingId id) { return &matchmaker.book().at(id); });
  std::erase_if(seeks, [&](const Listing* seek) { return !reader.cover(seek->settings); });
  // Within an address, its names take turns too.
  put_in_turns(seeks, [&](const Listing* seek) -> std::string_view {
    return roster.account(seek->owner.player).name();
  });
  share_out(
      seeks, 30, [](const Listing* seek) -> std::string_view { return seek->owner.address; },
      std::less(), &Listing::id);
  for (const Listing* seek : seeks) *rows.add_seeks() = matchmaker.describe(*seek);

  auto games = first_rows(tables.public_games() | std::views::reverse,
                          [&](const GameId& id) -> const Table* { return tables.find(id); });
  std::erase_if(games, [&](const Table* table) { return !reader.cover(table->settings()); });
  const auto address_of = [](const Table* table) -> std::string_view {
    const BySide<Seat>& seats = table->session.header().seats;
    return std::max(seats.a.address, seats.b.address);
  };
  share_out(games, 12, address_of, std::greater(), &Table::id);
  for (const Table* table : games) (*rows.add_games() = entry_for(*table, roster)).clear_plies();
  rows.set_games_ended(tables.public_games_ended());

  auto players = first_rows(roster.online(), [](const auto& entry) { return entry.second; });
  // An address's turns go first to its bots that take challenges.
  std::ranges::stable_partition(players,
                                [](const Account* each) { return range_of(*each) != nullptr; });
  share_out(
      players, 60,
      [](const Account* player) -> std::string_view { return holder_of(player->origin); },
      std::less(), [](const Account* player) -> std::string_view { return player->row.name.key; });
  for (const Account* player : players) *rows.add_players() = entry_for(*player, roster, reader);
}

Refusable<v1::Profile> profile_of(const std::string& name, Tables& tables, Roster& roster,
                                  std::int64_t unix_ms) {
  constexpr std::size_t most_scores = 100;
  const auto found = roster.player_called(name);
  if (!found) return tl::unexpected(found.error());
  const Account* const account = *found;
  v1::Profile profile;
  *profile.mutable_player() = roster.describe(*account, std::nullopt);
  profile.set_online(account->online());

  std::vector<const ScoreRow*> scores;
  scores.reserve(account->scores.size());
  for (const auto& [rules, score] : account->scores) scores.push_back(&score);
  std::ranges::stable_sort(scores, std::greater(), [](const ScoreRow* score) {
    return score->wins + score->draws + score->losses;
  });
  scores.resize(std::min(scores.size(), most_scores));
  for (const ScoreRow* score : scores) {
    v1::Profile::Score& written = *profile.add_scores();
    *written.mutable_ruleset() = wire::write(score->rules);
    *written.mutable_entry() = entry_of(profile.player(), *score, unix_ms);
    written.set_rated_unix_ms(score->rated_unix_ms);
  }
  for (const GameId& id : account->live_games) {
    const Table& table = *tables.find(id);
    if (!table.session.header().is_private) *profile.add_live_games() = entry_for(table, roster);
  }
  return profile;
}

}  // namespace inarow::server
