#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/model/opening_words.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

class AnalysisScreen final : public Screen {
 public:
  AnalysisScreen(ScreenStack& screens, AnalysisBoard board)
      : screens_(screens), board_(std::move(board)) {
    think();
  }

  std::string title() const override {
    return fmt::format("Analysis: {} ({})", game().rules().name(), game().rules().describe());
  }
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
    all += {{action::step_back, [this] { go_to(game().plies() - 1); }},
            {action::step_on, [this] { go_to(game().plies() + 1); }},
            {action::best, [this] { play_best(); }},
            {action::next_branch, [this] { after(board_.next_branch()); }},
            {action::save, [this] { save(); }},
            {action::back, [this] { close(); }, "close"},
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
    Rect branches = panel.take_top(2);
    canvas.paragraph(branches, board_.branches_text(), faint);
    // The moves keep a few rows, however long a comment is.
    constexpr int rows_for_moves = 4;
    for (const std::string& note : board_.notes()) {
      for (const std::string& row : wrapped(note, panel.width)) {
        if (panel.height > rows_for_moves) canvas.put_left(panel.take_top(1), row, {});
      }
    }
    std::map<int, std::string_view> signs;
    for (const int ply : board_.forks()) signs[ply] = "+";
    draw_moves(canvas, panel, board_.whole_line(), game().plies(), signs,
               [this](int ply) { go_to(ply); });
  }

  bool type(Key pressed) override {
    return std::u32string_view(U",.+=-").find(pressed) == std::u32string_view::npos &&
           picker_.type(pressed, game(), "mnpqsvx");
  }

  Prompt prompt() const override { return picker_.prompt(game()); }

  void on_uncovered() override { think(); }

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

  void go_to(int ply) {
    const int before = game().plies();
    board_.go_to(ply);
    if (game().plies() != before) think();
  }

  void after(const Parsed<void>& change) { change ? think() : screens_.tell(change.error() + "."); }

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

  void close() {
    if (!board_.unsaved()) return screens_.close();
    screens_.confirm("Leave without saving your variations?", screens_.back().run);
  }

  void toggle_thinking() {
    thinks_ = !thinks_;
    think();
  }

  void think() {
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
    coach_.cancel();
    screens_.open(play_on_form(screens_, game()));
  }

  ScreenStack& screens_;
  AnalysisBoard board_;
  CellPicker picker_{screens_, game().rules(), [this] { play(); }};
  std::vector<ValuedLine> lines_;
  bool numbered_ = false;
  bool thinks_ = true;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> analysis_screen(ScreenStack& screens, AnalysisBoard board) {
  return std::make_unique<AnalysisScreen>(screens, std::move(board));
}

}  // namespace inarow::client
