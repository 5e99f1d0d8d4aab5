#include "common/rules/act.hpp"

#include <algorithm>

namespace inarow {

std::vector<std::string> words_of(std::span<const OpeningChoice> choices) {
  std::vector<std::string> words;
  for (const OpeningChoice choice : choices) words.emplace_back(to_string(choice));
  return words;
}

std::optional<std::vector<OpeningChoice>> choices_in(std::string_view text) {
  const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c); };
  std::vector<OpeningChoice> choices;
  for (auto end = text.begin();;) {
    const auto start = std::find_if(end, text.end(), is_in_word);
    if (start == text.end()) return choices;
    end = std::find_if_not(start, text.end(), is_in_word);
    const auto choice = named<OpeningChoice>(choice_names, ascii_lower({start, end}));
    if (!choice) return std::nullopt;
    choices.push_back(*choice);
  }
}

}  // namespace inarow
