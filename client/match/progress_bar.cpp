#include "client/match/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "common/cli/command_line.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr int bar_width = 20;
constexpr Millis between_lines = std::chrono::seconds{10};

bool can_redraw() {
  const char* const terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

int columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(int done, Instant now)
    : redraws_(can_redraw()), done_before_(done), started_(now), printed_at_(now) {}

void ProgressBar::show(const Progress& progress, Instant now) {
  if (!redraws_ && now < printed_at_ + between_lines) return;
  printed_at_ = now;
  const auto& [done, total, score, towards_verdict] = progress;
  const double share =
      std::min(1.0, std::max(towards_verdict.value_or(0), 1.0 * done / std::max(total, 1)));
  const auto filled = static_cast<std::size_t>(bar_width * share);
  std::string line =
      fmt::format("[{:.<{}}] {}/{}", std::string(filled, '#'), bar_width, done, total);
  if (done > done_before_ && !towards_verdict) {
    const auto left = between(started_, now) * (total - done) / (done - done_before_);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    line += fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
  }
  line += "  " + score;
  if (!redraws_) return cli::print_error(line);
  if (line == on_screen_) return;
  fmt::print(stderr, "\r{}\x1b[K", clipped(line, columns() - 1));
  on_screen_ = std::move(line);
}

void ProgressBar::clear() {
  if (!on_screen_.empty()) std::fputs("\r\x1b[K", stderr);
  on_screen_.clear();
}

}  // namespace inarow::client
