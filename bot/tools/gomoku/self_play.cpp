#include "bot/tools/gomoku/self_play.hpp"

#include <cmath>
#include <istream>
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

/// By then the board is crowded, and little is left to learn.
constexpr int longest_lesson = 110;
constexpr int moves_to_a_mistake = 10;

/// A move drawn by the policy's own odds, flattened so that unlikely ones come up too.
Spot plausible_move(Evaluator& evaluator, Spot best, std::mt19937_64& random) {
  const Position& position = evaluator.position();
  const Policy policy(evaluator);
  std::vector<Spot> moves;
  std::vector<double> odds;
  for (const Spot move : allowed(position, sensible_moves(position))) {
    moves.push_back(move);
    odds.push_back(std::exp(policy.appeal(move) / 150.0));
  }
  if (moves.empty()) return best;
  return moves[std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(random)];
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

Engine::Choice think(Engine& engine, const Game& game, std::uint64_t nodes,
                     std::mt19937_64& random) {
  Meter meter({.nodes = nodes});
  return engine.think(game, meter, random);
}

/// A few random marks close together, which a short search by `judge` scores within `tolerance`.
Game random_opening(Engine& judge, Score tolerance, std::mt19937_64& random) {
  const Ruleset& rules = judge.rules();
  // Rules that favour one side heavily may have no even opening.
  for (;; tolerance += 5) {
    Game game(rules);
    const Cell centre{somewhere_along(rules.height(), random),
                      somewhere_along(rules.width(), random)};
    const int spread = random_int(random, 2, 4);
    for (int tries = random_int(random, 2, 9); tries > 0; --tries) {
      (void)game.play({centre.row + random_int(random, -spread, spread),
                       centre.col + random_int(random, -spread, spread)});
    }
    if (game.over() || game.plies() < 2) continue;
    if (std::abs(think(judge, game, 400, random).score) <= tolerance) return game;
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

std::vector<Lesson> read_lessons(std::istream& in) {
  std::vector<Lesson> lessons;
  for (std::string line; std::getline(in, line);) lessons.push_back(parse_lesson(line));
  return lessons;
}

Lesson play_lesson(const Ruleset& rules, std::uint64_t nodes, std::mt19937_64& random) {
  const auto engine = std::make_unique<Engine>(rules, SearchSettings{.polish = false},
                                               PlayerOptions{}.memory_bytes);
  const auto position = std::make_unique<Position>(rules);
  Evaluator evaluator(*position);
  const Geometry& geometry = position->geometry();
  Game game = random_opening(*engine, 300, random);
  Lesson lesson{rules};
  for (const Cell cell : game.moves()) lesson.turns.push_back({geometry.spot(cell)});

  while (!game.over() && game.plies() < longest_lesson) {
    position->follow(game);
    const auto [move, score] = think(*engine, game, nodes, random);
    const Spot best = geometry.spot(move);
    const bool stray = !is_decided(score) && random() % moves_to_a_mistake == 0;
    lesson.turns.push_back({stray ? plausible_move(evaluator, best, random) : best, best, score});
    if (evident_score(*position, 0)) break;
    (void)game.play(geometry.cell(lesson.turns.back().played));
  }
  return lesson;
}

}  // namespace inarow::search::gomoku::tuning
