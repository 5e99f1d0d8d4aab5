#include "server/gateway/handshakes.hpp"

#include <thread>

namespace inarow::server {
namespace {

/// Our clients wait 10 s.
constexpr Millis longest_wait_for_a_turn{8000};

/// One core is left to the game thread.
int handshake_threads() {
  static const int count =
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, 8);
  return count;
}

}  // namespace

void Handshakes::add(std::uint64_t connection, const std::string& address, HandshakeStep step) {
  if (step.is_first) {
    beginners_.join(connection, address);
  } else {
    under_way_.push_back(connection);
  }
  waiting_[connection] = {std::move(step), EventLoop::now()};
  start_steps();
}

void Handshakes::forget(std::uint64_t connection) {
  waiting_.erase(connection);
  beginners_.forget(connection);
}

std::optional<std::uint64_t> Handshakes::take_next() {
  if (under_way_.empty()) return beginners_.take();
  const std::uint64_t connection = under_way_.front();
  under_way_.pop_front();
  return connection;
}

// Two for each thread, so that none is idle while this one hands it the next.
void Handshakes::start_steps() {
  while (const auto connection = running_ < 2 * handshake_threads() ? take_next() : std::nullopt) {
    auto next = waiting_.extract(*connection);
    beginners_.forget(*connection);
    if (!next) continue;
    if (EventLoop::now() > next.mapped().since + longest_wait_for_a_turn) {
      on_too_late_(*connection);
      continue;
    }
    if (!workers_) workers_.emplace(handshake_threads(), Workers::Priority::low);
    ++running_;
    workers_->post([this, step = std::move(next.mapped().step)] {
      step.work();
      loop_.post([this, follow_up = step.follow_up] {
        --running_;
        follow_up();
        start_steps();
      });
    });
  }
}

}  // namespace inarow::server
