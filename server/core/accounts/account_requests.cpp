#include "server/core/accounts/account_requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/core/accounts/contacts.hpp"
#include "server/core/admin/player_orders.hpp"
#include "server/model/reply.hpp"

namespace inarow::server {
namespace {

constexpr std::int64_t shortest_password = 8;
constexpr std::int64_t longest_password = 128;

auto wrong_password(const v1::ClientMessage& request, const Account& owner) {
  // As it was given, since a former name must not lead a stranger to the present one.
  const std::string name =
      request.has_sign_in() ? read_name(request.sign_in().name())->text : owner.name();
  if (!owner.row.password.empty()) {
    return refuse(v1::ERROR_CODE_WRONG_PASSWORD, "that is not the password of " + name,
                  {.name = name});
  }
  return refuse(v1::ERROR_CODE_WRONG_PASSWORD,
                name +
                    " has no password. Use a sign-in link from a device that is signed in, or "
                    "ask a moderator for one",
                {.cause = v1::CAUSE_NO_PASSWORD, .name = name});
}

Refusable<> check_new_password(const std::string& password) {
  const auto length = static_cast<std::int64_t>(count_characters(password));
  if (length >= shortest_password && length <= longest_password) return {};
  return refuse(
      v1::ERROR_CODE_BAD_PASSWORD,
      fmt::format("a password has {} to {} characters", shortest_password, longest_password),
      {.least = shortest_password, .most = longest_password});
}

}  // namespace

// A password manager may still have the name from before a change.
Refusable<Account*> AccountRequests::account_for(const v1::SignIn& request) const {
  if (auto allowed =
          check_may_sign_in(from_.origin).and_then([&] { return check_token(request.token()); });
      !allowed) {
    return tl::unexpected(allowed.error());
  }
  return read_name(request.name()).and_then([this](const Name& name) -> Refusable<Account*> {
    if (Account* const owner = core_.roster.now_or_once_called(name)) return owner;
    return no_such_player(name);
  });
}

Refusable<> AccountRequests::check_has_devices() const {
  if (account().is(AccountKind::player)) return {};
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, account().is_house()
                                                ? "the house has no token"
                                                : "enter your tournament first, with its code");
}

// Or else a player could escape a lost game.
Refusable<> AccountRequests::check_may_leave() const {
  if (account().live_games.empty()) return {};
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, "finish or resign your games first",
                {.cause = v1::CAUSE_STILL_PLAYING});
}

Refusable<const Account*> AccountRequests::password_to_check(const v1::ClientMessage& request) {
  if (!request.has_sign_in() && !request.has_set_password() && !request.has_delete_account())
    return nullptr;
  Refusable<Account*> found = from_.account;
  if (request.has_sign_in()) {
    if (!request.sign_in().has_password()) return nullptr;
    found = account_for(request.sign_in());
  } else if (auto fit = check_has_devices().and_then([&] {
               return request.has_set_password()
                          ? check_new_password(request.set_password().password())
                          : check_may_leave();
             });
             !fit) {
    return tl::unexpected(fit.error());
  }
  if (!found) return found;
  const Account& owner = **found;
  if (request.has_delete_account() && owner.row.password.empty()) return nullptr;
  if (!core_.roster.takes_passwords(from_.origin)) {
    return refuse(v1::ERROR_CODE_NO_PASSWORDS_HERE,
                  from_.origin.secure
                      ? "this server keeps no name for good, and so takes no password"
                      : "a password needs an encrypted connection");
  }
  if (request.has_sign_in() && owner.row.password.empty()) return wrong_password(request, owner);
  return guesses_.take(from_.origin, owner.id(), core_.now).map([&owner] { return &owner; });
}

AccountRequests::Reply AccountRequests::handle(const v1::ClientMessage& request) {
  using Request = v1::ClientMessage;
  switch (request.body_case()) {
    case Request::kSignIn: return sign_in(request.sign_in()).map(ok);
    case Request::kChangeToken: return change_token(request.change_token().token()).map(ok);
    case Request::kRename: return rename(request.rename().name()).map(ok);
    case Request::kMakeLink: return make_link(request.make_link()).map(ok);
    case Request::kSignOut: return sign_out(request.sign_out(), request.request_id()).map(later);
    case Request::kDeleteAccount: return delete_account(request.request_id()).map(later);
    case Request::kBlock:
      return player_meant(request.block().name())
          .and_then([&](const Account* other) { return block(*other, request.block().undo()); })
          .map(ok);
    case Request::kFileReport:
      return player_meant(request.file_report().name())
          .and_then([&](const Account* subject) {
            return core_.reports.file(from_, *subject, request.file_report(), core_.games.chat,
                                      core_.now);
          })
          .map(ok);
    case Request::kPrivacy: set_privacy(request.privacy()); return ok();
    case Request::kWarning: acknowledge(request.warning()); return ok();
    default: return reply_with(describe(), &v1::ServerMessage::mutable_account);
  }
}

