#include "client/screen/keys.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

using enum Action;

// Commands are capitals because on a large board the small letters name columns.
constexpr auto bindings = std::to_array<Binding>({
    {up, {key::up, 'k'}, "↑", "", "Up (also k)"},
    {down, {key::down, 'j'}, "↓", "", "Down (also j)"},
    {left, {key::left, 'h'}, "←", "", "Left, or back one (also h)"},
    {right, {key::right, 'l'}, "→", "", "Right, or on one (also l)"},
    {first, {key::home}, "Home", "", "To the start"},
    {last, {key::end}, "End", "", "To the end"},
    {page_up, {key::page_up}, "PgUp", "", "Up a page"},
    {page_down, {key::page_down}, "PgDn", "", "Down a page"},
    {choose, {key::enter, ' '}, "Enter", "choose", "Take what is chosen (or Space)"},
    {back, {'Q', key::escape}, "Q", "back", "Leave this screen (also Esc)"},
    {help, {'?'}, "?", "help", "This list"},
    {bell, {'!'}, "!", "", "Turn the bell on or off"},
    {hint, {'H'}, "H", "hint", "A best move, and why"},
    {values, {'V'}, "V", "values", "Show or hide the moves' values"},
    {Action::swap, {'S'}, "S", "take X", "Swap: take X"},
    {two, {'W'}, "W", "two stones", "Add two stones, and let the opener choose"},
    {undo, {'U'}, "U", "undo", "Ask to take your move back"},
    {draw, {'D'}, "D", "draw", "Offer a draw"},
    {resign, {'R'}, "R", "resign", "Give the game up"},
    {Action::abort, {'X'}, "X", "abort", "Call off a game not yet begun"},
    {accept, {'Y'}, "Y", "accept", "Accept the offer"},
    {decline, {'N'}, "N", "decline", "Turn the offer down"},
    {chat, {'T'}, "T", "talk", "Write to your opponent"},
    {rematch, {'M'}, "M", "rematch", "Play again, sides swapped"},
    {play_on, {'G'}, "G", "next game", "On to your next game"},
    {review, {'R'}, "R", "review", "Find the moves that mattered"},
    {lobby, {'L'}, "L", "lobby", "Go to the lobby"},
    {next_list, {key::tab}, "Tab", "", "The next list"},
    {seek, {'S'}, "S", "seek", "Create a game for anyone"},
    {invite, {'I'}, "I", "invite", "Create a private game"},
    {challenge, {'C'}, "C", "challenge", "Challenge this player"},
    {leaderboard, {'B'}, "B", "best", "The leaderboard"},
    {history, {'G'}, "G", "games", "Past games and rating"},
    {next_mistake, {'N'}, "N", "next mistake", "To the next mistake"},
    {previous_mistake, {'P'}, "P", "previous", "To the mistake before"},
    {next_game, {']'}, "]", "next game", "The next game"},
    {previous_game, {'['}, "[", "", "The game before"},
    {skip, {'S'}, "S", "skip", "Go on to the next one"},
    {share, {'*'}, "*", "link", "The game's link; after it, save it too"},
    {withdraw, {'X'}, "X", "withdraw", "Stop waiting for a game"},
    {computer, {'P'}, "P", "play meanwhile", "Play the computer"},
    {forget, {'X'}, "X", "forget", "Take it off this list"},
    {analyse, {'A'}, "A", "analyse", "Open the analysis board here"},
    {retry, {'T'}, "T", "try again", "Try the mistakes again"},
    {step_back, {',', key::page_up}, ",", "back", "Back one move (also PgUp)"},
    {step_on, {'.', key::page_down}, ".", "on", "On one move (also PgDn)"},
    {best, {'B'}, "B", "best", "Play the best move found"},
    {next_branch, {key::tab}, "Tab", "other", "The next move tried here"},
    {Action::remove, {'X'}, "X", "delete", "Delete the move, and its sequel"},
    {promote, {'M'}, "M", "main", "Make this the main line"},
    {numbers, {'N'}, "N", "numbers", "Number the stones"},
    {save, {'S'}, "S", "save", "Save the variations as SGF"},
    {Action::qr_code, {'C'}, "C", "QR code", "Show or hide the link's QR code"},
});
static_assert(bindings.size() == static_cast<std::size_t>(Action::qr_code) + 1,
              "every action has a key");

}  // namespace

const Binding& binding_of(Action action) {
  return *std::ranges::find(bindings, action, &Binding::action);
}

std::optional<Action> action_for(Key pressed, const Choices& choices) {
  for (const Choice& choice : choices) {
    if (pressed != 0 && std::ranges::count(binding_of(choice.action).keys, pressed) > 0) {
      return choice.action;
    }
  }
  if (pressed >= 'a' && pressed <= 'z') return action_for(pressed - 'a' + 'A', choices);
  return std::nullopt;
}

bool is_character(Key pressed) {
  return pressed >= ' ' && pressed != key::backspace &&
         (pressed < key::up || pressed > key::page_down);
}

bool edit(std::string& line, Key pressed, std::size_t most_characters) {
  if (pressed == key::backspace) {
    if (!line.empty()) line = printable(line, count_characters(line) - 1);
    return true;
  }
  if (!is_character(pressed)) return false;
  if (count_characters(line) < most_characters) append_character(line, pressed);
  return true;
}

}  // namespace inarow::client
