#include "common/rules/openings/phase.hpp"

namespace inarow::openings {

/// The opener places three stones. The other player chooses a colour, or places two more and leaves
/// the choice to the opener.
const Phases& swap2() {
  using enum OpeningChoice;
  enum : std::uint8_t { first, second, third, choice, fourth, fifth, openers_choice };
  static const Phases phases{
      {Side::a, Step::place, second},
      {Side::a, Step::place, third},
      {Side::a, Step::place, choice},
      {Side::b, Step::choose, settled, {swap, two}, {settled, fourth}},
      {Side::b, Step::place, fifth},
      {Side::b, Step::place, openers_choice},
      {Side::a, Step::choose, settled, {swap}, {settled}},
  };
  return phases;
}

}  // namespace inarow::openings
