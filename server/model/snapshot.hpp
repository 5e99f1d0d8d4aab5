#pragma once

#include "common/protocol/wire.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// The part of a snapshot that is the same for a game in memory and one from the archive: all but
/// its timing, situation, ending, offer and `your_side`.
v1::Game snapshot_of(const GameRow& row, BySide<v1::Player> players);

/// As far as these tell it: with no offer, and over only if the board says so.
Situation situation_of(const GameHeader& header, const Game& game, bool against_house);

/// Adds whose turn it is, what each may do, and the `score` of the series.
void add_situation(v1::Game& snapshot, const Situation& situation, const Series& score);

/// Adds the ending to a snapshot, and shows the players with the ratings that they had before it.
void add_ending(v1::Game& snapshot, v1::Ending ending);

/// Works back from the last position, and stops once the list is longer than `most_bytes`.
v1::ForbiddenList forbidden_in(const v1::Game& snapshot, std::size_t most_bytes = SIZE_MAX);

}  // namespace inarow::server
