#include "server/core/moderation/moderator_requests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "server/model/reply.hpp"
#include "server/model/user_text.hpp"

namespace inarow::server {
namespace {

using v1::Moderate;

// A report with all its chat can have a quarter of a megabyte, and a message at most one.
constexpr std::size_t most_report_bytes = 64 << 10;
constexpr int actions_a_page = 50;

auto operator_only(const Account& subject, const std::string& what) {
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, "only the operator can " + what,
                {.cause = v1::CAUSE_OPERATOR_ONLY, .name = subject.name()});
}

auto nothing_to_do(const Account& subject, const char* state) {
  return refuse(v1::ERROR_CODE_NOT_ALLOWED, fmt::format("{} is {}", subject.name(), state),
                {.cause = v1::CAUSE_NOTHING_TO_DO, .name = subject.name()});
}

v1::LoggedAction describe_action(const Administered& core, const ActionRow& row) {
  v1::LoggedAction action;
  action.set_number(row.number);
  action.set_unix_ms(row.unix_ms);
  if (row.by) action.set_by(core.roster.account(*row.by).name());
  action.set_verb(row.verb);
  action.set_name(core.roster.account(*row.subject).name());
  action.set_words(row.words);
  action.set_until_unix_ms(row.until_unix_ms);
  return action;
}

v1::PlayerRecord record_of(const Administered& core, const Account& account) {
  v1::PlayerRecord record;
  *record.mutable_player() = core.roster.describe(account, std::nullopt);
  for (const std::string& key : account.former_keys()) record.add_former_names(key);
  *record.mutable_status() = status_of(account.row);
  if (account.row.moderator) return record;
  std::size_t bytes = 0;
  for (const ReportRow* row : core.reports.about(account.id(), 20)) {
    bytes += (*record.add_reports() = core.reports.describe(*row)).ByteSizeLong();
    if (bytes > most_report_bytes) break;
  }
  const std::span<const int> numbers = core.log.about(account.id());
  for (auto at = numbers.rbegin(); at != numbers.rend() && record.actions_size() < actions_a_page;
       ++at)
    *record.add_actions() = describe_action(core, core.log.at(*at));
  return record;
}

Refusable<Account*> subject_of(const Administered& core, const v1::Moderate& request) {
  if (request.verb() != Moderate::VERB_CLOSE) return core.roster.player_called(request.name());
  const ReportRow* const report = core.reports.find(static_cast<int>(request.report()));
  if (report == nullptr || !report->is_open() || core.roster.account(report->subject).row.moderator)
    return refuse(v1::ERROR_CODE_NO_SUCH_REPORT, "that report is no longer open");
  return &core.roster.account(report->subject);
}

Refusable<Millis> term_of(const v1::Moderate& request) {
  constexpr std::chrono::minutes longest = std::chrono::days{366};
  const std::chrono::minutes term{request.minutes()};
  if (term.count() > 0 && term <= longest) return term;
  return bad_request("a moderator's mute or ban lasts from a minute to a year");
}

Refusable<Order> order_for(const Administered& core, const v1::Moderate& request,
                           const Account& subject) {
  const PlayerRow& row = subject.row;
  const std::string text = user_text(request.text(), max_chat_characters);
  const v1::Moderate::Verb verb = request.verb();
  if (((verb == Moderate::VERB_MUTE || verb == Moderate::VERB_UNMUTE) && row.muted &&
       row.muted_until_unix_ms == 0) ||
      ((verb == Moderate::VERB_BAN || verb == Moderate::VERB_UNBAN) && row.ban &&
       row.banned_until_unix_ms == 0)) {
    return operator_only(subject, "change a mute or a ban that has no end");
  }
  switch (verb) {
    case Moderate::VERB_WARN:
      if (!text.empty()) return order::Warn{row.name, text};
      return bad_request("a warning needs some words",
                         {.cause = v1::CAUSE_TEXT_LENGTH, .most = max_chat_characters});
    case Moderate::VERB_MUTE:
      return term_of(request).map(
          [&](Millis term) -> Order { return order::Mute{row.name, text, term}; });
    case Moderate::VERB_BAN:
      return term_of(request).map(
          [&](Millis term) -> Order { return order::Ban{row.name, text, term}; });
    case Moderate::VERB_UNMUTE:
      if (!row.muted) return nothing_to_do(subject, "not muted");
      return order::Unmute{row.name};
    case Moderate::VERB_UNBAN:
      if (!row.ban) return nothing_to_do(subject, "not banned");
      return order::Unban{row.name};
    case Moderate::VERB_RENAME:
      return core.roster.check_free(request.text(), subject).map([&](const Name& name) -> Order {
        return order::Rename{row.name, name};
      });
    case Moderate::VERB_LINK:
      return check_token(request.text()).map([&]() -> Order {
        return order::Link{row.name, request.text()};
      });
    case Moderate::VERB_DISQUALIFY:
      if (row.disqualified) return nothing_to_do(subject, "disqualified already");
      return order::Disqualify{row.name, text};
    case Moderate::VERB_CLOSE: return order::Close{static_cast<int>(request.report()), text};
    default: return bad_request("this server does not know that verb");
  }
}

v1::ReportList list_reports(const Administered& core, const v1::ListReports& request) {
  v1::ReportList list;
  std::size_t bytes = 0;
  const std::set<int>& open = core.reports.open();
  for (auto at = open.upper_bound(static_cast<int>(request.after())); at != open.end(); ++at) {
    const ReportRow& row = *core.reports.find(*at);
    if (core.roster.account(row.subject).row.moderator) continue;
    if (bytes > most_report_bytes || list.reports_size() == 50) {
      list.set_next(list.reports().rbegin()->number());
      break;
    }
    bytes += (*list.add_reports() = core.reports.describe(row)).ByteSizeLong();
  }
  return list;
}

// The operator's other orders may hold addresses, and those on a moderator are not their peers'
// concern.
v1::ActionList list_actions(const Administered& core, const v1::ListActions& request) {
  v1::ActionList list;
  const std::int64_t before = request.before() == 0 ? core.log.size() + 1 : request.before();
  for (auto number = static_cast<int>(std::min<std::int64_t>(before - 1, core.log.size()));
       number > 0; --number) {
    const ActionRow& row = core.log.at(number);
    if (!row.subject || core.roster.account(*row.subject).row.moderator) continue;
    if (list.actions_size() == actions_a_page) {
      list.set_next(number + 1);
      break;
    }
    *list.add_actions() = describe_action(core, row);
  }
  return list;
}

Refusable<v1::PlayerRecord> get_record(const Administered& core, const v1::GetRecord& request) {
  return core.roster.player_called(request.name()).map([&](const Account* account) {
    return record_of(core, *account);
  });
}

Refusable<v1::PlayerRecord> moderate(const Administered& core, const Account& moderator,
                                     const v1::Moderate& request) {
  const auto found = subject_of(core, request);
  if (!found) return tl::unexpected(found.error());
  const Account& subject = **found;
  if (subject.row.moderator) return operator_only(subject, "act on a moderator");
  if (subject.is(AccountKind::barred) && request.verb() == Moderate::VERB_RENAME)
    return operator_only(subject, "free a banned name that nobody has");
  return order_for(core, request, subject)
      .and_then([&](const Order& order) -> Refusable<v1::PlayerRecord> {
        const auto done = carry_out(order, core, moderator.id());
        if (!done) return refuse(v1::ERROR_CODE_NOT_ALLOWED, done.error());
        return record_of(core, subject);
      });
}

}  // namespace

Refusable<v1::ServerMessage> serve_moderator(const Administered& core, const Account& asker,
                                             const v1::ClientMessage& request) {
  using Message = v1::ServerMessage;
  if (!asker.row.moderator)
    return refuse(v1::ERROR_CODE_NOT_MODERATOR, "only a moderator may do that");
  if (request.has_list_reports())
    return reply_with(list_reports(core, request.list_reports()), &Message::mutable_report_list);
  if (request.has_list_actions())
    return reply_with(list_actions(core, request.list_actions()), &Message::mutable_action_list);
  const auto record = request.has_moderate() ? moderate(core, asker, request.moderate())
                                             : get_record(core, request.get_record());
  if (!record) return tl::unexpected(record.error());
  return reply_with(*record, &Message::mutable_player_record);
}

}  // namespace inarow::server
