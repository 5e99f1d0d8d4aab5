#include "client/model/server_connection.hpp"

namespace inarow::client {

void ServerConnection::request(v1::ClientMessage message, OnAccepted on_accepted) {
  request(session(), std::move(message),
          [this, then = std::move(on_accepted)](const Session::Reply& reply) {
            if (!reply) return give_up(reply.error());
            if (then) then(**reply);
          });
}

void ServerConnection::request(Session& by, v1::ClientMessage message, Session::OnReply on_reply) {
  ++unanswered_;
  by.request(std::move(message), [this, then = std::move(on_reply)](const Session::Reply& reply) {
    --unanswered_;
    changed();
    then(reply);
  });
}

Session::OnReply ServerConnection::awaited(Task on_accepted) {
  ++unanswered_;
  return [this, then = std::move(on_accepted)](const Session::Reply& reply) {
    --unanswered_;
    changed();
    if (reply && then) then();
  };
}

std::vector<Ruleset> ServerConnection::site_games() const {
  std::vector<Ruleset> games;
  for (const v1::Welcome::Preset& preset : site().games()) {
    if (const auto rules = wire::read(preset.ruleset())) games.push_back(*rules);
  }
  return games;
}

Ruleset ServerConnection::default_game() const {
  const std::vector<Ruleset> games = site_games();
  return games.empty() ? Ruleset() : games.front();
}

void ServerConnection::give_up(const Refusal& refusal) {
  if (!goal_met_) return fail(refusal);
  presenter_.on_refused(refusal);
  changed();
}

void ServerConnection::fail(const Refusal& cause) {
  failure_ = cause.reason.empty() ? "the server refused, and gave no reason" : cause.reason;
  session().stop();
  changed();
}

}  // namespace inarow::client
