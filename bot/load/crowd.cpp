#include "bot/load/crowd.hpp"

#include "common/protocol/requests.hpp"

namespace inarow::load {

Crowd::Crowd(EventLoop& home, Target target, int size, Task on_ready)
    : home_(home), target_(std::move(target)), size_(size), on_ready_(std::move(on_ready)) {
  thread_ = std::thread([this] {
    try {
      constexpr int arriving_at_once = 64;
      for (int i = 0; i < arriving_at_once; ++i) admit_one();
      loop_.run();
    } catch (const std::exception&) {
      home_.post([failure = std::current_exception()] { std::rethrow_exception(failure); });
    }
  });
}

Crowd::~Crowd() {
  loop_.post([this] { loop_.stop(); });
  thread_.join();
}

void Crowd::admit_one() {
  if (std::ssize(spectators_) == size_) return;
  Spectator& spectator = spectators_.emplace_back();
  spectator.probe.emplace(loop_, target_, "", "", [this, &spectator](const auto& message) {
    on_message(spectator, message);
  });
}

void Crowd::watch(const GameId& id) {
  loop_.post([this, id] {
    game_ = id;
    v1::ClientMessage request = requests::watch(id);
    for (Spectator& spectator : spectators_) spectator.probe->ask(request);
  });
}

void Crowd::on_message(Spectator& spectator, const v1::ServerMessage& message) {
  if (message.has_moved()) {
    expect(message.moved().ply() == ++spectator.plies, "a spectator hears each move in order");
  } else if (message.has_welcome() || message.has_game()) {
    expect(message.game().id() == game_, "a spectator gets the game that they asked for");
    spectator.plies = message.game().moves_size();
    admit_one();
    if (++ready_ % size_ == 0) home_.post(on_ready_);
  }
}

}  // namespace inarow::load
