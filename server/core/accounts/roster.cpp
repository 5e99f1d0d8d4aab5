#include "server/core/accounts/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "server/model/standing.hpp"

namespace inarow::server {

Refusable<> check_token(const std::string& token) {
  if (token.size() >= 16 && token.size() <= 256) return {};
  return refuse(v1::ERROR_CODE_BAD_REQUEST, "a token is 16 to 256 random characters");
}

Refusal banned(const std::string& reason) {
  return {v1::ERROR_CODE_BANNED,
          "you are banned from this server" + (reason.empty() ? "" : ": " + reason)};
}

ScoreRow Account::score(const Ruleset& rules) const {
  const auto found = scores.find(rules);
  return found != scores.end() ? found->second : ScoreRow{id(), rules};
}

v1::Player Roster::describe(const Account& account, const std::optional<Ruleset>& rules) const {
  v1::Player player;
  player.set_name(account.name());
  player.set_bot(account.row.bot);
  if (rules) set_rating(player, account.score(*rules).rating_at(environment_.unix_ms()));
  return player;
}

void Roster::restore(Recovered& recovered) {
  for (PlayerRow& row : recovered.players) add(std::move(row));
  for (const ScoreRow& score : recovered.scores) account(score.player).scores[score.rules] = score;
  for (const BanRow& ban : recovered.bans) bans_[*Network::parse(ban.network)] = *ban.reason;
}

Account& Roster::add(PlayerRow row) {
  Account& added = accounts_.emplace_back(Account{std::move(row)});
  by_key_[added.row.name.key] = &added;
  if (added.row.former_keys.empty()) return added;
  std::istringstream keys(added.row.former_keys);
  for (std::string key; keys >> key;) by_former_key_.emplace(key, &added);
  return added;
}

void Roster::connect(ConnectionId id, Origin origin) {
  connections_.emplace(id, Connection{id, std::move(origin)});
}

void Roster::disconnect(Connection& connection) {
  if (Account* const account = connection.account) {
    std::erase_if(account->devices, [&](const Device& each) { return each.id == connection.id; });
    if (!account->online()) online_.erase(account->row.name.key);
  }
  connections_.erase(connection.id);
}

Refusable<> Roster::check_origin(const Origin& origin) const {
  const auto address = Network::parse(origin.address);
  const std::string* const reason = address ? address->find_in(bans_) : nullptr;
  if (reason != nullptr) return tl::unexpected(banned(*reason));
  return {};
}

Refusable<Account*> Roster::authenticate(const Connection& connection, const v1::Hello& hello,
                                         Instant now) {
  if (connection.origin.watch_only) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "this server's page is only for watching");
  }
  auto account = hello.house_level().empty() ? identify(connection, hello, now)
                                             : identify_house(connection, hello.house_level());
  if (account && (*account)->row.ban) return tl::unexpected(banned(*(*account)->row.ban));
  return account;
}

Refusable<Account*> Roster::identify(const Connection& connection, const v1::Hello& hello,
                                     Instant now) {
  const auto name = Name::parse(hello.name());
  if (!name) return refuse(v1::ERROR_CODE_BAD_NAME, name.error());
  if (auto sound = check_token(hello.token()); !sound) return tl::unexpected(sound.error());
  // Only hashes are compared, so the time that it takes says nothing of the token.
  const TokenHash token = hash_token(hello.token());
  Account* const known = find(*name);
  if (known != nullptr && known->row.token == token) return known;
  for (auto [at, end] = by_former_key_.equal_range(name->key); at != end; ++at) {
    if (at->second->row.token == token) return at->second;
  }
  if (known == nullptr) {
    return check_new_name(connection, hello, now).map([&] {
      return &enrol(*name, token, hello.bot());
    });
  }
  if (known->is_set_aside() || known->is_barred()) return known;
  if (!registration_.keep_names && !known->online() && known->live_games.empty() &&
      !known->is_house()) {
    known->row.token = token;
    known->row.bot = hello.bot();
    effects_.writes.emplace_back(known->row);
    return known;
  }
  if (hello.new_token()) {
    return refuse(v1::ERROR_CODE_NAME_TAKEN, fmt::format("the name {} is taken", name->text));
  }
  return refuse(v1::ERROR_CODE_WRONG_TOKEN,
                fmt::format("the name {} is taken, and this is not its token", name->text));
}

