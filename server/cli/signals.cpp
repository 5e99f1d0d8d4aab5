#include "server/cli/signals.hpp"

#include <csignal>
#include <utility>

namespace inarow::server {

Signals::Signals() {
  loop_.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int number) {
    const std::lock_guard lock(mutex_);
    (number == SIGHUP ? reload_ : stop_) = true;
    changed_.notify_all();
    if (forward_) forward_();
  });
  thread_ = std::thread([this] { loop_.run(); });
}

Signals::~Signals() {
  loop_.post([this] { loop_.stop(); });
  thread_.join();
}

bool Signals::stop_wanted() {
  const std::lock_guard lock(mutex_);
  return stop_;
}

void Signals::pause(Millis time) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, time, [this] { return stop_; });
}

bool Signals::take_reload() {
  const std::lock_guard lock(mutex_);
  return std::exchange(reload_, false);
}

std::shared_ptr<void> Signals::forward_to(EventLoop& loop, Task task) {
  const std::lock_guard lock(mutex_);
  forward_ = [&loop, task = std::move(task)] { loop.post(task); };
  forward_();
  return {nullptr, [this](void* /*nothing*/) {
            const std::lock_guard held(mutex_);
            forward_ = nullptr;
          }};
}

}  // namespace inarow::server
