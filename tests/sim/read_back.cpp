#include "tests/sim/read_back.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "common/session/to_record.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/store/archive.hpp"
#include "tests/sim/standings.hpp"
#include "tests/sim/world.hpp"

namespace inarow::sim {
namespace {

using namespace server;

/// Making a database syncs the disk, so that is done once.
const std::string& empty_database() {
  static const std::string bytes = [] {
    const test::TempFolder folder;
    {
      const Store store(folder / "inarow.db");
    }
    return test::contents_of(folder / "inarow.db");
  }();
  return bytes;
}

/// Whether they have the same rows, in any order, as far as `fields` tells them apart.
template <class Row, class Fields>
bool same_rows(const std::vector<Row>& left, const std::vector<Row>& right, Fields fields) {
  return std::ranges::is_permutation(left, right, {}, fields, fields);
}

std::string text_of(const Settings& settings) { return wire::write(settings).SerializeAsString(); }

auto fields_of(const GameRow& row) {
  return std::tuple(snapshot_of(row, {}).SerializeAsString(), row.header.seats.a.player,
                    row.header.seats.b.player, row.header.opener, row.clocks, row.header.code);
}

auto fields_of(const Pairing& row) { return std::tie(row.round, row.first, row.second); }

auto fields_of(const SlotResult& row) {
  return std::tie(row.slot, row.result, row.players, row.missed);
}

auto fields_of(const VersionRow& row) {
  return std::tie(row.player, row.name, row.first_slot, row.since_unix_ms, row.unable_name,
                  row.unable_unix_ms);
}

auto fields_of(const RivalryRow& row) {
  return std::tie(row.first, row.second, row.tally, row.return_slot);
}

auto fields_of(const TournamentRow& row) {
  return std::tuple(row.id, row.code, row.address, row.organiser, row.nonce, row.state,
                    row.plan.SerializeAsString(), row.openings, row.paused, row.started_unix_ms,
                    row.next_round_unix_ms);
}

bool is_same_tournament(const StoredTournament& one, const StoredTournament& another) {
  const auto same = [](const auto& left, const auto& right) {
    const auto fields = [](const auto& row) { return fields_of(row); };
    return std::ranges::equal(left, right, {}, fields, fields);
  };
  return fields_of(one.row) == fields_of(another.row) && one.entrants == another.entrants &&
         one.removed == another.removed && one.rulings == another.rulings &&
         std::ranges::is_permutation(one.attendance, another.attendance) &&
         same(one.pairings, another.pairings) && same(one.results, another.results) &&
         same(one.ladder.versions, another.ladder.versions) &&
         same(one.ladder.rivalries, another.ladder.rivalries) &&
         one.ladder.next_slot == another.ladder.next_slot;
}

void check_recovered(const Recovered& read, const Recovered& expected) {
  require(read.players == expected.players, "players read back");
  require(std::ranges::is_permutation(read.devices, expected.devices), "devices read back");
  require(std::ranges::is_permutation(read.contacts, expected.contacts), "contacts read back");
  require(read.reports == expected.reports && read.actions == expected.actions &&
              read.notice == expected.notice,
          "reports, the log and the notice read back");
  require(same_rows(read.scores, expected.scores,
                    [](const ScoreRow& row) {
                      return std::tie(row.player, row.rules, row.wins, row.draws, row.losses,
                                      row.rating, row.rated_unix_ms);
                    }),
          "scores read back");
  require(std::ranges::is_permutation(read.bans, expected.bans), "bans read back");
  require(same_rows(read.invitations, expected.invitations,
                    [](const InvitationRow& row) {
                      return std::tuple(row.code, row.host, row.seek, text_of(row.settings),
                                        row.side, row.expires_unix_ms, row.address);
                    }),
          "invitations read back");
  require(same_rows(read.challenges, expected.challenges,
                    [](const ChallengeRow& row) {
                      return std::tuple(row.owner, row.seek, row.opponent, text_of(row.settings),
                                        row.expires_unix_ms, row.address);
                    }) &&
              same_rows(read.rematches, expected.rematches,
                        [](const RematchRow& row) {
                          return std::tuple(row.game, row.by, text_of(row.settings),
                                            row.expires_unix_ms, row.address);
                        }),
          "challenges and rematches read back");
  require(same_rows(read.games, expected.games, [](const GameRow& row) { return fields_of(row); }),
          "games in play read back");
  require(same_rows(read.games, expected.games,
                    [](const GameRow& row) {
                      const GameHeader& game = row.header;
                      return std::tie(game.id, game.seats.a.address, game.seats.b.address);
                    }) &&
              same_rows(read.spending, expected.spending,
                        [](const SpendingRow& row) {
                          return std::tie(row.address, row.kind, row.full_unix_ms);
                        }),
          "quotas read back");
  require(read.served == expected.served &&
              same_rows(read.games, expected.games,
                        [](const GameRow& row) { return std::tie(row.header.id, row.turn_began); }),
          "slow turns read back");
  require(std::ranges::equal(read.between_games, expected.between_games,
                             [](const auto& one, const auto& another) {
                               return fields_of(one.game) == fields_of(another.game);
                             }),
          "series read back");
  require(std::ranges::is_permutation(read.tournaments, expected.tournaments, is_same_tournament),
          "unfinished tournaments read back");
}

void check_archive(Archive& archive, const Holdings& expected) {
  std::size_t count = 0;
  for (std::int64_t number = 0; count < expected.games.size();) {
    const std::vector<v1::Game> games = archive.games_after(number);
    require(!games.empty(), "every finished game reads back");
    for (const v1::Game& game : games) {
      const FinishedGameRow& row = expected.games.at(count++);
      const auto record = to_record(game);
      require(record && record->id == row.game.header.id && record->ending == row.ending &&
                  record->ratings == row.ratings &&
                  std::ranges::equal(record->moves, row.game.moves, {}, {}, &TimedMove::cell) &&
                  std::ranges::equal(record->times, row.game.moves, {}, {}, &TimedMove::time),
              "a finished game reads back");
    }
  }
}

/// The simulated server has had the disk's, and the real one would have these.
void check_precedents(Archive& archive, const Events& events, const v1::ClientMessage& request) {
  const Precedents read = archive.serve({.request = request}).precedents.value();
  const Precedents expected = events.precedents(request);
  const auto fields = [](const Precedents& each) {
    return std::tie(each.tournament.value().state, each.rulings, each.round, each.game,
                    each.season_events, each.season_arbiters);
  };
  require(
      fields(read) == fields(expected) && std::ranges::is_permutation(read.order, expected.order),
      "what a ruling or a new tournament depends on reads back");
}

void check_events(Archive& archive, const Holdings& expected) {
  if (expected.events.all().empty()) return;
  PlayersByName players;
  for (const PlayerRow& row : expected.unfinished.players) players[row.name.text] = row.id;
  for (const auto& [id, event] : expected.events.all()) {
    const v1::Tournament report = archive.ask(requests::get_tournament(id)).value().tournament();
    check_report(report, event, players);
    require(!report.has_sprt() || report.sprt().llr() == Bracket(event).table().llr,
            "a test's stored ratio is that of its games");
  }
  // These rest on the standings, so a wrong sum is named where it is made.
  for (const auto& [id, event] : expected.events.all()) {
    v1::ClientMessage request;
    if (const std::string& season = event.row.plan.season(); !season.empty()) {
      request.mutable_get_season()->set_name(season);
      check_season(archive.ask(request).value().season(), expected.events, players);
    }
    v1::TournamentSettings sequel = event.row.plan;
    sequel.set_seeded_by(id);
    check_precedents(archive, expected.events, requests::create_tournament(1, sequel));
    request.mutable_arbitrate()->set_tournament_id(id);
    // In an arena, its last game may have ended too late to count.
    for (const FinishedGameRow& row : expected.games) {
      if (row.game.header.tournament && row.game.header.tournament->id == id)
        request.mutable_arbitrate()->mutable_ruling()->set_game_id(row.game.header.id);
    }
    check_precedents(archive, expected.events, request);
  }
  const auto list = archive.answer({.request = requests::list_tournaments({.size = 500})});
  require(list.value().tournament_list().tournaments_size() == std::ssize(expected.events.all()),
          "every tournament is listed");
}

}  // namespace

Recovered ReadBack::reopen(const Holdings& expected) {
  const bool is_new = !folder_;
  const std::string path = (is_new ? folder_.emplace() : *folder_) / "inarow.db";
  if (is_new) {
    std::ofstream(path, std::ios::binary) << empty_database();
    store_.emplace(path, Store::Durability::crash);
  }
  for (const auto& batch : std::exchange(unwritten_, {})) store_->commit(batch);
  // Held open, so that the store leaves its log behind, as it does in a crash.
  Archive archive(path);
  store_.emplace(path, Store::Durability::crash);
  check_recovered(store_->recovered(), expected.unfinished);
  check_archive(archive, expected);
  check_events(archive, expected);
  return store_->take_recovered();
}

}  // namespace inarow::sim
