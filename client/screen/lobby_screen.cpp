#include <fmt/format.h>

#include "client/model/words.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/visit.hpp"

namespace inarow::client {
namespace {

/// For the games' lengths and clocks, which the lobby's news leaves out.
constexpr Millis refresh_interval{2000};

struct Tab {
  std::string_view name;
  std::string_view choosing;
  /// One of these two gives its rows.
  v1::ClientMessage (*request_for)(const requests::Page&);
  Grid (*grid_for)(const Model&);
};

constexpr std::array<Tab, 5> tabs{{
    {"Seeks", "play", requests::list_seeks},
    {"Players", "challenge", requests::list_players},
    {"Live games", "watch", requests::list_live_games},
    {"Tournaments", "look", nullptr,
     [](const Model& model) { return tournaments_grid(model.lobby()); }},
    {"Yours", "open", nullptr,
     [](const Model& model) { return own_games_grid(model.own_games(), EventLoop::now()); }},
}};

class LobbyScreen final : public Screen {
 public:
  explicit LobbyScreen(Visit& visit) : visit_(visit), screens_(visit.screens), model_(visit.model) {
    turn_to(model_.own_games().empty() ? 0 : tabs.size() - 1);
  }

  std::string title() const override {
    return fmt::format("Lobby of {}, as {}", model_.plan().client.address.server(),
                       model_.name().empty() ? "a guest" : model_.name());
  }

  Choices choices() const override {
    Choices all;
    if (!model_.challenges().empty()) all = {{Action::accept}, {Action::decline}};
    if (const Grid::Row* const row = list_.chosen())
      all.push_back({Action::choose, row->code.empty() ? tabs.at(tab_).choosing : "enter"});
    if (model_.listing() != nullptr)
      all.insert(all.end(), {{Action::computer}, {Action::withdraw}});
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
    if (x + 8 < head.right()) canvas.put_right(head, "Tab", faint);
    const int news_rows = visit_.news.empty() ? 0 : std::min(5, area.height / 3);
    list_.draw(canvas, area.take_top(area.height - news_rows - 2), [this] { act(Action::choose); });
    visit_.draw_news(canvas, area.take_top(news_rows));
    if (const v1::Listing* const own = model_.listing()) {
      canvas.put_left(area.take_top(1),
                      fmt::format("Waiting for {}: {}…",
                                  own->opponent().empty() ? "an opponent" : own->opponent(),
                                  settings_text(own->settings())),
                      {Ink::accent, true});
    }
    if (model_.challenges().empty()) return;
    const v1::Listing& challenge = model_.challenges().back();
    canvas.paragraph(
        area,
        fmt::format("{} challenges you to {}. Accept? Y or N", player_text(challenge.owner()),
                    settings_text(challenge.settings())),
        selected);
  }

  void act(Action action) override {
    screens_.forget_typing();
    if (list_.act(action)) return;
    switch (action) {
      case Action::next_list:
      case Action::right: return turn_to(tab_ + 1);
      case Action::left: return turn_to(tab_ + tabs.size() - 1);
      case Action::choose: return choose(*list_.chosen());
      case Action::seek: return seek("");
      case Action::challenge: return seek(chosen_player());
      case Action::invite: return invite();
      case Action::withdraw: visit_.news.clear(); return model_.stop_waiting(true);
      case Action::computer:
        return screens_.open(computer_form(
            screens_, wire::read(model_.listing()->settings().ruleset()).value_or(Ruleset())));
      case Action::accept: return model_.answer(true);
      case Action::decline: return model_.answer(false);
      case Action::leaderboard:
        return screens_.open(leaderboard_screen(screens_, source_, likely_rules(chosen_player())));
      case Action::history:
        return screens_.open(history_screen(
            screens_, source_, chosen_player().empty() ? model_.name() : chosen_player()));
      default: return screens_.close();
    }
  }

 private:
  std::string chosen_player() const { return list_.chosen() ? list_.chosen()->player : ""; }

