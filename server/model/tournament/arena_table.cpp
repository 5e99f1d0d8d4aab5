#include "server/model/tournament/arena_table.hpp"

#include <algorithm>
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
                                                   bool rematches) const {
  std::vector<std::pair<PlayerId, Record>> table(waiting.size());
  std::ranges::transform(waiting, table.begin(),
                         [this](PlayerId player) { return std::pair(player, record_of(player)); });
  std::ranges::stable_sort(table, {}, [](const auto& each) { return -each.second.sheet.points; });
  for (auto higher = table.begin(); higher != table.end(); ++higher) {
    const auto lower = std::find_if(higher + 1, table.end(), [&](const auto& each) {
      return rematches || (each.second.last_opponent != higher->first &&
                           higher->second.last_opponent != each.first);
    });
    if (lower == table.end()) continue;
    BySide<PlayerId> pair{lower->first, higher->first};
    if (lower->second.lead > higher->second.lead) pair.exchange();
    return pair;
  }
  return std::nullopt;
}

}  // namespace inarow::server
