#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bot/search/interface/player.hpp"

/// The engine for boards without gravity that are too large to solve. See docs/develop/gomoku.md.
namespace inarow::search::gomoku {

/// Plays any ruleset without gravity: at full strength for `Level::max`, and with a short sight on
/// one thread for any other level.
std::unique_ptr<Player> make_player(const PlayerOptions& options);

/// What a search makes of a position, for the side to move.
struct Assessment {
  struct Proof {
    bool wins = false;
    /// The game ends within this many moves; a longer search may find that it ends sooner.
    int plies = 0;
  };

  Cell best;
  /// Present when a win or a loss is certain. Draws are never proved.
  std::optional<Proof> proof;
  /// From 0 for a loss to 1 for a win. A guess, unless there is a proof.
  double expected_score = 0.5;
  std::uint64_t nodes = 0;
};

/// What a search for a win by threats found.
struct Attack {
  /// Certain if it is there. Without it, nothing is proved.
  std::optional<ForcedWin> win;
  std::uint64_t nodes = 0;
};

class ProofSearch;

/// For the side to move in `game`, which must have no gravity and not be over. It sees far deeper
/// than an `Assessor` where one side only defends, and ends by itself when its memory is full.
class Attacker {
 public:
  Attacker(const Game& game, std::size_t memory_bytes);
  ~Attacker();

  /// Each call goes on where the last one stopped.
  Attack search(const Limits& limits);

 private:
  Game game_;
  std::unique_ptr<ProofSearch> search_;
};

class Engine;

/// Assesses positions of one ruleset without gravity. What it learns of one helps with the next.
class Assessor {
 public:
  Assessor(const Ruleset& rules, std::size_t memory_bytes, int threads = 1);
  ~Assessor();

  const Ruleset& rules() const;

  /// `game` must not be over. Without a proof the search runs to its limits, so give some. If moves
  /// are `left_out`, it is of the others: there must be one, and none of them may win at once.
  Assessment assess(const Game& game, const Limits& limits, std::span<const Cell> left_out = {});

  /// The move that earlier searches found best, if they came this way.
  std::optional<Cell> remembered_move(const Game& game);

 private:
  std::unique_ptr<Engine> engine_;
};

/// Estimates many like positions in turn, each for as little as a hundred nodes.
class Appraiser {
 public:
  /// `rules` must have no gravity.
  Appraiser(const Ruleset& rules, std::size_t memory_bytes);
  ~Appraiser();

  const Ruleset& rules() const;
  /// The log-odds that the side to move wins. `game` must have the same rules, and not be over.
  double log_odds(const Game& game, const Limits& limits);
  /// The legal moves, from the likeliest down. `game` may also have an opening rule.
  std::vector<Cell> by_appeal(const Game& game);

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace inarow::search::gomoku
