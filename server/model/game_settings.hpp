#pragma once

#include <fmt/format.h>

#include "common/protocol/wire.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// To pass over a setting would be to start another game than the one that was asked for.
inline tl::unexpected<Refusal> unknown_setting() {
  return bad_request("a setting is from a later version than this server: leave it out");
}

/// The settings that a client asks for, with the usual grace if it names none.
inline Refusable<Settings> read_settings(const v1::Settings& settings, const Limits& limits) {
  const Millis shortest_grace = std::min(Millis{100}, limits.grace);
  auto read = wire::read(settings);
  if (!read) return read;
  v1::Settings known = wire::write(*read);
  if (!settings.has_clock()) known.clear_clock();
  if (has_more_than(settings, known)) return unknown_setting();
  if (read->grace == Millis::zero()) {
    read->grace = limits.grace;
  } else if (read->grace < shortest_grace || read->grace > limits.longest_grace) {
    return refuse(v1::ERROR_CODE_BAD_CLOCK,
                  fmt::format("the grace must be from {} to {}", format_duration(shortest_grace),
                              format_duration(limits.longest_grace)));
  }
  return read;
}

/// The same, for a private game.
inline Refusable<Settings> checked_invitation(const v1::Settings& settings, const Limits& limits) {
  auto read = read_settings(settings, limits);
  if (read && read->rated)
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "a private game cannot be rated");
  return read;
}

/// The same, for a seek or a tournament. It is `friendly` if it is a casual challenge to the house.
inline Refusable<Settings> checked_settings(const v1::Settings& settings, const Limits& limits,
                                            bool friendly = false) {
  if (settings.best_of() != 0) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "only an invitation can be a best of several games");
  }
  if (settings.start().empty() || friendly) return read_settings(settings, limits);
  return refuse(
      v1::ERROR_CODE_NOT_ALLOWED,
      "only an invitation, or a casual game with the computer, can start from given moves");
}

}  // namespace inarow::server
