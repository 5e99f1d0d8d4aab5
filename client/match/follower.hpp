#pragma once

#include <functional>

#include "common/remote/client.hpp"

namespace inarow::client {

/// Watches all the games of a tournament as a guest, across outages. A failure is thrown.
class Follower final : private SessionObserver {
 public:
  struct Callbacks {
    /// Once at the start, and then at each change, until the end.
    std::function<void(const v1::TournamentSummary&)> on_changed;
    std::function<void()> on_over;
  };

  Follower(EventLoop& loop, const ClientOptions& options, const std::string& id,
           Callbacks callbacks);

  void add_observer(GameObserver& observer) { client_.session().add_observer(observer); }

 private:
  void on_passed_over(const std::string& text) override;
  void on_failed(const Refusal& cause) override;
  void on_tournament(const v1::TournamentSummary& summary) override;

  Callbacks callbacks_;
  Client client_;
};

}  // namespace inarow::client
