#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "common/record/annotation.hpp"
#include "common/record/read_game.hpp"

namespace inarow {

/// Moves `more` to the end of `properties`, where it starts a node of its own.
void append_nodes(Properties& properties, Properties& more);

/// A game and its branches, with all that a file says of each position. Its moves are stones only,
/// so an opening rule plays no part in it.
class Variations {
 public:
  /// A position. Each has a higher number than the one that it is made from, and keeps it. The
  /// numbers have no gaps until something is removed.
  using Node = int;
  static constexpr Node empty_board = 0;

  explicit Variations(const Game& main_line);

  /// Names the first move that is illegal. `moves[n - 1]` makes node n, of the numbers in `moves`.
  static Read<Variations> of(const Ruleset& rules, std::span<const TreeMove> moves);
  static Read<Variations> of(const ReadGame& read);

  const Ruleset& rules() const { return rules_; }
  /// With the empty board.
  int size() const { return size_; }

  /// Neither is for the empty board.
  Node parent(Node node) const { return nodes_[node].parent; }
  Cell cell(Node node) const { return nodes_[node].cell; }
  /// The first is the main line.
  const std::vector<Node>& children(Node node) const { return nodes_[node].children; }

  const Properties& properties(Node node) const { return nodes_[node].properties; }
  /// What the file says before the move, at the start of its variation.
  const Properties& preface(Node node) const { return nodes_[node].preface; }

  /// The stones that were set up share the root's.
  Annotation annotation(Node node) const;
  void annotate(Node node, const Annotation& wanted);
  GameDetails details() const { return details_in(properties(empty_board)); }

  /// The position that the file set up, while nothing branches off before it; else the empty board.
  Node start() const;
  /// The main line no longer starts with the stones that the file's opening rule was about.
  bool has_left_its_opening() const { return opening_ && *opening_ != first_stones(); }

  /// Where the main line from `node` ends.
  Node end_of(Node node) const;
  /// The nodes after the empty board, up to `node`.
  std::vector<Node> path_to(Node node) const;
  Game game_at(Node node) const;

  /// The node after that move, which is new unless the move has been made before.
  Parsed<Node> play(Node from, Cell cell);
  /// Removes a move with all that follows it.
  void remove(Node node);
  /// Makes the way to `node` the main line.
  void promote(Node node);

 private:
  struct Entry {
    Node parent = empty_board;
    Cell cell;
    std::vector<Node> children;
    Properties properties;
    Properties preface;

    bool operator==(const Entry&) const = default;
  };

 public:
  /// All that an edit at one node can change, which is the way to that node.
  struct Snapshot {
    std::vector<std::pair<Node, Entry>> way;
    int size = 0;

    bool operator==(const Snapshot&) const = default;
  };

  Snapshot snapshot(Node node) const;
  /// Exchanges the snapshot with what the tree has now, which undoes the edit or does it again.
  /// Edits must be undone in the reverse of their order.
  void exchange(Snapshot& snapshot);

 private:
  Node holder_of_notes(Node node) const { return node <= start() ? empty_board : node; }
  Node add(Node from, Cell cell);
  std::vector<Cell> first_stones() const;

  Ruleset rules_;
  /// Those that were removed stay here, so that they can be brought back.
  std::vector<Entry> nodes_{1};
  int size_ = 1;
  /// The first nodes, in a line, are the stones that were set up.
  int set_up_ = 0;
  std::optional<std::vector<Cell>> opening_;
};

}  // namespace inarow
