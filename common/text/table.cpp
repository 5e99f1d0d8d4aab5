#include "common/text/table.hpp"

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow {

std::vector<std::string> in_columns(std::vector<std::vector<std::string>> rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    const bool flush_right = rows.front()[column].starts_with('>');
    if (flush_right) rows.front()[column].erase(0, 1);
    int width = 0;
    for (const auto& row : rows) width = std::max(width, display_width(row.at(column)));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::string& cell = rows[i][column];
      if (flush_right) lines[i].append(width - display_width(cell), ' ');
      lines[i] += flush_right ? cell : padded(cell, width);
      lines[i] += "  ";
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

}  // namespace inarow
