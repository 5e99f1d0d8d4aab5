#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/rating/glicko2.hpp"
#include "server/model/community_rows.hpp"
#include "server/model/tournament_rows.hpp"

/// What the core has stored, and gets back after a restart. These are plain values: the core knows
/// nothing of SQL, and the store nothing of the core's workings.
namespace inarow::server {

/// How much an address has used of something that it may take only at a rate.
struct SpendingRow {
  static constexpr int kinds = 3;

  std::string address;
  int kind = 0;
  /// When it will have all of it again. Nothing removes the row.
  std::optional<std::int64_t> full_unix_ms;
};

struct ScoreRow {
  PlayerId player{};
  Ruleset rules;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  /// As it stood after the last rated game, and when that ended.
  Rating rating;
  std::int64_t rated_unix_ms = 0;

  Rating rating_at(std::int64_t unix_ms) const {
    return aged(rating, Millis{unix_ms - rated_unix_ms} / std::chrono::days{1});
  }
};

struct InvitationRow {
  std::string code;
  PlayerId host{};
  SeekId seek{};
  Settings settings;
  Side side = Side::a;
  std::int64_t expires_unix_ms = 0;
  /// Whose quota it counts against, if anyone's.
  std::string address;
};

/// A slow challenge, which waits for players who are not online.
struct ChallengeRow {
  PlayerId owner{};
  SeekId seek{};
  PlayerId opponent{};
  Settings settings;
  std::int64_t expires_unix_ms = 0;
  /// Whose quota it counts against, if anyone's.
  std::string address;
};

struct DropChallenge {
  PlayerId owner{};
  SeekId seek{};
};

/// An offer of a rematch at a table that is kept.
struct RematchRow {
  GameId game;
  Side by = Side::a;
  /// Of the next game.
  Settings settings;
  std::int64_t expires_unix_ms = 0;
  /// Whose quota its maker's seat would count against, if anyone's.
  std::string address;
};

struct DropRematch {
  GameId game;
};

struct Seat {
  PlayerId player{};
  SeekId seek{};
  /// Whose quota it counts against, if anyone's. It is not stored with a finished game.
  std::string address;
};

struct TournamentSlot {
  std::string id;
  int number = 0;
  int opening_plies = 0;
  int round = 1;
};

/// What is settled when a game starts, but that the players may yet change colours.
struct GameHeader {
  GameId id;
  Settings settings;
  bool is_private = false;
  BySide<Seat> seats;
  std::int64_t started_unix_ms = 0;
  std::optional<TournamentSlot> tournament;
  /// The side that was A at the start.
  Side opener = Side::a;
  /// The score before this game.
  Series series;
  /// Of the invitation that began the series, if one did.
  std::string code;

  /// How many of the first moves the server made.
  int set_plies() const {
    return tournament ? tournament->opening_plies : static_cast<int>(settings.start.size());
  }
  BySide<PlayerId> players_at_start() const {
    return {seats[opener].player, seats[other(opener)].player};
  }
  /// For those who go by the sides at the start, as a tournament does.
  Result as_seated(Result result) const { return opener == Side::a ? result : exchanged(result); }
  /// For a tournament's game.
  SlotResult ended_with(Result result) const {
    return {tournament->number,
            as_seated(result),
            players_at_start(),
            {seats[opener].seek == SeekId::none, seats[other(opener)].seek == SeekId::none}};
  }
};

struct TimedMove {
  Cell cell;
  Millis time{};
};

/// A game in play. Clocks are stored as durations, so the time that the server is down is nobody's.
struct GameRow {
  GameHeader header;
  Revision revision{};
  std::vector<TimedMove> moves;
  BySide<Millis> clocks;
  std::vector<OpeningChoice> chosen;
  /// As its latest `SlowTurn` has it. Only recovery fills this in.
  Millis turn_began{};

  /// Nothing if a move or a choice is illegal.
  std::optional<Game> replayed() const {
    std::vector<Cell> stones(moves.size());
    std::ranges::transform(moves, stones.begin(), &TimedMove::cell);
    return inarow::replayed(header.settings.rules, stones, chosen);
  }

  /// Nothing but stones has been played: no choice and no takeback.
  bool is_straight() const { return static_cast<std::size_t>(revision) == moves.size(); }
};

/// A move that leaves the players their colours. Any other change rewrites the `GameRow`.
struct AddMove {
  GameId game;
  Revision revision{};
  TimedMove move;
  BySide<Millis> clocks;
};

/// How long the server has served in all its runs, as far as slow games need to know.
struct ServedRow {
  Millis time{};
};

/// When a slow game's turn began, in time served. It follows each `GameRow` or `AddMove` of one.
struct SlowTurn {
  GameId game;
  Millis began{};
};

/// Replaces the game's live row.
struct FinishedGameRow {
  GameRow game;
  Ending ending;
  std::optional<BySide<RatingChange>> ratings;
  std::int64_t ended_unix_ms = 0;
  /// A tournament's game that was awarded and not played. It counts there, and nowhere else.
  bool walkover = false;

  /// Whether it is in its players' scores, and in the public lists of games.
  bool counts() const {
    return !game.header.is_private && ending.result != Result::voided && !walkover;
  }
  bool series_goes_on() const {
    return game.header.series.after(ending.result).goes_on(game.header.settings.best_of);
  }
  /// The players of a slow series may never be here at the same time, to agree on the next game.
  bool series_goes_on_by_itself() const {
    return game.header.settings.clock.slow() && series_goes_on() && ending.result != Result::voided;
  }
};

struct DropInvitation {
  std::string code;
  /// Kept for a while, for whoever comes late with the code.
  v1::Invitation::Fate fate = v1::Invitation::FATE_WITHDRAWN;
};

/// A row is inserted, or replaces the one with its key.
using Write = std::variant<PlayerRow, ScoreRow, InvitationRow, DropInvitation, GameRow, AddMove,
                           FinishedGameRow, TournamentRow, EntrantRow, RoundRow, TallyRow, BanRow,
                           RemovalRow, ServedRow, SlowTurn, VersionRow, RivalryRow, SpendingRow,
                           DeviceRow, DropDevice, ContactRow, ReportRow, DropReport, ActionRow,
                           NoticeRow, ChallengeRow, DropChallenge, RematchRow, DropRematch,
                           DropEntrant, AttendanceRow, RulingRow, SheetRow>;

struct Recovered {
  /// In order of id.
  std::vector<PlayerRow> players;
  std::vector<ScoreRow> scores;
  std::vector<BanRow> bans;
  std::vector<SpendingRow> spending;
  std::vector<InvitationRow> invitations;
  /// Their moves are legal and do not end the game.
  std::vector<GameRow> games;
  /// The unfinished ones, and those that are over with games still in play.
  std::vector<StoredTournament> tournaments;
  /// Who started as A and B in the latest finished games that were not void, oldest first.
  std::vector<BySide<PlayerId>> meetings;
  /// The last games of the latest invitations that have none in play, oldest first, and then any
  /// other games of `rematches`.
  std::vector<FinishedGameRow> between_games;
  std::vector<RematchRow> rematches;
  std::vector<ChallengeRow> challenges;
  Millis served{};
  std::vector<DeviceRow> devices;
  std::vector<ContactRow> contacts;
  /// These two are in order of number.
  std::vector<ReportRow> reports;
  std::vector<ActionRow> actions;
  std::string notice;
};

}  // namespace inarow::server