// The house has no token to lose, and needs no key: it is known by where it comes from.
Refusable<Account*> Roster::identify_house(const Connection& connection, const std::string& level) {
  if (!connection.origin.may_be_house) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "the house must connect from the server's own machine, or from an address "
                  "that the server has under --trust");
  }
  for (int number = 1;; ++number) {
    const auto name = Name::parse(number == 1 ? "computer-" + level
                                              : fmt::format("computer-{}-{}", level, number));
    if (!name) return refuse(v1::ERROR_CODE_BAD_REQUEST, "a level is a short word");
    Account* const known = find(*name);
    if (known == nullptr) return &enrol(*name, house_mark, true);
    if (known->is_house()) return known;
  }
}

Refusable<> Roster::check_new_name(const Connection& connection, const v1::Hello& hello,
                                   Instant now) {
  if (registration_.closed) {
    return refuse(v1::ERROR_CODE_REGISTRATION_CLOSED,
                  "this server takes no new names. Ask its operator for a name and its token");
  }
  if (std::ssize(accounts_) >= limits_.names) {
    return refuse(v1::ERROR_CODE_SERVER_FULL, "this server takes no more new names");
  }
  const bool needs_key = !registration_.key.empty();
  if (needs_key && hello.registration_key().empty()) {
    return refuse(v1::ERROR_CODE_WRONG_KEY,
                  "a new name needs this server's registration key. Give it with --key");
  }
  // A wrong key counts as a name, which bounds guessing.
  if (!connection.origin.trusted) {
    NewNames& recent = new_names_[connection.origin.address];
    if (!recent.allowance.take(limits_.new_names, now)) {
      return refuse(v1::ERROR_CODE_TOO_MANY_NAMES,
                    "too many new names from your address: use one you have, or try again later",
                    recent.allowance.wait(limits_.new_names, now));
    }
    forget_at_.set(connection.origin.address, recent.forget_at, now + limits_.new_names.period);
  }
  if (!needs_key || hash_token(hello.registration_key()) == hash_token(registration_.key))
    return {};
  return refuse(v1::ERROR_CODE_WRONG_KEY, "that is not this server's registration key");
}

Account& Roster::enrol(const Name& name, const TokenHash& token, bool bot) {
  Account& added = add({static_cast<PlayerId>(accounts_.size() + 1), name, token, bot});
  effects_.writes.emplace_back(added.row);
  return added;
}

void Roster::confirm_claim(Account& account) {
  if (!account.is_set_aside()) return;
  account.row.token = claims_.extract(account.id()).mapped();
  effects_.writes.emplace_back(account.row);
}

Refusable<> Roster::change_token(Account& account, const std::string& token) {
  if (account.is_set_aside()) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "enter your tournament first, with its code");
  }
  return check_token(token).map([&] {
    account.row.token = hash_token(token);
    effects_.writes.emplace_back(account.row);
  });
}

Refusable<Name> Roster::check_rename(const Account& account, const std::string& wanted) {
  // Every former name is kept, since a client may still sign in with it.
  constexpr int most_names = 20;
  if (registration_.closed || account.row.muted || account.is_set_aside() || account.is_house() ||
      std::ranges::count(account.row.former_keys, ' ') >= most_names) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "only the server's operator can change your name");
  }
  const auto name = Name::parse(wanted);
  if (!name) return refuse(v1::ERROR_CODE_BAD_NAME, name.error());
  if (const Account* const holder = find(*name); holder != nullptr && holder != &account) {
    return refuse(v1::ERROR_CODE_NAME_TAKEN, fmt::format("the name {} is taken", name->text));
  }
  return *name;
}

