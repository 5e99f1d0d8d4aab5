#include "bot/search/gomoku/settings.hpp"

#include <array>
#include <utility>

namespace inarow::search::gomoku {
namespace {

constexpr auto fields_by_name = std::to_array<std::pair<std::string_view, int SearchSettings::*>>({
    {"variety", &SearchSettings::variety},
    {"opening_variety", &SearchSettings::opening_variety},
    {"defence_cost", &SearchSettings::defence_cost},
    {"threat_nodes", &SearchSettings::threat_nodes},
    {"root_threat_nodes", &SearchSettings::root_threat_nodes},
    {"futility_margin", &SearchSettings::futility_margin},
    {"razor_margin", &SearchSettings::razor_margin},
    {"base_moves", &SearchSettings::base_moves},
    {"moves_a_ply", &SearchSettings::moves_a_ply},
    {"base_shortfall", &SearchSettings::base_shortfall},
    {"shortfall_a_ply", &SearchSettings::shortfall_a_ply},
    {"rank_reduction", &SearchSettings::rank_reduction},
    {"appeal_reduction", &SearchSettings::appeal_reduction},
    {"singular_extension", &SearchSettings::singular_extension},
    {"doubt_share", &SearchSettings::doubt_share},
    {"doubt_extension", &SearchSettings::doubt_extension},
    {"overrun", &SearchSettings::overrun},
    {"root_shortfall", &SearchSettings::root_shortfall},
    {"outdone_reduction", &SearchSettings::outdone_reduction},
    {"history_appeal", &SearchSettings::history_appeal},
});

}  // namespace

std::vector<std::string_view> SearchSettings::names() {
  std::vector<std::string_view> all;
  all.reserve(fields_by_name.size());
  for (const auto& [name, field] : fields_by_name) all.push_back(name);
  return all;
}

SearchSettings SearchSettings::with(const std::map<std::string, int>& changes) {
  SearchSettings settings;
  for (const auto& [name, field] : fields_by_name) {
    const auto change = changes.find(std::string(name));
    if (change != changes.end()) settings.*field = change->second;
  }
  return settings;
}

}  // namespace inarow::search::gomoku
