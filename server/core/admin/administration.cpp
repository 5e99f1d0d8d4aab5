#include "server/core/admin/administration.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

/// A list comes in parts, since the game thread makes it.
constexpr std::size_t rows_a_part = 500;

Refusal kicked(const std::string& reason) {
  return {v1::ERROR_CODE_KICKED,
          "the operator has disconnected you" + (reason.empty() ? "" : ": " + reason)};
}

Parsed<Report> as_report(Report report) { return report; }
Parsed<Report> as_report(const Parsed<std::string>& done) {
  return done.map([](const std::string& message) { return Report{message}; });
}

}  // namespace

Parsed<Report> Administration::carry_out(const Order& order) {
  return std::visit([this](const auto& kind) { return as_report(this->run(kind)); }, order);
}

Report Administration::run(const order::ListPlayers& list) {
  Report report{.columns = {"name", "bot", "online", "address", "games", "muted", "banned"}};
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  for (const std::size_t last = std::min(id + rows_a_part, roster_.size()); id < last;) {
    const Account& account = roster_.account(static_cast<PlayerId>(++id));
    if (account.row.deleted) continue;
    report.rows.push_back({account.name(), account.row.bot, account.online(), account.last_address,
                           std::ssize(account.live_games), account.row.muted,
                           account.row.ban.has_value()});
  }
  if (id < roster_.size()) report.next = std::to_string(id);
  return report;
}

Report Administration::run(const order::ListGames& list) {
  Report report{.columns = {"id", "game", "clock", "a", "b", "plies", "private"}};
  std::vector<const Table*> games = tables_.in_play();
  std::erase_if(games, [&list](const Table* table) { return table->id() <= list.after; });
  const std::size_t count = std::min(games.size(), rows_a_part);
  std::ranges::partial_sort(games, games.begin() + std::ptrdiff_t(count), {}, &Table::id);
  for (const Table* table : std::span(games).first(count)) {
    const GameHeader& header = table->session.header();
    report.rows.push_back({header.id, header.settings.rules.name(), header.settings.clock.name(),
                           roster_.account(table->player(Side::a)).name(),
                           roster_.account(table->player(Side::b)).name(),
                           std::int64_t{table->session.game().plies()}, header.is_private});
  }
  if (count < games.size()) report.next = games[count - 1]->id();
  return report;
}

// The addresses, and then the names.
Report Administration::run(const order::ListBans& list) const {
  constexpr std::size_t accounts_a_part = 50'000;
  Report report{.columns = {"banned", "reason"}};
  if (!to_int(list.after)) {
    const auto& bans = roster_.banned_networks();
    const auto last = Network::parse(list.after);
    for (auto at = last ? bans.upper_bound(*last) : bans.begin(); at != bans.end(); ++at) {
      report.rows.push_back({at->first.text(), at->second});
      if (report.rows.size() < rows_a_part) continue;
      report.next = at->first.text();
      return report;
    }
  }
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  const std::size_t last = std::min(id + accounts_a_part, roster_.size());
  while (id < last && report.rows.size() < rows_a_part) {
    const Account& account = roster_.account(static_cast<PlayerId>(++id));
    if (account.row.ban) report.rows.push_back({account.name(), *account.row.ban});
  }
  if (id < roster_.size()) report.next = std::to_string(id);
  return report;
}

template <class Act>
Administration::Done Administration::on_player(const Name& name, Act act) {
  Account* const account = roster_.find(name);
  if (account == nullptr || account->row.deleted) return failure("nobody is called " + name.text);
  return act(*account);
}

std::string Administration::store(const Account& account, const char* done) {
  effects_.writes.emplace_back(account.row);
  return done + account.name();
}

Administration::Done Administration::run(const order::Kick& kick) {
  if (const auto* network = std::get_if<Network>(&kick.who)) {
    const std::size_t count = disconnect(*network, kicked(kick.reason));
    if (count == 0) return failure("nobody is connected from " + network->text());
    return fmt::format("kicked {}; connections closed: {}", network->text(), count);
  }
  return on_player(std::get<Name>(kick.who), [&](Account& account) -> Done {
    if (!account.online()) return failure(account.name() + " is not connected");
    disconnect(account, kicked(kick.reason));
    return "kicked " + account.name();
  });
}

Administration::Done Administration::run(const order::Ban& ban) {
  if (const auto* network = std::get_if<Network>(&ban.who)) {
    roster_.set_ban(*network, ban.reason);
    return fmt::format("banned {}; connections closed: {}", network->text(),
                       disconnect(*network, banned(ban.reason)));
  }
  return on_player(std::get<Name>(ban.who), [&](Account& account) {
    account.row.ban = ban.reason;
    disconnect(account, banned(ban.reason));
    lobby_.withdraw_all(account);
    return store(account, "banned ");
  });
}

