#include <fmt/format.h>

#include <chrono>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

/// Between games: the round, the standings and the other boards; at the end, the result.
class TournamentScreen final : public Screen {
 public:
  explicit TournamentScreen(VisitContext& context) : context_(context) {}

  std::string title() const override {
    if (!report().has_summary()) return "Tournament";
    return fmt::format("{} ({})", stage_text(report().summary()),
                       settings_text(report().summary().settings().game()));
  }

  Choices choices() override {
    const auto scroll = [this](int rows) {
      return [this, rows] { top_ = std::max(0, top_.value_or(0) + rows); };
    };
    Choices all = context_.answer_choices(true);
    if (const std::string label = next_label(); !label.empty())
      all.push_back({action::play_on, [this] { visit_.next_game(); }, label});
    if (boards_.chosen() != nullptr) all.push_back({action::choose, [this] { watch(); }, "watch"});
    if (tournament_.can_be(v1::ATTENDANCE_RESTING))
      all.push_back({action::rest, [this] { tournament_.attend(v1::ATTENDANCE_RESTING); }});
    if (tournament_.can_be(v1::ATTENDANCE_WITHDRAWN))
      all.push_back({action::withdraw, [this] { withdraw(); }, "withdraw",
                     action::withdraw.key_name, "Withdraw from the tournament"});
    all.push_back({action::back, [this] { context_.leave(); }, "leave"});
    all.push_back(context_.messages_choice());
    all += boards_.arrows();
    return all += {{action::page_up, scroll(-8)}, {action::page_down, scroll(8)}};
  }

  std::string instructions() const override {
    return "The arrows choose a board, and the page keys scroll the standings.";
  }

  void draw(Canvas& canvas, Rect area) override {
    tournament_.keep_fresh();
    context_.screens.redraw(std::chrono::milliseconds{500});
    area = area.centred({std::min(area.width - 2, 78), area.height - 1});
    canvas.paragraph(area, state_text(), {Ink::accent, true});
    canvas.paragraph(area, context_.question(), selected);
    area.take_top(1);
    canvas.paragraph(area, ranking_text(report()), faint);
    boards_.set(grid_of(visit_.tournament.state()->boards));
    const int boards = std::min(visit_.tournament.state()->boards.games_size(), area.height / 3);
    draw_standings(canvas, area.take_top(area.height - (boards > 0 ? boards + 2 : 0)));
    if (boards == 0) return;
    draw_heading(canvas, area, "In play");
    boards_.draw(canvas, area, [this] { watch(); });
  }

 private:
  const v1::Tournament& report() const { return visit_.tournament.state()->report; }
  bool ready() const { return visit_.phase() == Phase::waiting; }
  void watch() { visit_.game.watch(boards_.chosen()->game); }

  void withdraw() {
    context_.screens.confirm("Withdraw from the tournament?",
                             [this] { tournament_.attend(v1::ATTENDANCE_WITHDRAWN); });
  }

  /// What `Visit::next_game` would do, if anything.
  std::string next_label() const {
    if (tournament_.accepts()) return ready() ? "" : "ready to play";
    if (!tournament_.can_be(v1::ATTENDANCE_PRESENT))
      return visit_.slow_games.next() != nullptr ? "next game" : "";
    return tournament_.can_be(v1::ATTENDANCE_WITHDRAWN) ? "ready to play" : "enter";
  }

  std::string state_text() const {
    if (!tournament_.accepts()) return tournament_.status_text();
    return ready() ? "Your next game will come by itself."
                   : "Press G soon, to be ready for your next game.";
  }

  /// Until they are scrolled, from where the user's own line can be seen.
  void draw_standings(Canvas& canvas, Rect area) {
    const Grid grid = points_grid(report());
    const std::vector<std::string> lines = lay_out(grid);
    canvas.put_left(area.take_top(1), lines[0], faint);
    const auto rows = static_cast<int>(grid.rows.size());
    const auto own = static_cast<int>(
        std::ranges::find(grid.rows, visit_.server.name(), &Grid::Row::player) - grid.rows.begin());
    const int first = std::clamp(top_.value_or(own < rows ? own + 1 - area.height : 0), 0,
                                 std::max(0, rows - area.height));
    if (top_) top_ = first;
    for (int row = first; row < rows && area.height > 0; ++row) {
      canvas.put_left(area.take_top(1), lines[row + 1], row == own ? strong : Style{});
    }
  }

  VisitContext& context_;
  Visit& visit_ = context_.visit;
  TournamentView& tournament_ = visit_.tournament;
  ListView boards_{context_.screens, {}};
  std::optional<int> top_;
};

}  // namespace

std::unique_ptr<Screen> tournament_screen(VisitContext& context) {
  return std::make_unique<TournamentScreen>(context);
}

}  // namespace inarow::client
