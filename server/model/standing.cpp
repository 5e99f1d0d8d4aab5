#include "server/model/standing.hpp"

namespace inarow::server {

BySide<ScoreRow> scored(const BySide<ScoreRow>& before, Result result, bool rated,
                        std::int64_t unix_ms) {
  BySide<ScoreRow> after = before;
  for (const Side side : both_sides) {
    const bool drew = result == Result::draw;
    const bool won = result == win_for(side);
    ScoreRow& score = after[side];
    ++(drew ? score.draws : won ? score.wins : score.losses);
    if (!rated) continue;
    const RatedResult game{before[other(side)].rating_at(unix_ms), drew ? 0.5 : won ? 1.0 : 0.0};
    score.rating = updated(score.rating_at(unix_ms), {&game, 1});
    score.rated_unix_ms = unix_ms;
  }
  return after;
}

void set_rating(v1::Player& player, const Rating& rating) {
  player.set_rating(rating.value);
  player.set_provisional(rating.provisional());
}

v1::Leaderboard::Entry entry_of(v1::Player player, const ScoreRow& score, std::int64_t unix_ms) {
  set_rating(player, score.rating_at(unix_ms));
  v1::Leaderboard::Entry entry;
  *entry.mutable_player() = std::move(player);
  entry.set_wins(score.wins);
  entry.set_draws(score.draws);
  entry.set_losses(score.losses);
  return entry;
}

}  // namespace inarow::server
