#pragma once

#include "common/rules/openings/phase.hpp"

/// The opener places three stones. The other player chooses a colour, or places two more and leaves
/// the choice to the opener.
namespace inarow::openings::swap2 {

enum : std::uint8_t { first, second, third, choice, fourth, fifth, openers_choice };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .stone = second},
    Phase{.actor = Side::a, .step = Step::place, .stone = third},
    Phase{.actor = Side::a, .step = Step::place, .stone = choice},
    Phase{.actor = Side::b, .step = Step::choose, .stone = settled, .swap = settled, .two = fourth},
    Phase{.actor = Side::b, .step = Step::place, .stone = fifth},
    Phase{.actor = Side::b, .step = Step::place, .stone = openers_choice},
    Phase{.actor = Side::a, .step = Step::choose, .stone = settled, .swap = settled},
};

inline constexpr OpeningRule rule{.rule = Rule::swap2, .title = "swap2", .phases = phases};

}  // namespace inarow::openings::swap2
