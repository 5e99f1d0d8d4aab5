#include "common/protocol/abilities.hpp"

#include <algorithm>
#include <array>

namespace inarow {
namespace {

struct NamedRule {
  const char* name;
  bool (Ruleset::*is_in)() const;
};

/// A new rule is added at the end, and all else about who may see its games follows.
constexpr std::array named_rules{NamedRule{"gravity", &Ruleset::gravity},
                                 NamedRule{"exact", &Ruleset::exact}};

}  // namespace

Abilities Abilities::all() {
  Abilities abilities;
  for (std::size_t i = 0; i < named_rules.size(); ++i) abilities.rules_.set(i);
  return abilities;
}

Abilities Abilities::unspoken() {
  Abilities abilities;
  abilities.rules_ = 0b11;
  return abilities;
}

Abilities Abilities::read(const v1::Abilities& message) {
  Abilities abilities;
  for (std::size_t i = 0; i < named_rules.size(); ++i) {
    abilities.rules_[i] = std::ranges::count(message.rules(), named_rules[i].name) > 0;
  }
  return abilities;
}

v1::Abilities Abilities::write() const {
  v1::Abilities message;
  for (std::size_t i = 0; i < named_rules.size(); ++i) {
    if (rules_[i]) message.add_rules(named_rules[i].name);
  }
  return message;
}

bool Abilities::cover(const Ruleset& rules) const {
  for (std::size_t i = 0; i < named_rules.size(); ++i) {
    if (!rules_[i] && (rules.*named_rules[i].is_in)()) return false;
  }
  return true;
}

}  // namespace inarow