v1::ServerMessage& Roster::tell(const Account& account, const Settings& game) {
  std::vector<ConnectionId> others;
  const ConnectionId newest = account.reach(game, others);
  return effects_.send({newest, ConnectionId::none}, std::move(others));
}

void Roster::set_name(Account& account, const Name& name) {
  if (online_.erase(account.row.name.key) > 0) online_[name.key] = &account;
  by_key_.erase(account.row.name.key);
  account.row.name = name;
  by_key_[account.row.name.key] = &account;
  effects_.writes.emplace_back(account.row);
}

void Roster::rename(Account& account, const Name& name) {
  account.row.former_keys += account.row.name.key + " ";
  by_former_key_.emplace(account.row.name.key, &account);
  set_name(account, name);
}

void Roster::erase(Account& account, const TokenHash& token) {
  std::erase_if(by_former_key_, [&account](const auto& entry) { return entry.second == &account; });
  account.scores.clear();
  account.row.token = token;
  account.row.deleted = true;
  account.row.ban.reset();
  account.row.former_keys.clear();
  std::string name = "deleted-1";
  for (int number = 2; by_key_.contains(name); ++number) name = fmt::format("deleted-{}", number);
  set_name(account, {name, name});
}

bool Roster::set_ban(const Network& network, const std::optional<std::string>& reason) {
  const bool was_banned = bans_.erase(network) > 0;
  if (reason) bans_[network] = *reason;
  if (reason || was_banned) effects_.writes.emplace_back(BanRow{network.text(), reason});
  return was_banned;
}

void Roster::bind(Connection& connection, Account& account, const v1::Hello& hello) {
  connection.account = &account;
  connection.shared = hello.shared();
  account.devices.push_back(
      {connection.id, connection.abilities, hello.instance(), hello.shared()});
  account.last_address = connection.origin.address;
  online_[account.row.name.key] = &account;
  if (account.is_set_aside()) claims_[account.id()] = hash_token(hello.token());
  if (hello.bot() && !account.row.bot) {
    account.row.bot = true;
    effects_.writes.emplace_back(account.row);
  }
}

std::optional<BySide<RatingChange>> Roster::record(const GameHeader& game, Result result,
                                                   std::int64_t unix_ms) {
  const Ruleset& rules = game.settings.rules;
  const BySide<Account*> players{&account(game.seats.a.player), &account(game.seats.b.player)};
  const BySide<ScoreRow> before{players.a->score(rules), players.b->score(rules)};
  const BySide<ScoreRow> after = scored(before, result, game.settings.rated, unix_ms);
  for (const Side side : both_sides) {
    // A deleted entrant of a tournament goes on forfeiting, and must not return to the leaderboard.
    if (players[side]->row.deleted) continue;
    players[side]->scores[rules] = after[side];
    effects_.writes.emplace_back(after[side]);
  }
  if (!game.settings.rated) return std::nullopt;
  return BySide<RatingChange>{{before.a.rating.value, after.a.rating.value},
                              {before.b.rating.value, after.b.rating.value}};
}

void Roster::expire(Instant now) {
  while (const auto address = forget_at_.due(now)) {
    forget_at_.set(*address, new_names_.at(*address).forget_at, never);
    new_names_.erase(*address);
  }
}

Account* Roster::find(const Name& name) {
  const auto found = by_key_.find(name.key);
  return found == by_key_.end() ? nullptr : found->second;
}

Millis Roster::lag_of(PlayerId id) {
  const std::vector<Device>& devices = account(id).devices;
  return devices.empty() ? Millis::zero() : find(devices.back().id)->lag;
}

std::size_t Roster::transient_entries() const {
  return connections_.size() + online_.size() + new_names_.size() + forget_at_.size();
}

}  // namespace inarow::server
