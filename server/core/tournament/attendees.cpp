#include "server/core/tournament/attendees.hpp"

#include <algorithm>
#include <utility>

namespace inarow::server {

Attendees::Attendees(const CorePart& core, const StoredTournament& stored)
    : CorePart(core), id_(stored.row.id) {
  if (stored.row.is_over()) return;
  for (const AttendanceRow& row : stored.attendance) {
    all_[row.player].row = row;
    if (row.attendance != v1::ATTENDANCE_UNSPECIFIED)
      roster_.account(row.player).tournaments.push_back(id_);
  }
}

AttendanceRow Attendees::row_of(PlayerId player) const {
  const auto found = all_.find(player);
  return found == all_.end() ? AttendanceRow{.player = player} : found->second.row;
}

std::int64_t Attendees::count(v1::Attendance attendance) const {
  return std::ranges::count(all_, attendance,
                            [](const auto& each) { return each.second.row.attendance; });
}

void Attendees::set(PlayerId player, v1::Attendance attendance) {
  AttendanceRow row = row_of(player);
  if (std::exchange(row.attendance, attendance) == attendance) return;
  row.tournament = id_;
  effects_.writes.emplace_back(row);
  std::vector<std::string>& attended = roster_.account(player).tournaments;
  std::erase(attended, id_);
  if (attendance != v1::ATTENDANCE_UNSPECIFIED) attended.push_back(id_);
  all_[player].row = row;
  if (row.is_empty()) all_.erase(player);
}

void Attendees::dismiss() {
  for (const auto& [player, attendee] : std::exchange(all_, {}))
    std::erase(roster_.account(player).tournaments, id_);
}

void Attendees::remind(PlayerId player) {
  if (const auto found = all_.find(player); found != all_.end()) found->second.told.reset();
}

void Attendees::tell(const std::function<News(PlayerId)>& news_for,
                     const v1::TournamentSummary& summary, const Settings& game, Instant now) {
  const auto date_of = [&](Instant time) {
    return time == never ? 0
                         : environment_.unix_ms() + std::chrono::round<Millis>(time - now).count();
  };
  for (auto& [player, attendee] : all_) {
    const Account& account = roster_.account(player);
    if (attendee.row.attendance == v1::ATTENDANCE_UNSPECIFIED || !account.online()) continue;
    News news = news_for(player);
    news.attendance = attendee.row.attendance;
    if (std::exchange(attendee.told, news) == news) continue;
    v1::Entry& entry = *roster_.tell(account, game).mutable_entry();
    *entry.mutable_summary() = summary;
    entry.set_attendance(news.attendance);
    entry.set_phase(news.phase);
    if (news.opponent) entry.set_opponent(roster_.account(*news.opponent).name());
    entry.set_ready_unix_ms(date_of(news.ready_at));
    entry.set_forfeit_unix_ms(date_of(news.forfeit_at));
  }
}

}  // namespace inarow::server
