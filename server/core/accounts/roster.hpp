#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "server/core/accounts/device_book.hpp"
#include "server/core/quota/quotas.hpp"
#include "server/model/refusals.hpp"

namespace inarow::server {

/// Who may take a name.
struct Registration {
  /// Only the operator adds names.
  bool closed = false;
  /// If there is one, a new name needs it.
  std::string key;
  /// A hosted server keeps a name for good. One on a player's own machine frees it once it is
  /// offline with no game to come back to, since friends have a new token for each new address.
  bool keep_names = true;
  /// With which the house signs in. Without one, there can be no house.
  std::string house_secret;
};

Refusable<> check_token(const std::string& token);
Refusable<> check_may_sign_in(const Origin& origin);
Refusal banned(const std::string& reason, std::int64_t until_unix_ms);
inline Refusal banned(const PlayerRow& row) {
  return banned(row.ban.value_or(""), row.banned_until_unix_ms);
}
/// " until 2030-01-31 18:00 UTC", or nothing for 0.
std::string until_text(std::int64_t unix_ms);
v1::Status status_of(const PlayerRow& row);

/// Who is who: names, their tokens and scores, and who is connected.
class Roster {
 public:
  Roster(const Limits& limits, Registration registration, Environment& environment, Quotas& quotas,
         Effects& effects)
      : limits_(limits),
        registration_(std::move(registration)),
        environment_(environment),
        quotas_(quotas),
        effects_(effects) {}

  void restore(Recovered& recovered);

  void connect(ConnectionId id, Origin origin);
  void disconnect(Connection& connection);

  /// The account that `hello` may use, which is created if the name is new. It is not yet bound to
  /// the connection, and may still be on another.
  Refusable<Account*> authenticate(const Connection& connection, const v1::Hello& hello,
                                   Instant now);
  void bind(Connection& connection, Account& account, const v1::Hello& hello);

  /// Ties a name that was set aside to the token with which its player has signed in.
  void confirm_claim(Account& account);

  Refusable<> check_address(const std::string& address) const;
  bool takes_passwords(const Origin& origin) const {
    return origin.secure && registration_.keep_names;
  }
  /// The name, if nobody else has it or one that looks like it.
  Refusable<Name> check_free(const std::string& wanted, const Account& account);
  /// The name, if the player may take it by their own wish.
  Refusable<Name> check_rename(const Account& account, const std::string& wanted, Instant now);

  /// Adds a message for each of the player's connections that knows such a game.
  v1::ServerMessage& tell(const Account& account, const Settings& game);

  // For the operator. `enrol` gives the row its id, and `erase` needs the player to be offline.
  Account& enrol(PlayerRow row);
  /// In place of all the player's devices, links and password.
  void set_token(Account& account, const TokenHash& token);
  void rename(Account& account, const Name& name);
  void erase(Account& account);
  /// Without a reason, lifts the ban. Returns whether there was one.
  bool set_ban(const Subnet& network, const std::optional<std::string>& reason,
               std::int64_t until_unix_ms = 0);
  const std::map<Subnet, BanRow>& banned_networks() const { return bans_; }

  /// After a change to its row.
  void store(const Account& account) { effects_.writes.emplace_back(account.row); }
  DeviceBook& devices() { return devices_; }

  /// Adds a game that counted to both players' scores, and returns the change if it was rated.
  std::optional<BySide<RatingChange>> record(const GameHeader& game, Result result,
                                             std::int64_t unix_ms);

  /// With the rating for `rules`, as it stands today.
  v1::Player describe(const Account& account, const std::optional<Ruleset>& rules) const;

  Connection* find(ConnectionId id) { return connections_.find(id); }
  Account& account(PlayerId id) { return accounts_[static_cast<std::size_t>(id) - 1]; }
  Account* find(const Name& name);
  /// For a name as a client has sent it.
  Refusable<Account*> player_called(const std::string& text);
  /// Those who had that name before their present one.
  std::vector<Account*> formerly_called(const Name& name) const;
  /// Whoever has that name; or if nobody has, the only one who had it.
  Account* now_or_once_called(const Name& name);
  /// The accounts' ids run from 1 to this.
  std::size_t size() const { return accounts_.size(); }
  ConnectionTable<Connection>& connections() { return connections_; }
  Millis lag_of(PlayerId id);
  /// By the name's key.
  const std::map<std::string, const Account*>& online() const { return online_; }
  std::size_t transient_entries() const;

 private:
  Refusable<Account*> identify(const Connection& connection, const v1::Hello& hello, Instant now);
  Refusable<Account*> identify_house(const v1::Hello& hello);
  /// Whether its name is free for a newcomer.
  bool has_lapsed(const Account& account) const;
  /// `wanting` is whoever would take it in place of their own name.
  Refusable<> check_looks(const Name& name, const Account* wanting) const;
  Refusable<> check_new_name(const Connection& connection, const v1::Hello& hello, Instant now);
  void set_name(Account& account, const Name& name);
  Account& add(PlayerRow row);

  const Limits& limits_;
  Registration registration_;
  Environment& environment_;
  Quotas& quotas_;
  Effects& effects_;
  DeviceBook devices_{environment_, effects_};
  std::deque<Account> accounts_;
  /// No name from `deleted-1` up to this number is free.
  int deleted_ = 0;
  std::unordered_map<std::string_view, Account*> by_key_;
  std::multimap<std::string, Account*> by_former_key_;
  /// By the hash of `look_of` their names.
  std::unordered_multimap<std::size_t, const Account*> by_look_;
  /// For each name that is set aside, the token with which it was last signed in.
  std::map<PlayerId, TokenHash> claims_;
  std::map<Subnet, BanRow> bans_;
  std::map<std::string, const Account*> online_;
  ConnectionTable<Connection> connections_;
};

}  // namespace inarow::server
