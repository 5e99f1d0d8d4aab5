#pragma once

#include "common/rules/openings/phase.hpp"

/// The opener places three stones in the centre, and the other player may swap. O plays the fourth,
/// and X offers two fifth moves.
namespace inarow::openings::rif {

enum : std::uint8_t { first, second, third, choice, fourth };

inline constexpr std::array phases{
    Phase{.actor = Side::a, .step = Step::place, .square = 1, .stone = second},
    Phase{.actor = Side::a, .step = Step::place, .square = 3, .stone = third},
    Phase{.actor = Side::a, .step = Step::place, .square = 5, .stone = choice},
    Phase{.actor = Side::b, .step = Step::choose, .stone = offering, .swap = fourth},
    Phase{.actor = Side::b, .step = Step::move, .stone = offering},
};

inline constexpr OpeningRule rule{
    .rule = Rule::rif, .title = "RIF opening", .phases = phases, .offer_count = 2};

}  // namespace inarow::openings::rif
