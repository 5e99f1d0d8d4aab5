#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "bot/search/gomoku/evaluator.hpp"
#include "bot/search/gomoku/threats.hpp"

namespace inarow::search::gomoku {

/// Proves long wins by threats, with a proof-number search: it always works on the line that looks
/// cheapest to settle, however deep that is.
///
/// A threat is a four, an open three, or a quiet move that leaves a win by fours. Every defence is
/// tried, so a win that it finds is certain. It is seldom the shortest, and to find none proves
/// nothing.
class ProofSearch {
 public:
  /// The attacker is the side to move.
  ProofSearch(const Game& game, std::size_t memory_bytes);

  /// Gives up when the threats, the meter or the memory run out. A later call goes on from there.
  std::optional<ThreatSearch::Win> find(Meter& meter);

  const Geometry& geometry() const { return position_.geometry(); }

 private:
  /// A guess at the work that it would take to show something: 0 once it is shown, and infinite
  /// once it is disproved. A whole number, in a type that no sum overflows.
  using Effort = double;

  /// To show that the mover gets its way, and that it does not. The attacker's way is to win, and
  /// the defender's to outlast the threats.
  struct Efforts {
    Effort success = 1;
    Effort failure = 1;
  };

  struct Node;

  struct Edge {
    /// None until the move is first tried.
    Node* node = nullptr;
    std::int16_t move = no_spot;
    /// Added to the effort of a success by this move.
    std::int16_t toll = 0;
    /// The node's efforts until it is tried, by the evaluation.
    std::int16_t success = 1;
    std::int16_t failure = 1;

    Efforts efforts() const;
  };

  struct Node {
    Efforts efforts;
    std::vector<Edge> edges;
    /// Once the attacker is shown to win, the most plies that it takes.
    int plies = 0;
    /// The move that wins, if the mover is the attacker.
    Spot move = no_spot;
    bool expanded = false;
  };

  bool attacking() const { return position_.mover() == attacker_; }

  void explore(Node& node, Efforts limits);
  void expand(Node& node);
  void add_attacks(Node& node);
  void add_defences(Node& node);
  void add_edge(Node& node, Spot move, std::int16_t toll = 0);
  void settle(Node& node);
  bool full() const;
  std::optional<ThreatSearch::Win> win_by_fours();

  Position position_;
  Evaluator evaluator_{position_};
  /// That of the call in progress.
  Meter* meter_ = nullptr;
  Side attacker_;
  std::size_t memory_bytes_;
  /// Of all the nodes together.
  std::size_t edges_ = 0;
  Node root_;
  /// By key. Stones are never taken, so there are no cycles.
  std::unordered_map<std::uint64_t, Node> nodes_;
};

}  // namespace inarow::search::gomoku
