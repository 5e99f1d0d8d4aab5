#include "client/line/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "bot/coach/review_text.hpp"
#include "client/line/safety_commands.hpp"
#include "client/line/study.hpp"
#include "client/model/opening_words.hpp"
#include "client/model/words.hpp"
#include "common/remote/options.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

Commands::Commands(EventLoop& loop, Visit& visit, Output output)
    : visit_(visit), output_(std::move(output)), coach_(loop) {
  add_game_commands();
  lobby_.add_to(commands_);
  add_safety_commands(commands_, visit_, output_.say);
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
      {"rematch", "[GAME] [CLOCK] [best-of-N]", "Offer another game, with sides swapped",
       Kind::in_game, [this](const std::string& words) { rematch(words); },
       GameAction::offer_rematch},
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

void Commands::rematch(const std::string& words) {
  if (words.empty() || !game_.over()) return game_.request(GameAction::offer_rematch);
  const Settings& last = game_.view()->settings;
  int best_of = last.best_of;
  const auto terms = parse_game_words(words, &best_of);
  if (!terms) return refuse(terms.error());
  if (game_.view()->code.empty() || visit_.plan().companion)
    return refuse("only friends who met by an invitation can change the game or the clock");
  game_.offer_rematch(terms->rules.value_or(last.rules), terms->clock.value_or(last.clock),
                      best_of);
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

const Verb* Commands::find(std::string_view line) const {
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

}  // namespace inarow::client
