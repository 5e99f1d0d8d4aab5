#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/note.hpp"
#include "common/rules/game.hpp"

namespace inarow::engine {

/// What a program is told of a turn, beside the position.
struct TurnTerms {
  Millis move{};
  /// For a clock that covers the whole game: what it began with, and what is left. Else zero.
  Millis whole{};
  Millis left{};
  Millis opponent_left{};
  Millis increment{};
  std::string game_id;
  std::optional<std::uint64_t> nodes;
  std::optional<int> depth;
  std::optional<int> threads;
  std::map<std::string, std::string> options;
  /// Why its last answer was refused, if it is being asked again.
  std::string error;
};

/// What a line of a program's output means.
struct Heard {
  enum class Kind : std::uint8_t {
    chatter,
    ready,
    refusal,
    suggestion,
    move,
    resignation,
    nonsense
  };

  Kind kind = Kind::nonsense;
  /// Of a move or a suggestion: one, or in an opening several. They are what the line stands for in
  /// the game that was asked about.
  std::vector<Act> acts;
  /// Without its ply.
  Note note;
};

/// The manager's side of an engine protocol, as text in and text out.
class Adapter {
 public:
  virtual ~Adapter() = default;

  /// What to send before a game, which the program answers by being ready; or nothing.
  virtual std::string begin_game(const Ruleset& rules) = 0;
  /// The same, for a program that has played a game of these rules.
  virtual std::string begin_again() { return {}; }
  /// Whether the program can be asked about `game` without being readied for a new one.
  virtual bool can_follow(const Game& /*game*/) const { return true; }
  /// Whether the protocol has no words for the opening of `rules`, so that the program is asked for
  /// ordinary moves and the choices are made for it.
  virtual bool chooses_for_program(const Ruleset& /*rules*/) const { return false; }
  virtual std::string ask(const Game& game, const TurnTerms& terms) = 0;
  virtual Heard hear(std::string_view line) = 0;
  /// Once: a request that shows, before any clock runs, which form of it the program needs; or
  /// nothing. The process is replaced afterwards.
  virtual std::string trial(const Ruleset& /*rules*/) { return {}; }
  virtual void on_trial_refused() {}
  /// The answer to a suggestion, which the program then plays.
  virtual std::string approve(Cell /*cell*/) const { return {}; }
  /// How long to keep quiet after a move, given the longest that the program has thought lately.
  virtual Millis rest_after(Millis /*thought*/) const { return {}; }
  /// What tells the program to exit; or nothing.
  virtual std::string_view farewell() const { return {}; }

  /// For messages: the line that says it is ready, and the form of the answer that is due.
  virtual std::string_view ready_word() const = 0;
  virtual std::string_view move_form() const = 0;
};

std::unique_ptr<Adapter> make_json_adapter();
std::unique_ptr<Adapter> make_gomocup_adapter();

/// `[[0,0],[1,1]]`
std::string json_cells(const std::vector<Cell>& cells);

/// Two whole numbers with a comma between them.
inline std::optional<std::pair<int, int>> parse_pair(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto first = to_int(trimmed(text.substr(0, comma)));
  const auto second = to_int(trimmed(text.substr(comma + 1)));
  if (!first || !second) return std::nullopt;
  return std::pair{*first, *second};
}

}  // namespace inarow::engine
