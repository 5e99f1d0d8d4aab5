#include "bot/tools/gomoku/duel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "bot/tools/gomoku/self_play.hpp"
#include "common/text/unicode.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

/// Games this long are nearly all draws, and would take most of the time.
constexpr int longest_game = 120;

std::unique_ptr<Engine> make_engine(const Ruleset& rules, SearchSettings settings) {
  settings.polish = false;
  return std::make_unique<Engine>(rules, settings, PlayerOptions{}.memory_bytes);
}

/// A's score. A side that finds its own loss resigns.
double play(Game game, const BySide<SearchSettings>& settings, std::uint64_t nodes,
            std::mt19937_64& random) {
  BySide<std::unique_ptr<Engine>> engines;
  for (const Side side : both_sides) engines[side] = make_engine(game.rules(), settings[side]);
  while (!game.over() && game.plies() < longest_game) {
    const auto [move, score] = think(*engines[game.to_move()], game, nodes, random);
    if (is_loss(score)) return game.to_move() == Side::a ? 0 : 1;
    (void)game.play(move);
  }
  if (game.verdict() == Verdict::a_wins) return 1;
  return game.verdict() == Verdict::b_wins ? 0 : 0.5;
}

/// The first side's score, from 0 to 1, over one opening played from both sides.
double play_pair(const SearchSettings& first, const SearchSettings& second, const Contest& contest,
                 std::mt19937_64& random) {
  const Game opening = random_opening(*make_engine(contest.rules, {}), 100, random);
  const double as_a = play(opening, {first, second}, contest.nodes, random);
  const double as_b = 1 - play(opening, {second, first}, contest.nodes, random);
  return (as_a + as_b) / 2;
}

struct Knob {
  std::string_view name;
  int SearchSettings::* field;
  /// A change large enough to show in the results.
  double step;
};

constexpr std::array knobs{Knob{"defence_cost", &SearchSettings::defence_cost, 20},
                           Knob{"threat_nodes", &SearchSettings::threat_nodes, 15},
                           Knob{"root_threat_nodes", &SearchSettings::root_threat_nodes, 40},
                           Knob{"futility_margin", &SearchSettings::futility_margin, 25},
                           Knob{"razor_margin", &SearchSettings::razor_margin, 45},
                           Knob{"base_moves", &SearchSettings::base_moves, 1.5},
                           Knob{"moves_a_ply", &SearchSettings::moves_a_ply, 1},
                           Knob{"base_shortfall", &SearchSettings::base_shortfall, 90},
                           Knob{"shortfall_a_ply", &SearchSettings::shortfall_a_ply, 45},
                           Knob{"rank_reduction", &SearchSettings::rank_reduction, 20},
                           Knob{"appeal_reduction", &SearchSettings::appeal_reduction, 20},
                           Knob{"singular_extension", &SearchSettings::singular_extension, 35},
                           Knob{"history_appeal", &SearchSettings::history_appeal, 80}};

}  // namespace

Parsed<SearchSettings> parse_settings(std::string_view changes) {
  SearchSettings settings;
  std::istringstream list{std::string(changes)};
  for (std::string name, number; std::getline(list, name, '=');) {
    const auto* const knob = std::ranges::find(knobs, name, &Knob::name);
    if (knob == knobs.end()) return tl::unexpected("no setting is called " + in_quotes(name));
    std::getline(list, number, ',');
    const auto value = parse_integer(number, 0, 10'000);
    if (!value) return tl::unexpected(value.error());
    settings.*knob->field = static_cast<int>(*value);
  }
  return settings;
}

std::string duel(const SearchSettings& challenger, const Contest& contest,
                 std::mt19937_64& random) {
  const int pairs = (contest.games + 1) / 2;
  double sum = 0;
  double squares = 0;
  for (int pair = 0; pair < pairs; ++pair) {
    const double score = play_pair(challenger, {}, contest, random);
    sum += score;
    squares += score * score;
  }
  const double mean = sum / pairs;
  const double error = 1.96 * std::sqrt(std::max(0.0, squares / pairs - mean * mean) / pairs);
  return fmt::format("{:.1f}% +/- {:.1f} in {} games", 100 * mean, 100 * error, 2 * pairs);
}

std::string climb(const Contest& contest, std::mt19937_64& random) {
  std::array<double, knobs.size()> values{};
  std::ranges::transform(knobs, values.begin(),
                         [](Knob knob) { return SearchSettings{}.*knob.field; });
  const auto rounded = [](double value) {
    return static_cast<int>(std::max(0L, std::lround(value)));
  };

  for (int played = 0; played < contest.games; played += 2) {
    std::array<double, knobs.size()> nudges{};
    SearchSettings up;
    SearchSettings down;
    for (std::size_t i = 0; i < knobs.size(); ++i) {
      nudges[i] = random() % 2 == 0 ? knobs[i].step : -knobs[i].step;
      up.*knobs[i].field = rounded(values[i] + nudges[i]);
      down.*knobs[i].field = rounded(values[i] - nudges[i]);
    }
    const double rate = 0.12 * (contest.games - played) / contest.games;
    const double lead = play_pair(up, down, contest, random) - 0.5;
    for (std::size_t i = 0; i < knobs.size(); ++i) values[i] += rate * lead * nudges[i];
  }
  std::string list;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    list += fmt::format("{}{}={}", i > 0 ? "," : "", knobs[i].name, rounded(values[i]));
  }
  return list;
}

}  // namespace inarow::search::gomoku::tuning
