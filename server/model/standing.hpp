#pragma once

#include "common/protocol/wire.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// Two players' scores after a game between them that counted. Each rated game is a Glicko-2 rating
/// period of its own.
BySide<ScoreRow> scored(const BySide<ScoreRow>& before, Result result, bool rated,
                        std::int64_t unix_ms);

void set_rating(v1::Player& player, const Rating& rating);
v1::Leaderboard::Entry entry_of(v1::Player player, const ScoreRow& score, std::int64_t unix_ms);

}  // namespace inarow::server
