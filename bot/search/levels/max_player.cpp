#include "bot/search/board/tactics.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// Of the time that the solver leaves. What then remains is for checking the estimate.
constexpr double estimate_share = 0.85;
constexpr std::uint64_t nodes_for_variety = 20'000;

/// The part of a move's time to give the solver: most of it where a proof is likely to come.
double solver_share(const Game& game) {
  const Ruleset& rules = game.rules();
  if (rules.gravity()) return free_cells(game) <= 44 ? 0.7 : 0.15;
  if (free_cells(game) <= (rules.k() <= 4 ? 64 : 36)) return 0.7;
  return rules.k() <= 4 ? 0.3 : 0;
}

/// The longest defence is often the only one, so a game that is learnt by heart would win every
/// time. While the end is far off, a defence that is a little shorter does as well.
Score good_enough(const Proof& exact) {
  constexpr int far_off_plies = 24;
  constexpr int spare_plies = 4;
  const bool varies = exact.value() == Value::loss && exact.most_plies() >= far_off_plies;
  return exact.lower() - (varies ? spare_plies : 0);
}

class MaxPlayer final : public Player {
 public:
  MaxPlayer(const PlayerOptions& options, bool use_book)
      : solver_({.memory_bytes = options.memory_bytes,
                 .threads = options.threads,
                 .use_book = use_book}),
        estimator_(make_estimating_player(options)),
        random_(options.seed) {}

  Cell choose(const Game& game, const Limits& limits) override {
    const double share = solver_share(game);
    // The solver looks to the end of the game, which may be deeper than is allowed.
    if (share == 0 || (limits.depth && *limits.depth < free_cells(game)))
      return estimator_->choose(game, limits);
    // A 3x3 board takes a millisecond or two, so not even a busy machine may spoil the play there.
    Budget budget(game.rules().cells() == Ruleset().cells() ? Limits{} : limits);
    if (const auto cell = obvious_move(game)) return *cell;

    Budget for_solver = budget.share(share);
    const auto [proof, best] = solver_.solve(game, for_solver);
    if (proof.value() == Value::draw) {
      return best_trap(game, solver_, budget, random_).value_or(*best);
    }
    if (proof.exact()) return any_that_reaches(game, good_enough(proof), budget).value_or(*best);
    if (proof.lower() >= 0) return *best;

    // An estimate is trusted unless it is shown to lose sooner than the solver's move.
    const Cell guess = estimator_->choose(game, budget.share(estimate_share).left());
    return solver_.reaches(game, guess, proof.lower(), budget).value_or(true) ? guess : *best;
  }

 private:
  /// One of the equally good moves, so that games differ.
  std::optional<Cell> any_that_reaches(const Game& game, Score score, Budget& budget) {
    Budget brief = budget.at_most(nodes_for_variety);
    for (const Cell move : random_.shuffled(game.legal_moves())) {
      if (brief.exhausted()) break;
      if (solver_.reaches(game, move, score, brief).value_or(false)) return move;
    }
    return std::nullopt;
  }

  Solver solver_;
  std::unique_ptr<Player> estimator_;
  Random random_;
};

}  // namespace

std::unique_ptr<Player> make_max_player(const PlayerOptions& options, bool use_book) {
  PlayerOptions each = options;
  each.memory_bytes /= 2;  // The solver and the estimator each have a table.
  return std::make_unique<MaxPlayer>(each, use_book);
}

}  // namespace inarow::search
