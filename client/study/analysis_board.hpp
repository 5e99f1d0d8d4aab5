#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "common/record/variations.hpp"

namespace inarow::client {

/// The most that the board thinks about one position by itself.
inline constexpr Millis longest_analysis = std::chrono::minutes{2};

/// The most fifth moves that it lists, which is as many as any opening rule asks for.
inline constexpr int most_fifth_moves = 12;

/// Variations and a place in them, however they are shown.
class AnalysisBoard {
 public:
  /// After `ply` moves of the main line, or at its end.
  explicit AnalysisBoard(Variations tree, int ply = Ruleset::max_cells);

  const Game& game() const { return game_; }
  /// On to the end of the line that the position is in.
  Game whole_line() const { return tree_.game_at(line_end_); }
  /// The moves of that line, from 1, that have others beside them.
  std::vector<int> forks() const;
  /// "Next: h9 or j8. Beside this move: g7.", or as much of it as there is.
  std::string branches_text() const;
  /// What the file says of the game, and its comments, labels and marks for this position.
  std::vector<std::string> notes() const;
  bool unsaved() const { return unsaved_; }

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

  /// As SGF, and returns the file's name. It replaces no file but one that it wrote.
  Parsed<std::string> save(std::string_view name);

 private:
  static constexpr int usual_lines = 4;

  void show(Variations::Node node);

  Variations tree_;
  Variations::Node node_ = Variations::empty_board;
  /// Stepping back keeps it, so that going on again retraces the same line.
  Variations::Node line_end_ = Variations::empty_board;
  Game game_;
  int fifth_moves_ = 8;
  bool unsaved_ = false;
  std::set<std::filesystem::path> written_;
};

}  // namespace inarow::client
