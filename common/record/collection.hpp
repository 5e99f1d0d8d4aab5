#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/position_matcher.hpp"
#include "common/record/read_game.hpp"
#include "common/record/variations.hpp"

namespace inarow {

/// The games of a file, packed into about a byte a move, to choose from and to explore. A game is
/// known by its number in the file, from 1, in which those that cannot be read count too.
class GameCollection {
 public:
  static constexpr int most_games = 1'000'000;

  struct Filter {
    /// `won` and `lost` are by the player, who is X unless the filter says otherwise.
    enum Outcome : std::uint8_t { any, a_wins, b_wins, draw, won, lost };

    /// A whole name, or if nobody has that name, a part of one. Letter case does not matter.
    std::string player;
    /// The colour that the player had.
    std::optional<Side> side;
    Outcome outcome = any;
  };

  /// Its texts are safe to print.
  struct Summary {
    int number = 0;
    Ruleset rules;
    BySide<std::string> players;
    std::string date;
    std::string event;
    /// As the board shows, or else as the file states it. Unknown if neither does.
    Result result = Result::unknown;
    int plies = 0;
  };

  struct Page {
    /// In the file's order.
    std::vector<Summary> games;
    /// On all pages.
    int total = 0;
  };

  struct Tally {
    /// Those without a result are counted only here.
    int games = 0;
    BySide<int> wins;
    int draws = 0;

    void add(Result result);
    /// From 0 to 1, of the games that have a result.
    std::optional<double> score(Side side) const;
  };

  struct Continuation {
    /// The move and then those that are equivalent to it, as the asker's board is turned.
    std::vector<Cell> cells;
    Tally tally;
  };

  struct Exploration {
    /// Of all the games that reached the position, including those that ended there.
    Tally tally;
    /// The commonest first.
    std::vector<Continuation> moves;
  };

  GameCollection() = default;
  /// Reads to the end of the stream, or to the first game that is one too many. The arguments are
  /// those of `GameReader`.
  GameCollection(std::istream& stream, const Ruleset& rules, std::string_view extension = {},
                 std::string_view encoding = {});
  GameCollection(GameCollection&&) = default;
  GameCollection& operator=(GameCollection&&) = default;

  /// Takes the file's next game. Those after `most_games` count as unreadable.
  void add(const ReadGame& read);
  void add(const ReadError& fault);

  /// The games that could be read.
  int size() const { return static_cast<int>(rows_.size()); }
  int unreadable() const { return unreadable_; }
  const std::optional<ReadError>& first_fault() const { return first_fault_; }
  /// As in `ReadGame`, of any game.
  bool has_undecoded_text() const { return has_undecoded_text_; }
  /// Roughly the memory that it holds.
  std::size_t bytes() const;

  /// Up to `count` of the games that pass the filter, after the first `skip`. With a position, only
  /// those that reached it, as `explore` counts them.
  Page list(const Filter& filter, int skip, int count,
            const std::optional<Game>& position = std::nullopt) const;

  /// Goes by the main lines of the games that have the position's rules, opening rules aside,
  /// however their boards were turned or mirrored and in whatever order the stones came. Stones
  /// that were set up are no moves.
  Exploration explore(const Game& position, const Filter& filter) const;

  /// A game's main line, without its `tree`.
  Read<ReadGame> game(int number) const;
  /// A game whole, or the fault in one of its variations.
  Read<Variations> variations(int number) const;

 private:
  /// The number of a text in `texts_`.
  using Text = std::uint32_t;

  struct Row {
    int number = 0;
    /// In `packed_`: the stones, of two bytes each on a large board, and then the id.
    std::uint32_t start = 0;
    /// In `tags_`, where the next row's follow.
    std::uint32_t first_tag = 0;
    BySide<Text> players;
    Text chosen = 0;
    std::uint16_t plies = 0;
    std::uint16_t set_plies = 0;
    std::uint16_t set_up = 0;
    std::uint16_t id_bytes = 0;
    Ruleset rules;
    std::optional<Ending> ending;
    Result result = Result::unknown;
    bool names_rules = false;
  };

  struct Tag {
    Text name = 0;
    Text value = 0;
  };

  Text text_number(const std::string& text);
  Cell stone(const Row& row, int ply) const;
  PositionMatcher::Ways ways_to(const PositionMatcher& position, const Row& row) const;
  Properties tags_of(const Row& row) const;
  std::function<bool(const Row&)> test_for(const Filter& filter) const;

  std::vector<Row> rows_;
  std::string packed_;
  /// The properties of the roots.
  std::vector<Tag> tags_;
  /// Each name, date and so on is held once, as a key of `text_numbers_`.
  std::vector<std::string_view> texts_;
  std::map<std::string, Text> text_numbers_;
  /// By its number, the SGF of each game that came as a tree.
  std::map<int, Read<std::string>> trees_;
  /// Likewise for each game that has any.
  std::map<int, std::vector<Note>> notes_;
  std::size_t text_bytes_ = 0;
  int unreadable_ = 0;
  bool has_undecoded_text_ = false;
  std::optional<ReadError> first_fault_;
};

}  // namespace inarow
