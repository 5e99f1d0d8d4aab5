#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "bot/search/gomoku/network/sight.hpp"
#include "bot/search/gomoku/score.hpp"

namespace inarow::search::gomoku {

/// The weights for one regime, with the parts of each profile added up beforehand.
struct Network {
  // The value of 1.0 at each stage. A product with a weight has a quarter of its input's unit.
  static constexpr int input_unit = 4096;
  static constexpr int layer_unit = input_unit / 4;
  static constexpr int state_unit = layer_unit / 4;

  struct Profiled {
    weights::Row state;
    weights::Row message;
  };

  /// Built when first asked for.
  static const Network& of(weights::Regime regime);
  explicit Network(weights::Regime regime);

  const std::vector<weights::Row>& rows = weights::learnt();
  /// By whose, then by profile.
  std::array<std::array<Profiled, Profile::count>, 2> profiles;
  /// By profile: whether it earns its cell a place in the second round.
  std::array<bool, Profile::count> sharp{};
  std::array<weights::Row, weights::rounds> silence;
  weights::Row relay_bias;
  std::array<weights::Row, 2> first_bias;
  weights::Row second_bias;
  weights::Row taste_bias;
};

/// What a pass of the network leaves behind.
struct Impression {
  /// Of each spot that was sighted.
  BySpot<weights::Row> states;
  /// What makes a good move here: a spot's appeal is the product of its state with this.
  weights::Row taste;
  /// How far off the network expects its score to be.
  Score doubt = 0;
  /// Room for the cells of the second round.
  BySpot<Sighting> sharp;
  /// All zero between passes.
  std::array<weights::Row, plane::size> messages;
};

/// The same pass, for one set of vector instructions.
struct Path {
  std::string_view name;
  Score (*run)(const Network& network, std::span<const Sighting> cells, Impression& impression);
};

/// Those that this processor can take, the fastest first.
const std::vector<Path>& paths();

}  // namespace inarow::search::gomoku
