#pragma once

#include <span>
#include <vector>

#include "common/record/read_game.hpp"

namespace inarow {

/// A game and its branches. It holds stones only, so an opening rule plays no part in it.
class Variations {
 public:
  /// A position. Each has a higher number than the one that it is made from.
  using Node = int;
  static constexpr Node empty_board = 0;

  explicit Variations(const Game& main_line);

  /// Names the first move that is illegal. `moves[n - 1]` makes node n, of the numbers in `moves`.
  static Read<Variations> of(const Ruleset& rules, std::span<const TreeMove> moves);
  static Read<Variations> of(const ReadGame& read);

  const Ruleset& rules() const { return rules_; }
  /// With the empty board.
  int size() const { return static_cast<int>(nodes_.size()); }

  /// Neither is for the empty board.
  Node parent(Node node) const { return nodes_[node].parent; }
  Cell cell(Node node) const { return nodes_[node].cell; }
  /// The first is the main line.
  const std::vector<Node>& children(Node node) const { return nodes_[node].children; }

  /// Where the main line from `node` ends.
  Node end_of(Node node) const;
  /// The nodes after the empty board, up to `node`.
  std::vector<Node> path_to(Node node) const;
  Game game_at(Node node) const;

  /// The node after that move, which is new unless the move has been made before.
  Parsed<Node> play(Node from, Cell cell);
  /// Removes a move with all that follows it. Its parent and the nodes before keep their numbers.
  void remove(Node node);
  /// Makes the way to `node` the main line.
  void promote(Node node);

 private:
  struct Entry {
    Node parent = empty_board;
    Cell cell;
    std::vector<Node> children;
  };

  Node add(Node from, Cell cell);
  Read<void> add_branches(Node at, int written, Game& game, std::span<const TreeMove> moves,
                          const std::vector<std::vector<int>>& branches);

  Ruleset rules_;
  std::vector<Entry> nodes_{1};
};

}  // namespace inarow
