#include "bot/python/batch.hpp"

#include <utility>

namespace inarow::python {

Batch::Batch(std::vector<Game> games, int threads, bool restarts)
    : games_(std::move(games)),
      threads_(threads),
      restarts_(restarts),
      masks_(size() * actions_),
      stones_(size() * 2 * cells_),
      new_mask_(actions_) {
  encoding_.mask(new_game_, new_mask_);
  for_each([this](std::size_t index) {
    const Game& game = games_[index];
    encoding_.mask(game, mask(index));
    if (!has_opening_) encoding_.observe(game, 0, &stones_[index * 2 * cells_]);
  });
}

void Batch::observe(std::size_t index, int player, std::int8_t* planes) const {
  if (has_opening_) return encoding_.observe(games_[index], player, planes);
  std::copy_n(&stones_[(index * 2 + player) * cells_], cells_, planes);
  std::copy_n(&stones_[(index * 2 + 1 - player) * cells_], cells_, planes + cells_);
}

Batch::Outcome Batch::step(std::size_t index, std::int64_t action) {
  Game& game = games_[index];
  const int player = player_of(game.actor(), game);
  const Act act = encoding_.act_of(action, game);
  game.act(act).value();
  if (!has_opening_)
    stones_[(index * 2 + player) * cells_ + encoding_.index_of(std::get<Cell>(act))] = 1;
  const Outcome outcome{reward_of(player, game), game.over()};
  if (outcome.done && restarts_) {
    restart(index);
  } else if (outcome.done || has_opening_ || game.rules().renju()) {
    encoding_.mask(game, mask(index));
  } else {
    // No other action has changed, and this one is left only if its column has room.
    mask(index)[action] = game.rules().gravity() && std::get<Cell>(act).row > 0 ? 1 : 0;
  }
  return outcome;
}

void Batch::restart(std::size_t index) {
  // Copying keeps the memory that the game has for its moves.
  games_[index] = new_game_;
  std::fill_n(&stones_[index * 2 * cells_], 2 * cells_, 0);
  std::ranges::copy(new_mask_, mask(index).begin());
}

}  // namespace inarow::python