AccountRequests::Reply AccountRequests::handle(const Answer& checked) {
  const v1::ClientMessage& request = checked.query.request;
  Account& owner = core_.roster.account(*checked.query.asker);
  // It may have been changed or removed meanwhile.
  if (!checked.password || owner.row.password != checked.query.password)
    return wrong_password(request, owner);
  guesses_.forgive(from_.origin, core_.now);
  if (request.has_sign_in()) return sign_in(request.sign_in(), &owner).map(ok);
  if (!request.has_set_password()) return handle(request);
  set_password(request.set_password(), *checked.password);
  return ok();
}

Refusable<Account*> AccountRequests::player_meant(const std::string& text) const {
  const Account& asker = account();
  const auto has_met = [&](const Account* other) {
    const auto is_against_other = [&](const GameId& id) {
      const Table* const table = core_.games.tables.find(id);
      return table != nullptr && table->side_of(other);
    };
    return other != &asker &&
           (std::ranges::any_of(asker.finished_games(), is_against_other) ||
            std::ranges::any_of(asker.live_games, is_against_other) ||
            std::ranges::count(asker.challengers, other->id(), &Challenger::player) > 0 ||
            !core_.games.chat.between(asker.id(), other->id(), {}).empty());
  };
  Refusable<Account*> holder = core_.roster.player_called(text);
  if (const auto name = read_name(text); name && !(holder && has_met(*holder))) {
    for (Account* const earlier : core_.roster.formerly_called(*name)) {
      if (has_met(earlier)) return earlier;
    }
  }
  return holder;
}

Refusable<> AccountRequests::sign_in(const v1::SignIn& request, Account* proven) {
  const Refusable<Account*> found = proven != nullptr ? proven : account_for(request);
  if (!found) return tl::unexpected(found.error());
  Account& owner = **found;
  const TokenHash token = hash_token(request.token());
  if (owner.has_token(token)) return {};
  DeviceBook& devices = core_.roster.devices();
  const DeviceRow* const link =
      proven != nullptr ? nullptr : devices.link_with(owner, hash_token(request.code()));
  if (proven == nullptr && link == nullptr) {
    return refuse(v1::ERROR_CODE_WRONG_LINK,
                  "that sign-in link has been used, or has expired. Make a new one");
  }
  if (owner.row.ban) return tl::unexpected(banned(owner.row));
  if (link != nullptr) {
    const std::string id = link->id;
    devices.drop_if(owner, [&id](const DeviceRow& each) { return each.id == id; });
    if (id == DeviceBook::recovery_link.id && !std::exchange(owner.row.password, {}).empty())
      core_.roster.store(owner);
  }
  devices.add(owner, token, request.device());
  core_.quotas.spend(holder_of(from_.origin), Spent::kilobytes, stored_size::device, core_.now);
  return {};
}

void AccountRequests::set_password(const v1::SetPassword& request, const std::string& hash) {
  account().row.password = hash;
  core_.roster.store(account());
  if (request.sign_out_others())
    drop_devices([this](const DeviceRow& each) { return each.id != from_.device; });
}

Refusable<> AccountRequests::delete_account(std::uint32_t request_id) {
  return check_may_leave().map([&] {
    send_ok(request_id);
    remove_account(
        core_, account(),
        {v1::ERROR_CODE_KICKED, "your account has been deleted", {.cause = v1::CAUSE_DELETED}});
  });
}

v1::Account AccountRequests::describe() const {
  const PlayerRow& row = account().row;
  v1::Account message;
  message.set_name(row.name.text);
  for (const std::string& key : account().former_keys()) message.add_former_names(key);
  message.set_bot(row.bot);
  message.set_has_password(!row.password.empty());
  std::vector<DeviceRow> devices = account().devices;
  std::ranges::sort(devices, {},
                    [](const DeviceRow& each) { return std::tie(each.added_unix_ms, each.id); });
  for (const DeviceRow& device : devices) {
    if (core_.roster.devices().has_expired(device)) continue;
    v1::Account::Device& entry = *message.add_devices();
    entry.set_id(device.id);
    entry.set_label(device.label);
    entry.set_added_unix_ms(device.added_unix_ms);
    entry.set_used_unix_ms(device.used_unix_ms);
    entry.set_current(device.id == from_.device);
    entry.set_online(account().is_online_on(device.id));
    entry.set_expires_unix_ms(device.expires_unix_ms);
  }
  for (const auto& [id, contact] : account().contacts) {
    const Account& other = core_.roster.account(id);
    if (!other.is(AccountKind::deleted))
      *(contact == Contact::blocked ? message.add_blocked() : message.add_known()) = other.name();
  }
  message.mutable_privacy()->set_no_challenges_from_strangers(row.no_challenges_from_strangers);
  message.mutable_privacy()->set_no_chat_from_strangers(row.no_chat_from_strangers);
  *message.mutable_status() = status_of(row);
  return message;
}

