#include "client/line/lobby_commands.hpp"

#include <algorithm>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr int lines_a_page = 20;

}  // namespace

void LobbyCommands::add_to(Verbs& verbs) {
  const auto add = [&verbs](auto word, auto arguments, auto text, auto action) {
    verbs.push_back({word, arguments, text, Verb::Kind::in_lobby, action});
  };
  const auto list = [this](const std::function<v1::ClientMessage(const requests::Page&)>& request) {
    show([request](const std::string& cursor) { return request({cursor, lines_a_page}); }, false);
  };
  add("seek", "[GAME] [CLOCK] [casual]", "Find an opponent",
      [this](const std::string& words) { seek(words, ""); });
  add("challenge", "NAME [GAME] ...", "Challenge one player", [this](const std::string& words) {
    const auto name = parse_name(first_word(words));
    name ? seek(after_first_word(words), *name) : refuse(name.error());
  });
  add("invite", "[GAME] [CLOCK] [best-of-N]", "Open a private game for a friend",
      [this](const auto& words) {
        int best_of = 0;
        const auto game = parse_game_words(words, &best_of);
        if (!game) return refuse(game.error());
        Settings settings = game->for_invitation();
        settings.rules = game->rules.value_or(visit_.server.default_game());
        settings.best_of = best_of;
        visit_.find_game(requests::invite(settings));
      });
  add("join", "NUMBER | CODE", "Take a listed seek or tournament, or an invitation",
      [this](const auto& which) {
        const Grid::Row* const row = chosen(which);
        if (row != nullptr && row->listing_id != 0) {
          return visit_.find_game(requests::accept_listing(row->listing_id));
        }
        if (row != nullptr && !row->code.empty())
          return visit_.find_game(requests::accept_code(row->code));
        if (row != nullptr && !row->tournament.empty()) {
          if (!visit_.plan().attended) return refuse("that tournament is not open to all");
          return visit_.tournament.look_at(
              row->tournament, [this] { visit_.tournament.attend(v1::ATTENDANCE_PRESENT); });
        }
        if (which.size() < 4) return refuse("give a number from `seeks`, or an invitation's code");
        visit_.find_game(requests::accept_code(printable(which.substr(which.rfind('/') + 1))));
      });
  add("watch", "NUMBER | ID", "Open a game: live, past, or a slow one of yours",
      [this](const auto& which) {
        const Grid::Row* const row = chosen(which);
        if (row != nullptr && !row->game.empty()) return game_.watch(row->game);
        if (row != nullptr && row->challenge != SeekId::none)
          return refuse(row->player + " has yet to answer that challenge");
        if (which.size() < 4)
          return refuse("give a number from `games`, `mine` or `history`, or a game's id");
        game_.watch(printable(which));
      });
  add("cancel", "[NUMBER]", "Stop waiting or watching, or withdraw an offer",
      [this](const std::string& number) { cancel(number); });
  add("mine", "", "Your games in play, rematches and challenges",
      [this](auto&) { show_rows(own_games_grid(visit_.server.session(), EventLoop::now())); });
  add("tournaments", "", "Those that are on", [this](auto&) {
    visit_.server.request(requests::follow_lobby(), [this](const v1::ServerMessage& reply) {
      show_rows(tournaments_grid(reply.lobby()));
    });
  });
  add("standings", "", "Your tournament, and its games in play",
      [this](auto&) { visit_.tournament.refresh([this] { show_standings(); }); });
  add("rest", "", "Take no tournament game until you type next",
      [this](auto&) { visit_.tournament.attend(v1::ATTENDANCE_RESTING); });
  add("withdraw", "[NUMBER]", "Leave the tournament; elsewhere, as cancel",
      [this](const std::string& number) {
        const bool means_tournament =
            number.empty() && visit_.tournament.state() && visit_.tournament.entry() != nullptr;
        means_tournament ? visit_.tournament.attend(v1::ATTENDANCE_WITHDRAWN) : cancel(number);
      });
  add("seeks", "", "Who is looking for a game", [list](auto&) { list(requests::list_seeks); });
  add("players", "", "Who is online", [list](auto&) { list(requests::list_players); });
  add("bots", "", "The bots that take challenges", [list](auto&) { list(requests::list_takers); });
  add("games", "", "The games being played", [list](auto&) { list(requests::list_live_games); });
  add("scores", "[GAME]", "The leaderboard", [this, list](const std::string& game) {
    const auto rules = game.empty() ? usual_rules("") : Ruleset::parse(game);
    if (!rules) return refuse(rules.error());
    list([rules](const requests::Page& page) { return requests::leaderboard(*rules, page); });
  });
  add("history", "[NAME]", "A player's games", [this, list](const std::string& who) {
    const std::string name = who.empty() ? visit_.server.name() : printable(who);
    list([name](const requests::Page& page) { return requests::history(name, page); });
  });
  add("more", "", "The next page of a list", [this](auto&) {
    next_cursor_.empty() ? refuse("there is no more") : show(request_for_, true);
  });
}

