#include "server/core/accounts/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "common/time/timestamp.hpp"
#include "server/core/accounts/contacts.hpp"
#include "server/core/accounts/lookalikes.hpp"
#include "server/model/standing.hpp"

namespace inarow::server {
namespace {

std::size_t look_hash(const Name& name) { return std::hash<std::string>()(look_of(name.text)); }

auto name_taken(const Name& name) {
  return refuse(v1::ERROR_CODE_NAME_TAKEN, "the name " + name.text + " is taken",
                {.name = name.text});
}

}  // namespace

Refusable<> check_token(const std::string& token) {
  if (token.size() >= 16 && token.size() <= 256) return {};
  return bad_request("a token is 16 to 256 random characters");
}

Refusable<> check_may_sign_in(const Origin& origin) {
  if (!origin.watch_only) return {};
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, "this server's page is only for watching",
                {.cause = v1::CAUSE_WATCH_ONLY});
}

std::string until_text(std::int64_t unix_ms) {
  return unix_ms == 0 ? "" : " until " + format_minute(unix_ms);
}

Refusal banned(const std::string& reason, std::int64_t until_unix_ms) {
  return {v1::ERROR_CODE_BANNED,
          "you are banned from this server" + until_text(until_unix_ms) +
              (reason.empty() ? "" : ": " + reason),
          {.words = reason, .until_unix_ms = until_unix_ms}};
}

v1::Status status_of(const PlayerRow& row) {
  v1::Status status;
  status.set_moderator(row.moderator);
  status.set_muted(row.muted);
  status.set_muted_until_unix_ms(row.muted_until_unix_ms);
  status.set_banned(row.ban.has_value());
  status.set_banned_until_unix_ms(row.banned_until_unix_ms);
  status.set_disqualified(row.disqualified);
  return status;
}

std::vector<std::string> Account::former_keys() const {
  if (row.former_keys.empty()) return {};
  std::istringstream keys(row.former_keys);
  return {std::istream_iterator<std::string>(keys), {}};
}

ScoreRow Account::score(const Ruleset& rules) const {
  const auto found = scores.find(rules);
  return found != scores.end() ? found->second : ScoreRow{id(), rules};
}

v1::Player Roster::describe(const Account& account, const std::optional<Ruleset>& rules) const {
  v1::Player player;
  player.set_house(account.is_house());
  player.set_name(account.name());
  player.set_bot(account.row.bot);
  if (rules) set_rating(player, account.score(*rules).rating_at(environment_.unix_ms()));
  return player;
}

void Roster::restore(Recovered& recovered) {
  for (PlayerRow& row : recovered.players) add(std::move(row));
  for (const ScoreRow& score : recovered.scores) account(score.player).scores[score.rules] = score;
  for (DeviceRow& device : recovered.devices)
    account(device.player).devices.push_back(std::move(device));
  for (const ContactRow& row : recovered.contacts)
    account(row.player).contacts[row.other] = row.contact;
  for (const BanRow& ban : recovered.bans) bans_[*Subnet::parse(ban.network)] = ban;
}

Account& Roster::add(PlayerRow row) {
  Account& added = accounts_.emplace_back(Account{std::move(row)});
  by_key_[added.row.name.key] = &added;
  by_look_.emplace(look_hash(added.row.name), &added);
  for (const std::string& key : added.former_keys()) by_former_key_.emplace(key, &added);
  return added;
}

void Roster::connect(ConnectionId id, Origin origin) {
  connections_.emplace(id, Connection{id, std::move(origin)});
}

void Roster::disconnect(Connection& connection) {
  if (Account* const account = connection.account) {
    std::erase_if(account->connections,
                  [&](const Presence& each) { return each.id == connection.id; });
    const auto device = std::ranges::find(account->devices, connection.device, &DeviceRow::id);
    if (device != account->devices.end()) devices_.note_use(*device, {});
    if (!account->online()) online_.erase(account->row.name.key);
  }
  connections_.erase(connection.id);
}

