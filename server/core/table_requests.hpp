#pragma once

#include "server/core/core_part.hpp"
#include "server/core/lobby/admission.hpp"
#include "server/core/moderation/recent_chat.hpp"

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
  TableRequests(const CorePart& core, const Admission& admission, RecentChat& chat)
      : CorePart(core), admission_(admission), chat_(chat) {}

  Refusable<> handle(const Sitting& at, const v1::Move& move, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Resign& resign, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Abort& abort, Instant now);
  Refusable<> handle(const Sitting& at, const v1::MakeOffer& offer, Instant now);
  Refusable<> handle(const Sitting& at, const v1::AnswerOffer& answer, Instant now);
  Refusable<> handle(const Sitting& at, const v1::Say& say, Instant now);

 private:
  Refusable<> charge_chat(Connection& from, Instant now) const;
  Refusable<> check_room_for_rematch(const Table& table, Side side, Instant now) const;
  Refusable<> check_offer(const Sitting& at, v1::OfferKind kind);
  Refusable<> check_opponent_stays(const Table& table, Side side);
  Refusable<> agree(Table& table, Instant now);
  void rematch(Table& table, Instant now);

  const Admission& admission_;
  RecentChat& chat_;
};

}  // namespace inarow::server