Administration::Done Administration::run(const order::Unban& unban) {
  if (const auto* network = std::get_if<Network>(&unban.who)) {
    if (roster_.set_ban(*network, std::nullopt)) return "unbanned " + network->text();
    return failure(network->text() + " is not banned. `bans` lists what is");
  }
  return on_player(std::get<Name>(unban.who), [&](Account& account) -> Done {
    if (std::exchange(account.row.ban, std::nullopt)) return store(account, "unbanned ");
    return failure(account.name() + " is not banned");
  });
}

Administration::Done Administration::run(const order::Mute& mute) {
  return on_player(mute.name, [&](Account& account) {
    account.row.muted = mute.muted;
    return store(account, mute.muted ? "muted " : "unmuted ");
  });
}

Administration::Done Administration::run(const order::ResetToken& reset) {
  if (const auto sound = check_token(reset.token); !sound) return failure(sound.error().reason);
  return on_player(reset.name, [&](Account& account) {
    account.row.token = hash_token(reset.token);
    disconnect(account, {v1::ERROR_CODE_KICKED, "the operator has given your name a new token"});
    return store(account, "reset the token of ");
  });
}

Administration::Done Administration::run(const order::Add& add) {
  if (roster_.find(add.name) != nullptr) return failure("the name " + add.name.text + " is taken");
  if (const auto sound = check_token(add.token); !sound) return failure(sound.error().reason);
  return "added " + roster_.enrol(add.name, hash_token(add.token), false).name();
}

Administration::Done Administration::run(const order::Rename& rename) {
  return on_player(rename.name, [&](Account& account) -> Done {
    const Name& wanted = rename.new_name;
    const Account* const holder = roster_.find(wanted);
    if (holder != nullptr && holder != &account)
      return failure("the name " + wanted.text + " is taken");
    const std::string before = account.name();
    // A code that clients come back from, so that theirs learns the name and plays on.
    disconnect(account, {v1::ERROR_CODE_TIMED_OUT, "the operator has renamed you " + wanted.text});
    lobby_.withdraw_challenges_to(account);
    roster_.rename(account, wanted);
    return fmt::format("renamed {} to {}", before, account.name());
  });
}

Administration::Done Administration::run(const order::Delete& erase) {
  return on_player(erase.name, [&](Account& account) {
    const std::string before = account.name();
    director_.stop_those_of(account.id(), now_);
    for (const GameId& id : std::vector(account.live_games)) {
      tables_.finish(*tables_.find(id), {Result::voided, Reason::aborted}, now_);
    }
    disconnect(account, {v1::ERROR_CODE_KICKED, "the operator has deleted your account"});
    lobby_.withdraw_all(account);
    lobby_.withdraw_challenges_to(account);
    roster_.erase(account, hash_token(make_code(environment_) + make_code(environment_)));
    return fmt::format("deleted {}, whose games are now those of {}", before, account.name());
  });
}

Administration::Done Administration::run(const order::Drain& /*drain*/) {
  tables_.drain();
  return fmt::format("no new game starts, and the server stops after the last; games in play: {}",
                     tables_.count_in_play());
}

Administration::Done Administration::run(const order::Abort& abort) {
  const std::string& id = abort.id;
  if (director_.stop(id, now_)) return "stopped the tournament " + id;
  Table* const table = tables_.find(id);
  if (table == nullptr || table->ending) {
    return failure("no game in play or unfinished tournament has the id " + in_quotes(id));
  }
  tables_.finish(*table, {Result::voided, Reason::aborted}, now_);
  // This goes into the log, where the id of a private game must not.
  return fmt::format("aborted the game of {} and {}",
                     roster_.account(table->player(Side::a)).name(),
                     roster_.account(table->player(Side::b)).name());
}

Administration::Done Administration::run(const order::Announce& announce) {
  if (announce.text.empty()) return failure("there is nothing to announce");
  std::vector<ConnectionId> audience;
  roster_.connections().for_each([&](ConnectionId id, const Connection& connection) {
    if (connection.greeted) audience.push_back(id);
  });
  const std::size_t count = audience.size();
  effects_.send({}, std::move(audience)).mutable_announcement()->set_text(announce.text);
  return fmt::format("announced; connections reached: {}", count);
}

std::size_t Administration::disconnect(const Network& network, const Refusal& cause) {
  std::vector<ConnectionId> there;
  roster_.connections().for_each([&](ConnectionId id, const Connection& connection) {
    const auto address = Network::parse(connection.origin.address);
    if (address && address->overlaps(network)) there.push_back(id);
  });
  for (const ConnectionId id : there) send_away_(id, cause);
  return there.size();
}

void Administration::disconnect(const Account& account, Refusal cause) const {
  if (account.online()) send_away_(account.connection, std::move(cause));
}

}  // namespace inarow::server
