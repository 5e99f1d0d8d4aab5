#include "server/model/tournament/plan.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include <bit>
#include <set>
#include <tuple>
#include <utility>

#include "common/identity/name.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"
#include "server/model/game_settings.hpp"
#include "server/model/refusals.hpp"

namespace inarow::server {
namespace {

constexpr std::size_t most_title_characters = 60;
constexpr std::size_t most_description_characters = 2000;
constexpr std::size_t most_season_characters = 40;
constexpr std::uint32_t most_rounds = 100;
constexpr std::uint32_t most_playoffs = 10;
constexpr Millis longest_arena = std::chrono::days{1};
constexpr Millis longest_break = std::chrono::days{31};
constexpr Millis usual_no_show = std::chrono::minutes{2};

/// The size that `plan` would have with only the fields of `known` and its openings' cells.
std::size_t known_size(const v1::TournamentSettings& plan, const v1::TournamentSettings& known) {
  using google::protobuf::io::CodedOutputStream;
  const auto as_field = [](std::size_t size) {
    return 1 + CodedOutputStream::VarintSize64(size) + size;
  };
  std::size_t total = known.ByteSizeLong();
  for (const v1::Opening& opening : plan.openings()) {
    std::size_t moves = 0;
    for (const v1::Cell& move : opening.moves()) {
      moves += as_field(wire::write(Cell{move.row(), move.col()}).ByteSizeLong());
    }
    total += as_field(moves);
  }
  return total;
}

Refusable<> check_sprt(v1::TournamentSettings& plan) {
  if (!plan.has_sprt()) return {};
  v1::Sprt& sprt = *plan.mutable_sprt();
  if (plan.format() != v1::FORMAT_MATCH)
    return bad_request("an SPRT needs a match of two entrants");
  if (sprt.model() != v1::Sprt::MODEL_LOGISTIC) sprt.set_model(v1::Sprt::MODEL_NORMALIZED);
  if (sprt.alpha() == 0) sprt.set_alpha(Sprt{}.alpha);
  if (sprt.beta() == 0) sprt.set_beta(Sprt{}.beta);
  // Put positively, so that a NaN fails them.
  const bool ordered =
      -Sprt::most_elo <= sprt.elo0() && sprt.elo0() < sprt.elo1() && sprt.elo1() <= Sprt::most_elo;
  const auto is_risk = [](double chance) { return chance >= 1e-6 && chance < 0.5; };
  if (!ordered) {
    return bad_request(fmt::format("an SPRT's two Elo values must rise, within {} of 0",
                                   static_cast<int>(Sprt::most_elo)));
  }
  if (is_risk(sprt.alpha()) && is_risk(sprt.beta())) return {};
  return bad_request("an SPRT's alpha and beta must be above 0 and below 0.5");
}

Refusable<> check_ladder(const v1::TournamentSettings& plan) {
  constexpr int most_anchors = 16;
  constexpr int highest_anchor = 5000;
  if (!is_ladder(plan)) {
    return plan.anchors().empty() ? Refusable<>() : bad_request("only a ladder has anchors");
  }
  if (plan.games() != 2 || plan.size() != 0) {
    return bad_request("a ladder has two games a meeting, and no set number of entrants");
  }
  if (plan.start_unix_ms() != 0 || !plan.season().empty())
    return not_in_this_format("a ladder starts at once, and counts for no season");
  if (plan.anchors_size() > most_anchors) {
    return bad_request(fmt::format("a ladder may have {} anchors", most_anchors));
  }
  std::set<std::string> keys;
  for (const v1::Anchor& anchor : plan.anchors()) {
    const auto name = Name::parse(anchor.name());
    if (!name) return bad_request(name.error());
    if (!keys.insert(name->key).second) return bad_request(name->text + " is an anchor twice");
    const bool in_range = anchor.rating() >= 0 && anchor.rating() <= highest_anchor;
    if (!in_range)
      return bad_request(fmt::format("an anchor's rating is from 0 to {}", highest_anchor));
  }
  return {};
}

Refusable<> check_arena(const v1::TournamentSettings& plan, const Settings& game) {
  if (!is_arena(plan))
    return plan.duration_ms() == 0 ? Refusable<>()
                                   : not_in_this_format("only an arena has a duration");
  if (plan.duration_ms() == 0 || Millis{plan.duration_ms()} > longest_arena)
    return bad_request("an arena needs a duration, of up to " + format_duration(longest_arena));
  if (plan.games() != 1 || game.clock.slow())
    return not_in_this_format("an arena has one game a meeting, at less than an hour a move");
  return {};
}

Refusable<> check_knockout(const v1::TournamentSettings& plan) {
  if (plan.format() != v1::FORMAT_KNOCKOUT &&
      (plan.has_playoffs() || !plan.seeded_by().empty() || plan.top() != 0)) {
    return not_in_this_format("only a knock-out has playoffs and seeds");
  }
  if (plan.playoffs() > most_playoffs)
    return bad_request(fmt::format("a tie may have {} playoffs", most_playoffs));
  if (plan.top() == 1) return too_few_entrants(v1::ERROR_CODE_BAD_REQUEST);
  if (plan.top() != 0 && plan.seeded_by().empty())
    return bad_request("name the earlier tournament whose top players may enter");
  return {};
}

Refusable<> check_texts(v1::TournamentSettings& plan) {
  for (const auto& [what, text, most] :
       {std::tuple("title", plan.mutable_title(), most_title_characters),
        {"description", plan.mutable_description(), most_description_characters},
        {"season's name", plan.mutable_season(), most_season_characters}}) {
    if (count_characters(*text) > most) {
      return bad_request(fmt::format("a {} may have {} characters", what, most),
                         {.cause = v1::CAUSE_TEXT_LENGTH, .most = static_cast<std::int64_t>(most)});
    }
    const bool has_lines = text == plan.mutable_description();
    *text = std::string(trimmed(has_lines ? printable_lines(*text, most) : printable(*text)));
  }
  return {};
}

std::int64_t meetings_of(const v1::TournamentSettings& plan, std::int64_t entrants) {
  switch (plan.format()) {
    case v1::FORMAT_ARENA:
    case v1::FORMAT_LADDER: return 0;
    case v1::FORMAT_KNOCKOUT:
    case v1::FORMAT_GAUNTLET: return entrants - 1;
    case v1::FORMAT_SWISS: return entrants / 2 * rounds_of(plan, static_cast<int>(entrants));
    default: return entrants * (entrants - 1) / 2;
  }
}

Refusable<> check_part(const v1::TournamentSettings& plan, int entrants) {
  if (!plan.has_part()) return {};
  const int most = most_parts(plan, entrants);
  if (most == 0)
    return not_in_this_format("only a match, a round robin and a gauntlet can be played in parts");
  if (plan.part().number() < 1 || plan.part().number() > plan.part().count())
    return bad_request(fmt::format("the parts are numbered from 1 to {}", plan.part().count()));
  if (std::cmp_less_equal(plan.part().count(), most)) return {};
  return bad_request(
      fmt::format("{} pairs of games cannot be divided into {} parts", most, plan.part().count()));
}

}  // namespace

Refusable<> check_break(const v1::TournamentSettings& plan, Millis time) {
  const bool has_rounds = plan.format() == v1::FORMAT_SWISS ||
                          plan.format() == v1::FORMAT_KNOCKOUT ||
                          plan.format() == v1::FORMAT_ROUND_ROBIN;
  if (time > Millis::zero() && !has_rounds)
    return not_in_this_format("only a Swiss, a knock-out and a round robin have breaks");
  if (time > longest_break)
    return bad_request("a break may last " + format_duration(longest_break));
  return {};
}

Openings openings_of(const v1::TournamentSettings& plan) {
  Openings openings;
  for (const v1::Opening& opening : plan.openings()) {
    for (const v1::Cell& move : opening.moves()) {
      openings.add_move(wire::read(move).value_or(Cell{-1, -1}));
    }
    openings.end_opening();
  }
  return openings;
}

Refusable<> check_openings(const Openings& openings, const Ruleset& rules) {
  Game game(rules);
  for (int i = 0; i < openings.size(); ++i) {
    while (game.plies() > 0) game.undo();
    for (const Cell cell : openings.nth(i)) {
      if (const auto played = game.set_stone(cell); !played) {
        return bad_request(
            fmt::format("opening {}: {}", i + 1, explain(played.error(), cell, game)));
      }
    }
    if (game.over()) return bad_request(fmt::format("opening {} leaves nothing to play", i + 1));
  }
  return {};
}

v1::TournamentSettings without_openings(const v1::TournamentSettings& plan) {
  v1::TournamentSettings copy;
  copy.set_title(plan.title());
  copy.set_format(plan.format());
  // The server wrote this itself, when it checked the plan.
  *copy.mutable_game() = plan.game();
  copy.set_games(plan.games());
  copy.set_rounds(plan.rounds());
  copy.set_size(plan.size());
  copy.set_concurrency(plan.concurrency());
  copy.set_no_show_ms(plan.no_show_ms());
  copy.set_listed(plan.listed());
  copy.set_hidden(plan.hidden());
  copy.set_start_unix_ms(plan.start_unix_ms());
  copy.set_description(plan.description());
  copy.set_break_ms(plan.break_ms());
  copy.set_duration_ms(plan.duration_ms());
  copy.set_season(plan.season());
  if (plan.has_playoffs()) copy.set_playoffs(plan.playoffs());
  copy.set_seeded_by(plan.seeded_by());
  copy.set_top(plan.top());
  for (const v1::Anchor& anchor : plan.anchors()) {
    v1::Anchor& added = *copy.add_anchors();
    added.set_name(anchor.name());
    added.set_rating(anchor.rating());
  }
  if (plan.has_part()) {
    copy.mutable_part()->set_number(plan.part().number());
    copy.mutable_part()->set_count(plan.part().count());
  }
  if (plan.has_sprt()) {
    v1::Sprt& sprt = *copy.mutable_sprt();
    sprt.set_model(plan.sprt().model());
    sprt.set_elo0(plan.sprt().elo0());
    sprt.set_elo1(plan.sprt().elo1());
    sprt.set_alpha(plan.sprt().alpha());
    sprt.set_beta(plan.sprt().beta());
  }
  return copy;
}

Refusable<v1::TournamentSettings> checked_plan(const v1::TournamentSettings& asked,
                                               const Limits& limits) {
  const auto game = checked_settings(asked.game(), limits);
  if (!game) return tl::unexpected(game.error());
  if (auto legal = check_openings(openings_of(asked), game->rules); !legal)
    return tl::unexpected(legal.error());
  v1::TournamentSettings settings = without_openings(asked);
  if (asked.ByteSizeLong() > known_size(asked, settings) ||
      !v1::Sprt::Model_IsValid(asked.sprt().model())) {
    return unknown_setting();
  }
  if (settings.format() == v1::FORMAT_UNSPECIFIED || !v1::Format_IsValid(settings.format())) {
    return bad_request(
        "a tournament is a match, a round robin, a gauntlet, a Swiss, a knock-out, an arena or a "
        "ladder");
  }
  if (settings.rounds() > (settings.format() == v1::FORMAT_SWISS ? most_rounds : 0)) {
    return bad_request(fmt::format("only a Swiss has rounds, and at most {}", most_rounds));
  }
  if (settings.size() == 1) return too_few_entrants(v1::ERROR_CODE_BAD_REQUEST);
  if (settings.format() == v1::FORMAT_MATCH && settings.size() == 0) settings.set_size(2);
  if (settings.size() == 0) settings.set_size(settings.top());
  if (settings.games() == 0) settings.set_games(is_arena(settings) ? 1 : 2);
  if (settings.no_show_ms() == 0) settings.set_no_show_ms(wire::write(usual_no_show));
  if (Millis{settings.no_show_ms()} > limits.longest_grace) {
    return bad_request("an entrant can be waited for at most " +
                       format_duration(limits.longest_grace));
  }
  *settings.mutable_game() = wire::write(*game);
  const auto entrants = static_cast<int>(std::clamp(settings.size(), 2U, 1U << 20U));
  return check_entrants(settings, entrants, limits)
      .and_then([&] { return check_part(settings, entrants); })
      .and_then([&] { return check_texts(settings); })
      .and_then([&] { return check_break(settings, Millis{settings.break_ms()}); })
      .and_then([&] { return check_arena(settings, *game); })
      .and_then([&] { return check_knockout(settings); })
      .and_then([&] { return check_sprt(settings); })
      .and_then([&] { return check_ladder(settings); })
      .map([&] { return settings; });
}

int rounds_of(const v1::TournamentSettings& plan, int entrants) {
  if (plan.rounds() != 0) return static_cast<int>(plan.rounds());
  if (plan.format() != v1::FORMAT_SWISS && plan.format() != v1::FORMAT_KNOCKOUT) return 1;
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(entrants, 2) - 1)));
}

