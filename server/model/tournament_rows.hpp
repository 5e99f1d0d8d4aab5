#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/rating/tally.hpp"
#include "server/model/community_rows.hpp"
#include "server/model/tournament/openings.hpp"

/// What the core stores of its tournaments.
namespace inarow::server {

struct TournamentRow {
  std::string id;
  std::string code;
  /// Nothing for the event of an `inarow match`.
  std::optional<PlayerId> organiser;
  std::uint64_t nonce = 0;
  v1::TournamentState state = v1::TOURNAMENT_STATE_OPEN;
  std::int64_t created_unix_ms = 0;
  /// Without its openings.
  v1::TournamentSettings plan;
  /// They are stored once: a later row without any leaves them as they are.
  Openings openings;
  /// Until it is over: whose quota it counts against, if anyone's.
  std::string address;
  /// As in `TournamentSummary`.
  bool paused = false;
  std::int64_t started_unix_ms = 0;
  std::int64_t next_round_unix_ms = 0;

  bool is_over() const { return state > v1::TOURNAMENT_STATE_RUNNING; }
};

struct EntrantRow {
  std::string tournament;
  /// From 0, in the order of entry.
  int number = 0;
  PlayerId player{};
};

/// Before the start, an entrant leaves the list, and those after them move up.
struct DropEntrant {
  std::string tournament;
  int number = 0;
};

/// An arbiter has removed a player, who may not enter again.
struct RemovalRow {
  std::string tournament;
  PlayerId player{};
};

/// What a person has said about taking part, and their seed. With neither, the row goes.
struct AttendanceRow {
  std::string tournament;
  PlayerId player{};
  v1::Attendance attendance = v1::ATTENDANCE_UNSPECIFIED;
  /// Their place in the tournament that gives the seeds, from 1; else 0.
  int seed = 0;

  bool is_empty() const { return attendance == v1::ATTENDANCE_UNSPECIFIED && seed == 0; }
  bool operator==(const AttendanceRow&) const = default;
};

/// What a ruling needs of a finished game. Only its id is stored with the ruling.
struct RuledGame {
  GameId id;
  int slot = 0;
  int round = 1;
  /// These two go by the colours at its end.
  BySide<PlayerId> players;
  Result result = Result::voided;
  /// The side that was A at the start.
  Side opener = Side::a;

  bool operator==(const RuledGame&) const = default;
};

/// As `v1::Ruling`. These are only ever added, and keep their order.
struct RulingRow {
  std::string tournament;
  v1::Ruling::Kind kind = v1::Ruling::KIND_UNSPECIFIED;
  PlayerId by{};
  std::int64_t unix_ms = 0;
  std::string note;
  std::optional<PlayerId> subject;
  std::optional<RuledGame> game;
  /// What `game` counts as, by its colours at the end.
  Result result = Result::voided;
  int round = 0;
  Millis break_time{};

  bool operator==(const RulingRow&) const = default;
};

/// Two entrants, by number, who meet for some games; `first` is A in the first.
struct Pairing {
  int round = 1;
  int first = 0;
  /// Nothing for a bye.
  std::optional<int> second;

  bool operator==(const Pairing&) const = default;
};

struct RoundRow {
  std::string tournament;
  /// All of one round, and at least one.
  std::vector<Pairing> pairings;
};

/// What the end of a game has done to the standings. It is committed with that game.
struct TallyRow {
  std::string tournament;
  int pairing = 0;
  Tally tally;
  int games_finished = 0;
  double llr = 0;
};

/// An entrant's results in an arena.
struct Sheet {
  Tally tally;
  int points = 0;
  /// Wins running.
  int streak = 0;
};

/// It is committed with each of their games.
struct SheetRow {
  std::string tournament;
  int entrant = 0;
  Sheet sheet;
  /// In the whole arena. It is not read back.
  int games_finished = 0;
};

/// What a ladder rates: an entrant, from one change of their program to the next.
struct VersionRow {
  std::string tournament;
  /// From 0, over all the ladder's entrants.
  int number = 0;
  PlayerId player{};
  std::string name;
  /// The player's games from this slot on are its own.
  int first_slot = 0;
  /// Which of the plan's anchors it is.
  std::optional<int> anchor;
  /// When it entered, or 0 if that is not known.
  std::int64_t since_unix_ms = 0;
  /// For a player's last version: the name and the time of an upload that could not start, unless
  /// they have been ready since. Such an upload ends no version, so going back costs no rating.
  std::string unable_name;
  std::int64_t unable_unix_ms = 0;
};

/// What a ladder's game shows of a player.
struct LadderSeat {
  PlayerId player{};
  /// Among their versions, from 1.
  int version = 0;
  /// As the game began. Nothing before the version's first result.
  std::optional<Rating> rating;
};

/// All the games between two of those, of which `first` is the lower. It is committed with each.
struct RivalryRow {
  std::string tournament;
  int first = 0;
  int second = 0;
  /// For the first, without `pairs`.
  Tally tally;
  /// Where they have yet to play their last opening from its other side.
  std::optional<int> return_slot;
  /// In the whole ladder. It is not read back.
  int games_finished = 0;
};

struct StoredLadder {
  std::vector<VersionRow> versions;
  std::vector<RivalryRow> rivalries;
  int games_finished = 0;
  /// The first even one after those of the finished games.
  int next_slot = 0;
};

struct SlotResult {
  int slot = 0;
  /// These go by the sides at the start.
  Result result = Result::voided;
  BySide<PlayerId> players;
  /// They were not there when it began.
  BySide<bool> missed;
};

struct StoredTournament {
  TournamentRow row;
  std::vector<PlayerId> entrants;
  std::vector<Pairing> pairings;
  /// Read from the games that count, in the order that they ended.
  std::vector<SlotResult> results;
  std::set<PlayerId> removed;
  std::vector<AttendanceRow> attendance;
  std::vector<RulingRow> rulings;
  /// A ladder has this in place of `pairings` and `results`.
  StoredLadder ladder;
};

/// What the core must know of the stored tournaments before it makes a ruling or a tournament.
struct Precedents {
  /// The one that the request names, if there is such a one: its row, rulings and latest round.
  std::optional<TournamentRow> tournament;
  std::vector<RulingRow> rulings;
  int round = 0;
  /// For a ruling: the game that it names, if that has ended and counts in that tournament.
  std::optional<RuledGame> game;
  /// For seeds: those of its standings who were not removed, best first.
  std::vector<PlayerId> order;
  /// Of the season that a new one is for: its events, and their organisers and arbiters.
  int season_events = 0;
  std::set<PlayerId> season_arbiters;
};

}  // namespace inarow::server