  /// The list may show a seek that the model has not heard of.
  std::vector<Ruleset> likely_rules(const std::string& player) const {
    std::vector<Ruleset> likely = model_.likely_rules(player);
    if (const Grid::Row* const row = list_.chosen();
        row != nullptr && row->rules && row->player == player) {
      std::erase(likely, *row->rules);
      likely.insert(likely.begin(), *row->rules);
    }
    return likely;
  }

  void turn_to(std::size_t tab) {
    tab_ = tab % tabs.size();
    list_.set({});
    const Tab& shown = tabs.at(tab_);
    shown.request_for != nullptr ? list_.show(shown.request_for)
                                 : list_.set(shown.grid_for(model_));
    seen_version_ = model_.lobby_version();
    stale_at_ = EventLoop::now() + refresh_interval;
  }

  void keep_fresh() {
    const Instant now = EventLoop::now();
    model_.follow_lobby();
    const Tab& tab = tabs.at(tab_);
    if (tab.grid_for != nullptr) list_.set(tab.grid_for(model_));
    if (now >= stale_at_ || (seen_version_ != model_.lobby_version() && !model_.busy())) {
      if (!model_.busy() && tab.request_for != nullptr) list_.refresh();
      seen_version_ = model_.lobby_version();
      stale_at_ = now + refresh_interval;
    }
    screens_.redraw(between(now, stale_at_) + Millis{1});
  }

  void choose(const Grid::Row& row) {
    visit_.came_from_lobby = true;
    if (!row.code.empty()) return model_.find_game(requests::accept_code(row.code));
    if (!row.tournament.empty()) return model_.look_at_tournament(row.tournament);
    if (row.listing_id != 0 && row.player == model_.name())
      return screens_.tell("That seek is your own.");
    if (row.listing_id != 0) return model_.find_game(requests::accept_listing(row.listing_id));
    row.game.empty() ? seek(row.player) : model_.watch(row.game);
  }

  /// Opens a form that starts with the game and the clock, and sends what `request` makes of it.
  template <class Request>
  void ask_for_game(std::string kind, std::string title, std::vector<Field> fields,
                    Request request) {
    screens_.open(form_screen(
        screens_, std::move(kind), std::move(title), std::move(fields),
        [this, request](const std::vector<std::string>& values) {
          return parse_settings(values[0], values[1]).map([&](const Settings& settings) {
            screens_.close();
            visit_.news.clear();
            visit_.came_from_lobby = true;
            model_.find_game(request(settings, values));
          });
        }));
  }

  /// It starts on what is played here. What `opponent` plays goes even before the last choice.
  Field game_field_for(const std::string& opponent) const {
    Field field = game_field();
    if (const std::vector<Ruleset> likely = likely_rules(opponent); !likely.empty()) {
      field.value = likely.front().name();
      field.given = !opponent.empty();
    }
    return field;
  }

  void seek(const std::string& opponent) {
    ask_for_game("seek", opponent.empty() ? "Seek a game" : "Challenge " + opponent,
                 {game_field_for(opponent),
                  clock_field("5+3"),
                  {"Stakes", {{"rated", "changes your rating"}, {"casual", "allows takebacks"}}}},
                 [opponent](Settings settings, const std::vector<std::string>& values) {
                   settings.rated = values[2] == "rated";
                   return requests::seek(settings, opponent);
                 });
  }

  void invite() {
    ask_for_game("invite", "Invite a friend",
                 {game_field_for(""), clock_field("none"), side_field(), series_field()},
                 [](Settings settings, const std::vector<std::string>& values) {
                   settings.best_of = parse_best_of(values[3]);
                   return requests::invite(settings, parse_side(values[2]));
                 });
  }

  Visit& visit_;
  ScreenStack& screens_;
  Model& model_;
  Source source_ = [this](v1::ClientMessage request, OnPage on_page) {
    model_.fetch(std::move(request), std::move(on_page));
  };
  ListView list_{screens_, source_};
  std::size_t tab_ = 0;
  Instant stale_at_;
  int seen_version_ = 0;
};

}  // namespace

std::unique_ptr<Screen> lobby_screen(Visit& visit) { return std::make_unique<LobbyScreen>(visit); }

}  // namespace inarow::client
