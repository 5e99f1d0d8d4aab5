#include "client/screen/game_list_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "client/screen/study_screens.hpp"
#include "common/record/limits.hpp"

namespace inarow::client {
namespace {

constexpr Action filter_games{{'F'}, "F", "filter", "Choose by player and result"};
constexpr Action explore_games{{'E'}, "E", "explore", "Explore them from the empty board"};

/// It asks for the rows on the screen only, since a file may have hundreds of thousands.
class GameListScreen final : public Screen {
 public:
  GameListScreen(ScreenStack& screens, std::shared_ptr<StudyFile> file,
                 std::optional<Game> position, OpenGame open)
      : screens_(screens),
        file_(std::move(file)),
        position_(std::move(position)),
        open_(std::move(open)) {}

  std::string title() const override { return "Games of the file"; }

  Choices choices() override {
    const auto move_by = [this](int rows) {
      return [this, rows] {
        cursor_ += rows;
        settle();
      };
    };
    return {{action::choose, [this] { open(false); }, "open"},
            filter_choice(screens_, *file_, [this] { cursor_ = 0; }),
            {explore_games, [this] { open(true); }},
            screens_.back(),
            {action::up, move_by(-1)},
            {action::down, move_by(1)},
            {action::page_up, move_by(-height_)},
            {action::page_down, move_by(height_)},
            {action::first, move_by(-file_->games.size())},
            {action::last, move_by(file_->games.size())}};
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({std::min(110, area.width - 2), area.height - 2});
    canvas.paragraph(area, file_->count_text(settle(), position_.has_value()), strong);
    const Rect heading = area.take_top(1);
    height_ = std::max(1, area.height);
    top_ = std::clamp(top_, std::max(0, cursor_ - height_ + 1), cursor_);
    const std::vector<std::string> lines = game_table(page(top_, height_));
    canvas.put_left(heading, lines.front(), faint);
    for (int index = top_; index - top_ + 1 < std::ssize(lines); ++index) {
      const Rect row = area.take_top(1);
      const Style style = index == cursor_ ? selected : Style{};
      canvas.fill(row, " ", style);
      canvas.put_left(row, lines[index - top_ + 1], style);
      canvas.on_click(row, [this, index] {
        if (std::exchange(cursor_, index) == index) open(false);
      });
    }
  }

 private:
  GameCollection::Page page(int skip, int count) const {
    return file_->games.list(file_->filter, skip, count, position_);
  }

  /// Keeps the cursor within the list, and returns the list's length.
  int settle() {
    const int total = page(0, 0).total;
    cursor_ = std::clamp(cursor_, 0, std::max(0, total - 1));
    return total;
  }

  void open(bool to_explore) {
    const auto games = page(cursor_, 1).games;
    if (games.empty()) return;
    const GameCollection::Summary& game = games.front();
    if (to_explore)
      return screens_.open(
          analysis_screen(screens_, AnalysisBoard(Variations(Game(game.rules)), 0, file_)));
    if (open_) return open_(cursor_);
    auto board =
        AnalysisBoard::of(file_, game.number, position_ ? position_->plies() : Ruleset::max_cells);
    if (!board) return screens_.tell(board.error() + ".");
    screens_.open(analysis_screen(screens_, std::move(*board)));
  }

  ScreenStack& screens_;
  std::shared_ptr<StudyFile> file_;
  std::optional<Game> position_;
  OpenGame open_;
  int cursor_ = 0;
  int top_ = 0;
  int height_ = 1;
};

}  // namespace

std::unique_ptr<Screen> game_list_screen(ScreenStack& screens, std::shared_ptr<StudyFile> file,
                                         std::optional<Game> position, OpenGame open) {
  return std::make_unique<GameListScreen>(screens, std::move(file), std::move(position),
                                          std::move(open));
}

Choice filter_choice(ScreenStack& screens, StudyFile& file, Task on_change) {
  return {filter_games, [&screens, &file, changed = std::move(on_change)] {
            screens.read_line(fmt::format("{}:", filter_forms), file_limits::name_length,
                              [&file, changed](const std::string& words) {
                                file.set_filter(words);
                                changed();
                              });
          }};
}

}  // namespace inarow::client
