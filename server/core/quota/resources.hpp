#pragma once

#include <array>
#include <cstdint>

#include "server/model/rows.hpp"

/// All that is finite in the core, and that one address could otherwise take from everyone else.
/// Connections and time on the game thread are the gateway's to share, in
/// server/gateway/address_budget.hpp.
namespace inarow::server {

/// What an address holds for a while, and then gives back.
enum class Held : std::uint8_t {
  /// Seats in games, and places in the queue for one: seeks, invitations and tournament waits.
  games,
  slow_games,
  /// Those open to anyone, which are the lobby's rows.
  seeks,
  computer_games,
  /// As `thinking_load` counts it.
  computer_time,
  /// Games between two of its own players on whose positions the computer keeps silent. Beyond its
  /// share they are played all the same, or it could silence the computer on every opening.
  guarded_games,
  tournaments,
  /// Open ones.
  reports,
  /// Open ones to the computer, and those of them that carry a file.
  questions,
  files,
  /// Of the files that the computer keeps open for its connections.
  file_kibibytes,
};

inline constexpr std::size_t held_kinds = static_cast<std::size_t>(Held::file_kibibytes) + 1;

/// What an address uses up for good, and may therefore take only at a rate. The numbers are stored.
enum class Spent : std::uint8_t { names = 0, names_in_the_long_run = 1, kilobytes = 2 };

static_assert(static_cast<int>(Spent::kilobytes) + 1 == SpendingRow::kinds);

/// So much of each thing that can be held.
class Demand {
 public:
  Demand& add(Held kind, int amount = 1) {
    amounts_.at(static_cast<std::size_t>(kind)) += amount;
    return *this;
  }
  void add(const Demand& more, int times) {
    for (std::size_t kind = 0; kind < held_kinds; ++kind) {
      amounts_[kind] += times * more.amounts_[kind];
    }
  }

  int operator[](Held kind) const { return amounts_.at(static_cast<std::size_t>(kind)); }
  bool operator==(const Demand&) const = default;

 private:
  std::array<int, held_kinds> amounts_{};
};

/// The most that each thing adds to either database, with its indexes, in kilobytes.
namespace stored_size {

/// With its first device.
inline constexpr double name = 0.8;
inline constexpr double device = 0.3;
inline constexpr double contact = 0.1;
/// Beyond its words.
inline constexpr double report = 0.3;
inline constexpr double game = 0.6;
inline constexpr double move = 0.012;
/// A player's first game under some rules.
inline constexpr double score = 0.3;
/// Beyond its description, and its openings, which take as much as `move` for each move and for
/// each of them.
inline constexpr double tournament = 2;
/// With their attendance, removal and arena score, or for a ladder each version of their program.
inline constexpr double entrant = 0.6;
/// Beyond its note.
inline constexpr double ruling = 0.2;
inline constexpr double round = 0.2;
inline constexpr double pairing = 0.01;
/// What a game adds to its tournament's standings.
inline constexpr double result = 0.4;

}  // namespace stored_size

}  // namespace inarow::server
