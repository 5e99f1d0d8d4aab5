#pragma once

#include "common/record/record.hpp"
#include "common/session/game_view.hpp"

namespace inarow {

/// A finished game's snapshot as a record.
Parsed<Record> to_record(const v1::Game& snapshot);

/// The snapshot of a game that has been seen to end, as its server's archive would give it.
v1::Game snapshot_of(const GameView& view);

}  // namespace inarow
