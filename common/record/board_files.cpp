// What two board programs save: a few lines of heading, and then a line of numbers for each move.
#include <fmt/format.h>

#include "common/record/formats.hpp"
#include "common/record/written_game.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// The next line that says anything, valid until the cursor moves on.
std::optional<std::string_view> take_line(TextInput& input) {
  if (!input.skip_to_content()) return std::nullopt;
  const std::string_view line = trimmed(input.rest());
  input.skip_rest();
  return line;
}

/// Such a file is one game, so after a fault nothing more of it is worth reading.
tl::unexpected<ReadError> give_up(TextInput& input, std::string message, ReadFault fault = {}) {
  const std::int64_t line = input.line_number();
  while (take_line(input)) {
  }
  return error_at(line, std::move(message), std::move(fault));
}

}  // namespace

bool starts_sav(std::string_view line, const Ruleset& assumed) {
  const std::vector<int> numbers = numbers_of(line);
  return is_gomoku(assumed) && numbers.size() == 1 && numbers[0] >= gomoku_k &&
         numbers[0] <= Ruleset::max_side;
}

Read<ReadGame> read_sav(TextInput& input, const Ruleset& assumed) {
  WrittenGomoku game{.line = input.line_number()};
  int count = 0;
  for (int* const field : {&game.height, &game.width, &count}) {
    const std::vector<int> numbers = numbers_of(take_line(input).value_or(""));
    if (numbers.size() != 1 || numbers[0] < 0) {
      return give_up(input,
                     "this is not a game of Yixin-Board: it must start with the board's two sizes "
                     "and the number of moves, a line each");
    }
    *field = numbers[0];
  }
  for (int done = 0; done < count; ++done) {
    const auto line = take_line(input);
    if (!line) {
      return error_at(game.line,
                      fmt::format("the game is cut short: it has {} of its {} moves", done, count),
                      {ReadFault::cut_short});
    }
    const std::vector<int> numbers = numbers_of(*line);
    if (numbers.size() != 2) {
      return give_up(
          input,
          fmt::format("move {}: {} is not a row and a column, from 0", done + 1, in_quotes(*line)),
          {.text = std::string(*line), .ply = done + 1});
    }
    game.add({input.line_number(), std::string(*line), Cell{numbers[0], numbers[1]}});
  }
  return game.replay(assumed);
}

Read<ReadGame> read_rec(TextInput& input, const Ruleset& assumed) {
  // The file does not give the board's size, and this is Piskvork's own.
  constexpr int usual_side = 20;
  WrittenGomoku game{.line = input.line_number(),
                     .width = is_gomoku(assumed) ? assumed.width() : usual_side,
                     .height = is_gomoku(assumed) ? assumed.height() : usual_side};
  std::vector<std::string> names;
  while (const auto line = take_line(input)) {
    const std::vector<int> numbers = numbers_of(*line);
    if (numbers.size() == 2 || numbers.size() == 3) {
      game.add({input.line_number(), fmt::format("{},{}", numbers[0], numbers[1]),
                Cell{numbers[1], numbers[0]}});
    } else if (game.moves.empty() && names.size() < 2) {
      names.push_back(player_name(*line));
    } else if (numbers.size() == 1) {
      break;
    } else {
      return give_up(input,
                     fmt::format("move {}: {} is not x,y,ms from 0, as Piskvork saves a move",
                                 game.moves.size() + 1, in_quotes(*line)),
                     {.text = std::string(*line)});
    }
  }
  if (names.size() == 2) game.players = {names[0], names[1]};
  return game.replay(assumed);
}

}  // namespace inarow
