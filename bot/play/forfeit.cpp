#include "bot/play/forfeit.hpp"

#include <fmt/format.h>

#include <deque>

#include "bot/engine/runner/adapter.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

/// Numbered as programs number it, from 0 at the top left.
std::string draw_position(const Game& game) {
  std::string text = "\n     ";
  for (int col = 0; col < game.rules().width(); ++col) text += fmt::format("{:>3}", col);
  for (int row = 0; row < game.rules().height(); ++row) {
    text += fmt::format("\n{:>5}", row);
    for (int col = 0; col < game.rules().width(); ++col) {
      const auto side = game.at({row, col});
      text += fmt::format("{:>3}", side ? mark_of(*side) : '.');
    }
  }
  return text;
}

}  // namespace

std::string describe(const Forfeit& forfeit) {
  const Game& game = forfeit.position;
  return fmt::format("forfeit of game {} ({}): {}\n  {}, {} to move after {}{}{}",
                     printable(forfeit.game), to_string(forfeit.reason), printable(forfeit.cause),
                     game.rules().name(), mark_of(game.to_move()), engine::json_cells(game.moves()),
                     draw_position(game), describe_error_tail(forfeit.error_tail));
}

std::string describe_error_tail(std::string_view tail) {
  constexpr std::size_t most_lines = 20;
  std::deque<std::string_view> lines;
  while (!tail.empty()) {
    const std::string_view line = tail.substr(0, tail.find('\n'));
    tail.remove_prefix(std::min(line.size() + 1, tail.size()));
    if (!trimmed(line).empty()) lines.push_back(line);
    if (lines.size() > most_lines) lines.pop_front();
  }
  std::string text = lines.empty() ? "" : "\n  the end of its standard error:";
  for (const std::string_view line : lines) text += "\n    " + printable(line, line.size());
  return text;
}

}  // namespace inarow::bot
