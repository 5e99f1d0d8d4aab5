#include "bot/tools/gomoku/examples.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <ranges>

#include "bot/tools/gomoku/example.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

/// How much of a position's score comes from how the game went on, and not from its own search.
constexpr float hindsight = 0.8F;
/// One game in this many is held out, to show overfitting.
constexpr std::uint64_t games_to_a_check = 50;
constexpr std::uint64_t longest_branch = 3;

float expected_score(Score score) {
  const auto logit = static_cast<float>(std::clamp(score, -max_estimate, max_estimate));
  return 1 / (1 + std::exp(-logit / score_per_logit));
}

}  // namespace

void ExampleWriter::write(const Lesson& lesson) {
  Board& board = boards_.try_emplace(lesson.rules, lesson.rules).first->second;
  Position& position = board.position;
  for (const Lesson::Turn& turn : lesson.turns) position.play(turn.played);
  // The game itself decides this, so that it is held out of every run.
  held_out_ = position.key() % games_to_a_check == 0;

  // Going back through the game lets each position's score draw on the next one's.
  std::optional<float> later;
  for (const Lesson::Turn& turn : std::views::reverse(lesson.turns)) {
    position.undo();
    if (turn.best == no_spot) continue;
    float score = expected_score(turn.score);
    if (later && turn.played == turn.best && !is_decided(turn.score)) {
      score = std::lerp(score, 1 - *later, must_block(position) ? 1 : hindsight);
    }
    later = score;
    write_position(position, score, is_loss(turn.score) ? no_spot : turn.best);
    if (is_decided(turn.score) || must_block(position)) continue;
    for (int branch = 0; branch < branches_; ++branch) write_branch(board);
  }
}

void ExampleWriter::write_branch(Board& board) {
  Position& position = board.position;
  const int start = position.plies();
  const int end = start + 1 + static_cast<int>(random_() % longest_branch);
  while ((position.plies() < end || must_block(position)) && !evident_score(position, 0)) {
    const auto move = plausible_move(board.evaluator, random_);
    if (!move) break;
    position.play(*move);
  }
  write_position(position, -1, no_spot);
  while (position.plies() > start) position.undo();
}

void ExampleWriter::write_position(Position& position, float score, Spot best) {
  // The search does not need the network where a move is forced, or where fours alone win.
  if (must_block(position) || evident_score(position, 0)) return;
  Meter unlimited({});
  if (ThreatSearch(position, unlimited).find(0, SearchSettings{}.threat_nodes)) return;

  auto example = Example::of(position, best);
  if (!example) return;
  example->score = score;
  example->held_out = held_out_;
  out_.write(reinterpret_cast<const char*>(&*example), sizeof(Example));
}

}  // namespace inarow::search::gomoku::tuning
