#include "client/screen/list_screens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/home/kept_games.hpp"
#include "client/model/words.hpp"
#include "client/screen/chart.hpp"
#include "client/screen/study_screens.hpp"

namespace inarow::client {
namespace {

constexpr int rows_a_page = 100;
constexpr int widest_list = 100;

class LeaderboardScreen final : public Screen {
 public:
  LeaderboardScreen(ScreenStack& screens, Source source, std::vector<Ruleset> rulesets)
      : screens_(screens), source_(std::move(source)), rulesets_(std::move(rulesets)) {
    for (const std::string_view name : Ruleset::preset_names) {
      const Ruleset preset = Ruleset::parse(name).value();
      if (std::ranges::count(rulesets_, preset) == 0) rulesets_.push_back(preset);
    }
    turn(0);
  }

  std::string title() const override { return "Leaderboard"; }
  std::string instructions() const override { return "A rating with a ? rests on few games."; }

  Choices choices() override {
    Choices all{{action::choose, [this] { open_games(); }, "player's games"},
                {action::right, [this] { turn(1); }, "another game", "←→"},
                {action::left, [this] { turn(rulesets_.size() - 1); }},
                screens_.back()};
    return all += list_.choices();
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({60, area.height - 2});
    const Rect head = area.take_top(2);
    const int x = canvas.put({head.x, head.y}, "◀ " + rulesets_[index_].name() + " ▶", strong);
    canvas.put({x + 2, head.y}, rulesets_[index_].describe(), faint);
    canvas.on_click(head, [this] { turn(1); });
    canvas.on_click({head.x, head.y, 2, 1}, [this] { turn(rulesets_.size() - 1); });
    list_.draw(canvas, area, [this] { open_games(); });
  }

 private:
  void open_games() {
    if (const Grid::Row* const row = list_.chosen())
      screens_.open(history_screen(screens_, source_, row->player));
  }

  void turn(std::size_t steps) {
    index_ = (index_ + steps) % rulesets_.size();
    list_.show([this](const auto& page) { return requests::leaderboard(rulesets_[index_], page); });
  }

  ScreenStack& screens_;
  Source source_;
  std::vector<Ruleset> rulesets_;
  std::size_t index_ = 0;
  ListView list_{screens_, source_};
};

class HistoryScreen final : public Screen {
 public:
  HistoryScreen(ScreenStack& screens, Source source, std::string player)
      : screens_(screens), player_(std::move(player)), list_(screens, std::move(source)) {
    list_.show([this](const auto& page) { return requests::history(player_, page); },
               [this](const v1::ServerMessage& page) {
                 std::ranges::copy(page.game_list().games(), std::back_inserter(games_));
               });
  }

  std::string title() const override {
    return player_.empty() ? "Your games" : "Games of " + player_;
  }

  std::string instructions() const override {
    return player_.empty() ? "" : "The chart is of the rating in the game that the cursor is on.";
  }

  Choices choices() override {
    Choices all{{action::choose, [this] { open(false); }, "replay"},
                {action::review, [this] { open(true); }},
                {action::share, [this] { save(); }, "save"},
                screens_.back()};
    return all += list_.choices();
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({std::min(widest_list, area.width - 2), area.height - 2});
    if (list_.chosen() != nullptr && !player_.empty())
      draw_rating(canvas, area.take_top(area.height * 2 / 5 + 1));
    list_.draw(canvas, area, [this] { open(false); });
  }

 private:
  void open(bool reviewed) {
    if (list_.chosen() == nullptr) return;
    const auto past = past_game(games_[list_.index()]);
    if (!past) return screens_.tell("That game cannot be replayed: " + past.error() + ".");
    screens_.open(reviewed ? review_screen(screens_, *past) : replay_screen(screens_, {*past}));
  }

  void save() {
    if (list_.chosen() == nullptr) return;
    const auto file = save_record(games_[list_.index()]);
    screens_.tell((file ? "Saved as " + *file : file.error()) + ".");
  }

