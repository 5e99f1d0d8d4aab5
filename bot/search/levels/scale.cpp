#include "bot/search/levels/scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

struct Scale {
  /// Of levels 1 to 9.
  std::array<double, 9> skills;
  /// Of levels 1 to 10.
  std::array<int, 10> ratings;
  /// Of `random`, `easy`, `classic` and `hard`.
  std::array<int, 4> named_ratings;
};

constexpr Scale tictactoe_scale{{0.3, 0.65, 1, 1.55, 2.2, 2.95, 3.7, 4.4, 5},
                                {400, 475, 560, 593, 663, 731, 777, 829, 867, 877},
                                {276, 495, 867, 867}};
constexpr Scale four_scale{{0.22, 0.46, 0.69, 0.94, 1.72, 2.55, 3.25, 4.15, 5.95},
                           {400, 492, 580, 669, 772, 845, 932, 1037, 1142, 1142},
                           {100, 435, 672, 1142}};
constexpr Scale connect4_scale{{0.8, 1.4, 2.17, 3.06, 4.25, 5.4, 6.1, 7.33, 7.75},
                               {400, 496, 614, 758, 873, 984, 1100, 1231, 1367, 1487},
                               {100, 304, 539, 1153}};
constexpr Scale gomoku_scale{{2, 3.32, 4.5, 5.13, 5.48, 5.73, 5.95, 6.24, 6.77},
                             {400, 650, 912, 1064, 1273, 1458, 1703, 1855, 1980, 2100},
                             {100, 100, 100, 1782}};
constexpr Scale renju_scale{{2.6, 3.75, 4.75, 5.34, 5.65, 5.9, 6.17, 6.52, 7.25},
                            {400, 599, 791, 1080, 1345, 1661, 1931, 2088, 2220, 2497},
                            {100, 100, 100, 1935}};

const Scale& scale_for(const Ruleset& rules) {
  if (rules.gravity()) return connect4_scale;
  if (rules.k() <= 3) return tictactoe_scale;
  if (rules.k() == 4) return four_scale;
  return rules.renju() ? renju_scale : gomoku_scale;
}

std::size_t rung_of(Level level) {
  return static_cast<std::size_t>(level) - static_cast<std::size_t>(Level::one);
}

constexpr std::size_t fewest_games = 3;

double expected_score(double lead) { return 1 / (1 + std::pow(10, -lead / 400)); }

}  // namespace

double skill_of(Level level, const Ruleset& rules) {
  return scale_for(rules).skills.at(rung_of(level));
}

int rating_of(Level level, const Ruleset& rules) {
  const Scale& scale = scale_for(rules);
  if (level < Level::max) return scale.named_ratings.at(static_cast<std::size_t>(level));
  return level == Level::max ? scale.ratings.back() : scale.ratings.at(rung_of(level));
}

std::optional<int> rounded_skill_of(Level level, const Ruleset& rules) {
  if (level < Level::max) return std::nullopt;
  if (is_full_strength(level)) return top_skill + 1;
  return static_cast<int>(std::lround(skill_of(level, rules)));
}

std::string_view manner_of(Level level, const Ruleset& rules) {
  constexpr std::array<std::string_view, top_skill + 2> by_skill{
      "seldom blocks",
      "often misses a line, even its own",
      "often misses a diagonal",
      "blocks most lines, but walks into forks",
      "sees most forks coming",
      "sets traps, and falls for longer ones",
      "misses only long threats",
      "sees a long way ahead",
      "seldom goes wrong",
      "plays as well as it can"};
  constexpr std::array<std::string_view, 4> named{"plays anywhere", "makes mistakes",
                                                  "wins if it can, and blocks if it must",
                                                  "looks a few moves ahead"};
  const auto skill = rounded_skill_of(level, rules);
  return skill ? by_skill.at(*skill) : named.at(static_cast<std::size_t>(level));
}

std::optional<Level> close_match(std::span<const GameAgainst> games, const Ruleset& rules) {
  if (games.size() < fewest_games) return std::nullopt;
  games = games.last(std::min(games.size(), games_that_count));
  // The level whose rating would make these scores likeliest. A draw is added against the last
  // opponent, so that a run of wins or losses leads a few levels on and not to the scale's end.
  const auto surprise = [&](Level candidate) {
    const auto beyond_expectation = [&](const GameAgainst& game) {
      return game.score -
             expected_score(rating_of(candidate, rules) - rating_of(game.level, rules));
    };
    double sum = beyond_expectation({games.back().level, 0.5});
    for (const GameAgainst& game : games) sum += beyond_expectation(game);
    return std::abs(sum);
  };
  return std::ranges::min(numbered_levels, {}, surprise);
}

}  // namespace inarow::search
