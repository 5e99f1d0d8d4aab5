#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "bot/python/encoding.hpp"
#include "bot/search/interface/parallel.hpp"

namespace inarow::python {

/// Many games of one ruleset, whose masks and planes are kept up to date move by move.
class Batch {
 public:
  /// There must be a game. With `restarts`, one that ends is replaced by a new one at once.
  Batch(std::vector<Game> games, int threads, bool restarts);

  std::size_t size() const { return games_.size(); }
  int threads() const { return threads_; }
  bool restarts() const { return restarts_; }
  const Encoding& encoding() const { return encoding_; }
  const std::vector<Game>& games() const { return games_; }
  const std::vector<std::uint8_t>& masks() const { return masks_; }

  bool allows(std::size_t index, std::int64_t action) const {
    return action >= 0 && action < actions_ && masks_[index * actions_ + action] != 0;
  }

  void observe(std::size_t index, int player, std::int8_t* planes) const;

  struct Outcome {
    /// For the player who acted.
    float reward;
    bool done;
  };
  /// The action must be allowed. Different games may be stepped at once.
  Outcome step(std::size_t index, std::int64_t action);
  void restart(std::size_t index);

  /// Calls `visit(index)` for each game. A thread is started only for `fewest` games or more.
  template <class Visit>
  void for_each(Visit visit, std::size_t fewest = 1024) const {
    const std::size_t parts = std::clamp<std::size_t>(size() / fewest, 1, threads_);
    std::atomic<bool> unused;
    search::in_parallel(static_cast<int>(parts), unused, [&](std::size_t part) {
      const std::size_t end = size() * (part + 1) / parts;
      for (std::size_t index = size() * part / parts; index < end; ++index) visit(index);
    });
  }

 private:
  std::span<std::uint8_t> mask(std::size_t index) {
    return std::span(masks_).subspan(index * actions_, actions_);
  }

  std::vector<Game> games_;
  int threads_;
  bool restarts_;
  Encoding encoding_{games_.front().rules()};
  int actions_ = encoding_.actions();
  bool has_opening_ = encoding_.rules().has_opening();
  int cells_ = encoding_.rules().cells();
  std::vector<std::uint8_t> masks_;
  /// Each game as player 0 sees it. It is not used under an opening rule.
  std::vector<std::int8_t> stones_;
  Game new_game_{encoding_.rules()};
  std::vector<std::uint8_t> new_mask_;
};

}  // namespace inarow::python
