#include "common/rules/opening.hpp"

namespace inarow {

OpeningState::OpeningState(const Ruleset& rules)
    : first_choice_(rules.has(Rule::swap2) ? 3
                    : rules.has(Rule::pie) ? 1
                                           : 0),
      may_add_two_(rules.has(Rule::swap2)) {}

Side OpeningState::actor(int plies) const {
  if (settled(plies)) return side_after(plies);
  const Side chooser = added_two_ ? Side::a : Side::b;
  return plies == neutral_plies() ? chooser : other(chooser);
}

Side OpeningState::opener(int plies) const {
  const bool opener_chose = added_two_;
  return settled(plies) && opener_chose != took_x_ ? Side::b : Side::a;
}

Side OpeningState::placer(int ply, int plies) const {
  if (ply >= neutral_plies()) return side_after(ply);
  return ply < first_choice_ ? opener(plies) : other(opener(plies));
}

std::span<const OpeningChoice> OpeningState::choices(int plies) const {
  static constexpr std::array both{OpeningChoice::swap, OpeningChoice::two};
  if (settled(plies) || plies < neutral_plies()) return {};
  return std::span(both).first(may_add_two_ && !added_two_ ? 2 : 1);
}

std::span<const OpeningChoice> OpeningState::chosen() const {
  static constexpr std::array both{OpeningChoice::two, OpeningChoice::swap};
  return {both.begin() + (added_two_ ? 0 : 1), both.end() - (took_x_ ? 0 : 1)};
}

}  // namespace inarow
