#include "common/protocol/wire.hpp"

#include <algorithm>
#include <limits>

#include "common/rules/notation.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow {
namespace {

struct RuleField {
  bool (v1::Ruleset::*get)() const;
  void (v1::Ruleset::*set)(bool);
};

/// In the order of Rule.
constexpr std::array<RuleField, all_rules.size()> rule_fields{{
    {&v1::Ruleset::gravity, &v1::Ruleset::set_gravity},
    {&v1::Ruleset::exact, &v1::Ruleset::set_exact},
    {&v1::Ruleset::renju, &v1::Ruleset::set_renju},
    {&v1::Ruleset::caro, &v1::Ruleset::set_caro},
    {&v1::Ruleset::pie, &v1::Ruleset::set_pie},
    {&v1::Ruleset::swap2, &v1::Ruleset::set_swap2},
    {&v1::Ruleset::rif, &v1::Ruleset::set_rif},
    {&v1::Ruleset::yamaguchi, &v1::Ruleset::set_yamaguchi},
    {&v1::Ruleset::soosyrv, &v1::Ruleset::set_soosyrv},
    {&v1::Ruleset::taraguchi, &v1::Ruleset::set_taraguchi},
}};

Variant variant_of(const v1::Ruleset& rules) {
  Variant variant;
  for (const Rule rule : all_rules) {
    variant = variant.with(rule, (rules.*rule_fields[static_cast<int>(rule)].get)());
  }
  return variant;
}

v1::Ruleset ruleset_of(int width, int height, int k, Variant variant) {
  v1::Ruleset message;
  message.set_width(width);
  message.set_height(height);
  message.set_k(k);
  for (const Rule rule : all_rules) {
    (message.*rule_fields[static_cast<int>(rule)].set)(variant.has(rule));
  }
  return message;
}

/// Of rules that cannot be made: finds the part at fault by leaving out the others.
RefusalDetails fault_in(const v1::Ruleset& rules) {
  constexpr int least = Ruleset::min_side;
  if (!Ruleset::make(rules.width(), rules.height(), least, {}))
    return {.cause = v1::CAUSE_BOARD_SIZE, .least = least, .most = Ruleset::max_side};
  if (Ruleset::make(rules.width(), rules.height(), rules.k(), {})) return {};
  return {.cause = v1::CAUSE_LINE_LENGTH,
          .least = least,
          .most = std::max(rules.width(), rules.height())};
}

}  // namespace

std::string_view offer_name(v1::OfferKind kind) {
  switch (kind) {
    case v1::OFFER_KIND_DRAW: return "draw";
    case v1::OFFER_KIND_TAKEBACK: return "takeback";
    case v1::OFFER_KIND_REMATCH: return "rematch";
    default: return "unknown";
  }
}

bool has_unknown_rule(const v1::Ruleset& rules) {
  return has_more_than(rules,
                       ruleset_of(rules.width(), rules.height(), rules.k(), variant_of(rules)));
}

namespace wire {
namespace {

template <class Theirs, class Ours>
constexpr Theirs write_enum(Ours value) {
  return static_cast<Theirs>(static_cast<int>(value) + 1);
}

template <class Ours>
std::optional<Ours> read_enum(int value, int last) {
  return value < 1 || value > last ? std::nullopt : std::optional(static_cast<Ours>(value - 1));
}

std::optional<std::vector<OpeningChoice>> read_chosen(const v1::Game& snapshot) {
  std::vector<OpeningChoice> chosen;
  int offers = 0;
  for (const int each : snapshot.chosen()) {
    const auto choice =
        read(static_cast<v1::Choice>(each), snapshot.count(), nth_of(snapshot.offers(), offers));
    if (!choice) return std::nullopt;
    if (choice->kind == ChoiceKind::offer) ++offers;
    chosen.push_back(*choice);
  }
  return chosen;
}

}  // namespace

// The protocol lists these values in our order, after its own "unspecified".
static_assert(v1::Result_MAX == write_enum<v1::Result>(Result::voided));
static_assert(v1::Reason_MAX == write_enum<v1::Reason>(Reason::protocol));
static_assert(v1::OfferKind_MAX == write_enum<v1::OfferKind>(OfferKind::rematch));
static_assert(v1::Turn::Step_MAX == write_enum<v1::Turn::Step>(Step::keep));
static_assert(v1::Choice_MAX == choice_names.size());
static_assert(v1::Action_MAX == game_action_count);
static_assert(v1::EndCause_ARRAYSIZE == end_cause_names.size());

std::uint32_t write(Millis time) {
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(time.count(), 0, std::numeric_limits<std::uint32_t>::max()));
}

