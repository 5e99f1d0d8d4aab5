#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "bot/coach/coach.hpp"
#include "client/model/opening_words.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/game_list_screen.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/text_screen.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr Action undo_edit{{'U'}, "U", "undo", "Undo the last change"};
constexpr Action redo_edit{{'Y'}, "Y", "redo", "Do it again"};
constexpr Action write_comment{{'C'}, "C", "comment", "Add to the comment"};
constexpr Action write_mark{{'L'}, "L", "label", "Label or mark the cursor's cell"};
constexpr Action read_notes{{'T'}, "T", "", "Read all that is said here"};
constexpr Action list_games{{'G'}, "G", "games", "The games that came here"};
constexpr Action change_rules{{'R'}, "R", "rules", "Assume other rules"};
constexpr Action recover_draft{{'O'}, "O", "recover", "Open the work left unsaved"};

constexpr std::size_t longest_answer = 1000;

BoardOverlay::Note note_of_mark(const CellMark& mark, bool unicode) {
  constexpr std::array<std::string_view, 5> shapes{"*", "△", "□", "○", "×"};
  const std::string label = printable(trimmed(mark.text));
  const std::string shape(unicode ? shapes.at(mark.kind)
                                  : std::string_view("*^=@+").substr(mark.kind, 1));
  BoardOverlay::Note note{
      {label, std::string(clipped(label, 3)), std::string(clipped(label, 1)), shape}};
  std::erase(note.forms, "");
  return note;
}

class AnalysisScreen final : public Screen {
 public:
  AnalysisScreen(ScreenStack& screens, AnalysisBoard board)
      : screens_(screens), board_(std::move(board)) {
    think();
    if (has_draft_) screens_.tell("Work that you left unsaved has been kept. Press O to open it.");
  }

  std::string title() const override {
    return fmt::format("Analysis: {}{} ({})", game().rules().name(),
                       board_.rules_are_assumed() ? ", assumed" : "", game().rules().describe());
  }
  Farewell farewell() const override { return {board_.farewell()}; }
  std::string status() const override { return coach_.busy() ? "thinking…" : ""; }
  Size least_size() const override { return least_room_for(game().rules()); }

  std::string instructions() const override {
    return "Place stones for both sides; a new move starts a variation, marked +. Win, draw and "
           "loss are proved, with the winner's moves. A percentage is an estimate." +
           std::string(board_.at_fifth_move() ? " Of equivalent fifth moves, one is listed." : "");
  }

  Choices choices() override {
    Choices all = picker_.choices();
    all.front().label = "";
    if (board_.at_fifth_move()) {
      const auto list = [this](int more) {
        return [this, more] { after(board_.list_fifth_moves(board_.lines_wanted() + more)); };
      };
      all += {{action::more_fifths, list(1)}, {action::fewer_fifths, list(-1)}};
    }
    if (has_draft_) all.push_back({recover_draft, [this] { open(AnalysisBoard::recovered()); }});
    if (board_.rules_are_assumed()) all.push_back({change_rules, [this] { ask_for_rules(); }});
    if (const auto file = board_.many_games()) {
      all += {{list_games, [this, file] { cover(game_list_screen(screens_, file, game())); }},
              filter_choice(screens_, *file, [this] { explore(); })};
    }
    const bool explores = board_.many_games() != nullptr;
    all += {{action::step_back, [this] { go_to(game().plies() - 1); }},
            {action::step_on, [this] { go_to(game().plies() + 1); }},
            {action::best, [this] { play_best(); }, explores ? "" : "best"},
            {action::next_branch, [this] { after(board_.next_branch()); }, explores ? "" : "other"},
            {action::save, [this] { save(); }},
            {action::back, [this] { close(); }, "close"},
            {undo_edit, [this] { after(board_.undo()); }},
            {write_comment, [this] { ask_for_comment(); }},
            {write_mark, [this] { ask_for_mark(); }},
            {redo_edit, [this] { after(board_.redo()); }},
            {read_notes, [this] { show_notes(); }},
            {action::computer, [this] { play_on(); }, "computer"},
            {action::remove, [this] { remove(); }},
            {action::promote, [this] { promote(); }},
            {action::numbers, [this] { numbered_ = !numbered_; }},
            {action::values, [this] { toggle_thinking(); }},
            {action::first, [this] { go_to(0); }},
            {action::last, [this] { go_to(Ruleset::max_cells); }}};
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    BoardOverlay overlay = picker_.overlay(game(), !game().over());
    overlay.notes = notes_of(lines_);
    for (const CellMark& mark : board_.marks())
      overlay.notes[mark.cell] = note_of_mark(mark, canvas.unicode());
    overlay.numbered = numbered_;
    Rect panel = draw_board(canvas, area, game(), overlay);
    if (const std::string name = opening_name(game()); !name.empty())
      draw_heading(canvas, panel, name);
    if (game().over()) {
      canvas.paragraph(panel, ending_text({game()}), {Ink::accent, true});
      canvas.paragraph(panel, "The game is over: step back to analyse it.");
    } else {
      canvas.put_left(panel.take_top(1), fmt::format("{} to move", mark_of(game().to_move())),
                      style_of(game().to_move()));
      draw_lines(canvas, panel);
    }
    // Without an explorer, a fixed height keeps the list of moves in its place.
    if (const std::string text = board_.branches_text(); !text.empty() || !board_.many_games()) {
      Rect branches = panel.take_top(2);
      canvas.paragraph(branches, text, faint);
    }
    draw_explorer(canvas, panel);
    draw_notes(canvas, panel);
    std::map<int, std::string_view> signs;
    for (const int ply : board_.forks()) signs[ply] = "+";
    draw_moves(canvas, panel, board_.whole_line(), game().plies(), signs,
               [this](int ply) { go_to(ply); });
  }

