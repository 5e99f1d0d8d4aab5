#include "client/line/verb.hpp"

#include <sstream>

#include "common/text/unicode.hpp"

namespace inarow::client {

std::string_view first_word(std::string_view line) {
  line = trimmed(line);
  return line.substr(0, line.find_first_of(" \t"));
}

std::string after_first_word(std::string_view line) {
  return std::string(trimmed(trimmed(line).substr(first_word(line).size())));
}

Parsed<GameArguments> parse_game_words(const std::string& text, int* best_of) {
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

void refuse_line(const Visit& visit, const std::string& reason) {
  visit.server.presenter().on_refused({v1::ERROR_CODE_BAD_REQUEST, reason});
}

}  // namespace inarow::client
