#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/read_game.hpp"
#include "common/rules/gomocup_rule.hpp"
#include "common/text/parse.hpp"

namespace inarow {

/// The rules of the board that a text in lower case, such as `renju (rif)`, names, if it names any.
std::optional<Variant> variant_named_in(const std::string& text, const Ruleset& assumed);

/// Plays the move, or says "move 4 (b2): the cell is taken". One that Renju forbids loses.
Read<void> play_written(Game& game, const WrittenMove& move);

/// What another program's file says of a game, which is always five in a row without gravity. It
/// may give its rules after its moves, so these wait to be played.
struct WrittenGomoku {
  std::int64_t line = 0;
  int width = 0;
  int height = 0;
  /// The rules of the board and of the opening, where the file says.
  std::optional<Variant> variant;
  std::optional<Rule> opening;
  BySide<std::string> players;
  std::vector<WrittenMove> moves;
  /// The choices as words, since a cell's name depends on the board.
  std::string chosen;
  /// How many of the first moves were set.
  int set_plies = 0;
  /// Our own files of other games name their rules in full, which then stand for all the above.
  std::optional<Ruleset> named_rules;

  /// Keeps the move unless no board could hold so many.
  void add(WrittenMove move);

  /// The rules and the game, with `assumed` deciding what the file leaves open.
  Read<Ruleset> rules_given(const Ruleset& assumed) const;
  Read<ReadGame> replay(const Ruleset& assumed) const;
};

/// Adds the opening's choices to a game that has been read as stones.
Read<void> add_chosen(ReadGame& read, std::span<const OpeningChoice> chosen);

/// Adds the result that a file states. `reason` is for one that the board does not explain.
void add_result(ReadGame& read, Result result, Reason reason = Reason::unknown);

/// The numbers of `text`; none if it holds anything but numbers, `between` and a comment.
std::vector<int> numbers_of(std::string_view text, std::string_view between = " ,;");

/// A player's name from a file, made safe to print.
std::string player_name(std::string_view text);

}  // namespace inarow
