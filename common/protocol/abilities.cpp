#include "common/protocol/abilities.hpp"

#include <array>

namespace inarow {
namespace {

constexpr std::array<std::string_view, 3> feature_names{"start", "slow", "series"};

constexpr Variant every_rule = [] {
  Variant rules;
  for (const Rule rule : all_rules) rules = rules.with(rule);
  return rules;
}();

}  // namespace

Abilities Abilities::all() {
  Abilities abilities;
  abilities.rules_ = every_rule;
  abilities.features_ = (1U << feature_names.size()) - 1;
  return abilities;
}

Abilities Abilities::unspoken() {
  Abilities abilities;
  abilities.rules_ = {Rule::gravity, Rule::exact};
  return abilities;
}

Abilities Abilities::read(const v1::Abilities& message) {
  Abilities abilities;
  for (const std::string& name : message.rules()) {
    if (const auto rule = named<Rule>(rule_names, name))
      abilities.rules_ = abilities.rules_.with(*rule);
  }
  for (const std::string& name : message.features()) {
    if (const auto feature = named<Feature>(feature_names, name)) {
      abilities.features_ |= 1U << static_cast<unsigned>(*feature);
    }
  }
  return abilities;
}

v1::Abilities Abilities::write() const {
  v1::Abilities message;
  for (const Rule rule : all_rules) {
    if (rules_.has(rule)) message.add_rules(std::string(to_string(rule)));
  }
  for (std::size_t index = 0; index < feature_names.size(); ++index) {
    if (has(static_cast<Feature>(index))) message.add_features(std::string(feature_names[index]));
  }
  return message;
}

}  // namespace inarow