  bool type(Key pressed) override {
    // A cell that has been typed has the cursor, and is the one to mark.
    if (pressed == write_mark.keys[0] && !picker_.has_words()) return false;
    return std::u32string_view(U",.+=-").find(pressed) == std::u32string_view::npos &&
           picker_.type(pressed, game(), "mnpqsvx");
  }

  Prompt prompt() const override { return picker_.prompt(game()); }

  void on_uncovered() override {
    has_draft_ = Draft::abandoned() != nullptr;
    think();
  }

 private:
  const Game& game() const { return board_.game(); }

  void draw_lines(Canvas& canvas, Rect& panel) {
    const int wanted = board_.lines_wanted();
    const bool fifths = board_.at_fifth_move();
    const std::string heading = fifths ? fmt::format("Best fifth moves: {}", wanted) : "Best moves";
    draw_heading(canvas, panel, thinks_ ? heading : "Analysis is off");
    Rect rows = panel.take_top(wanted);
    for (int index = 0; index < std::min(wanted, static_cast<int>(lines_.size())); ++index) {
      const ValuedLine& line = lines_[index];
      const Rect row = rows.take_top(1);
      const std::string rank = fifths ? fmt::format("{:>2}. ", index + 1) : "";
      canvas.put_left(row, rank + survey_line_text(line, game().rules()),
                      {ink_of(line.outlook), line.outlook.proven()});
      canvas.on_click(row, [this, cell = line.moves.front()] { after(board_.play(cell)); });
    }
  }

  void draw_explorer(Canvas& canvas, Rect& panel) {
    if (!board_.many_games()) return;
    const std::string& filter = board_.many_games()->filter_words;
    draw_heading(
        canvas, panel,
        fmt::format("{}: {}", filter.empty() ? "Games here" : filter, explored_.tally.games));
    const int rows = std::min(static_cast<int>(explored_.moves.size()), panel.height / 2 - 1);
    for (int index = 0; index < rows; ++index) {
      const Rect row = panel.take_top(1);
      canvas.put_left(row, continuation_text(explored_.moves[index], game()));
      canvas.on_click(
          row, [this, cell = explored_.moves[index].cells.front()] { after(board_.play(cell)); });
    }
  }

  void draw_notes(Canvas& canvas, Rect& panel) {
    // The moves keep a few rows, however long a comment is.
    constexpr int rows_for_moves = 3;
    const int room = std::max(1, panel.height - rows_for_moves);
    std::vector<std::string> rows;
    for (const std::string& note : board_.notes()) {
      if (std::ssize(rows) > room) break;
      for (std::string& row : wrapped(clipped(note, panel.width * (room + 1)), panel.width))
        rows.push_back(std::move(row));
    }
    const bool fit = std::ssize(rows) <= room;
    if (!fit) rows.resize(room - 1);
    for (const std::string& row : rows) canvas.put_left(panel.take_top(1), row);
    if (!fit) canvas.put_left(panel.take_top(1), "Press T to read more.", faint);
  }

