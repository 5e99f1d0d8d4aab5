#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

constexpr int lines_listed = 4;

class AnalysisScreen final : public Screen {
 public:
  AnalysisScreen(ScreenStack& screens, AnalysisBoard board)
      : screens_(screens), board_(std::move(board)), picker_(game().rules()) {
    think();
  }

  std::string title() const override {
    return fmt::format("Analysis: {} ({})", game().rules().name(), game().rules().describe());
  }
  std::string status() const override { return coach_.busy() ? "thinking…" : ""; }
  Size least_size() const override { return least_room_for(game().rules()); }

  std::string instructions() const override {
    return "Place stones for both sides; a new move starts a variation, marked +. Win, draw and "
           "loss are proved, with the winner's moves. A percentage is an estimate.";
  }

  Choices choices() const override {
    Choices all = CellPicker::choices();
    all.front().label = "";
    all.insert(all.end(), {{Action::step_back},
                           {Action::step_on},
                           {Action::best},
                           {Action::next_branch},
                           {Action::save},
                           {Action::back, "close"},
                           {Action::computer, "computer"},
                           {Action::remove},
                           {Action::promote},
                           {Action::numbers},
                           {Action::values},
                           {Action::first},
                           {Action::last}});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    BoardOverlay overlay{.notes = notes_of(lines_), .numbered = numbered_};
    if (!game().over()) overlay.cursor = picker_.cursor(game());
    overlay.on_click = [this](Cell cell) {
      picker_.point_at(cell);
      act(Action::choose);
    };
    Rect panel = draw_board(canvas, area, game(), overlay);
    if (game().over()) {
      canvas.paragraph(panel, ending_text({game()}), {Ink::accent, true});
      canvas.paragraph(panel, "The game is over: step back to analyse it.");
    } else {
      canvas.put_left(panel.take_top(1),
                      fmt::format("{} to move  {}", mark_of(game().to_move()),
                                  Typing(screens_.typed_in_a_row(), game().rules()).text),
                      style_of(game().to_move()));
      draw_lines(canvas, panel);
    }
    Rect branches = panel.take_top(2);
    canvas.paragraph(branches, board_.branches_text(), faint);
    std::map<int, std::string_view> signs;
    for (const int ply : board_.forks()) signs[ply] = "+";
    draw_moves(canvas, panel, board_.whole_line(), game().plies(), signs, [this](int ply) {
      board_.go_to(ply);
      think();
    });
  }

  bool type(Key pressed) override {
    if (pressed == ',' || pressed == '.') return false;
    return picker_.type(pressed, screens_.typed_in_a_row(), game(), "mnpqsvx");
  }

  void act(Action action) override {
    if (picker_.act(action, game())) return;
    const std::string run = screens_.typed_in_a_row();
    screens_.forget_typing();
    switch (action) {
      case Action::choose:
        return after(
            picker_.take(run, game()).and_then([this](Cell cell) { return board_.play(cell); }));
      case Action::best:
        if (lines_.empty()) return screens_.tell("There is no best move to play yet.");
        return after(board_.play(lines_.front().moves.front()));
      case Action::step_back: return go_to(game().plies() - 1);
      case Action::step_on: return go_to(game().plies() + 1);
      case Action::first: return go_to(0);
      case Action::last: return go_to(Ruleset::max_cells);
      case Action::next_branch: return after(board_.next_branch());
      case Action::promote: board_.promote(); return screens_.tell("This is now the main line.");
      case Action::remove:
        if (game().plies() == board_.whole_line().plies()) return after(board_.remove());
        return screens_.confirm("Delete this move, and all that follows it?",
                                [this] { after(board_.remove()); });
      case Action::numbers: numbered_ = !numbered_; return;
      case Action::values: thinks_ = !thinks_; return think();
      case Action::save: return save();
      case Action::computer: return play_on();
      default:
        if (!board_.unsaved()) return screens_.close();
        return screens_.confirm("Leave without saving your variations?",
                                [&screens = screens_] { screens.close(); });
    }
  }

  void on_uncovered() override { think(); }

 private:
  const Game& game() const { return board_.game(); }

  void draw_lines(Canvas& canvas, Rect& panel) {
    draw_heading(canvas, panel, thinks_ ? "Best moves" : "Analysis is off");
    Rect rows = panel.take_top(lines_listed);
    for (int index = 0; index < std::min<int>(lines_listed, static_cast<int>(lines_.size()));
         ++index) {
      const ValuedLine& line = lines_[index];
      const Rect row = rows.take_top(1);
      canvas.put_left(row, survey_line_text(line, game().rules()),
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

  void think() {
    coach_.cancel();
    lines_.clear();
    if (!thinks_ || game().over()) return;
    coach_.survey(game(), lines_listed, longest_analysis, [this](const Survey& survey) {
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
  CellPicker picker_;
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
