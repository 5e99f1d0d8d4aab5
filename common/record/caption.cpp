#include "common/record/entry.hpp"
#include "common/record/formats.hpp"
#include "common/text/parse.hpp"

namespace inarow {

std::size_t caption_length(std::string_view line) {
  constexpr auto npos = std::string_view::npos;
  if (is_opener(line.front())) return 0;
  if (line.find_first_not_of(" ,;|-=") == npos || line.starts_with("sep=")) return line.size();
  // In `2. [[0,0]]` the number counts games, since a move cannot be a list of pairs.
  if (const std::size_t game = line.find_first_not_of("0123456789.): "); game != npos) {
    const std::string_view opening = line.substr(game, 2);
    if (line.find_first_of(".):") < game && (opening == "[[" || opening == "{\"")) return game;
  }
  const auto words_before = [line](std::size_t end) {
    std::string words = ascii_lower(line.substr(0, end));
    std::erase_if(words, [](char c) { return is_digit(c) || is_one_of(c, " \"'*"); });
    return words;
  };
  const std::size_t colon = line.find(':');
  const std::string heading = colon == npos ? "" : words_before(colon);
  if (heading == "example" || heading == "output" || heading == "explanation") return line.size();
  if (const std::size_t equals = line.find('='); equals != npos) {
    const std::string name = words_before(equals);
    const bool in_comment = name.find_first_of("#/") != npos;
    const bool assigns = name.ends_with("moves") || is_opener(first_mark(line.substr(equals + 1)));
    if (assigns && !in_comment) return equals + 1;
  }
  return heading == "moves" || heading == "input" || heading == "game" ? colon + 1 : 0;
}

}  // namespace inarow
