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
  (step.is_first ? beginners_ : under_way_).join(connection, address);
  waiting_[connection] = {std::move(step), EventLoop::now()};
  start_steps();
}

void Handshakes::forget(std::uint64_t connection) {
  waiting_.erase(connection);
  beginners_.forget(connection);
  under_way_.forget(connection);
}

std::optional<std::uint64_t> Handshakes::take_next() {
  // Not all: a client can put the costly part off until its second step.
  const bool for_a_beginner = ++turns_ % 4 == 0;
  if (const auto next = (for_a_beginner ? beginners_ : under_way_).take()) return next;
  return (for_a_beginner ? under_way_ : beginners_).take();
}

// Two for each thread, so that none is idle while this one hands it the next.
void Handshakes::start_steps() {
  while (const auto connection = running_ < 2 * handshake_threads() ? take_next() : std::nullopt) {
    Waiting next = std::move(waiting_.at(*connection));
    forget(*connection);
    if (EventLoop::now() > next.since + longest_wait_for_a_turn) {
      on_too_late_(*connection);
      continue;
    }
    if (!workers_) workers_.emplace(handshake_threads(), Workers::Priority::low);
    ++running_;
    workers_->post([this, step = std::move(next.step)] {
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
