#pragma once

#include <functional>
#include <string>

#include "common/session/session.hpp"
#include "tests/sim/stage.hpp"

namespace inarow::sim {

/// What an actor does about tournaments: as an organiser, an arbiter or an entrant, and at times
/// as a nuisance.
class Member {
 public:
  /// Runs the action within that time, if the actor is still there.
  using Later = std::function<void(Millis, std::function<void()>)>;

  Member(Stage& stage, Session& session, std::string name, Later later);

  /// Returns whether it has done anything.
  bool act();
  void after_a_game_in(const std::string& tournament);

 private:
  const Event& event(const std::string& id) const { return stage_.disk.events().all().at(id); }
  const std::string& any_name() { return stage_.names[world_.below(stage_.names.size())]; }
  bool is_arbiter_of(const Event& event) const;
  v1::TournamentSettings any_plan();
  void organise();
  void get_ready(const Event& event);
  void attend(const Event& event, v1::Attendance attendance);
  v1::Ruling any_ruling(const Event& event);
  void rule(const Event& event, const v1::Ruling& ruling);
  /// Counts the refusal, if it is one.
  void ask(const v1::ClientMessage& request);

  Stage& stage_;
  World& world_;
  Session& session_;
  std::string name_;
  Later later_;
};

}  // namespace inarow::sim
