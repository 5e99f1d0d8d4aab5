#include <fmt/format.h>

#include "client/model/words.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/visit.hpp"

namespace inarow::client {
namespace {

/// The server sends no news of its lists, so they are asked for again while they are looked at.
constexpr Millis refresh_interval{2000};

struct Tab {
  std::string_view name;
  v1::ClientMessage (*request_for)(const requests::Page&);
  std::string_view choosing;
};

constexpr std::array<Tab, 3> tabs{{{"Seeks", requests::list_seeks, "play"},
                                   {"Players", requests::list_players, "challenge"},
                                   {"Live games", requests::list_live_games, "watch"}}};

class LobbyScreen final : public Screen {
 public:
  explicit LobbyScreen(Visit& visit) : visit_(visit), desk_(visit.desk), model_(visit.model) {
    turn_to(0);
  }

  std::string title() const override {
    return fmt::format("Lobby of {}, as {}", model_.plan().client.address.server(),
                       model_.name().empty() ? "a guest" : model_.name());
  }

  Choices choices() const override {
    Choices all;
    if (!model_.challenges().empty()) all = {{Action::accept}, {Action::decline}};
    if (list_.chosen() != nullptr) all.push_back({Action::choose, tabs.at(tab_).choosing});
    all.insert(all.end(), {{Action::seek, "seek a game"},
                           {Action::invite},
                           {Action::leaderboard},
                           {Action::history},
                           {Action::back, "leave"},
                           {Action::next_list},
                           {Action::left},
                           {Action::right}});
    if (!chosen_player().empty()) all.push_back({Action::challenge, ""});
    std::ranges::copy(ListView::choices(), std::back_inserter(all));
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    keep_fresh();
    area = area.centred({std::min(area.width - 2, 100), area.height - 2});
    const Rect head = area.take_top(2);
    int x = head.x;
    for (std::size_t index = 0; index < tabs.size(); ++index) {
      const int start = x;
      x = canvas.put({x, head.y},
                     index == tab_ ? fmt::format("[ {} ]", tabs.at(index).name)
                                   : fmt::format("  {}  ", tabs.at(index).name),
                     index == tab_ ? Style{Ink::accent, true} : Style{});
      canvas.on_click({start, head.y, x - start, 1}, [this, index] { turn_to(index); });
    }
    canvas.put_right(head, "Tab changes list", faint);
    list_.draw(canvas, area.take_top(area.height - 2), [this] { act(Action::choose); });
    if (model_.challenges().empty()) return;
    const v1::Listing& challenge = model_.challenges().back();
    canvas.paragraph(
        area,
        fmt::format("{} challenges you to {}. Accept? Y or N", player_text(challenge.owner()),
                    settings_text(challenge.settings())),
        selected);
  }

  void act(Action action) override {
    if (list_.act(action)) return;
    switch (action) {
      case Action::next_list:
      case Action::right: return turn_to(tab_ + 1);
      case Action::left: return turn_to(tab_ + tabs.size() - 1);
      case Action::choose: return choose(*list_.chosen());
      case Action::seek: return seek("");
      case Action::challenge: return seek(chosen_player());
      case Action::invite: return invite();
      case Action::accept: return model_.answer(true);
      case Action::decline: return model_.answer(false);
      case Action::leaderboard: return desk_.open(leaderboard_screen(desk_, source_, {}));
      case Action::history:
        return desk_.open(history_screen(
            desk_, source_, chosen_player().empty() ? model_.name() : chosen_player()));
      default: return desk_.close();
    }
  }

 private:
  std::string chosen_player() const { return list_.chosen() ? list_.chosen()->player : ""; }

  void turn_to(std::size_t tab) {
    tab_ = tab % tabs.size();
    list_.show(tabs.at(tab_).request_for);
    stale_at_ = EventLoop::now() + refresh_interval;
  }

  void keep_fresh() {
    const Instant now = EventLoop::now();
    if (now >= stale_at_) {
      if (!model_.busy()) list_.refresh();
      stale_at_ = now + refresh_interval;
    }
    desk_.redraw(between(now, stale_at_) + Millis{1});
  }

  void choose(const Grid::Row& row) {
    if (row.listing_id != 0) return model_.find_game(requests::accept_listing(row.listing_id));
    row.game.empty() ? seek(row.player) : model_.watch(row.game);
  }

  /// Opens a form of the game, the clock and one more field, and sends what `request` makes of it.
  template <class Request>
  void ask_for_game(std::string title, const std::string& clock, Field more, Request request) {
    desk_.open(form_screen(
        desk_, std::move(title), {game_field(), clock_field(clock), std::move(more)},
        [this, request](const std::vector<std::string>& values) {
          return parse_settings(values[0], values[1]).map([&](const Settings& settings) {
            desk_.close();
            visit_.news.clear();
            model_.find_game(request(settings, values[2]));
          });
        }));
  }

  void seek(const std::string& opponent) {
    ask_for_game(opponent.empty() ? "Seek a game" : "Challenge " + opponent, "5+3",
                 {"Stakes", {{"rated", "changes your rating"}, {"casual", "allows takebacks"}}},
                 [opponent](Settings settings, const std::string& stakes) {
                   settings.rated = stakes == "rated";
                   return requests::seek(settings, opponent);
                 });
  }

  void invite() {
    ask_for_game("Invite a friend", "none", side_field(),
                 [](const Settings& settings, const std::string& side) {
                   return requests::invite(settings, parse_side(side));
                 });
  }

  Visit& visit_;
  Desk& desk_;
  Model& model_;
  Source source_ = [this](v1::ClientMessage request, OnPage on_page) {
    model_.fetch(std::move(request), std::move(on_page));
  };
  ListView list_{desk_, source_};
  std::size_t tab_ = 0;
  Instant stale_at_;
};

}  // namespace

std::unique_ptr<Screen> lobby_screen(Visit& visit) { return std::make_unique<LobbyScreen>(visit); }

}  // namespace inarow::client
