#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "bot/search/levels/factory.hpp"

/// The `json` engine protocol: one request a line, one cell or choice in reply. See
/// docs/bots/writing-a-bot.md.
namespace inarow::engine {

/// Far more than a 20x20 request with all its conveniences takes.
inline constexpr std::size_t longest_json_request = 65'536;

struct JsonRequest {
  /// Never over.
  Game game;
  Millis time;
  std::optional<std::uint64_t> nodes;
  std::optional<int> depth;
};

Parsed<JsonRequest> parse_json_request(std::string_view line);

/// `{"error":"..."}`
std::string json_error(const std::string& message);

/// Says `ready`, then answers each line until the input ends. A bad request is answered with
/// `{"error": "..."}`. `caps` limit every move, beside the request's own time.
/// Returns whether every request was good.
bool serve_json(std::istream& in, std::ostream& out, search::Player& player,
                const search::Limits& caps);

}  // namespace inarow::engine
