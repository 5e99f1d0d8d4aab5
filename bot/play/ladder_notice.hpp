#pragma once

#include <functional>
#include <string>

#include "common/remote/client.hpp"

namespace inarow::bot {

/// Tells the ladder behind a code, if it is a ladder's, that a version could not be started. It has
/// a shared connection of its own, so a version that still plays under that name is not disturbed.
class LadderNotice final : private SessionObserver {
 public:
  /// `on_done` hears whether a ladder was told, and must not destroy this.
  LadderNotice(EventLoop& loop, const ClientOptions& options, std::string version,
               std::function<void(bool)> on_done);

 private:
  void on_failed(const Refusal& /*cause*/) override { on_done_(false); }
  void on_tournament_known(const Session::Reply& reply);
  void finish(bool told);

  std::string code_;
  std::string version_;
  std::function<void(bool)> on_done_;
  Client client_;
};

}  // namespace inarow::bot
