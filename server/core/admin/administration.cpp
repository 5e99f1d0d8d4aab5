#include "server/core/admin/administration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

using Done = Parsed<std::string>;

/// A list comes in parts, since the game thread makes it.
constexpr std::size_t rows_a_part = 500;

Refusal kicked(const std::string& reason) {
  return {v1::ERROR_CODE_KICKED,
          "the operator has disconnected you" + (reason.empty() ? "" : ": " + reason),
          {.words = reason}};
}

Parsed<Report> as_report(Report report) { return report; }
Parsed<Report> as_report(const Done& done) {
  return done.map([](const std::string& message) { return Report{message}; });
}

Report run(const Administered& core, const order::ListPlayers& list) {
  Report report{.columns = {"name", "bot", "online", "address", "games", "muted", "banned"}};
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  for (const std::size_t last = std::min(id + rows_a_part, core.roster.size()); id < last;) {
    const Account& account = core.roster.account(static_cast<PlayerId>(++id));
    if (account.is(AccountKind::deleted) || account.is(AccountKind::barred)) continue;
    report.rows.push_back({account.name(), account.row.bot, account.online(),
                           account.origin.address, std::ssize(account.live_games),
                           account.row.muted, account.row.ban.has_value()});
  }
  if (id < core.roster.size()) report.next = std::to_string(id);
  return report;
}

Report run(const Administered& core, const order::ListGames& list) {
  Report report{.columns = {"id", "game", "clock", "a", "b", "plies", "private"}};
  std::vector<Table*> games = core.games.tables.in_play();
  std::erase_if(games, [&list](const Table* table) { return table->id() <= list.after; });
  const std::size_t count = std::min(games.size(), rows_a_part);
  std::ranges::partial_sort(games, games.begin() + std::ptrdiff_t(count), {}, &Table::id);
  for (const Table* table : std::span(games).first(count)) {
    const GameHeader& header = table->session.header();
    report.rows.push_back({header.id, header.settings.rules.name(), header.settings.clock.name(),
                           core.roster.account(table->player(Side::a)).name(),
                           core.roster.account(table->player(Side::b)).name(),
                           std::int64_t{table->session.game().plies()}, header.is_private});
  }
  if (count < games.size()) report.next = games[count - 1]->id();
  return report;
}

// The addresses, and then the names.
Report run(const Administered& core, const order::ListBans& list) {
  constexpr std::size_t accounts_a_part = 50'000;
  Report report{.columns = {"banned", "reason"}};
  if (!to_int(list.after)) {
    const auto& bans = core.roster.banned_networks();
    const auto last = Subnet::parse(list.after);
    for (auto at = last ? bans.upper_bound(*last) : bans.begin(); at != bans.end(); ++at) {
      report.rows.push_back({at->first.text(), at->second});
      if (report.rows.size() < rows_a_part) continue;
      report.next = at->first.text();
      return report;
    }
  }
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  const std::size_t last = std::min(id + accounts_a_part, core.roster.size());
  while (id < last && report.rows.size() < rows_a_part) {
    const Account& account = core.roster.account(static_cast<PlayerId>(++id));
    if (account.row.ban) report.rows.push_back({account.name(), *account.row.ban});
  }
  if (id < core.roster.size()) report.next = std::to_string(id);
  return report;
}

std::size_t disconnect(const Administered& core, const Subnet& network, const Refusal& cause) {
  std::vector<ConnectionId> there;
  core.roster.connections().for_each([&](ConnectionId id, const Connection& connection) {
    const auto address = Subnet::parse(connection.origin.address);
    const bool is_house = connection.account != nullptr && connection.account->is_house();
    if (address && address->overlaps(network) && !is_house) there.push_back(id);
  });
  for (const ConnectionId id : there) core.send_away(id, cause);
  return there.size();
}

void disconnect(const Administered& core, const Account& account, const Refusal& cause) {
  while (account.online()) core.send_away(account.devices.back().id, cause);
}

