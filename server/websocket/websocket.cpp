#include "server/websocket/websocket.hpp"

#include <fmt/format.h>
#include <websocketpp/extensions/permessage_deflate/disabled.hpp>
#include <websocketpp/http/request.hpp>
#include <websocketpp/http/response.hpp>
#include <websocketpp/message_buffer/alloc.hpp>
#include <websocketpp/message_buffer/message.hpp>
#include <websocketpp/processors/hybi13.hpp>
#include <websocketpp/random/none.hpp>

#include <array>

#include "common/text/unicode.hpp"
#include "server/websocket/json_mapping.hpp"

namespace inarow::server {
namespace {

namespace ws = websocketpp;
namespace opcode = ws::frame::opcode;

/// All that the library's framing needs, without its sockets, threads or log.
struct LibraryConfig {
  // NOLINTBEGIN(readability-identifier-naming)
  using request_type = ws::http::parser::request;
  using response_type = ws::http::parser::response;
  using message_type = ws::message_buffer::message<ws::message_buffer::alloc::con_msg_manager>;
  using con_msg_manager_type = ws::message_buffer::alloc::con_msg_manager<message_type>;
  using rng_type = ws::random::none::int_generator<std::uint32_t>;
  using permessage_deflate_type = ws::extensions::permessage_deflate::disabled<LibraryConfig>;
  // NOLINTEND(readability-identifier-naming)
  static constexpr std::size_t max_message_size = 0;
  static constexpr bool enable_extensions = false;
};

std::string frame_of(opcode::value kind, std::string_view payload) {
  std::string bytes =
      ws::frame::prepare_header(ws::frame::basic_header(kind, payload.size(), true, false),
                                ws::frame::extended_header(payload.size()));
  return bytes += payload;
}

ws::close::status::value status_for(v1::ErrorCode code) {
  switch (code) {
    case v1::ERROR_CODE_BAD_FRAME: return ws::close::status::protocol_error;
    case v1::ERROR_CODE_FRAME_TOO_LARGE: return ws::close::status::message_too_big;
    case v1::ERROR_CODE_SHUTTING_DOWN: return ws::close::status::going_away;
    case v1::ERROR_CODE_SERVER_ERROR: return ws::close::status::internal_endpoint_error;
    default: return ws::close::status::policy_violation;
  }
}

}  // namespace

struct WebSocket::Parts {
  LibraryConfig::rng_type no_masks;
  ws::processor::hybi13<LibraryConfig> reader{
      false, true, std::make_shared<LibraryConfig::con_msg_manager_type>(), no_masks};
  /// Since the last message, with the frames' headers: a fragment may be empty.
  std::size_t bytes_read = 0;
  std::string payload;
  bool had_bad_text = false;
};

WebSocket::WebSocket(std::size_t max_message_bytes) : parts_(std::make_unique<Parts>()) {
  parts_->reader.set_max_message_size(max_message_bytes);
}

WebSocket::~WebSocket() = default;

Refusable<std::optional<WebSocket::Arrival>> WebSocket::next(std::string_view& input) {
  auto& reader = parts_->reader;
  const auto refuse_frame = [this](std::error_code error) {
    parts_->had_bad_text = error == ws::processor::error::invalid_utf8;
    return refuse(v1::ERROR_CODE_BAD_FRAME, "a bad WebSocket frame: " + error.message());
  };
  std::string().swap(parts_->payload);
  while (!reader.ready()) {
    if (input.empty()) return std::nullopt;
    // The library unmasks in place.
    std::array<char, 512> piece;
    const std::size_t size = input.copy(piece.data(), piece.size());
    std::error_code error;
    const std::size_t used =
        reader.consume(reinterpret_cast<std::uint8_t*>(piece.data()), size, error);
    input.remove_prefix(used);
    const std::size_t most = reader.get_max_message_size();
    parts_->bytes_read += used;
    if (error == ws::processor::error::message_too_big ||
        parts_->bytes_read > 2 * most + piece.size()) {
      return refuse(v1::ERROR_CODE_FRAME_TOO_LARGE,
                    fmt::format("a message may hold {} bytes", most));
    }
    if (error) return refuse_frame(error);
  }
  const auto message = reader.get_message();
  std::string& payload = parts_->payload = std::move(message->get_raw_payload());
  const bool is_text = message->get_opcode() == opcode::text;
  // The library overlooks a last character that is cut short before an empty fragment, and leaves a
  // close frame's reason to us.
  const bool has_reason = message->get_opcode() == opcode::close && payload.size() > 2;
  if ((is_text || has_reason) && !ws::utf8_validator::validate(payload.substr(is_text ? 0 : 2))) {
    return refuse_frame(ws::processor::error::invalid_utf8);
  }
  switch (message->get_opcode()) {
    case opcode::ping: return Arrival{Arrival::Kind::ping, payload};
    case opcode::pong: return Arrival{Arrival::Kind::pong};
    case opcode::close: return Arrival{Arrival::Kind::close};
    default: break;
  }
  parts_->bytes_read = 0;
  if (form_ == Form::undecided) form_ = is_text ? Form::text : Form::binary;
  if (is_text) {
    auto bytes = client_message_from_json(payload);
    if (!bytes) {
      return refuse(v1::ERROR_CODE_BAD_FRAME, "that is no ClientMessage in JSON: " + bytes.error());
    }
    payload = std::move(*bytes);
  }
  return Arrival{Arrival::Kind::message, payload};
}

std::string WebSocket::accept_for(std::string_view key) {
  const std::string text = std::string(key) + ws::processor::constants::handshake_guid;
  std::array<unsigned char, 20> digest{};
  ws::sha1::calc(text.data(), text.size(), digest.data());
  return ws::base64_encode(digest.data(), digest.size());
}

std::string WebSocket::frame(Form form, std::string_view message) {
  return form == Form::text ? frame_of(opcode::text, server_message_to_json(message))
                            : frame_of(opcode::binary, message);
}

std::string WebSocket::pong(std::string_view payload) { return frame_of(opcode::pong, payload); }

std::string WebSocket::close(const std::optional<Refusal>& cause) const {
  auto status = cause ? status_for(cause->code) : ws::close::status::normal;
  if (parts_->had_bad_text) status = ws::close::status::invalid_payload;
  std::string payload{static_cast<char>(status >> 8U), static_cast<char>(status & 0xFFU)};
  std::string_view reason = cause ? std::string_view(cause->reason) : "";
  // Whole characters only, with room for the longest.
  while (!reason.empty() && payload.size() + 4 <= ws::frame::limits::payload_size_basic) {
    append_character(payload, take_character(reason));
  }
  return frame_of(opcode::close, payload);
}

}  // namespace inarow::server
