#include "bot/tools/lines/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <ranges>
#include <span>
#include <stdexcept>

#include "bot/search/lines/dispatch.hpp"
#include "bot/tools/lines/models/models.hpp"

namespace inarow::search::lines::tuning {
namespace {

/// How much of a position's target comes from how the game went on, and not from its own search.
constexpr float hindsight = 0.6F;
constexpr std::size_t batch_size = 512;
/// Keeps the engine's integer sums from overflowing: 64 inputs x 4096 x 1.9 x 4096 < 2^31.
constexpr float weight_limit = 1.9F;

struct Examples {
  std::vector<ValueExample> values;
  std::vector<PolicyExample> policies;
};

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

    if (auto example = PolicyExample::of(position, turn.best); example && !is_loss(turn.score)) {
      examples.policies.push_back(std::move(*example));
    }
    // Where fours alone win, the search finds that out and does not use the estimate.
    Meter unlimited({});
    if (!ThreatSearch(position, unlimited).find(0, Settings{}.threat_nodes)) {
      examples.values.emplace_back(position, target);
    }
  }
}

/// Adam, with weight decay, for a stretch of the model.
class Optimiser {
 public:
  Optimiser(int from, int to) : from_(from), to_(to) {}

  /// Moves `model` against `gradient`, and clears that.
  INAROW_FOR_EACH_CPU void step(Floats& model, Floats& gradient, float rate) {
    for (int i = from_; i < to_; ++i) {
      mean_[i] += 0.1F * (gradient[i] - mean_[i]);
      square_[i] += 0.005F * (gradient[i] * gradient[i] - square_[i]);
      // The large constant slows the parts that are seldom seen, whose gradients are mostly noise.
      const float change = mean_[i] / (std::sqrt(square_[i]) + 0.1F) + 0.1F * model[i];
      model[i] = std::clamp(model[i] - rate * change, -weight_limit, weight_limit);
      gradient[i] = 0;
    }
  }

 private:
  int from_;
  int to_;
  Floats mean_ = Floats(weights::size);
  Floats square_ = Floats(weights::size, 1);
};

template <class Example>
float mean_loss(std::span<const Example> examples, const Floats& model, Floats* gradient) {
  double sum = 0;
  for (const Example& example : examples) sum += example.loss(model, gradient);
  return static_cast<float>(sum / static_cast<double>(examples.size()));
}

/// The last twentieth of the examples is held out, to show overfitting.
template <class Example>
void train(std::span<Example> examples, Optimiser optimiser, int epochs, float rate, Floats& model,
           std::mt19937_64& random) {
  const auto held_out = examples.last(examples.size() / 20);
  const auto used = examples.first(examples.size() - held_out.size());
  const std::size_t batches = used.size() / batch_size;
  if (batches == 0) throw std::runtime_error("too few games to learn from");
  Floats gradient(weights::size);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::ranges::shuffle(used, random);
    float loss = 0;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      loss += mean_loss<Example>(used.subspan(batch * batch_size, batch_size), model, &gradient);
      const auto done =
          static_cast<float>(epoch * batches + batch) / static_cast<float>(epochs * batches);
      optimiser.step(model, gradient, rate * (1 - done));
    }
    fmt::print(stderr, "  epoch {}: loss {:.4f}, held out {:.4f}\n", epoch + 1,
               loss / static_cast<float>(batches), mean_loss<Example>(held_out, model, nullptr));
  }
}

void write(const Floats& model, std::ostream& out) {
  out << "// Written by `tune-lines fit`, in the layout of weights.hpp.\n";
  for (std::size_t i = 0; i < model.size(); ++i) {
    const bool ends_row = (i + 1) % weights::lanes == 0 || i + 1 == model.size();
    out << std::lround(model[i] * weights::unit) << (ends_row ? ",\n" : ",");
  }
}

}  // namespace

void fit(const std::vector<Lesson>& lessons, int epochs, std::mt19937_64& random,
         std::ostream& out) {
  Examples examples;
  std::map<Ruleset, Position> boards;
  for (const Lesson& lesson : lessons) {
    add_examples(lesson, boards.try_emplace(lesson.rules, lesson.rules).first->second, examples);
  }
  Floats model(weights::size);
  randomise_evaluation(model, random);
  fmt::print(stderr, "evaluation, from {} positions\n", examples.values.size());
  train<ValueExample>(examples.values, {0, weights::part_appeal}, epochs, 0.003F, model, random);
  // The policy is linear, and settles sooner.
  fmt::print(stderr, "policy, from {} positions\n", examples.policies.size());
  train<PolicyExample>(examples.policies, {weights::part_appeal, weights::size}, 1 + epochs / 6,
                       0.02F, model, random);
  write(model, out);
}

}  // namespace inarow::search::lines::tuning
