#pragma once

#include <optional>

#include "common/rules/openings/phase.hpp"

namespace inarow::openings {

/// `rule` must be one of `opening_rules`.
const OpeningRule& definition_of(Rule rule);

/// The opening rules that go with that board.
std::vector<Rule> rules_for(const Ruleset& rules);

/// The one to suggest to two people who choose this game, if clubs never play it without.
std::optional<Rule> suggested_for(const Ruleset& rules);

}  // namespace inarow::openings
