#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/model/visit.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {

/// A word that can be typed in line mode, with its help and what it does.
struct Verb {
  enum class Kind : std::uint8_t {
    move,
    /// Like a move, it is of the position on the user's turn. Only against the computer.
    advice,
    /// Needs a game that has ended.
    afterwards,
    /// Needs a game of one's own.
    in_game,
    /// Not during a game that cannot wait, nor in a game on this machine.
    in_lobby,
    /// Under a name, and not in a game on this machine.
    among_others,
    anywhere,
  };

  std::string_view word;
  std::string_view arguments;
  std::string_view help;
  Kind kind;
  std::function<void(const std::string&)> run;
  /// The help lists it only while that is available.
  std::optional<GameAction> action;
};

using Verbs = std::vector<Verb>;
using PrintLine = std::function<void(const std::string&)>;

std::string_view first_word(std::string_view line);
std::string after_first_word(std::string_view line);
/// Any of a game, a clock and `casual`, in any order; and `best-of-3` where that is wanted.
Parsed<GameArguments> parse_game_words(const std::string& text, int* best_of = nullptr);
/// Tells the user why what they have typed will not do.
void refuse_line(const Visit& visit, const std::string& reason);

}  // namespace inarow::client
