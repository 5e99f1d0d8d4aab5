#include "bot/search/gomoku/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace inarow::search::gomoku {
namespace {

/// ln(n) in hundredths.
int log_of(int n) {
  static const auto logs = [] {
    std::array<int, 64> table{};
    for (std::size_t i = 1; i < table.size(); ++i) table[i] = static_cast<int>(100 * std::log(i));
    return table;
  }();
  return logs[std::min<std::size_t>(n, logs.size() - 1)];
}

/// Whether a forced end is in hand, so that the question is only whether there is a faster one.
/// Estimates cannot answer that.
bool racing(Window window) { return is_win(window.alpha) || is_loss(window.beta); }

}  // namespace

Score Search::score_move(Spot move, Standing standing, Window window, Depth depth) {
  const Depth rest = depth - (threatened(position_) ? settings_.defence_cost : one_ply);
  const Depth reduced = std::max(rest - reduction(standing, window, depth), std::min(rest, 1));
  const Window probe = Window::just_above(window.alpha);

  table_.prefetch(position_.key_after(move));
  position_.play(move);
  // Later moves are expected to be worse, which a shallow search of a narrow window shows cheaply.
  Score score = -score_position(standing.rank == 1 ? -window : -probe, reduced);
  if (score > window.alpha && reduced < rest) score = -score_position(-probe, rest);
  if (score > window.alpha && score < window.beta && standing.rank > 1) {
    score = -score_position(-window, rest);
  }
  position_.undo();
  return score;
}

Depth Search::reduction(Standing standing, Window window, Depth depth) const {
  if (standing.rank == 1 || is_win(window.alpha)) return 0;
  const int lateness = log_of(standing.rank) * log_of(depth / one_ply + 1) / 100;
  const Depth amount =
      (settings_.rank_reduction * lateness + settings_.appeal_reduction * standing.shortfall) / 100;
  return window.wide() ? amount * 2 / 3 : amount;
}

Score Search::score_position(Window window, Depth depth) {
  if (!meter_.spend()) return 0;
  if (const auto score = evident_score(position_, ply())) return *score;
  if (must_block(position_)) return score_blocks(window, depth);
  // Any faster end would have been evident.
  if (win_in(ply() + 5) <= window.alpha) return win_in(ply() + 5);
  if (loss_in(ply() + 4) >= window.beta) return loss_in(ply() + 4);

  const Node node{window, std::max(depth, 0), table_.find(position_.key(), ply())};
  if (node.known && node.known->settles(window, node.depth)) return node.known->score;

  std::optional<Finding> finding = shortcut(node);
  if (!finding) finding = score_moves(node);
  if (!meter_.exhausted()) table_.store(position_.key(), ply(), *finding);
  return finding->score;
}

Score Search::score_blocks(Window window, Depth depth) {
  Score best = -infinite_score;
  for (const Spot block : blocks(position_)) {
    position_.play(block);
    best = std::max(best, -score_position(-window, depth));
    position_.undo();
    if (best >= window.beta) break;
    window.alpha = std::max(window.alpha, best);
  }
  return best;
}

/// The evaluation, unless an earlier search of the position knows better.
Score Search::best_guess(const std::optional<Finding>& known) {
  if (!known || is_decided(known->score)) return evaluator_.estimate();
  switch (known->bound) {
    case Bound::lower: return std::max(known->score, evaluator_.estimate());
    case Bound::upper: return std::min(known->score, evaluator_.estimate());
    case Bound::exact: break;
  }
  return known->score;
}

/// Settles a node without trying its moves: at the horizon, by a run of fours, or because its
/// estimate is too far from the window for the remaining depth to bring it back.
std::optional<Finding> Search::shortcut(const Node& node) {
  const auto [alpha, beta] = node.window;
  const Score estimate = best_guess(node.known);
  const bool may_prune = node.depth == 0 || (!node.window.wide() && !racing(node.window));

  const Score surplus = settings_.futility_margin * node.depth / one_ply;
  if (may_prune && estimate - surplus >= beta) return Finding{estimate, Bound::lower};

  // A visit that ended in a cutoff may not have looked for fours; any other did.
  if (!node.known || node.known->bound == Bound::lower) {
    if (const auto win = ThreatSearch(position_, meter_).find(0, settings_.threat_nodes)) {
      const Score score = win_in(ply() + win->plies);
      if (score >= beta || node.depth == 0) return Finding{score, Bound::lower, 0, win->move};
    }
  }
  const Score deficit = settings_.razor_margin * (node.depth + one_ply / 2) / one_ply;
  if (node.depth == 0 || (may_prune && estimate + deficit <= alpha))
    return Finding{estimate, Bound::exact};
  return std::nullopt;
}

Finding Search::score_moves(const Node& node) {
  const Spot hint = node.known ? node.known->move : no_spot;
  const Depth extension = is_singular(node) ? settings_.singular_extension : 0;
  const int quota = settings_.base_moves + settings_.moves_a_ply * node.depth / one_ply;
  const Appeal tolerance =
      settings_.base_shortfall + settings_.shortfall_a_ply * node.depth / one_ply;
  MovePicker picker(evaluator_, history_, hint, settings_.rigorous);
  Window window = node.window;
  Finding best{loss_in(ply() + 4), Bound::upper, node.depth, no_spot};
  std::array<Spot, 8> failed{};
  int rank = 0;
  const auto may_stop = [&] { return !is_loss(best.score) && !is_win(window.alpha); };

  for (Spot move = picker.next(); move != no_spot; move = picker.next()) {
    if (move == node.excluded || (move != hint && only_delays(move))) continue;
    if (rank > 0 && picker.shortfall() > tolerance && may_stop()) break;
    if (position_.forbidden(position_.mover(), move)) continue;
    const Depth depth = node.depth + (move == hint ? extension : 0);
    const Score score = score_move(move, {++rank, picker.shortfall()}, window, depth);
    if (meter_.exhausted()) break;
    best.score = std::max(best.score, score);
    if (score >= window.beta) {
      history_.note(position_, move, node.depth, true);
      for (int i = 0; i < std::min<int>(rank - 1, failed.size()); ++i) {
        history_.note(position_, failed[i], node.depth, false);
      }
      return {score, Bound::lower, node.depth, move};
    }
    if (score > window.alpha) {
      window.alpha = score;
      best = {score, Bound::exact, node.depth, move};
    }
    if (rank <= std::ssize(failed)) failed[rank - 1] = move;
    if (rank >= quota && may_stop()) break;
  }
  return best;
}

/// Whether the hinted move is the only good one, judged by a shallow search of the others.
bool Search::is_singular(const Node& node) {
  if (settings_.singular_extension == 0 || node.excluded != no_spot || !node.known) return false;
  const Finding& known = *node.known;
  if (node.depth < 5 * one_ply || known.depth < node.depth - 3 * one_ply || known.move == no_spot ||
      known.bound == Bound::upper || is_decided(known.score)) {
    return false;
  }
  const Score bar = known.score - 30 - 5 * node.depth / one_ply;
  return score_moves({Window::just_above(bar), node.depth / 2, known, known.move}).score <= bar;
}

/// A four that neither builds nor blocks anything, played in the face of a threat, would only push
/// the threat over the horizon.
bool Search::only_delays(Spot move) const {
  if (settings_.rigorous || !threatened(position_)) return false;
  if (position_.profile(position_.mover(), move).threat() != Threat::four) return false;
  const Profile blocked = position_.profile(position_.waiter(), move);
  return Profiles::all().shapes(blocked.index())[0] < Shape::three;
}

}  // namespace inarow::search::gomoku
