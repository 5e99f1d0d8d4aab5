#include "server/core/quota/game_costs.hpp"

#include "common/protocol/thinking_load.hpp"

namespace inarow::server {

Demand demand_of(const Settings& game, bool against_house) {
  Demand demand;
  demand.add(Held::games);
  if (game.clock.slow()) demand.add(Held::slow_games);
  if (against_house) demand.add(Held::computer_games).add(Held::computer_time, thinking_load(game));
  return demand;
}

void charge_for(const FinishedGameRow& row, int new_scores, std::optional<Side> quitter,
                Quotas& quotas, Instant now) {
  const BySide<Seat>& seats = row.game.header.seats;
  const double size =
      stored_size::game + stored_size::move * static_cast<double>(row.game.moves.size()) +
      stored_size::score * new_scores + (row.game.header.tournament ? stored_size::result : 0);
  const auto pays = [&](Side side) {
    return !seats[side].address.empty() &&
           (quitter != other(side) || seats[other(side)].address.empty());
  };
  for (const Side side : both_sides) {
    if (!pays(side)) continue;
    quotas.spend(seats[side].address, Spent::kilobytes, pays(other(side)) ? size / 2 : size, now);
  }
}

}  // namespace inarow::server