  void show_notes() {
    std::string text;
    for (const std::string& note : board_.notes()) text += note + '\n';
    for (const auto& move : explored_.moves) text += continuation_text(move, game()) + '\n';
    if (text.empty()) return screens_.tell("Nothing is said of this position.");
    screens_.open(text_screen("This position", text, screens_.back()));
  }

  void ask_for_comment() {
    screens_.read_line("Add to the comment (- removes it):", longest_answer,
                       [this](const std::string& text) { report(board_.comment(text)); });
  }

  void ask_for_mark() {
    const Cell cell = picker_.overlay(game(), true).cursor.value_or(Cell());
    screens_.read_line(fmt::format("On {}, {}:", cell_name(cell, game().rules()), mark_forms),
                       longest_answer,
                       [this, cell](const std::string& form) { report(board_.mark(cell, form)); });
  }

  void ask_for_rules() {
    screens_.read_line(
        "Assume the rules, such as renju:", longest_answer, [this](const std::string& rules) {
          unless_unsaved("Read the file again without saving your changes?", [this, rules] {
            auto board = board_.under(rules);
            if (board) leave();
            open(std::move(board));
          });
        });
  }

  void open(Parsed<AnalysisBoard> board) {
    if (!board) return screens_.tell(board.error() + ".");
    cover(analysis_screen(screens_, std::move(*board)));
  }

  /// The screen on top may want the computer for itself.
  void cover(std::unique_ptr<Screen> screen) {
    coach_.cancel();
    screens_.open(std::move(screen));
  }

  void report(const Parsed<void>& change) {
    if (!change) screens_.tell(change.error() + ".");
  }

  void go_to(int ply) {
    const int before = game().plies();
    board_.go_to(ply);
    if (game().plies() != before) think();
  }

  void after(const Parsed<void>& change) { change ? think() : report(change); }

  void play() {
    after(picker_.take(game()).and_then([this](Cell cell) { return board_.play(cell); }));
  }

  void play_best() {
    if (lines_.empty()) return screens_.tell("There is no best move to play yet.");
    after(board_.play(lines_.front().moves.front()));
  }

  void promote() {
    board_.promote();
    screens_.tell("This is now the main line.");
  }

  void remove() {
    if (game().plies() == board_.whole_line().plies()) return after(board_.remove());
    screens_.confirm("Delete this move, and all that follows it?",
                     [this] { after(board_.remove()); });
  }

  void unless_unsaved(std::string question, Task go_on) {
    board_.unsaved() ? screens_.confirm(std::move(question), std::move(go_on)) : go_on();
  }

  void close() {
    unless_unsaved("Leave without saving your changes?", [this] { leave(); });
  }

  void leave() {
    board_.let_go();
    screens_.close();
  }

  void explore() {
    if (const auto file = board_.many_games())
      explored_ = file->games.explore(game(), file->filter);
  }

  void toggle_thinking() {
    thinks_ = !thinks_;
    think();
  }

  void think() {
    explore();
    coach_.cancel();
    lines_.clear();
    if (!thinks_ || game().over()) return;
    coach_.survey(game(), board_.lines_wanted(), longest_analysis, [this](const Survey& survey) {
      lines_ = survey.lines;
      screens_.redraw();
    });
  }

  void save() {
    constexpr std::size_t longest_name = 200;
    screens_.read_line("Save as SGF, in the file:", longest_name, [this](const std::string& name) {
      const auto file = board_.save(name);
      screens_.tell((file ? "Saved as " + *file : file.error()) + ".");
    });
  }

  void play_on() {
    if (const auto open = still_open(game()); !open) return screens_.tell(open.error() + ".");
    cover(play_on_form(screens_, game()));
  }

  ScreenStack& screens_;
  AnalysisBoard board_;
  CellPicker picker_{screens_, game().rules(), [this] { play(); }};
  std::vector<ValuedLine> lines_;
  GameCollection::Exploration explored_;
  bool has_draft_ = Draft::abandoned() != nullptr;
  bool numbered_ = false;
  bool thinks_ = true;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> analysis_screen(ScreenStack& screens, AnalysisBoard board) {
  return std::make_unique<AnalysisScreen>(screens, std::move(board));
}

}  // namespace inarow::client