Refusable<> Roster::check_address(const std::string& address) const {
  if (bans_.empty()) return {};
  const auto network = Subnet::parse(address);
  const BanRow* const ban = network ? network->find_in(bans_) : nullptr;
  if (ban != nullptr) return tl::unexpected(banned(*ban->reason, ban->until_unix_ms));
  return {};
}

Refusable<Account*> Roster::authenticate(const Connection& connection, const v1::Hello& hello,
                                         Instant now) {
  if (auto allowed = check_may_sign_in(connection.origin); !allowed)
    return tl::unexpected(allowed.error());
  if (!hello.house_level().empty()) return identify_house(hello);
  auto account = identify(connection, hello, now);
  if (account && (*account)->row.ban) return tl::unexpected(banned((*account)->row));
  return account;
}

Refusable<Account*> Roster::identify(const Connection& connection, const v1::Hello& hello,
                                     Instant now) {
  const auto name = read_name(hello.name());
  if (!name) return tl::unexpected(name.error());
  if (auto sound = check_token(hello.token()); !sound) return tl::unexpected(sound.error());
  const TokenHash token = hash_token(hello.token());
  Account* const known = find(*name);
  if (known != nullptr && known->has_token(token)) return known;
  for (auto [at, end] = by_former_key_.equal_range(name->key); at != end; ++at) {
    if (at->second->has_token(token)) return at->second;
  }
  if (known == nullptr || has_lapsed(*known)) {
    if (hello.existing()) return no_such_player(*name);
    return check_looks(*name, nullptr)
        .and_then([&] { return check_new_name(connection, hello, now); })
        .map([&] {
          // Its games keep their name, but are not the newcomer's. No name's key has a space.
          if (known != nullptr) {
            set_name(*known, {known->name(), fmt::format("{} {}", name->key, size())});
          }
          const std::string& holder = holder_of(connection.origin);
          quotas_.spend(holder, Spent::names, 1, now);
          quotas_.spend(holder, Spent::names_in_the_long_run, 1, now);
          quotas_.spend(holder, Spent::kilobytes, stored_size::name, now);
          Account& added = enrol({.name = *name, .bot = hello.bot()});
          devices_.add(added, token, hello.device());
          return &added;
        });
  }
  if (known->is(AccountKind::barred)) return tl::unexpected(banned(known->row));
  if (known->is(AccountKind::set_aside) && !hello.existing()) return known;
  if (hello.new_token()) return name_taken(*name);
  return refuse(v1::ERROR_CODE_WRONG_TOKEN,
                fmt::format("the name {} is taken, and this is not its token", name->text),
                {.name = name->text});
}

bool Roster::has_lapsed(const Account& account) const {
  return !registration_.keep_names && !account.online() && account.live_games.empty() &&
         account.kept_games.empty();
}

Refusable<> Roster::check_looks(const Name& name, const Account* wanting) const {
  // On a player's own machine the computer is an ordinary bot, and the login name may be admin.
  if (registration_.keep_names && looks_official(name.text)) {
    return refuse(v1::ERROR_CODE_NAME_TAKEN,
                  fmt::format("the name {} looks like one of the server's own", name.text),
                  {.cause = v1::CAUSE_LOOKS_OFFICIAL});
  }
  for (auto [at, end] = by_look_.equal_range(look_hash(name)); at != end; ++at) {
    const Account& other = *at->second;
    if (&other == wanting || has_lapsed(other)) continue;
    return refuse(v1::ERROR_CODE_NAME_TAKEN,
                  fmt::format("the name {} looks too much like {}", name.text, other.name()),
                  {.cause = v1::CAUSE_LOOKS_ALIKE, .name = other.name()});
  }
  return {};
}

