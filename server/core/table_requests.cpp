#include "server/core/table_requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/core/accounts/contacts.hpp"

namespace inarow::server {
namespace {

constexpr std::array reasons_to_give_up{Reason::resign, Reason::timeout, Reason::illegal,
                                        Reason::crash, Reason::protocol};

Refusable<> check_action(GameAction action, const Situation& situation, Side side) {
  const auto objection = objection_to(action, situation, side);
  return objection ? tl::unexpected(refusal_of(*objection)) : Refusable<>();
}

Refusable<> check_action(GameAction action, const Sitting& at) {
  return check_action(action, at.table.situation(), at.side);
}

}  // namespace

Refusable<> TableRequests::handle(const Sitting& at, const v1::Move& move, Instant now) {
  if (at.table.session.is_resend(at.side, move)) return {};
  if (at.table.ending) return tl::unexpected(refusal_of(Objection::game_over));
  return games_.referee.move(at.table, at.side, move, now);
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Resign& resign, Instant now) {
  if (auto allowed = check_action(GameAction::resign, at); !allowed) return allowed;
  const Reason reason = wire::read(resign.reason()).value_or(Reason::resign);
  if (std::ranges::count(reasons_to_give_up, reason) == 0) {
    return bad_request("that is no reason for giving a game up");
  }
  games_.endings.finish(at.table, {win_for(other(at.side)), reason}, now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Abort& /*abort*/, Instant now) {
  const DeviceRow* const device = at.from.account->device(at.from.device);
  Situation situation = at.table.situation();
  if (limits_.abort_own_games && device != nullptr &&
      roster_.account(at.table.player(other(at.side))).has_token(device->token))
    situation.in_tournament = false;
  return check_action(GameAction::abort, situation, at.side).map([&] {
    games_.endings.abort(at.table, at.side, now);
  });
}

Refusable<> TableRequests::check_opponent_stays(const Table& table, Side side) {
  const Account& opponent = roster_.account(table.player(other(side)));
  if (!table.ending && table.session.slow() && !opponent.online()) {
    return refuse(v1::ERROR_CODE_OPPONENT_GONE, opponent.name() + " is not here to read it",
                  {.cause = v1::CAUSE_OFFLINE, .name = opponent.name()});
  }
  if (!table.ending || opponent.stays_at(table.id())) return {};
  return refuse(v1::ERROR_CODE_OPPONENT_GONE, opponent.name() + " has left",
                {.name = opponent.name()});
}

Refusable<> TableRequests::charge_chat(Connection& from, Instant now) const {
  Allowance& chat = from.account->chat;
  if (from.origin.trusted || chat.take(limits_.chat, now)) return {};
  return refuse(v1::ERROR_CODE_TOO_MUCH_CHAT, "too many messages and offers: wait a moment",
                chat.wait(limits_.chat, now));
}

Refusable<> TableRequests::check_room_for_rematch(const Table& table, Side side,
                                                  Instant now) const {
  const Account& player = roster_.account(table.player(side));
  const bool against_house = roster_.account(table.player(other(side))).is_house();
  return admission_.check_room(player, holder_of(player.origin), table.settings(), against_house,
                               now);
}

Refusable<> TableRequests::check_offer(const Sitting& at, v1::OfferKind kind) {
  const auto known = wire::read(kind);
  if (!known) {
    return bad_request("an offer is of a draw, a takeback or a rematch");
  }
  if (auto allowed = check_action(action_that_offers(*known), at); !allowed) return allowed;
  if (known == OfferKind::rematch) {
    if (auto wanted = check_approach(Approach::rematch, *at.from.account,
                                     roster_.account(at.table.player(other(at.side))));
        !wanted)
      return wanted;
  }
  if (known == OfferKind::rematch && !at.table.series_goes_on())
    return check_opponent_stays(at.table, at.side);
  // Far below where it would wrap round, and be stored as less than the number of moves.
  if (known == OfferKind::takeback && at.table.session.revision() >= Revision{1U << 31U}) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "this game has had all the takebacks that a game can have");
  }
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::MakeOffer& offer, Instant now) {
  if (auto allowed = check_offer(at, offer.kind()); !allowed) return allowed;
  if (at.table.offer && at.table.offer->offer.kind() == offer.kind()) {
    if (at.table.offer->offer.by() == wire::write(at.side)) return {};
    // Two players who each want their own move back do not want the same thing.
    if (offer.kind() != v1::OFFER_KIND_TAKEBACK) return agree(at.table, now);
  }
  // Or only the opponent would hear why it cannot be.
  if (offer.kind() == v1::OFFER_KIND_REMATCH && !games_.tables.draining()) {
    if (auto room = check_room_for_rematch(at.table, at.side, now); !room) return room;
  }
  // Among strangers, offer after offer is a way to pester, just as chat is.
  if (!at.table.ending && !at.table.session.header().is_private) {
    if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  }
  roster_.account(at.table.player(other(at.side))).excuse(limits_);
  games_.offers.open(at.table, at.side, offer.kind(), now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::AnswerOffer& answer, Instant now) {
  if (auto allowed = check_action(GameAction::answer_offer, at); !allowed) return allowed;
  if (at.table.offer->offer.id() != answer.offer_id())
    return tl::unexpected(refusal_of(Objection::no_offer));
  const Account& opponent = roster_.account(at.table.player(other(at.side)));
  if (answer.accept() && at.table.offer->offer.kind() == v1::OFFER_KIND_REMATCH) {
    if (auto wanted = check_approach(Approach::rematch, *at.from.account, opponent); !wanted)
      return wanted;
  }
  if (answer.accept()) return agree(at.table, now);
  games_.offers.close(at.table, v1::CLOSURE_DECLINED);
  return {};
}

Refusable<> TableRequests::agree(Table& table, Instant now) {
  const v1::Offer offer = table.offer->offer;
  if (offer.kind() == v1::OFFER_KIND_REMATCH) {
    for (const Side side : both_sides) {
      if (auto room = check_room_for_rematch(table, side, now); !room) return room;
    }
  }
  games_.offers.close(table, v1::CLOSURE_ACCEPTED);
  if (offer.kind() == v1::OFFER_KIND_DRAW) {
    games_.endings.finish(table, {Result::draw, Reason::agreement}, now);
  } else if (offer.kind() == v1::OFFER_KIND_TAKEBACK) {
    games_.referee.take_back(table, *wire::read(offer.by()), now);
  } else {
    rematch(table, now);
  }
  return {};
}

void TableRequests::rematch(Table& table, Instant now) {
  GameHeader next = table.next_of_series();
  for (const Side side : both_sides) {
    next.seats[side].address = holder_of(roster_.account(next.seats[side].player).origin);
  }
  // So that it cannot start a second one.
  games_.finished_tables.clear(table);
  games_.referee.start(next, next.settings.start, now);
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Say& say, Instant now) {
  const Account& speaker = *at.from.account;
  const Account& listener = roster_.account(at.table.player(other(at.side)));
  if (const std::int64_t until = speaker.row.muted_until_unix_ms; speaker.row.muted)
    return refuse(v1::ERROR_CODE_MUTED, "you have been muted" + until_text(until),
                  {.until_unix_ms = until});
  if (auto wanted = check_approach(Approach::chat, speaker, listener); !wanted) return wanted;
  const std::string text(trimmed(printable(say.text(), max_chat_characters)));
  if (text.empty() || count_characters(say.text()) > max_chat_characters) {
    return bad_request(fmt::format("a message is 1 to {} characters", max_chat_characters),
                       {.cause = v1::CAUSE_TEXT_LENGTH, .most = max_chat_characters});
  }
  if (auto stays = check_opponent_stays(at.table, at.side); !stays) return stays;
  if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  chat_.add(at.table.id(), listener.id(), {speaker.id(), environment_.unix_ms(), text}, now);
  v1::Said& said = *games_.audience.tell_players(at.table).mutable_said();
  said.set_game_id(at.table.id());
  said.set_by(wire::write(at.side));
  said.set_text(text);
  return {};
}

}  // namespace inarow::server
