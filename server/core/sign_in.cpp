// The Core's dealings with who a connection is: its hello and its end.

#include <fmt/format.h>

#include "server/core/core.hpp"
#include "server/model/reply.hpp"

namespace inarow::server {
namespace {

constexpr int most_shared_connections = 8;

/// The connection whose place `hello` would take, if any.
const Presence* displaced_by(const v1::Hello& hello, const Account& account) {
  const Presence* oldest_alike = nullptr;
  int alike = 0;
  for (const Presence& each : account.connections) {
    if (hello.instance() != 0 && each.instance == hello.instance() &&
        each.shared == hello.shared()) {
      return &each;
    }
    if (each.shared == hello.shared() && alike++ == 0) oldest_alike = &each;
  }
  return alike >= (hello.shared() ? most_shared_connections : 1) ? oldest_alike : nullptr;
}

}  // namespace

Core::Reply Core::greet(Connection& from, const v1::ClientMessage& request, Instant now) {
  const v1::Hello& hello = request.hello();
  if (from.greeted) return refuse(v1::ERROR_CODE_NOT_ALLOWED, "you have said hello already");
  if (hello.protocol_version() != protocol_version) {
    return refuse(
        v1::ERROR_CODE_PROTOCOL_VERSION,
        fmt::format("this server speaks protocol version {}, not {}: update the older side",
                    protocol_version, hello.protocol_version()));
  }
  // A tunnel's clients may have had the house's own address banned.
  if (auto welcome_here = roster_.check_address(from.origin.address);
      !welcome_here && hello.house_level().empty()) {
    return tl::unexpected(welcome_here.error());
  }
  std::optional<ChallengeRange> takes;
  if (hello.has_takes()) {
    if (!hello.bot()) return bad_request("only a bot can say which challenges it takes");
    auto range = ChallengeRange::read(hello.takes());
    if (!range) return tl::unexpected(range.error());
    takes = std::move(*range);
  }
  v1::Welcome welcome = site_.greeting();
  welcome.set_takes_passwords(roster_.takes_passwords(from.origin));
  welcome.set_watch_only(from.origin.watch_only);
  from.abilities = Abilities::of(hello);
  if (!hello.name().empty() || !hello.house_level().empty()) {
    const auto found = roster_.authenticate(from, hello, now);
    if (!found) return tl::unexpected(found.error());
    Account& account = **found;
    const auto seated = charge(from, account.requests, now).and_then([&] {
      return take_over(account, hello, now);
    });
    if (!seated) return tl::unexpected(seated.error());
    roster_.bind(from, account, hello);
    account.connections.back().takes = std::move(takes);
    welcome.set_name(account.name());
    welcome.set_moderator(account.row.moderator);
    if (!account.row.warning.empty()) welcome.mutable_warning()->set_text(account.row.warning);
    for (const GameId& id : account.live_games) {
      if (from.may_see(games_.tables.find(id)->settings())) welcome.add_live_game_ids(id);
    }
    matchmaker_.add_stored(from, welcome);
    director_.welcome(from, welcome, now);
    if (account.is_house()) house_.on_arrived(from, hello.house_level());
  }
  from.greeted = true;
  send_reply(from, request, reply_with(std::move(welcome), &v1::ServerMessage::mutable_welcome));
  effects_.outputs.emplace_back(Greeted{from.id, !hello.house_level().empty()});
  if (from.account != nullptr) {
    games_.referee.on_arrived(from, now);
    matchmaker_.announce_challenges(from, now);
  }
  return std::nullopt;
}

Refusable<> Core::take_over(Account& account, const v1::Hello& hello, Instant now) {
  const Presence* const displaced = displaced_by(hello, account);
  const bool same_client =
      displaced != nullptr && hello.instance() != 0 && hello.instance() == displaced->instance;
  if (account.is_house() && account.online() && !same_client) {
    return refuse(v1::ERROR_CODE_REPLACED, "this server has a house already");
  }
  if (displaced == nullptr) return {};
  const Refusal replaced{v1::ERROR_CODE_REPLACED,
                         fmt::format("{} has signed in from another client", account.name()),
                         {.name = account.name()}};
  if (hello.reconnecting() && !same_client) return tl::unexpected(replaced);
  // A client's own hellos can arrive out of order, so it must not take this one as final.
  const Refusal superseded{v1::ERROR_CODE_TIMED_OUT, "you have connected again"};
  effects_.outputs.emplace_back(Dismiss{displaced->id, same_client ? superseded : replaced});
  detach(*roster_.find(displaced->id), now);
  return {};
}

void Core::disconnect(ConnectionId id, Instant now) {
  expire(now);
  Connection* const connection = roster_.find(id);
  if (connection == nullptr) return;
  Account* const account = connection->account;
  const bool shared = connection->shared;
  detach(*connection, now);
  if (account == nullptr) return;
  if (!account->online()) games_.finished_tables.on_left(*account, shared);
  games_.referee.on_left(*account, now);
}

void Core::detach(Connection& connection, Instant now) {
  for (const GameId& game : std::exchange(connection.watching, {})) {
    Audience::unwatch(connection, *games_.tables.find(game));
  }
  for (const std::string& id : std::exchange(connection.following, {})) {
    director_.unfollow(connection, id);
  }
  feed_.unfollow(connection);
  if (connection.account != nullptr) {
    matchmaker_.withdraw_seeks(connection);
    director_.withdraw(connection, std::nullopt, now);
  }
  house_.on_left(connection.id, now);
  roster_.disconnect(connection);
}

void Core::send_away(ConnectionId id, Refusal cause, Instant now) {
  effects_.outputs.emplace_back(Dismiss{id, std::move(cause)});
  disconnect(id, now);
}

}  // namespace inarow::server
