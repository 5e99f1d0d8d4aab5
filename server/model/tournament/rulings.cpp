#include "server/model/tournament/rulings.hpp"

namespace inarow::server {

Rulings::Rulings(std::span<const RulingRow> rows) {
  for (const RulingRow& row : rows) add(row);
}

void Rulings::add(const RulingRow& row) {
  ++size_;
  if (row.kind == v1::Ruling::KIND_APPOINT) arbiters_.insert(*row.subject);
  if (row.kind == v1::Ruling::KIND_DISMISS) arbiters_.erase(*row.subject);
  if (row.kind == v1::Ruling::KIND_ADMIT) admitted_.insert(*row.subject);
  if (row.kind == v1::Ruling::KIND_HALF_BYE) half_byes_.emplace(*row.subject, row.round);
  if (!row.game) return;
  counted_[row.game->slot] = row.game->opener == Side::a ? row.result : exchanged(row.result);
  if (row.kind != v1::Ruling::KIND_REPLAY) return;
  replayed_.insert(row.game->slot);
  originals_.push_back(original_of(row.game->slot));
}

Result Rulings::counted(int slot, Result result) const {
  const auto ruled = counted_.find(slot);
  return ruled == counted_.end() ? result : ruled->second;
}

int Rulings::original_of(int slot) const {
  const int replay = slot - first_replay_slot;
  return replay >= 0 && replay < replays() ? originals_[replay] : slot;
}

}  // namespace inarow::server
