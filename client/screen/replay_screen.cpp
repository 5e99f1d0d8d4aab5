#include <fmt/format.h>

#include <algorithm>

#include "bot/coach/coach.hpp"
#include "bot/coach/review_text.hpp"
#include "client/model/opening_words.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/chart.hpp"
#include "client/screen/line_steps.hpp"
#include "client/screen/notes.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/text_screen.hpp"

namespace inarow::client {
namespace {

constexpr int course_rows = 3;
constexpr int comment_rows = 6;

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(ScreenStack& screens, std::vector<PastGame> games, int first = 0)
      : screens_(screens), games_(std::move(games)), index_(first), coach_(screens.loop()) {}

  std::string title() const override {
    const Ruleset& rules = past().game.rules();
    return fmt::format("{}: {} ({})", reviewing() ? "Review" : "Replay", rules.name(),
                       rules.describe());
  }

  std::string status() const override {
    return games_.size() > 1 ? fmt::format("game {} of {}", index_ + 1, games_.size()) : "";
  }

  Choices choices() override {
    const auto to = [this](int ply) { return [this, ply] { go_to(ply); }; };
    Choices all{{action::left, to(ply_ - 1), "back"}, {action::right, to(ply_ + 1), "on"}};
    if (reviewing()) {
      all += {{action::next_mistake, [this] { find_mistake(1); }},
              {action::retry, [this] { retry(); }},
              {action::previous_mistake, [this] { find_mistake(-1); }, ""}};
      all += steps().choices();
    } else {
      all.push_back({action::review, [this] { start_review(); }});
    }
    all.push_back({action::analyse, [this] { open_analysis(screens_, past().game, ply_); }});
    if (!past().notes.empty()) all.push_back({action::comment, [this] { show_note(); }});
    if (games_.size() > 1) {
      all += {{action::next_game, [this] { turn_to(index_ + 1); }},
              {action::previous_game, [this] { turn_to(index_ + games_.size() - 1); }}};
    }
    all += {screens_.back("close"),     {action::choose, to(ply_ + 1), ""},
            {action::up, to(ply_ - 2)}, {action::down, to(ply_ + 2)},
            {action::first, to(0)},     {action::last, to(plies())}};
    return all;
  }

  std::string instructions() const override {
    return "In a review, ?? marks a move that is proved to throw away a win or a draw, ? one "
           "that is likely to, and ?! one of the loser's worst where none is clear. The better "
           "moves have a * on the board, or a green number if the line that punishes the move "
           "goes there. The keys , and . step through that line. The graph is higher the better X "
           "stands, and "
           "faint where that is an estimate. In an opening, + marks where the next stone had to "
           "go, and numbers mark the offers. A bot that gave scores has a row of bars, on its own "
           "scale.";
  }

  Size least_size() const override { return least_room_for(past().game.rules()); }

  void draw(Canvas& canvas, Rect area) override {
    const MoveReview* const verdict = shown_verdict();
    const Game position = with_choices_at(past().game, ply_);
    BoardOverlay overlay{.notes = opening_notes(position)};
    if (verdict != nullptr && verdict->mistake()) {
      overlay.notes.clear();
      for (const Cell cell : verdict->best) overlay.notes[cell] = {{"* better", "*"}, Ink::good};
    }
    const Game shown = steps().lay_on(position, overlay);
    Rect panel = draw_board(canvas, area, shown, overlay);
    for (const Side side : both_sides) {
      canvas.put_left(panel.take_top(1), fmt::format("{} {}", mark_of(side), past().players[side]),
                      style_of(side));
    }
    draw_summary(canvas, panel);
    if (!review_.empty() && panel.height > course_rows + comment_rows) {
      draw_course(canvas, panel.take_top(course_rows), review_, ply_,
                  [this](int ply) { go_to(ply); });
    }
    if (panel.height > comment_rows)
      draw_scores(canvas, panel, past(), [this](int ply) { go_to(ply); });
    const std::string name = opening_name(position);
    draw_heading(canvas, panel,
                 fmt::format("Move {} of {}{}{}", ply_, plies(), name.empty() ? "" : ", ", name));
    // A fixed height, so that the list of moves stays put.
    const bool has_much_to_say =
        reviewing() || past().game.rules().has_opening() || !past().notes.empty();
    Rect comment = panel.take_top(has_much_to_say ? comment_rows : 2);
    if (ply_ > 0) {
      const Ruleset& rules = past().game.rules();
      const std::string move = fmt::format("{} {} {}", mark_of(side_after(ply_ - 1)),
                                           ply_ <= past().set_plies ? "set at" : "at",
                                           move_text(past().game.moves()[ply_ - 1], rules));
      const std::string choices = choices_after(past(), ply_);
      // The choices say more than that a stone belongs to the opening.
      canvas.paragraph(
          comment,
          verdict != nullptr && (choices.empty() || verdict->mistake())
              ? move + " " + verdict_text(*verdict, rules) + " " + punishment_text(*verdict, rules)
              : move + "." + choices,
          {verdict && (verdict->mistake() || verdict->after.value == Value::loss) ? Ink::bad
                                                                                  : Ink::plain,
           true});
      canvas.paragraph(comment, note_text(past(), ply_));
    }
    if (steps_.is_on_board()) steps_.draw(canvas, panel, position.rules());
    std::map<int, std::string_view> signs;
    for (const MoveReview& move : review_) signs[move.ply] = move.sign();
    draw_moves(canvas, panel, past().game, ply_, signs, [this](int ply) { go_to(ply); });
  }

