#include "bot/tools/gomoku/models/trainer.hpp"

#include <algorithm>
#include <cmath>

namespace inarow::search::gomoku::tuning {
namespace {

using weights::ceiling;
using weights::earshot;

Cell cell_of(const Sighting& cell) {
  const int from_origin = cell.place - plane::origin;
  return {from_origin / plane::width, from_origin % plane::width};
}

/// The sum of the two rows that lie `distance` from `here` along a line.
Floats either_side(const Floats* here, int direction, int distance) {
  const int step = distance * plane::steps[direction];
  return here[step] + here[-step];
}

}  // namespace

Floats Trainer::feed(const Floats& inputs, int first_row) {
  Floats layer{};
  for (int i = 0; i < weights::lanes; ++i) layer += parameters_[first_row + i].value * inputs[i];
  return layer;
}

Floats Trainer::blame_feed(const Floats& inputs, int first_row, const Floats& slope) {
  Floats input_slope{};
  for (int i = 0; i < weights::lanes; ++i) {
    if (inputs[i] == 0) continue;
    parameters_[first_row + i].slope += slope * inputs[i];
    input_slope[i] = dot(parameters_[first_row + i].value, slope);
  }
  return input_slope;
}

void Trainer::speak(const Example& example) {
  for (std::size_t i = 0; i < example.cells.size(); ++i) {
    const Sighting& cell = example.cells[i];
    Node& node = nodes_[i];
    for (int whose = 0; whose < 2; ++whose) {
      const int index = cell.outlooks[whose].profile.index();
      using enum weights::Use;
      node.state_parts[whose] = &parameters_.profile(example.regime, state, whose, index);
      node.message_parts[whose] = &parameters_.profile(example.regime, message, whose, index);
    }
    messages_[cell.place] = clipped(node.message_parts[0]->value + node.message_parts[1]->value,
                                    weights::message_ceiling);
  }
}

void Trainer::listen(const Sighting& cell, Node& node) {
  for (int direction = 0; direction < direction_count; ++direction) {
    node.gates[direction] = &parameters_.gate(cell.outlooks[0].crossing[direction],
                                              cell.outlooks[1].crossing[direction]);
  }
  Floats state = node.state_parts[0]->value + node.state_parts[1]->value;
  for (int direction = 0; direction < direction_count; ++direction) {
    Floats heard = parameters_[weights::silence].value;
    for (int distance = 1; distance <= earshot; ++distance) {
      heard += either_side(&messages_[cell.place], direction, distance) *
               parameters_[weights::distances + distance - 1].value;
    }
    node.heard[direction] = heard;
    state += heard * node.gates[direction]->value;
  }
  node.state = clipped(state, ceiling);
}

void Trainer::conclude(const Example& example) {
  Floats total{};
  Floats peak{};
  for (const Node& node : std::span(nodes_).first(example.cells.size())) {
    total += node.state;
    peak = lanewise([&](int i) { return std::fmax(peak[i], node.state[i]); });
  }
  mean_.value = clipped(total * (1.0F / weights::pool_divisor), ceiling);
  peak_.value = peak;
  first_ =
      clipped(parameters_[weights::first_bias + static_cast<int>(example.regime)].value +
                  feed(mean_.value, weights::first_from_sum) + feed(peak, weights::first_from_peak),
              ceiling);
  taste_ = parameters_[weights::taste_bias].value + feed(first_, weights::taste);
  second_ =
      clipped(parameters_[weights::second_bias].value + feed(first_, weights::second), ceiling);
  const float logit = dot(second_, parameters_[weights::output].value);
  guess_ = 1 / (1 + std::exp(-std::clamp(logit, -12.0F, 12.0F)));
}

float Trainer::choose(const Example& example) {
  for (Node& node : std::span(nodes_).first(example.cells.size())) node.appeal_slope = 0;
  if (example.choices == 0) return 0;
  const auto choices = std::span(nodes_).first(example.choices);
  BySpot<float> appeals;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    appeals[i] = dot(choices[i].state, taste_);
    for (int whose = 0; whose < 2; ++whose) {
      const int lane = example.trail.lane(whose, cell_of(example.cells[i]));
      appeals[i] += parameters_[example.trail.row(whose)].value[lane];
    }
  }
  const float top = std::ranges::max(std::span(appeals).first(choices.size()));
  float total = 0;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    appeals[i] = std::exp(std::fmax(appeals[i] - top, -30.0F));
    total += appeals[i];
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    choices[i].appeal_slope = policy_weight * (appeals[i] / total - (i == 0 ? 1.0F : 0.0F));
  }
  return std::log(total / appeals[0]);
}

