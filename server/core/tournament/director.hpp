#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "server/core/lobby/admission.hpp"
#include "server/core/site.hpp"
#include "server/core/tournament/tournament.hpp"
#include "server/model/deadlines.hpp"

namespace inarow::server {

/// Holds the unfinished tournaments, and decides who may do what to them. A finished one is in the
/// archive only.
class Director : private CorePart {
 public:
  Director(const CorePart& core, const Admission& admission)
      : CorePart(core), admission_(admission) {}

  /// After `Games::restore`.
  void restore(const Recovered& recovered, Instant now);

  /// Whether the archive must be asked before this request, given what it has said so far.
  bool needs_precedents(const v1::ClientMessage& request,
                        const std::optional<Precedents>& known) const;
  Refusable<v1::TournamentSummary> create(const Connection& from,
                                          const v1::CreateTournament& request, const Site& site,
                                          const Precedents& precedents, Instant now);
  /// A StartTournament, a StopTournament or a RemoveEntrant.
  Refusable<> organise(const Connection& from, const v1::ClientMessage& request, Instant now);
  Refusable<> arbitrate(const Connection& from, const v1::Arbitrate& request,
                        const Precedents& precedents, Instant now);
  /// Unless it refuses, it answers `request` itself, now or later.
  Refusable<> follow(Connection& from, const std::string& id, std::uint32_t request, Instant now);
  void send_more(Connection& follower, Instant now);

  /// For the operator. `stop` returns whether there was such a tournament, and `stop_those` how
  /// many.
  bool stop(const std::string& id, Instant now);
  int stop_those(const std::function<bool(const TournamentRow&)>& meant, Instant now);

  bool has_code(const std::string& code) const { return by_code_.contains(ascii_lower(code)); }
  /// For an `Accept` whose code it has.
  Refusable<> enter(const Connection& from, const v1::Accept& accept, Instant now);
  Refusable<> attend(const Connection& from, const v1::Attend& request, Instant now);
  /// Lists the player's tournaments, whose entries follow with the next `expire`.
  void welcome(const Connection& connection, v1::Welcome& welcome, Instant now);
  /// As `Matchmaker::repeat`.
  bool repeat(const Connection& from, SeekId seek);
  /// Ends one wait for a game, or all of the connection's. Returns whether there was any.
  bool withdraw(const Connection& from, std::optional<SeekId> seek, Instant now);
  void unfollow(Connection& connection, const std::string& id);
  /// Null if that tournament is not in play.
  const Broadcast* broadcast_of(const std::string& id);
  /// A few that are not over: those that anyone can enter, and then the newest.
  void describe(const Abilities& reader, v1::Lobby& lobby) const;

  /// Of the tournament that the request would enter or follow, if any.
  const Settings* settings_of(const v1::ClientMessage& request) const;

  /// For each game that has ended, before `expire`.
  void on_finished(const FinishedGame& game, Instant now);
  void expire(Instant now);
  Instant next_deadline() const { return deadlines_.next(); }
  std::size_t transient_entries() const {
    return events_.size() + by_code_.size() + waiting_in_.size() + deadlines_.size();
  }

 private:
  struct Event {
    std::unique_ptr<Tournament> tournament;
    /// When it is called off if it has not started.
    Instant start_by;
    /// Its latest place among the steps.
    Instant step_at;
    Instant deadline = never;
  };

  Event& add(const StoredTournament& stored, Instant now);
  /// One that is over is here until its last game has ended, but `find_live` passes it over.
  Refusable<Event*> find(const std::string& id);
  Refusable<Event*> find_live(const std::string& id);
  /// Has the next `expire` advance it.
  Tournament& wake(const std::string& id, Instant now);
  /// It may be gone afterwards.
  void advance(Event& event, Instant now);

  const Admission& admission_;
  std::map<std::string, Event> events_;
  std::map<std::string, Event*> by_code_;
  /// The tournaments in which each connected player has waited for a game.
  std::map<PlayerId, std::set<std::string>> waiting_in_;
  Deadlines<std::string> deadlines_;
  /// The latest corrections to tournaments that are over, each with the number of rulings before
  /// it.
  std::deque<std::pair<std::string, std::size_t>> corrections_;
  /// Tournaments that have more to do at once take turns, and keep one pace between them.
  Instant last_step_;
};

}  // namespace inarow::server
