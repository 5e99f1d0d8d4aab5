#include "server/core/admin/administration.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "server/core/admin/listings.hpp"
#include "server/core/admin/player_orders.hpp"

namespace inarow::server {
namespace {

Done run(const Acting& core, const order::Close& close) {
  const ReportRow* const report = core.reports.find(close.report);
  if (report == nullptr || !report->is_open())
    return failure(
        fmt::format("no open report has the number {}. `reports` lists them", close.report));
  core.entry.subject = report->subject;
  core.reports.close(close.report, core.now);
  return fmt::format("closed report {}", close.report);
}

Done run(const Acting& core, const order::Drain& /*drain*/) {
  core.games.tables.drain();
  return fmt::format("no new game starts, and the server stops after the last; games in play: {}",
                     core.games.tables.fast_games());
}

Done run(const Acting& core, const order::Abort& abort) {
  const std::string& id = abort.id;
  if (core.director.stop(id, core.now)) return core.entry.words = "stopped the tournament " + id;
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

std::vector<ConnectionId> everyone(const Administered& core) {
  std::vector<ConnectionId> audience;
  core.roster.connections().for_each([&](ConnectionId id, const Connection& connection) {
    if (connection.greeted) audience.push_back(id);
  });
  return audience;
}

Done run(const Acting& core, const order::Announce& announce) {
  if (announce.words.empty()) return failure("there is nothing to announce");
  const std::vector<ConnectionId> audience = everyone(core);
  core.effects.send({}, audience).mutable_announcement()->set_text(announce.words);
  return fmt::format("announced; connections reached: {}", audience.size());
}

Done run(const Acting& core, const order::Notice& notice) {
  if (notice.words.empty() && core.site.notice.empty())
    return failure("no notice is up. To put one up, give its text");
  core.site.notice = notice.words;
  core.effects.writes.emplace_back(NoticeRow{notice.words});
  *core.effects.send({}, everyone(core)).mutable_site() = core.site.describe();
  return notice.words.empty() ? "took the notice down" : "put the notice up";
}

template <class Kind>
Parsed<Report> run_and_log(const Administered& core, const Kind& order,
                           std::optional<PlayerId> by) {
  ActionRow entry{.unix_ms = core.environment.unix_ms(), .by = by, .verb = Kind::verb};
  if constexpr (requires { order.words; }) entry.words = order.words;
  if constexpr (requires { order.term; }) {
    if (order.term > Millis::zero()) entry.until_unix_ms = entry.unix_ms + order.term.count();
  }
  if constexpr (requires { order.who; }) {
    if (const auto* const network = std::get_if<Subnet>(&order.who))
      entry.words = network->text() + (entry.words.empty() ? "" : ": " + entry.words);
  }
  return run(Acting{core, entry}, order).map([&](const std::string& message) {
    core.log.add(std::move(entry));
    return Report{.message = message, .page = core.site.page};
  });
}

}  // namespace

Parsed<Report> carry_out(const Order& order, const Administered& core,
                         std::optional<PlayerId> moderator) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) -> Parsed<Report> {
        if constexpr (requires { Kind::verb; }) {
          return run_and_log(core, kind, moderator);
        } else {
          return listing(core, kind);
        }
      },
      order);
}

}  // namespace inarow::server
