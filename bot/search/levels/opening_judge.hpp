#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "bot/search/gomoku/player.hpp"
#include "bot/search/solver/solver.hpp"

namespace inarow::search {

/// Whether the opening may yet come to offers of fifth moves, or is at them.
bool offers_lie_ahead(const Game& game);

/// Says by search how an opening stands. Every budget must limit the nodes.
class OpeningJudge {
 public:
  /// No fewer stones say anything about the fifth moves.
  static constexpr int fewest_stones = 3;

  /// Whether it estimates such a position, and does not expect to prove anything.
  static bool only_estimates(const Game& game);

  /// X's expected score, from 0 to 1. O keeps the worst of any offers, and where a number or a
  /// fifth stone is still to come before a choice of colour, it is taken to be the most even one.
  double x_score(const Game& game, Budget& budget);

  /// The number of offers that makes the game most even.
  int even_count(const Game& game, Budget& budget);

  /// X's best fifth move that may still be offered. One ranking serves for all of a game's offers.
  Cell best_offer(const Game& game, Budget& budget);

  /// The first `count` of the legal moves, as they appeal to the engine before any search, without
  /// those that are equivalent to an earlier one. The board must have stones and no gravity.
  std::vector<Cell> likely_moves(const Game& game, std::size_t count);

 private:
  struct Move {
    Cell cell;
    /// For the side that makes it.
    double score = 0;
  };

  struct Ranking {
    std::vector<Cell> stones;
    std::uint64_t nodes = 0;
    std::vector<Move> fifths;
  };

  // These take the stones alone, without the opening rule.
  /// X's expected score with one offer, with two, and so on up to `most`.
  std::vector<double> by_count(const Game& stones, int most, Budget& budget);
  const std::vector<Move>& rank_fifths(const Game& stones, int count, Budget& budget);
  /// Best first, and no two equivalent.
  std::vector<Move> best_moves(const Game& stones, std::size_t count, Budget& budget);
  /// For the side to move. A proved end is the less lopsided the later it comes.
  double expected_score(const Game& stones, Budget& budget);
  gomoku::Appraiser& appraiser_for(const Ruleset& rules);

  static constexpr std::size_t memory_bytes = std::size_t{4} << 20U;

  Solver solver_{{memory_bytes}};
  std::optional<gomoku::Appraiser> appraiser_;
  Ranking last_;
};

}  // namespace inarow::search
