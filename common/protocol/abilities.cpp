#include "common/protocol/abilities.hpp"

#include <algorithm>

namespace inarow {
namespace {

constexpr const char* start_feature = "start";

}  // namespace

Abilities Abilities::all() {
  Abilities abilities;
  for (const Rule rule : all_rules) abilities.rules_ = abilities.rules_.with(rule);
  abilities.starts_from_moves_ = true;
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
  abilities.starts_from_moves_ = std::ranges::count(message.features(), start_feature) > 0;
  return abilities;
}

v1::Abilities Abilities::write() const {
  v1::Abilities message;
  for (const Rule rule : all_rules) {
    if (rules_.has(rule)) message.add_rules(std::string(to_string(rule)));
  }
  if (starts_from_moves_) message.add_features(start_feature);
  return message;
}

}  // namespace inarow
