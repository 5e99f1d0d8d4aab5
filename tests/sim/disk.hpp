#pragma once

#include <map>
#include <set>

#include "common/session/game_view.hpp"
#include "tests/sim/events.hpp"
#include "tests/sim/read_back.hpp"
#include "tests/sim/world.hpp"

namespace inarow::sim {

/// What survives a crash. It also remembers every state that it has held, to check the clients
/// against, and refuses a write that breaks a promise.
class Disk {
 public:
  /// `began` and `ended` are the server's total time in service at the start and end of the commit.
  void apply(const std::vector<server::Write>& batch, Millis began, Millis ended);

  server::Recovered recover() const;
  /// The same, but from a real database that has had the same writes, and whose whole content is
  /// checked against this disk's.
  server::Recovered read_back();
  server::Answer answer(server::Query query) const;

  void check_seen(const GameView& view) const;
  void check_name(const std::string& name) const;
  void check_code(const std::string& code) const;
  std::vector<Game> games_in_opening() const;
  bool has_game_in_play() const { return !live_.empty(); }
  /// Each outage may give a slow turn `slack` more.
  void note_outage() { ++outages_; }
  void check_slow_turns(Millis in_service, Millis slack) const;
  /// The addresses with open reports, which keep their quotas after everyone has left.
  std::size_t reporting_addresses() const;
  /// Once everyone has left.
  void check_at_rest() const;

  const std::vector<server::FinishedGameRow>& finished() const { return finished_; }
  const Events& events() const { return events_; }
  const server::PlayerRow& player(server::PlayerId id) const {
    return players_.at(static_cast<std::size_t>(id) - 1);
  }
  /// How many ratings have had points refunded.
  int refunds() const { return refunds_; }

 private:
  void store(const server::PlayerRow& row);
  void store(const server::ScoreRow& row);
  void store(const server::InvitationRow& row);
  void store(const server::DropInvitation& drop);
  void store(const server::ChallengeRow& row);
  void store(const server::DropChallenge& drop);
  void store(const server::RematchRow& row);
  void store(const server::DropRematch& drop);
  void store(const server::GameRow& row);
  void store(const server::AddMove& add);
  void store(const server::FinishedGameRow& row);
  void store(const auto& row) { events_.store(row); }
  void store(const server::BanRow& row);
  void store(const server::DeviceRow& row);
  void store(const server::DropDevice& drop);
  void store(const server::ContactRow& row);
  void store(const server::ReportRow& row) { reports_[row.number] = row; }
  void store(const server::DropReport& drop) { reports_.erase(drop.number); }
  void store(const server::ActionRow& row) { actions_[row.number] = row; }
  void store(const server::NoticeRow& row) { notice_ = row.text; }
  std::vector<server::Loss> losses_to(server::PlayerId winner) const;
  void store(const server::SpendingRow& row);
  void store(const server::ServedRow& row) { served_ = row.time; }
  void store(const server::SlowTurn& turn) { live_.at(turn.game).turn_began = turn.began; }
  void check_series(const server::GameHeader& header) const;
  void advance(const server::GameRow& row);
  void check_sums() const;
  v1::Game snapshot(const server::FinishedGameRow& row,
                    std::optional<server::PlayerId> asker) const;

  using ScoreKey = std::pair<server::PlayerId, Ruleset>;

  std::vector<server::PlayerRow> players_;
  std::map<ScoreKey, server::ScoreRow> scores_;
  std::map<std::string, server::InvitationRow> invitations_;
  std::map<std::pair<server::PlayerId, SeekId>, server::ChallengeRow> challenges_;
  std::map<GameId, server::RematchRow> rematches_;
  std::map<GameId, server::GameRow> live_;
  std::vector<server::FinishedGameRow> finished_;
  Events events_;

  std::map<std::string, server::BanRow> bans_;
  std::map<std::pair<server::PlayerId, std::string>, server::DeviceRow> devices_;
  std::map<std::pair<server::PlayerId, server::PlayerId>, server::ContactRow> contacts_;
  std::map<int, server::ReportRow> reports_;
  std::map<int, server::ActionRow> actions_;
  std::string notice_;
  std::map<std::pair<std::string, int>, server::SpendingRow> spending_;
  ReadBack database_;

  std::set<std::string> names_;
  std::map<ScoreKey, server::ScoreRow> expected_scores_;
  std::map<GameId, std::vector<std::vector<Act>>> acts_by_revision_;
  std::map<GameId, Millis> turn_began_;
  std::map<GameId, int> outages_before_turn_;
  int outages_ = 0;
  int refunds_ = 0;
  Millis served_{};
  std::set<std::string> codes_;
  std::set<std::pair<server::PlayerId, SeekId>> used_seeks_;
  Millis commit_began_{};
  Millis commit_ended_{};
};

}  // namespace inarow::sim
