#include "server/store/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

/// In the order of v1::TournamentState.
constexpr std::array<std::string_view, 5> state_names{"unspecified", "open", "running", "finished",
                                                      "stopped"};

/// In the order of AccountKind.
constexpr std::array<std::string_view, 5> kind_names{"player", "set_aside", "house", "barred",
                                                     "deleted"};

int take_coordinate(std::string_view& text, char after) {
  return static_cast<int>(
      std::clamp<std::int64_t>(take_number(text, after), -1, Ruleset::max_side));
}

Cell take_cell(std::string_view& text) {
  return {take_coordinate(text, ','), take_coordinate(text, ';')};
}

void append_cells(std::string& text, std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    append_number(text, cell.row, ',');
    append_number(text, cell.col, ';');
  }
}

template <class Enum>
Enum stored_as(std::span<const std::string_view> names, const std::string& name) {
  if (const auto value = named<Enum>(names, name)) return *value;
  throw Damage("a row has the unknown value " + in_quotes(name));
}

}  // namespace

std::string insertion(const std::string& table, const std::string& columns) {
  std::string marks = "?";
  for (auto commas = std::ranges::count(columns, ','); commas > 0; --commas) marks += ", ?";
  return fmt::format("INSERT INTO {} ({}) VALUES ({})", table, columns, marks);
}

std::string replacement(const char* table, const std::string& key, const std::string& others) {
  std::string changes;
  std::istringstream names(others);
  for (std::string name; std::getline(names >> std::ws, name, ',');) {
    changes += fmt::format("{0}{1} = excluded.{1}", changes.empty() ? "" : ", ", name);
  }
  return fmt::format("{} ON CONFLICT ({}) DO UPDATE SET {}", insertion(table, key + ", " + others),
                     key, changes);
}

void change_live_game(sql::Statement& statement) {
  statement.run_on_one_row([] { throw Damage("a game in play is missing from the database"); });
}

std::int64_t number_from(sql::Connection& database, const std::string& query) {
  const auto statement = database.prepare(query);
  return statement->step() ? statement->number(0) : 0;
}

void append_number(std::string& text, std::int64_t number, char after) {
  std::array<char, 24> digits{};
  char* const end = std::to_chars(digits.data(), &digits.back(), number).ptr;
  *end = after;
  text.append(digits.data(), end + 1 - digits.data());
}

void append_move(std::string& text, const TimedMove& move) {
  append_number(text, move.cell.row, ',');
  append_number(text, move.cell.col, ',');
  append_number(text, move.time.count(), ';');
}

std::int64_t take_number(std::string_view& text, char after) {
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop == text.data() + text.size() || *stop != after) {
    throw Damage("a list of moves or pairings is unreadable");
  }
  text.remove_prefix(stop + 1 - text.data());
  return number;
}

TimedMove take_move(std::string_view& text) {
  return {{take_coordinate(text, ','), take_coordinate(text, ',')},
          checked_time(take_number(text, ';'))};
}

Millis checked_time(std::int64_t stored_ms) {
  const Millis stored{stored_ms};
  if (stored < Millis::zero() || stored > std::chrono::years{10})
    throw Damage("a time is impossible");
  return stored;
}

void Binder::bind_nulls(int count) {
  for (; count > 0; --count) statement_.bind_null();
}

void Binder::bind(AccountKind kind) {
  bind(std::string(kind_names.at(static_cast<std::size_t>(kind))));
}

AccountKind RowReader::account_kind() { return stored_as<AccountKind>(kind_names, text()); }

std::optional<std::string> RowReader::optional_text() {
  const bool null = statement_.is_null(index_);
  std::string value = text();
  return null ? std::nullopt : std::optional(std::move(value));
}

TokenHash RowReader::token_hash() {
  const std::string bytes = text();
  TokenHash hash{};
  if (bytes.size() != hash.size()) throw Damage("a token's hash is incomplete");
  std::ranges::copy(bytes, hash.begin());
  return hash;
}

std::int64_t RowReader::unix_ms() {
  const std::int64_t stored = number();
  if (stored < 0 || stored >= std::int64_t{1} << 50U) throw Damage("a date is impossible");
  return stored;
}

