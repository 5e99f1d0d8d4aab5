#include "client/line/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/model/opening_words.hpp"

namespace inarow::client {

std::string board_text(const Game& game) {
  const Ruleset& rules = game.rules();
  const std::vector<Cell> line = game.winning_cells();
  const auto forbidden = game.forbidden_cells();
  const auto marks = opening_marks(game);
  std::string text;
  const auto end_row = [&text] { text.erase(text.find_last_not_of(' ') + 1); };
  for (int row = 0; row < rules.height(); ++row) {
    text += rules.gravity() ? "    " : fmt::format("{:>3} ", rules.height() - row);
    for (int col = 0; col < rules.width(); ++col) {
      const Cell cell{row, col};
      if (const auto mark = marks.find(cell); mark != marks.end()) {
        text += fmt::format("{:>2} ", mark->second);
        continue;
      }
      const auto side = game.at(cell);
      const bool last = game.plies() > 0 && game.moves().back() == cell;
      const std::string_view frame = std::ranges::binary_search(line, cell) ? "[]"
                                     : last                                 ? "()"
                                                                            : "  ";
      text += {frame[0], side ? mark_of(*side) : forbidden.contains(cell) ? '#' : '.', frame[1]};
    }
    end_row();
    text += '\n';
  }
  text += "    ";
  for (int col = 0; col < rules.width(); ++col) {
    text += rules.gravity() ? fmt::format("{:>2} ", col + 1)
                            : fmt::format(" {} ", static_cast<char>('a' + col));
  }
  end_row();
  const std::string name = opening_name(game);
  return name.empty() ? text : text + "\n     Opening: " + name;
}

}  // namespace inarow::client