std::string names_of(const std::vector<Account*>& accounts) {
  std::vector<std::string_view> names;
  for (const Account* account : accounts | std::views::take(10)) names.push_back(account->name());
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Has `act(account)` done to the player with that name, if there is one.
template <class Act>
Done on_player(const Administered& core, const Name& name, Act act) {
  Account* const account = core.roster.find(name);
  if (account == nullptr || account->is(AccountKind::deleted)) {
    const std::string now_called = names_of(core.roster.formerly_called(name));
    return failure(
        "nobody is called " + name.text +
        (now_called.empty() ? "" : " any more. Who had that name is now: " + now_called));
  }
  // It would only come back, or try to for ever.
  if (account->is_house()) {
    return failure(account->name() +
                   " is the server's own computer. To be rid of it, run the "
                   "server without --house");
  }
  return act(*account);
}

/// The same for an order that can be undone, which a player must not escape by a change of name.
template <class Act>
Done on_suspect(const Administered& core, const Name& name, Act act) {
  std::vector<Account*> earlier = core.roster.formerly_called(name);
  Account* const holder = core.roster.find(name);
  std::erase(earlier, holder);
  if (holder == nullptr && earlier.size() == 1) {
    return on_player(core, earlier.front()->row.name, act).map([&](const std::string& done) {
      return fmt::format("{} is now called {}: {}", name.text, earlier.front()->name(), done);
    });
  }
  return on_player(core, name, act).map([&](const std::string& done) {
    return done +
           (earlier.empty() ? "" : ". Who had that name before is now: " + names_of(earlier));
  });
}

/// Returns how many there were.
int stop_tournaments_of(const Administered& core, const Account& account) {
  return core.director.stop_those(
      [&](const TournamentRow& row) { return row.organiser == account.id(); }, core.now);
}

/// What a ban has done that lifting it will not undo.
std::string losses(int games, int tournaments) {
  return (games > 0 ? fmt::format("; games ended: {}", games) : "") +
         (tournaments > 0 ? fmt::format("; tournaments stopped: {}", tournaments) : "");
}

/// Writes the player's row, and returns `done` and their name.
std::string store(const Administered& core, const Account& account, const char* done) {
  core.effects.writes.emplace_back(account.row);
  return done + account.name();
}

Done run(const Administered& core, const order::Kick& kick) {
  if (const auto* network = std::get_if<Subnet>(&kick.who)) {
    const std::size_t count = disconnect(core, *network, kicked(kick.reason));
    if (count == 0) return failure("nobody is connected from " + network->text());
    return fmt::format("kicked {}; connections closed: {}", network->text(), count);
  }
  return on_suspect(core, std::get<Name>(kick.who), [&](Account& account) -> Done {
    if (!account.online()) return failure(account.name() + " is not connected");
    disconnect(core, account, kicked(kick.reason));
    return "kicked " + account.name();
  });
}

Done run(const Administered& core, const order::Ban& ban) {
  if (const auto* network = std::get_if<Subnet>(&ban.who)) {
    core.roster.set_ban(*network, ban.reason);
    const std::size_t count = disconnect(core, *network, banned(ban.reason));
    std::string done = fmt::format("banned {}; connections closed: {}", network->text(), count);
    const std::set<std::string> holders = core.quotas.holders_in(*network);
    if (holders.empty()) return done;
    core.matchmaker.withdraw_all(holders);
    const int games = core.games.endings.expel(holders);
    const auto is_theirs = [&](const TournamentRow& row) { return holders.contains(row.address); };
    return done + losses(games, core.director.stop_those(is_theirs, core.now));
  }
  const auto& name = std::get<Name>(ban.who);
  if (core.roster.find(name) == nullptr && core.roster.formerly_called(name).empty()) {
    core.roster.enrol({.name = name, .kind = AccountKind::barred, .ban = ban.reason});
    return "banned " + name.text + ", a name that nobody has";
  }
  return on_suspect(core, name, [&](Account& account) {
    account.row.ban = ban.reason;
    disconnect(core, account, banned(ban.reason));
    core.matchmaker.withdraw_all(account);
    const int games = core.games.endings.expel(account);
    const std::string lost = losses(games, stop_tournaments_of(core, account));
    return store(core, account, "banned ") + lost;
  });
}

Done run(const Administered& core, const order::Unban& unban) {
  if (const auto* network = std::get_if<Subnet>(&unban.who)) {
    if (core.roster.set_ban(*network, std::nullopt)) return "unbanned " + network->text();
    return failure(network->text() + " is not banned. `bans` lists what is");
  }
  return on_suspect(core, std::get<Name>(unban.who), [&](Account& account) -> Done {
    if (account.is(AccountKind::barred)) {
      const std::string name = account.name();
      core.roster.erase(account);
      return "unbanned " + name;
    }
    if (std::exchange(account.row.ban, std::nullopt)) return store(core, account, "unbanned ");
    return failure(account.name() + " is not banned");
  });
}

Done run(const Administered& core, const order::Mute& mute) {
  return on_suspect(core, mute.name, [&](Account& account) {
    account.row.muted = mute.muted;
    return store(core, account, mute.muted ? "muted " : "unmuted ");
  });
}

Done run(const Administered& core, const order::ResetToken& reset) {
  if (const auto sound = check_token(reset.token); !sound) return failure(sound.error().reason);
  return on_player(core, reset.name, [&](Account& account) -> Done {
    // Or else the token would sign in as a name that is kept from everyone.
    if (account.is(AccountKind::barred)) {
      return failure(account.name() + " is not a player's name, and has no token");
    }
    core.roster.set_token(account, hash_token(reset.token));
    disconnect(core, account,
               {v1::ERROR_CODE_KICKED,
                "the operator has given your name a new token",
                {.cause = v1::CAUSE_NEW_TOKEN}});
    return "reset the token of " + account.name();
  });
}

Done run(const Administered& core, const order::Add& add) {
  if (core.roster.find(add.name) != nullptr)
    return failure("the name " + add.name.text + " is taken");
  if (const auto sound = check_token(add.token); !sound) return failure(sound.error().reason);
  return "added " + core.roster.enrol({.name = add.name, .token = hash_token(add.token)}).name();
}

Done run(const Administered& core, const order::Rename& rename) {
  return on_player(core, rename.name, [&](Account& account) -> Done {
    const Name& wanted = rename.new_name;
    const Account* const holder = core.roster.find(wanted);
    if (holder != nullptr && holder != &account)
      return failure("the name " + wanted.text + " is taken");
    const std::string before = account.name();
    // A code that clients come back from, so that theirs learns the name and plays on.
    disconnect(core, account,
               {v1::ERROR_CODE_TIMED_OUT, "the operator has renamed you " + wanted.text});
    core.matchmaker.withdraw_challenges_to(account);
    core.roster.rename(account, wanted);
    return fmt::format("renamed {} to {}", before, account.name());
  });
}

Done run(const Administered& core, const order::Delete& deletion) {
  return on_player(core, deletion.name, [&](Account& account) {
    const std::string before = account.name();
    stop_tournaments_of(core, account);
    for (const GameId& id : std::vector(account.live_games)) {
      core.games.endings.finish(*core.games.tables.find(id),
                                {Result::voided, Reason::aborted, EndCause::by_operator}, core.now);
    }
    disconnect(core, account,
               {v1::ERROR_CODE_KICKED,
                "the operator has deleted your account",
                {.cause = v1::CAUSE_DELETED}});
    core.matchmaker.withdraw_all(account);
    core.matchmaker.withdraw_challenges_to(account);
    core.roster.erase(account);
    return fmt::format("deleted {}, whose games are now those of {}", before, account.name());
  });
}

Done run(const Administered& core, const order::Drain& /*drain*/) {
  core.games.tables.drain();
  return fmt::format("no new game starts, and the server stops after the last; games in play: {}",
                     core.games.tables.fast_games());
}

Done run(const Administered& core, const order::Abort& abort) {
  const std::string& id = abort.id;
  if (core.director.stop(id, core.now)) return "stopped the tournament " + id;
  Table* const table = core.games.tables.find(id);
  if (table == nullptr || table->ending) {
    return failure("no game in play or unfinished tournament has the id " + in_quotes(id));
  }
  core.games.endings.finish(*table, {Result::voided, Reason::aborted, EndCause::by_operator},
                            core.now);
  // This goes into the log, where the id of a private game must not.
  return fmt::format("aborted the game of {} and {}",
                     core.roster.account(table->player(Side::a)).name(),
                     core.roster.account(table->player(Side::b)).name());
}

Done run(const Administered& core, const order::Announce& announce) {
  if (announce.text.empty()) return failure("there is nothing to announce");
  std::vector<ConnectionId> audience;
  core.roster.connections().for_each([&](ConnectionId id, const Connection& connection) {
    if (connection.greeted) audience.push_back(id);
  });
  const std::size_t count = audience.size();
  core.effects.send({}, std::move(audience)).mutable_announcement()->set_text(announce.text);
  return fmt::format("announced; connections reached: {}", count);
}

}  // namespace

Parsed<Report> carry_out(const Order& order, const Administered& core) {
  return std::visit([&core](const auto& kind) { return as_report(run(core, kind)); }, order);
}

}  // namespace inarow::server
