#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "bot/search/lines/position.hpp"
#include "bot/search/lines/weights.hpp"

/// The evaluation and the policy once more, in floating point and with their gradients.
namespace inarow::search::lines::tuning {

/// Laid out like `weights::learnt`.
using Floats = std::vector<float>;

struct ValueExample {
  struct Count {
    std::uint16_t part = 0;
    std::uint16_t times = 0;
  };

  ValueExample(const Position& position, float expected_score);

  /// The loss, which is zero for a perfect answer. Adds its gradient to `gradient`, if given.
  float loss(const Floats& model, Floats* gradient) const;

  /// The mover's, then the other side's.
  std::array<std::vector<Count>, 2> counts;
  float target;
};

/// Sets the evaluation's weights to small random values, from which they can learn.
void randomise_evaluation(Floats& model, std::mt19937_64& random);

struct PolicyExample {
  struct Move {
    std::array<std::uint16_t, 2> profiles{};
    std::array<std::uint8_t, 2> offsets{};
  };

  /// Nothing if the policy would not have been asked to choose `best`.
  static std::optional<PolicyExample> of(const Position& position, Spot best);

  /// Minus the logarithm of the best move's probability, with the gradient as above.
  float loss(const Floats& model, Floats* gradient) const;

  int situation = 0;
  /// The best is first.
  std::vector<Move> moves;
};

/// `weights::Parts`, computed once.
const weights::Parts& parts_of(int profile_index);

}  // namespace inarow::search::lines::tuning
