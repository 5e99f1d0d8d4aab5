#include "client/match/work_plan.hpp"

#include "bot/play/entrant_files.hpp"
#include "client/match/match_folder.hpp"
#include "client/match/match_results.hpp"
#include "common/identity/secret.hpp"
#include "common/text/json.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/store/parts.hpp"

namespace inarow::client {

std::string plan_work(MatchSpec& spec, int games_a_part) {
  // So that a short event keeps many machines busy too. Tuning plays only a few at a time.
  const int fewest_parts = spec.parameters.empty() ? 32 : 160;
  const int pairs = server::most_parts(spec.plan, static_cast<int>(spec.entrants.size()));
  if (pairs == 0 || spec.has_remote_entrant()) {
    throw std::runtime_error(
        "only a match, a round robin and a gauntlet can be played in parts, and not by remote "
        "entrants");
  }
  // Its pairings are then in another order than a part's.
  if (spec.extend && spec.entrants.size() > 2)
    throw std::runtime_error("in parts, --extend can only add games to a match of two");
  const int count = std::max(std::min(pairs, fewest_parts), (pairs - 1) / (games_a_part / 2) + 1);
  MatchFolder folder(spec);
  std::optional<LocalFolder> lock;
  if (!folder.is_over()) lock.emplace(folder.open_for_play(make_token()));
  const server::StoredTournament stored =
      server::read_event(folder.database(), MatchFolder::tournament).value().stored;

  nlohmann::ordered_json plan{{"folder", folder.path().string()},
                              {"seed", folder.seed()},
                              {"first", spec.entrants.front().name},
                              {"parts", count},
                              {"missing", server::missing_parts(stored, count)},
                              {"openings", nlohmann::ordered_json::array()},
                              {"files", nlohmann::ordered_json::array()}};
  for (int number = 0; number < stored.row.openings.size(); ++number)
    plan["openings"].push_back(opening_line(stored.row.openings.nth(number), spec.rules()));
  if (!spec.sandbox_arguments.from.empty()) plan["files"].push_back(spec.sandbox_arguments.from);
  for (const bot::Entrant& entrant : spec.entrants) {
    if (!entrant.original.empty()) continue;
    for (const auto& part : bot::parts_of(entrant)) {
      // An environment's interpreter is of no use without the rest of it.
      if (part != entrant.command.front() || !part.has_parent_path() || !is_installed(part))
        plan["files"].push_back(part.string());
    }
  }
  return MatchResults({folder.path(), folder.seed(), spec.entrants.front().name, spec.parameters})
      .progress_event(json_line(plan));
}

}  // namespace inarow::client
