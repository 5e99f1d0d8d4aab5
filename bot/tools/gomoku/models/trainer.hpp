#pragma once

#include <array>
#include <vector>

#include "bot/tools/gomoku/models/example.hpp"
#include "bot/tools/gomoku/models/parameters.hpp"

namespace inarow::search::gomoku::tuning {

/// The network of pass.cpp once more, in floating point and with its slopes. It is large.
class Trainer {
 public:
  /// What the policy's loss counts for beside the score's.
  static constexpr float policy_weight = 0.07F;

  /// Each is zero for a perfect answer.
  struct Losses {
    float score = 0;
    /// Minus the logarithm of the best move's probability.
    float policy = 0;
  };

  explicit Trainer(Parameters& parameters) : parameters_(parameters) {}

  Losses judge(const Example& example);
  /// Judges, and adds the slopes of the losses to the parameters'.
  Losses learn(const Example& example);

 private:
  struct Node {
    /// By whose.
    std::array<Learning*, 2> state_parts{};
    std::array<Learning*, 2> message_parts{};
    std::array<Learning*, direction_count> gates{};
    std::array<Floats, direction_count> heard;
    Floats state;
    /// Of the policy's loss, against the appeal of playing here.
    float appeal_slope = 0;
  };
  using Plane = std::array<Floats, plane::size>;

  void speak(const Example& example);
  void listen(const Sighting& cell, Node& node);
  void conclude(const Example& example);
  float choose(const Example& example);

  /// The slope against the taste.
  Floats blame_choice(const Example& example);
  void blame_conclusion(const Example& example, const Floats& taste_slope);
  void blame_listening(const Sighting& cell, const Node& node);
  void blame_speaking(const Sighting& cell, const Node& node);

  Floats feed(const Floats& inputs, int first_row);
  /// The slope against the inputs.
  Floats blame_feed(const Floats& inputs, int first_row, const Floats& slope);

  Parameters& parameters_;
  BySpot<Node> nodes_;
  Plane messages_{};
  /// Against what was heard, by direction.
  std::array<Plane, direction_count> heard_slopes_{};
  /// The places on the planes that the last example used.
  std::vector<int> spoken_;
  Learning mean_;
  Learning peak_;
  Floats first_{};
  Floats second_{};
  Floats taste_{};
  float guess_ = 0;
};

}  // namespace inarow::search::gomoku::tuning
