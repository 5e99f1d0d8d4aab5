#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/collection.hpp"
#include "common/text/parse.hpp"

namespace inarow::client {

inline constexpr std::string_view filter_forms = "[NAME] [as X|O] [won|lost|drew], or all";

/// A file of games that is open, in words for both modes. Its list and its explorer share a filter.
struct StudyFile {
  /// Empty for standard input.
  std::string path;
  std::string encoding;
  GameCollection games;
  GameCollection::Filter filter;
  /// The filter as it was typed, safe to print.
  std::string filter_words;

  bool has_many() const { return games.size() + games.unreadable() > 1; }

  /// Takes one of the `filter_forms`.
  void set_filter(std::string_view words);

  /// Reads the file again under other rules. It stays as it was unless game `number` fits them.
  Parsed<void> assume(std::string_view rules, int number);

  /// "12 of 150 games: ann as X.", and how many could not be read.
  std::string count_text(int listed, bool of_a_position) const;
};

/// A heading, and then a line for each game.
std::vector<std::string> game_table(const GameCollection::Page& page);

/// "h9      12 games, X scores 75%", for the side that moved.
std::string continuation_text(const GameCollection::Continuation& move, const Game& position);

/// "line 3: move 4 (b2): the cell is taken"
std::string fault_text(const ReadError& fault);

}  // namespace inarow::client
