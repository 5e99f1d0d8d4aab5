#include "client/home/choices.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/study_screens.hpp"

namespace inarow::client {
namespace {

class LearnScreen final : public Screen {
 public:
  explicit LearnScreen(ScreenStack& screens) : screens_(screens) {}

  std::string title() const override { return "Learn: how never to lose at tic-tac-toe"; }
  std::string instructions() const override { return CellPicker::instructions({}); }
  Size least_size() const override { return least_room_for({}); }
  Farewell farewell() const override { return {finished_ ? course_.result() : ""}; }

  Choices choices() const override {
    if (course_.solved()) return {{Action::choose, "next drill"}, {Action::back}};
    Choices all = CellPicker::choices();
    all.insert(all.end(), {{Action::hint}, {Action::skip}, {Action::back}});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    BoardOverlay overlay;
    if (!course_.solved()) overlay.cursor = picker_.cursor(course_.game());
    overlay.on_click = [this](Cell cell) {
      picker_.point_at(cell);
      act(Action::choose);
    };
    Rect panel = draw_board(canvas, area, course_.game(), overlay);
    canvas.paragraph(panel, course_.title(), {Ink::accent, true});
    panel.take_top(1);
    canvas.paragraph(panel, course_.task(), strong);
    canvas.put_left(panel.take_top(1), Typing(screens_.typed_in_a_row(), {}).text);
    draw_heading(canvas, panel, "Coach");
    canvas.paragraph(panel, comment_, {course_.solved() ? Ink::good : Ink::plain});
  }

  bool type(Key pressed) override {
    return !course_.solved() &&
           picker_.type(pressed, screens_.typed_in_a_row(), course_.game(), "qs");
  }

  void act(Action action) override {
    if (picker_.act(action, course_.game())) return;
    const std::string run = screens_.typed_in_a_row();
    screens_.forget_typing();
    if (action == Action::back) return screens_.close();
    if (action == Action::skip || course_.solved()) return advance();
    if (action == Action::hint) {
      comment_ = course_.hint();
    } else if (const auto cell = picker_.take(run, course_.game())) {
      comment_ = course_.attempt(*cell);
      if (course_.solved()) remember_progress(course_);
    } else {
      screens_.tell(cell.error() + ".");
    }
  }

 private:
  void advance() {
    picker_ = CellPicker();
    comment_.clear();
    remember_progress(course_);
    if (course_.advance()) return;
    finished_ = true;
    screens_.close();
    screens_.tell(course_.result());
  }

  ScreenStack& screens_;
  Course course_ = course_so_far();
  CellPicker picker_;
  std::string comment_ =
      "Play each position out. A move that spoils it is explained and taken back.";
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<Screen> learn_screen(ScreenStack& screens) {
  return std::make_unique<LearnScreen>(screens);
}

}  // namespace inarow::client
