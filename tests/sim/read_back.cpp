#include "tests/sim/read_back.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "common/session/to_record.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/model/tournament/report.hpp"
#include "server/store/archive.hpp"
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

std::string standings_of(v1::Tournament report) {
  report.mutable_summary()->clear_organiser();
  report.mutable_summary()->mutable_settings()->clear_title();
  report.clear_rulings();
  for (auto& standing : *report.mutable_standings()) standing.clear_player();
  if (report.has_sprt()) report.mutable_sprt()->clear_name();
  return report.SerializeAsString();
}

/// Worked out from the games alone.
std::string standings_of(const StoredTournament& stored) {
  const Bracket bracket(stored);
  std::vector<ListedEntrant> entrants(stored.entrants.size());
  for (const int number : bracket.table().removed) entrants[number].removed = true;
  return standings_of(report_of(summary_of(stored.row, {}, progress_of(bracket.table()), {}),
                                bracket.table(), entrants));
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
  require(same_rows(read.tournaments, expected.tournaments,
                    [](const StoredTournament& each) {
                      return std::tuple(each.row.code, each.row.address, each.row.organiser,
                                        each.row.nonce, each.row.plan.SerializeAsString(),
                                        each.row.openings, each.entrants, each.rulings,
                                        each.removed, standings_of(each));
                    }),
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
  if (expected.tournaments.empty()) return;
  for (const StoredTournament& stored : expected.tournaments) {
    const auto reply = archive.answer({.request = requests::get_tournament(stored.row.id)});
    require(standings_of(reply.value().tournament()) == standings_of(stored),
            "the stored standings are the sum of the games");
  }
  const auto list = archive.answer({.request = requests::list_tournaments({.size = 500})});
  require(list.value().tournament_list().tournaments_size() == std::ssize(expected.tournaments),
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
  return store_->take_recovered();
}

}  // namespace inarow::sim
