#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>

#include "common/text/parse.hpp"

/// What both engine protocols need in order to go on reading while a move is chosen.
namespace inarow::engine {

/// The next line that is not blank, cut just past `longest`. Any of `line_ends` ends it. This reads
/// the buffer and not the stream, which would flush an output that another thread may be writing.
inline std::optional<std::string> next_request(std::streambuf& in, std::size_t longest,
                                               std::string_view line_ends) {
  std::string line;
  for (int c = in.sbumpc(); c != std::streambuf::traits_type::eof(); c = in.sbumpc()) {
    if (line_ends.find(static_cast<char>(c)) == std::string_view::npos) {
      if (line.size() <= longest) line += static_cast<char>(c);
    } else if (trimmed(line).empty()) {
      line.clear();
    } else {
      return line;
    }
  }
  return trimmed(line).empty() ? std::nullopt : std::optional(line);
}

/// Chooses one move at a time on another thread, so that the end of the input is noticed meanwhile.
class BackgroundMove {
 public:
  /// The search must stop soon after `cancelled` is set.
  explicit BackgroundMove(std::atomic<bool>& cancelled) : cancelled_(cancelled) {}

  void start(std::function<void()> answer) {
    answered_ = std::async(std::launch::async, std::move(answer));
  }

  void wait() {
    if (answered_.valid()) answered_.get();
  }

  /// A move in progress gets `grace` more, so that a script piped in whole still has a considered
  /// answer.
  void finish(Millis grace) {
    cancelled_ = answered_.valid() && answered_.wait_for(grace) == std::future_status::timeout;
    wait();
    cancelled_ = false;
  }

 private:
  std::atomic<bool>& cancelled_;
  std::future<void> answered_;
};

}  // namespace inarow::engine
