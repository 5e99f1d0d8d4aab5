#pragma once

#include <deque>
#include <thread>

#include "bot/load/probe.hpp"

namespace inarow::load {

/// Spectators of one game after another. They have a thread of their own, so that the time taken to
/// read their messages is not measured as the players' latency.
class Crowd {
 public:
  /// `on_ready` is posted to `home` once all are connected, and again each time all are watching.
  /// A failure is thrown there too.
  Crowd(EventLoop& home, Target target, int size, Task on_ready);
  ~Crowd();

  void watch(const GameId& id);

 private:
  struct Spectator {
    std::optional<Probe> probe;
    std::uint32_t plies = 0;
  };

  void admit_one();
  void on_message(Spectator& spectator, const v1::ServerMessage& message);

  EventLoop& home_;
  Target target_;
  int size_;
  Task on_ready_;
  EventLoop loop_;
  std::deque<Spectator> spectators_;
  GameId game_;
  int ready_ = 0;
  std::thread thread_;
};

}  // namespace inarow::load
