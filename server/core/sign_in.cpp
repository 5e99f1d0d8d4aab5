// The Core's dealings with who a connection is: its hello, its name and token, and its end.

#include <fmt/format.h>

#include "common/rules/openings/catalogue.hpp"
#include "server/core/core.hpp"
#include "server/model/reply.hpp"

namespace inarow::server {
namespace {

constexpr int most_shared_devices = 8;

/// The device whose place `hello` would take, if any.
const Device* displaced_by(const v1::Hello& hello, const Account& account) {
  const Device* oldest_alike = nullptr;
  int alike = 0;
  for (const Device& device : account.devices) {
    if (hello.instance() != 0 && device.instance == hello.instance() &&
        device.shared == hello.shared()) {
      return &device;
    }
    if (device.shared == hello.shared() && alike++ == 0) oldest_alike = &device;
  }
  return alike >= (hello.shared() ? most_shared_devices : 1) ? oldest_alike : nullptr;
}

const v1::Welcome& about_this_version() {
  static const v1::Welcome about = [] {
    v1::Welcome welcome;
    welcome.set_protocol_version(protocol_version);
    welcome.set_version(INAROW_VERSION);
    *welcome.mutable_abilities() = Abilities::all().write();
    for (const std::string_view name : Ruleset::preset_names) {
      v1::Welcome::Preset& preset = *welcome.add_presets();
      preset.set_name(std::string(name));
      const Ruleset rules = Ruleset::parse(name).value();
      *preset.mutable_ruleset() = wire::write(rules);
      for (const Rule rule : openings::rules_for(rules)) {
        if (openings::definition_of(rule).is_for_renju())
          preset.add_opening_rules(std::string(to_string(rule)));
      }
      if (const auto rule = openings::suggested_for(rules))
        preset.set_suggested_opening(std::string(to_string(*rule)));
    }
    for (const Rule rule : openings::rules_for({}))
      welcome.add_opening_rules(std::string(to_string(rule)));
    return welcome;
  }();
  return about;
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
  v1::Welcome welcome = about_this_version();
  welcome.set_page(page_);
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
    welcome.set_name(account.name());
    for (const GameId& id : account.live_games) {
      if (from.may_see(games_.tables.find(id)->settings())) welcome.add_live_game_ids(id);
    }
    matchmaker_.add_invitations(from, welcome);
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
  const Device* const displaced = displaced_by(hello, account);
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

void Core::send_other_devices_away(const Connection& from, const Refusal& cause, Instant now) {
  for (const Device& device : std::vector(from.account->devices)) {
    if (device.id != from.id) send_away(device.id, cause, now);
  }
}

// The others are told with a code that clients come back from. A tab beside this one has the new
// token by then, and a thief has not.
Refusable<> Core::change_token(Connection& from, const std::string& token, Instant now) {
  return roster_.change_token(*from.account, token).map([&] {
    send_other_devices_away(from, {v1::ERROR_CODE_TIMED_OUT, "your name has a new token"}, now);
  });
}

Refusable<> Core::rename(Connection& from, const std::string& name, Instant now) {
  Account& account = *from.account;
  return roster_.check_rename(account, name, now).map([&](const Name& checked) {
    if (checked.text == account.name()) return;
    send_other_devices_away(from, {v1::ERROR_CODE_TIMED_OUT, "you are now " + checked.text}, now);
    matchmaker_.withdraw_challenges_to(account);
    roster_.rename(account, checked);
    quotas_.spend(holder_of(account.origin), Spent::kilobytes, stored_size::name, now);
  });
}

}  // namespace inarow::server
