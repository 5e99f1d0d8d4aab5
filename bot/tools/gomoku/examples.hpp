#pragma once

#include <iosfwd>
#include <map>
#include <memory>
#include <random>

#include "bot/tools/gomoku/self_play.hpp"

namespace inarow::search::gomoku::tuning {

/// Turns games into the trainer's examples.
class ExampleWriter {
 public:
  /// Beside each position of a game it writes up to `branches` that a search from there might meet.
  ExampleWriter(std::ostream& out, int branches, std::uint64_t seed)
      : out_(out), branches_(branches), random_(seed) {}

  void write(const Lesson& lesson);

 private:
  struct Board {
    explicit Board(const Ruleset& rules) : position(rules) {}
    Position position;
    Evaluator evaluator{position};
  };

  void write_branch(Board& board);
  void write_position(Position& position, float score, Spot best);

  std::ostream& out_;
  int branches_;
  std::mt19937_64 random_;
  std::map<Ruleset, Board> boards_;
  /// Whether the game being written is.
  bool held_out_ = false;
};

}  // namespace inarow::search::gomoku::tuning
