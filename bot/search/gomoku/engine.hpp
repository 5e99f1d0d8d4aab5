#pragma once

#include <cstddef>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "bot/search/gomoku/deepener.hpp"

namespace inarow::search::gomoku {

/// Chooses moves under one ruleset. What it learns about one position helps with the next.
///
/// Its threads all search the same root, and help each other only through the table.
class Engine {
 public:
  struct Choice {
    Cell move;
    Score score = 0;
  };

  Engine(const Ruleset& rules, const SearchSettings& settings, std::size_t memory_bytes,
         int threads = 1);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Ruleset& rules() const { return deepeners_.front()->position().rules(); }

  /// `game` must have the engine's rules, and not be over. A forced move is not searched, and so
  /// has only a rough score, unless the settings are rigorous. The choice is among the moves that
  /// are not `left_out`, which if any must have all that win at once, and must leave one. `meter`
  /// counts the nodes of the calling thread alone.
  Choice think(const Game& game, Meter& meter, std::mt19937_64& random,
               std::span<const Cell> left_out = {});

  /// Makes the tables as large as they may be. Otherwise they grow with the limits, and forget.
  void fill_memory() { reserve(memory_bytes_); }

  /// The best move in `game` by an earlier search, if the table has one. It may be illegal.
  std::optional<Cell> remembered_move(const Game& game);

  /// The legal moves, from the likeliest down, by the policy alone.
  std::vector<Cell> by_appeal(const Game& game);

 private:
  /// Shares the memory between the table and the threads' evaluations.
  void reserve(std::size_t bytes);
  RootState deepen(const Game& game, const RootState& start, Meter& meter);

  SearchSettings settings_;
  std::size_t memory_bytes_;
  /// For each thread, which clears its own cache so that the others need not wait.
  std::size_t cache_bytes_ = 0;
  TranspositionTable table_;
  /// One for each thread, the caller's first.
  std::vector<std::unique_ptr<Deepener>> deepeners_;
};

}  // namespace inarow::search::gomoku
