#include "bot/search/book/book.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace inarow::embedded {
std::string_view book_file(std::string_view name);
}

namespace inarow::search::book {
namespace {

constexpr int width = 7;
constexpr int height = 6;
constexpr std::size_t entry_bytes = sizeof(Key) + 1;

std::pair<Key, Score> entry_at(std::string_view bytes, std::size_t index) {
  const std::string_view entry = bytes.substr(index * entry_bytes, entry_bytes);
  Key key = 0;
  for (const char byte : entry.substr(0, sizeof(Key))) {
    key = key << 8U | static_cast<std::uint8_t>(byte);
  }
  return {key, static_cast<std::int8_t>(entry.back())};
}

}  // namespace

Ruleset rules() { return Ruleset::make(width, height, 4, {Rule::gravity}).value(); }

std::optional<Key> key_of(const Game& game) {
  if (game.plies() > most_plies || game.rules().without_opening() != rules()) return std::nullopt;
  // After a leading 1, each column is its discs from the bottom, 10 for X and 11 for O, then a 0.
  const auto read = [&](bool mirrored) {
    Key key = 1;
    for (int i = 0; i < width; ++i) {
      const int col = mirrored ? width - 1 - i : i;
      for (int row = height - 1; row >= 0 && game.at({row, col}); --row) {
        key = key << 2U | (game.at({row, col}) == Side::a ? 2U : 3U);
      }
      key <<= 1U;
    }
    return key;
  };
  return std::min(read(false), read(true));
}

std::optional<Score> score_of(const Game& game) {
  const auto key = key_of(game);
  if (!key) return std::nullopt;
  const std::string_view bytes = embedded::book_file("connect4.book");
  const auto indexes = std::views::iota(0, static_cast<int>(bytes.size() / entry_bytes));
  const auto found = std::ranges::equal_range(
      indexes, *key, {}, [bytes](int index) { return entry_at(bytes, index).first; });
  return found.empty() ? std::nullopt : std::optional(entry_at(bytes, found.front()).second);
}

std::string written(const Scores& scores) {
  std::string bytes;
  for (const auto& [key, score] : scores) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(key >> shift);
    bytes += static_cast<char>(score);
  }
  return bytes;
}

Scores read(std::string_view bytes) {
  Scores scores;
  for (std::size_t i = 0; i < bytes.size() / entry_bytes; ++i) scores.insert(entry_at(bytes, i));
  return scores;
}

}  // namespace inarow::search::book
