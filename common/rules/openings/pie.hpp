#pragma once

#include "common/rules/openings/phase.hpp"

/// The opener places one stone, and the other player chooses a colour.
namespace inarow::openings::pie {

enum : std::uint8_t { first, choice };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .stone = choice},
    Phase{.actor = Side::b, .step = Step::choose, .stone = settled, .swap = settled},
};

inline constexpr OpeningRule rule{.rule = Rule::pie, .title = "pie rule", .phases = phases};

}  // namespace inarow::openings::pie
