#include "bot/search/gomoku/deepener.hpp"

#include <algorithm>
#include <utility>

#include "bot/search/gomoku/pace.hpp"

namespace inarow::search::gomoku {
namespace {

Score with_bonus(Score score, Score bonus) { return is_decided(score) ? score : score + bonus; }

}  // namespace

void RootState::adopt(Spot move, Score its_score) {
  if (left_out.contains(move)) return;
  auto found = std::ranges::find(moves, move, &RootMove::spot);
  if (found == moves.end()) found = moves.insert(found, {move});
  promote(found - moves.begin(), its_score);
}

void RootState::promote(std::size_t index, Score its_score) {
  const auto move = moves.begin() + static_cast<std::ptrdiff_t>(index);
  if (is_win(its_score)) move->loses = false;
  std::rotate(moves.begin(), move, move + 1);
  score = its_score;
}

RootState Deepener::deepen(RootState start, Meter& meter, int stride) {
  root_ = std::move(start);
  Search search(position_, evaluations_, table_, meter, settings_);
  const int free_spots = position_.rules().cells() - position_.plies();
  // Reductions make a search shallower than its depth, so it needs more to reach the last spot.
  const int deepest = settings_.max_depth / one_ply;
  const int last = std::min({deepest, meter.limits().depth.value_or(deepest), 3 * free_spots});
  Pace pace;
  for (int plies = 1; plies <= last && !meter.exhausted(); plies += stride) {
    search_around_score(search, meter, plies * one_ply);
    if (!meter.exhausted()) root_.plies = plies;
    if (!is_decided(root_.score)) look_for_threats(meter, plies);
    // The last three plies of a forced end are evident, so by now any faster one has been seen.
    const bool polished = !settings_.polish || plies + 3 >= plies_to_end(root_.score);
    if (is_decided(root_.score) && polished) break;
    const RootMove& best = root_.moves.front();
    pace.note(best.spot, root_.score, static_cast<int>(100 * best.nodes / (meter.nodes() + 1)));
    if (meter.has_taken(pace.share())) break;
  }
  return std::move(root_);
}

void Deepener::look_for_threats(Meter& meter, int plies) {
  ThreatSearch threats(position_, meter);
  if (const auto win = threats.find(plies / 2, plies * settings_.root_threat_nodes)) {
    root_.adopt(win->move, win_in(win->plies));
  }
}

/// Searches a narrow window around the last score, which is faster, and widens it on a miss.
void Deepener::search_around_score(Search& search, const Meter& meter, Depth depth) {
  if (is_win(root_.score)) {
    search_moves(search, meter, {root_.score, infinite_score}, depth);
    return;
  }
  Score margin = 25;
  Window window;
  if (depth > 3 * one_ply && !is_loss(root_.score))
    window = {root_.score - margin, root_.score + margin};
  while (true) {
    const Score score = search_moves(search, meter, window, depth);
    if (meter.exhausted() || is_win(root_.score)) return;
    margin *= 2;
    if (score <= window.alpha) {
      window.alpha = score - margin > -max_estimate ? score - margin : -infinite_score;
    } else if (score >= window.beta) {
      window.beta = score + margin < max_estimate ? score + margin : infinite_score;
    } else {
      return;
    }
  }
}

Score Deepener::search_moves(Search& search, const Meter& meter, Window window, Depth depth) {
  Appeal top = -Policy::limit;
  for (const RootMove& move : root_.moves) top = move.loses ? top : std::max(top, move.appeal);
  const Appeal tolerance = settings_.root_shortfall + tolerance_at(settings_, depth);
  Score best = -infinite_score;
  for (std::size_t i = 0; i < root_.moves.size() && best < window.beta; ++i) {
    RootMove& move = root_.moves[i];
    const Appeal shortfall = std::max(top - move.appeal, 0);
    if (i > 0 && shortfall > tolerance && !settings_.rigorous && !is_loss(best)) continue;
    const Window shifted{with_bonus(window.alpha, -move.bonus),
                         with_bonus(window.beta, -move.bonus)};
    const Standing standing{static_cast<int>(i) + 1, shortfall};
    const std::uint64_t before = meter.nodes();
    const Score score =
        with_bonus(search.score_move(move.spot, standing, shifted, depth), move.bonus);
    move.nodes += meter.nodes() - before;
    if (meter.exhausted()) break;
    if (is_loss(score)) move.loses = true;
    best = std::max(best, score);
    if (score > window.alpha) {
      window.alpha = score;
      // Whatever the policy says, a move that has been the best stays worth a look.
      move.appeal = std::max(move.appeal, top - tolerance / 2);
      root_.promote(i, score);
    }
  }
  return best;
}

}  // namespace inarow::search::gomoku