int playoffs_of(const v1::TournamentSettings& plan) {
  return plan.has_playoffs() ? static_cast<int>(plan.playoffs()) : 2;
}

std::int64_t games_of(const v1::TournamentSettings& plan, int entrants) {
  return plan.has_part() ? slots_of_part(plan, entrants).size()
                         : plan.games() * meetings_of(plan, entrants);
}

GameRun slots_of_part(const v1::TournamentSettings& plan, int entrants) {
  const std::int64_t pairs_a_meeting = (plan.games() + 1) / 2;
  const auto slot_after = [&](std::int64_t parts) {
    const std::int64_t pairs = most_parts(plan, entrants) * parts / plan.part().count();
    return static_cast<int>(pairs / pairs_a_meeting * plan.games() + pairs % pairs_a_meeting * 2);
  };
  return {slot_after(plan.part().number() - 1), slot_after(plan.part().number())};
}

GameRun games_of_meeting(const v1::TournamentSettings& plan, int entrants, int pairing) {
  const auto games = static_cast<int>(plan.games());
  if (!plan.has_part()) return {0, games};
  const auto [first, end] = slots_of_part(plan, entrants);
  return {std::clamp(first - pairing * games, 0, games),
          std::clamp(end - pairing * games, 0, games)};
}

int most_parts(const v1::TournamentSettings& plan, int entrants) {
  if (plan.format() == v1::FORMAT_SWISS || plan.format() == v1::FORMAT_KNOCKOUT) return 0;
  return static_cast<int>((plan.games() + 1) / 2 * meetings_of(plan, entrants));
}

