#include "bot/search/gomoku/transposition_table.hpp"

#include <algorithm>
#include <bit>

namespace inarow::search::gomoku {
namespace {

/// The same forced end, seen from `plies` earlier.
Score seen_earlier(Score score, int plies) {
  if (is_win(score)) return score - plies;
  return is_loss(score) ? score + plies : score;
}

}  // namespace

inline std::pair<std::uint64_t, TranspositionTable::Record> TranspositionTable::Entry::read()
    const {
  const std::uint64_t record = record_.load(std::memory_order_relaxed);
  return {key_xor_record_.load(std::memory_order_relaxed) ^ record, std::bit_cast<Record>(record)};
}

inline void TranspositionTable::Entry::write(std::uint64_t key, Record record) {
  const auto word = std::bit_cast<std::uint64_t>(record);
  key_xor_record_.store(key ^ word, std::memory_order_relaxed);
  record_.store(word, std::memory_order_relaxed);
}

std::optional<Finding> TranspositionTable::find(std::uint64_t key, int ply) const {
  for (const Entry& entry : buckets_[key]) {
    const auto [its_key, record] = entry.read();
    if (its_key != key) continue;
    return Finding{seen_earlier(record.score, ply), record.bound, record.depth, record.move};
  }
  return std::nullopt;
}

void TranspositionTable::store(std::uint64_t key, int ply, const Finding& finding) {
  const auto worth = [&](const Entry& entry) {
    const auto [its_key, record] = entry.read();
    if (its_key == key) return -infinite_score * one_ply;
    const int age = static_cast<std::uint8_t>(generation_ - record.generation);
    return record.depth - age * 3 * one_ply;
  };
  Entry& entry = *std::ranges::min_element(buckets_[key], {}, worth);
  const auto [old_key, old] = entry.read();
  const bool known = old_key == key;
  // A bare estimate never replaces the result of a search, nor a search one that was much deeper.
  const Depth slack = finding.depth == 0 ? 0 : 3 * one_ply;
  if (known && old.depth > finding.depth + slack && !is_decided(finding.score)) return;
  const Spot move = known && finding.move == no_spot ? old.move : finding.move;
  entry.write(key, {static_cast<std::int16_t>(seen_earlier(finding.score, -ply)),
                    static_cast<std::int16_t>(finding.depth), static_cast<std::int16_t>(move),
                    finding.bound, generation_});
}

}  // namespace inarow::search::gomoku
