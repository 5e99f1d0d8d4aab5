#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::client {

/// A character, or one of the values in `key`.
using Key = char32_t;

namespace key {
inline constexpr Key tab = U'\t';
inline constexpr Key enter = U'\n';
inline constexpr Key escape = U'\x1b';
inline constexpr Key backspace = U'\x7f';
// From Unicode's private area, so that a string can hold them.
inline constexpr Key up = U'\uE000';
inline constexpr Key down = U'\uE001';
inline constexpr Key left = U'\uE002';
inline constexpr Key right = U'\uE003';
inline constexpr Key home = U'\uE004';
inline constexpr Key end = U'\uE005';
inline constexpr Key page_up = U'\uE006';
inline constexpr Key page_down = U'\uE007';
}  // namespace key

/// Something that a key, or a click on the list of keys, can ask for.
struct Action {
  /// Two actions may share a key if no screen has both at once.
  std::array<Key, 2> keys;
  std::string_view key_name;
  /// For the foot of the screen; empty for what goes without saying.
  std::string_view label;
  std::string_view help;
};

// Commands are capitals because on a large board the small letters name columns.
namespace action {
inline constexpr Action up{{key::up, 'k'}, "↑", "", "Up (also k)"};
inline constexpr Action down{{key::down, 'j'}, "↓", "", "Down (also j)"};
inline constexpr Action left{{key::left, 'h'}, "←", "", "Left, or back one (also h)"};
inline constexpr Action right{{key::right, 'l'}, "→", "", "Right, or on one (also l)"};
inline constexpr Action first{{key::home}, "Home", "", "To the start"};
inline constexpr Action last{{key::end}, "End", "", "To the end"};
inline constexpr Action page_up{{key::page_up}, "PgUp", "", "Up a page"};
inline constexpr Action page_down{{key::page_down}, "PgDn", "", "Down a page"};
inline constexpr Action choose{
    {key::enter, ' '}, "Enter", "choose", "Take what is chosen (or Space)"};
inline constexpr Action back{{'Q', key::escape}, "Q", "back", "Leave this screen (also Esc)"};
inline constexpr Action help{{'?'}, "?", "help", "This list"};
inline constexpr Action bell{{'!'}, "!", "", "Turn the bell on or off"};
inline constexpr Action hint{{'H'}, "H", "hint", "A best move, and why"};
inline constexpr Action values{{'V'}, "V", "values", "Show or hide the moves' values"};
inline constexpr Action swap_colours{{'S'}, "S", "swap", "Swap the colours"};
inline constexpr Action add_two{
    {'W'}, "W", "two stones", "Add two stones, and let the opener choose"};
inline constexpr Action offer_fifths{{key::tab}, "Tab", "offer", "Offer fifth moves, or play one"};
inline constexpr Action next_offer{{key::tab}, "Tab", "next offer", "Point at the next offer"};
inline constexpr Action undo{{'U'}, "U", "undo", "Ask to take your move back"};
inline constexpr Action draw{{'D'}, "D", "draw", "Offer a draw"};
inline constexpr Action resign{{'R'}, "R", "resign", "Give the game up"};
inline constexpr Action abort{{'X'}, "X", "abort", "Call off a game not yet begun"};
inline constexpr Action accept{{'Y'}, "Y", "accept", "Accept the offer"};
inline constexpr Action decline{{'N'}, "N", "decline", "Turn the offer down"};
inline constexpr Action chat{{'T'}, "T", "talk", "Write to your opponent"};
inline constexpr Action rematch{{'M'}, "M", "rematch", "Play again, sides swapped"};
inline constexpr Action other_game{{'O'}, "O", "other game", "Offer another game or clock"};
inline constexpr Action play_on{{'G'}, "G", "next game", "On to your next game"};
inline constexpr Action rest{{'P'}, "P", "rest", "Take no tournament game for now"};
inline constexpr Action tournament{{'E'}, "E", "your event", "Show the tournament that you are in"};
inline constexpr Action review{{'R'}, "R", "review", "Find the moves that mattered"};
inline constexpr Action lobby{{'L'}, "L", "lobby", "Go to the lobby"};
inline constexpr Action next_list{{key::tab}, "Tab", "", "The next list"};
inline constexpr Action seek{{'S'}, "S", "seek", "Create a game for anyone"};
inline constexpr Action invite{{'I'}, "I", "invite", "Create a private game"};
inline constexpr Action challenge{{'C'}, "C", "challenge", "Challenge this player"};
inline constexpr Action leaderboard{{'B'}, "B", "best", "The leaderboard"};
inline constexpr Action history{{'G'}, "G", "games", "Past games and rating"};
inline constexpr Action next_mistake{{'N'}, "N", "next mistake", "To the next mistake"};
inline constexpr Action previous_mistake{{'P'}, "P", "previous", "To the mistake before"};
inline constexpr Action comment{{'C'}, "C", "comment", "Read all that the bot said of the move"};
inline constexpr Action next_game{{']'}, "]", "next game", "The next game"};
inline constexpr Action previous_game{{'['}, "[", "", "The game before"};
inline constexpr Action skip{{'S'}, "S", "skip", "Go on to the next one"};
inline constexpr Action share{{'*'}, "*", "link", "The game's link; after it, save it too"};
inline constexpr Action withdraw{{'X'}, "X", "withdraw", "Stop waiting for a game"};
inline constexpr Action computer{{'P'}, "P", "play meanwhile", "Play the computer"};
inline constexpr Action forget{{'X'}, "X", "forget", "Take it off this list"};
inline constexpr Action analyse{{'A'}, "A", "analyse", "Open the analysis board here"};
inline constexpr Action retry{{'T'}, "T", "try again", "Try the mistakes again"};
inline constexpr Action step_back{{',', key::page_up}, ",", "back", "Back one move (also PgUp)"};
inline constexpr Action step_on{{'.', key::page_down}, ".", "on", "On one move (also PgDn)"};
inline constexpr Action best{{'B'}, "B", "best", "Play the best move found"};
inline constexpr Action more_fifths{{'+', '='}, "+", "more", "List more fifth moves"};
inline constexpr Action fewer_fifths{{'-'}, "-", "fewer", "List fewer fifth moves"};
inline constexpr Action next_branch{{key::tab}, "Tab", "other", "The next move tried here"};
inline constexpr Action remove{{'X'}, "X", "delete", "Delete the move, and its sequel"};
inline constexpr Action promote{{'M'}, "M", "main", "Make this the main line"};
inline constexpr Action numbers{{'N'}, "N", "numbers", "Number the stones"};
inline constexpr Action save{{'S'}, "S", "save", "Save the variations as SGF"};
// No sentence of chat begins with these two keys.
inline constexpr Action messages{{'/'}, "/", "", "All messages and offers"};
inline constexpr Action safety{{'%'}, "%", "block", "Block or report; your privacy"};
inline constexpr Action welcome{{'W'}, "W", "", "Read this server's welcome"};
inline constexpr Action qr_code{{'C'}, "C", "QR code", "Show or hide the link's QR code"};
}  // namespace action

/// An action that a screen has just now, and what it does there. It is listed in other words where
/// the usual do not suit.
struct Choice {
  Action action;
  std::function<void()> run;
  std::string label{action.label};
  std::string_view key_name = action.key_name;
  std::string help{action.help};
  /// Its key may be part of a cell's name or of a sentence, so the input line is kept.
  bool keeps_typing = false;
};

using Choices = std::vector<Choice>;

inline Choices& operator+=(Choices& all, const Choices& more) {
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

/// The same choices, each with `keeps_typing`.
Choices amid_typing(Choices choices);

/// What `pressed` asks for. A small letter that has no meaning of its own stands for its capital.
const Choice* choice_for(Key pressed, const Choices& choices);

/// As against a key that moves, ends or erases.
bool is_character(Key pressed);

/// Applies a character or a backspace to a line being typed, and returns whether it was one.
bool edit(std::string& line, Key pressed, std::size_t most_characters);

}  // namespace inarow::client
