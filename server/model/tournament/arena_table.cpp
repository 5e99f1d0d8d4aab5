#include "server/model/tournament/arena_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace inarow::server {

ArenaTable::ArenaTable(std::span<const SlotResult> results, const Rulings& rulings) {
  for (const SlotResult& game : results) finish(game, rulings);
}

ArenaTable::Record ArenaTable::record_of(PlayerId player) const {
  const auto found = records_.find(player);
  return found == records_.end() ? Record() : found->second;
}

void ArenaTable::finish(const SlotResult& game, const Rulings& rulings) {
  results_.push_back(game);
  const Result result = rulings.counted(game.slot, game.result);
  for (const Side side : both_sides) {
    auto& [sheet, last_opponent, lead] = records_[game.players[side]];
    last_opponent = game.players[other(side)];
    lead += side == Side::a ? 1 : -1;
    if (result == Result::voided) continue;
    const int points = result == Result::draw ? 1 : result == win_for(side) ? 2 : 0;
    sheet.tally.add_game(points);
    sheet.points += sheet.streak >= 2 ? 2 * points : points;
    sheet.streak = result == win_for(side) ? sheet.streak + 1 : 0;
  }
}

void ArenaTable::recount(const Rulings& rulings) { *this = ArenaTable(results_, rulings); }

std::optional<BySide<PlayerId>> ArenaTable::choose(std::span<const PlayerId> waiting,
                                                   std::span<const PlayerId> first,
                                                   bool rematches) const {
  std::vector<std::pair<PlayerId, Record>> table(waiting.size());
  std::ranges::transform(waiting, table.begin(),
                         [this](PlayerId player) { return std::pair(player, record_of(player)); });
  std::ranges::stable_sort(table, {}, [first](const auto& each) {
    return std::pair(std::ranges::count(first, each.first) == 0, -each.second.sheet.points);
  });
  for (auto one = table.begin(); one + 1 < table.end(); ++one) {
    const auto distance = [&](const auto& each) {
      const bool have_met =
          each.second.last_opponent == one->first || one->second.last_opponent == each.first;
      return std::pair(have_met && !rematches,
                       std::abs(each.second.sheet.points - one->second.sheet.points));
    };
    const auto nearest = std::ranges::min_element(one + 1, table.end(), {}, distance);
    if (distance(*nearest).first) continue;
    BySide<PlayerId> pair{nearest->first, one->first};
    if (nearest->second.lead > one->second.lead) pair.exchange();
    return pair;
  }
  return std::nullopt;
}

}  // namespace inarow::server
