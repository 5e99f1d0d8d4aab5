#pragma once

#include "server/core/core_part.hpp"
#include "server/core/lobby/admission.hpp"

namespace inarow::server {

/// A player at a table.
struct Sitting {
  Connection& from;
  Table& table;
  Side side;
};

/// A player's requests in a game. It checks that they may be made, and has them carried out.
/// Whether a move is legal is for the rules alone to say.
class TableRequests : private CorePart {
 public:
  TableRequests(const CorePart& core, const Admission& admission)
      : CorePart(core), admission_(admission) {}

  Refusable<> handle(const Sitting& at, const v1::Move& move, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Resign& resign, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Abort& abort, Instant now);
  Refusable<> handle(const Sitting& at, const v1::MakeOffer& offer, Instant now);
  Refusable<> handle(const Sitting& at, const v1::AnswerOffer& answer, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Say& say, Instant now);

 private:
  Refusable<> charge_chat(Connection& from, Instant now) const;
  Refusable<> check_room_for_rematch(const Table& table, const Seat& seat, const Settings& terms,
                                     Instant now) const;
  Refusable<> check_offer(const Sitting& at, v1::OfferKind kind);
  Refusable<Settings> terms_of(const Sitting& at, const v1::MakeOffer& offer) const;
  Refusable<> check_opponent_stays(const Table& table, Side side);
  Refusable<> agree(const Sitting& at, Instant now);
  Refusable<> start_rematch(const Sitting& at, Instant now);

  const Admission& admission_;
};

}  // namespace inarow::server
