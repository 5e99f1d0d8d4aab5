#include <fmt/format.h>

#include "client/model/words.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/visit.hpp"

namespace inarow::client {
namespace {

/// Between games: the round, the standings and the other boards; at the end, the result.
class TournamentScreen final : public Screen {
 public:
  explicit TournamentScreen(Visit& visit) : visit_(visit), model_(visit.model) {}

  std::string title() const override {
    if (!report().has_summary()) return "Tournament";
    return fmt::format("{} ({})", stage_text(report().summary()),
                       settings_text(report().summary().settings().game()));
  }

  Choices choices() const override {
    Choices all;
    if (model_.in_tournament() && !ready()) all.push_back({Action::play_on, "ready to play"});
    if (boards_.chosen() != nullptr) all.push_back({Action::choose, "watch"});
    all.insert(all.end(), {{Action::back, "leave"},
                           {Action::up},
                           {Action::down},
                           {Action::page_up},
                           {Action::page_down}});
    return all;
  }

  std::string instructions() const override {
    return "The arrows choose a board, and the page keys scroll the standings.";
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({std::min(area.width - 2, 78), area.height - 1});
    canvas.paragraph(area, state_text(), {Ink::accent, true});
    area.take_top(1);
    boards_.set(grid_of(model_.contest()->boards));
    const int boards = std::min(model_.contest()->boards.games_size(), area.height / 3);
    draw_standings(canvas, area.take_top(area.height - (boards > 0 ? boards + 2 : 0)));
    if (boards == 0) return;
    draw_heading(canvas, area, "In play");
    boards_.draw(canvas, area, [this] { act(Action::choose); });
  }

  void act(Action action) override {
    visit_.screens.forget_typing();
    if (action == Action::page_up || action == Action::page_down) {
      top_ = std::max(0, top_.value_or(0) + (action == Action::page_up ? -8 : 8));
    } else if (action == Action::play_on) {
      model_.next_game();
    } else if (action == Action::choose) {
      model_.watch(boards_.chosen()->game);
    } else if (!boards_.act(action)) {
      visit_.leave();
    }
  }

 private:
  const v1::Tournament& report() const { return model_.contest()->report; }
  bool ready() const { return model_.phase() == Model::Phase::waiting; }

  std::string state_text() const {
    if (model_.contest()->over) return result_text(report(), model_.name());
    if (!model_.in_tournament()) return "You are looking on.";
    std::string text = round_text(report(), model_.name());
    if (!text.empty()) text += ' ';
    return text + (!ready() ? "Press G soon, to be ready for your next game."
                   : report().summary().round() == 0
                       ? "You are in the tournament. It has yet to start."
                       : "Your next game will come by itself.");
  }

  /// Until they are scrolled, from where the user's own line can be seen.
  void draw_standings(Canvas& canvas, Rect area) {
    const Grid grid = points_grid(report());
    const std::vector<std::string> lines = lay_out(grid);
    canvas.put_left(area.take_top(1), lines[0], faint);
    const auto rows = static_cast<int>(grid.rows.size());
    const auto own = static_cast<int>(
        std::ranges::find(grid.rows, model_.name(), &Grid::Row::player) - grid.rows.begin());
    const int first = std::clamp(top_.value_or(own < rows ? own + 1 - area.height : 0), 0,
                                 std::max(0, rows - area.height));
    if (top_) top_ = first;
    for (int row = first; row < rows && area.height > 0; ++row) {
      canvas.put_left(area.take_top(1), lines[row + 1], row == own ? strong : Style{});
    }
  }

  Visit& visit_;
  Model& model_;
  ListView boards_{visit_.screens, {}};
  std::optional<int> top_;
};

}  // namespace

std::unique_ptr<Screen> tournament_screen(Visit& visit) {
  return std::make_unique<TournamentScreen>(visit);
}

}  // namespace inarow::client
