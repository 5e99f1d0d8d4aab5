#include "client/line/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "bot/coach/review_text.hpp"
#include "client/line/study.hpp"
#include "client/model/opening_words.hpp"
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

/// Any of a game, a clock and `casual`, in any order; and `best-of-3` where that is wanted.
Parsed<GameArguments> parse_game_words(const std::string& text, int* best_of = nullptr) {
  GameArguments game;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto rules = Ruleset::parse(word);
    if (const auto clock = TimeControl::parse(word)) {
      game.clock = *clock;
    } else if (ascii_lower(word) == "casual") {
      game.casual = true;
    } else if (const auto games =
                   word.starts_with("best-of-") ? to_int(word.substr(8)) : std::nullopt;
               games && best_of != nullptr) {
      *best_of = *games;
    } else if (rules) {
      game.rules = *rules;
    } else {
      return failure(rules.error() + "; a clock is such as 5+3, 2s/move or none");
    }
  }
  return game;
}

}  // namespace

Commands::Commands(EventLoop& loop, Visit& visit, Output output)
    : visit_(visit), output_(std::move(output)), coach_(loop) {
  add_game_commands();
  add_lobby_commands();
  add_safety_commands();
  commands_.push_back({"help", "", "This list", Kind::anywhere, [this](auto&) { help(); }});
  commands_.push_back({"quit", "", "Leave; a game in play can be resumed", Kind::anywhere,
                       [this](auto&) { output_.quit(); }});
}

void Commands::add_game_commands() {
  const auto request = [this](std::string_view word, std::string_view text, GameAction action) {
    return Verb{word,  "", text, Kind::in_game, [this, action](auto&) { game_.request(action); },
                action};
  };
  commands_ = {
      {"board", "", "Show the board and the clocks", Kind::anywhere,
       [this](auto&) { game_.view() ? output_.show_board() : refuse("there is no game"); }},
      request("draw", "Offer a draw", GameAction::offer_draw),
      request("undo", "Ask to take your last move back", GameAction::ask_takeback),
      {"resign", "", "Give the game up", Kind::in_game, [this](auto&) { resign(); },
       GameAction::resign},
      request("abort", "Call the game off, before your first move", GameAction::abort),
      request("rematch", "Offer another game, with sides swapped", GameAction::offer_rematch),
      {"next", "", "The tournament's next game, or a slow one that waits", Kind::anywhere,
       [this](auto&) { visit_.next_game(); }},
      {"say", "TEXT", "Chat with your opponent", Kind::in_game,
       [this](const std::string& text) { game_.say(printable(text)); }, GameAction::chat},
      {"accept", "[draw | takeback]", "Accept an offer or a challenge", Kind::anywhere,
       [this](const std::string& words) { answer(true, words); }, GameAction::answer_offer},
      {"decline", "[draw | takeback]", "Turn it down", Kind::anywhere,
       [this](const std::string& words) { answer(false, words); }, GameAction::answer_offer},
      {"link", "", "How others can watch this game", Kind::in_game,
       [this](auto&) {
         visit_.plan().companion ? refuse("this game is on this machine alone")
                                 : output_.say(game_.ways_to_watch());
       }},
      {"save", "", "Write the game's record to a file", Kind::afterwards,
       [this](auto&) { game_.save(); }},
      {"hint", "", "A best move, and why", Kind::advice, [this](auto&) { hint(); }},
      {"values", "", "The value of each move", Kind::advice, [this](auto&) { values(); }},
      {"review", "", "Find the moves that mattered", Kind::afterwards, [this](auto&) { review(); },
       GameAction::review},
      {"replay", "NUMBER", "Show the board after that move", Kind::afterwards,
       [this](const std::string& number) { replay(number); }},
  };
}

void Commands::resign() {
  if (!visit_.plan().attended || !game_.playing()) return game_.request(GameAction::resign);
  to_resign_ = game_.view()->id;
  output_.say("Resign this game? Type yes, or anything else to play on.");
}

// From a script, words that name no offer are passed over.
void Commands::answer(bool accept, const std::string& words) {
  std::istringstream each(ascii_lower(words));
  std::string kind;
  bool is_sentence = false;
  for (std::string word; each >> word;) {
    if (word == "undo") word = "takeback";
    if (word == "draw" || word == "takeback" || word == "rematch" || word == "challenge") {
      kind = word;
    } else if (word != "the") {
      is_sentence = true;
    }
  }
  if (is_sentence && visit_.plan().attended)
    return refuse("that is no answer. To chat, type say and then the words");
  visit_.answer(accept, kind);
}

void Commands::hint() {
  const Game& game = game_.view()->game;
  coach_.hint(game, [this, rules = game.rules()](const Hint& found) {
    output_.say(hint_text(found, rules));
    visit_.server.changed();
  });
}

