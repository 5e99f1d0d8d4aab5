#include "server/core/lobby/lobby_feed.hpp"

namespace inarow::server {
namespace {

constexpr Millis shortest_round{250};
constexpr Millis step_time{16};
constexpr int followers_a_step = 32;

std::size_t hash_of(const v1::Lobby& lobby) {
  return std::hash<std::string>()(lobby.SerializeAsString());
}

}  // namespace

v1::Lobby LobbyFeed::follow(const Connection& connection, Instant now) {
  if (followers_.empty()) next_step_ = next_round_ = now + shortest_round;
  v1::Lobby lobby = describe_(connection.abilities);
  followers_[{connection.abilities, connection.id}] = hash_of(lobby);
  return lobby;
}

void LobbyFeed::unfollow(const Connection& connection) {
  followers_.erase({connection.abilities, connection.id});
}

void LobbyFeed::expire(Instant now) {
  if (now < next_deadline()) return;
  if (served_ == Follower()) next_round_ = now + shortest_round;
  auto at = followers_.upper_bound(served_);
  if (at != followers_.end()) {
    const Abilities abilities = at->first.first;
    v1::Lobby lobby = describe_(abilities);
    const std::size_t hash = hash_of(lobby);
    std::vector<ConnectionId> behind;
    for (int count = 0;
         count < followers_a_step && at != followers_.end() && at->first.first == abilities;
         ++count, ++at) {
      if (std::exchange(at->second, hash) != hash) behind.push_back(at->first.second);
      served_ = at->first;
    }
    if (!behind.empty()) *effects_.send({}, std::move(behind)).mutable_lobby() = std::move(lobby);
  }
  next_step_ = now + step_time;
  if (at != followers_.end()) return;
  served_ = {};
  next_step_ = std::max(next_step_, next_round_);
}

}  // namespace inarow::server
