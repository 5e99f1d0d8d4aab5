#include "common/protocol/frame.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/stubs/common.h>

#include <tuple>

namespace inarow {

void append_frame(std::string& bytes, const google::protobuf::MessageLite& message) {
  using google::protobuf::io::CodedOutputStream;
  const auto length = static_cast<std::uint32_t>(message.ByteSizeLong());
  const std::size_t start = bytes.size();
  bytes.resize(start + CodedOutputStream::VarintSize32(length) + length);
  auto* const target = reinterpret_cast<std::uint8_t*>(bytes.data() + start);
  std::ignore = message.SerializeWithCachedSizesToArray(
      CodedOutputStream::WriteVarint32ToArray(length, target));
}

std::string framed(const google::protobuf::MessageLite& message) {
  std::string bytes;
  append_frame(bytes, message);
  return bytes;
}

bool parse_frame(std::string_view payload, google::protobuf::MessageLite& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Otherwise a peer could fill standard error with the library's complaints about its strings.
  [[maybe_unused]] static const auto replaced = google::protobuf::SetLogHandler(nullptr);
#endif
  return message.ParseFromArray(payload.data(), static_cast<int>(payload.size()));
}

tl::expected<std::optional<std::string_view>, FrameError> FrameDecoder::next(
    std::string_view& input) {
  if (!in_payload_ && !pieces_.empty()) std::string().swap(pieces_);
  while (!in_payload_) {
    if (input.empty()) return std::nullopt;
    if (length_bits_ > 28) return tl::unexpected(FrameError::bad_length);
    const auto byte = static_cast<std::uint8_t>(input.front());
    input.remove_prefix(1);
    length_ |= std::uint64_t{byte & 0x7FU} << length_bits_;
    length_bits_ += 7;
    if (length_ > max_frame_bytes_) return tl::unexpected(FrameError::too_large);
    in_payload_ = byte < 0x80;
  }

  std::string_view payload = input.substr(0, length_ - pieces_.size());
  input.remove_prefix(payload.size());
  if (payload.size() < length_) {
    pieces_ += payload;
    if (pieces_.size() < length_) return std::nullopt;
    payload = pieces_;
  }
  length_ = 0;
  length_bits_ = 0;
  in_payload_ = false;
  return payload;
}

}  // namespace inarow
