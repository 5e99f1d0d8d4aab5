#include <algorithm>

#include "bot/search/board/tactics.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

constexpr int hard_plies = 5;

class EstimatingPlayer final : public Player {
 public:
  explicit EstimatingPlayer(const PlayerOptions& options)
      : plies_(options.level == Level::hard ? hard_plies : Ruleset::max_cells),
        random_(options.seed),
        without_gravity_(gomoku::make_player(options)) {}

  Cell choose(const Game& game, const Limits& limits) override {
    if (!game.rules().gravity()) return without_gravity_->choose(game, limits);
    if (const auto cell = obvious_move(game)) return *cell;
    Budget budget(limits);
    return look_ahead(game, std::min(plies_, limits.depth.value_or(plies_)), budget, random_).move;
  }

 private:
  int plies_;
  Random random_;
  std::unique_ptr<Player> without_gravity_;
};

}  // namespace

std::unique_ptr<Player> make_estimating_player(const PlayerOptions& options) {
  return std::make_unique<EstimatingPlayer>(options);
}

}  // namespace inarow::search
