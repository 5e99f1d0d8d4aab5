#include "common/protocol/wire.hpp"

#include <algorithm>
#include <limits>

#include "common/rules/notation.hpp"

namespace inarow {

std::string code_name(v1::ErrorCode code) {
  constexpr std::string_view prefix = "ERROR_CODE_";
  if (!v1::ErrorCode_IsValid(code)) return "unknown";
  return ascii_lower(v1::ErrorCode_Name(code)).substr(prefix.size());
}

std::string_view offer_name(v1::OfferKind kind) {
  switch (kind) {
    case v1::OFFER_KIND_DRAW: return "draw";
    case v1::OFFER_KIND_TAKEBACK: return "takeback";
    case v1::OFFER_KIND_REMATCH: return "rematch";
    default: return "unknown";
  }
}

bool has_unknown_rule(const v1::Ruleset& rules) {
  v1::Ruleset known;
  known.set_width(rules.width());
  known.set_height(rules.height());
  known.set_k(rules.k());
  known.set_gravity(rules.gravity());
  known.set_exact(rules.exact());
  return has_more_than(rules, known);
}

tl::unexpected<Refusal> newer_client_needed() {
  return refuse(v1::ERROR_CODE_NEWER_CLIENT_NEEDED,
                "that game has a rule that this client does not know: a newer one is needed");
}

Refusal refusal_of(IllegalMove cause, Cell cell, const Ruleset& rules) {
  const auto code = [cause] {
    switch (cause) {
      case IllegalMove::off_board: return v1::ERROR_CODE_OFF_BOARD;
      case IllegalMove::occupied: return v1::ERROR_CODE_OCCUPIED;
      case IllegalMove::column_full: return v1::ERROR_CODE_COLUMN_FULL;
      case IllegalMove::floating: return v1::ERROR_CODE_FLOATING;
      case IllegalMove::game_over: break;
    }
    return v1::ERROR_CODE_GAME_OVER;
  }();
  return {code, explain(cause, cell, rules)};
}

namespace wire {

// The protocol lists results and reasons in our order, after its own "unspecified".
static_assert(v1::RESULT_VOID == static_cast<int>(Result::voided) + 1);
static_assert(v1::REASON_PROTOCOL == static_cast<int>(Reason::protocol) + 1);

std::uint32_t write(Millis time) {
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(time.count(), 0, std::numeric_limits<std::uint32_t>::max()));
}

v1::Side write(Side side) { return side == Side::a ? v1::SIDE_A : v1::SIDE_B; }
v1::Reason write(Reason reason) { return static_cast<v1::Reason>(static_cast<int>(reason) + 1); }

v1::Cell write(Cell cell) {
  v1::Cell message;
  message.set_row(cell.row);
  message.set_col(cell.col);
  return message;
}

void write(Cell cell, Millis time, v1::PlayedMove& message) {
  message.mutable_cell()->set_row(cell.row);
  message.mutable_cell()->set_col(cell.col);
  message.set_time_ms(write(time));
}

v1::Ruleset write(const Ruleset& rules) {
  v1::Ruleset message;
  message.set_width(rules.width());
  message.set_height(rules.height());
  message.set_k(rules.k());
  message.set_gravity(rules.gravity());
  message.set_exact(rules.exact());
  return message;
}

v1::Settings write(const Settings& settings) {
  v1::Settings message;
  *message.mutable_ruleset() = write(settings.rules);
  v1::Clock& clock = *message.mutable_clock();
  clock.set_base_ms(write(settings.clock.base));
  clock.set_increment_ms(write(settings.clock.increment));
  clock.set_per_move_ms(write(settings.clock.per_move));
  message.set_rated(settings.rated);
  message.set_grace_ms(write(settings.grace));
  return message;
}

v1::Error write(const Refusal& refusal) {
  v1::Error message;
  message.set_code(refusal.code);
  message.set_reason(refusal.reason);
  message.set_retry_after_ms(write(refusal.retry_after));
  return message;
}

v1::Ending write(Ending ending, const Game& game,
                 const std::optional<BySide<RatingChange>>& ratings, std::int64_t ended_unix_ms) {
  v1::Ending message;
  message.set_result(static_cast<v1::Result>(static_cast<int>(ending.result) + 1));
  message.set_reason(write(ending.reason));
  for (const Cell cell : game.winning_cells()) *message.add_line() = write(cell);
  if (ratings) {
    for (const Side side : both_sides) {
      auto& change = side == Side::a ? *message.mutable_a_rating() : *message.mutable_b_rating();
      change.set_before((*ratings)[side].before);
      change.set_after((*ratings)[side].after);
    }
  }
  message.set_ended_unix_ms(ended_unix_ms);
  return message;
}

std::optional<Side> read(v1::Side side) {
  if (side == v1::SIDE_A) return Side::a;
  if (side == v1::SIDE_B) return Side::b;
  return std::nullopt;
}

std::optional<Reason> read(v1::Reason reason) {
  if (reason < 1 || reason > std::ssize(reason_names)) return std::nullopt;
  return static_cast<Reason>(reason - 1);
}

std::optional<Cell> read(const v1::Cell& cell) {
  if (!cell.has_row() || !cell.has_col()) return std::nullopt;
  return Cell{cell.row(), cell.col()};
}

Refusable<Ruleset> read(const v1::Ruleset& rules) {
  if (has_unknown_rule(rules)) {
    return refuse(v1::ERROR_CODE_BAD_RULESET,
                  "the game has a rule from a later version of inarow: update the older side");
  }
  const auto made =
      Ruleset::make(rules.width(), rules.height(), rules.k(), rules.gravity(), rules.exact());
  if (!made) return refuse(v1::ERROR_CODE_BAD_RULESET, made.error());
  return *made;
}

Refusable<Settings> read(const v1::Settings& settings) {
  const auto rules = read(settings.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  const v1::Clock& times = settings.clock();
  const auto clock = TimeControl{Millis{times.base_ms()}, Millis{times.increment_ms()},
                                 Millis{times.per_move_ms()}}
                         .checked();
  if (!clock) return refuse(v1::ERROR_CODE_BAD_CLOCK, clock.error());
  return Settings{*rules, *clock, settings.rated(), Millis{settings.grace_ms()}};
}

Refusal read(const v1::Error& error) {
  return {error.code(), error.reason(), Millis{error.retry_after_ms()}};
}

std::optional<Ending> read(const v1::Ending& ending) {
  const int result = ending.result();
  if (result < 1 || ending.reason() < 1) return std::nullopt;
  return Ending{
      result > std::ssize(result_names) ? Result::unknown : static_cast<Result>(result - 1),
      read(ending.reason()).value_or(Reason::unknown)};
}

std::optional<BySide<RatingChange>> read_ratings(const v1::Ending& ending) {
  if (!ending.has_a_rating() || !ending.has_b_rating()) return std::nullopt;
  return BySide<RatingChange>{{ending.a_rating().before(), ending.a_rating().after()},
                              {ending.b_rating().before(), ending.b_rating().after()}};
}

bool fits(Ending ending, const Game& game) {
  if (const auto on_board = game.ending()) {
    return (ending.result == on_board->result || ending.result == Result::unknown) &&
           (ending.reason == on_board->reason || ending.reason == Reason::unknown);
  }
  return ending.reason != Reason::line && ending.reason != Reason::full;
}

Parsed<Game> replay(const v1::Game& snapshot) {
  const auto rules = read(snapshot.settings().ruleset());
  if (!rules) return tl::unexpected(rules.error().reason);
  Game game(*rules);
  for (const v1::PlayedMove& move : snapshot.moves()) {
    const auto cell = read(move.cell());
    if (!cell || !game.play(*cell)) return failure("a game has an illegal move");
  }
  const auto ending = read(snapshot.ending());
  if (snapshot.has_ending() ? !ending || !fits(*ending, game) : game.over()) {
    return failure("a game's result does not match its moves");
  }
  return game;
}

}  // namespace wire
}  // namespace inarow
