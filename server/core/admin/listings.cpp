#include "server/core/admin/listings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/time/timestamp.hpp"

namespace inarow::server {
namespace {

constexpr std::size_t rows_a_part = 500;

std::string date_of(std::int64_t unix_ms) { return unix_ms == 0 ? "" : format_timestamp(unix_ms); }

}  // namespace

Report listing(const Administered& core, const order::ListPlayers& list) {
  Report report{.columns = {"name", "bot", "online", "address", "games", "muted", "banned",
                            "moderator", "disqualified"}};
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  for (const std::size_t last = std::min(id + rows_a_part, core.roster.size()); id < last;) {
    const Account& account = core.roster.account(static_cast<PlayerId>(++id));
    if (account.is(AccountKind::deleted) || account.is(AccountKind::barred)) continue;
    report.rows.push_back({account.name(), account.row.bot, account.online(),
                           account.origin.address, std::ssize(account.live_games),
                           account.row.muted, account.row.ban.has_value(), account.row.moderator,
                           account.row.disqualified});
  }
  if (id < core.roster.size()) report.next = std::to_string(id);
  return report;
}

Report listing(const Administered& core, const order::ListGames& list) {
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
Report listing(const Administered& core, const order::ListBans& list) {
  constexpr std::size_t accounts_a_part = 50'000;
  Report report{.columns = {"banned", "reason", "until"}};
  if (!to_int(list.after)) {
    const auto& bans = core.roster.banned_networks();
    const auto last = Subnet::parse(list.after);
    for (auto at = last ? bans.upper_bound(*last) : bans.begin(); at != bans.end(); ++at) {
      report.rows.push_back(
          {at->first.text(), *at->second.reason, date_of(at->second.until_unix_ms)});
      if (report.rows.size() < rows_a_part) continue;
      report.next = at->first.text();
      return report;
    }
  }
  std::size_t id = std::max(0, to_int(list.after).value_or(0));
  const std::size_t last = std::min(id + accounts_a_part, core.roster.size());
  while (id < last && report.rows.size() < rows_a_part) {
    const Account& account = core.roster.account(static_cast<PlayerId>(++id));
    if (account.row.ban)
      report.rows.push_back(
          {account.name(), *account.row.ban, date_of(account.row.banned_until_unix_ms)});
  }
  if (id < core.roster.size()) report.next = std::to_string(id);
  return report;
}

Report listing(const Administered& core, const order::ListReports& list) {
  constexpr std::size_t reports_a_part = 20;
  Report report{.columns = {"number", "made", "by", "name", "game", "text", "chat"}};
  const std::set<int>& open = core.reports.open();
  for (auto at = open.upper_bound(to_int(list.after).value_or(0)); at != open.end(); ++at) {
    const v1::Report each = core.reports.describe(*core.reports.find(*at));
    std::vector<std::string> chat;
    for (const v1::Report::Line& line : each.chat())
      chat.push_back(fmt::format("{}: {}", line.by(), line.text()));
    report.rows.push_back({std::int64_t{*at}, date_of(each.made_unix_ms()), each.by(), each.name(),
                           each.game_id(), each.text(), std::move(chat)});
    if (report.rows.size() < reports_a_part) continue;
    report.next = std::to_string(*at);
    break;
  }
  return report;
}

Report listing(const Administered& core, const order::ListActions& list) {
  Report report{.columns = {"when", "by", "order", "name", "until", "words"}};
  const auto name_of = [&core](std::optional<PlayerId> id, const char* otherwise) {
    return id ? core.roster.account(*id).name() : otherwise;
  };
  int number = std::max(0, to_int(list.after).value_or(0));
  while (number < core.log.size() && report.rows.size() < rows_a_part) {
    const ActionRow& row = core.log.at(++number);
    report.rows.push_back({date_of(row.unix_ms), name_of(row.by, "(operator)"), row.verb,
                           name_of(row.subject, ""), date_of(row.until_unix_ms), row.words});
  }
  if (number < core.log.size()) report.next = std::to_string(number);
  return report;
}

}  // namespace inarow::server
