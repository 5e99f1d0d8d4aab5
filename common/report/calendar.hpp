#pragma once

#include <cstdint>
#include <string>

#include "common/protocol/wire.hpp"

/// Tournaments as an iCalendar file (RFC 5545).
namespace inarow {

/// The time at which it started, or else that which was announced, or else 0.
std::int64_t start_of(const v1::TournamentSummary& event);

/// `page` is the link to the server's page, or empty. An event without a `start_of` is left out,
/// and a calendar of no events is refused, since the standard has no such thing.
Refusable<std::string> calendar_of(const v1::Tournament& tournament, const std::string& page,
                                   std::int64_t now_unix_ms);
Refusable<std::string> calendar_of(const v1::Season& season, const std::string& page,
                                   std::int64_t now_unix_ms);

}  // namespace inarow
