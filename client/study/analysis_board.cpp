#include "client/study/analysis_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "bot/coach/past_game.hpp"
#include "common/identity/home.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

namespace {

using Node = Variations::Node;

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

}  // namespace

AnalysisBoard::AnalysisBoard(Variations tree, int ply, std::shared_ptr<StudyFile> file)
    : tree_(std::move(tree)), file_(std::move(file)) {
  show(Variations::empty_board);
  go_to(ply);
}

Parsed<AnalysisBoard> AnalysisBoard::of(const std::shared_ptr<StudyFile>& file, int number,
                                        int ply) {
  auto tree = file->games.variations(number);
  if (!tree) return failure(fault_text(tree.error()));
  AnalysisBoard board(std::move(*tree), ply, file);
  board.number_ = number;
  board.rules_are_assumed_ = !file->games.game(number).map(&ReadGame::names_rules).value_or(true);
  return board;
}

Parsed<AnalysisBoard> AnalysisBoard::recovered() {
  const auto draft = Draft::abandoned();
  if (!draft) return failure("no unsaved work has been kept");
  std::ifstream stream(draft->path(), std::ios::binary);
  auto tree = GameCollection(stream, {}).variations(1);
  if (!tree)
    return failure(printable(draft->path().string()) + " is damaged: mend it or delete it");
  AnalysisBoard board(std::move(*tree));
  board.draft_ = draft;
  board.saved_at_ = -1;
  return board;
}

Parsed<AnalysisBoard> AnalysisBoard::under(std::string_view rules) const {
  if (!rules_are_assumed_) return failure("the rules of this game were not assumed");
  return file_->assume(rules, number_).and_then([this] {
    return of(file_, number_, game_.plies());
  });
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
  std::vector<std::string> lines;
  if (draft_error_)
    lines.push_back("Save your work: no copy can be kept. " + draft_error_.message() + '.');
  const Annotation here = tree_.annotation(node_);
  std::istringstream comment(here.comment);
  std::string_view opening = "Comment: ";
  for (std::string line; std::getline(comment, line);) {
    if (!trimmed(line).empty())
      lines.push_back(std::string(std::exchange(opening, "")) +
                      printable(trimmed(line), line.size()));
  }
  std::string marked;
  for (const auto& [cell, kind, text] : here.marks) {
    marked +=
        fmt::format("{} {} {}", marked.empty() ? "Marks:" : ",", cell_name(cell, tree_.rules()),
                    printable(kind == CellMark::label ? text : CellMark::kind_names.at(kind)));
  }
  if (!marked.empty()) lines.push_back(marked + '.');
  const GameDetails details = tree_.details();
  std::string about;
  for (const auto& [heading, value] : {std::pair{"X", details.players.a},
                                       {"O", details.players.b},
                                       {"Event", details.event},
                                       {"Date", details.date},
                                       {"Result", details.result}}) {
    if (!trimmed(value).empty()) about += fmt::format("{}: {}. ", heading, player_name(value));
  }
  if (!about.empty()) lines.emplace_back(trimmed(about));
  if (file_ && file_->games.has_undecoded_text())
    lines.emplace_back(
        "Some of the file's text is unreadable. Name its encoding with --encoding, such as GBK, "
        "Shift_JIS or CP1251.");
  return lines;
}

std::string AnalysisBoard::farewell() const {
  if (!unsaved()) return {};
  if (draft_error_)
    return "Your unsaved analysis could not be kept. " + draft_error_.message() + '.';
  return "Your unsaved analysis is kept. The analysis board will offer it next time.";
}

Parsed<void> AnalysisBoard::list_fifth_moves(int count) {
  if (!at_fifth_move()) return failure("fifth moves are listed in Renju, after four stones");
  if (count < 1 || count > most_fifth_moves)
    return failure(fmt::format("from 1 to {} fifth moves can be listed", most_fifth_moves));
  fifth_moves_ = count;
  return {};
}

Parsed<void> AnalysisBoard::play(Cell cell) {
  Parsed<void> played;
  edit(node_, [&] { played = tree_.play(node_, cell).map([this](Node node) { show(node); }); });
  return played;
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
  edit(parent, [&] {
    tree_.remove(node_);
    show(parent);
  });
  return {};
}

void AnalysisBoard::promote() {
  edit(line_end_, [this] { tree_.promote(line_end_); });
}

Parsed<void> AnalysisBoard::comment(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return failure("give the comment's text, or - to remove it");
  Annotation notes = tree_.annotation(node_);
  notes.comment += (notes.comment.empty() ? "" : "\n") + printable(text, text.size());
  if (text == "-") notes.comment.clear();
  edit(node_, [&] { tree_.annotate(node_, notes); });
  return {};
}

Parsed<void> AnalysisBoard::mark(Cell cell, std::string_view form) {
  form = trimmed(form);
  if (!tree_.rules().contains(cell)) return failure("that cell is off the board");
  if (form.empty()) return failure(fmt::format("after the cell, give {}", mark_forms));
  Annotation notes = tree_.annotation(node_);
  std::erase_if(notes.marks, [cell](const CellMark& old) { return old.cell == cell; });
  const auto kind =
      named<CellMark::Kind>(CellMark::kind_names, ascii_lower(form)).value_or(CellMark::label);
  if (form != "-")
    notes.marks.push_back({cell, kind, kind == CellMark::label ? printable(form) : ""});
  edit(node_, [&] { tree_.annotate(node_, notes); });
  return {};
}

void AnalysisBoard::let_go() {
  saved_at_ = std::ssize(done_);
  update_draft();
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
  // The file that was opened may hold other games, and one that was saved may have been edited.
  const bool was_written = written_.contains(full);
  const bool is_own = was_written && contents_of(full) == written_.at(full);
  std::string sgf = to_sgf(tree_);
  const auto error = publish_file(full, sgf, is_own ? Existing::replace : Existing::keep);
  if (error == std::errc::file_exists) {
    return failure(fmt::format("{} {}: choose another name", shown,
                               was_written ? "has changed since you saved it" : "exists"));
  }
  if (error) return failure(fmt::format("cannot write {}: {}", shown, error.message()));
  written_[full] = std::move(sgf);
  let_go();
  return shown;
}

void AnalysisBoard::edit(Node node, const std::function<void()>& change) {
  Step step{tree_.snapshot(node), node_};
  change();
  if (tree_.snapshot(node) == step.snapshot) return;
  step.shown_after = node_;
  if (saved_at_ > std::ssize(done_)) saved_at_ = -1;
  done_.push_back(std::move(step));
  undone_.clear();
  update_draft();
}

Parsed<void> AnalysisBoard::take_step(std::vector<Step>& from, std::vector<Step>& to,
                                      std::string_view verb) {
  if (from.empty()) return failure(fmt::format("there is nothing to {}", verb));
  Step& step = to.emplace_back(std::move(from.back()));
  from.pop_back();
  tree_.exchange(step.snapshot);
  show(step.shown);
  std::swap(step.shown, step.shown_after);
  update_draft();
  return {};
}

void AnalysisBoard::update_draft() {
  if (!draft_) return;
  draft_error_ = unsaved() ? draft_->keep(to_sgf(tree_)) : std::error_code();
  if (!unsaved()) draft_->drop();
}

void AnalysisBoard::show(Node node) {
  node_ = node;
  line_end_ = tree_.end_of(node);
  game_ = tree_.game_at(node);
}

}  // namespace inarow::client
