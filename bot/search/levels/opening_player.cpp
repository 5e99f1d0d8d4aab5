#include <algorithm>
#include <cmath>
#include <functional>

#include "bot/search/board/tactics.hpp"
#include "bot/search/gomoku/meter.hpp"
#include "bot/search/levels/levels.hpp"
#include "bot/search/levels/opening_judge.hpp"

namespace inarow::search {
namespace {

/// Each round keeps one candidate in this many, so the few that stay get most of the time.
constexpr std::size_t thinning = 4;
/// For `hard`, and for limits that set no end.
constexpr std::uint64_t modest_nodes = 60'000;
/// A stone that comes before the offers is judged by dozens of searches, so only a few are tried.
constexpr std::uint64_t nodes_for_an_early_stone = 2000;
constexpr std::uint64_t most_early_stones = 24;
constexpr std::uint64_t nodes_for_a_fifth_stone = 500;

// These two are distances from an expected score of one half.
/// Within this, the judge cannot tell which colour is better.
constexpr double too_close_to_call = 0.02;
/// Within this, any of the named openings will do, so that games differ.
constexpr double even_enough = 0.06;

/// Whoever offers a position gets its worse side, so the best offer is the most even one.
class OpeningPlayer final : public Player {
 public:
  OpeningPlayer(std::unique_ptr<Player> player, const PlayerOptions& options)
      : player_(std::move(player)), level_(options.level), random_(options.seed) {}

  Cell choose(const Game& game, const Limits& limits) override {
    const Cell cell = player_->choose(game, limits);
    if (!game.in_opening() || game.turn().must_choose || !game.check(cell)) return cell;
    return game.plies() == 0 ? game.legal_moves().front() : judge_.likely_moves(game, 1).front();
  }

  Act act(const Game& game, const Limits& limits) override {
    if (!game.in_opening()) return choose(game, limits);
    Budget whole(limits);
    // Time is shared out as nodes, since a candidate may get less than a millisecond.
    const std::uint64_t affordable =
        limits.time ? gomoku::nodes_a_millisecond *
                          std::min<Millis>(*limits.time, std::chrono::hours{1}).count()
                    : limits.nodes.value_or(modest_nodes);
    Budget budget =
        whole.at_most(level_ == Level::max ? affordable : std::min(affordable, modest_nodes));
    const Step step = game.turn().step;
    if (step == Step::count) return OpeningChoice::count_of(judge_.even_count(game, budget));
    if (step == Step::offer) return OpeningChoice::offer_of(judge_.best_offer(game, budget));
    if (step != Step::choose) return stone(game, budget);
    if (const auto choice = choice_of_colour(game, budget)) return *choice;
    if (offers_lie_ahead(game)) return stone(game, budget);
    Limits rest = whole.left();
    rest.depth = limits.depth;
    return choose(game, rest);
  }

 private:
  /// Nothing, if it is best to go on with a stone.
  std::optional<OpeningChoice> choice_of_colour(const Game& game, Budget& budget) {
    if (offers_lie_ahead(game) && game.plies() < OpeningJudge::fewest_stones) return std::nullopt;
    const Turn turn = game.turn();
    Budget part = budget.share(turn.must_choose ? 1 : 0.6);
    const double lead = (judge_.x_score(game, part) - 0.5) * (turn.colour == Side::a ? 1 : -1);
    // An opener may know an even position better than a search does, but not one with two more
    // stones. That takes a board with the room to make it even again.
    if (turn.allows(ChoiceKind::two) && std::abs(lead) < too_close_to_call &&
        OpeningJudge::only_estimates(game) && !game.rules().gravity()) {
      return ChoiceKind::two;
    }
    const bool is_final =
        turn.must_choose || after(game, game.legal_moves().front()).colours_are_settled();
    if (lead < (is_final ? 0 : -too_close_to_call)) return ChoiceKind::swap;
    if (turn.allows(ChoiceKind::offer) && (turn.must_choose || lead > 0))
      return OpeningChoice::offer_of(judge_.best_offer(game, part));
    return std::nullopt;
  }

  Cell stone(const Game& game, Budget& budget) {
    const int number = game.plies() + 1;
    const bool before_offers = offers_lie_ahead(game);
    if (number < (before_offers ? OpeningJudge::fewest_stones : game.neutral_plies()))
      return random_.pick(middle_of(game));
    const Turn turn = game.turn();
    const Side own = turn.step == Step::keep ? turn.actor : turn.colour;
    const double slack = before_offers && number == OpeningJudge::fewest_stones ? even_enough : 0;
    return best_of(candidates(game, budget), budget, [&](Cell cell, Budget& part) {
      const Game next = after(game, cell);
      const double lead = (judge_.x_score(next, part) - 0.5) * (own == Side::a ? 1 : -1);
      const bool keeps_colour = turn.step != Step::place && next.colours_are_settled();
      return keeps_colour ? lead : -std::max(std::abs(lead), slack);
    });
  }

  /// Renju's openings are sharp, so a few good searches beat a glance at every cell.
  std::vector<Cell> candidates(const Game& game, const Budget& budget) {
    std::vector<Cell> cells = random_.shuffled(game.legal_moves());
    if (!offers_lie_ahead(game) || game.turn().step == Step::keep) return cells;
    const std::uint64_t nodes = *budget.left().nodes;
    const std::size_t count = std::max<std::uint64_t>(
        2, offers_lie_ahead(after(game, cells.front()))
               ? std::min(nodes / nodes_for_an_early_stone, most_early_stones)
               : nodes / nodes_for_a_fifth_stone);
    if (game.plies() >= OpeningJudge::fewest_stones) return judge_.likely_moves(game, count);
    cells.resize(std::min(cells.size(), count));
    return cells;
  }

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

  /// The cell with the highest merit, which is above -1. Of equals it takes the first.
  static Cell best_of(const std::vector<Cell>& cells, Budget& budget,
                      const std::function<double(Cell, Budget&)>& merit_of) {
    struct Candidate {
      Cell cell;
      double merit = -1;
    };
    std::vector<Candidate> candidates;
    candidates.reserve(cells.size());
    for (const Cell cell : cells) candidates.push_back({cell});
    while (candidates.size() > 1) {
      const double rounds = std::ceil(std::log(candidates.size()) / std::log(thinning));
      Budget round = budget.share(1 / rounds);
      for (auto left = std::ssize(candidates); Candidate & each : candidates) {
        Budget part = round.at_most(*round.left().nodes / left--);
        if (!part.exhausted()) each.merit = merit_of(each.cell, part);
      }
      std::ranges::stable_sort(candidates, std::greater{}, &Candidate::merit);
      candidates.resize((candidates.size() + thinning - 1) / thinning);
    }
    return candidates.front().cell;
  }

  std::unique_ptr<Player> player_;
  Level level_;
  Random random_;
  OpeningJudge judge_;
};

}  // namespace

std::unique_ptr<Player> with_openings(std::unique_ptr<Player> player,
                                      const PlayerOptions& options) {
  return std::make_unique<OpeningPlayer>(std::move(player), options);
}

}  // namespace inarow::search
