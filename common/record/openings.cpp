#include "common/record/openings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "common/record/reader.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

constexpr std::size_t most_file_bytes = 16U << 20U;

/// Positions, each known by the least of its turned and mirrored forms.
class PositionSet {
 public:
  /// Returns whether it is new.
  bool insert(const Game& game) {
    const Ruleset& rules = game.rules();
    const int symmetries = rules.gravity() ? 2 : rules.width() == rules.height() ? 8 : 4;
    std::vector<int> least;
    for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
      std::vector<int> marks;
      for (Cell cell : game.moves()) {
        if (symmetry % 2 == 1) cell.col = rules.width() - 1 - cell.col;
        if (symmetry % 4 >= 2) cell.row = rules.height() - 1 - cell.row;
        if (symmetry >= 4) std::swap(cell.row, cell.col);
        const auto side = static_cast<int>(marks.size() % 2);
        marks.push_back(2 * (cell.row * rules.width() + cell.col) + side);
      }
      std::ranges::sort(marks);
      if (symmetry == 0 || marks < least) least = std::move(marks);
    }
    return seen_.insert(std::move(least)).second;
  }

 private:
  std::set<std::vector<int>> seen_;
};

/// Whether the first line is bare numbers that cannot be typed moves.
bool holds_offsets(const std::string& text, const Ruleset& rules) {
  std::istringstream stream(text);
  TextInput input(stream);
  if (rules.gravity() || !input.skip_to_content()) return false;
  const std::string_view line = input.rest().substr(0, input.rest().find_first_of("#/"));
  const bool numbered_cells = rules.cells() == 9 && line.find_first_of("-0") == line.npos;
  return !numbered_cells && line.find_first_not_of("0123456789-+,;\" ") == line.npos;
}

Parsed<Game> game_of_offsets(std::string line, const Ruleset& rules) {
  line.resize(std::min({line.size(), line.find('#'), line.find("//")}));
  std::ranges::replace_if(line, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
  std::istringstream words(line);
  std::vector<int> numbers;
  for (std::string word; words >> word;) {
    const auto number = to_int(std::string_view(word).substr(word.starts_with('+') ? 1 : 0));
    if (!number || *number < -99 || *number > 99) {
      return failure(in_quotes(word) + " is not an offset from the centre");
    }
    numbers.push_back(*number);
  }
  if (numbers.size() % 2 == 1) return failure("offsets come in pairs, and the last has no dy");
  Game game(rules);
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const Cell cell{rules.centre().row + numbers[i + 1], rules.centre().col + numbers[i]};
    if (const auto played = game.set_stone(cell); !played) {
      return failure(fmt::format("move {} ({},{}): {}", i / 2 + 1, numbers[i], numbers[i + 1],
                                 to_string(played.error())));
    }
  }
  return game;
}

std::optional<Read<ReadGame>> next_offsets(TextInput& input, const Ruleset& rules) {
  if (!input.skip_to_content()) {
    if (auto refusal = input.take_refusal()) return tl::unexpected(std::move(*refusal));
    return std::nullopt;
  }
  const auto game = game_of_offsets(std::string(input.rest()), rules);
  input.skip_rest();
  if (!game) return error_at(input.line_number(), game.error());
  return ReadGame{*game, input.line_number()};
}

/// A number or an offer. A swap, unlike those, limits no stone that follows.
std::optional<OpeningChoice> first_binding_choice(const Game& game) {
  for (const OpeningChoice& choice : game.chosen()) {
    if (takes_argument(choice.kind)) return choice;
  }
  return std::nullopt;
}

bool has_win_in_one(Game game) {
  return std::ranges::any_of(game.legal_moves(), [&game](Cell cell) {
    const bool ends = game.play(cell) != Verdict::pending;
    game.undo();
    return ends;
  });
}

}  // namespace

Read<OpeningFile> read_openings(std::istream& stream, const Ruleset& rules) {
  std::string text;
  for (char byte = 0; stream.get(byte); text += byte) {
    if (text.size() == most_file_bytes) return error_at(1, "a file of openings may hold 16 MiB");
  }
  const bool offsets = holds_offsets(text, rules);
  std::istringstream copy(text);
  TextInput lines(copy);
  GameReader games(copy, rules);
  OpeningFile file;
  PositionSet seen;
  while (const auto read = offsets ? next_offsets(lines, rules) : games.next()) {
    if (!*read) return tl::unexpected(read->error());
    const Game& game = (*read)->game;
    if (game.rules().without_opening() != rules.without_opening()) {
      return error_at((*read)->line, fmt::format("this is a game of {}, not of {}",
                                                 game.rules().name(), rules.name()));
    }
    if (game.over()) return error_at((*read)->line, "this game is over, so it is no opening");
    if (const auto choice = first_binding_choice(game); choice && rules.has_opening()) {
      return error_at((*read)->line,
                      fmt::format("a start holds only stones, so {} cannot be set: end the moves "
                                  "before it, or give the stones alone",
                                  in_quotes(choice_text(*choice, game.rules()))));
    }
    if (seen.insert(game)) {
      file.openings.push_back(game.moves());
    } else {
      ++file.repeats;
    }
  }
  if (file.openings.empty()) return error_at(1, "there is no opening in this file");
  return file;
}

std::vector<Opening> random_openings(const Ruleset& rules, int plies, int count, std::uint64_t seed,
                                     const std::function<bool(const Game&)>& will_do) {
  int reach = 3;
  while ((2 * reach + 1) * (2 * reach + 1) < 3 * plies) ++reach;
  const auto is_far = [&](Cell cell) {
    return !rules.gravity() && std::max(std::abs(cell.row - rules.height() / 2),
                                        std::abs(cell.col - rules.width() / 2)) > reach;
  };
  std::mt19937_64 random(seed);
  std::vector<Opening> openings;
  PositionSet seen;
  // A long run without a new one means that there are next to none left.
  for (int misses = 0; misses < 2000 && std::ssize(openings) < count; ++misses) {
    Game game(rules);
    while (game.plies() < plies) {
      // Past a choice that the opening needs, a set stone may go anywhere.
      std::vector<Cell> near = (game.turn().must_choose ? stones_of(game) : game).legal_moves();
      std::erase_if(near, is_far);
      if (near.empty() || !game.set_stone(near[random() % near.size()])) break;
    }
    if (game.plies() < plies || game.over() || !seen.insert(game) || has_win_in_one(game)) continue;
    if (will_do && !will_do(game)) continue;
    openings.push_back(game.moves());
    misses = 0;
  }
  return openings;
}

std::string opening_line(std::span<const Cell> opening, const Ruleset& rules) {
  std::string line;
  for (const Cell cell : opening) line += (line.empty() ? "" : " ") + move_name(cell, rules);
  return line;
}

}  // namespace inarow
