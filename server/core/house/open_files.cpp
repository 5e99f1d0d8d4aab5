#include "server/core/house/open_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace inarow::server {
namespace {

/// Longer than any question waits for its answer.
constexpr Millis idle_file_time = std::chrono::minutes{10};

/// The size of the file or game that a question begins to send, if it does.
std::optional<std::uint64_t> declared_size(const v1::Study& study) {
  if (study.has_read() || study.has_write()) return study.ByteSizeLong();
  if (!study.has_read_piece() && !study.has_write_piece()) return std::nullopt;
  const v1::Piece& piece = study.has_read_piece() ? study.read_piece() : study.write_piece();
  return piece.offset() == 0 ? std::optional(piece.size()) : std::nullopt;
}

}  // namespace

bool is_about_files(const v1::Study& study) {
  return study.has_read() || study.has_write() || study.has_read_piece() ||
         study.has_write_piece() || study.has_more() || study.has_games() || study.has_game() ||
         study.has_explore();
}

Refusal file_not_open() {
  return {v1::ERROR_CODE_SUPERSEDED, "your file is not open: send it again"};
}

Refusable<std::uint64_t> OpenFiles::admit(ConnectionId asker, const std::string& holder,
                                          const v1::Study& study, std::uint64_t fresh,
                                          Instant now) {
  auto found = files_.find(asker);
  if (const auto size = declared_size(study)) {
    const bool is_saved = study.has_write() || study.has_write_piece();
    // Whatever was opened can be saved, though a message is less terse than some files.
    const std::int64_t most = limits_.file_bytes * (is_saved ? 2 : 1);
    if (std::cmp_greater(*size, most)) {
      return bad_request(
          fmt::format("this server takes files of up to {} bytes. Open a larger one on your own "
                      "computer, with inarow web",
                      most),
          {.cause = v1::CAUSE_TOO_LARGE, .most = most});
    }
    const auto part = is_saved ? &Entry::written : &Entry::read;
    const int kibibytes = std::max(64, static_cast<int>(*size >> 10U));
    const int held = found == files_.end() ? 0 : (found->second.*part).kibibytes;
    if (auto room = quotas_.check(holder, Demand().add(Held::file_kibibytes, kibibytes - held));
        !room && kibibytes > held) {
      room.error().details.most *= 1024;
      return tl::unexpected(room.error());
    }
    found = files_.try_emplace(asker, Entry{.number = fresh}).first;
    found->second.*
        part = {kibibytes, quotas_.claim(holder, Demand().add(Held::file_kibibytes, kibibytes))};
  }
  if (found == files_.end()) return tl::unexpected(file_not_open());
  idle_.set(asker, found->second.deadline, now + idle_file_time);
  return found->second.number;
}

std::optional<std::uint64_t> OpenFiles::close(ConnectionId asker) {
  const auto closed = files_.extract(asker);
  if (!closed) return std::nullopt;
  idle_.set(asker, closed.mapped().deadline, never);
  return closed.mapped().number;
}

}  // namespace inarow::server
