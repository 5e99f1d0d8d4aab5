#pragma once

#include "common/rules/openings/phase.hpp"

/// The opener places three stones in the centre, and the other player may swap. O places the fourth
/// and names the number of offers, and then X may swap.
namespace inarow::openings::soosyrv {

enum : std::uint8_t { first, second, third, choice, fourth, number, second_choice };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .square = 1, .stone = second},
    Phase{.actor = Side::a, .step = Step::place, .square = 3, .stone = third},
    Phase{.actor = Side::a, .step = Step::place, .square = 5, .stone = choice},
    Phase{.actor = Side::b, .step = Step::choose, .stone = number, .swap = fourth},
    Phase{.actor = Side::b, .step = Step::place, .stone = number},
    Phase{.actor = Side::b, .step = Step::count, .count = second_choice},
    Phase{.actor = Side::a, .step = Step::choose, .swap = offering, .offer = offering},
};

inline constexpr OpeningRule rule{
    .rule = Rule::soosyrv, .title = "Soosyrv-8 opening", .phases = phases, .most_offers = 8};

}  // namespace inarow::openings::soosyrv
