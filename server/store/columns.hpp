#pragma once

#include <stdexcept>
#include <string>

#include "common/rules/game.hpp"
#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

/// Between the core's rows and SQL columns. Each group of columns is listed, written and read here,
/// side by side, so that the three stay in the same order.
namespace inarow::server {

/// A stored value that no inarow server can have written.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What anyone is shown of a player.
inline const std::string player_columns = "name, bot, kind";
inline const std::string settings_columns =
    "ruleset, base_ms, increment_ms, per_move_ms, rated, grace_ms, best_of";
inline const std::string game_columns_after_id =
    settings_columns +
    ", private, a, a_seek, a_clock_ms, b, b_seek, b_clock_ms, started_unix_ms, "
    "tournament, slot, opening_plies, revision, moves, opener_is_b, chosen, a_wins, b_wins, draws, "
    "code, round";
inline const std::string game_columns = "id, " + game_columns_after_id;
inline const std::string finished_game_columns =
    game_columns +
    ", result, reason, ended_unix_ms, a_rating_before, a_rating_after, b_rating_before, "
    "b_rating_after, walkover, cause";
inline const std::string score_columns =
    "wins, draws, losses, rating, deviation, volatility, rated_unix_ms";
inline const std::string tally_columns =
    "wins, draws, losses, pairs_0, pairs_1, pairs_2, pairs_3, pairs_4";
inline const std::string sheet_columns = "wins, draws, losses, points, streak";
inline const std::string rivalry_columns = "wins, draws, losses, return_slot";
inline const std::string tournament_columns =
    "id, code, organiser, nonce, state, created_unix_ms, plan, address, paused, started_unix_ms, "
    "next_round_unix_ms";

/// The numbers of at most ?3 games of player ?1, back along their chain from game ?2, or with 0
/// from the latest. A game that is not theirs, from a made-up cursor, leads nowhere.
inline const std::string games_of_player =
    "(WITH RECURSIVE chain(link, links) AS ("
    "SELECT CASE WHEN ?2 = 0 THEN game ELSE ?2 END, 1 FROM latest_games WHERE player = ?1 "
    "UNION ALL SELECT CASE WHEN a = ?1 THEN a_previous ELSE b_previous END, links + 1 "
    "FROM chain JOIN games ON number = link WHERE ?1 IN (a, b) AND links < ?3) "
    "SELECT link FROM chain WHERE link != ?2)";

/// `INSERT INTO table (columns) VALUES (?, ...)`.
std::string insertion(const std::string& table, const std::string& columns);
/// The same for the columns of the key and then the others, which replace those of a row that has
/// that key already.
std::string replacement(const char* table, const std::string& key, const std::string& others);

/// Runs a statement that must change one row of `live_games`. A move that was stored nowhere must
/// not be acknowledged, nor a game scored twice.
void change_live_game(sql::Statement& statement);

/// Moves are stored as text: "row,col,milliseconds;" for each. The `take_` functions read from the
/// front of `text`, and throw Damage.
void append_number(std::string& text, std::int64_t number, char after);
void append_move(std::string& text, const TimedMove& move);
std::int64_t take_number(std::string_view& text, char after);
TimedMove take_move(std::string_view& text);
Millis checked_time(std::int64_t stored_ms);

/// Binds a statement's parameters from left to right.
class Binder {
 public:
  explicit Binder(const sql::Prepared& statement) : statement_(*statement) { statement_.reset(); }

  template <class... Values>
  sql::Statement& operator()(const Values&... values) {
    (bind(values), ...);
    return statement_;
  }

 private:
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void bind(Number number) {
    statement_.bind_number(static_cast<std::int64_t>(number));
  }
  void bind(bool truth) { statement_.bind_truth(truth); }
  template <class Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind_nulls(1);
  }
  void bind_nulls(int count);
  void bind(double number) { statement_.bind_real(number); }
  void bind(Millis time) { bind(time.count()); }
  void bind(const std::string& text) { statement_.bind_text(text); }
  void bind(AccountKind kind);
  void bind(const TokenHash& hash);
  void bind(const Settings& settings);
  void bind(const std::vector<TimedMove>& moves);
  void bind(const std::vector<Cell>& cells);
  void bind(const GameRow& row);
  void bind(const FinishedGameRow& row);
  void bind(const TournamentRow& row);
  void bind(const ScoreRow& row);
  void bind(const Tally& tally);
  void bind(const Openings& openings);
  void bind(const std::vector<Pairing>& pairings);

  sql::Statement& statement_;
};

/// Reads the current row's columns from left to right. Throws Damage for an impossible value.
class RowReader {
 public:
  explicit RowReader(const sql::Prepared& statement) : statement_(*statement) {}

  template <class Number = std::int64_t>
  Number number() {
    return static_cast<Number>(statement_.number(index_++));
  }
  template <class Number>
  std::optional<Number> optional_number() {
    const bool null = statement_.is_null(index_);
    const auto value = number<Number>();
    return null ? std::nullopt : std::optional(value);
  }
  double real() { return statement_.real(index_++); }
  std::string text() { return statement_.text(index_++); }
  std::optional<std::string> optional_text();
  TokenHash token_hash();
  std::int64_t unix_ms();
  Millis time() { return checked_time(number()); }
  int count(int most);
  AccountKind account_kind();
  v1::Player player();
  Ruleset ruleset();
  Settings settings();
  std::vector<Cell> cells();
  Result result();
  GameRow game();
  FinishedGameRow finished_game();
  TournamentRow tournament();
  ScoreRow score(PlayerId player, const Ruleset& rules);
  Tally tally();
  Openings openings();
  /// A round's number and its pairings.
  std::vector<Pairing> round();

 private:
  sql::Statement& statement_;
  int index_ = 0;
};

/// Calls `read(RowReader&)` for each row that `query` selects with those parameters.
template <class Read, class... Parameters>
void for_each_row(sql::Connection& database, const std::string& query, Read read,
                  const Parameters&... parameters) {
  const auto statement = database.prepare(query);
  Binder{statement}(parameters...);
  while (statement->step()) {
    RowReader row(statement);
    read(row);
  }
}

/// For a statement that is run too seldom to be worth keeping prepared.
template <class... Parameters>
void run_once(sql::Connection& database, const std::string& text, const Parameters&... parameters) {
  const auto statement = database.prepare(text);
  Binder{statement}(parameters...).run();
}

/// The first column of the first row, or 0 if there is none.
std::int64_t number_from(sql::Connection& database, const std::string& query);

/// Plays a stored game through the engine. Throws Damage if it is impossible.
Game replay(const GameRow& row);

}  // namespace inarow::server