v1::Side write(Side side) { return side == Side::a ? v1::SIDE_A : v1::SIDE_B; }
v1::Reason write(Reason reason) { return write_enum<v1::Reason>(reason); }
v1::Choice write(ChoiceKind kind) { return write_enum<v1::Choice>(kind); }
v1::Action write(GameAction action) { return write_enum<v1::Action>(action); }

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
  return ruleset_of(rules.width(), rules.height(), rules.k(), rules.variant());
}

v1::NamedOpening write(const NamedOpening& opening) {
  v1::NamedOpening message;
  message.set_code(opening.code);
  message.set_name(std::string(opening.name));
  return message;
}

void write_chosen(std::span<const OpeningChoice> chosen, v1::Game& snapshot) {
  for (const OpeningChoice& choice : chosen) {
    snapshot.add_chosen(write(choice.kind));
    if (choice.kind == ChoiceKind::count) snapshot.set_count(choice.count);
    if (choice.kind == ChoiceKind::offer) *snapshot.add_offers() = write(choice.cell);
  }
}

v1::Turn turn_of(const Game& game) {
  const Turn now = game.turn();
  v1::Turn turn;
  if (!game.over()) turn.set_actor(write(now.actor));
  turn.set_opener(write(game.opener()));
  turn.set_opening(!game.colours_are_settled());
  turn.set_step(write_enum<v1::Turn::Step>(now.step));
  turn.set_colour(write(now.colour));
  turn.set_neutral_plies(game.neutral_plies());
  turn.set_must_choose(now.must_choose);
  turn.set_square(now.square);
  turn.set_offer_count(now.offer_count);
  turn.set_most_offers(now.most_offers);
  for (const ChoiceKind kind : now.choices) turn.add_choices(write(kind));
  for (const auto& [cell, foul] : game.forbidden_cells()) *turn.add_forbidden() = write(cell);
  for (const Cell cell : game.offers()) *turn.add_offers() = write(cell);
  if (const auto named = named_opening(game)) *turn.mutable_named() = write(*named);
  if (now.allows(ChoiceKind::offer)) {
    for (const auto& group : Symmetries(game.moves()).grouped(stones_of(game).legal_moves())) {
      if (group.size() == 1) continue;
      v1::Turn::Cells& equivalent = *turn.add_equivalent();
      for (const Cell cell : group) *equivalent.add_cells() = write(cell);
    }
  }
  return turn;
}

v1::Actions actions_of(const Situation& situation) {
  v1::Actions message;
  const auto list = [&](std::optional<Side> seat, google::protobuf::RepeatedField<int>& into) {
    const GameActions available = available_actions(situation, seat);
    into.Reserve(available.size());
    for (int number = 0; number < game_action_count; ++number) {
      if (const auto action = static_cast<GameAction>(number); available.has(action))
        into.Add(write(action));
    }
  };
  list(Side::a, *message.mutable_a());
  list(Side::b, *message.mutable_b());
  list(std::nullopt, *message.mutable_spectator());
  return message;
}

v1::Clock write(const TimeControl& clock) {
  v1::Clock message;
  message.set_base_ms(write(clock.base));
  message.set_increment_ms(write(clock.increment));
  message.set_per_move_ms(write(clock.per_move));
  return message;
}

