#include "bot/search/gomoku/search.hpp"

#include <algorithm>
#include <array>

namespace inarow::search::gomoku {
namespace {

/// Whether a forced end is in hand, so that the question is only whether there is a faster one.
/// Estimates cannot answer that.
bool racing(Window window) { return is_win(window.alpha) || is_loss(window.beta); }

}  // namespace

Score Search::score_move(Spot move, Standing standing, Window window, Depth depth) {
  const Depth cost = threatened(position_) ? settings_.defence_cost : one_ply;
  const Depth rest = std::min(depth - cost, settings_.max_depth);
  const Depth reduced =
      std::max(rest - reduction(settings_, standing, window, depth), std::min(rest, 1));
  const Window probe = Window::just_above(window.alpha);

  table_.prefetch(position_.key_after(move));
  evaluations_.prefetch(position_.key_after(move));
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

Score Search::score_position(Window window, Depth depth) {
  if (!meter_.spend()) return 0;
  if (const auto score = evident_score(position_, ply())) return *score;
  if (must_block(position_)) return score_blocks(window, depth);
  // Any faster end would have been evident.
  if (win_in(ply() + 5) <= window.alpha) return win_in(ply() + 5);
  if (loss_in(ply() + 4) >= window.beta) return loss_in(ply() + 4);

  const Node node{window, depth, table_.find(position_.key(), ply())};
  if (node.known && node.known->settles(window, depth)) return node.known->score;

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

/// Settles a node without trying its moves: at the horizon, by a run of fours, or because its
/// estimate is too far from the window for the remaining depth to bring it back.
std::optional<Finding> Search::shortcut(const Node& node) {
  // A four and a three at once nearly always win, which is cheaper to show than to estimate.
  const bool promising = position_.can_make(position_.mover(), Threat::four_three);
  if (const auto win = promising ? win_by_fours(node) : std::nullopt) return win;

  const auto [alpha, beta] = node.window;
  const Evaluation& evaluation = evaluations_.current();
  const Score estimate = evaluation.estimate();
  const bool leaf = is_leaf(settings_, evaluation.doubt(), estimate - beta, node.depth);
  const Margins margins =
      leaf ? Margins{} : margins_of(settings_, evaluation.doubt(), node.worth());
  const bool may_prune = !node.window.wide() && !racing(node.window);
  // An estimate that no search has borne out counts only half, or its noise would be passed up.
  const auto halfway_to = [&](Score edge) { return (estimate + edge) / 2; };

  if (may_prune && estimate - margins.above >= beta) return Finding{halfway_to(beta), Bound::lower};
  if (leaf && estimate >= beta) return Finding{estimate, Bound::lower};
  if (const auto win = promising ? std::nullopt : win_by_fours(node)) return win;
  if (leaf) return Finding{estimate, Bound::exact};
  if (may_prune && estimate + margins.below <= alpha)
    return Finding{halfway_to(alpha), Bound::upper};
  return std::nullopt;
}

/// A win by fours, if there is one that settles the node.
std::optional<Finding> Search::win_by_fours(const Node& node) {
  // A visit that ended in a cutoff may not have looked for fours; any other did.
  if (node.known && node.known->bound != Bound::lower) return std::nullopt;
  const auto win = ThreatSearch(position_, meter_).find(0, settings_.threat_nodes);
  if (!win) return std::nullopt;
  const Score score = win_in(ply() + win->plies);
  if (score < node.window.beta && node.depth > 0) return std::nullopt;
  return Finding{score, Bound::lower, 0, win->move};
}

Finding Search::score_moves(const Node& node) {
  const Spot hint = node.known ? node.known->move : no_spot;
  const Evaluation& evaluation = evaluations_.current();
  MovePicker picker(position_, evaluation, history_, hint);
  // A reply to a threat is cheap already, and with more depth on top a line might never end.
  const Depth depth = threatened(position_) || node.depth <= 0
                          ? node.depth
                          : depth_for(settings_, evaluation.doubt(), node.depth);
  const Depth extension = is_singular(node) ? settings_.singular_extension : 0;
  const int quota = settings_.base_moves + settings_.moves_a_ply * std::max(depth, 0) / one_ply;
  const Appeal tolerance = tolerance_at(settings_, std::max(depth, 0));
  Window window = node.window;
  Finding best{loss_in(ply() + 4), Bound::upper, node.worth(), no_spot};
  std::array<Spot, 8> failed{};
  int rank = 0;
  const auto may_stop = [&] { return !is_loss(best.score) && !is_win(window.alpha); };
  const auto next_move = [&] {
    const Spot move = picker.next();
    if (move != no_spot || may_stop()) return move;
    picker.widen(evaluations_.evaluator(), moves_to_prove());
    return picker.next();
  };

  for (Spot move = next_move(); move != no_spot; move = next_move()) {
    if (move == node.excluded) continue;
    if (rank > 0 && picker.shortfall() > tolerance && may_stop()) break;
    if (position_.forbidden(position_.mover(), move)) continue;
    const Standing standing{++rank, picker.shortfall(), best.bound == Bound::exact};
    const Score score = score_move(move, standing, window, depth + (move == hint ? extension : 0));
    if (meter_.exhausted()) break;
    best.score = std::max(best.score, score);
    if (score >= window.beta) {
      history_.note(position_, move, node.worth(), true);
      for (int i = 0; i < std::min<int>(rank - 1, failed.size()); ++i) {
        history_.note(position_, failed[i], node.worth(), false);
      }
      return {score, Bound::lower, node.worth(), move};
    }
    if (score > window.alpha) {
      window.alpha = score;
      best = {score, Bound::exact, node.worth(), move};
    }
    if (rank <= std::ssize(failed)) failed[rank - 1] = move;
    if (rank >= quota && may_stop()) break;
  }
  return best;
}

/// The moves that must all lose before a position counts as lost.
SpotSet Search::moves_to_prove() const {
  const bool anywhere = settings_.rigorous && !threatened(position_);
  return anywhere ? position_.free_spots() : sensible_moves(position_);
}

/// Whether the hinted move is the only good one, judged by a shallow search of the others.
bool Search::is_singular(const Node& node) {
  if (settings_.singular_extension == 0 || node.excluded != no_spot || !node.known) return false;
  const Finding& known = *node.known;
  if (node.depth < 7 * one_ply || known.depth < node.depth - 3 * one_ply || known.move == no_spot ||
      known.bound == Bound::upper || is_decided(known.score)) {
    return false;
  }
  const Score bar = known.score - 30 - 5 * node.depth / one_ply;
  return score_moves({Window::just_above(bar), node.depth / 2, known, known.move}).score <= bar;
}

}  // namespace inarow::search::gomoku
