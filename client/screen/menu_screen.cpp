#include <fmt/format.h>

#include "client/history/local_games.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {
namespace {

using Values = std::vector<std::string>;

/// Asks for a game, and puts the screen for it in the form's place.
void open_for_game(ScreenStack& screens, std::string title,
                   std::unique_ptr<Screen> (*make)(ScreenStack&, const Ruleset&)) {
  screens.open(form_screen(screens, "study", std::move(title), {game_field()},
                           [&screens, make](const Values& values) {
                             return Ruleset::parse(values[0]).and_then([&](const Ruleset& rules) {
                               return screens.replace([&] { return make(screens, rules); });
                             });
                           }));
}

void open_puzzles(ScreenStack& screens) { open_for_game(screens, "Puzzles", puzzle_screen); }

void open_empty_board(ScreenStack& screens) {
  open_for_game(screens, "Analysis board", [](ScreenStack& on, const Ruleset& rules) {
    return analysis_screen(on, AnalysisBoard(Variations(Game(rules))));
  });
}

void view_history(ScreenStack& screens) {
  v1::ServerMessage page;
  *page.mutable_game_list() = latest_own_games();
  screens.open(history_screen(
      screens, [page](const auto& /*request*/, const OnPage& on_page) { on_page(page); }, ""));
}

void view_score(ScreenStack& screens) {
  const auto lists = std::make_shared<LocalLists>();
  screens.open(leaderboard_screen(
      screens,
      [lists](const auto& request, const OnPage& on_page) { on_page(lists->reply(request)); },
      lists->rulesets()));
}

void join_server(ScreenStack& screens) {
  const auto join = [&screens](const Values& values) -> Parsed<void> {
    // The friend's whole command may have been pasted, with the quotes that a shell needs.
    std::string last_word = values[0];
    for (std::size_t at = 0; (at = last_word.find(", ")) != last_word.npos;)
      last_word.erase(at + 1, 1);
    last_word.erase(0, last_word.rfind(' ') + 1);
    std::erase(last_word, '\'');
    return start_visit(screens, [&] {
      const auto address = find_server(last_word);
      if (!address) throw std::runtime_error(address.error());
      if (values[1].empty()) return plan_to_join(*address, std::nullopt);
      const auto name = parse_name(values[1]);
      if (!name) throw std::runtime_error(name.error());
      return plan_to_join(*address, *name);
    });
  };
  screens.open(form_screen(screens, "join", "Join a friend or a server",
                           {{"Address", {}, "host[:port], or a friend's link or command"},
                            {"Name", {}, "if not your login name"}},
                           join));
}

struct Item {
  char key;
  std::string_view name;
  std::string_view meaning;
  void (*open)(ScreenStack&);
};

constexpr std::array<Item, 9> items{{
    {'R', "Resume", "a game that you have not finished",
     [](ScreenStack& screens) { screens.open(resume_screen(screens)); }},
    {'1', "New game", "against the computer or a friend",
     [](ScreenStack& screens) { screens.open(new_game_form(screens)); }},
    {'2', "View score", "standings on this machine", view_score},
    {'3', "Learn", "how never to lose at tic-tac-toe",
     [](ScreenStack& screens) { screens.open(learn_screen(screens)); }},
    {'4', "Join", "a friend's game, or a server", join_server},
    {'5', "Your games", "from every server, to review", view_history},
    {'6', "Puzzles", "win in so many moves", open_puzzles},
    {'7', "Analyse", "try moves out, with the computer", open_empty_board},
    {'Q', "Quit", "", [](ScreenStack& screens) { screens.close(); }},
}};

class MenuScreen final : public Screen {
 public:
  explicit MenuScreen(ScreenStack& screens) : screens_(screens), current_(first()) {}

  std::string title() const override { return "Tic-tac-toe and its larger relatives"; }

  Choices choices() override {
    const std::size_t last = items.size() - 1;
    const std::size_t now = std::max(current_, first());
    const auto to = [this](std::size_t index) { return [this, index] { current_ = index; }; };
    return {{action::down, to(now == last ? first() : now + 1), "move", "↑↓"},
            {action::up, to(now == first() ? last : now - 1)},
            {action::choose, [this] { open(current_); }},
            screens_.back("quit")};
  }

  void draw(Canvas& canvas, Rect area) override {
    constexpr int full_height = 3 + 2 * static_cast<int>(items.size());
    area = area.centred({52, full_height});
    const int spacing = area.height < full_height ? 1 : 2;
    current_ = std::max(current_, first());
    const Rect logo = area.take_top(3);
    for (int i = 0; const char letter : std::string_view("inarow")) {
      const Point at{logo.x + 6 + 6 * i, logo.y};
      canvas.put(at, fmt::format("  {}  ", letter), {style_of(side_after(i++)).ink, true, true});
    }
    for (std::size_t index = first(); index < items.size(); ++index) {
      const Item& item = items.at(index);
      const Rect row = area.take_top(spacing);
      const int x = canvas.put({row.x, row.y}, fmt::format(" {}  {:<11}", item.key, item.name),
                               index == current_ ? selected : strong);
      canvas.put({x + 2, row.y}, item.meaning, faint);
      canvas.on_click({row.x, row.y, row.width, 1}, [this, index] { open(index); });
    }
  }

  bool type(Key pressed) override {
    for (std::size_t index = first(); index < items.size(); ++index) {
      if (pressed != static_cast<Key>(items.at(index).key) && (index != 0 || pressed != 'r'))
        continue;
      open(index);
      return true;
    }
    return false;
  }

  void on_uncovered() override { has_unfinished_.reset(); }

 private:
  /// Resume is there only when there is something to resume.
  std::size_t first() {
    if (!has_unfinished_) has_unfinished_ = may_resume();
    return *has_unfinished_ ? 0 : 1;
  }

  void open(std::size_t index) {
    current_ = index;
    try {
      items.at(index).open(screens_);
    } catch (const std::runtime_error& error) {
      screens_.tell(std::string(error.what()) + ".");
    }
  }

  ScreenStack& screens_;
  std::optional<bool> has_unfinished_;
  std::size_t current_;
};

}  // namespace

std::unique_ptr<Screen> menu_screen(ScreenStack& screens) {
  return std::make_unique<MenuScreen>(screens);
}

}  // namespace inarow::client
