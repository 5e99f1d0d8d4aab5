#include "client/line/commands.hpp"

#include <fmt/format.h>

#include <sstream>

#include "client/line/study.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"
#include "common/remote/options.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr int lines_a_page = 20;

std::string_view first_word(std::string_view line) {
  line = trimmed(line);
  return line.substr(0, line.find_first_of(" \t"));
}

std::string after_first_word(std::string_view line) {
  return std::string(trimmed(trimmed(line).substr(first_word(line).size())));
}

/// Any of a game, a clock and `casual`, in any order.
Parsed<GameArguments> parse_game_words(const std::string& text) {
  GameArguments game;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto rules = Ruleset::parse(word);
    if (const auto clock = TimeControl::parse(word)) {
      game.clock = *clock;
    } else if (ascii_lower(word) == "casual") {
      game.casual = true;
    } else if (rules) {
      game.rules = *rules;
    } else {
      return failure(rules.error() + "; a clock is such as 5+3, 2s/move or none");
    }
  }
  return game;
}

}  // namespace

Commands::Commands(EventLoop& loop, Model& model, Output output)
    : model_(model), output_(std::move(output)), coach_(loop) {
  add_game_commands();
  add_coach_commands();
  add_lobby_commands();
  commands_.push_back({"help", "", "This list", Kind::anywhere, [this](auto&) { help(); }});
  commands_.push_back({"quit", "", "Leave; a game in play can be resumed", Kind::anywhere,
                       [this](auto&) { output_.quit(); }});
}

void Commands::add_game_commands() {
  const auto offer = [this](v1::OfferKind kind) {
    return [this, kind](const std::string&) { model_.offer(kind); };
  };
  commands_ = {
      {"board", "", "Show the board and the clocks", Kind::anywhere,
       [this](auto&) { model_.game() ? output_.show_board() : refuse("there is no game"); }},
      {"draw", "", "Offer a draw", Kind::in_game, offer(v1::OFFER_KIND_DRAW)},
      {"undo", "", "Ask to take your last move back", Kind::in_game,
       offer(v1::OFFER_KIND_TAKEBACK)},
      {"resign", "", "Give the game up", Kind::in_game, [this](auto&) { model_.resign(); }},
      {"abort", "", "Call the game off, before your first move", Kind::in_game,
       [this](auto&) { model_.abort(); }},
      {"rematch", "", "Offer another game, with sides swapped", Kind::in_game,
       offer(v1::OFFER_KIND_REMATCH)},
      {"next", "", "In a tournament: be ready for your next game", Kind::anywhere,
       [this](auto&) { model_.next_game(); }},
      {"say", "TEXT", "Chat with your opponent", Kind::in_game,
       [this](const std::string& text) { model_.say(printable(text)); }},
      {"accept", "", "Accept an offer or a challenge", Kind::anywhere,
       [this](auto&) { model_.answer(true); }},
      {"decline", "", "Turn it down", Kind::anywhere, [this](auto&) { model_.answer(false); }},
  };
}

void Commands::add_coach_commands() {
  commands_.push_back({"hint", "", "A best move, and why", Kind::advice, [this](auto&) {
                         const Game& game = model_.game()->game;
                         coach_.hint(game, [this, rules = game.rules()](const Hint& hint) {
                           output_.say(hint_text(hint, rules));
                           output_.carry_on();
                         });
                       }});
  commands_.push_back({"values", "", "The proven value of each move", Kind::advice, [this](auto&) {
                         coach_.values(model_.game()->game,
                                       [this, game = model_.game()->game](const auto& values) {
                                         say_values(values, game);
                                         output_.carry_on();
                                       });
                       }});
  commands_.push_back(
      {"review", "", "Find the moves that mattered", Kind::afterwards, [this](auto&) {
         const PastGame past = past_game(*model_.game());
         const auto progress = [this, plies = past.game.plies()](const MoveReview& move) {
           if (move.ply % 10 == 0)
             output_.say(fmt::format("Working back: move {} of {}.", move.ply, plies));
         };
         coach_.review(past, usual_review_time, progress, [this, past](const Review& review) {
           for (const std::string& line : report(review, past)) output_.say(line);
           output_.carry_on();
         });
       }});
  commands_.push_back({"replay", "NUMBER", "Show the board after that move", Kind::afterwards,
                       [this](const std::string& number) {
                         const PastGame past = past_game(*model_.game());
                         const auto ply = parse_integer(number, 0, past.game.plies());
                         ply ? output_.say(position_text(past, static_cast<int>(*ply)))
                             : refuse(ply.error());
                       }});
}

