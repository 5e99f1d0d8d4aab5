#include "server/core/site.hpp"

#include "common/rules/openings/catalogue.hpp"

namespace inarow::server {
namespace {

v1::Welcome::Preset preset_of(const Ruleset& rules) {
  v1::Welcome::Preset preset;
  preset.set_name(rules.name());
  *preset.mutable_ruleset() = wire::write(rules);
  if (rules.has_opening()) return preset;
  for (const Rule rule : openings::rules_for(rules)) {
    if (openings::definition_of(rule).is_for_renju())
      preset.add_opening_rules(std::string(to_string(rule)));
  }
  if (const auto rule = openings::suggested_for(rules))
    preset.set_suggested_opening(std::string(to_string(*rule)));
  return preset;
}

const v1::Welcome& about_this_version() {
  static const v1::Welcome about = [] {
    v1::Welcome welcome;
    welcome.set_protocol_version(protocol_version);
    welcome.set_version(INAROW_VERSION);
    *welcome.mutable_abilities() = Abilities::all().write();
    for (const std::string_view name : Ruleset::preset_names)
      *welcome.add_presets() = preset_of(Ruleset::parse(name).value());
    for (const Rule rule : openings::rules_for({}))
      welcome.add_opening_rules(std::string(to_string(rule)));
    return welcome;
  }();
  return about;
}

}  // namespace

v1::Site Site::describe() const {
  v1::Site site;
  site.set_name(name);
  site.set_welcome(welcome);
  site.set_notice(notice);
  for (const Ruleset& rules : games) *site.add_games() = preset_of(rules);
  site.set_moderators_list_tournaments(moderators_list_tournaments);
  site.set_moderators_rate_tournaments(moderators_rate_tournaments);
  return site;
}

v1::Welcome Site::greeting() const {
  v1::Welcome message = about_this_version();
  message.set_page(page);
  *message.mutable_site() = describe();
  return message;
}

Refusable<> Site::vet(v1::TournamentSettings& plan, const Account& organiser) const {
  if (organiser.row.moderator) return {};
  if (moderators_rate_tournaments && plan.game().rated()) {
    return refuse(v1::ERROR_CODE_NOT_MODERATOR,
                  "only moderators may make a rated tournament here. Make a casual one",
                  {.cause = v1::CAUSE_RATED});
  }
  if (!moderators_list_tournaments) return {};
  if (plan.listed()) {
    return refuse(
        v1::ERROR_CODE_NOT_MODERATOR,
        "only moderators may list a tournament here. Make one that is entered by its link",
        {.cause = v1::CAUSE_LISTED});
  }
  plan.set_hidden(true);
  return {};
}

}  // namespace inarow::server
