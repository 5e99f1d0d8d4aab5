#include "client/study/analysis_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bot/coach/past_game.hpp"
#include "common/identity/home.hpp"
#include "common/record/sgf_game.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

using Node = Variations::Node;

AnalysisBoard::AnalysisBoard(Variations tree, int ply) : tree_(std::move(tree)) {
  show(Variations::empty_board);
  go_to(ply);
}

std::vector<int> AnalysisBoard::forks() const {
  std::vector<int> plies;
  for (int ply = 1; const Node node : tree_.path_to(line_end_)) {
    if (tree_.children(tree_.parent(node)).size() > 1) plies.push_back(ply);
    ++ply;
  }
  return plies;
}

std::string AnalysisBoard::branches_text() const {
  const auto moves_from = [this](Node from) {
    std::vector<Cell> cells;
    for (const Node child : tree_.children(from)) {
      if (child != node_) cells.push_back(tree_.cell(child));
    }
    return alternatives_text(cells, tree_.rules());
  };
  std::string text;
  if (tree_.children(node_).size() > 1) text = "Tried next: " + moves_from(node_) + ". ";
  if (node_ != Variations::empty_board && tree_.children(tree_.parent(node_)).size() > 1) {
    text += "Tried instead: " + moves_from(tree_.parent(node_)) + ".";
  }
  return std::string(trimmed(text));
}

std::vector<std::string> AnalysisBoard::notes() const {
  using Caption = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Caption, 5> headings{
      {{"PB", "X"}, {"PW", "O"}, {"EV", "Event"}, {"DT", "Date"}, {"RE", "Result"}}};
  constexpr std::array<Caption, 5> marks{
      {{"LB", ""}, {"TR", "triangle"}, {"SQ", "square"}, {"CR", "circle"}, {"MA", "cross"}}};
  const Properties& root = tree_.properties(Variations::empty_board);
  Properties here = tree_.preface(node_);
  const Properties& own = node_ == tree_.start() ? root : tree_.properties(node_);
  here.insert(here.end(), own.begin(), own.end());
  std::vector<std::string> lines;
  std::string marked;
  for (const auto& [name, value] : here) {
    if (name == "C" && !trimmed(value).empty())
      lines.push_back("Comment: " + printable(trimmed(value), value.size()));
    const auto* const mark = std::ranges::find(marks, name, &Caption::first);
    const auto cell = sgf_cell(value.substr(0, 2));
    if (mark == marks.end() || !cell || cell->row >= tree_.rules().height() ||
        cell->col >= tree_.rules().width())
      continue;
    const std::string label = printable(value.substr(std::min<std::size_t>(3, value.size())));
    marked +=
        fmt::format("{} {} {}", marked.empty() ? "Marks:" : ",", cell_name(*cell, tree_.rules()),
                    name == "LB" ? std::string_view(label) : mark->second);
  }
  if (!marked.empty()) lines.push_back(marked + '.');
  std::string about;
  for (const auto& [name, heading] : headings) {
    const auto found = std::ranges::find(root, name, &Property::name);
    if (found != root.end() && !trimmed(found->value).empty())
      about += fmt::format("{}: {}. ", heading, player_name(found->value));
  }
  if (!about.empty()) lines.emplace_back(trimmed(about));
  return lines;
}

Parsed<void> AnalysisBoard::list_fifth_moves(int count) {
  if (!at_fifth_move()) return failure("fifth moves are listed in Renju, after four stones");
  if (count < 1 || count > most_fifth_moves)
    return failure(fmt::format("from 1 to {} fifth moves can be listed", most_fifth_moves));
  fifth_moves_ = count;
  return {};
}

Parsed<void> AnalysisBoard::play(Cell cell) {
  const int size = tree_.size();
  return tree_.play(node_, cell).map([&](Node node) {
    unsaved_ = unsaved_ || tree_.size() > size;
    show(node);
  });
}

void AnalysisBoard::go_to(int ply) {
  const std::vector<Node> line = tree_.path_to(line_end_);
  ply = std::clamp(ply, 0, static_cast<int>(line.size()));
  node_ = ply == 0 ? Variations::empty_board : line[ply - 1];
  game_ = tree_.game_at(node_);
}

Parsed<void> AnalysisBoard::next_branch() {
  if (node_ == Variations::empty_board || tree_.children(tree_.parent(node_)).size() == 1) {
    return failure("no other move has been tried in place of the last");
  }
  const std::vector<Node>& rivals = tree_.children(tree_.parent(node_));
  show(rivals[(std::ranges::find(rivals, node_) - rivals.begin() + 1) % std::ssize(rivals)]);
  return {};
}

Parsed<void> AnalysisBoard::remove() {
  if (node_ == Variations::empty_board) return failure("there is no move to delete");
  const Node parent = tree_.parent(node_);
  tree_.remove(node_);
  unsaved_ = tree_.size() > 1;
  show(parent);
  return {};
}

void AnalysisBoard::promote() {
  tree_.promote(line_end_);
  unsaved_ = unsaved_ || !forks().empty();
}

Parsed<std::string> AnalysisBoard::save(std::string_view name) {
  std::filesystem::path path(trimmed(name));
  if (path.filename().empty()) return failure("give a name for the file");
  if (!path.has_extension()) path += ".sgf";
  const std::filesystem::path full = std::filesystem::absolute(path).lexically_normal();
  std::string shown = printable(path.string());
  if (std::error_code absent; !std::filesystem::is_directory(full.parent_path(), absent)) {
    return failure(fmt::format("cannot write {}: there is no such folder", shown));
  }
  // The file that was opened may hold other games, which would be lost with it.
  const auto error = publish_file(full, to_sgf(tree_),
                                  written_.contains(full) ? Existing::replace : Existing::keep);
  if (error == std::errc::file_exists) return failure(shown + " exists: choose another name");
  if (error) return failure(fmt::format("cannot write {}: {}", shown, error.message()));
  written_.insert(full);
  unsaved_ = false;
  return shown;
}

void AnalysisBoard::show(Node node) {
  node_ = node;
  line_end_ = tree_.end_of(node);
  game_ = tree_.game_at(node);
}

}  // namespace inarow::client
