#include "server/core/administration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

/// A list comes in parts, since the game thread makes it.
constexpr std::size_t rows_a_part = 500;

/// No name has either of these in it.
bool is_address(std::string_view target) { return target.find_first_of(".:") != target.npos; }

std::string reason_in(const Order& order) {
  return std::string(trimmed(printable(order.text, max_chat_characters)));
}

Refusal kicked(const Order& order) {
  const std::string reason = reason_in(order);
  return {v1::ERROR_CODE_KICKED,
          "the operator has disconnected you" + (reason.empty() ? "" : ": " + reason)};
}

}  // namespace

Parsed<Report> Administration::carry_out(const Order& order, Instant now) {
  if (order.verb == "players") return list_players(order.target);
  if (order.verb == "games") return list_games(order.target);
  if (order.verb == "bans") return list_bans(order.target);
  return act(order, now).map([](std::string message) { return Report{std::move(message)}; });
}

Report Administration::list_players(const std::string& after) {
  Report report{.columns = {"name", "bot", "online", "address", "games", "muted", "banned"}};
  std::size_t id = std::max(0, to_int(after).value_or(0));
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

Report Administration::list_games(const std::string& after) {
  Report report{.columns = {"id", "game", "clock", "a", "b", "plies", "private"}};
  std::vector<const Table*> games = tables_.in_play();
  std::erase_if(games, [&after](const Table* table) { return table->id() <= after; });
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
Report Administration::list_bans(const std::string& after) const {
  constexpr std::size_t accounts_a_part = 50'000;
  Report report{.columns = {"banned", "reason"}};
  if (!to_int(after)) {
    const auto& bans = roster_.banned_networks();
    const auto last = Network::parse(after);
    for (auto at = last ? bans.upper_bound(*last) : bans.begin(); at != bans.end(); ++at) {
      report.rows.push_back({at->first.text(), at->second});
      if (report.rows.size() < rows_a_part) continue;
      report.next = at->first.text();
      return report;
    }
  }
  std::size_t id = std::max(0, to_int(after).value_or(0));
  const std::size_t last = std::min(id + accounts_a_part, roster_.size());
  while (id < last && report.rows.size() < rows_a_part) {
    const Account& account = roster_.account(static_cast<PlayerId>(++id));
    if (account.row.ban) report.rows.push_back({account.name(), *account.row.ban});
  }
  if (id < roster_.size()) report.next = std::to_string(id);
  return report;
}

Parsed<std::string> Administration::act(const Order& order, Instant now) {
  if (order.verb == "announce") return announce(reason_in(order));
  if (order.verb == "abort") return abort(ascii_lower(order.target), now);
  if (order.verb == "add") return add(order);
  if (order.verb == "drain") {
    tables_.drain();
    return fmt::format("no new game starts, and the server stops after the last; games in play: {}",
                       tables_.count_in_play());
  }
  if (is_address(order.target)) return on_address(order);
  const auto name = Name::parse(order.target);
  if (!name) return failure(name.error());
  Account* const account = roster_.find(*name);
  if (account == nullptr || account->row.deleted) return failure("nobody is called " + name->text);
  return on_player(order, *account, now);
}

Parsed<std::string> Administration::on_address(const Order& order) {
  if (order.verb != "kick" && order.verb != "ban" && order.verb != "unban") {
    return failure(order.verb + " takes a name, not an address");
  }
  const auto network = Network::parse(order.target);
  if (!network) return failure(network.error());
  if (order.verb == "unban") {
    if (!roster_.set_ban(*network, std::nullopt)) {
      return failure(network->text() + " is not banned. `bans` lists what is");
    }
    return "unbanned " + network->text();
  }
  const bool ban = order.verb == "ban";
  if (ban) roster_.set_ban(*network, reason_in(order));
  std::vector<ConnectionId> there;
  roster_.connections().for_each([&](ConnectionId id, const Connection& connection) {
    const auto address = Network::parse(connection.origin.address);
    if (address && address->overlaps(*network)) there.push_back(id);
  });
  if (there.empty() && !ban) return failure("nobody is connected from " + network->text());
  for (const ConnectionId id : there)
    send_away_(id, ban ? banned(reason_in(order)) : kicked(order));
  return fmt::format("{} {}; connections closed: {}", ban ? "banned" : "kicked", network->text(),
                     there.size());
}

Parsed<std::string> Administration::on_player(const Order& order, Account& account, Instant now) {
  const std::string& verb = order.verb;
  PlayerRow& row = account.row;
  if (verb == "rename") return rename(account, order.text);
  if (verb == "delete") return erase(account, now);
  if (verb == "kick") {
    if (!account.online()) return failure(account.name() + " is not connected");
    disconnect(account, kicked(order));
    return "kicked " + account.name();
  }
  std::string done;
  if (verb == "ban") {
    row.ban = reason_in(order);
    disconnect(account, banned(*row.ban));
    lobby_.withdraw_all(account);
    done = "banned ";
  } else if (verb == "unban") {
    if (!std::exchange(row.ban, std::nullopt)) return failure(account.name() + " is not banned");
    done = "unbanned ";
  } else if (verb == "mute" || verb == "unmute") {
    row.muted = verb == "mute";
    done = verb + "d ";
  } else if (verb == "reset-token" && check_token(order.text)) {
    row.token = hash_token(order.text);
    disconnect(account, {v1::ERROR_CODE_KICKED, "the operator has given your name a new token"});
    done = "reset the token of ";
  } else {
    return failure("this server does not know that order. Is it an older version?");
  }
  effects_.writes.emplace_back(row);
  return done + account.name();
}

Parsed<std::string> Administration::add(const Order& order) {
  const auto name = Name::parse(order.target);
  if (!name) return failure(name.error());
  if (roster_.find(*name) != nullptr) return failure("the name " + name->text + " is taken");
  if (const auto sound = check_token(order.text); !sound) return failure(sound.error().reason);
  return "added " + roster_.enrol(*name, hash_token(order.text), false).name();
}

Parsed<std::string> Administration::rename(Account& account, const std::string& name) {
  const auto wanted = Name::parse(name);
  if (!wanted) return failure(wanted.error());
  const Account* const holder = roster_.find(*wanted);
  if (holder != nullptr && holder != &account) {
    return failure("the name " + wanted->text + " is taken");
  }
  const std::string before = account.name();
  // A code that clients come back from, so that theirs learns the name and plays on.
  disconnect(account, {v1::ERROR_CODE_TIMED_OUT, "the operator has renamed you " + wanted->text});
  lobby_.withdraw_challenges_to(account);
  roster_.rename(account, *wanted);
  return fmt::format("renamed {} to {}", before, account.name());
}

std::string Administration::erase(Account& account, Instant now) {
  const std::string before = account.name();
  director_.stop_those_of(account.id(), now);
  for (const GameId& id : std::vector(account.live_games)) {
    tables_.finish(*tables_.find(id), {Result::voided, Reason::aborted}, now);
  }
  disconnect(account, {v1::ERROR_CODE_KICKED, "the operator has deleted your account"});
  lobby_.withdraw_all(account);
  lobby_.withdraw_challenges_to(account);
  roster_.erase(account, hash_token(make_code(environment_) + make_code(environment_)));
  return fmt::format("deleted {}, whose games are now those of {}", before, account.name());
}

Parsed<std::string> Administration::abort(const GameId& id, Instant now) {
  if (director_.stop(id, now)) return "stopped the tournament " + id;
  Table* const table = tables_.find(id);
  if (table == nullptr || table->ending) {
    return failure("no game in play or unfinished tournament has the id " + in_quotes(id));
  }
  tables_.finish(*table, {Result::voided, Reason::aborted}, now);
  // This goes into the log, where the id of a private game must not.
  return fmt::format("aborted the game of {} and {}",
                     roster_.account(table->player(Side::a)).name(),
                     roster_.account(table->player(Side::b)).name());
}

Parsed<std::string> Administration::announce(const std::string& text) {
  if (text.empty()) return failure("there is nothing to announce");
  std::vector<ConnectionId> audience;
  roster_.connections().for_each([&](ConnectionId id, const Connection& connection) {
    if (connection.greeted) audience.push_back(id);
  });
  const std::size_t count = audience.size();
  effects_.send({}, std::move(audience)).mutable_announcement()->set_text(text);
  return fmt::format("announced; connections reached: {}", count);
}

void Administration::disconnect(const Account& account, Refusal cause) const {
  if (account.online()) send_away_(account.connection, std::move(cause));
}

}  // namespace inarow::server
