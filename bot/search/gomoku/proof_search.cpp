#include "bot/search/gomoku/proof_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace inarow::search::gomoku {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A line is followed until it looks this much dearer than the next, so that the search does not
/// keep walking up and down between two.
constexpr double patience = 1.25;
/// What an outcome that is less likely by a factor of e adds to the effort of showing it.
constexpr double effort_a_logit = 30;
/// A quiet move takes a search for each defence, and is seldom a threat at all.
constexpr std::int16_t quiet_toll = 60;
constexpr int nodes_for_fours = 60;
/// With the map's own links, and what the allocator adds.
constexpr std::size_t bytes_a_graph_node = 128;

std::int16_t effort_against(Score score) {
  const double odds = std::exp(static_cast<double>(score) / score_per_logit);
  return static_cast<std::int16_t>(1 + effort_a_logit * std::log1p(odds));
}

}  // namespace

ProofSearch::Efforts ProofSearch::Edge::efforts() const {
  if (node != nullptr) return node->efforts;
  return {static_cast<Effort>(success), static_cast<Effort>(failure)};
}

ProofSearch::ProofSearch(const Game& game, std::size_t memory_bytes)
    : position_(game.rules()), attacker_(game.to_move()), memory_bytes_(memory_bytes) {
  position_.follow(game);
}

std::optional<ThreatSearch::Win> ProofSearch::find(Meter& meter) {
  meter_ = &meter;
  explore(root_, {never, never});
  if (root_.efforts.success != 0) return std::nullopt;
  return ThreatSearch::Win{root_.move, root_.plies};
}

/// Works on the position until either of its efforts reaches its limit.
void ProofSearch::explore(Node& node, Efforts limits) {
  if (!node.expanded) expand(node);
  while (!node.edges.empty()) {
    // The mover succeeds by one move after which the opponent fails, and fails only by all.
    Edge* cheapest = &node.edges.front();
    Effort second = never;
    node.efforts = {never, 0};
    for (Edge& edge : node.edges) {
      const auto [success, failure] = edge.efforts();
      const Effort effort = failure == 0 ? 0 : failure + edge.toll;
      second = std::min(second, std::max(effort, node.efforts.success));
      if (effort < node.efforts.success) cheapest = &edge;
      node.efforts = {std::min(effort, node.efforts.success), node.efforts.failure + success};
    }
    if (node.efforts.success == 0 || node.efforts.failure == 0) return settle(node);
    if (node.efforts.success >= limits.success || node.efforts.failure >= limits.failure) return;
    if (!meter_->spend() || full()) return;

    const Effort of_the_others = node.efforts.failure - cheapest->efforts().success;
    const Effort dearest = std::min(limits.success, std::floor(second * patience) + 1);
    position_.play(cheapest->move);
    if (cheapest->node == nullptr) cheapest->node = &nodes_[position_.key()];
    explore(*cheapest->node, {limits.failure - of_the_others, dearest - cheapest->toll});
    position_.undo();
  }
}

/// A node that gets no edges is one where the mover fails, unless its efforts say otherwise.
void ProofSearch::expand(Node& node) {
  node.expanded = true;
  node.efforts = {never, 0};
  if (attacking()) {
    add_attacks(node);
  } else {
    add_defences(node);
  }
  // Its searches for fours were cut short, so it is left for the next call.
  if (meter_->exhausted()) node = {};
  node.edges.shrink_to_fit();
  edges_ += node.edges.size();
}

void ProofSearch::add_attacks(Node& node) {
  if (const auto win = win_by_fours()) {
    node = {.efforts = {0, never}, .plies = win->plies, .move = win->move, .expanded = true};
    return;
  }
  if (evident_score(position_, 0)) return;
  if (must_block(position_)) {
    for (const Spot move : blocks(position_)) add_edge(node, move);
    return;
  }
  const bool pressed = threatened(position_);
  for (const Spot move : pressed ? defences(position_) : position_.free_spots()) {
    const Shape made = Profiles::all().shapes(position_.profile(attacker_, move).index())[0];
    if ((!pressed && made < Shape::open_two) || position_.forbidden(attacker_, move)) continue;
    add_edge(node, move, made < Shape::open_three ? quiet_toll : 0);
  }
}

void ProofSearch::add_defences(Node& node) {
  if (const auto score = evident_score(position_, 0)) {
    if (is_loss(*score)) {
      node.plies = plies_to_end(*score);
    } else {
      node.efforts = {0, never};
    }
    return;
  }
  if (const bool forced = must_block(position_); forced || threatened(position_)) {
    node.plies = forced ? 2 : 4;
    for (const Spot move : forced ? blocks(position_) : defences(position_)) add_edge(node, move);
    return;
  }
  // After a quiet move, the defences are the moves that leave no win by fours. If one far from
  // every mark is among them, there was no threat.
  const SpotSet moves = allowed(position_, position_.free_spots());
  const SpotSet far = moves - position_.near_spots();
  const auto is_defence = [&](Spot move) {
    position_.play(move);
    const auto win = win_by_fours();
    position_.undo();
    if (win) node.plies = std::max(node.plies, win->plies + 1);
    return !win;
  };
  if (moves.empty() || (!far.empty() && is_defence(far.first()))) {
    node.efforts = {0, never};
    return;
  }
  for (const Spot move : moves) {
    if (is_defence(move)) add_edge(node, move);
  }
}

void ProofSearch::add_edge(Node& node, Spot move, std::int16_t toll) {
  position_.play(move);
  const Score score = evaluator_.estimate();
  position_.undo();
  node.edges.push_back({.move = static_cast<std::int16_t>(move),
                        .toll = toll,
                        .success = effort_against(-score),
                        .failure = effort_against(score)});
}

/// Keeps what a proof needs of a node whose edges have decided it.
void ProofSearch::settle(Node& node) {
  for (const Edge& edge : node.edges) {
    if (edge.node == nullptr) continue;
    const int plies = edge.node->plies + 1;
    if (!attacking()) {
      node.plies = std::max(node.plies, plies);
    } else if (edge.node->efforts.failure == 0 && (node.move == no_spot || plies < node.plies)) {
      node.move = edge.move;
      node.plies = plies;
    }
  }
  edges_ -= node.edges.size();
  node.edges = std::vector<Edge>();
}

bool ProofSearch::full() const {
  return nodes_.size() * bytes_a_graph_node + edges_ * sizeof(Edge) >= memory_bytes_;
}

std::optional<ThreatSearch::Win> ProofSearch::win_by_fours() {
  return ThreatSearch(position_, *meter_).find(0, nodes_for_fours);
}

}  // namespace inarow::search::gomoku
