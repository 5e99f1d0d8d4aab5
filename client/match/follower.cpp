#include "client/match/follower.hpp"

#include <stdexcept>

#include "common/cli/command_line.hpp"

namespace inarow::client {

Follower::Follower(EventLoop& loop, const ClientOptions& options, const std::string& id,
                   Callbacks callbacks)
    : callbacks_(std::move(callbacks)), client_(loop, *this, options) {
  client_.session().follow(id, [this](const Refusal& refusal) {
    if (refusal.code != v1::ERROR_CODE_NO_SUCH_TOURNAMENT) return on_failed(refusal);
    callbacks_.on_over();
  });
}

void Follower::on_passed_over(const std::string& text) { cli::print_error("inarow: " + text); }

void Follower::on_failed(const Refusal& cause) { throw std::runtime_error(cause.reason); }

void Follower::on_tournament(const v1::TournamentSummary& summary) {
  is_over(summary) ? callbacks_.on_over() : callbacks_.on_changed(summary);
}

}  // namespace inarow::client
