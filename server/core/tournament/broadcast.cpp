#include "server/core/tournament/broadcast.hpp"

namespace inarow::server {
namespace {

/// About a hundred new games.
constexpr std::int64_t helping_bytes = 16 << 10;

}  // namespace

void Broadcast::add_game(Table& table, Instant now) {
  const int number = next_number_++;
  table.gallery = &gallery_;
  table.number_in_gallery = numbers_[table.id()] = number;
  by_number_[number] = table.id();

  // Whoever has room has been shown all the games before this one.
  std::vector<ConnectionId> audience;
  for (auto& [id, follower] : gallery_.followers) {
    if (follower.room <= 0) continue;
    follower.next = next_number_;
    if (!table.side_of(roster_.find(id)->account)) audience.push_back(id);
  }
  if (audience.empty()) return;
  v1::ServerMessage& message = effects_.send({}, audience);
  *message.mutable_game() = games_.audience.snapshot(table, nullptr, now);
  const std::size_t bytes = message.ByteSizeLong();
  for (const ConnectionId id : audience) spend(id, gallery_.followers.at(id), bytes);
}

bool Broadcast::remove_game(const GameId& id) {
  const auto entry = numbers_.extract(id);
  return entry && by_number_.erase(entry.mapped()) > 0;
}

void Broadcast::add_follower(Connection& connection, std::uint32_t request, Instant now) {
  const Gallery::Follower newcomer{.request = request, .answer_at = next_number_};
  if (gallery_.followers.emplace(connection.id, newcomer).second) return send_more(connection, now);
  Gallery::Follower again = newcomer;
  answer(connection.id, again);
}

void Broadcast::remove_follower(ConnectionId id) {
  if (auto follower = gallery_.followers.extract(id)) answer(id, follower.mapped());
}

void Broadcast::send_more(Connection& connection, Instant now) {
  Gallery::Follower& follower = gallery_.followers.at(connection.id);
  follower.room = helping_bytes;
  auto at = by_number_.lower_bound(follower.next);
  for (; at != by_number_.end() && follower.room > 0; ++at) {
    Table& table = *games_.tables.find(at->second);
    if (table.side_of(connection.account)) continue;
    // From here on it hears of the game as a follower, and must not hear twice.
    if (table.spectators.contains(connection.id)) Audience::unwatch(connection, table);
    v1::ServerMessage& message = effects_.send({}, {connection.id});
    *message.mutable_game() = games_.audience.snapshot(table, nullptr, now);
    spend(connection.id, follower, message.ByteSizeLong());
  }
  follower.next = at == by_number_.end() ? next_number_ : at->first;
  if (follower.next >= follower.answer_at) answer(connection.id, follower);
}

void Broadcast::spend(ConnectionId id, Gallery::Follower& follower, std::size_t bytes) {
  follower.room -= static_cast<std::int64_t>(bytes);
  if (follower.room <= 0) effects_.outputs.emplace_back(AwaitReader{id});
}

void Broadcast::answer(ConnectionId id, Gallery::Follower& follower) {
  if (!follower.request) return;
  v1::ServerMessage& reply = effects_.send(id);
  reply.set_request_id(*std::exchange(follower.request, std::nullopt));
  reply.mutable_ok();
}

void Broadcast::answer_all() {
  for (auto& [id, follower] : gallery_.followers) answer(id, follower);
}

std::vector<ConnectionId> Broadcast::followers() const {
  return gallery_.those([](const Gallery::Follower& /*follower*/) { return true; });
}

}  // namespace inarow::server
