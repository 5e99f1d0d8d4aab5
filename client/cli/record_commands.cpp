#include "client/cli/commands.hpp"
#include "client/history/local_games.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/listings.hpp"
#include "common/protocol/requests.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/remote/json_events.hpp"
#include "common/remote/options.hpp"
#include "common/session/to_record.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

struct Scores {
  std::optional<Address> address;
  std::optional<Ruleset> rules;
  bool json = false;

  int print() const {
    const Ruleset ruleset = rules.value_or(Ruleset());
    int rank = 1;
    const auto show = [&](const v1::Leaderboard& page) {
      if (json) {
        for (const auto& entry : page.entries()) JsonEvents::print_score(entry);
      } else {
        Grid grid = grid_of(page);
        grid.when_empty = "No games of " + ruleset.name() + " yet. For another, use --game.";
        for (const std::string& line : lay_out(grid, rank)) cli::print_line(line);
      }
      rank += page.entries_size();
      return page.next();
    };
    if (address) {
      BlockingClient({*address})
          .read_pages([&](const auto& page) { return requests::leaderboard(ruleset, page); },
                      [&](const v1::ServerMessage& reply) { return show(reply.leaderboard()); });
    } else {
      show(local_scores()[ruleset]);
    }
    return cli::exit_done;
  }
};

struct Export {
  std::optional<Address> address;
  std::optional<Ruleset> rules;
  bool sgf = false;
  GameId id;
  std::string tournament;
  std::optional<Name> player;

  int left_out = 0;
  int chosen = 0;

  bool is_chosen(const v1::Game& game) const {
    const auto is_theirs = [this](const v1::Seat& seat) {
      const auto name = Name::parse(seat.player().name());
      return name && name->key == player->key;
    };
    return (id.empty() || game.id() == id) &&
           (tournament.empty() || game.tournament().id() == tournament) &&
           (!player || is_theirs(game.a()) || is_theirs(game.b()));
  }

  void print(const v1::Game& game) {
    if (!is_chosen(game)) return;
    ++chosen;
    if (has_unknown_rule(game.settings().ruleset())) {
      // It is not of the ruleset that was asked for, if one was.
      left_out += rules ? 0 : 1;
      return;
    }
    if (!game.has_ending()) throw std::runtime_error("game " + game.id() + " is still in play");
    const auto record = to_record(game);
    if (!record)
      throw std::runtime_error("cannot export game " + game.id() + ": " + record.error());
    if (rules && record->rules != *rules) return;
    const auto text = sgf ? to_sgf(*record) : to_json_line(*record);
    if (!text) {
      throw std::runtime_error("cannot export game " + game.id() + ": " + text.error() +
                               ". Use --format jsonl, or only such games, as with --game gomoku");
    }
    cli::print_line(trimmed(*text));
  }

  int print_all() {
    id = ascii_lower(printable(id));
    tournament = ascii_lower(printable(tournament));
    if (address && !id.empty()) {
      print(BlockingClient({*address}).ask(requests::watch(id)).game());
    } else if (address) {
      const auto request_for = [this](const requests::Page& page) {
        if (player && tournament.empty()) return requests::history(player->text, page);
        v1::ClientMessage request = requests::export_games(page);
        request.mutable_export_games()->set_tournament_id(tournament);
        return request;
      };
      BlockingClient({*address}).read_pages(request_for, [this](const v1::ServerMessage& reply) {
        for (const v1::Game& game : reply.game_list().games()) print(game);
        return reply.game_list().next();
      });
    } else {
      for_each_own_game([this](const v1::Game& game) { print(game); });
    }
    if (!id.empty() && chosen == 0)
      throw std::runtime_error("there is no such game: " + in_quotes(id));
    if (left_out == 0) return cli::exit_done;
    throw std::runtime_error("games left out for their rules: " + std::to_string(left_out));
  }
};

Parsed<bool> parse_is_sgf(std::string_view text) {
  const std::string format = ascii_lower(text);
  if (format == "sgf" || format == "jsonl") return format == "sgf";
  return failure(in_quotes(text) + " is not jsonl or sgf");
}

constexpr const char* address_help = "A server [your own games on this machine]";

}  // namespace

void add_record_commands(cli::Command& program) {
  const auto scores = std::make_shared<Scores>();
  cli::Command command = program.subcommand("scores", "Show wins, draws, losses and ratings",
                                            "inarow scores localhost --game connect4");
  command.option("ADDRESS", "", address_help, scores->address, find_server);
  add_game_option(command, scores->rules);
  command.flag("--json", scores->json, "Print each player as a line of JSON");
  command.runs([scores] { return scores->print(); });

  const auto games = std::make_shared<Export>();
  command = program.subcommand("export", "Print every finished game",
                               "inarow export localhost > games.jsonl");
  command.option("ADDRESS", "", address_help, games->address, find_server);
  command.option("--format", "FORMAT", "jsonl or sgf [jsonl]", games->sgf, parse_is_sgf);
  command.option("--game", "GAME", "Only the games of this ruleset", games->rules, Ruleset::parse);
  command.option("--player", "NAME", "Only this player's; from a server, newest first",
                 games->player, Name::parse);
  command.option("--tournament", "ID", "Only this tournament's", games->tournament, cli::text);
  command.option("--id", "ID", "Only this game", games->id, cli::text);
  command.runs([games] { return games->print_all(); });
}

}  // namespace inarow::client