void Commands::values() {
  const Game& game = game_.view()->game;
  const Ruleset rules = game.rules();
  coach_.survey(game, moves_valued, time_for_a_position, [this, rules](const Survey& survey) {
    if (coach_.busy()) return;
    // The moves of one value share a line.
    std::vector<std::string> lines;
    for (const auto& [moves, outlook] : survey.lines) {
      if (!outlook.proven()) continue;
      const std::string heading = value_text(outlook) + ":";
      if (lines.empty() || !lines.back().starts_with(heading)) lines.push_back(heading);
      lines.back() += " " + move_name(moves.front(), rules);
    }
    for (const std::string& line : lines) output_.say(line);
    if (const std::string rest = estimates_text(survey, rules); !rest.empty()) output_.say(rest);
    visit_.server.changed();
  });
}

void Commands::review() {
  const PastGame past = past_game(*game_.view());
  const auto progress = [this, plies = past.game.plies()](int moves) {
    if (const int ply = plies - moves + 1; ply % 10 == 0)
      output_.say(fmt::format("Working back: move {} of {}.", ply, plies));
  };
  coach_.review(past, usual_review_time, progress, [this, past](const Review& found) {
    for (const std::string& line : report(found, past)) output_.say(line);
    visit_.server.changed();
  });
}

void Commands::replay(const std::string& number) const {
  const PastGame past = past_game(*game_.view());
  const auto ply = parse_integer(number, 0, past.game.plies());
  ply ? output_.say(position_text(past, static_cast<int>(*ply))) : refuse(ply.error());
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
        if (row != nullptr && !row->tournament.empty())
          return refuse("that tournament is not open to all");
        if (which.size() < 4) return refuse("give a number from `seeks`, or an invitation's code");
        visit_.find_game(requests::accept_code(printable(which.substr(which.rfind('/') + 1))));
      });
  add("watch", "NUMBER | ID", "Open a game: live, past, or a slow one of yours",
      [this](const auto& which) {
        const Grid::Row* const row = chosen(which);
        if (row != nullptr && !row->game.empty()) return game_.watch(row->game);
        if (which.size() < 4)
          return refuse("give a number from `games`, `mine` or `history`, or a game's id");
        game_.watch(printable(which));
      });
  add("cancel", "", "Stop waiting or watching", [this](auto&) {
    visit_.matchmaking.stop(true);
    game_.leave();
  });
  add("mine", "", "Your games in play, those that wait for you first", [this](auto&) {
    show_rows(own_games_grid(visit_.server.session().own_games(), EventLoop::now()));
  });
  add("tournaments", "", "Those that are on", [this](auto&) {
    visit_.server.request(requests::follow_lobby(), [this](const v1::ServerMessage& reply) {
      show_rows(tournaments_grid(reply.lobby()));
    });
  });
  add("standings", "", "Your tournament, and its games in play", [this](auto&) {
    const auto& tournament = visit_.tournament.state();
    if (!tournament || !tournament->report.has_summary()) return refuse("you are in no tournament");
    output_.say(stage_text(tournament->report.summary()) + ". " +
                round_text(tournament->report, visit_.server.name()));
    for (const std::string& line : lay_out(points_grid(tournament->report))) output_.say(line);
    if (!tournament->boards.games().empty()) show_rows(grid_of(tournament->boards));
  });
  add("seeks", "", "Who is looking for a game", [list](auto&) { list(requests::list_seeks); });
  add("players", "", "Who is online", [list](auto&) { list(requests::list_players); });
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

void Commands::add_safety_commands() {
  Safety& safety = visit_.safety;
  const auto add = [this](auto word, auto arguments, auto text, auto action) {
    commands_.push_back({word, arguments, text, Kind::among_others, action});
  };
  const auto block = [this, &safety](bool undo) {
    return [this, &safety, undo](const std::string& who) {
      const auto name = parse_name(who);
      name ? safety.block(*name, undo) : refuse(name.error());
    };
  };
  add("block", "NAME", "No challenges, chat or pairing with a player", block(false));
  add("unblock", "NAME", "Allow them again", block(true));
  add("blocks", "", "Whom you have blocked", [this, &safety](auto&) {
    safety.refresh([this, &safety] {
      const auto& names = safety.account()->blocked();
      output_.say(names.empty() ? "You have blocked nobody."
                                : fmt::format("Blocked: {}.", fmt::join(names, ", ")));
    });
  });
  add("report", "NAME TEXT", "Tell the moderators what a player has done",
      [this, &safety](const std::string& words) {
        const auto name = parse_name(first_word(words));
        name ? safety.report(*name, after_first_word(words)) : refuse(name.error());
      });
  add("privacy", "[challenges|chat on|off]", "What strangers may send you",
      [this](const std::string& words) { privacy(ascii_lower(words)); });
}

