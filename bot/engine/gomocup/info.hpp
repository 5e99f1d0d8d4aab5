#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bot/search/levels/factory.hpp"

namespace inarow::engine::gomocup {

/// What the manager has said with `INFO`.
class Info {
 public:
  /// `key` is in lower case. Unknown keys are ignored, as the protocol asks.
  Parsed<void> set(std::string_view key, std::string_view value);

  /// The rules asked for, or why they cannot be played.
  const Parsed<Variant>& variant() const { return variant_; }

  /// For the next move, on a board with this many free cells. They keep a margin for the answer to
  /// reach the manager.
  search::Limits limits(int free_cells) const;

  /// Those `wanted`, with the memory and the threads that the manager allows.
  search::PlayerOptions player_options(search::PlayerOptions wanted) const;

  /// These keep the match clock for managers that do not send `time_left`.
  void start_game();
  void charge(Millis spent);

 private:
  std::optional<Millis> match_time_left() const;

  Parsed<Variant> variant_;
  std::optional<std::int64_t> timeout_turn_;
  std::optional<std::int64_t> timeout_match_;
  std::optional<std::int64_t> time_left_;
  std::optional<std::int64_t> max_memory_;
  std::optional<std::int64_t> max_node_;
  std::optional<std::int64_t> max_depth_;
  std::optional<std::int64_t> thread_num_;
  /// `time_left_` is our own reckoning, and not what the manager last said.
  bool reckoned_ = false;
};

}  // namespace inarow::engine::gomocup
