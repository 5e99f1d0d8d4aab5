#pragma once

#include <string_view>

#include "common/io/address/subnet.hpp"
#include "server/model/effects.hpp"

/// The server's log, through spdlog to standard error. It is silent until `open_journal`, so a
/// server embedded in the client never writes on the player's screen. Tokens, codes and the ids of
/// private games are never logged.
namespace inarow::server {

enum class LogLevel : std::uint8_t { debug, info, warning, error, off };

/// As JSON, each line is an object with `time`, `level` and `message`.
enum class LogFormat : std::uint8_t { text, json };

Parsed<LogLevel> parse_log_level(std::string_view text);
Parsed<LogFormat> parse_log_format(std::string_view text);
void open_journal(LogLevel level, LogFormat format = LogFormat::text);

void journal(LogLevel level, std::string_view line);

/// Logs what is worth telling of the core's writes: names, and the ends of games.
void journal(const Effects& effects);
void journal_goodbye(const Origin& origin, const Refusal& cause);

}  // namespace inarow::server
