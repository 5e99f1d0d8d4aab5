#include "server/core/table_requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/core/accounts/contacts.hpp"
#include "server/model/game_settings.hpp"
#include "server/model/user_text.hpp"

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
  if (!table.ending || table.keeps(opponent)) return {};
  return refuse(v1::ERROR_CODE_OPPONENT_GONE, opponent.name() + " has left",
                {.name = opponent.name()});
}

Refusable<> TableRequests::charge_chat(Connection& from, Instant now) const {
  Allowance& chat = from.account->chat;
  if (from.origin.trusted || chat.take(limits_.chat, now)) return {};
  return refuse(v1::ERROR_CODE_TOO_MUCH_CHAT, "too many messages and offers: wait a moment",
                chat.wait(limits_.chat, now));
}

Refusable<> TableRequests::check_room_for_rematch(const Table& table, const Seat& seat,
                                                  const Settings& terms, Instant now) const {
  const Account& player = roster_.account(seat.player);
  return admission_.check_room(player, seat.address, terms,
                               table.session.against_house() && !player.is_house(), now);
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
    return check_opponent_stays(at.table, at.side);
  }
  // Far below where it would wrap round, and be stored as less than the number of moves.
  if (known == OfferKind::takeback && at.table.session.revision() >= Revision{1U << 31U}) {
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "this game has had all the takebacks that a game can have");
  }
  return {};
}

Refusable<Settings> TableRequests::terms_of(const Sitting& at, const v1::MakeOffer& offer) const {
  if (!offer.has_new_terms()) return at.table.settings();
  if (offer.kind() != v1::OFFER_KIND_REMATCH || !at.table.is_among_friends())
    return refuse(v1::ERROR_CODE_NOT_ALLOWED,
                  "only the rematch of an invitation's game can have new terms");
  auto terms = checked_invitation(offer.new_terms(), limits_);
  if (!terms) return terms;
  if (!at.from.may_see(*terms)) return newer_client_needed();
  // Nobody would be shown that it had changed.
  terms->grace = at.table.settings().grace;
  return terms;
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::MakeOffer& offer, Instant now) {
  if (auto allowed = check_offer(at, offer.kind()); !allowed) return allowed;
  const auto terms = terms_of(at, offer);
  if (!terms) return tl::unexpected(terms.error());
  const auto& open = at.table.offer;
  if (open && open->offer.kind() == offer.kind() && open->settings.pairs_with(*terms)) {
    if (open->offer.by() == wire::write(at.side)) return {};
    // Two players who each want their own move back do not want the same thing.
    if (offer.kind() != v1::OFFER_KIND_TAKEBACK) return agree(at, now);
  }
  const Seat seat{at.from.account->id(), {}, holder_of(at.from.origin)};
  // Or only the opponent would hear why it cannot be.
  if (offer.kind() == v1::OFFER_KIND_REMATCH && !games_.tables.draining()) {
    if (auto room = check_room_for_rematch(at.table, seat, *terms, now); !room) return room;
  }
  // Offer after offer is a way to pester, just as chat is.
  if (at.table.ending ? at.table.has_had_rematch_offer : !at.table.session.header().is_private) {
    if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  }
  // An offer is found through its maker's tables when they leave, or are banned.
  if (at.table.ending) games_.finished_tables.sit_down(*at.from.account, at.table);
  roster_.account(at.table.player(other(at.side))).excuse(limits_);
  games_.offers.open(at.table, at.side, offer.kind(), *terms, seat.address, now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::AnswerOffer& answer, Instant now) {
  const auto& open = at.table.offer;
  if (!open || open->offer.id() != answer.offer_id())
    return tl::unexpected(refusal_of(Objection::no_offer));
  if (!answer.accept() && open->offer.by() == wire::write(at.side)) {
    games_.offers.close(at.table);
    return {};
  }
  if (auto allowed = check_action(GameAction::answer_offer, at); !allowed) return allowed;
  if (!answer.accept()) {
    games_.offers.close(at.table, v1::CLOSURE_DECLINED);
    return {};
  }
  if (open->offer.has_new_terms() && !(answer.knows_terms() && at.from.may_see(open->settings)))
    return newer_client_needed();
  return agree(at, now);
}

Refusable<> TableRequests::agree(const Sitting& at, Instant now) {
  const v1::Offer offer = at.table.offer->offer;
  if (offer.kind() == v1::OFFER_KIND_REMATCH) return start_rematch(at, now);
  games_.offers.close(at.table, v1::CLOSURE_ACCEPTED);
  if (offer.kind() == v1::OFFER_KIND_DRAW) {
    games_.endings.finish(at.table, {Result::draw, Reason::agreement}, now);
  } else {
    games_.referee.take_back(at.table, *wire::read(offer.by()), now);
  }
  return {};
}

Refusable<> TableRequests::start_rematch(const Sitting& at, Instant now) {
  GameHeader next = at.table.next_of_series(at.table.offer->settings);
  for (const Side side : both_sides) {
    Seat& seat = next.seats[side];
    seat.address =
        seat.player == at.from.account->id() ? holder_of(at.from.origin) : at.table.offer->address;
    if (auto room = check_room_for_rematch(at.table, seat, next.settings, now); !room) return room;
  }
  games_.offers.close(at.table, v1::CLOSURE_ACCEPTED);
  // So that it cannot start a second one.
  games_.finished_tables.clear(at.table);
  games_.referee.start(next, next.settings.start, now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Say& say, Instant now) {
  const Account& speaker = *at.from.account;
  const Account& listener = roster_.account(at.table.player(other(at.side)));
  bool is_repeated = false;
  games_.chat.for_each_line(
      speaker.id(), at.table.id(), [&](std::uint64_t id, const ChatLine& line) {
        is_repeated = is_repeated || (id == say.id() && line.by == speaker.id());
      });
  if (is_repeated) return {};
  if (const std::int64_t until = speaker.row.muted_until_unix_ms; speaker.row.muted)
    return refuse(v1::ERROR_CODE_MUTED, "you have been muted" + until_text(until),
                  {.until_unix_ms = until});
  if (auto wanted = check_approach(Approach::chat, speaker, listener); !wanted) return wanted;
  const std::string text = user_text(say.text(), max_chat_characters);
  if (text.empty() || count_characters(say.text()) > max_chat_characters) {
    return bad_request(fmt::format("a message is 1 to {} characters", max_chat_characters),
                       {.cause = v1::CAUSE_TEXT_LENGTH, .most = max_chat_characters});
  }
  if (at.table.session.slow() && !listener.online()) {
    return refuse(v1::ERROR_CODE_OPPONENT_GONE, listener.name() + " is not here to read it",
                  {.cause = v1::CAUSE_OFFLINE, .name = listener.name()});
  }
  if (auto stays = check_opponent_stays(at.table, at.side); !stays) return stays;
  if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  const std::uint64_t id = say.id() != 0 ? say.id() : environment_.random_bits();
  games_.chat.add(at.table.id(), listener.id(), id, {speaker.id(), environment_.unix_ms(), text},
                  now);
  v1::Said& said = *games_.audience.tell_players(at.table).mutable_said();
  said.set_game_id(at.table.id());
  said.set_by(wire::write(at.side));
  said.set_text(text);
  said.set_id(id);
  said.set_unheard(!listener.is_present_for(at.table.settings()));
  return {};
}

}  // namespace inarow::server
