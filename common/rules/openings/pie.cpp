#include "common/rules/openings/phase.hpp"

namespace inarow::openings {

/// The opener places one stone, and the other player chooses a colour.
const Phases& pie() {
  enum : std::uint8_t { first, choice };
  static const Phases phases{
      {Side::a, Step::place, choice},
      {Side::b, Step::choose, settled, {OpeningChoice::swap}, {settled}},
  };
  return phases;
}

}  // namespace inarow::openings
