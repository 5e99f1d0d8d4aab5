#pragma once

#include "common/rules/openings/phase.hpp"

/// As RIF's rule, but after the third stone the opener names the number of offers. The federation
/// sets no upper limit to that, so 12 is ours.
namespace inarow::openings::yamaguchi {

enum : std::uint8_t { first, second, third, number, choice, fourth };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .square = 1, .stone = second},
    Phase{.actor = Side::a, .step = Step::place, .square = 3, .stone = third},
    Phase{.actor = Side::a, .step = Step::place, .square = 5, .stone = number},
    Phase{.actor = Side::a, .step = Step::count, .count = choice},
    Phase{.actor = Side::b, .step = Step::choose, .stone = offering, .swap = fourth},
    Phase{.actor = Side::b, .step = Step::move, .stone = offering},
};

inline constexpr OpeningRule rule{
    .rule = Rule::yamaguchi, .title = "Yamaguchi opening", .phases = phases, .most_offers = 12};

}  // namespace inarow::openings::yamaguchi
