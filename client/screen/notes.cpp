#include "client/screen/notes.hpp"

#include <fmt/format.h>

#include "client/model/opening_words.hpp"
#include "client/study/analysis_board.hpp"

namespace inarow::client {
namespace {

constexpr int highest_digit = 9;

std::vector<std::string> forms_of(const Outlook& outlook, int rank) {
  if (!outlook.proven()) {
    return {value_text(outlook), rank <= most_fifth_moves ? std::to_string(rank) : "?"};
  }
  if (outlook.value == Value::draw) return {"draw", "="};
  const std::string letter = outlook.value == Value::win ? "W" : "L";
  // As wide as the longest, so that all the cells of a board get the same form.
  return {fmt::format("{:^7}", value_text(outlook)), letter + std::to_string(outlook.moves()),
          letter};
}

}  // namespace

Ink ink_of(const Outlook& outlook) {
  switch (outlook.value) {
    case Value::win: return Ink::good;
    case Value::loss: return Ink::bad;
    case Value::draw: return Ink::plain;
    case Value::unknown: break;
  }
  return Ink::accent;
}

BoardOverlay::Notes notes_of(const std::vector<ValuedLine>& lines) {
  BoardOverlay::Notes notes;
  for (int rank = 1; const auto& [moves, outlook] : lines) {
    notes[moves.front()] = {forms_of(outlook, rank++), ink_of(outlook)};
  }
  return notes;
}

BoardOverlay::Notes opening_notes(const Game& game) {
  BoardOverlay::Notes notes;
  for (const auto& [cell, mark] : opening_marks(game)) notes[cell] = {{mark}, Ink::accent};
  return notes;
}

BoardOverlay::Notes numbered_notes(const std::vector<Cell>& line) {
  BoardOverlay::Notes notes;
  for (int i = 0; i < highest_digit && i < std::ssize(line); ++i) {
    notes[line[i]] = {{std::to_string(i + 1)}, i % 2 == 0 ? Ink::bad : Ink::faint};
  }
  return notes;
}

}  // namespace inarow::client
