#include "server/core/game/live_positions.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/rules/openings/catalogue.hpp"

namespace inarow::server {
namespace {

/// A shape is a sum of these, so a stone is added or taken away without starting again. The mixing
/// is that of SplitMix64.
std::uint64_t term(int kind, int one, int another) {
  auto bits = static_cast<std::uint64_t>((kind * 64 + one) * 64 + another) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

std::uint64_t offset_term(int kind, int rows, int columns, const Ruleset& rules) {
  const int up = std::abs(rows);
  const int across = std::abs(columns);
  return rules.gravity() ? term(kind + 3, up, across)
                         : term(kind, std::min(up, across), std::max(up, across));
}

/// The term for two stones, by their plies.
std::uint64_t pair_term(const Ruleset& rules, std::span<const Cell> moves, int one, int another) {
  return offset_term(1 + (one + another) % 2, moves[one].row - moves[another].row,
                     moves[one].col - moves[another].col, rules);
}

/// The term for a stone's own place, where the edges are near enough to make another position of
/// it.
std::uint64_t place_term(const Ruleset& rules, Cell cell) {
  const int across = 2 * cell.col - (rules.width() - 1);
  if (rules.gravity()) return offset_term(3, rules.height() - cell.row, across, rules);
  if (std::min(rules.width(), rules.height()) >= 10) return 0;
  return offset_term(3, 2 * cell.row - (rules.height() - 1), across, rules);
}

/// What the stone of that ply adds to the first `stones`.
std::uint64_t share_of(const Ruleset& rules, std::span<const Cell> moves, int ply, int stones) {
  std::uint64_t sum = place_term(rules, moves[ply]);
  for (int other = 0; other < stones; ++other) {
    if (other != ply) sum += pair_term(rules, moves, ply, other);
  }
  return sum;
}

/// Where fifth moves are offered, they decide the game as much as any later move.
int first_guarded(const Ruleset& rules) {
  constexpr int before_offers = 4;
  const auto rule = rules.variant().opening();
  return rule && openings::definition_of(*rule).is_for_renju() ? before_offers
                                                               : LivePositions::least_stones;
}

}  // namespace

void LivePositions::update(Entry& entry, const Ruleset& rules, std::span<const Cell> moves,
                           int set_plies) {
  const auto stones = static_cast<int>(moves.size());
  if (stones < entry.stones) remove(entry);
  const int first_listed = std::max({first_guarded(rules), set_plies + 1, stones - 1});
  while (stones >= first_listed && entry.stones < stones) {
    entry.shape += share_of(rules, moves, entry.stones, entry.stones);
    if (++entry.stones < first_listed) continue;
    std::uint64_t& older = entry.listed.at(entry.stones % 2);
    unlist(older);
    ++games_with_[older = entry.shape];
  }
}

void LivePositions::remove(Entry& entry) {
  for (std::uint64_t& shape : entry.listed) unlist(shape);
  entry = {};
}

void LivePositions::unlist(std::uint64_t& shape) {
  if (shape == 0) return;
  const auto found = games_with_.find(std::exchange(shape, 0));
  if (--found->second == 0) games_with_.erase(found);
}

bool LivePositions::contain(const Ruleset& rules, std::span<const Cell> moves) const {
  // Many games begin alike, so a short start that this one has long left behind does not count.
  constexpr int never_by_chance = 16;
  const auto stones = static_cast<int>(moves.size());
  std::uint64_t shape = 0;
  for (int ply = 0; ply < stones; ++ply) {
    shape += share_of(rules, moves, ply, ply);
    if (ply + 1 >= std::min(stones / 2, never_by_chance) && games_with_.contains(shape))
      return true;
  }
  // Among a few stones, most that are nearly the same are so by chance.
  if (stones < 2 * least_stones) return false;
  std::vector<std::uint64_t> shares;
  for (int ply = 0; ply < stones; ++ply) {
    const std::uint64_t without = shape - shares.emplace_back(share_of(rules, moves, ply, stones));
    if (games_with_.contains(without)) return true;
    for (int other = 0; other < ply; ++other) {
      if (games_with_.contains(without - shares[other] + pair_term(rules, moves, ply, other)))
        return true;
    }
  }
  return false;
}

}  // namespace inarow::server
