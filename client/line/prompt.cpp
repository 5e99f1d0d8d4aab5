#include "client/line/prompt.hpp"

#include <unistd.h>

#include <cstdio>

#include "common/text/parse.hpp"

namespace inarow::client {

std::optional<std::string> next_line(LineInput& input) {
  if (isatty(STDIN_FILENO) != 0) {
    std::fputs("> ", stdout);
    std::fflush(stdout);
  }
  const auto line = input.read_line();
  if (!line) return std::nullopt;
  const std::string word = ascii_lower(trimmed(*line));
  if (word == "q" || word == "quit" || word == "exit") return std::nullopt;
  return std::string(trimmed(*line));
}

std::optional<std::string> next_word(LineInput& input) {
  const auto line = next_line(input);
  return line ? std::optional(ascii_lower(*line)) : std::nullopt;
}

}  // namespace inarow::client