Refusable<Account*> Roster::identify_house(const v1::Hello& hello) {
  const std::string& secret = registration_.house_secret;
  if (secret.empty() || hash_token(hello.token()) != hash_token(secret)) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "that is not this server's house secret. It is in the file house.secret, in the "
                  "server's data folder");
  }
  const std::string& level = hello.house_level();
  for (int number = 1;; ++number) {
    const auto name = Name::parse(number == 1 ? "computer-" + level
                                              : fmt::format("computer-{}-{}", level, number));
    if (!name) return bad_request("a level is a short word");
    Account* const known = find(*name);
    if (known == nullptr) return &enrol({.name = *name, .bot = true, .kind = AccountKind::house});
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
    return refuse(v1::ERROR_CODE_SERVER_FULL, "this server takes no more new names",
                  {.cause = v1::CAUSE_NAMES});
  }
  const bool needs_key = !registration_.key.empty();
  if (needs_key && hello.registration_key().empty()) {
    return refuse(v1::ERROR_CODE_WRONG_KEY,
                  "a new name needs this server's registration key. Give it with --key");
  }
  const std::string& holder = holder_of(connection.origin);
  for (const Spent kind : {Spent::names, Spent::names_in_the_long_run, Spent::kilobytes}) {
    if (auto allowed = quotas_.check(holder, kind, now); !allowed) return allowed;
  }
  if (needs_key && hash_token(hello.registration_key()) != hash_token(registration_.key)) {
    // A wrong key counts as a name, which bounds guessing.
    quotas_.spend_in_memory(holder, Spent::names, 1, now);
    return refuse(v1::ERROR_CODE_WRONG_KEY, "that is not this server's registration key");
  }
  return {};
}

Account& Roster::enrol(PlayerRow row) {
  row.id = static_cast<PlayerId>(accounts_.size() + 1);
  effects_.writes.emplace_back(row);
  return add(std::move(row));
}

void Roster::set_token(Account& account, const TokenHash& token) {
  account.row.kind = AccountKind::player;
  account.row.password.clear();
  store(account);
  devices_.drop_if(account, [](const DeviceRow& /*any*/) { return true; });
  devices_.add(account, token);
}

void Roster::confirm_claim(Account& account) {
  if (!account.is(AccountKind::set_aside)) return;
  set_token(account, claims_.extract(account.id()).mapped());
  for (Presence& each : account.connections) each.device = find(each.id)->device = DeviceRow::first;
}

Refusable<Name> Roster::check_free(const std::string& wanted, const Account& account) {
  return read_name(wanted).and_then([&](const Name& name) -> Refusable<Name> {
    if (const Account* const holder = find(name); holder != nullptr && holder != &account)
      return name_taken(name);
    if (name.text == account.name()) return name;
    return check_looks(name, &account).map([&] { return name; });
  });
}

Refusable<Name> Roster::check_rename(const Account& account, const std::string& wanted,
                                     Instant now) {
  // Every former name is kept, since a client may still sign in with it.
  constexpr int most_names = 20;
  if (registration_.closed || account.row.muted || !account.is(AccountKind::player) ||
      std::ranges::count(account.row.former_keys, ' ') >= most_names) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "only the server's operator can change your name",
                  {.cause = v1::CAUSE_NO_RENAMING});
  }
  auto name = check_free(wanted, account);
  if (!name || name->text == account.name()) return name;
  return quotas_.check(holder_of(account.origin), Spent::kilobytes, now).map([&] { return *name; });
}

v1::ServerMessage& Roster::tell(const Account& account, const Settings& game) {
  std::vector<ConnectionId> others;
  const ConnectionId newest = account.reach(game, others);
  return effects_.send({newest, ConnectionId::none}, std::move(others));
}

void Roster::set_name(Account& account, const Name& name) {
  if (online_.erase(account.row.name.key) > 0) online_[name.key] = &account;
  by_key_.erase(account.row.name.key);
  const auto [first, end] = by_look_.equal_range(look_hash(account.row.name));
  by_look_.erase(
      std::find_if(first, end, [&](const auto& each) { return each.second == &account; }));
  by_look_.emplace(look_hash(name), &account);
  account.row.name = name;
  by_key_[account.row.name.key] = &account;
  store(account);
}

