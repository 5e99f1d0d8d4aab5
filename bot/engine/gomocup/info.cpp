#include "bot/engine/gomocup/info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/rules/gomocup_rule.hpp"
#include "common/text/unicode.hpp"

namespace inarow::engine::gomocup {
namespace {

constexpr std::int64_t unlimited_time = std::numeric_limits<std::int32_t>::max();
constexpr Millis time_without_clock{1000};
constexpr Millis widest_margin{50};
/// A move usually takes this fraction of the match time that is left.
constexpr int moves_to_plan_for = 16;
/// Even a move made at once takes some time, so this is kept for each that the game may yet need.
constexpr Millis least_per_move{4};

/// What is left of a move's time once the delays of the pipe and the scheduler are allowed for.
Millis less_margin(Millis time) {
  return std::max(time - std::min(time / 10 + Millis{2}, widest_margin), Millis{0});
}

Parsed<Variant> parse_rule(std::string_view value) {
  const int rule = to_int(value).value_or(-1);
  // Yixin-Board's Renju. To Gomocup it is continuous play, in which no tournament is held.
  if (rule == 2) return Variant{Rule::renju};
  if (const auto variant = from_gomocup_rule(rule)) return *variant;
  return tl::unexpected(
      fmt::format("rule {} is not supported: only 0 (freestyle), 1 (exactly five), 2 and 4 "
                  "(Renju), and 8 and 9 (Caro) are",
                  in_quotes(value)));
}

}  // namespace

Parsed<void> Info::set(std::string_view key, std::string_view value) {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  const auto read = [&](std::optional<std::int64_t>& field, std::int64_t least, std::int64_t cap) {
    return parse_integer(value, least, most)
        .map([&](std::int64_t number) { field = std::min(number, cap); })
        .map_error([&](const std::string& why) { return fmt::format("{}: {}", key, why); });
  };
  if (key == "timeout_turn") return read(timeout_turn_, 0, unlimited_time);
  if (key == "timeout_match") return read(timeout_match_, 0, unlimited_time);
  if (key == "time_left") {
    return read(time_left_, -most, unlimited_time).map([this] { reckoned_ = false; });
  }
  if (key == "max_memory") return read(max_memory_, 0, most);
  if (key == "max_node") return read(max_node_, -1, most);
  if (key == "max_depth") return read(max_depth_, -1, Ruleset::max_cells);
  if (key == "thread_num") return read(thread_num_, -most, search::most_threads);
  // A manager expects no answer here, so the refusal waits for a command that has one.
  if (key == "rule") variant_ = parse_rule(value);
  return {};
}

std::optional<Millis> Info::match_time_left() const {
  const std::int64_t left = time_left_.value_or(timeout_match_.value_or(unlimited_time));
  if (timeout_match_ == 0 || left == unlimited_time) return std::nullopt;
  return Millis(std::max<std::int64_t>(left, 0));
}

search::Limits Info::limits(int free_cells) const {
  auto left = match_time_left();
  if (left) left = std::max(*left - (free_cells + 1) / 2 * least_per_move, Millis{0});
  Millis time = left ? *left / moves_to_plan_for : time_without_clock;
  if (timeout_turn_) time = left ? std::min(time, Millis(*timeout_turn_)) : Millis(*timeout_turn_);
  search::Limits limits{.time = less_margin(time)};
  // Where the turn's limit is the tighter one, time that is saved is of no use later.
  const Millis turn(timeout_turn_.value_or(unlimited_time));
  if (left && time < turn) {
    limits.longest_time = less_margin(std::min(time * search::longest_to_usual_time, turn));
  }
  if (max_node_ > 0) limits.nodes = static_cast<std::uint64_t>(*max_node_);
  if (max_depth_ > 0) limits.depth = static_cast<int>(*max_depth_);
  return limits;
}

search::PlayerOptions Info::player_options(search::PlayerOptions wanted) const {
  // The limit is for the whole process, and a player may hold two tables.
  if (max_memory_ > 0)
    wanted.memory_bytes = std::min<std::uint64_t>(wanted.memory_bytes, *max_memory_ / 4);
  if (thread_num_ > 0) wanted.threads = static_cast<int>(*thread_num_);
  return wanted;
}

// Yixin-Board sends `time_left` before `START`, and expects it to hold.
void Info::start_game() {
  if (reckoned_) time_left_.reset();
}

void Info::charge(Millis spent) {
  reckoned_ = true;
  if (const auto left = match_time_left()) time_left_ = (*left - spent).count();
}

}  // namespace inarow::engine::gomocup