v1::Player RowReader::player() {
  v1::Player player;
  player.set_name(text());
  player.set_bot(number<bool>());
  player.set_house(account_kind() == AccountKind::house);
  return player;
}

void Binder::bind(const TokenHash& hash) {
  statement_.bind_bytes({reinterpret_cast<const char*>(hash.data()), hash.size()});
}

void Binder::bind(const Settings& settings) {
  (*this)(settings.rules.name(), settings.clock.base, settings.clock.increment,
          settings.clock.per_move, settings.rated, settings.grace, settings.best_of);
}

int RowReader::count(int most) {
  const std::int64_t stored = number();
  if (stored < 0 || stored > most) throw Damage("a count is impossible");
  return static_cast<int>(stored);
}

Ruleset RowReader::ruleset() {
  const auto rules = Ruleset::parse(text());
  if (!rules) throw Damage(rules.error());
  return *rules;
}

// A braced list is evaluated from left to right, which these readers rely on.
Settings RowReader::settings() {
  const Settings read{ruleset(), {time(), time(), time()},       number<bool>(), time(),
                      {},        count(Settings::longest_series)};
  if (const auto clock = read.clock.checked(); !clock) throw Damage(clock.error());
  return read;
}

void Binder::bind(const std::vector<TimedMove>& moves) {
  std::string text;
  text.reserve(8 * moves.size());
  for (const TimedMove& move : moves) append_move(text, move);
  bind(text);
}

void Binder::bind(const std::vector<Cell>& cells) {
  std::string text;
  append_cells(text, cells);
  bind(text);
}

std::vector<Cell> RowReader::cells() {
  const std::string all = text();
  std::vector<Cell> cells;
  for (std::string_view rest = all; !rest.empty();) cells.push_back(take_cell(rest));
  return cells;
}

void Binder::bind(const GameRow& row) {
  const GameHeader& header = row.header;
  (*this)(header.id, header.settings, header.is_private);
  for (const Side side : both_sides) {
    (*this)(header.seats[side].player, header.seats[side].seek, row.clocks[side]);
  }
  bind(header.started_unix_ms);
  if (const auto& slot = header.tournament) {
    (*this)(slot->id, slot->number);
  } else {
    bind_nulls(2);
  }
  std::string chosen;
  for (const std::string& word : words_of(row.chosen, header.settings.rules)) chosen += word + ' ';
  (*this)(header.set_plies(), row.revision, row.moves, header.opener == Side::b, chosen);
  (*this)(header.series.wins.a, header.series.wins.b, header.series.draws, header.code);
  bind(header.tournament ? header.tournament->round : 1);
}

GameRow RowReader::game() {
  GameRow row{{text(), settings(), number<bool>()}};
  for (const Side side : both_sides) {
    row.header.seats[side] = {number<PlayerId>(), number<SeekId>()};
    row.clocks[side] = time();
  }
  row.header.started_unix_ms = number();
  const TournamentSlot slot{text(), number<int>(), number<int>()};
  if (!slot.id.empty()) row.header.tournament = slot;
  row.revision = number<Revision>();
  const std::string moves = text();
  for (std::string_view rest = moves; !rest.empty();) row.moves.push_back(take_move(rest));
  if (slot.id.empty()) {
    if (slot.opening_plies > std::ssize(row.moves)) throw Damage("a game has lost its first moves");
    for (int ply = 0; ply < slot.opening_plies; ++ply) {
      row.header.settings.start.push_back(row.moves[ply].cell);
    }
  }
  row.header.opener = number<bool>() ? Side::b : Side::a;
  const auto chosen = choices_in(text(), row.header.settings.rules);
  if (!chosen) throw Damage("a game has an unknown choice");
  row.chosen = *chosen;
  constexpr int most_games = 1 << 29;
  row.header.series = {{count(most_games), count(most_games)}, count(most_games)};
  row.header.code = text();
  const int round = count(most_games);
  if (row.header.tournament) row.header.tournament->round = round;
  return row;
}

