#include <fmt/format.h>

#include "bot/coach/coach.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"

namespace inarow::client {
namespace {

class ExerciseScreen final : public Screen {
 public:
  ExerciseScreen(ScreenStack& screens, const Ruleset& rules, const ExerciseMaker& make)
      : screens_(screens), rules_(rules), picker_(rules) {
    coach_.ask(time_to_make_exercises, make, [this](const Exercises& made) {
      exercises_ = made;
      start(0);
      screens_.redraw();
    });
  }

  std::string title() const override {
    return fmt::format("Practice: {} ({})", rules_.name(), rules_.describe());
  }
  std::string status() const override { return coach_.busy() ? "thinking…" : ""; }
  std::string instructions() const override { return CellPicker::instructions(rules_); }
  Size least_size() const override { return least_room_for(rules_); }
  Farewell farewell() const override { return {last_words_}; }

  Choices choices() const override {
    if (!current_) return {{Action::back}};
    if (current_->solved) return {{Action::choose, "next"}, {Action::analyse}, {Action::back}};
    Choices all = CellPicker::choices();
    all.insert(all.end(), {{Action::hint}, {Action::skip}, {Action::analyse}, {Action::back}});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    if (!current_) return canvas.put_centred(area.centred({area.width, 1}), "One moment…", faint);
    BoardOverlay overlay{.notes = punishment_};
    if (!current_->solved) overlay.cursor = picker_.cursor(current_->game);
    overlay.on_click = [this](Cell cell) {
      picker_.point_at(cell);
      act(Action::choose);
    };
    Rect panel = draw_board(canvas, area, current_->game, overlay);
    canvas.paragraph(panel, current_->title, {Ink::accent, true});
    panel.take_top(1);
    canvas.paragraph(panel, current_->task, strong);
    canvas.put_left(panel.take_top(1), Typing(screens_.typed_in_a_row(), rules_).text);
    draw_heading(canvas, panel, "Coach");
    canvas.paragraph(panel, comment_, {current_->solved ? Ink::good : Ink::plain});
  }

  bool type(Key pressed) override {
    return current_ && !current_->solved &&
           picker_.type(pressed, screens_.typed_in_a_row(), current_->game, "qs");
  }

  void act(Action action) override {
    if (action == Action::back) return screens_.close();
    const Game& game = current_->game;
    if (picker_.act(action, game)) return;
    const std::string run = screens_.typed_in_a_row();
    screens_.forget_typing();
    if (action == Action::analyse) {
      return screens_.open(analysis_screen(screens_, AnalysisBoard(Variations(game))));
    }
    if (action == Action::skip || current_->solved) {
      current_->put_away();
      return start(index_ + 1);
    }
    if (coach_.busy()) return screens_.tell("The coach is still thinking.");
    if (action == Action::hint) return ask_for_hint();
    const auto cell = picker_.take(run, game);
    cell ? attempt(*cell) : screens_.tell(cell.error() + ".");
  }

 private:
  void start(std::size_t index) {
    coach_.cancel();
    index_ = index;
    picker_ = CellPicker(rules_);
    comment_.clear();
    punishment_.clear();
    if (index < exercises_.size()) {
      current_ = exercises_[index];
      return;
    }
    last_words_ = exercises_.empty() ? "You have missed no short win." : "That was the last one.";
    screens_.close();
    screens_.tell(last_words_);
  }

  void attempt(Cell cell) {
    coach_.attempt(current_->game, cell, current_->aim, [this, cell](const Attempt& attempt) {
      current_->apply(cell, attempt);
      comment_ = attempt.text;
      punishment_ = numbered_notes(attempt.punishment);
      screens_.redraw();
    });
  }

  void ask_for_hint() {
    punishment_.clear();
    if (current_->solution) return point_out(*current_->solution);
    coach_.hint(current_->game, [this](const Hint& hint) { point_out(hint.move); });
  }

  void point_out(Cell cell) {
    picker_.point_at(cell);
    comment_ = fmt::format("Try {}.", move_text(cell, rules_));
    screens_.redraw();
  }

  ScreenStack& screens_;
  Ruleset rules_;
  Exercises exercises_;
  std::size_t index_ = 0;
  std::optional<Exercise> current_;
  CellPicker picker_;
  std::string comment_;
  BoardOverlay::Notes punishment_;
  std::string last_words_;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> exercise_screen(ScreenStack& screens, const Ruleset& rules,
                                        const ExerciseMaker& make) {
  return std::make_unique<ExerciseScreen>(screens, rules, make);
}

}  // namespace inarow::client
