#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "client/study/draft.hpp"
#include "client/study/study_file.hpp"
#include "common/record/variations.hpp"

namespace inarow::client {

/// The most that the board thinks about one position by itself.
inline constexpr Millis longest_analysis = std::chrono::minutes{2};

/// The most fifth moves that it lists, which is as many as any opening rule asks for.
inline constexpr int most_fifth_moves = 12;

inline constexpr std::string_view mark_forms =
    "triangle, square, circle, cross, a label, or - for none";

/// Variations and a place in them, however they are shown. Every edit can be undone, and what is
/// unsaved is kept as a `Draft`.
class AnalysisBoard {
 public:
  /// After `ply` moves of the main line, or at its end.
  explicit AnalysisBoard(Variations tree, int ply = Ruleset::max_cells,
                         std::shared_ptr<StudyFile> file = {});
  static Parsed<AnalysisBoard> of(const std::shared_ptr<StudyFile>& file, int number,
                                  int ply = Ruleset::max_cells);
  /// The latest work that was left unsaved.
  static Parsed<AnalysisBoard> recovered();

  /// The file that it came from, if that has many games to list and to explore.
  std::shared_ptr<StudyFile> many_games() const {
    return file_ && file_->has_many() ? file_ : nullptr;
  }
  bool rules_are_assumed() const { return rules_are_assumed_; }
  /// The same game as the file has it, under those rules.
  Parsed<AnalysisBoard> under(std::string_view rules) const;

  const Game& game() const { return game_; }
  /// On to the end of the line that the position is in.
  Game whole_line() const { return tree_.game_at(line_end_); }
  /// The moves of that line, from 1, that have others beside them.
  std::vector<int> forks() const;
  /// "Next: h9 or j8. Beside this move: g7.", or as much of it as there is.
  std::string branches_text() const;
  /// What the file says of the game, and its comments, labels and marks for this position.
  std::vector<std::string> notes() const;
  std::vector<CellMark> marks() const { return tree_.annotation(node_).marks; }
  bool unsaved() const { return saved_at_ != std::ssize(done_); }
  /// For whoever leaves with unsaved work: where it is kept. Otherwise it is empty.
  std::string farewell() const;

  /// The next stone is Renju's fifth, of which opening rules ask for several.
  bool at_fifth_move() const { return game_.rules().is_standard_renju() && game_.plies() == 4; }
  /// How many of the best moves to list.
  int lines_wanted() const { return at_fifth_move() ? fifth_moves_ : usual_lines; }
  Parsed<void> list_fifth_moves(int count);

  Parsed<void> play(Cell cell);
  /// Within the whole line.
  void go_to(int ply);
  /// To the next move that was tried in place of the last.
  Parsed<void> next_branch();
  /// Deletes the last move, with all that follows it.
  Parsed<void> remove();
  void promote();
  /// Adds a line to the position's comment. A dash removes the comment.
  Parsed<void> comment(std::string_view text);
  /// Takes one of the `mark_forms`, in place of any mark on the cell.
  Parsed<void> mark(Cell cell, std::string_view form);
  Parsed<void> undo() { return take_step(done_, undone_, "undo"); }
  Parsed<void> redo() { return take_step(undone_, done_, "redo"); }
  /// The work has been saved or given up, so no draft is kept of it.
  void let_go();
  void keep_no_draft() { draft_.reset(); }

  /// As SGF, and returns the file's name. It replaces only what it wrote itself.
  Parsed<std::string> save(std::string_view name);

 private:
  static constexpr int usual_lines = 4;

  /// What the tree held and what was shown, on the other side of an edit.
  struct Step {
    Variations::Snapshot snapshot;
    Variations::Node shown = Variations::empty_board;
    Variations::Node shown_after = Variations::empty_board;
  };

  void show(Variations::Node node);
  /// `change` may touch the way to `node`.
  void edit(Variations::Node node, const std::function<void()>& change);
  Parsed<void> take_step(std::vector<Step>& from, std::vector<Step>& to, std::string_view verb);
  void update_draft();

  Variations tree_;
  Variations::Node node_ = Variations::empty_board;
  /// Stepping back keeps it, so that going on again retraces the same line.
  Variations::Node line_end_ = Variations::empty_board;
  Game game_;
  int fifth_moves_ = 8;
  std::shared_ptr<StudyFile> file_;
  int number_ = 0;
  bool rules_are_assumed_ = false;
  std::vector<Step> done_;
  std::vector<Step> undone_;
  /// How many edits were done at the last save; negative if no undoing leads back there.
  std::ptrdiff_t saved_at_ = 0;
  std::shared_ptr<Draft> draft_ = std::make_shared<Draft>();
  std::error_code draft_error_;
  /// Each file that it has saved, with what it wrote there.
  std::map<std::filesystem::path, std::string> written_;
};

}  // namespace inarow::client
