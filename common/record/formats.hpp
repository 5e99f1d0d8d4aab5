#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/record/entry.hpp"
#include "common/record/read_game.hpp"
#include "common/record/text_input.hpp"

/// The reader of each format, and how its first line is known.
namespace inarow {

/// Whether `line` opens a game tree of the Smart Game Format.
bool starts_sgf(std::string_view line);

/// Reads the tree at the cursor, and leaves the cursor after the tree, good or
/// bad.
Read<ReadGame> read_sgf(TextInput& input, const Ruleset& assumed, const std::string& encoding);

inline constexpr std::string_view renlib_start = "\xFFRenLib\xFF";

/// Reads the whole input, which is one tree.
Read<ReadGame> read_renlib(TextInput& input, const Ruleset& assumed, const std::string& encoding);

/// Whether `line` starts XML, as RenjuNet's database does.
bool starts_rif(std::string_view line);

/// The games of a file that has been read whole.
class GameSource {
 public:
  virtual ~GameSource() = default;
  /// Nothing after the last.
  virtual std::optional<Read<ReadGame>> next() = 0;
};

/// Takes the rest of the input.
Read<std::unique_ptr<GameSource>> open_rif(TextInput& input, const Ruleset& assumed);

/// Whether `line` is a link to a position in a Connect Four solver.
bool starts_solver_link(std::string_view line);
Read<ReadGame> read_solver_link(TextInput& input, const Ruleset& assumed);

/// Reads an episode of Kaggle's ConnectX, whose own keys are in lower case.
Read<ReadGame> read_episode(const nlohmann::json& episode, std::int64_t line);

/// Whether `line` is the header of a game as Piskvork and the Gomocup save it.
bool starts_psq(std::string_view line);

/// Reads the game whose header is at the cursor, and leaves the cursor after it, good or bad.
Read<ReadGame> read_psq(TextInput& input, const Ruleset& assumed);

/// Whether `line` is a tag such as `[Black "ann"]`, with which PlayOK starts a game.
bool starts_playok(std::string_view line);

/// Reads from that tag to the game's result.
Read<ReadGame> read_playok(TextInput& input, const Ruleset& assumed);

/// Whether `line` is the size with which Yixin-Board starts a game, and cannot be a move list.
bool starts_sav(std::string_view line, const Ruleset& assumed);

/// These read the game at the cursor, as Yixin-Board and Piskvork save it.
Read<ReadGame> read_sav(TextInput& input, const Ruleset& assumed);
Read<ReadGame> read_rec(TextInput& input, const Ruleset& assumed);

/// Whether `text` is a JSON object, and not pairs in braces as C++ and Java write them.
bool starts_record(std::string_view text);

/// Reads the game of any JSON object that has `moves`. It is for files that people edit: it
/// needs no other field, and passes over those that do not bear on the game.
Read<ReadGame> read_record(const Entry& entry, const Ruleset& assumed);

/// Reads `[row,col]` pairs or typed moves, with the separators, quotes and move numbers that people
/// put between them. A list that could mean two games is refused.
Read<ReadGame> read_move_list(const Entry& entry, const Ruleset& rules);

/// `1. b2` or `1. b2 a1`: too little for a game that was worth numbering, so more lines follow.
bool starts_column(std::string_view line);
bool starts_with_move_number(std::string_view line, int number);

/// The length of what comes before the game in `Input: moves = [[0,0]]` or `Game 2: b2 a1`. That
/// is all of a line that only decorates a file, or that stands around a problem's example.
std::size_t caption_length(std::string_view line);

}  // namespace inarow
