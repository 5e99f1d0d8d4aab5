#pragma once

#include <set>
#include <unordered_map>

#include "server/core/accounts/roster.hpp"
#include "server/core/game/first_moves.hpp"
#include "server/core/game/gallery.hpp"
#include "server/core/game/game_session.hpp"
#include "server/core/game/live_positions.hpp"
#include "server/core/game/time_served.hpp"
#include "server/model/deadlines.hpp"

namespace inarow::server {

/// A game and the people round it.
struct Table {
  struct OpenOffer {
    v1::Offer offer;
    Instant expires;
  };

  GameSession session;
  std::set<ConnectionId> spectators;
  /// While a tournament's game is in play: its followers, and its number among their games.
  Gallery* gallery = nullptr;
  int number_in_gallery = 0;
  std::optional<OpenOffer> offer;
  /// After the end: how it ended, and when the table is cleared at the latest.
  std::optional<v1::Ending> ending;
  Instant clear_at = never;
  /// When it is next looked at, which is no later than it is due.
  Instant deadline = never;
  /// While it is in play, by the sides at its start.
  BySide<Quotas::Claim> claims;
  /// Its position is among the `LivePositions`.
  bool is_guarded = false;
  LivePositions::Entry position;
  /// The next game of its series has begun by itself.
  bool is_followed = false;

  const GameId& id() const { return session.header().id; }
  PlayerId player(Side side) const { return session.header().seats[side].player; }
  const Ruleset& rules() const { return session.game().rules(); }
  const Settings& settings() const { return session.header().settings; }
  /// Two friends can come back to it after its end, by their invitation.
  bool is_kept() const { return !session.header().code.empty(); }
  /// It is over, and its best of several games is not.
  bool series_goes_on() const;
  /// A casual game against the house, in which advice wrongs nobody.
  bool is_friendly() const { return session.against_house() && !settings().rated; }
  /// Roughly what it costs to start or end, where a short game is 1.
  int weight() const { return 1 + session.game().plies() / 32; }
  std::optional<Side> side_of(const Account* account) const;
  Instant due() const;
};

/// The games in memory: those in play, and those just finished whose players are still around
/// or may come back.
/// Every change to a game is stored and announced here, and every game ends in `end`.
class Tables {
 public:
  /// Games that the server starts or ends unasked get this long for each unit of their weight.
  static constexpr std::chrono::microseconds pace{250};

  Tables(const Limits& limits, Environment& environment, Roster& roster, Quotas& quotas,
         Effects& effects)
      : limits_(limits),
        environment_(environment),
        roster_(roster),
        quotas_(quotas),
        effects_(effects) {}

  void restore(const Recovered& recovered, Instant now);

  /// Gives `header` its id and its time, and plays the legal moves of `opening`.
  Table& start(GameHeader header, std::span<const Cell> opening, Instant now);

  /// These two may exchange the players' sides.
  Refusable<> move(Table& table, Side side, const v1::Move& move, Instant now);
  void take_back(Table& table, Side asker, Instant now);

  // These are in endings.cpp.
  void finish(Table& table, Ending ending, Instant now);
  /// The player calls it off before their first move.
  void abort(Table& table, Side by, Instant now);
  /// Ends a tournament's game that is not to be played, and so counts nowhere else.
  void award(Table& table, Ending ending, Instant now);
  /// Has the games of a banned player, or those played from these addresses, lost in a moment.
  /// Returns how many there are.
  int expel(const Account& account);
  int expel(const std::set<std::string>& addresses);

  void open_offer(Table& table, Side by, v1::OfferKind kind, Instant now);
  void close_offer(Table& table, v1::Closure closure);
  void say(Table& table, Side by, const std::string& text);

  // Who sees a game. These are in audience.cpp.
  v1::Game snapshot(const Table& table, const Account* viewer, Instant now) const;
  Refusable<> watch(Connection& connection, Table& table);
  void unwatch(Connection& connection, const GameId& id);
  /// Sends a player their game, on that connection.
  void show(const Connection& player, const Table& table, Instant now);

