#pragma once

#include "common/protocol/wire.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// The part of a snapshot that is the same for a game in memory and one from the archive: all but
/// its timing, ending, offer and `your_side`.
v1::Game snapshot_of(const GameRow& row, BySide<v1::Player> players);

/// Adds the ending to a snapshot, and shows the players with the ratings that they had before it.
void add_ending(v1::Game& snapshot, v1::Ending ending);

}  // namespace inarow::server
