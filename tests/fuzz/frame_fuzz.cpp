// However a stream is cut into pieces, the decoder must find the same frames and the same error.
// Whatever is in those frames must be safe for a client to take from a server.
#include <cstdlib>
#include <string>
#include <vector>

#include "common/protocol/frame.hpp"
#include "common/session/game_tracker.hpp"
#include "common/session/sanitise.hpp"

namespace {

using namespace inarow;

constexpr std::size_t limit = 600;

struct Decoded {
  std::vector<std::string> frames;
  std::optional<FrameError> error;

  bool operator==(const Decoded&) const = default;
};

Decoded decode(std::string_view stream, std::size_t piece_size) {
  FrameDecoder decoder(limit);
  Decoded decoded;
  for (std::size_t at = 0; at < stream.size(); at += piece_size) {
    // A copy, so that ASan sees any use of a piece after it has gone.
    const std::string copy(stream.substr(at, piece_size));
    std::string_view piece = copy;
    for (auto frame = decoder.next(piece); !frame || *frame; frame = decoder.next(piece)) {
      if (!frame) return {decoded.frames, frame.error()};
      if ((*frame)->size() > limit) std::abort();
      decoded.frames.emplace_back(**frame);
    }
    if (!piece.empty()) std::abort();
  }
  return decoded;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view stream(reinterpret_cast<const char*>(data) + 1, size - 1);
  const Decoded whole = decode(stream, size);
  if (decode(stream, 1 + data[0]) != whole) std::abort();

  GameTracker tracker;
  for (const std::string& frame : whole.frames) {
    v1::ServerMessage message;
    if (!parse_frame(frame, message)) break;
    sanitise(message);
    if (!tracker.apply(message, {})) break;
  }
  return 0;
}
