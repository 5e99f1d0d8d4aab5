#include "bot/engine/gomocup/serve.hpp"

#include <atomic>
#include <istream>
#include <ostream>

#include "bot/engine/conversation.hpp"
#include "bot/engine/gomocup/brain.hpp"

namespace inarow::engine {
namespace {

using gomocup::Brain;

/// An engine must be gone within a second of `END`. Half of that is left to a move in progress.
constexpr Millis grace{500};

}  // namespace

int serve_gomocup(std::istream& in, std::ostream& out, const search::PlayerOptions& options,
                  const search::Limits& caps) {
  std::atomic<bool> cancelled = false;
  Brain brain(options, {caps.time, caps.nodes, &cancelled});
  const auto say = [&out](const std::string& answer) { out << answer << '\n' << std::flush; };

  BackgroundMove thinking(cancelled);
  while (const auto line = next_request(*in.rdbuf(), Brain::longest_line, "\r\n")) {
    const std::string command = ascii_lower(trimmed(*line));
    if (command == "end") break;
    if (command == "yxstop") {
      thinking.finish(Millis::zero());
      continue;
    }
    thinking.wait();
    if (const auto answer = brain.hear(*line)) say(*answer);
    if (!out) break;
    if (brain.owes_move()) thinking.start([&] { say(brain.move()); });
  }
  thinking.finish(grace);
  return out && !brain.has_refused() ? 0 : 1;
}

}  // namespace inarow::engine
