#pragma once

#include <fstream>
#include <vector>

#include "tests/support/games.hpp"

/// The positions of the public Renju and Caro data, which list stones and not moves.
namespace inarow::test {

/// The lines of a table, split at its bars.
inline std::vector<std::vector<std::string>> table_at(const std::filesystem::path& path) {
  std::vector<std::vector<std::string>> rows;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, '|');)
      rows.back().emplace_back(trimmed(field));
  }
  if (rows.empty()) throw std::runtime_error("nothing in " + path.string());
  return rows;
}

/// `h8 i9` on 15x15, or `-` for none. Whatever follows a colon is dropped.
inline std::vector<Cell> cells_of(const std::string& text) {
  std::vector<Cell> cells;
  std::istringstream words(text);
  for (std::string word; words >> word && word != "-";) {
    cells.push_back(parse_cell(word.substr(0, word.find(':')), Game(rules_of("gomoku"))).value());
  }
  return cells;
}

/// A game that reaches these stones with `mover` to move, in an order found by shuffling. A side
/// that has too few gets more, as far from all the others as can be.
inline Game game_with(const Ruleset& rules, BySide<std::vector<Cell>> stones, Side mover) {
  const auto room_at = [&stones](Cell cell) {
    int least = Ruleset::max_side;
    for (const Side side : both_sides) {
      for (const Cell stone : stones[side]) {
        least = std::min(least,
                         std::max(std::abs(stone.row - cell.row), std::abs(stone.col - cell.col)));
      }
    }
    return least;
  };
  const auto surplus = [&] {
    return std::ssize(stones.a) - std::ssize(stones.b) - (mover == Side::b ? 1 : 0);
  };
  while (surplus() != 0) {
    const Cell far = std::ranges::max(Game(rules).legal_moves(), {}, room_at);
    stones[surplus() > 0 ? Side::b : Side::a].push_back(far);
  }
  std::mt19937_64 random(1);
  for (int attempt = 0; attempt < 1000; ++attempt) {
    std::vector<Cell> moves;
    moves.reserve(stones.a.size() + stones.b.size());
    for (std::size_t ply = 0; ply < stones.a.size() + stones.b.size(); ++ply) {
      moves.push_back(stones[side_after(static_cast<int>(ply))][ply / 2]);
    }
    if (const auto game = replayed(rules, moves); game && !game->over()) return *game;
    std::ranges::shuffle(stones.a, random);
  }
  throw std::logic_error("no game reaches these stones");
}

}  // namespace inarow::test
