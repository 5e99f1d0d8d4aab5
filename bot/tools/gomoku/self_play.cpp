#include "bot/tools/gomoku/self_play.hpp"

#include <cmath>
#include <memory>
#include <ostream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "common/text/unicode.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

int random_int(std::mt19937_64& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

/// Likelier near the middle.
int somewhere_along(int side, std::mt19937_64& random) {
  const int first = random_int(random, 0, side);
  return (first + random_int(random, 0, side - 1)) / 2;
}

/// By then the board is crowded and little is left to learn, so few games are played any further.
constexpr int usual_length = 90;
constexpr int games_to_a_long_one = 6;
constexpr int moves_to_a_mistake = 10;

Engine::Choice think(Engine& engine, const Game& game, std::uint64_t nodes,
                     std::mt19937_64& random) {
  Meter meter({.nodes = nodes});
  return engine.think(game, meter, random);
}

/// A few random marks: mostly close together, and otherwise scattered, as under swap2.
Game random_marks(const Ruleset& rules, std::mt19937_64& random) {
  Game game(rules);
  const Cell centre{somewhere_along(rules.height(), random),
                    somewhere_along(rules.width(), random)};
  const bool sparse = random_int(random, 0, 3) == 0;
  const int spread = sparse ? random_int(random, 5, 9) : random_int(random, 1, 4);
  for (int tries = random_int(random, 1, 9); tries > 0; --tries) {
    (void)game.play({centre.row + random_int(random, -spread, spread),
                     centre.col + random_int(random, -spread, spread)});
  }
  return game;
}

std::unique_ptr<Engine> engine_for(const Ruleset& rules) {
  return std::make_unique<Engine>(rules, SearchSettings{.polish = false},
                                  PlayerOptions{}.memory_bytes);
}

/// Random marks that a short search scores within `tolerance`.
Game random_opening(const Ruleset& rules, Score tolerance, std::mt19937_64& random) {
  const auto judge = engine_for(rules);
  // Rules that favour one side heavily may have no even opening.
  for (;; tolerance += 10) {
    Game game = random_marks(rules, random);
    if (game.over() || game.plies() == 0) continue;
    if (std::abs(think(*judge, game, 200, random).score) <= tolerance) return game;
  }
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Lesson& lesson) {
  out << lesson.rules.name();
  for (const auto& [played, best, score] : lesson.turns) {
    out << ' ' << played << ' ' << best << ' ' << score;
  }
  return out << '\n';
}

Lesson parse_lesson(const std::string& line) {
  const auto refuse = [&] {
    return std::runtime_error("not a self-play game: " + in_quotes(line));
  };
  std::istringstream words(line);
  std::string name;
  words >> name;
  const auto rules = Ruleset::parse(name);
  if (!rules) throw refuse();
  Lesson lesson{*rules};
  Game game(*rules);
  for (Lesson::Turn turn; words >> turn.played >> turn.best >> turn.score;) {
    if (!game.play({turn.played / rules->width(), turn.played % rules->width()})) throw refuse();
    lesson.turns.push_back(turn);
  }
  if (!words.eof()) throw refuse();
  return lesson;
}

std::optional<Spot> plausible_move(Evaluator& evaluator, std::mt19937_64& random) {
  const Position& position = evaluator.position();
  const Policy policy(evaluator);
  std::vector<Spot> moves;
  std::vector<double> odds;
  for (const Spot move : allowed(position, sensible_moves(position))) {
    moves.push_back(move);
    odds.push_back(std::exp(policy.appeal(move) / 150.0));
  }
  if (moves.empty()) return std::nullopt;
  return moves[std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(random)];
}

Lesson play_lesson(const Ruleset& rules, std::uint64_t nodes, std::mt19937_64& random) {
  const auto engine = engine_for(rules);
  const auto position = std::make_unique<Position>(rules);
  Evaluator evaluator(*position);
  const Geometry& geometry = position->geometry();
  Game game = random_opening(rules, 200, random);
  Lesson lesson{rules};
  for (const Cell cell : game.moves()) lesson.turns.push_back({geometry.spot(cell)});

  const int length = random() % games_to_a_long_one == 0 ? 2 * usual_length : usual_length;
  while (!game.over() && game.plies() < length) {
    position->follow(game);
    const auto [move, score] = think(*engine, game, nodes, random);
    const Spot best = geometry.spot(move);
    const bool stray = !is_decided(score) && random() % moves_to_a_mistake == 0;
    const Spot played = stray ? plausible_move(evaluator, random).value_or(best) : best;
    lesson.turns.push_back({played, best, score});
    if (evident_score(*position, 0)) break;
    (void)game.play(geometry.cell(played));
  }
  return lesson;
}

}  // namespace inarow::search::gomoku::tuning