  void draw_rating(Canvas& canvas, Rect area) const {
    const auto rules_of = [](const v1::Game& game) {
      return wire::read(game.settings().ruleset()).map(&Ruleset::name).value_or("?");
    };
    const std::string rules = rules_of(games_[list_.index()]);
    std::vector<double> ratings;
    for (auto index = std::ssize(games_) - 1; index >= 0; --index) {
      const v1::Game& game = games_[index];
      const auto changes = wire::read_ratings(game.ending());
      if (!changes || rules_of(game) != rules) continue;
      const auto [before, after] = game.a().player().name() == player_ ? changes->a : changes->b;
      if (ratings.empty()) ratings.push_back(before);
      ratings.push_back(after);
    }
    if (ratings.empty()) return canvas.put_left(area, "No rated games of " + rules + ".", faint);
    canvas.put_left(area.take_top(1),
                    fmt::format("Rating in {}: {:.0f} ({:+.0f} in {} game{})", rules,
                                ratings.back(), ratings.back() - ratings.front(),
                                ratings.size() - 1, ratings.size() == 2 ? "" : "s"),
                    strong);
    draw_chart(canvas, area.take_top(area.height - 1), ratings);
  }

  ScreenStack& screens_;
  std::string player_;
  /// Newest first, one for each row.
  std::vector<v1::Game> games_;
  ListView list_;
};

}  // namespace

void ListView::show(RequestFor request_for, OnPage on_page) {
  request_for_ = std::move(request_for);
  on_page_ = std::move(on_page);
  grid_ = {.when_empty = "Asking…"};
  cursor_ = top_ = 0;
  fetch("");
}

void ListView::refresh() {
  if (rows() <= rows_a_page) fetch("");
}

void ListView::fetch(const std::string& page_cursor) {
  awaited_ = std::make_shared<bool>();
  source_(request_for_({page_cursor, rows_a_page}),
          [this, awaited = std::weak_ptr(awaited_), more = !page_cursor.empty()](const auto& page) {
            if (awaited.expired()) return;
            awaited_.reset();
            if (on_page_) on_page_(page);
            Grid fresh = grid_of(page);
            if (more) fresh.rows.insert(fresh.rows.begin(), grid_.rows.begin(), grid_.rows.end());
            replace(std::move(fresh));
            screens_.redraw();
          });
}

void ListView::set(Grid grid) {
  awaited_.reset();
  grid.next.clear();
  replace(std::move(grid));
}

void ListView::replace(Grid fresh) {
  const auto subject = [](const Grid::Row& row) {
    return std::tie(row.listing_id, row.game, row.player, row.tournament);
  };
  if (const Grid::Row* const was = chosen()) {
    const auto same = std::ranges::find(fresh.rows, subject(*was), subject);
    if (same != fresh.rows.end()) cursor_ = static_cast<int>(same - fresh.rows.begin());
  }
  grid_ = std::move(fresh);
  move_to(cursor_);
}

const Grid::Row* ListView::chosen() const {
  return cursor_ < rows() ? &grid_.rows[cursor_] : nullptr;
}

void ListView::move_to(int row) {
  cursor_ = std::clamp(row, 0, std::max(0, rows() - 1));
  if (!awaited_ && !grid_.next.empty() && cursor_ + height_ >= rows()) fetch(grid_.next);
}

Choices ListView::arrows() {
  return {{action::up, [this] { move_to(cursor_ - 1); }},
          {action::down, [this] { move_to(cursor_ + 1); }}};
}

Choices ListView::choices() {
  Choices all = arrows();
  return all += {{action::page_up, [this] { move_to(cursor_ - height_); }},
                 {action::page_down, [this] { move_to(cursor_ + height_); }},
                 {action::first, [this] { move_to(0); }},
                 {action::last, [this] { move_to(rows()); }}};
}

void ListView::draw(Canvas& canvas, Rect area, const Task& on_choose) {
  const std::vector<std::string> lines = lay_out(grid_);
  canvas.put_left(area.take_top(1), lines[0], faint);
  height_ = std::max(1, area.height);
  top_ = std::clamp(top_, std::max(0, cursor_ - height_ + 1), cursor_);
  for (int index = top_; index < std::min(rows(), top_ + height_); ++index) {
    const Rect row = area.take_top(1);
    const Style style = index == cursor_ ? selected : Style{};
    canvas.fill(row, " ", style);
    canvas.put_left(row, lines[index + 1], style);
    canvas.on_click(row,
                    [this, index, on_choose] { index == cursor_ ? on_choose() : move_to(index); });
  }
}

std::unique_ptr<Screen> leaderboard_screen(ScreenStack& screens, Source source,
                                           std::vector<Ruleset> rulesets) {
  return std::make_unique<LeaderboardScreen>(screens, std::move(source), std::move(rulesets));
}

std::unique_ptr<Screen> history_screen(ScreenStack& screens, Source source, std::string player) {
  return std::make_unique<HistoryScreen>(screens, std::move(source), std::move(player));
}

}  // namespace inarow::client
