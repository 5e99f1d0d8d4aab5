#include "server/monitoring/journal.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <array>

#include "common/text/json.hpp"
#include "common/text/unicode.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {
namespace {

// In the order of LogLevel.
constexpr std::array<std::string_view, 5> level_names{"debug", "info", "warning", "error", "off"};
constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                            spdlog::level::err, spdlog::level::off};

/// A line's message as a JSON string.
class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    const std::string text =
        json_line(nlohmann::json(printable({line.payload.data(), line.payload.size()})));
    out.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("inarow", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    made.set_level(spdlog::level::off);
    return made;
  }();
  return instance;
}

/// For lines that clients can cause at will. Past a rate they count as debug, so that no client can
/// fill the disk with them, or stall the server on a full pipe.
spdlog::level::level_enum rationed_info() {
  thread_local Allowance lines;
  return lines.take({120, std::chrono::minutes{1}}, std::chrono::steady_clock::now())
             ? spdlog::level::info
             : spdlog::level::debug;
}

void note(const PlayerRow& player) {
  logger().log(rationed_info(), "{} {} is player {}", player.bot ? "bot" : "name", player.name.text,
               static_cast<std::uint32_t>(player.id));
}

void note(const FinishedGameRow& row) {
  // One line a game is too many for a busy server, so it has to be asked for.
  if (!logger().should_log(spdlog::level::debug)) return;
  const GameHeader& game = row.game.header;
  logger().debug("game {} ({}) of players {} and {} ended after {} moves: {}, {}",
                 game.is_private ? "(private)" : game.id, game.settings.describe(),
                 static_cast<std::uint32_t>(game.seats.a.player),
                 static_cast<std::uint32_t>(game.seats.b.player), row.game.moves.size(),
                 to_string(row.ending.result), to_string(row.ending.reason));
}

// The gateway logs the operator's orders, in the words of their replies.
void note(const ActionRow& action) {
  if (!action.by || !action.subject) return;
  logger().log(rationed_info(), "moderator: player {} gave the order {} on player {}",
               static_cast<std::uint32_t>(*action.by), action.verb,
               static_cast<std::uint32_t>(*action.subject));
}

void note(const ReportRow& report) {
  if (!report.is_open()) return;
  logger().log(rationed_info(), "report {} is about player {}", report.number,
               static_cast<std::uint32_t>(report.subject));
}

}  // namespace

Parsed<LogLevel> parse_log_level(std::string_view text) {
  if (const auto level = named<LogLevel>(level_names, ascii_lower(text))) return *level;
  return tl::unexpected(in_quotes(text) + " is not debug, info, warning, error or off");
}

Parsed<LogFormat> parse_log_format(std::string_view text) {
  const std::string name = ascii_lower(text);
  if (name == "text" || name == "json") return name == "json" ? LogFormat::json : LogFormat::text;
  return tl::unexpected(in_quotes(text) + " is not text or json");
}

void open_journal(LogLevel level, LogFormat format) {
  if (format == LogFormat::json) {
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<JsonMessage>('*').set_pattern(
        R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})");
    logger().set_formatter(std::move(formatter));
  }
  logger().set_level(levels[static_cast<std::size_t>(level)]);
}

void journal(LogLevel level, std::string_view line) {
  logger().log(levels[static_cast<std::size_t>(level)], line);
}

void journal(const Effects& effects) {
  for (const Write& write : effects.writes) {
    if (const auto* player = std::get_if<PlayerRow>(&write)) note(*player);
    if (const auto* game = std::get_if<FinishedGameRow>(&write)) note(*game);
    if (const auto* action = std::get_if<ActionRow>(&write)) note(*action);
    if (const auto* report = std::get_if<ReportRow>(&write)) note(*report);
  }
}

void journal_goodbye(const Origin& origin, const Refusal& cause) {
  const bool routine = cause.code == v1::ERROR_CODE_SHUTTING_DOWN;
  logger().log(routine ? spdlog::level::debug : rationed_info(), "closed connection from {}: {}",
               origin.address, cause.reason);
}

}  // namespace inarow::server
