#include "common/rules/openings/catalogue.hpp"

#include "common/rules/openings/pie.hpp"
#include "common/rules/openings/rif.hpp"
#include "common/rules/openings/soosyrv.hpp"
#include "common/rules/openings/swap2.hpp"
#include "common/rules/openings/taraguchi.hpp"
#include "common/rules/openings/yamaguchi.hpp"

namespace inarow::openings {
namespace {

constexpr std::array catalogue{pie::rule,       swap2::rule,   rif::rule,
                               yamaguchi::rule, soosyrv::rule, taraguchi::rule};
static_assert(std::ranges::equal(catalogue, opening_rules, {}, &OpeningRule::rule));

}  // namespace

const OpeningRule& definition_of(Rule rule) {
  return *std::ranges::find(catalogue, rule, &OpeningRule::rule);
}

std::vector<Rule> rules_for(const Ruleset& rules) {
  std::vector<Rule> fitting;
  for (const OpeningRule& each : catalogue) {
    if (!each.is_for_renju() || rules.is_standard_renju()) fitting.push_back(each.rule);
  }
  return fitting;
}

std::optional<Rule> suggested_for(const Ruleset& rules) {
  if (rules.is_standard_renju()) return Rule::soosyrv;
  return std::nullopt;
}

}  // namespace inarow::openings