void Binder::bind(const FinishedGameRow& row) {
  (*this)(row.game, std::string(to_string(row.ending.result)),
          std::string(to_string(row.ending.reason)), row.ended_unix_ms);
  if (const auto& ratings = row.ratings) {
    (*this)(ratings->a.before, ratings->a.after, ratings->b.before, ratings->b.after);
  } else {
    bind_nulls(4);
  }
  (*this)(row.walkover, std::string(to_string(row.ending.cause)));
}

Result RowReader::result() { return stored_as<Result>(result_names, text()); }

FinishedGameRow RowReader::finished_game() {
  FinishedGameRow row{game(), {result(), stored_as<Reason>(reason_names, text())}};
  row.ended_unix_ms = number();
  const bool rated = !statement_.is_null(index_);
  const BySide<RatingChange> ratings{{real(), real()}, {real(), real()}};
  if (rated) row.ratings = ratings;
  row.walkover = number<bool>();
  row.ending.cause = stored_as<EndCause>(end_cause_names, text());
  return row;
}

void Binder::bind(const TournamentRow& row) {
  (*this)(row.id, row.code, row.organiser, row.nonce, std::string(state_names.at(row.state)),
          row.created_unix_ms);
  statement_.bind_bytes(row.plan.SerializeAsString());
  (*this)(row.address, row.paused, row.started_unix_ms, row.next_round_unix_ms);
}

TournamentRow RowReader::tournament() {
  TournamentRow row{text(),
                    text(),
                    optional_number<PlayerId>(),
                    number<std::uint64_t>(),
                    stored_as<v1::TournamentState>(state_names, text()),
                    number()};
  if (!row.plan.ParseFromString(text()) || row.plan.games() == 0 || row.plan.games() > 1U << 30U ||
      !wire::read(row.plan.game())) {
    throw Damage("a tournament's settings are unreadable");
  }
  row.address = text();
  row.paused = number<bool>();
  row.started_unix_ms = unix_ms();
  row.next_round_unix_ms = unix_ms();
  return row;
}

void Binder::bind(const Openings& openings) {
  std::string text;
  for (int number = 0; number < openings.size(); ++number) {
    append_cells(text, openings.nth(number));
    text += '/';
  }
  bind(text);
}

Openings RowReader::openings() {
  const std::string all = text();
  Openings openings;
  for (std::string_view rest = all; !rest.empty(); rest.remove_prefix(1)) {
    while (!rest.starts_with('/')) openings.add_move(take_cell(rest));
    openings.end_opening();
  }
  return openings;
}

void Binder::bind(const std::vector<Pairing>& pairings) {
  std::string text;
  for (const Pairing& pairing : pairings) {
    append_number(text, pairing.first, ',');
    append_number(text, pairing.second.value_or(-1), ';');
  }
  (*this)(pairings.at(0).round, text);
}

std::vector<Pairing> RowReader::round() {
  const auto round = number<int>();
  const std::string all = text();
  std::vector<Pairing> pairings;
  for (std::string_view rest = all; !rest.empty();) {
    const auto first = static_cast<int>(take_number(rest, ','));
    const auto second = static_cast<int>(take_number(rest, ';'));
    pairings.push_back({round, first, second == -1 ? std::nullopt : std::optional(second)});
  }
  return pairings;
}

void Binder::bind(const Tally& tally) {
  (*this)(tally.wins, tally.draws, tally.losses);
  for (const int count : tally.pairs) bind(count);
}

Tally RowReader::tally() {
  Tally tally{number<int>(), number<int>(), number<int>()};
  for (int& count : tally.pairs) count = number<int>();
  return tally;
}

void Binder::bind(const ScoreRow& row) {
  (*this)(row.wins, row.draws, row.losses, row.rating.value, row.rating.deviation,
          row.rating.volatility, row.rated_unix_ms);
}

ScoreRow RowReader::score(PlayerId player, const Ruleset& rules) {
  return {player,  rules, number<int>(), number<int>(), number<int>(), {real(), real(), real()},
          number()};
}

Game replay(const GameRow& row) {
  auto game = row.replayed();
  if (!game) throw Damage("a game has an illegal move");
  if (game->opener() != row.header.opener) throw Damage("a game's players have the wrong colours");
  return std::move(*game);
}

}  // namespace inarow::server
