#pragma once

#include <google/protobuf/message_lite.h>
#include <tl/expected.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

/// Appends `message` to `bytes` in protobuf's delimited form: its length as a varint, then itself.
void append_frame(std::string& bytes, const google::protobuf::MessageLite& message);

std::string framed(const google::protobuf::MessageLite& message);

/// Reads one frame's payload into `message`; false if it is not such a message.
bool parse_frame(std::string_view payload, google::protobuf::MessageLite& message);

enum class FrameError : std::uint8_t { too_large, bad_length };

/// Cuts a stream of bytes into frames. It holds at most one frame's payload, and copies only those
/// that arrive in pieces.
class FrameDecoder {
 public:
  explicit FrameDecoder(std::size_t max_frame_bytes) : max_frame_bytes_(max_frame_bytes) {}

  /// Takes bytes off the front of `input` until a frame is whole, and returns its payload, which
  /// stays valid until the next call. Returns nothing once `input` is used up. After an error the
  /// stream cannot be followed any further.
  tl::expected<std::optional<std::string_view>, FrameError> next(std::string_view& input);

 private:
  std::size_t max_frame_bytes_;
  std::uint64_t length_ = 0;
  int length_bits_ = 0;
  bool in_payload_ = false;
  std::string pieces_;
};

}  // namespace inarow
