#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/record/note.hpp"
#include "common/rules/game.hpp"

namespace inarow {

/// A move as a file gives it.
struct WrittenMove {
  std::int64_t line = 0;
  /// The file's own spelling, so that a message shows what to look for.
  std::string text;
  /// The cell, or why the text names none.
  Parsed<Cell> cell;
  /// It is a pass, or of the wrong colour.
  bool is_out_of_turn = false;
};

/// One value of an SGF property, such as the comment `C[Key move]`. It is not safe to print.
struct Property {
  /// In capitals. If it is empty, a further node starts here, in the same position.
  std::string name;
  std::string value;

  bool operator==(const Property&) const = default;
};
using Properties = std::vector<Property>;

/// A move among variations.
struct TreeMove {
  /// The number, from 1, of the move that it follows; 0 for a first move.
  int parent = 0;
  WrittenMove move;
  /// Of the position after the move.
  Properties properties;
  /// Of the nodes without a move that open its variation.
  Properties preface;
};

struct ReadGame {
  Game game;
  /// The line that it starts on, from 1.
  std::int64_t line = 0;
  /// By the colours that they ended up with: the players' names, where the file has them.
  /// Safe to print.
  BySide<std::string> players;
  /// What a record says of its ending. It is not checked against the moves.
  std::optional<Ending> ending;
  /// How many of the first moves were set, and not the players' own.
  int set_plies = 0;
  /// Empty if the file gives none. Safe to print.
  std::string id;
  /// All the moves of a format that has variations. Only those of `game` have been checked.
  std::vector<TreeMove> tree;
  /// Of the empty board, which include the names, the date and the result.
  Properties properties;
  /// How many of the first moves stand for stones that the file gives in no order.
  int set_up = 0;
  /// Otherwise the rules, or some of them, are those that the reader was told to assume.
  bool names_rules = false;
  /// The file names no encoding, and some of its text is not in the one that was assumed.
  bool has_undecoded_text = false;
  /// None is empty, and each is of a move of `game`.
  std::vector<Note> notes;
};

/// What is wrong with a file, for whoever makes their own sentence of it.
struct ReadFault {
  enum Kind : std::uint8_t {
    unreadable,
    unsupported,
    not_text,
    cut_short,
    too_large,
    after_foul,
    out_of_turn
  };

  Kind kind = unreadable;
  /// The piece of the file that is at fault, if any one is. It is not safe to print.
  std::string text;
  /// The number of the move, or 0.
  int ply = 0;
  /// Set if that move could be read, and cannot be played.
  std::optional<IllegalMove> illegal;
};

struct ReadError {
  std::int64_t line = 0;
  /// "move 4 (b2): the cell is taken". Safe to print.
  std::string message;
  ReadFault fault;
  /// Not even its first move could be made out, so it may never have been meant as a game.
  bool is_foreign = false;
};

/// A value read from a game file, or what is wrong with the file and where.
template <class T>
using Read = tl::expected<T, ReadError>;

inline tl::unexpected<ReadError> error_at(std::int64_t line, std::string message,
                                          ReadFault fault = {}) {
  return tl::unexpected(ReadError{line, std::move(message), std::move(fault)});
}

}  // namespace inarow
