#include "bot/search/levels/opening_judge.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "bot/search/board/tactics.hpp"
#include "bot/search/levels/levels.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow::search {
namespace {

constexpr int stones_before_offers = 4;
/// How many of O's best fourth moves stand for all of them, where only three stones are down.
constexpr std::size_t fourths_tried = 3;
/// A shorter search says no more than the evaluation does.
constexpr std::uint64_t shortest_search = 20;

/// What the engine's estimate of a few scattered stones leaves out for X, in log-odds, after a
/// search of that many nodes. docs/develop/training.md says how the numbers are set.
double head_start(const Ruleset& rules, std::uint64_t nodes) {
  if (rules.renju()) return -0.3 - 0.5 / (1 + static_cast<double>(nodes) / 1000);
  return rules.k() == 5 ? 0.3 : 0;
}

/// Whether X may place the fifth stone, and need not offer it.
bool offers_are_optional(Game game) {
  while (game.plies() < stones_before_offers && !game.turn().must_choose)
    game.play(game.legal_moves().front()).value();
  return !game.turn().must_choose;
}

auto most_even(const std::vector<double>& scores) {
  return std::ranges::min_element(scores, {}, [](double score) { return std::abs(score - 0.5); });
}

}  // namespace

bool offers_lie_ahead(const Game& game) {
  if (!game.in_opening() || game.plies() > stones_before_offers) return false;
  const Turn turn = game.turn();
  return turn.offer_count > 0 || turn.most_offers > 0;
}

bool OpeningJudge::only_estimates(const Game& game) {
  return !game.over() && game.rules().k() > 4 && free_cells(game) > 36;
}

double OpeningJudge::x_score(const Game& game, Budget& budget) {
  const Game stones = stones_of(game);
  if (!offers_lie_ahead(game)) {
    const double score = expected_score(stones, budget);
    return game.to_move() == Side::a ? score : 1 - score;
  }
  const Turn turn = game.turn();
  if (turn.offer_count == 0) return *most_even(by_count(stones, turn.most_offers, budget));
  const std::vector<double> scores = by_count(stones, turn.offer_count, budget);
  return offers_are_optional(game) ? std::clamp(0.5, scores.back(), scores.front()) : scores.back();
}

int OpeningJudge::even_count(const Game& game, Budget& budget) {
  const std::vector<double> scores = by_count(stones_of(game), game.turn().most_offers, budget);
  return static_cast<int>(most_even(scores) - scores.begin()) + 1;
}

Cell OpeningJudge::best_offer(const Game& game, Budget& budget) {
  const int count = game.turn().offer_count;
  // Only the first offer earns time on the clock, so no later one is worth a search.
  const bool is_good_enough = !game.offers().empty() || 2 * last_.nodes >= *budget.left().nodes;
  if (last_.stones != game.moves() || std::ssize(last_.fifths) < count || !is_good_enough)
    rank_fifths(stones_of(game), count, budget);
  return std::ranges::find_if(last_.fifths,
                              [&game](const Move& move) { return !game.offer_like(move.cell); })
      ->cell;
}

std::vector<Cell> OpeningJudge::likely_moves(const Game& game, std::size_t count) {
  const Symmetries symmetries(game.moves());
  std::vector<Cell> distinct;
  for (const Cell cell : appraiser_for(game.rules().without_opening()).by_appeal(game)) {
    if (distinct.size() == count) break;
    const auto repeats = [&](Cell earlier) { return symmetries.are_equivalent(earlier, cell); };
    if (std::ranges::none_of(distinct, repeats)) distinct.push_back(cell);
  }
  return distinct;
}

std::vector<double> OpeningJudge::by_count(const Game& stones, int most, Budget& budget) {
  std::vector<double> scores(most, 1);
  const auto allow_for = [&](const Game& position, Budget& part) {
    std::ranges::transform(
        scores, rank_fifths(position, most, part), scores.begin(),
        [](double score, const Move& move) { return std::min(score, move.score); });
  };
  if (stones.plies() == stones_before_offers) {
    allow_for(stones, budget);
    return scores;
  }
  Budget for_fourths = budget.share(0.2);
  const std::vector<Move> fourths = best_moves(stones, fourths_tried, for_fourths);
  for (auto left = fourths.size(); const Move& fourth : fourths) {
    Budget part = budget.at_most(*budget.left().nodes / left--);
    allow_for(after(stones, fourth.cell), part);
    if (budget.exhausted()) break;
  }
  return scores;
}

const std::vector<OpeningJudge::Move>& OpeningJudge::rank_fifths(const Game& stones, int count,
                                                                 Budget& budget) {
  last_ = {stones.moves(), *budget.left().nodes, best_moves(stones, count, budget)};
  return last_.fifths;
}

std::vector<OpeningJudge::Move> OpeningJudge::best_moves(const Game& stones, std::size_t count,
                                                         Budget& budget) {
  std::vector<Move> moves;
  for (const Cell cell : likely_moves(stones, 2 * count + 8)) moves.push_back({cell});
  // The first round is the bare evaluation, so that every move has a score however short the time.
  for (const auto& [share, kept] :
       {std::pair{0.0, moves.size()}, std::pair{0.4, count + 2}, std::pair{1.0, count}}) {
    const std::uint64_t nodes = *budget.share(share).left().nodes / moves.size();
    for (Move& move : moves) {
      if (share > 0 && (nodes < shortest_search || budget.exhausted())) break;
      Budget part = budget.at_most(nodes);
      move.score = 1 - expected_score(after(stones, move.cell), part);
    }
    std::ranges::stable_sort(moves, std::greater{}, &Move::score);
    moves.resize(kept);
  }
  return moves;
}

double OpeningJudge::expected_score(const Game& stones, Budget& budget) {
  const Ruleset& rules = stones.rules();
  if (!only_estimates(stones)) {
    Budget for_solver = rules.cells() == Ruleset().cells() ? Budget({}) : budget.share(0.5);
    const Proof proof = solver_.solve(stones, for_solver, Goal::value).proof;
    const double delay = 0.01 * proof.most_plies() / rules.cells();
    if (proof.value() == Value::win) return 1 - delay;
    if (proof.value() == Value::loss) return delay;
    if (proof.value() == Value::draw) return 0.5;
  }
  if (rules.gravity()) {
    Random random(0);
    return look_ahead(stones, rules.cells(), budget, random).expected_score;
  }
  const Limits limits = budget.left();
  const double log_odds = appraiser_for(rules).log_odds(stones, limits) +
                          (stones.to_move() == Side::a ? 1 : -1) * head_start(rules, *limits.nodes);
  budget.spend(*limits.nodes);
  return 1 / (1 + std::exp(-log_odds));
}

gomoku::Appraiser& OpeningJudge::appraiser_for(const Ruleset& rules) {
  if (!appraiser_ || appraiser_->rules() != rules) appraiser_.emplace(rules, memory_bytes);
  return *appraiser_;
}

}  // namespace inarow::search
