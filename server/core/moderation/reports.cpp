#include "server/core/moderation/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "common/text/unicode.hpp"
#include "server/model/user_text.hpp"

namespace inarow::server {
namespace {

auto numbers_under(PlayerId player, const std::set<std::pair<PlayerId, int>>& index) {
  return std::pair(index.lower_bound({player, 0}),
                   index.upper_bound({player, std::numeric_limits<int>::max()}));
}

double kilobytes_of(const ReportRow& row) {
  std::size_t bytes = row.text.size();
  for (const ChatLine& line : row.chat) bytes += 32 + line.text.size();
  return stored_size::report + static_cast<double>(bytes) / 1000;
}

}  // namespace

void Reports::restore(Recovered& recovered, Instant now) {
  for (ReportRow& row : recovered.reports) add(std::move(row), now);
}

void Reports::add(ReportRow row, Instant now) {
  const int number = row.number;
  Kept& kept = by_number_[number] = {std::move(row)};
  by_subject_.emplace(kept.row.subject, number);
  if (kept.row.is_open()) {
    open_.insert(number);
    open_by_reporter_.emplace(kept.row.by, number);
    kept.claim = quotas_.claim(kept.row.address, Demand().add(Held::reports));
  } else {
    const Millis age = std::clamp(Millis{environment_.unix_ms() - kept.row.closed_unix_ms},
                                  Millis::zero(), kept_for);
    deadlines_.set(number, kept.deadline, now + kept_for - age);
  }
}

Refusable<> Reports::file(const Connection& from, const Account& subject,
                          const v1::FileReport& request, const RecentChat& chat, Instant now) {
  if (&subject == from.account || subject.is_house() || from.account->is_house())
    return refuse(v1::ERROR_CODE_NOT_ALLOWED, "you cannot report yourself or the computer");
  ReportRow row{.by = from.account->id(),
                .subject = subject.id(),
                .game = ascii_lower(request.game_id()),
                .text = user_text(request.text(), max_report_characters),
                .made_unix_ms = environment_.unix_ms(),
                .address = holder_of(from.origin)};
  if (row.text.empty() || count_characters(request.text()) > max_report_characters) {
    return bad_request(fmt::format("a report is 1 to {} characters", max_report_characters),
                       {.cause = v1::CAUSE_TEXT_LENGTH, .most = max_report_characters});
  }
  if (row.game.size() > 32 ||
      !std::ranges::all_of(row.game, [](char c) { return is_letter(c) || is_digit(c); }))
    return refuse(v1::ERROR_CODE_NO_SUCH_GAME, in_quotes(row.game) + " is not a game's id");
  if (auto room = quotas_.check(row.address, Spent::kilobytes, now); !room) return room;
  row.chat = chat.between(row.by, row.subject, row.game);

  const auto [first, end] = numbers_under(row.by, open_by_reporter_);
  for (auto at = first; at != end; ++at) {
    ReportRow& earlier = by_number_.at(at->second).row;
    if (earlier.subject != row.subject || earlier.game != row.game) continue;
    // What the server has forgotten meanwhile is still evidence.
    constexpr std::size_t most_lines = 200;
    for (const ChatLine& line : row.chat) {
      if (earlier.chat.size() < most_lines && std::ranges::count(earlier.chat, line) == 0)
        earlier.chat.push_back(line);
    }
    earlier.text = row.text;
    quotas_.spend(row.address, Spent::kilobytes, kilobytes_of(earlier), now);
    effects_.writes.emplace_back(earlier);
    return {};
  }
  if (std::distance(first, end) >= limits_.reports) {
    return refuse(v1::ERROR_CODE_TOO_MANY_REPORTS,
                  fmt::format("you may have {} reports open at once", limits_.reports),
                  {.most = limits_.reports});
  }
  return quotas_.check(row.address, Demand().add(Held::reports)).map([&] {
    row.number = by_number_.empty() ? 1 : by_number_.rbegin()->first + 1;
    quotas_.spend(row.address, Spent::kilobytes, kilobytes_of(row), now);
    effects_.writes.emplace_back(row);
    add(std::move(row), now);
  });
}

void Reports::close(int number, Instant now) {
  ReportRow row = by_number_.at(number).row;
  open_.erase(number);
  open_by_reporter_.erase({row.by, number});
  row.closed_unix_ms = environment_.unix_ms();
  row.address.clear();
  effects_.writes.emplace_back(row);
  add(std::move(row), now);
}

const ReportRow* Reports::find(int number) const {
  const auto found = by_number_.find(number);
  return found == by_number_.end() ? nullptr : &found->second.row;
}

std::vector<const ReportRow*> Reports::about(PlayerId subject, std::size_t most) const {
  std::vector<const ReportRow*> rows;
  for (auto [first, end] = numbers_under(subject, by_subject_); end != first && rows.size() < most;)
    rows.push_back(find((--end)->second));
  return rows;
}

v1::Report Reports::describe(const ReportRow& row) const {
  v1::Report report;
  report.set_number(row.number);
  report.set_by(roster_.account(row.by).name());
  report.set_name(roster_.account(row.subject).name());
  report.set_text(row.text);
  report.set_game_id(row.game);
  report.set_made_unix_ms(row.made_unix_ms);
  report.set_closed_unix_ms(row.closed_unix_ms);
  for (const ChatLine& line : row.chat) {
    v1::Report::Line& said = *report.add_chat();
    said.set_by(roster_.account(line.by).name());
    said.set_text(line.text);
    said.set_unix_ms(line.unix_ms);
  }
  return report;
}

void Reports::expire(Instant now) {
  while (const auto number = deadlines_.due(now)) {
    Kept& kept = by_number_.at(*number);
    deadlines_.set(*number, kept.deadline, never);
    by_subject_.erase({kept.row.subject, *number});
    by_number_.erase(*number);
    effects_.writes.emplace_back(DropReport{*number});
  }
}

}  // namespace inarow::server
