#include "common/record/variations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

std::string too_many_moves() {
  return fmt::format("the variations have more than the limit of {} moves",
                     file_limits::tree_moves);
}

}  // namespace

void append_nodes(Properties& properties, Properties& more) {
  if (!more.empty() && !more.front().name.empty()) properties.emplace_back();
  std::ranges::move(more, std::back_inserter(properties));
  more.clear();
}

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
  // Depth first, so that each move is played once.
  struct Step {
    int written = 0;
    Node node = empty_board;
    std::size_t branches_done = 0;
  };
  for (std::vector<Step> way(1); !way.empty();) {
    Step& step = way.back();
    if (step.branches_done == branches[step.written].size()) {
      way.pop_back();
      if (!way.empty()) game.undo();
      continue;
    }
    const int next = branches[step.written][step.branches_done++];
    const TreeMove& move = moves[next - 1];
    if (auto played = play_written(game, move.move); !played) return tl::unexpected(played.error());
    const Node node = tree.add(step.node, game.moves().back());
    // A file may give one move twice, with something else to say each time.
    Entry& entry = tree.nodes_[node];
    Properties more = move.properties;
    if (entry.properties.empty()) entry.properties.swap(more);
    append_nodes(entry.properties, more);
    entry.preface.insert(entry.preface.end(), move.preface.begin(), move.preface.end());
    way.push_back({next, node});
  }
  return tree;
}

Read<Variations> Variations::of(const ReadGame& read) {
  auto tree = read.tree.empty() ? Read<Variations>(Variations(read.game))
                                : of(read.game.rules(), read.tree);
  if (!tree) return tree;
  Properties& root = tree->nodes_[empty_board].properties;
  root = read.properties;
  // Other formats have names too.
  for (const auto& [name, value] : {std::pair{"GN", read.id},
                                    {"PB", read.players.a},
                                    {"PW", read.players.b},
                                    {"RE", read.ending ? sgf_result(*read.ending) : ""}}) {
    if (read.tree.empty() && !value.empty() && std::ranges::count(root, name, &Property::name) == 0)
      root.push_back({name, value});
  }
  tree->set_up_ = read.set_up;
  if (read.game.rules().has_opening()) tree->opening_ = tree->first_stones();
  return tree;
}

Variations::Node Variations::start() const {
  for (Node node = empty_board; node < set_up_; ++node) {
    if (children(node) != std::vector{node + 1} || !properties(node + 1).empty())
      return empty_board;
  }
  return set_up_;
}

std::vector<Cell> Variations::first_stones() const {
  // Every opening rule is over with the sixth.
  constexpr std::size_t count = 6;
  std::vector<Cell> stones;
  for (Node node = empty_board; stones.size() < count && !children(node).empty();) {
    node = children(node).front();
    stones.push_back(cell(node));
  }
  return stones;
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
  if (std::cmp_less_equal(size_, file_limits::tree_moves + 1)) return node;
  remove(node);
  return failure(too_many_moves());
}

Variations::Node Variations::add(Node from, Cell cell) {
  for (const Node child : children(from)) {
    if (nodes_[child].cell == cell) return child;
  }
  const auto node = static_cast<Node>(nodes_.size());
  nodes_[from].children.push_back(node);
  nodes_.push_back({from, cell});
  ++size_;
  return node;
}

void Variations::remove(Node node) {
  std::erase(nodes_[parent(node)].children, node);
  for (std::vector<Node> gone{node}; !gone.empty(); --size_) {
    const std::vector<Node>& next = children(gone.back());
    gone.pop_back();
    gone.insert(gone.end(), next.begin(), next.end());
  }
}

Annotation Variations::annotation(Node node) const {
  node = holder_of_notes(node);
  return annotation_in(preface(node), properties(node), rules_);
}

void Variations::annotate(Node node, const Annotation& wanted) {
  Entry& entry = nodes_[holder_of_notes(node)];
  write_annotation(wanted, entry.preface, entry.properties, rules_);
}

Variations::Snapshot Variations::snapshot(Node node) const {
  Snapshot saved{{{empty_board, nodes_[empty_board]}}, size_};
  for (const Node step : path_to(node)) saved.way.emplace_back(step, nodes_[step]);
  return saved;
}

void Variations::exchange(Snapshot& snapshot) {
  for (auto& [node, entry] : snapshot.way) std::swap(nodes_[node], entry);
  std::swap(size_, snapshot.size);
}

void Variations::promote(Node node) {
  for (const Node step : path_to(node)) {
    std::vector<Node>& rivals = nodes_[parent(step)].children;
    const auto own = std::ranges::find(rivals, step);
    std::rotate(rivals.begin(), own, own + 1);
  }
}

}  // namespace inarow
