#include <algorithm>
#include <cmath>

#include "bot/search/board/tactics.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// Each round keeps one candidate in this many, so the few that stay get most of the time.
constexpr std::size_t thinning = 4;
/// Time is shared out as nodes, since a candidate may get less than a millisecond.
constexpr std::uint64_t nodes_a_millisecond = 800;
/// For `hard`, and for limits that set no end.
constexpr std::uint64_t modest_nodes = 60'000;
constexpr std::size_t judge_memory_bytes = std::size_t{4} << 20U;

/// What the engine's estimate of a few scattered stones leaves out for X, in log-odds. It is set so
/// that X scores half in self-play: see docs/reference/figures.md.
double head_start(const Ruleset& rules) { return rules.k() == 5 && !rules.renju() ? 0.3 : 0; }

/// Whoever offers a position gets its worse side, so the best offer is the most even one.
class OpeningPlayer final : public Player {
 public:
  OpeningPlayer(std::unique_ptr<Player> player, const PlayerOptions& options)
      : player_(std::move(player)), level_(options.level), random_(options.seed) {}

  Cell choose(const Game& game, const Limits& limits) override {
    return player_->choose(game, limits);
  }

  Act act(const Game& game, const Limits& limits) override {
    if (!game.in_opening()) return choose(game, limits);
    const bool may_swap = !game.choices().empty();
    if (!may_swap && game.plies() + 1 < game.neutral_plies()) return random_.pick(middle_of(game));
    Budget whole(limits);
    const std::uint64_t affordable =
        limits.time
            ? nodes_a_millisecond * std::min<Millis>(*limits.time, std::chrono::hours{1}).count()
            : limits.nodes.value_or(modest_nodes);
    Budget budget =
        whole.at_most(level_ == Level::max ? affordable : std::min(affordable, modest_nodes));
    if (!may_swap) return evenest(game, budget);
    Budget for_colour = budget.share(0.6);
    if (expected_score(game, for_colour) < 0.5) return ChoiceKind::swap;
    // The opponent may yet take this stone.
    if (game.plies() < game.neutral_plies()) return evenest(game, budget);
    Limits rest = whole.left();
    rest.depth = limits.depth;
    return choose(game, rest);
  }

 private:
  /// The early stones go anywhere but near the edge, which leaves the last a wide range of values.
  static std::vector<Cell> middle_of(const Game& game) {
    const Ruleset& rules = game.rules();
    std::vector<Cell> cells = game.legal_moves();
    std::erase_if(cells, [&rules](Cell cell) {
      const auto outer = [](int at, int size) { return std::min(at, size - 1 - at) < size / 5; };
      return !rules.gravity() &&
             (outer(cell.row, rules.height()) || outer(cell.col, rules.width()));
    });
    return cells.empty() ? game.legal_moves() : cells;
  }

  Cell evenest(const Game& game, Budget& budget) {
    struct Candidate {
      Cell cell;
      double tilt = 1;
    };
    std::vector<Candidate> candidates;
    for (const Cell cell : random_.shuffled(game.legal_moves())) candidates.push_back({cell});
    while (candidates.size() > 1) {
      const double rounds = std::ceil(std::log(candidates.size()) / std::log(thinning));
      Budget round = budget.share(1 / rounds);
      for (auto left = std::ssize(candidates); Candidate & each : candidates) {
        Budget part = round.at_most(*round.left().nodes / left--);
        if (!part.exhausted())
          each.tilt = std::abs(expected_score(after(game, each.cell), part) - 0.5);
      }
      std::ranges::stable_sort(candidates, {}, &Candidate::tilt);
      candidates.resize((candidates.size() + thinning - 1) / thinning);
    }
    return candidates.front().cell;
  }

  /// For the side to move, from 0 to 1. A proved end is the less lopsided the later it comes.
  double expected_score(const Game& game, Budget& budget) {
    const Ruleset& rules = game.rules();
    if (game.over() || rules.k() <= 4 || free_cells(game) <= 36) {
      Budget for_solver = rules.cells() == Ruleset().cells() ? Budget({}) : budget.share(0.5);
      const Proof proof = solver_.solve(game, for_solver, Goal::value).proof;
      const double delay = 0.01 * proof.most_plies() / rules.cells();
      if (proof.value() == Value::win) return 1 - delay;
      if (proof.value() == Value::loss) return delay;
      if (proof.value() == Value::draw) return 0.5;
    }
    if (rules.gravity()) return look_ahead(game, rules.cells(), budget, random_).expected_score;
    const Limits limits = budget.left();
    if (!appraiser_ || appraiser_->rules() != rules) appraiser_.emplace(rules, judge_memory_bytes);
    const double log_odds = appraiser_->log_odds(game, limits) +
                            (game.to_move() == Side::a ? 1 : -1) * head_start(rules);
    budget.spend(limits.nodes.value_or(0));
    return 1 / (1 + std::exp(-log_odds));
  }

  std::unique_ptr<Player> player_;
  Level level_;
  Random random_;
  Solver solver_{{judge_memory_bytes}};
  std::optional<gomoku::Appraiser> appraiser_;
};

}  // namespace

std::unique_ptr<Player> with_openings(std::unique_ptr<Player> player,
                                      const PlayerOptions& options) {
  return std::make_unique<OpeningPlayer>(std::move(player), options);
}

}  // namespace inarow::search
