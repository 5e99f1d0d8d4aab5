#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <vector>

#include "bot/search/lines/root_moves.hpp"
#include "bot/search/lines/search.hpp"

namespace inarow::search::lines {

/// The root of the search for one ruleset: deepens until its limits are reached. What it learns
/// about one position helps with the next.
class Engine {
 public:
  struct Choice {
    Cell move;
    Score score = 0;
  };

  Engine(const Ruleset& rules, const Settings& settings, std::size_t memory_bytes);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Ruleset& rules() const { return position_.rules(); }

  /// `game` must have the engine's rules, and not be over. A forced move is not searched, and so
  /// has only a rough score, unless the settings are rigorous. The choice is among the moves that
  /// are not `left_out`, which if any must have all that win at once, and must leave one.
  Choice think(const Game& game, Meter& meter, std::mt19937_64& random,
               std::span<const Cell> left_out = {});

  /// Makes the table as large as it may be. Otherwise it grows with the limits, and forgets.
  void fill_memory() { table_.reserve(memory_bytes_); }

  /// The best move in `game` by an earlier search, if the table has one. It may be illegal.
  std::optional<Cell> remembered_move(const Game& game);

 private:
  void deepen(Meter& meter);
  void look_for_threats(Meter& meter, int plies);
  void search_around_score(Search& search, const Meter& meter, Depth depth);
  Score search_moves(Search& search, const Meter& meter, Window window, Depth depth);
  void adopt(Spot move, Score score);
  void promote(std::size_t index, Score score);

  Settings settings_;
  std::size_t memory_bytes_;
  Position position_;
  Evaluator evaluator_{position_};
  Table table_;
  /// The best so far is first, and `score_` is its score.
  std::vector<RootMove> moves_;
  Score score_ = 0;
  SpotSet left_out_;
};

}  // namespace inarow::search::lines