void Commands::privacy(const std::string& words) {
  Safety& safety = visit_.safety;
  if (words.empty()) {
    return safety.refresh([this, &safety] {
      for (const Approach approach : {Approach::challenges, Approach::chat})
        output_.say(safety.privacy_text(approach) + ".");
    });
  }
  const std::string_view what = first_word(words);
  const std::string state = after_first_word(words);
  if ((what != "challenges" && what != "chat") || (state != "on" && state != "off"))
    return refuse("after privacy, type challenges or chat, and then on or off");
  safety.allow(what == "chat" ? Approach::chat : Approach::challenges, state == "on");
}

const Commands::Verb* Commands::find(std::string_view line) const {
  std::string word = ascii_lower(first_word(line));
  if (word == "?") word = "help";
  if (word == "takeback") word = "undo";
  if (word == "exit") word = "quit";
  const auto found = std::ranges::find(commands_, word, &Verb::word);
  return found == commands_.end() ? nullptr : &*found;
}

Commands::Kind Commands::kind_of(std::string_view line) const {
  if (trimmed(line).empty()) return Kind::anywhere;
  const Verb* const command = find(line);
  return command != nullptr ? command->kind : Kind::move;
}

bool Commands::is_undo(std::string_view line) const {
  const Verb* const command = find(line);
  return command != nullptr && command->word == "undo";
}

void Commands::run(std::string_view line) {
  if (const GameId asked = std::exchange(to_resign_, {}); !asked.empty()) {
    const std::string word = ascii_lower(trimmed(line));
    const bool agreed =
        (word == "yes" || word == "y") && game_.view() != nullptr && game_.view()->id == asked;
    return agreed ? game_.request(GameAction::resign) : output_.say("You play on.");
  }
  if (trimmed(line).empty()) return;
  const Verb* const command = find(line);
  if (command == nullptr) return play(line);
  if (visit_.plan().attended && command->arguments.empty() && !after_first_word(line).empty()) {
    return refuse(
        fmt::format("{} takes no more words. To chat, type say and then the words", command->word));
  }
  const std::string_view objection = objection_to(command->kind);
  objection.empty() ? command->run(after_first_word(line)) : refuse(std::string(objection));
}

// A request at a game goes to the server even if it is not offered, as the server is the referee.
std::string_view Commands::objection_to(Kind kind) const {
  if (kind == Kind::in_game && (game_.view() == nullptr || !game_.view()->you))
    return "you are not in a game";
  if (kind == Kind::advice && !game_.offers(GameAction::hint))
    return "the coach helps only on your turn against the computer";
  if (kind == Kind::afterwards && !game_.over()) return "that is for a game that has ended";
  if (kind == Kind::in_lobby && visit_.plan().companion)
    return "that is for a server: see `inarow join --help`";
  if (kind == Kind::among_others && !visit_.safety.is_offered())
    return "that is for a server on which you have a name";
  if (kind == Kind::in_lobby && game_.tied()) return "finish your game first";
  return {};
}

bool Commands::is_offered(const Verb& command) const {
  if (command.action == GameAction::answer_offer) return visit_.can_answer();
  return command.action ? game_.offers(*command.action) : objection_to(command.kind).empty();
}

void Commands::play(std::string_view text) {
  if (!game_.playing()) {
    return refuse(in_quotes(trimmed(text)) + " is not a command; type help for the list");
  }
  const auto act = parse_act(text, game_.view()->game);
  act ? game_.move(*act) : refuse(act.error() + "; type help for the commands");
}

void Commands::help() {
  if (game_.playing()) output_.say("To move, type " + act_help(game_.view()->game) + ". Or:");
  std::vector<std::string_view> others;
  for (const Verb& command : commands_) {
    if (is_offered(command)) {
      output_.say(fmt::format("  {:<35}{}", fmt::format("{} {}", command.word, command.arguments),
                              command.help));
    } else {
      others.push_back(command.word);
    }
  }
  output_.say(fmt::format("At other times: {}.", fmt::join(others, ", ")));
}

void Commands::seek(const std::string& words, const std::string& opponent) {
  auto game = parse_game_words(words);
  if (!game) return refuse(game.error());
  if (!game->rules) game->rules = usual_rules(opponent);
  visit_.find_game(requests::seek(game->for_seek(), opponent));
}

// A script always gets the server's default.
Ruleset Commands::usual_rules(const std::string& player) const {
  const std::vector<Ruleset> likely = visit_.lobby.likely_rules(player);
  return likely.empty() || !visit_.plan().attended ? visit_.server.default_game() : likely.front();
}

void Commands::show_rows(const Grid& grid) {
  for (const std::string& line : lay_out(grid)) output_.say(line);
  rows_ = grid.rows;
  next_cursor_.clear();
}

void Commands::show(std::function<v1::ClientMessage(const std::string&)> request_for, bool more) {
  request_for_ = std::move(request_for);
  visit_.server.request(
      request_for_(more ? next_cursor_ : ""), [this, more](const v1::ServerMessage& page) {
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
  visit_.server.presenter().on_refused({v1::ERROR_CODE_BAD_REQUEST, reason});
}

}  // namespace inarow::client