Refusable<> check_entrants(const v1::TournamentSettings& plan, int entrants, const Limits& limits) {
  if (plan.format() == v1::FORMAT_MATCH && entrants > 2) {
    return bad_request(plan.has_sprt() ? "an SPRT has two entrants" : "a match has two entrants",
                       {.cause = v1::CAUSE_TOO_MANY_ENTRANTS, .most = 2});
  }
  if (entrants > limits.entrants) {
    return bad_request(fmt::format("a tournament may have {} entrants", limits.entrants),
                       {.cause = v1::CAUSE_TOO_MANY_ENTRANTS, .most = limits.entrants});
  }
  const std::int64_t games = plan.games() * meetings_of(plan, entrants);
  if (games <= limits.tournament_games) return {};
  return bad_request(fmt::format("{} entrants would play {} games, and a tournament may have {}",
                                 entrants, games, limits.tournament_games),
                     {.cause = v1::CAUSE_TOO_MANY_FIXTURES, .most = limits.tournament_games});
}

std::optional<Sprt> sprt_of(const v1::TournamentSettings& plan) {
  if (!plan.has_sprt() || plan.has_part()) return std::nullopt;
  const v1::Sprt& sprt = plan.sprt();
  const bool logistic = sprt.model() == v1::Sprt::MODEL_LOGISTIC;
  return Sprt{logistic ? Sprt::EloModel::logistic : Sprt::EloModel::normalized, sprt.elo0(),
              sprt.elo1(), sprt.alpha(), sprt.beta()};
}

}  // namespace inarow::server
