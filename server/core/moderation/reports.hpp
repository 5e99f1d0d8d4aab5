#pragma once

#include <map>
#include <set>

#include "server/core/game/recent_chat.hpp"
#include "server/core/services.hpp"

namespace inarow::server {

/// What players have reported. A closed report is kept for a while, as part of a player's record.
class Reports : private Services {
 public:
  static constexpr Millis kept_for = std::chrono::days{180};

  explicit Reports(const Services& services) : Services(services) {}

  void restore(Recovered& recovered, Instant now);

  Refusable<> file(const Connection& from, const Account& subject, const v1::FileReport& request,
                   const RecentChat& chat, Instant now);
  /// It must be open.
  void close(int number, Instant now);

  const ReportRow* find(int number) const;
  /// The numbers, oldest first.
  const std::set<int>& open() const { return open_; }
  /// Newest first.
  std::vector<const ReportRow*> about(PlayerId subject, std::size_t most) const;
  v1::Report describe(const ReportRow& row) const;

  void expire(Instant now);
  Instant next_deadline() const { return deadlines_.next(); }

 private:
  struct Kept {
    ReportRow row;
    Quotas::Claim claim;
    Instant deadline = never;
  };
  using Index = std::set<std::pair<PlayerId, int>>;

  void add(ReportRow row, Instant now);

  std::map<int, Kept> by_number_;
  std::set<int> open_;
  Index by_subject_;
  Index open_by_reporter_;
  Deadlines<int> deadlines_;
};

}  // namespace inarow::server
