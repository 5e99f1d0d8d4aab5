#include "client/screen/keys.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::client {

Choices amid_typing(Choices choices) {
  for (Choice& choice : choices) choice.keeps_typing = true;
  return choices;
}

const Choice* choice_for(Key pressed, const Choices& choices) {
  for (const Choice& choice : choices) {
    if (pressed != 0 && std::ranges::count(choice.action.keys, pressed) > 0) return &choice;
  }
  return pressed >= 'a' && pressed <= 'z' ? choice_for(pressed - 'a' + 'A', choices) : nullptr;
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
