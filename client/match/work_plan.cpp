#include "client/match/work_plan.hpp"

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
  return MatchResults({folder.path(), folder.seed(), spec.entrants.front().name, spec.parameters})
      .progress_event(json_line(plan));
}

}  // namespace inarow::client
