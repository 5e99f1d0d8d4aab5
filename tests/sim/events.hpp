#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/model/effects.hpp"

namespace inarow::sim {

/// The n-th game that is played again is stored with this slot plus n.
constexpr int first_replay_slot = 1 << 30;

/// All that has been stored of one tournament.
struct Event : server::StoredTournament {
  /// Those that count, as they ended.
  std::vector<server::FinishedGameRow> games;
  int games_in_play = 0;
  /// As its sums have it.
  int games_tallied = 0;
  /// Whoever has ever withdrawn or been removed.
  std::set<server::PlayerId> have_left;
  Millis shortest_break{};

  bool is(v1::Format format) const { return row.plan.format() == format; }
  int round() const { return pairings.empty() ? 0 : pairings.back().round; }
  v1::Attendance attendance_of(server::PlayerId player) const;

  // These go by the rulings alone.
  bool is_paused() const;
  /// With the organiser.
  std::set<server::PlayerId> arbiters() const;
  std::set<int> half_byes_of(server::PlayerId player) const;
  std::vector<GameId> replayed() const;
  /// By its colours at the end. One that is replayed is void.
  Result counted(const server::FinishedGameRow& game) const;
};

/// The tournaments on the simulated disk. It refuses a write that breaks a rule of theirs.
class Events {
 public:
  void store(const server::TournamentRow& row);
  void store(const server::EntrantRow& row);
  void store(const server::DropEntrant& drop);
  void store(const server::RemovalRow& row);
  void store(const server::AttendanceRow& row);
  void store(const server::RulingRow& row);
  void store(const server::RoundRow& row);
  void store(const server::TallyRow& row);
  void store(const server::SheetRow& row);
  void store(const server::VersionRow& row);
  void store(const server::RivalryRow& row);
  void begin(const server::GameHeader& game);
  void end(const server::FinishedGameRow& row);
  /// After each commit.
  void check_sums() const;

  const std::map<std::string, Event>& all() const { return events_; }
  std::vector<server::StoredTournament> unfinished() const;
  /// The ladders and those that are paused, which go on until somebody says otherwise.
  std::vector<std::string> endless() const;
  /// As the archive has them, but that `order` is the order of entry.
  server::Precedents precedents(const v1::ClientMessage& request) const;

 private:
  std::map<std::string, Event> events_;
};

}  // namespace inarow::sim
