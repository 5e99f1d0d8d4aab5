#include "bot/tools/gomoku/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <ostream>
#include <ranges>
#include <span>
#include <stdexcept>

#include "bot/tools/gomoku/models/trainer.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

/// How much of a position's target comes from how the game went on, and not from its own search.
constexpr float hindsight = 0.7F;
constexpr std::size_t batch_size = 384;
constexpr float top_rate = 0.006F;
/// One game in this many is held out, to show overfitting.
constexpr std::size_t games_to_a_check = 40;

using Examples = std::vector<Example>;

/// Walks back through a game, so that each position's target can draw on the next one's.
void add_examples(const Lesson& lesson, Position& position, Examples& examples) {
  for (const Lesson::Turn& turn : lesson.turns) position.play(turn.played);
  std::optional<float> later;
  for (const Lesson::Turn& turn : std::views::reverse(lesson.turns)) {
    position.undo();
    if (turn.best == no_spot) continue;
    const auto logit = static_cast<float>(std::clamp(turn.score, -max_estimate, max_estimate));
    float target = 1 / (1 + std::exp(-logit / score_per_logit));
    const bool forced = must_block(position);
    if (later && turn.played == turn.best && !is_decided(turn.score)) {
      target = std::lerp(target, 1 - *later, forced ? 1 : hindsight);
    }
    later = target;
    if (forced || evident_score(position, 0)) continue;

    // Where fours alone win, the search finds that out and does not ask the network.
    Meter unlimited({});
    if (ThreatSearch(position, unlimited).find(0, SearchSettings{}.threat_nodes)) continue;
    examples.emplace_back(position, target, is_loss(turn.score) ? no_spot : turn.best);
  }
}

class MeanLosses {
 public:
  void add(const Example& example, Trainer::Losses losses) {
    score_ += losses.score;
    policy_ += losses.policy;
    ++examples_;
    choices_ += example.choices > 0 ? 1 : 0;
  }
  std::string text() const {
    return fmt::format("score {:.4f}, policy {:.3f}", score_ / examples_, policy_ / choices_);
  }

 private:
  double score_ = 0;
  double policy_ = 0;
  double examples_ = 0;
  double choices_ = 0;
};

}  // namespace

void fit(const std::vector<Lesson>& lessons, int epochs, std::mt19937_64& random,
         std::ostream& out) {
  Examples used;
  Examples held_out;
  std::map<Ruleset, Position> boards;
  for (std::size_t game = 0; const Lesson& lesson : lessons) {
    add_examples(lesson, boards.try_emplace(lesson.rules, lesson.rules).first->second,
                 game++ % games_to_a_check == 0 ? held_out : used);
  }
  const std::size_t batches = used.size() / batch_size;
  if (batches == 0) throw std::runtime_error("too few games to learn from");
  fmt::print(stderr, "learning from {} positions\n", used.size());

  Parameters parameters(random);
  const auto trainer = std::make_unique<Trainer>(parameters);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::ranges::shuffle(used, random);
    MeanLosses losses;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      for (const Example& example : std::span(used).subspan(batch * batch_size, batch_size)) {
        losses.add(example, trainer->learn(example));
      }
      // The rate rises over the first hundred steps, and falls to nothing at the last.
      const auto steps = static_cast<float>(epoch * batches + batch + 1);
      const float done = steps / static_cast<float>(epochs * batches);
      parameters.step(top_rate * std::min(steps / 100, 1 - done));
    }
    MeanLosses check;
    for (const Example& example : held_out) check.add(example, trainer->judge(example));
    fmt::print(stderr, "  epoch {}: {}; held out: {}\n", epoch + 1, losses.text(), check.text());
  }
  out << weights::to_file(parameters.stored());
}

}  // namespace inarow::search::gomoku::tuning