  void start_review() {
    steered_ = false;
    moves_done_ = 0;
    coach_.review(
        past(), usual_review_time,
        [this](int moves) {
          moves_done_ = moves;
          if (!steered_) ply_ = plies() - moves + 1;
          screens_.redraw();
        },
        [this](const Review& review) {
          review_ = review;
          summary_ = summary_text(review, past());
          const int first = first_mistake(review, past());
          if (!steered_) ply_ = first > 0 ? first : plies();
          screens_.redraw();
        });
  }

 private:
  const PastGame& past() const { return games_[index_]; }
  int plies() const { return past().game.plies(); }
  bool reviewing() const { return coach_.busy() || !summary_.empty(); }

  const MoveReview* shown_verdict() const {
    return ply_ > 0 && !review_.empty() ? &review_[ply_ - 1] : nullptr;
  }

  /// Of the move that is shown.
  LineSteps& steps() {
    const MoveReview* const verdict = shown_verdict();
    verdict != nullptr ? steps_.show(verdict->punishment, verdict->mistake()) : steps_.show({});
    return steps_;
  }

  void draw_summary(Canvas& canvas, Rect& panel) const {
    canvas.paragraph(panel, ending_text(past()));
    if (!reviewing()) return;
    draw_heading(canvas, panel, "Review");
    if (!coach_.busy()) return canvas.paragraph(panel, summary_);
    canvas.paragraph(panel, fmt::format("Working back: {} of {} moves", moves_done_, plies()));
    Rect bar = panel.take_top(1);
    canvas.fill(bar, "░", faint);
    bar.width = bar.width * moves_done_ / std::max(1, plies());
    canvas.fill(bar, "█", {Ink::accent});
  }

  void show_note() {
    const std::string note = note_text(past(), ply_);
    if (note.empty()) return screens_.tell("Nothing was said of this move.");
    screens_.open(text_screen(fmt::format("{} on move {}", past().placer_name(ply_), ply_), note,
                              screens_.back("close")));
  }

  void go_to(int ply) {
    ply_ = std::clamp(ply, 0, plies());
    steered_ = true;
  }

  void find_mistake(int step) {
    for (int ply = ply_ + step; ply >= 1 && ply <= std::ssize(review_); ply += step) {
      if (review_[ply - 1].mistake()) return go_to(ply);
    }
    screens_.tell(step > 0 ? "No mistake was found after this move."
                           : "No mistake was found before this move.");
  }

  void retry() {
    const Exercises mistakes = mistakes_of(review_, past(), ply_);
    if (mistakes.empty()) return screens_.tell("No mistake has been found.");
    screens_.open(
        exercise_screen(screens_, mistakes.front().game.rules(),
                        [mistakes](Analyst&, search::Budget&) { return Exercises(mistakes); }));
  }

  void turn_to(std::size_t index) {
    index_ = index % games_.size();
    ply_ = 0;
    coach_.cancel();
    review_.clear();
    summary_.clear();
  }

  ScreenStack& screens_;
  std::vector<PastGame> games_;
  std::size_t index_;
  /// How many moves are on the board.
  int ply_ = 0;
  /// The user has moved since the review began, so the board no longer follows it.
  bool steered_ = false;
  int moves_done_ = 0;
  /// Empty until it is done.
  Review review_;
  std::string summary_;
  LineSteps steps_;
  Coach coach_;
};

}  // namespace

std::unique_ptr<Screen> replay_screen(ScreenStack& screens, std::vector<PastGame> games,
                                      int first) {
  return std::make_unique<ReplayScreen>(screens, std::move(games), first);
}

std::unique_ptr<Screen> review_screen(ScreenStack& screens, PastGame game) {
  auto screen = std::make_unique<ReplayScreen>(screens, std::vector{std::move(game)});
  screen->start_review();
  return screen;
}

}  // namespace inarow::client
