#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "common/rules/game.hpp"
#include "common/text/parse.hpp"

namespace inarow::search {

enum class Level : std::uint8_t {
  random,
  easy,
  classic,
  hard,
  max,
  // In even steps, from a child's play to that of `max`.
  one,
  two,
  three,
  four,
  five,
  six,
  seven,
  eight,
  nine,
  ten,
};

inline constexpr std::array numbered_levels{Level::one,  Level::two, Level::three, Level::four,
                                            Level::five, Level::six, Level::seven, Level::eight,
                                            Level::nine, Level::ten};

constexpr bool is_full_strength(Level level) { return level == Level::max || level == Level::ten; }

/// When to stop thinking: at the first of these that is reached.
struct Limits {
  /// Wall time from the call, everything included.
  std::optional<Millis> time;
  std::optional<std::uint64_t> nodes;
  /// Set by another thread when the answer is no longer wanted.
  const std::atomic<bool>* cancelled = nullptr;
  /// The most plies that a search deepens to.
  std::optional<int> depth;
  /// For a clock that covers the whole game. `time` is then what a move usually takes: a player may
  /// stop sooner when its choice is plain, and go on up to this when it is not.
  std::optional<Millis> longest_time;
};

/// Where the clock allows it, `Limits::longest_time` is this many times the usual time.
inline constexpr int longest_to_usual_time = 3;

/// A move that is proved to win.
struct ForcedWin {
  Cell move;
  /// The game ends within this many moves.
  int plies = 0;
};

inline constexpr int most_threads = 256;
inline constexpr int highest_option = 10'000;

struct PlayerOptions {
  Level level = Level::max;
  std::uint64_t seed = 0;
  /// The most that the tables may take. They are allocated when a game needs them.
  std::size_t memory_bytes = std::size_t{64} << 20U;
  /// From 1 to `most_threads`.
  int threads = 1;
  /// By the names that `options_of` gives, each from 0 to `highest_option`.
  std::map<std::string, int> options;

  bool operator==(const PlayerOptions&) const = default;
};

/// Chooses moves. One player serves any positions of any rulesets, one call at a time.
class Player {
 public:
  virtual ~Player() = default;

  /// A legal move that is good for the next stone's colour, however tight the limits. `game` must
  /// not be over. Where an opening allows no stone, it is a move for the board as it stands.
  virtual Cell choose(const Game& game, const Limits& limits) = 0;

  /// The same for the player on turn, who in an opening may have a choice, or have to leave the
  /// opponent one. A player that leaves this as it is cannot play a rule that forces a choice.
  virtual Act act(const Game& game, const Limits& limits) { return choose(game, limits); }
};

}  // namespace inarow::search