  /// A player has signed in.
  void on_arrived(const Connection& connection, Instant now);
  /// Or has lost a connection. A browser does at each reload, so it `keeps_table` for a rematch.
  void on_left(Account& account, bool keeps_table, Instant now);

  // What follows a game's end. These are in afterwards.cpp.
  /// Starts the next game of the series. `table` is gone afterwards.
  void rematch(Table& table, Instant now);
  /// A player who does anything at a finished table that is kept is back at it.
  void sit_down(Account& account, Table& table);
  /// The player's latest game from the invitation with that code.
  const Table* find_series(const Account& account, const std::string& code);

  void start_turn(const TurnStart& turn, Instant now);
  /// Thousands of games can fall due at one moment, so they end a few at a time. Before a player
  /// acts in a game, `end_if_overdue` must therefore look at it.
  void expire(Instant now);
  void end_if_overdue(Table& table, Instant now);
  Instant next_deadline() const {
    return std::min(next_table_due(), slow_games_ > 0 ? served_.next_deadline() : never);
  }

  /// From now on no game may start.
  void drain() { draining_ = true; }
  bool draining() const { return draining_; }
  /// The games in play but for the slow ones, which do not mind a restart.
  std::size_t count_to_drain() const { return hurried_games_; }
  const LivePositions& positions() const { return positions_; }
  /// In no order.
  std::vector<const Table*> in_play() const;

  /// The tournament games that have ended since the last call.
  std::vector<std::pair<GameHeader, Result>> take_tournament_results() {
    return std::exchange(tournament_results_, {});
  }

  Table* find(const GameId& id);
  /// The game in memory that `seek` led this player to.
  Table* find(const Account& account, SeekId seek);
  const FirstMoves& first_moves() const { return first_moves_; }
  /// Ids begin with the time, so these are in order of age.
  const std::set<GameId>& public_games() const { return public_games_; }
  std::size_t transient_entries() const {
    return tables_.size() + public_games_.size() + deadlines_.size() + positions_.size();
  }

 private:
  static constexpr Rate pace_of_endings{Millis{4} / pace, Millis{4}};

  Instant next_table_due() const {
    return std::max(deadlines_.next(), endings_.allowed_at(pace_of_endings));
  }
  Table& seat(GameRow row);
  void note_position(Table& table);
  void expel(Table& table, Side side);
  /// `quitter` is whoever gave the game up, if anyone did.
  void end(Table& table, Ending ending, bool walkover, std::optional<Side> quitter, Instant now);
  /// After each write of a game in play.
  void begin_turn(Table& table, Instant now);
  void leave_out_players(const Table& table, std::vector<ConnectionId>& ids) const;
  std::vector<ConnectionId> spectators_of(const Table& table) const;
  v1::ServerMessage& tell_players(const Table& table, std::vector<ConnectionId> others = {});
  v1::ServerMessage& tell_everyone(const Table& table);
  void tell_act(const Table& table, const Act& act, Instant now);
  void tell_timing(const Table& table, Side about, Instant now);
  void mark_away(Table& table, Side side, Instant now);
  void excuse(const Table& table, Side side);
  void announce_turn(Table& table);
  void schedule(Table& table);

  void restore_kept(const FinishedGameRow& row, Instant now);
  /// Settles how long a table stays after its game's end.
  void linger(Table& table, Instant now);
  bool goes_on_by_itself(const Table& table, Instant now) const;
  bool has_company(const Account& account);
  void keep(Table& table, Instant until);
  void leave_last_game(Account& account);
  void leave_offers(const Account& account, Table& table);
  void clear(Table& table);

  const Limits& limits_;
  Environment& environment_;
  Roster& roster_;
  Quotas& quotas_;
  Effects& effects_;
  std::unordered_map<GameId, Table> tables_;
  std::set<GameId> public_games_;
  LivePositions positions_;
  Deadlines<GameId> deadlines_;
  Allowance endings_;
  FirstMoves first_moves_;
  TimeServed served_;
  std::size_t hurried_games_ = 0;
  std::size_t slow_games_ = 0;
  bool draining_ = false;
  std::vector<std::pair<GameHeader, Result>> tournament_results_;
};

}  // namespace inarow::server