void Commands::say_values(const std::vector<CellValue>& values, const Game& game) const {
  // Quick wins first, quick losses last.
  std::map<std::pair<Value, int>, std::string, std::greater<>> lines;
  for (const auto& [cell, outlook] : values) {
    std::string& line =
        lines[{outlook.value, outlook.value == Value::win ? -outlook.moves : outlook.moves}];
    line += (line.empty() ? value_text(outlook) + ": " : " ") + move_name(cell, game.rules());
  }
  for (const auto& [rank, line] : lines) output_.say(line);
  if (values.size() < game.legal_moves().size()) {
    output_.say(values.empty() ? "No move's value could be proved." : "The rest are not proved.");
  }
}

void Commands::add_lobby_commands() {
  const auto add = [this](auto word, auto arguments, auto text, auto action) {
    commands_.push_back({word, arguments, text, Kind::in_lobby, action});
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
  add("invite", "[GAME] [CLOCK]", "Open a private game for a friend", [this](const auto& words) {
    const auto game = parse_game_words(words);
    game ? model_.find_game(requests::invite(game->for_invitation())) : refuse(game.error());
  });
  add("join", "NUMBER | CODE", "Take a listed seek, or an invitation", [this](const auto& which) {
    const Grid::Row* const row = chosen(which);
    if (row != nullptr && row->listing_id != 0) {
      return model_.find_game(requests::accept_listing(row->listing_id));
    }
    if (which.size() < 4) return refuse("give a number from `seeks`, or an invitation's code");
    model_.find_game(requests::accept_code(printable(which.substr(which.rfind('/') + 1))));
  });
  add("watch", "NUMBER | ID", "Follow a live game, or see a past one", [this](const auto& which) {
    const Grid::Row* const row = chosen(which);
    if (row != nullptr && !row->game.empty()) return model_.watch(row->game);
    if (which.size() < 4) return refuse("give a number from `games` or `history`, or a game's id");
    model_.watch(printable(which));
  });
  add("cancel", "", "Stop waiting or watching", [this](auto&) { model_.back_to_lobby(); });
  add("seeks", "", "Who is looking for a game", [list](auto&) { list(requests::list_seeks); });
  add("players", "", "Who is online", [list](auto&) { list(requests::list_players); });
  add("games", "", "The games being played", [list](auto&) { list(requests::list_live_games); });
  add("scores", "[GAME]", "The leaderboard", [this, list](const std::string& game) {
    const auto rules = game.empty() ? Ruleset() : Ruleset::parse(game);
    if (!rules) return refuse(rules.error());
    list([rules](const requests::Page& page) { return requests::leaderboard(*rules, page); });
  });
  add("history", "[NAME]", "A player's games", [this, list](const std::string& who) {
    const std::string name = who.empty() ? model_.name() : printable(who);
    list([name](const requests::Page& page) { return requests::history(name, page); });
  });
  add("more", "", "The next page of a list", [this](auto&) {
    next_cursor_.empty() ? refuse("there is no more") : show(request_for_, true);
  });
}

const Commands::Command* Commands::find(std::string_view line) const {
  std::string word = ascii_lower(first_word(line));
  if (word == "?") word = "help";
  if (word == "takeback") word = "undo";
  if (word == "exit") word = "quit";
  const auto found = std::ranges::find(commands_, word, &Command::word);
  return found == commands_.end() ? nullptr : &*found;
}

Commands::Kind Commands::kind_of(std::string_view line) const {
  if (trimmed(line).empty()) return Kind::anywhere;
  const Command* const command = find(line);
  return command != nullptr ? command->kind : Kind::move;
}

bool Commands::is_undo(std::string_view line) const {
  const Command* const command = find(line);
  return command != nullptr && command->word == "undo";
}

void Commands::run(std::string_view line) {
  if (trimmed(line).empty()) return;
  const Command* const command = find(line);
  if (command == nullptr) return play(line);
  if (command->kind == Kind::in_game && (model_.game() == nullptr || !model_.game()->you)) {
    return refuse("you are not in a game");
  }
  if (command->kind == Kind::advice && (!model_.coached() || !model_.your_turn())) {
    return refuse("the coach helps only on your turn against the computer");
  }
  if (command->kind == Kind::afterwards && model_.phase() != Model::Phase::over) {
    return refuse("that is for a game that has ended");
  }
  if (command->kind == Kind::in_lobby && model_.plan().companion) {
    return refuse("that is for a server: see `inarow join --help`");
  }
  if (command->kind == Kind::in_lobby && model_.phase() == Model::Phase::playing) {
    return refuse("finish your game first");
  }
  command->action(after_first_word(line));
}

void Commands::play(std::string_view text) {
  if (model_.phase() != Model::Phase::playing) {
    return refuse(in_quotes(trimmed(text)) + " is not a command; type help for the list");
  }
  const auto act = parse_act(text, model_.game()->game);
  act ? model_.move(*act) : refuse(act.error() + "; type help for the commands");
}

void Commands::help() {
  const bool playing = model_.phase() == Model::Phase::playing;
  if (playing) output_.say("To move, type " + act_help(model_.game()->game) + ". Or:");
  for (const Command& command : commands_) {
    if (command.kind == Kind::in_game && model_.game() == nullptr) continue;
    if (command.kind == Kind::advice && !(playing && model_.coached())) continue;
    if (command.kind == Kind::afterwards && model_.phase() != Model::Phase::over) continue;
    if (command.kind == Kind::in_lobby && (playing || model_.plan().companion)) continue;
    output_.say(fmt::format("  {:<30}{}", fmt::format("{} {}", command.word, command.arguments),
                            command.help));
  }
}

void Commands::seek(const std::string& words, const std::string& opponent) {
  const auto game = parse_game_words(words);
  game ? model_.find_game(requests::seek(game->for_seek(), opponent)) : refuse(game.error());
}

void Commands::show(std::function<v1::ClientMessage(const std::string&)> request_for, bool more) {
  request_for_ = std::move(request_for);
  model_.fetch(request_for_(more ? next_cursor_ : ""), [this, more](const v1::ServerMessage& page) {
    if (!more) rows_.clear();
    const Grid grid = grid_of(page);
    next_cursor_ = grid.next;
    // A page of somebody's history can hold nothing but games that are not shown.
    if (grid.rows.empty() && !grid.next.empty()) return show(request_for_, true);
    for (const std::string& line : lay_out(grid, static_cast<int>(rows_.size()) + 1)) {
      output_.say(line);
    }
    rows_.insert(rows_.end(), grid.rows.begin(), grid.rows.end());
    if (!grid.next.empty()) output_.say("Type more for the next page.");
  });
}

const Grid::Row* Commands::chosen(const std::string& number) const {
  const int index = to_int(number).value_or(0);
  return index >= 1 && index <= std::ssize(rows_) ? &rows_[index - 1] : nullptr;
}

void Commands::refuse(const std::string& reason) const {
  output_.refuse({v1::ERROR_CODE_BAD_REQUEST, reason});
}

}  // namespace inarow::client
