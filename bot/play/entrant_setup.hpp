#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "common/rules/time_control.hpp"

namespace inarow::bot {

struct Entrant;

/// An entrant's own options, by name.
using OptionValues = std::map<std::string, std::string>;

/// What `--set` has changed for one entrant.
struct EntrantSetup {
  static constexpr int most_retries = 100;

  std::optional<TimeControl> clock;
  std::optional<std::uint64_t> nodes;
  std::optional<int> depth;
  std::optional<int> threads;
  /// How many bad answers a `json` program may give for one move.
  std::optional<int> retries;
  OptionValues options;

  /// Takes `KEY=VALUE`.
  Parsed<void> set(std::string_view assignment);
  /// Whether `entrant` can take all that is set.
  Parsed<void> check_for(const Entrant& entrant) const;
  /// "nodes=500 option.style=wild", in an order of its own. Empty if nothing is set.
  std::string text() const;
};

/// The numbers that an option may be.
struct OptionRange {
  bool whole = false;
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
};

/// Refuses an option that the entrant does not have. A program is taken to have any.
Parsed<OptionRange> option_range(const Entrant& entrant, std::string_view name);

}  // namespace inarow::bot
