#include <fmt/format.h>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/list_screens.hpp"
#include "client/screen/text_screen.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// For the games' lengths and clocks, which the lobby's news leaves out.
constexpr Millis refresh_interval{2000};

struct Tab {
  std::string_view name;
  std::string_view choosing;
  /// One of these two gives its rows.
  v1::ClientMessage (*request_for)(const requests::Page&);
  Grid (*grid_for)(const Visit&);
};

constexpr std::array<Tab, 5> tabs{{
    {"Seeks", "play", requests::list_seeks},
    {"Players", "challenge", requests::list_players},
    {"Live games", "watch", requests::list_live_games},
    {"Tournaments", "look", nullptr,
     [](const Visit& visit) { return tournaments_grid(visit.lobby.news()); }},
    {"Yours", "open", nullptr,
     [](const Visit& visit) { return own_games_grid(visit.server.session(), EventLoop::now()); }},
}};

/// Has a challenge's form start from, and offer, only what a bot takes.
void keep_within(const ChallengeRange& takes, Field& game, Field& clock, Field& stakes) {
  const auto nearest = [&](const std::string& time) {
    return takes.nearest_to(parse_settings(game.value, "", time).value_or(Settings()));
  };
  game.value = nearest(clock.value).rules.name();
  game.options.clear();
  for (const Ruleset& rules : takes.games) game.options.push_back({rules.name(), rules.describe()});
  clock.value = nearest(clock.value).clock.name();
  std::erase_if(clock.options, [&](const Field::Option& each) {
    return nearest(each.value).clock.name() != each.value;
  });
  if (clock.options.empty()) clock.options.push_back({clock.value});
  clock.typing_help = "type a clock: " + takes.describe_clocks();
  std::erase_if(stakes.options, [&](const Field::Option& each) {
    return !(each.value == "rated" ? takes.rated : takes.casual);
  });
  stakes.value = stakes.options.front().value;
  game.given = clock.given = true;
}

class LobbyScreen final : public Screen {
 public:
  explicit LobbyScreen(VisitContext& context) : context_(context) {
    const Session& session = visit_.server.session();
    turn_to(session.own_games().empty() && session.challenges().empty() ? 0 : tabs.size() - 1);
  }

  std::string title() const override {
    return fmt::format("Lobby of {}, as {}", site_name(),
                       visit_.server.name().empty() ? "a guest" : visit_.server.name());
  }

  Choices choices() override {
    const std::string player = chosen_player();
    const auto turn = [this](std::size_t steps) {
      return [this, steps] { turn_to(tab_ + steps); };
    };
    Choices all = context_.answer_choices();
    if (const Grid::Row* const row = list_.chosen()) {
      all.push_back({action::choose, [this] { choose(); },
                     std::string(row->code.empty() ? tabs.at(tab_).choosing : "enter")});
    }
    const bool waits = visit_.matchmaking.listing() != nullptr;
    if (waits) all.push_back({action::computer, [this] { play_meanwhile(); }});
    if (waits || is_own_offer_chosen()) all.push_back({action::withdraw, [this] { withdraw(); }});
    if (const v1::Entry* const entry = visit_.tournament.entry()) {
      all.push_back({action::tournament, [this, id = entry->summary().id()] {
                       context_.came_from_lobby = true;
                       visit_.tournament.look_at(id);
                     }});
    }
    all += {{action::seek, [this] { seek(""); }, "seek a game"},
            {action::invite, [this] { invite(); }},
            {action::leaderboard, [this] { open_leaderboard(); }},
            {action::history,
             [this, player] { open_history(player.empty() ? visit_.server.name() : player); }},
            screens_.back("leave"),
            {action::next_list, turn(1)},
            {action::left, turn(tabs.size() - 1)},
            {action::right, turn(1)}};
    all += context_.safety_choices({player});
    all.push_back(context_.messages_choice());
    if (!site().welcome().empty()) all.push_back({action::welcome, [this] { open_welcome(); }});
    if (!player.empty()) all.push_back({action::challenge, [this, player] { seek(player); }, ""});
    return all += list_.choices();
  }

  void draw(Canvas& canvas, Rect area) override {
    keep_fresh();
    area = area.centred({std::min(area.width - 2, 100), area.height - 2});
    draw_site(canvas, area);
    if (const v1::Entry* const entry = visit_.tournament.entry()) {
      canvas.paragraph(area, stage_text(entry->summary()) + ". " + visit_.tournament.status_text(),
                       strong);
      screens_.redraw(std::chrono::milliseconds{500});
    }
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
    const int news_rows = context_.news.empty() ? 0 : std::min(5, area.height / 3);
    const std::string question = context_.question();
    const int last_rows = display_width(question) > area.width ? 3 : 2;
    list_.draw(canvas, area.take_top(area.height - news_rows - last_rows), [this] { choose(); });
    context_.news.draw(canvas, area.take_top(news_rows));
    if (const v1::Listing* const own = visit_.matchmaking.listing())
      canvas.put_left(area.take_top(1), waiting_text(*own) + "…", {Ink::accent, true});
    canvas.paragraph(area, question, selected);
  }

 private:
  const v1::Site& site() const { return visit_.server.site(); }

  std::string site_name() const {
    return site().name().empty() ? visit_.plan().client.address.server() : site().name();
  }

