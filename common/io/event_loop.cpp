#include "common/io/event_loop.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <sys/resource.h>

#include <list>
#include <thread>
#include <vector>

namespace inarow {
namespace {

struct SignalWatch {
  SignalWatch(asio::io_context& context, std::function<void(int)> on_signal)
      : signals(context), handler(std::move(on_signal)) {}

  void wait() {
    signals.async_wait([this](const asio::error_code& error, int number) {
      if (error) return;
      wait();
      handler(number);
    });
  }

  asio::signal_set signals;
  std::function<void(int)> handler;
};

void give_way() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, 10);
#endif
}

}  // namespace

struct EventLoop::Parts {
  /// Other threads may post to it, but only its own touches sockets and timers.
  asio::io_context context{ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  std::list<SignalWatch> watches;
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  const auto keep_running = asio::make_work_guard(parts_->context);
  parts_->context.run();
  parts_->context.restart();
}

void EventLoop::stop() { parts_->context.stop(); }
void EventLoop::post(Task task) { asio::post(parts_->context, std::move(task)); }
asio::io_context& EventLoop::context() { return parts_->context; }

void EventLoop::on_signals(std::initializer_list<int> signals, std::function<void(int)> handler) {
  SignalWatch& watch = parts_->watches.emplace_back(parts_->context, std::move(handler));
  for (const int number : signals) watch.signals.add(number);
  watch.wait();
}

struct Timer::Parts {
  Parts(asio::io_context& context, Task on_time) : timer(context), task(std::move(on_time)) {}

  asio::steady_timer timer;
  Task task;
  Instant deadline = never;
};

Timer::Timer(EventLoop& loop, Task task)
    : parts_(std::make_shared<Parts>(loop.context(), std::move(task))) {}

Timer::~Timer() = default;

void Timer::set(Instant deadline) {
  parts_->deadline = deadline;
  if (deadline == never) return;
  parts_->timer.expires_at(deadline);
  parts_->timer.async_wait([weak = std::weak_ptr(parts_)](const asio::error_code& error) {
    const auto parts = weak.lock();
    // A wait that had already completed cannot be cancelled, so the deadline has the last word.
    if (error || !parts || EventLoop::now() < parts->deadline) return;
    parts->deadline = never;
    parts->task();
  });
}

void Timer::no_later_than(Instant deadline) {
  if (deadline < parts_->deadline) set(deadline);
}

struct Workers::Parts {
  asio::io_context context;
  std::vector<std::thread> threads;
};

Workers::Workers(int threads, Priority priority) : parts_(std::make_unique<Parts>()) {
  for (; threads > 0; --threads) {
    parts_->threads.emplace_back([&context = parts_->context, priority] {
      if (priority == Priority::low) give_way();
      const auto keep_running = asio::make_work_guard(context);
      context.run();
    });
  }
}

Workers::~Workers() {
  parts_->context.stop();
  for (std::thread& thread : parts_->threads) thread.join();
}

void Workers::post(Task task) { asio::post(parts_->context, std::move(task)); }

}  // namespace inarow
