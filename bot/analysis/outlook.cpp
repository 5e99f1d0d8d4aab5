#include "bot/analysis/outlook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace inarow {

Outlook Outlook::proved(Value value, int plies) {
  const bool drawn = value == Value::draw;
  return {value, plies, drawn, drawn ? 0.5 : value == Value::win ? 1.0 : 0.0};
}

Outlook Outlook::estimated(double score) { return {.score = std::clamp(score, 0.01, 0.99)}; }

Outlook Outlook::of(const search::Proof& proof) {
  if (proof.value() == Value::unknown) return {};
  Outlook outlook = proved(proof.value(), proof.most_plies());
  outlook.exact = proof.exact();
  return outlook;
}

Outlook Outlook::for_opponent() const {
  Outlook opposite = *this;
  if (value == Value::win) opposite.value = Value::loss;
  if (value == Value::loss) opposite.value = Value::win;
  opposite.score = 1 - score;
  return opposite;
}

Outlook Outlook::for_last_mover() const {
  Outlook before = for_opponent();
  if (proven()) ++before.plies;
  return before;
}

Outlook Outlook::for_next_mover() const {
  Outlook after = for_opponent();
  if (proven()) --after.plies;
  return after;
}

bool Outlook::beats(const Outlook& rival) const {
  const auto rank = [](const Outlook& outlook) {
    return std::pair(outlook.score, outlook.value == Value::win ? -outlook.plies : outlook.plies);
  };
  return rank(*this) > rank(rival);
}

std::string value_text(const Outlook& outlook) {
  if (!outlook.proven()) return fmt::format("{:.0f}%", 100 * outlook.score);
  if (outlook.value == Value::draw) return "draw";
  return fmt::format("{} {}", to_string(outlook.value), outlook.moves());
}

std::string outlook_text(const Outlook& outlook) {
  return outlook.proven() ? fmt::format("a proved {}", to_string(outlook.value))
                          : "an estimated " + value_text(outlook);
}

std::string moves_text(int moves) { return fmt::format("{} move{}", moves, moves == 1 ? "" : "s"); }

}  // namespace inarow
