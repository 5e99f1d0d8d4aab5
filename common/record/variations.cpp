#include "common/record/variations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

std::string too_many_moves() {
  return fmt::format("the variations have more than the limit of {} moves",
                     file_limits::tree_moves);
}

}  // namespace

Variations::Variations(const Game& main_line) : rules_(main_line.rules().without_opening()) {
  for (const Cell cell : main_line.moves()) add(size() - 1, cell);
}

Read<Variations> Variations::of(const Ruleset& rules, std::span<const TreeMove> moves) {
  if (moves.size() > file_limits::tree_moves) {
    return error_at(moves.back().move.line, too_many_moves(), {ReadFault::too_large});
  }
  std::vector<std::vector<int>> branches(moves.size() + 1);
  for (int node = 1; const TreeMove& each : moves) {
    if (each.parent < 0 || each.parent >= node) {
      return error_at(each.move.line, "a move of the variations follows no earlier one");
    }
    branches[each.parent].push_back(node++);
  }
  Game game(rules.without_opening());
  Variations tree(game);
  return tree.add_branches(empty_board, 0, game, moves, branches).map([&] { return tree; });
}

Read<Variations> Variations::of(const ReadGame& read) {
  if (read.tree.empty()) return Variations(read.game);
  return of(read.game.rules(), read.tree);
}

// Depth first, so that each move is played once.
Read<void> Variations::add_branches(Node at, int written, Game& game,
                                    std::span<const TreeMove> moves,
                                    const std::vector<std::vector<int>>& branches) {
  for (const int next : branches[written]) {
    auto added = play_written(game, moves[next - 1].move).and_then([&] {
      return add_branches(add(at, game.moves().back()), next, game, moves, branches);
    });
    if (!added) return added;
    game.undo();
  }
  return {};
}

Variations::Node Variations::end_of(Node node) const {
  while (!children(node).empty()) node = children(node).front();
  return node;
}

std::vector<Variations::Node> Variations::path_to(Node node) const {
  std::vector<Node> path;
  for (; node != empty_board; node = parent(node)) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

Game Variations::game_at(Node node) const {
  Game game(rules_);
  for (const Node step : path_to(node)) game.play_as_recorded(cell(step)).value();
  return game;
}

Parsed<Variations::Node> Variations::play(Node from, Cell cell) {
  const Game game = game_at(from);
  if (const auto cause = game.check(cell)) return failure(explain(*cause, cell, game));
  const Node node = add(from, cell);
  if (nodes_.size() <= file_limits::tree_moves + 1) return node;
  remove(node);
  return failure(too_many_moves());
}

Variations::Node Variations::add(Node from, Cell cell) {
  for (const Node child : children(from)) {
    if (nodes_[child].cell == cell) return child;
  }
  nodes_[from].children.push_back(size());
  nodes_.push_back({from, cell});
  return size() - 1;
}

void Variations::remove(Node node) {
  constexpr Node gone = -1;
  std::vector<Node> renumbered(nodes_.size(), gone);
  std::vector<Entry> kept;
  for (Node each = 0; each < size(); ++each) {
    if (each == node || (each != empty_board && renumbered[parent(each)] == gone)) continue;
    renumbered[each] = static_cast<Node>(kept.size());
    kept.push_back(nodes_[each]);
  }
  for (Entry& entry : kept) {
    entry.parent = renumbered[entry.parent];
    for (Node& child : entry.children) child = renumbered[child];
    std::erase(entry.children, gone);
  }
  nodes_ = std::move(kept);
}

void Variations::promote(Node node) {
  for (const Node step : path_to(node)) {
    std::vector<Node>& rivals = nodes_[parent(step)].children;
    const auto own = std::ranges::find(rivals, step);
    std::rotate(rivals.begin(), own, own + 1);
  }
}

}  // namespace inarow
