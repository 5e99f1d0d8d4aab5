#include "bot/search/book/book.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace inarow::search {
namespace {

/// Columns from 1. The last of each line is the move to play after the others.
constexpr std::string_view book_lines =
#include "bot/search/book/connect4_lines.inc"
    ;

constexpr int width = 7;
constexpr int height = 6;

/// Each column's discs as binary digits after a leading 1, so the order of the moves is forgotten.
class Stacks {
 public:
  Stacks() { stacks_.fill(1); }
  void drop(int col) { stacks_[col] = 2 * stacks_[col] + plies_++ % 2; }
  bool operator==(const Stacks&) const = default;

 private:
  std::array<int, width> stacks_{};
  int plies_ = 0;
};

}  // namespace

std::optional<Cell> book_move(const Game& game, Random& random) {
  if (game.rules().without_opening() != Ruleset::make(width, height, 4, {Rule::gravity}))
    return std::nullopt;
  Stacks position;
  Stacks mirror_image;
  for (const Cell cell : game.moves()) {
    position.drop(cell.col);
    mirror_image.drop(width - 1 - cell.col);
  }

  std::vector<int> columns;
  for (std::string_view rest = book_lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find(' '));
    rest.remove_prefix(line.size() + 1);
    if (std::ssize(line) != game.plies() + 1) continue;
    Stacks known;
    for (const char digit : line.substr(0, line.size() - 1)) known.drop(digit - '1');
    const int col = line.back() - '1';
    if (known == position) columns.push_back(col);
    if (known == mirror_image) columns.push_back(width - 1 - col);
  }
  if (columns.empty()) return std::nullopt;
  return game.landing(random.pick(columns));
}

}  // namespace inarow::search