v1::Settings write(const Settings& settings) {
  v1::Settings message;
  *message.mutable_ruleset() = write(settings.rules);
  *message.mutable_clock() = write(settings.clock);
  message.set_rated(settings.rated);
  message.set_grace_ms(write(settings.grace));
  for (const Cell cell : settings.start) *message.add_start() = write(cell);
  message.set_best_of(settings.best_of);
  return message;
}

v1::Series write(const Series& series) {
  v1::Series message;
  message.set_a_wins(series.wins.a);
  message.set_b_wins(series.wins.b);
  message.set_draws(series.draws);
  return message;
}

v1::SeriesScore score_of(const Series& score, int best_of) {
  v1::SeriesScore message;
  message.set_a_wins(score.wins.a);
  message.set_b_wins(score.wins.b);
  message.set_draws(score.draws);
  message.set_goes_on(score.goes_on(best_of));
  return message;
}

v1::Error write(const Refusal& refusal) {
  v1::Error message;
  message.set_code(refusal.code);
  message.set_reason(refusal.reason);
  message.set_retry_after_ms(write(refusal.retry_after));
  const RefusalDetails& details = refusal.details;
  message.set_cause(details.cause);
  message.set_name(details.name);
  message.set_words(details.words);
  message.set_least(details.least);
  message.set_most(details.most);
  message.set_per_address(details.per_address);
  message.set_line(static_cast<std::uint32_t>(details.line));
  message.set_ply(static_cast<std::uint32_t>(details.ply));
  if (details.cell) *message.mutable_cell() = write(*details.cell);
  message.set_foul(details.foul);
  message.set_move_code(details.move_code);
  message.set_until_unix_ms(details.until_unix_ms);
  if (details.earlier) *message.mutable_earlier() = write(*details.earlier);
  return message;
}

