#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bot/search/board/random.hpp"
#include "bot/search/levels/factory.hpp"
#include "bot/search/solver/budget.hpp"
#include "bot/search/solver/solver.hpp"
#include "common/rules/game.hpp"

/// How each level chooses its move. The game must not be over.
namespace inarow::search {

Cell random_move(const Game& game, Random& random);

/// A beginner: plays beside recent moves, plans nothing, and overlooks lines, diagonals most of
/// all.
Cell easy_move(const Game& game, Random& random);

/// Wins if it can, else blocks, else maximises its open lines minus the opponent's. An open line
/// has marks of one side only. Beyond 3x3 it may take a move that falls just short, so that no
/// remembered game beats it every time.
Cell classic_move(const Game& game, Random& random);

/// How a person looks at a board.
struct Glance {
  /// How far ahead a forced end is seen, not counting forced replies.
  int plies = 0;
  /// How often the opponent's lines along one diagonal go unseen. Other lines fare better.
  int overlook_percent = 0;
  /// Chance may make a move this many times more appealing.
  double whim = 0;
};

/// Of the few moves that catch the eye, the first that is seen to win, or else not seen to lose.
Cell glance_move(const Game& game, const Glance& glance, const Budget& budget, Random& random);

/// A skill is from 0, a hasty glance, up to this, a short search of the kind that `max` makes.
inline constexpr int top_skill = 8;
using SkillFor = std::function<double(const Ruleset&)>;

std::unique_ptr<Player> make_graded_player(const PlayerOptions& options, SkillFor skill_for);

struct Foresight {
  Cell move;
  /// For the side to move, from 0 for a loss to 1 for a win.
  double expected_score = 0.5;
};

/// A good move on a board with gravity, by estimate: alpha-beta, deepened until `most_plies` or the
/// end of the budget.
Foresight look_ahead(const Game& game, int most_plies, Budget& budget, Random& random);

/// In a drawn position, the move that keeps the draw and after which an opponent who picks moves at
/// random is most likely to go wrong. Nothing, if the budget was too small to judge any move.
std::optional<Cell> best_trap(const Game& game, Solver& solver, Budget& budget, Random& random);

/// Plays by estimate, without the solver: as `hard`, or at full strength for `max` to fall back on.
std::unique_ptr<Player> make_estimating_player(const PlayerOptions& options);

/// Plays what the solver proves: the fastest win, the longest loss, the draw with the best traps.
/// Where there is no time for a proof, it plays by estimate.
std::unique_ptr<Player> make_max_player(const PlayerOptions& options, bool use_book = true);

/// Has `player` play the steps of an opening by search: see docs/develop/engine.md.
std::unique_ptr<Player> with_openings(std::unique_ptr<Player> player, const PlayerOptions& options);

}  // namespace inarow::search
