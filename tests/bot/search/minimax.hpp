#pragma once

#include <random>
#include <string>
#include <unordered_map>

#include "bot/search/solver/score.hpp"

namespace inarow::test {

/// The tests' oracle: every move is tried, with nothing but the rules engine and a memo.
/// One object serves one ruleset.
class Minimax {
 public:
  search::Score score(Game game);

  /// For the player who makes the move.
  search::Score score_of(const Game& game, Cell move);

 private:
  search::Score search(Game& game, std::string& board);

  std::unordered_map<std::string, search::Score> scores_;
};

/// A position with `free` cells left, reached where possible by moves that neither end the game nor
/// let the opponent end it. Where no such position turns up, a finished game.
Game late_position(std::mt19937_64& random, const Ruleset& rules, int free);

/// An unfinished position with `free` cells left, in which nobody can win at once but long lines
/// abound, as they seldom do after random moves.
Game tense_position(std::mt19937_64& random, const Ruleset& rules, int free);

}  // namespace inarow::test
