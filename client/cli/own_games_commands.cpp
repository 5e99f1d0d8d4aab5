#include <fmt/format.h>

#include "client/cli/commands.hpp"
#include "client/cli/own_name.hpp"
#include "client/history/local_games.hpp"
#include "client/home/bookmarks.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/listings.hpp"
#include "client/model/words.hpp"
#include "common/remote/options.hpp"
#include "common/text/json.hpp"

namespace inarow::client {
namespace {

struct WaitingGames {
  std::optional<Address> address;
  std::optional<std::string> name;
  bool all = false;
  bool count_only = false;
  bool json = false;

  int count = 0;

  int print() {
    int status = cli::exit_done;
    for (const Bookmark& place : places()) {
      try {
        visit(place);
      } catch (const std::runtime_error& error) {
        cli::print_error(std::string("inarow: ") + error.what());
        status = cli::exit_failed;
      }
    }
    if (count_only) cli::print_line(std::to_string(count));
    return status;
  }

  std::vector<Bookmark> places() const {
    if (address) return {{address->without_code(), name}};
    std::vector<Bookmark> marks = bookmarks();
    std::erase_if(
        marks, [this](const Bookmark& mark) { return !mark.slow || (name && mark.name != name); });
    return marks;
  }

  void visit(const Bookmark& place) {
    BlockingClient client(OwnName{place.address, place.name}.signed_in());
    // The games come before the reply to anything.
    client.ask(requests::list_players({.size = 1}));
    for (const GameView* const view : client.own_games()) {
      if (!all && !view->your_turn()) continue;
      ++count;
      if (!count_only) cli::print_line(line_for(*view, place.address));
    }
  }

  std::string line_for(const GameView& view, const Address& server) const {
    const Millis left = view.clock(view.game.actor(), EventLoop::now());
    const bool timed = view.settings.clock.timed();
    if (!json) {
      return fmt::format("{}{}: {}, on {}", view.your_turn() ? "Your turn" : "Their turn",
                         timed ? ", " + clock_text(left) + " left" : "", meeting_text(view),
                         server.endpoint());
    }
    using Json = nlohmann::ordered_json;
    return json_line(Json{{"id", view.id},
                          {"server", server.server()},
                          {"game", view.settings.rules.name()},
                          {"clock", view.settings.clock.name()},
                          {"opponent", view.name(other(*view.you))},
                          {"your_turn", view.your_turn()},
                          {"left_ms", timed ? Json(left.count()) : Json()}});
  }
};

int print_history() {
  Grid grid = grid_of(latest_own_games());
  grid.headings.emplace_back("Id");
  for (Grid::Row& row : grid.rows) row.cells.push_back(row.game);
  for (const std::string& line : lay_out(grid)) cli::print_line(line);
  return cli::exit_done;
}

}  // namespace

void add_own_games_commands(cli::Command& program) {
  const auto games = std::make_shared<WaitingGames>();
  cli::Command command = program.subcommand("games", "List the slow games that wait for your move",
                                            "inarow games --count");
  command.option("ADDRESS", "", "A server [those where you have slow games]", games->address,
                 find_server);
  command.option("--name", "NAME", "Your name there [your usual one there, or your login name]",
                 games->name, parse_name);
  command.flag("--all", games->all, "Those that wait for the opponent too");
  const cli::Option count =
      command.flag("--count", games->count_only, "Print only how many, as for a prompt");
  command.flag("--json", games->json, "Print each game as a line of JSON").excludes(count);
  command.runs([games] { return games->print(); });

  program.subcommand("history", "List your finished games, from every server", "inarow history")
      .runs(print_history);
}

}  // namespace inarow::client
