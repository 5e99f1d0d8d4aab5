#include <fmt/format.h>

#include "client/history/local_games.hpp"
#include "client/screen/board_view.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/visit.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {
namespace {

using Values = std::vector<std::string>;

/// Puts a visit in the place of the form that asked for it, or says why there can be none.
template <class MakeVenue>
Parsed<void> open_venue(Desk& desk, MakeVenue make) {
  try {
    auto venue = std::make_unique<Venue>(make());
    Plan plan = venue->plan();
    auto screen = visit_screen(desk, std::move(plan), std::move(venue));
    desk.close();
    desk.open(std::move(screen));
    return {};
  } catch (const std::runtime_error& error) {
    return failure(error.what());
  }
}

void new_game(Desk& desk) {
  const Field opponent{"Opponent",
                       {{"computer: classic", "wins if it can, and blocks if it must"},
                        {"computer: hard", "looks a few moves ahead"},
                        {"computer: max", "plays as well as it can"},
                        {"friend, here", "you take turns at this keyboard"},
                        {"friend, by network", "you get a link to send them"},
                        {"computer: random", "plays anywhere"},
                        {"computer: easy", "makes mistakes"}}};
  const auto start = [&desk](const Values& values) {
    return parse_settings(values[0], values[3]).and_then([&](const Settings& settings) {
      const std::string& who = values[1];
      const Side side = parse_side(values[2]);
      return open_venue(desk, [&] {
        if (who.ends_with("network")) return Venue::for_host({settings, side});
        const auto level = search::parse_level(who.substr(who.rfind(' ') + 1));
        return Venue::for_play({settings, level ? std::optional(*level) : std::nullopt, side});
      });
    });
  };
  desk.open(form_screen(desk, "New game",
                        {game_field(), opponent, side_field(), clock_field("none")}, start));
}

void view_score(Desk& desk) {
  const auto lists = std::make_shared<LocalLists>();
  desk.open(leaderboard_screen(
      desk, [lists](const auto& request, const OnPage& on_page) { on_page(lists->reply(request)); },
      lists->rulesets()));
}

void join_server(Desk& desk) {
  const auto join = [&desk](const Values& values) -> Parsed<void> {
    // The friend's whole command may have been pasted, with the quotes that a shell needs.
    std::string last_word = values[0].substr(values[0].rfind(' ') + 1);
    std::erase(last_word, '\'');
    Parsed<Address> address;
    try {
      address = find_server(last_word);
    } catch (const std::runtime_error& error) {
      return failure(error.what());
    }
    if (!address) return failure(address.error());
    std::optional<std::string> name;
    if (!values[1].empty()) {
      const auto parsed = parse_name(values[1]);
      if (!parsed) return failure(parsed.error());
      name = *parsed;
    }
    Plan plan = plan_to_join(*address, name);
    desk.close();
    desk.open(visit_screen(desk, std::move(plan)));
    return {};
  };
  desk.open(form_screen(desk, "Join a friend or a server",
                        {{"Address", {}, "host[:port], or a friend's link or command"},
                         {"Name", {}, "if not your login name"}},
                        join));
}

struct Item {
  std::string_view name;
  std::string_view meaning;
  void (*open)(Desk&);
};

constexpr std::array<Item, 5> items{{
    {"New game", "against the computer or a friend", new_game},
    {"View score", "standings, past games and reviews", view_score},
    {"Learn", "how never to lose at tic-tac-toe",
     [](Desk& desk) { desk.open(learn_screen(desk)); }},
    {"Join", "a friend's game, or a server", join_server},
    {"Quit", "", [](Desk& desk) { desk.close(); }},
}};

class MenuScreen final : public Screen {
 public:
  explicit MenuScreen(Desk& desk) : desk_(desk) {}

  std::string title() const override { return "Tic-tac-toe and its larger relatives"; }

  Choices choices() const override {
    return {{Action::down, "move", "↑↓"}, {Action::up}, {Action::choose}, {Action::back, "quit"}};
  }

  void draw(Canvas& canvas, Rect area) override {
    area = area.centred({52, 13});
    const Rect logo = area.take_top(3);
    for (int i = 0; const char letter : std::string_view("inarow")) {
      const Point at{logo.x + 6 + 6 * i, logo.y};
      canvas.put(at, fmt::format("  {}  ", letter), {style_of(side_after(i++)).ink, true, true});
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Item& item = items.at(index);
      const Rect row = area.take_top(2);
      const int x = canvas.put({row.x, row.y}, fmt::format(" {}  {:<11}", index + 1, item.name),
                               index == current_ ? selected : strong);
      canvas.put({x + 2, row.y}, item.meaning, faint);
      canvas.on_click({row.x, row.y, row.width, 1}, [this, index] { open(index); });
    }
  }

  bool type(Key pressed) override {
    if (pressed < '1' || pressed >= '1' + items.size()) return false;
    open(pressed - '1');
    return true;
  }

  void act(Action action) override {
    if (action == Action::choose) return open(current_);
    if (action == Action::back) return desk_.close();
    current_ = (current_ + (action == Action::down ? 1 : items.size() - 1)) % items.size();
  }

 private:
  void open(std::size_t index) {
    current_ = index;
    items.at(index).open(desk_);
  }

  Desk& desk_;
  std::size_t current_ = 0;
};

}  // namespace

std::unique_ptr<Screen> menu_screen(Desk& desk) { return std::make_unique<MenuScreen>(desk); }

}  // namespace inarow::client
