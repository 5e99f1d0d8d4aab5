#include "client/screen/notes.hpp"

#include <fmt/format.h>

#include "client/model/opening_words.hpp"
#include "client/study/analysis_board.hpp"

namespace inarow::client {
namespace {

constexpr int highest_digit = 9;

/// Where 10, 11 and 12 have no room, they are A, B and C.
BoardOverlay::Note number_note(int number, Ink ink) {
  if (number <= highest_digit) return {{std::to_string(number)}, ink};
  if (number > most_fifth_moves) return {{"?"}, ink};
  return {{std::to_string(number), fmt::format("{:X}", number)}, ink, true};
}

std::vector<std::string> proof_forms(const Outlook& outlook) {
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
    BoardOverlay::Note note = number_note(rank++, ink_of(outlook));
    if (outlook.proven()) {
      note = {proof_forms(outlook), note.ink};
    } else {
      note.forms.insert(note.forms.begin(), fmt::format("{:^3}", value_text(outlook)));
    }
    notes[moves.front()] = std::move(note);
  }
  return notes;
}

BoardOverlay::Notes opening_notes(const Game& game) {
  BoardOverlay::Notes notes;
  for (const auto& [cell, mark] : opening_marks(game)) {
    const auto number = to_int(mark);
    notes[cell] =
        number ? number_note(*number, Ink::accent) : BoardOverlay::Note{{mark}, Ink::accent};
  }
  return notes;
}

}  // namespace inarow::client