  /// The notice and the start of the welcome, cut off the top of `area`.
  void draw_site(Canvas& canvas, Rect& area) {
    const int before = area.height;
    if (!site().notice().empty())
      canvas.paragraph(area, "Notice: " + site().notice(), {Ink::accent, true});
    const std::vector<std::string> rows = wrapped_lines(site().welcome(), area.width);
    const auto room = static_cast<std::size_t>(std::max(0, area.height / 6));
    for (std::size_t row = 0; row < std::min(rows.size(), room); ++row)
      canvas.put_left(area.take_top(1), rows[row]);
    if (rows.size() > room) canvas.put_left(area.take_top(1), "Press W to read on.", faint);
    if (area.height < before) area.take_top(1);
  }

  void open_welcome() {
    screens_.open(text_screen("Welcome to " + site_name(), site().welcome(), screens_.back()));
  }

  std::string chosen_player() const { return list_.chosen() ? list_.chosen()->player : ""; }

  /// The list may show a seek that the lobby's news has left out, or has yet to bring.
  std::vector<Ruleset> likely_rules(const std::string& player) const {
    std::vector<Ruleset> likely = visit_.lobby.likely_rules(player);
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
                                 : list_.set(shown.grid_for(visit_));
    note_fresh();
  }

  void note_fresh() {
    seen_version_ = visit_.lobby.version();
    stale_at_ = EventLoop::now() + refresh_interval;
  }

  void keep_fresh() {
    visit_.lobby.follow();
    screens_.redraw(refresh_interval);
    const Tab& tab = tabs.at(tab_);
    if (tab.grid_for != nullptr) return list_.set(tab.grid_for(visit_));
    // The lobby's news covers only the first rows of each list.
    const bool has_aged = EventLoop::now() >= stale_at_;
    if (visit_.server.busy() || (seen_version_ == visit_.lobby.version() && !has_aged)) return;
    list_.refresh();
    note_fresh();
  }

  bool is_own_offer_chosen() const {
    const Grid::Row* const row = list_.chosen();
    return row != nullptr &&
           (row->challenge != SeekId::none || visit_.rematches.can_withdraw(row->game));
  }

  void withdraw() {
    context_.news.clear();
    if (!is_own_offer_chosen()) return visit_.matchmaking.stop(true);
    const Grid::Row& row = *list_.chosen();
    if (row.challenge == SeekId::none) return visit_.rematches.withdraw(row.game);
    visit_.matchmaking.withdraw(row.challenge);
    context_.note("Your challenge to " + row.player + " is withdrawn.");
  }

  void play_meanwhile() {
    const auto rules = wire::read(visit_.matchmaking.listing()->settings().ruleset());
    screens_.open(computer_form(screens_, rules.value_or(Ruleset())));
  }

  void open_leaderboard() {
    screens_.open(leaderboard_screen(screens_, source_, likely_rules(chosen_player())));
  }

  void open_history(const std::string& player) {
    screens_.open(history_screen(screens_, source_, player));
  }

  void choose() {
    const Grid::Row& row = *list_.chosen();
    context_.came_from_lobby = true;
    if (!row.code.empty()) return visit_.find_game(requests::accept_code(row.code));
    if (row.challenge != SeekId::none)
      return screens_.tell(row.player + " has yet to answer. X withdraws the challenge.");
    if (!row.tournament.empty()) return visit_.tournament.look_at(row.tournament);
    if (row.listing_id != 0 && row.player == visit_.server.name())
      return screens_.tell("That seek is your own.");
    if (row.listing_id != 0) return visit_.find_game(requests::accept_listing(row.listing_id));
    row.game.empty() ? seek(row.player) : visit_.game.watch(row.game);
  }

  /// Opens a form that starts with the game and the clock, and sends what `request` makes of it.
  template <class Request>
  void ask_for_game(std::string kind, std::string title, std::vector<Field> fields,
                    Request request) {
    fields.push_back(opening_field([](const auto& /*values*/) { return true; }));
    fields.back().given = fields.front().given;
    screens_.open(form_screen(screens_, std::move(kind), std::move(title), std::move(fields),
                              [this, request](const std::vector<std::string>& values) {
                                return parse_settings(values[0], values.back(), values[1])
                                    .map([&](const Settings& settings) {
                                      screens_.close();
                                      context_.news.clear();
                                      context_.came_from_lobby = true;
                                      visit_.find_game(request(settings, values));
                                    });
                              }));
  }

  /// It starts on what is played here. What `opponent` plays or the operator offers goes even
  /// before the last choice, which may have been made on another server.
  Field game_field_for(const std::string& opponent) const {
    Field field = game_field(visit_.server.site_games());
    if (const std::vector<Ruleset> likely = likely_rules(opponent); !likely.empty()) {
      field.value = likely.front().name();
      field.given = !opponent.empty() || !site().games().empty();
    }
    return field;
  }

  void seek(const std::string& opponent) {
    Field game = game_field_for(opponent);
    Field clock = clock_field("5+3");
    Field stakes{"Stakes", {{"rated", "changes your rating"}, {"casual", "allows takebacks"}}};
    if (const Grid::Row* const row = list_.chosen();
        row != nullptr && row->takes && row->player == opponent) {
      keep_within(*row->takes, game, clock, stakes);
    }
    ask_for_game("seek", opponent.empty() ? "Seek a game" : "Challenge " + opponent,
                 {game, clock, stakes},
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

  VisitContext& context_;
  ScreenStack& screens_ = context_.screens;
  Visit& visit_ = context_.visit;
  Source source_ = [this](v1::ClientMessage request, OnPage on_page) {
    visit_.server.request(std::move(request), std::move(on_page));
  };
  ListView list_{screens_, source_};
  std::size_t tab_ = 0;
  Instant stale_at_;
  int seen_version_ = 0;
};

}  // namespace

std::unique_ptr<Screen> lobby_screen(VisitContext& context) {
  return std::make_unique<LobbyScreen>(context);
}

}  // namespace inarow::client
