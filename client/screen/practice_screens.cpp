#include <fmt/format.h>

#include <utility>

#include "bot/coach/coach.hpp"
#include "bot/coach/hint.hpp"
#include "client/home/choices.hpp"
#include "client/screen/cell_picker.hpp"
#include "client/screen/line_steps.hpp"
#include "client/screen/study_screens.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

/// One position after another, each to be played out beside the coach's comments.
class PracticeScreen : public Screen {
 public:
  PracticeScreen(ScreenStack& screens, const Ruleset& rules) : screens_(screens), rules_(rules) {}

  std::string instructions() const override { return picker_.instructions(); }
  Size least_size() const override { return least_room_for(rules_); }
  Farewell farewell() const override { return {last_words_}; }

  void draw(Canvas& canvas, Rect area) override {
    if (!current_) return canvas.put_centred(area.centred({area.width, 1}), "One moment…", faint);
    BoardOverlay overlay = picker_.overlay(current_->game, !current_->solved);
    const Game shown = steps_.lay_on(current_->game, overlay);
    Rect panel = draw_board(canvas, area, shown, overlay);
    canvas.paragraph(panel, current_->title, {Ink::accent, true});
    panel.take_top(1);
    canvas.paragraph(panel, current_->task, strong);
    panel.take_top(1);
    draw_heading(canvas, panel, "Coach");
    canvas.paragraph(panel, comment_, {current_->solved ? Ink::good : Ink::plain});
    steps_.draw(canvas, panel, rules_);
  }

  bool type(Key pressed) override {
    return current_ && !current_->solved && pressed != ',' && pressed != '.' &&
           picker_.type(pressed, current_->game, "qs");
  }

  Prompt prompt() const override { return current_ ? picker_.prompt(current_->game) : Prompt(); }

 protected:
  virtual void attempt() = 0;
  virtual void hint() = 0;
  virtual void advance() = 0;

  Choices position_choices(std::string next_label) {
    if (current_->solved) return {{action::choose, [this] { advance(); }, std::move(next_label)}};
    Choices all = picker_.choices();
    all += {{action::hint, [this] { hint(); }}, {action::skip, [this] { advance(); }}};
    return all += steps_.choices();
  }

  void clear() {
    picker_.centre();
    comment_.clear();
    steps_.show({});
  }

  void finish(std::string last_words) {
    last_words_ = std::move(last_words);
    screens_.close();
    screens_.tell(last_words_);
  }

  ScreenStack& screens_;
  Ruleset rules_;
  std::optional<Exercise> current_;
  CellPicker picker_{screens_, rules_, [this] { current_->solved ? advance() : attempt(); }};
  std::string comment_;
  LineSteps steps_;
  std::string last_words_;
};

class LearnScreen final : public PracticeScreen {
 public:
  explicit LearnScreen(ScreenStack& screens) : PracticeScreen(screens, {}) {
    comment_ = "Play each position out. A move that spoils it is explained and taken back.";
    show_drill();
  }

  std::string title() const override { return "Learn: how never to lose at tic-tac-toe"; }

  Choices choices() override {
    Choices all = position_choices("next drill");
    all.push_back(screens_.back());
    return all;
  }

 private:
  void show_drill() {
    current_ = {.game = course_.game(),
                .title = course_.title(),
                .task = course_.task(),
                .solved = course_.solved()};
  }

  void attempt() override {
    const auto cell = picker_.take(course_.game());
    if (!cell) return screens_.tell(cell.error() + ".");
    comment_ = course_.attempt(*cell);
    if (course_.solved()) remember_progress(course_);
    show_drill();
  }

  void hint() override {
    const Hint found = course_.advise();
    picker_.point_at(found.move);
    comment_ = hint_text(found, rules_);
  }

  void advance() override {
    clear();
    remember_progress(course_);
    course_.advance() ? show_drill() : finish(course_.result());
  }

  Course course_ = course_so_far();
};

class ExerciseScreen final : public PracticeScreen {
 public:
  ExerciseScreen(ScreenStack& screens, const Ruleset& rules, const ExerciseMaker& make)
      : PracticeScreen(screens, rules) {
    coach_.ask(time_to_make_exercises, make, [this](const Exercises& made) {
      exercises_ = made;
      start_next();
      screens_.redraw();
    });
  }

  std::string title() const override {
    return fmt::format("Practice: {} ({})", rules_.name(), rules_.describe());
  }
  std::string status() const override { return coach_.busy() ? "thinking…" : ""; }

  Choices choices() override {
    if (!current_) return {screens_.back()};
    Choices all = position_choices("next");
    all +=
        {{action::analyse, [this] { open_analysis(screens_, current_->game); }}, screens_.back()};
    return all;
  }

 private:
  void start_next() {
    coach_.cancel();
    clear();
    hinted_ = false;
    if (started_ == exercises_.size())
      return finish(started_ == 0 ? "You have missed no short win." : "That was the last one.");
    current_ = exercises_[started_++];
  }

  void advance() override {
    current_->put_away();
    start_next();
  }

  void attempt() override {
    if (coach_.busy()) return screens_.tell(still_thinking);
    const auto cell = picker_.take(current_->game);
    if (!cell) return screens_.tell(cell.error() + ".");
    coach_.attempt(current_->game, *cell, current_->aim, current_->finding,
                   [this, cell](const Attempt& judged) {
                     current_->apply(*cell, judged);
                     comment_ = judged.text;
                     std::vector<Cell> line = judged.punishment;
                     if (!line.empty()) line.insert(line.begin(), *cell);
                     steps_.show(line);
                     screens_.redraw();
                   });
  }

  void hint() override {
    if (coach_.busy()) return screens_.tell(still_thinking);
    const std::vector<Cell>& solution = current_->solution;
    if (std::exchange(hinted_, true) && solution.size() > 1) {
      comment_ = fmt::format("The whole win: {}.", line_text(solution, rules_));
      return steps_.show(solution);
    }
    steps_.show({});
    if (!solution.empty()) return point_out(solution.front());
    coach_.hint(current_->game, [this](const Hint& found) { point_out(found.move); });
  }

  void point_out(Cell cell) {
    picker_.point_at(cell);
    comment_ = fmt::format("Try {}.", move_text(cell, rules_));
    screens_.redraw();
  }

  static constexpr const char* still_thinking = "The coach is still thinking.";

  Exercises exercises_;
  std::size_t started_ = 0;
  bool hinted_ = false;
  Coach coach_{screens_.loop()};
};

}  // namespace

std::unique_ptr<Screen> learn_screen(ScreenStack& screens) {
  return std::make_unique<LearnScreen>(screens);
}

std::unique_ptr<Screen> exercise_screen(ScreenStack& screens, const Ruleset& rules,
                                        const ExerciseMaker& make) {
  return std::make_unique<ExerciseScreen>(screens, rules, make);
}

}  // namespace inarow::client