Refusable<> AccountRequests::make_link(const v1::MakeLink& request) {
  return check_has_devices().and_then([&] { return check_token(request.code()); }).map([&] {
    core_.roster.devices().add_link(account(), DeviceBook::own_link, hash_token(request.code()));
  });
}

Refusable<> AccountRequests::sign_out(const v1::SignOut& request, std::uint32_t request_id) {
  const DeviceRow* const device = account().device(request.device_id());
  if (device == nullptr) {
    return refuse(v1::ERROR_CODE_NO_SUCH_DEVICE,
                  "none of your devices has the id " + in_quotes(request.device_id()));
  }
  if (!device->is_link() && account().device_count() == 1 && account().row.password.empty()) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "without this device nobody could sign in to your name. Set a password first",
                  {.cause = v1::CAUSE_LAST_DEVICE});
  }
  send_ok(request_id);
  drop_devices([&request](const DeviceRow& each) { return each.id == request.device_id(); });
  return {};
}

// The others are told with a code that clients come back from. A tab beside this one has the new
// token by then, and a thief has not.
Refusable<> AccountRequests::change_token(const std::string& token) {
  return check_has_devices().and_then([&] { return check_token(token); }).map([&] {
    core_.roster.devices().change_token(account(), from_.device, hash_token(token));
    send_others_away({v1::ERROR_CODE_TIMED_OUT, "your name has a new token"});
  });
}

Refusable<> AccountRequests::rename(const std::string& name) {
  return core_.roster.check_rename(account(), name, core_.now).map([&](const Name& checked) {
    if (checked.text == account().name()) return;
    send_others_away({v1::ERROR_CODE_TIMED_OUT, "you are now " + checked.text});
    core_.matchmaker.withdraw_challenges_to(account());
    core_.roster.rename(account(), checked);
    core_.quotas.spend(holder_of(account().origin), Spent::kilobytes, stored_size::name, core_.now);
  });
}

Refusable<> AccountRequests::block(const Account& other, bool undo) {
  constexpr int most_blocks = 500;
  if (&other == &account() || other.is_house() || account().is_house())
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "you cannot block yourself or the computer");
  if ((account().contact_with(other) == Contact::blocked) != undo) return {};
  if (!undo) {
    const auto blocks = std::ranges::count_if(account().contacts, [this](const auto& entry) {
      return entry.second == Contact::blocked &&
             !core_.roster.account(entry.first).is(AccountKind::deleted);
    });
    if (blocks >= most_blocks) {
      return refuse(v1::ERROR_CODE_TOO_MANY_BLOCKS,
                    fmt::format("you may block {} players", most_blocks), {.most = most_blocks});
    }
    // A few are never refused, so that a pest at the same address cannot use up the room for them.
    constexpr int sure_blocks = 20;
    const std::string& holder = holder_of(from_.origin);
    const auto is_block = [](const auto& entry) { return entry.second == Contact::blocked; };
    // Blocks of deleted players count here, since their rows are still stored.
    if (std::ranges::count_if(account().contacts, is_block) >= sure_blocks) {
      if (auto room = core_.quotas.check(holder, Spent::kilobytes, core_.now); !room) return room;
    }
    core_.quotas.spend(holder, Spent::kilobytes, stored_size::contact, core_.now);
  }
  set_contact(account(), other.id(), undo ? Contact::stranger : Contact::blocked, core_.effects);
  core_.matchmaker.withdraw_unwanted(account());
  core_.matchmaker.withdraw_unwanted(other);
  return {};
}

void AccountRequests::set_privacy(const v1::Privacy& privacy) {
  account().row.no_challenges_from_strangers = privacy.no_challenges_from_strangers();
  account().row.no_chat_from_strangers = privacy.no_chat_from_strangers();
  core_.roster.store(account());
  core_.matchmaker.withdraw_unwanted(account());
}

void AccountRequests::acknowledge(const v1::Warning& warning) {
  if (warning.text().empty() || warning.text() != account().row.warning) return;
  account().row.warning.clear();
  core_.roster.store(account());
}

void AccountRequests::send_ok(std::uint32_t request_id) const {
  v1::ServerMessage& reply = core_.effects.send(from_.id);
  reply.set_request_id(request_id);
  reply.mutable_ok();
}

void AccountRequests::send_others_away(const Refusal& cause) const {
  for (const Presence& each : std::vector(account().connections)) {
    if (each.id != from_.id) core_.send_away(each.id, cause);
  }
}

void AccountRequests::drop_devices(const std::function<bool(const DeviceRow&)>& is_unwanted) const {
  Account& owner = account();
  core_.roster.devices().drop_if(owner, is_unwanted);
  for (const Presence& each : std::vector(owner.connections)) {
    if (owner.device(each.device) != nullptr) continue;
    core_.send_away(each.id, {v1::ERROR_CODE_KICKED,
                              "this device has been signed out",
                              {.cause = v1::CAUSE_SIGNED_OUT}});
  }
}

}  // namespace inarow::server