Trainer::Losses Trainer::judge(const Example& example) {
  for (const int place : spoken_) {
    messages_[place] = {};
    for (Plane& slopes : heard_slopes_) slopes[place] = {};
  }
  spoken_.clear();
  for (const Sighting& cell : example.cells) spoken_.push_back(cell.place);

  speak(example);
  for (std::size_t i = 0; i < example.cells.size(); ++i) listen(example.cells[i], nodes_[i]);
  conclude(example);
  const float target = example.target;
  return {target * std::log(target / guess_) + (1 - target) * std::log((1 - target) / (1 - guess_)),
          choose(example)};
}

Floats Trainer::blame_choice(const Example& example) {
  Floats taste_slope{};
  for (std::size_t i = 0; i < example.choices; ++i) {
    const Node& node = nodes_[i];
    taste_slope += node.state * node.appeal_slope;
    for (int whose = 0; whose < 2; ++whose) {
      const int lane = example.trail.lane(whose, cell_of(example.cells[i]));
      parameters_[example.trail.row(whose)].slope[lane] += node.appeal_slope;
    }
  }
  return taste_slope;
}

void Trainer::blame_conclusion(const Example& example, const Floats& taste_slope) {
  const float error = guess_ - example.target;
  Learning& output = parameters_[weights::output];
  output.slope += second_ * error;
  const Floats second_slope = through_clip(output.value * error, second_, ceiling);
  parameters_[weights::second_bias].slope += second_slope;
  parameters_[weights::taste_bias].slope += taste_slope;
  const Floats first_slope = through_clip(blame_feed(first_, weights::second, second_slope) +
                                              blame_feed(first_, weights::taste, taste_slope),
                                          first_, ceiling);
  parameters_[weights::first_bias + static_cast<int>(example.regime)].slope += first_slope;
  mean_.slope = through_clip(blame_feed(mean_.value, weights::first_from_sum, first_slope),
                             mean_.value, ceiling);
  peak_.slope = blame_feed(peak_.value, weights::first_from_peak, first_slope);
}

void Trainer::blame_listening(const Sighting& cell, const Node& node) {
  // Where cells tie for the peak, the first takes its slope.
  const Floats from_peak = lanewise([&](int i) {
    const float unclaimed = peak_.slope[i];
    return node.state[i] == peak_.value[i] ? unclaimed : 0;
  });
  peak_.slope += from_peak * -1;
  const Floats slope = through_clip(
      mean_.slope * (1.0F / weights::pool_divisor) + from_peak + taste_ * node.appeal_slope,
      node.state, ceiling);
  for (Learning* const part : node.state_parts) part->slope += slope;
  Floats all_heard{};
  for (int direction = 0; direction < direction_count; ++direction) {
    node.gates[direction]->slope += slope * node.heard[direction];
    heard_slopes_[direction][cell.place] = slope * node.gates[direction]->value;
    all_heard += heard_slopes_[direction][cell.place];
  }
  parameters_[weights::silence].slope += all_heard;
}

/// A cell is heard by just those that it hears.
void Trainer::blame_speaking(const Sighting& cell, const Node& node) {
  const Floats& message = messages_[cell.place];
  Floats slope{};
  for (int distance = 1; distance <= earshot; ++distance) {
    Floats listeners{};
    for (int direction = 0; direction < direction_count; ++direction) {
      listeners += either_side(&heard_slopes_[direction][cell.place], direction, distance);
    }
    Learning& weight = parameters_[weights::distances + distance - 1];
    weight.slope += listeners * message;
    slope += listeners * weight.value;
  }
  slope = through_clip(slope, message, weights::message_ceiling);
  for (Learning* const part : node.message_parts) part->slope += slope;
}

Trainer::Losses Trainer::learn(const Example& example) {
  const Losses losses = judge(example);
  blame_conclusion(example, blame_choice(example));
  for (std::size_t i = 0; i < example.cells.size(); ++i)
    blame_listening(example.cells[i], nodes_[i]);
  for (std::size_t i = 0; i < example.cells.size(); ++i)
    blame_speaking(example.cells[i], nodes_[i]);
  return losses;
}

}  // namespace inarow::search::gomoku::tuning
