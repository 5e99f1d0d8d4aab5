#pragma once

#include "common/rules/openings/phase.hpp"

/// The first five stones keep to ever larger squares, and after each the other player may swap. In
/// place of the fifth, an X who has not just swapped may offer ten.
namespace inarow::openings::taraguchi {

enum : std::uint8_t { first, swap_1, second, swap_2, third, swap_3, fourth, swap_4, fifth, swap_5 };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .square = 1, .stone = swap_1},
    Phase{.actor = Side::b, .step = Step::choose, .square = 3, .stone = swap_2, .swap = second},
    Phase{.actor = Side::b, .step = Step::place, .square = 3, .stone = swap_2},
    Phase{.actor = Side::a, .step = Step::choose, .square = 5, .stone = swap_3, .swap = third},
    Phase{.actor = Side::a, .step = Step::place, .square = 5, .stone = swap_3},
    Phase{.actor = Side::b, .step = Step::choose, .square = 7, .stone = swap_4, .swap = fourth},
    Phase{.actor = Side::b, .step = Step::place, .square = 7, .stone = swap_4},
    Phase{.actor = Side::a,
          .step = Step::choose,
          .square = 9,
          .stone = swap_5,
          .swap = fifth,
          .offer = offering},
    Phase{.actor = Side::a, .step = Step::place, .square = 9, .stone = swap_5},
    Phase{.actor = Side::b, .step = Step::choose, .stone = settled, .swap = settled},
};

inline constexpr OpeningRule rule{
    .rule = Rule::taraguchi, .title = "Taraguchi-10 opening", .phases = phases, .offer_count = 10};

}  // namespace inarow::openings::taraguchi