v1::Ending write(Ending ending, const Game& game,
                 const std::optional<BySide<RatingChange>>& ratings, std::int64_t ended_unix_ms) {
  v1::Ending message;
  message.set_result(write_enum<v1::Result>(ending.result));
  message.set_reason(write(ending.reason));
  message.set_cause(static_cast<v1::EndCause>(game.ending().value_or(ending).cause));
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

std::optional<Reason> read(v1::Reason reason) { return read_enum<Reason>(reason, v1::Reason_MAX); }

std::optional<Cell> read(const v1::Cell& cell) {
  if (!cell.has_row() || !cell.has_col()) return std::nullopt;
  return Cell{cell.row(), cell.col()};
}

std::optional<Cell> read(const v1::Cell& cell, const Game& game) {
  const bool by_column = game.rules().gravity() && cell.has_col() && !cell.has_row();
  return by_column ? game.landing(cell.col()) : read(cell);
}

std::optional<OpeningChoice> read(v1::Choice choice, std::uint32_t count, const v1::Cell& offer) {
  const auto kind = read_enum<ChoiceKind>(choice, v1::Choice_MAX);
  if (kind == ChoiceKind::count) return OpeningChoice::count_of(static_cast<int>(count));
  if (kind != ChoiceKind::offer) return kind;
  const auto cell = read(offer);
  return cell ? std::optional(OpeningChoice::offer_of(*cell)) : std::nullopt;
}

std::optional<OfferKind> read(v1::OfferKind kind) {
  return read_enum<OfferKind>(kind, v1::OfferKind_MAX);
}

std::optional<Situation::Offer> read(const v1::Offer& offer) {
  const auto kind = read(offer.kind());
  if (!kind) return std::nullopt;
  return Situation::Offer{*kind, offered_by(offer)};
}

Refusable<Ruleset> read(const v1::Ruleset& rules) {
  if (has_unknown_rule(rules)) {
    return refuse(v1::ERROR_CODE_BAD_RULESET,
                  "the game has a rule from a later version of inarow: update the older side");
  }
  const auto made = Ruleset::make(rules.width(), rules.height(), rules.k(), variant_of(rules));
  if (!made) return refuse(v1::ERROR_CODE_BAD_RULESET, made.error(), fault_in(rules));
  return *made;
}

Refusable<TimeControl> read(const v1::Clock& times) {
  const auto clock = TimeControl{Millis{times.base_ms()}, Millis{times.increment_ms()},
                                 Millis{times.per_move_ms()}}
                         .checked();
  if (!clock) {
    const Millis most = times.per_move_ms() > 0 ? TimeControl::longest_move : TimeControl::longest;
    return refuse(v1::ERROR_CODE_BAD_CLOCK, clock.error(),
                  {.least = TimeControl::shortest.count(), .most = most.count()});
  }
  return *clock;
}

Refusable<Settings> read(const v1::Settings& settings) {
  const auto rules = read(settings.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  const auto clock = read(settings.clock());
  if (!clock) return tl::unexpected(clock.error());
  Settings known{*rules, *clock, settings.rated(), Millis{settings.grace_ms()}};
  if (settings.best_of() > Settings::longest_series) {
    return bad_request("a series is the best of at most " +
                       std::to_string(Settings::longest_series));
  }
  known.best_of = static_cast<int>(settings.best_of());
  if (settings.start().empty()) return known;
  Game game(*rules);
  for (const v1::Cell& move : settings.start()) {
    const Cell cell = read(move, game).value_or(Cell{-1, -1});
    if (const auto played = game.set_stone(cell); !played) {
      return bad_request(
          "the moves to start from: " + explain(played.error(), cell, game),
          with_illegal_move(played.error(), {.ply = game.plies() + 1, .cell = cell}));
    }
  }
  if (game.over()) {
    return bad_request("the moves to start from leave nothing to play",
                       {.cause = v1::CAUSE_FINISHED});
  }
  known.start = game.moves();
  return known;
}

Series read(const v1::Series& series) {
  // Their sum must not overflow.
  const auto bounded = [](std::uint32_t count) {
    return static_cast<int>(std::min(count, 1U << 28U));
  };
  return {{bounded(series.a_wins()), bounded(series.b_wins())}, bounded(series.draws())};
}

Refusal read(const v1::Error& error) {
  return {error.code(), error.reason(), {}, Millis{error.retry_after_ms()}};
}

std::optional<Ending> read(const v1::Ending& ending) {
  if (ending.result() < 1 || ending.reason() < 1) return std::nullopt;
  const bool is_known = v1::EndCause_IsValid(ending.cause());
  return Ending{read_enum<Result>(ending.result(), v1::Result_MAX).value_or(Result::unknown),
                read(ending.reason()).value_or(Reason::unknown),
                is_known ? static_cast<EndCause>(ending.cause()) : EndCause::none};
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

int set_plies(const v1::Game& snapshot) {
  const std::int64_t set = std::max<std::int64_t>(snapshot.tournament().opening_plies(),
                                                  snapshot.settings().start_size());
  return static_cast<int>(std::min<std::int64_t>(set, snapshot.moves_size()));
}

Parsed<Game> replay(const v1::Game& snapshot) {
  const auto rules = read(snapshot.settings().ruleset());
  if (!rules) return tl::unexpected(rules.error().reason);
  Game game(*rules);
  for (const v1::PlayedMove& move : snapshot.moves()) {
    const auto cell = read(move.cell());
    if (!cell || !game.set_stone(*cell)) return failure("a game has an illegal move");
  }
  if (!snapshot.chosen().empty()) {
    const auto chosen = read_chosen(snapshot);
    auto with_them = chosen ? game.with_chosen(*chosen) : std::nullopt;
    if (!with_them) return failure("a game has an impossible choice");
    game = std::move(*with_them);
  }
  const auto ending = read(snapshot.ending());
  if (snapshot.has_ending() ? !ending || !fits(*ending, game) : game.over()) {
    return failure("a game's result does not match its moves");
  }
  return game;
}

}  // namespace wire
}  // namespace inarow
