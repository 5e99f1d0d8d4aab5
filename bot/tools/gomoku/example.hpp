#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "bot/search/gomoku/network/sight.hpp"

namespace inarow::search::gomoku::tuning {

/// A position as the trainer reads it. trainer/examples.py has the same layout.
///
/// All examples have one size, so that they can be batched. On a larger board an example shows the
/// square in which the marks are.
struct Example {
  static constexpr int side = 15;
  static constexpr int margin = weights::earshot;
  static constexpr int side_with_margins = side + 2 * margin;

  enum class Content : std::uint8_t {
    /// Free, and too far from every mark for the network to see it.
    unsighted,
    /// Free, but a threat rules it out.
    sighted,
    /// Free, and one of the moves that the policy chooses from.
    candidate,
    movers_mark,
    waiters_mark,
    off_the_board,
  };

  /// Nothing if the marks are spread too widely.
  static std::optional<Example> of(const Position& position, Spot best_move);

  /// The mover's expected score, from 0 to 1. It is negative if the position was not searched.
  float score = -1;
  /// The search's choice, counted in reading order within the square. It is negative if unknown.
  std::int16_t best = -1;
  weights::Regime regime = weights::Regime::plain;
  /// Whether it is kept for checking what was learnt.
  bool held_out = false;
  /// The mover's crossing on each cell of the square, then the other side's.
  std::array<std::array<Crossing, side * side>, 2> crossings{};
  std::array<Content, side_with_margins * side_with_margins> contents{};
  std::array<std::uint8_t, 3> padding{};
};
static_assert(sizeof(Example) == 1440);

}  // namespace inarow::search::gomoku::tuning
