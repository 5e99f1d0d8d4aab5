#include "server/core/admin/player_orders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace inarow::server {
namespace {

Refusal kicked(const std::string& reason) {
  return {v1::ERROR_CODE_KICKED,
          "the operator has disconnected you" + (reason.empty() ? "" : ": " + reason),
          {.words = reason}};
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
  while (account.online()) core.send_away(account.connections.back().id, cause);
}

std::string names_of(const std::vector<Account*>& accounts) {
  std::vector<std::string_view> names;
  for (const Account* account : accounts | std::views::take(10)) names.push_back(account->name());
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Has `act(account)` done to the player with that name, if there is one.
template <class Act>
Done on_player(const Acting& core, const Name& name, Act act) {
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
  core.entry.subject = account->id();
  return act(*account);
}

/// The same for an order that can be undone, which a player must not escape by a change of name.
template <class Act>
Done on_suspect(const Acting& core, const Name& name, Act act) {
  Account* const meant = core.roster.now_or_once_called(name);
  if (meant != nullptr && meant->row.name.key != name.key) {
    return on_player(core, meant->row.name, act).map([&](const std::string& done) {
      return fmt::format("{} is now called {}: {}", name.text, meant->name(), done);
    });
  }
  std::vector<Account*> earlier = core.roster.formerly_called(name);
  std::erase(earlier, meant);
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

/// The moderator who has made the player's latest sign-in link, unless the operator has.
std::optional<PlayerId> maker_of_link(const Administered& core, const Account& account) {
  std::optional<PlayerId> maker;
  for (const int number : core.log.about(account.id())) {
    if (const ActionRow& row = core.log.at(number); row.verb == order::Link::verb) maker = row.by;
  }
  return maker;
}

void withdraw_link(const Administered& core, Account& account) {
  core.roster.devices().drop_if(
      account, [](const DeviceRow& each) { return each.id == DeviceBook::recovery_link.id; });
}

/// A moderator knows their codes, and so could otherwise use them once no longer trusted.
void withdraw_links_made_by(const Administered& core, const Account& moderator) {
  if (!moderator.row.moderator) return;
  for (int number = 1; number <= core.log.size(); ++number) {
    const ActionRow& row = core.log.at(number);
    if (row.by != moderator.id() || row.verb != order::Link::verb || !row.subject) continue;
    Account& player = core.roster.account(*row.subject);
    if (maker_of_link(core, player) == moderator.id()) withdraw_link(core, player);
  }
}

/// What a ban has done that lifting it will not undo.
std::string losses(int games, int tournaments) {
  return (games > 0 ? fmt::format("; games ended: {}", games) : "") +
         (tournaments > 0 ? fmt::format("; tournaments stopped: {}", tournaments) : "");
}

Done set_moderator(const Acting& core, const Name& name, bool moderator) {
  return on_player(core, name, [&](Account& account) -> Done {
    if (!account.is(AccountKind::player))
      return failure(account.name() + " is not a player's name");
    if (!moderator && !account.row.moderator)
      return failure(account.name() + " is not a moderator");
    if (!moderator) withdraw_links_made_by(core, account);
    if (moderator && maker_of_link(core, account)) withdraw_link(core, account);
    account.row.moderator = moderator;
    core.roster.store(account);
    // A code that clients come back from, to a `Welcome` that tells them.
    disconnect(core, account, {v1::ERROR_CODE_TIMED_OUT, "the operator has changed your role"});
    return account.name() + (moderator ? " is now a moderator" : " is no longer a moderator");
  });
}

}  // namespace

Done run(const Acting& core, const order::Kick& kick) {
  if (const auto* network = std::get_if<Subnet>(&kick.who)) {
    const std::size_t count = disconnect(core, *network, kicked(kick.words));
    if (count == 0) return failure("nobody is connected from " + network->text());
    return fmt::format("kicked {}; connections closed: {}", network->text(), count);
  }
  return on_suspect(core, std::get<Name>(kick.who), [&](Account& account) -> Done {
    if (!account.online()) return failure(account.name() + " is not connected");
    disconnect(core, account, kicked(kick.words));
    return "kicked " + account.name();
  });
}

Done run(const Acting& core, const order::Ban& ban) {
  const std::int64_t until = core.entry.until_unix_ms;
  if (const auto* network = std::get_if<Subnet>(&ban.who)) {
    core.sanctions.set_ban(*network, ban.words, until, core.now);
    const std::size_t count = disconnect(core, *network, banned(ban.words, until));
    std::string done = fmt::format("banned {}{}; connections closed: {}", network->text(),
                                   until_text(until), count);
    core.games.offers.close_banned();
    const std::set<std::string> holders = core.quotas.holders_in(*network);
    if (holders.empty()) return done;
    core.matchmaker.withdraw_all(holders);
    const int games = core.games.endings.expel(holders);
    const auto is_theirs = [&](const TournamentRow& row) { return holders.contains(row.address); };
    return done + losses(games, core.director.stop_those(is_theirs, core.now));
  }
  const auto& name = std::get<Name>(ban.who);
  if (core.roster.find(name) == nullptr && core.roster.formerly_called(name).empty()) {
    const Account& kept = core.roster.enrol({.name = name,
                                             .kind = AccountKind::barred,
                                             .ban = ban.words,
                                             .banned_until_unix_ms = until});
    core.entry.subject = kept.id();
    core.sanctions.schedule(kept, core.now);
    return "banned " + name.text + until_text(until) + ", a name that nobody has";
  }
  return on_suspect(core, name, [&](Account& account) {
    core.sanctions.set_ban(account, ban.words, until, core.now);
    disconnect(core, account, banned(account.row));
    withdraw_links_made_by(core, account);
    core.matchmaker.withdraw_all(account);
    const int games = core.games.endings.expel(account);
    const std::string lost = losses(games, stop_tournaments_of(core, account));
    return "banned " + account.name() + until_text(until) + lost;
  });
}

Done run(const Acting& core, const order::Unban& unban) {
  if (const auto* network = std::get_if<Subnet>(&unban.who)) {
    if (core.sanctions.set_ban(*network, std::nullopt, 0, core.now))
      return "unbanned " + network->text();
    return failure(network->text() + " is not banned. `bans` lists what is");
  }
  return on_suspect(core, std::get<Name>(unban.who), [&](Account& account) -> Done {
    if (!account.row.ban) return failure(account.name() + " is not banned");
    const std::string name = account.name();
    core.sanctions.set_ban(account, std::nullopt, 0, core.now);
    return "unbanned " + name;
  });
}

Done run(const Acting& core, const order::Mute& mute) {
  return on_suspect(core, mute.name, [&](Account& account) {
    core.sanctions.set_mute(account, true, core.entry.until_unix_ms, core.now);
    return "muted " + account.name() + until_text(core.entry.until_unix_ms);
  });
}

Done run(const Acting& core, const order::Unmute& unmute) {
  return on_suspect(core, unmute.name, [&](Account& account) {
    core.sanctions.set_mute(account, false, 0, core.now);
    return "unmuted " + account.name();
  });
}

Done run(const Acting& core, const order::Warn& warn) {
  if (warn.words.empty()) return failure("a warning needs some words");
  return on_suspect(core, warn.name, [&](Account& account) {
    account.row.warning = warn.words;
    core.roster.store(account);
    for (const Presence& each : account.connections)
      core.effects.send(each.id).mutable_warning()->set_text(warn.words);
    return "warned " + account.name();
  });
}

// A cheat must not escape it by deleting their account.
Done run(const Acting& core, const order::Disqualify& order) {
  const auto act = [&](Account& account) -> Done {
    if (account.row.disqualified) return failure(account.name() + " has been disqualified already");
    core.entry.subject = account.id();
    core.matchmaker.withdraw_rated(account);
    core.sanctions.disqualify(account);
    return "disqualified " + account.name() +
           ", and refunded the rating points that others lost to them";
  };
  Account* const holder = core.roster.find(order.name);
  return holder != nullptr && holder->is(AccountKind::deleted) ? act(*holder)
                                                               : on_player(core, order.name, act);
}

Done run(const Acting& core, const order::Appoint& appoint) {
  return set_moderator(core, appoint.name, true);
}
Done run(const Acting& core, const order::Demote& demote) {
  return set_moderator(core, demote.name, false);
}

Done run(const Acting& core, const order::Link& link) {
  if (const auto sound = check_token(link.code); !sound) return failure(sound.error().reason);
  return on_player(core, link.name, [&](Account& account) -> Done {
    if (!account.is(AccountKind::player))
      return failure(account.name() + " is not a player's name");
    core.roster.devices().add_link(account, DeviceBook::recovery_link, hash_token(link.code));
    return "made a sign-in link for " + account.name() + ", which works once within a week";
  });
}

Done run(const Acting& core, const order::ResetToken& reset) {
  if (const auto sound = check_token(reset.token); !sound) return failure(sound.error().reason);
  return on_player(core, reset.name, [&](Account& account) -> Done {
    // Or else the token would sign in as a name that is kept from everyone.
    if (account.is(AccountKind::barred)) {
      return failure(account.name() + " is not a player's name, and has no token");
    }
    core.roster.set_token(account, hash_token(reset.token));
    withdraw_links_made_by(core, account);
    disconnect(core, account,
               {v1::ERROR_CODE_KICKED,
                "the operator has given your name a new token",
                {.cause = v1::CAUSE_NEW_TOKEN}});
    return "reset the token of " + account.name();
  });
}

Done run(const Acting& core, const order::Add& add) {
  if (core.roster.find(add.name) != nullptr)
    return failure("the name " + add.name.text + " is taken");
  if (const auto sound = check_token(add.token); !sound) return failure(sound.error().reason);
  Account& added = core.roster.enrol({.name = add.name});
  core.roster.devices().add(added, hash_token(add.token));
  core.entry.subject = added.id();
  return "added " + added.name();
}

Done run(const Acting& core, const order::Rename& rename) {
  return on_player(core, rename.name, [&](Account& account) -> Done {
    const Name& wanted = rename.new_name;
    const Account* const holder = core.roster.find(wanted);
    if (holder != nullptr && holder != &account)
      return failure("the name " + wanted.text + " is taken");
    const std::string before = core.entry.words = account.name();
    // A code that clients come back from, so that theirs learns the name and plays on.
    disconnect(core, account, {v1::ERROR_CODE_TIMED_OUT, "you have been renamed " + wanted.text});
    core.matchmaker.withdraw_challenges_to(account);
    core.roster.rename(account, wanted);
    return fmt::format("renamed {} to {}", before, account.name());
  });
}

Done run(const Acting& core, const order::Delete& deletion) {
  return on_player(core, deletion.name, [&](Account& account) {
    const std::string before = account.name();
    remove_account(core, account,
                   {v1::ERROR_CODE_KICKED,
                    "the operator has deleted your account",
                    {.cause = v1::CAUSE_DELETED}});
    return fmt::format("deleted {}, whose games are now those of {}", before, account.name());
  });
}

void remove_account(const Administered& core, Account& account, const Refusal& goodbye) {
  stop_tournaments_of(core, account);
  // This lets tournaments go on, so it comes first: they must hear of the games and the deletion as
  // one.
  disconnect(core, account, goodbye);
  for (const GameId& id : std::vector(account.live_games)) {
    core.games.endings.finish(*core.games.tables.find(id),
                              {Result::voided, Reason::aborted, EndCause::by_operator}, core.now);
  }
  core.matchmaker.withdraw_all(account);
  core.matchmaker.withdraw_challenges_to(account);
  withdraw_links_made_by(core, account);
  core.roster.erase(account);
  core.sanctions.schedule(account, core.now);
  core.log.forget_words_about(account.id());
}

}  // namespace inarow::server
