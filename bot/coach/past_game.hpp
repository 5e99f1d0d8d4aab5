#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "common/record/note.hpp"
#include "common/rules/game.hpp"

namespace inarow {

namespace v1 {
class Game;
}

/// A game to look back on, from a file, a history or the board in front of the user.
struct PastGame {
  Game game;
  /// By the colours that they ended up with. Empty where they are not known.
  BySide<std::string> players;
  std::optional<Ending> ending;
  /// How many of the first moves were set, and not the players' own.
  int set_plies = 0;
  /// Empty if it has none.
  std::string id;
  std::vector<Note> notes;

  /// The player's name, or else the mark.
  std::string name(Side side) const;
  /// The same for whoever placed stone number `ply`, from 1.
  std::string placer_name(int ply) const;
  /// How many of the first stones nobody placed in order to win with their colour.
  int unjudged_plies() const { return std::max(set_plies, game.neutral_plies()); }
};

Parsed<PastGame> past_game(const v1::Game& snapshot);

/// "bo takes X", or "You take X" for an empty name.
std::string chose_text(const std::string& name, const OpeningChoice& choice, int plies,
                       const Ruleset& rules);

/// What was chosen after that many stones, as a space and a sentence; mostly nothing.
std::string choices_after(const PastGame& past, int ply);

/// What its program said of move `ply`, from 1: "Score 0.5. It blocks." Mostly nothing.
std::string note_text(const PastGame& past, int ply);

/// "ann wins with a1 b2 c3."
std::string ending_text(const PastGame& past);

/// For a game in which a move is to be found: the game, or else how it ended.
Parsed<Game> still_open(const Game& game);

/// `b2`, or with gravity `column 4`.
std::string move_text(Cell cell, const Ruleset& rules);

/// "a1, a3 or c1", cut short where there are many.
std::string alternatives_text(const std::vector<Cell>& cells, const Ruleset& rules);

}  // namespace inarow