void Roster::rename(Account& account, const Name& name) {
  account.row.former_keys += account.row.name.key + " ";
  by_former_key_.emplace(account.row.name.key, &account);
  set_name(account, name);
}

void Roster::erase(Account& account) {
  std::erase_if(by_former_key_, [&account](const auto& entry) { return entry.second == &account; });
  account.scores.clear();
  devices_.drop_if(account, [](const DeviceRow& /*any*/) { return true; });
  while (!account.contacts.empty())
    set_contact(account, account.contacts.begin()->first, Contact::stranger, effects_);
  // Their victims must get back what they have lost, and only once.
  const PlayerRow was = account.row;
  by_key_.erase(was.name.key);
  account.row = {.id = was.id,
                 .name = was.name,
                 .bot = was.bot,
                 .kind = AccountKind::deleted,
                 .disqualified = was.disqualified,
                 .refunded = was.refunded};
  std::string name;
  do {
    name = fmt::format("deleted-{}", ++deleted_);
  } while (by_key_.contains(name));
  set_name(account, {name, name});
}

bool Roster::set_ban(const Subnet& network, const std::optional<std::string>& reason,
                     std::int64_t until_unix_ms) {
  const BanRow row{network.text(), reason, until_unix_ms};
  const bool was_banned = bans_.erase(network) > 0;
  if (reason) bans_[network] = row;
  if (reason || was_banned) effects_.writes.emplace_back(row);
  return was_banned;
}

Account* Roster::now_or_once_called(const Name& name) {
  if (Account* const holder = find(name)) return holder;
  const std::vector<Account*> earlier = formerly_called(name);
  return earlier.size() == 1 ? earlier.front() : nullptr;
}

void Roster::bind(Connection& connection, Account& account, const v1::Hello& hello) {
  connection.account = &account;
  connection.shared = hello.shared();
  const TokenHash token = hash_token(hello.token());
  if (DeviceRow* const device = account.device_with(token)) {
    connection.device = device->id;
    devices_.note_use(*device, hello.device());
  }
  account.connections.push_back({connection.id, connection.abilities, hello.instance(),
                                 hello.shared(), connection.device, hello.attended()});
  // It has proved who it is, wherever it comes from.
  if (account.is_house()) connection.origin.trusted = true;
  account.origin = connection.origin;
  online_[account.row.name.key] = &account;
  if (account.is(AccountKind::set_aside)) claims_[account.id()] = token;
  if (hello.bot() && !account.row.bot) {
    account.row.bot = true;
    store(account);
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
    if (players[side]->row.has_no_scores()) continue;
    players[side]->scores[rules] = after[side];
    effects_.writes.emplace_back(after[side]);
  }
  if (!game.settings.rated) return std::nullopt;
  return BySide<RatingChange>{{before.a.rating.value, after.a.rating.value},
                              {before.b.rating.value, after.b.rating.value}};
}

std::vector<Account*> Roster::formerly_called(const Name& name) const {
  std::vector<Account*> found;
  for (auto [at, end] = by_former_key_.equal_range(name.key); at != end; ++at) {
    if (std::ranges::count(found, at->second) == 0) found.push_back(at->second);
  }
  return found;
}

Account* Roster::find(const Name& name) {
  const auto found = by_key_.find(name.key);
  return found == by_key_.end() ? nullptr : found->second;
}

Refusable<Account*> Roster::player_called(const std::string& text) {
  return read_name(text).and_then([this](const Name& name) -> Refusable<Account*> {
    if (Account* const account = find(name)) return account;
    return no_such_player(name);
  });
}

Millis Roster::lag_of(PlayerId id) {
  const std::vector<Presence>& all = account(id).connections;
  return all.empty() ? Millis::zero() : find(all.back().id)->lag;
}

std::size_t Roster::transient_entries() const { return connections_.size() + online_.size(); }

}  // namespace inarow::server
