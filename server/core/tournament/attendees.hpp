#pragma once

#include <functional>
#include <map>
#include <optional>

#include "server/core/core_part.hpp"

namespace inarow::server {

/// What the people of one tournament have said about taking part, and what they have been told.
class Attendees : private CorePart {
 public:
  /// All that an `Entry` is sent again for.
  struct News {
    v1::Entry::Phase phase = v1::Entry::PHASE_UNSPECIFIED;
    std::optional<PlayerId> opponent;
    Instant ready_at = never;
    Instant forfeit_at = never;
    v1::Attendance attendance = v1::ATTENDANCE_UNSPECIFIED;
    /// Counts the changes to the tournament that concern everyone.
    int edition = 0;

    bool operator==(const News&) const = default;
  };

  Attendees(const CorePart& core, const StoredTournament& stored);

  v1::Attendance of(PlayerId player) const { return row_of(player).attendance; }
  int seed_of(PlayerId player) const { return row_of(player).seed; }
  std::int64_t count(v1::Attendance attendance) const;
  void set(PlayerId player, v1::Attendance attendance);
  /// Once the tournament is over. What they have said stays stored.
  void dismiss();

  /// The next `tell` reaches them, even if nothing has changed.
  void remind(PlayerId player);
  /// Sends an `Entry` to each of them who is online and has news.
  void tell(const std::function<News(PlayerId)>& news_for, const v1::TournamentSummary& summary,
            const Settings& game, Instant now);

 private:
  struct Attendee {
    AttendanceRow row;
    std::optional<News> told;
  };

  AttendanceRow row_of(PlayerId player) const;

  std::string id_;
  std::map<PlayerId, Attendee> all_;
};

}  // namespace inarow::server