void LobbyCommands::show_standings() {
  const TournamentView::State& state = *visit_.tournament.state();
  say_(stage_text(state.report.summary()) + ". " + visit_.tournament.status_text());
  for (const std::string& line : lay_out(points_grid(state.report))) say_(line);
  if (const std::string ranking = ranking_text(state.report); !ranking.empty()) say_(ranking);
  if (!state.boards.games().empty()) show_rows(grid_of(state.boards));
}

void LobbyCommands::cancel(const std::string& number) {
  if (!number.empty()) {
    const Grid::Row* const row = chosen(number);
    if (row != nullptr && visit_.rematches.can_withdraw(row->game))
      return visit_.rematches.withdraw(row->game);
    if (row == nullptr || row->challenge == SeekId::none)
      return refuse("give the number that `mine` shows for a challenge or an offer of yours");
    visit_.matchmaking.withdraw(row->challenge);
    return say_("Your challenge to " + row->player + " is withdrawn.");
  }
  if (game_.over() && visit_.rematches.can_withdraw(game_.view()->id))
    return visit_.rematches.withdraw(game_.view()->id);
  if (visit_.phase() == Phase::lobby && !visit_.server.session().challenges().empty())
    return refuse("to withdraw a challenge, type mine, and then cancel and its number");
  visit_.matchmaking.stop(true);
  game_.leave();
}

void LobbyCommands::seek(const std::string& words, const std::string& opponent) {
  auto game = parse_game_words(words);
  if (!game) return refuse(game.error());
  Settings settings = game->for_seek();
  settings.rules = game->rules.value_or(usual_rules(opponent));
  // What was left out is as a bot in the last list takes it.
  const auto listed = std::ranges::find_if(rows_, [&](const Grid::Row& row) {
    return row.takes && ascii_lower(row.player) == ascii_lower(opponent);
  });
  if (listed != rows_.end()) {
    const Settings taken = listed->takes->nearest_to(settings);
    settings.rules = game->rules.value_or(taken.rules);
    settings.clock = game->clock.value_or(taken.clock);
    settings.rated = settings.rated && taken.rated;
  }
  visit_.find_game(requests::seek(settings, opponent));
}

// A script always gets the server's default.
Ruleset LobbyCommands::usual_rules(const std::string& player) const {
  const std::vector<Ruleset> likely = visit_.lobby.likely_rules(player);
  return likely.empty() || !visit_.plan().attended ? visit_.server.default_game() : likely.front();
}

void LobbyCommands::show_rows(const Grid& grid) {
  for (const std::string& line : lay_out(grid)) say_(line);
  rows_ = grid.rows;
  next_cursor_.clear();
}

void LobbyCommands::show(std::function<v1::ClientMessage(const std::string&)> request_for,
                         bool more) {
  request_for_ = std::move(request_for);
  visit_.server.request(
      request_for_(more ? next_cursor_ : ""), [this, more](const v1::ServerMessage& page) {
        if (!more) rows_.clear();
        const Grid grid = grid_of(page);
        next_cursor_ = grid.next;
        // A page of somebody's history can hold nothing but games that are not shown.
        if (grid.rows.empty() && !grid.next.empty()) return show(request_for_, true);
        for (const std::string& line : lay_out(grid, static_cast<int>(rows_.size()) + 1)) {
          say_(line);
        }
        rows_.insert(rows_.end(), grid.rows.begin(), grid.rows.end());
        if (!grid.next.empty()) say_("Type more for the next page.");
      });
}

const Grid::Row* LobbyCommands::chosen(const std::string& number) const {
  const int index = to_int(number).value_or(0);
  return index >= 1 && index <= std::ssize(rows_) ? &rows_[index - 1] : nullptr;
}

}  // namespace inarow::client
