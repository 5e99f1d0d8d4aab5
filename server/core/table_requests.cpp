#include "server/core/table_requests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

constexpr std::array reasons_to_give_up{Reason::resign, Reason::timeout, Reason::illegal,
                                        Reason::crash, Reason::protocol};

auto game_over() { return refuse(v1::ERROR_CODE_GAME_OVER, "the game is already over"); }
auto not_allowed(const char* reason) { return refuse(v1::ERROR_CODE_NOT_ALLOWED, reason); }

}  // namespace

Refusable<> TableRequests::handle(const Sitting& at, const v1::Move& move, Instant now) {
  if (at.table.session.is_resend(at.side, move)) return {};
  if (at.table.ending) return game_over();
  return tables_.move(at.table, at.side, move, now);
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Resign& resign, Instant now) {
  if (at.table.ending) return game_over();
  const Reason reason = wire::read(resign.reason()).value_or(Reason::resign);
  if (std::ranges::count(reasons_to_give_up, reason) == 0) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "that is no reason for giving a game up");
  }
  tables_.finish(at.table, {win_for(other(at.side)), reason}, now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Abort& /*abort*/, Instant now) {
  if (at.table.ending) return game_over();
  const auto token_of = [&](Side side) { return roster_.account(at.table.player(side)).row.token; };
  if (at.table.session.header().tournament &&
      !(limits_.abort_own_games && token_of(Side::a) == token_of(Side::b))) {
    return not_allowed("a tournament game cannot be aborted: resign or offer a draw");
  }
  if (at.table.session.has_moved(at.side)) {
    return not_allowed("you have moved, so the game cannot be aborted: resign or offer a draw");
  }
  tables_.abort(at.table, at.side, now);
  return {};
}

Refusable<> TableRequests::check_opponent_stays(const Table& table, Side side) {
  const Account& opponent = roster_.account(table.player(other(side)));
  if (!table.ending && table.session.slow() && !opponent.online()) {
    return refuse(v1::ERROR_CODE_OPPONENT_GONE, opponent.name() + " is not here to read it");
  }
  if (!table.ending || opponent.stays_at(table.id())) return {};
  return refuse(v1::ERROR_CODE_OPPONENT_GONE, opponent.name() + " has left");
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
  return admission_.check_room(player, player.holder, table.settings(), against_house, now);
}

Refusable<> TableRequests::check_offer(const Table& table, Side by, v1::OfferKind kind) {
  if (kind != v1::OFFER_KIND_DRAW && table.session.header().tournament) {
    return not_allowed("a tournament has no takebacks or rematches");
  }
  if (kind == v1::OFFER_KIND_REMATCH) {
    if (!table.ending) return not_allowed("a rematch can be offered once the game is over");
    if (table.is_followed) return not_allowed("the next game has already begun");
    return table.series_goes_on() ? Refusable<>() : check_opponent_stays(table, by);
  }
  if (kind != v1::OFFER_KIND_DRAW && kind != v1::OFFER_KIND_TAKEBACK) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "an offer is of a draw, a takeback or a rematch");
  }
  if (table.ending) return game_over();
  if (kind == v1::OFFER_KIND_DRAW) return {};
  if (table.session.header().settings.rated) return not_allowed("a rated game has no takebacks");
  if (!table.session.has_moved(by)) return not_allowed("you have no move to take back");
  // Far below where it would wrap round, and be stored as less than the number of moves.
  if (table.session.revision() >= Revision{1U << 31U}) {
    return not_allowed("this game has had all the takebacks that a game can have");
  }
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::MakeOffer& offer, Instant now) {
  if (auto allowed = check_offer(at.table, at.side, offer.kind()); !allowed) return allowed;
  if (at.table.offer && at.table.offer->offer.kind() == offer.kind()) {
    if (at.table.offer->offer.by() == wire::write(at.side)) return {};
    // Two players who each want their own move back do not want the same thing.
    if (offer.kind() != v1::OFFER_KIND_TAKEBACK) return agree(at.table, now);
  }
  // Or only the opponent would hear why it cannot be.
  if (offer.kind() == v1::OFFER_KIND_REMATCH && !tables_.draining()) {
    if (auto room = check_room_for_rematch(at.table, at.side, now); !room) return room;
  }
  // Among strangers, offer after offer is a way to pester, just as chat is.
  if (!at.table.ending && !at.table.session.header().is_private) {
    if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  }
  tables_.open_offer(at.table, at.side, offer.kind(), now);
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::AnswerOffer& answer, Instant now) {
  const auto& open = at.table.offer;
  if (!open || open->offer.id() != answer.offer_id() || open->offer.by() == wire::write(at.side)) {
    return refuse(v1::ERROR_CODE_NO_SUCH_OFFER, "that offer is not open to you");
  }
  if (answer.accept()) return agree(at.table, now);
  tables_.close_offer(at.table, v1::CLOSURE_DECLINED);
  return {};
}

Refusable<> TableRequests::agree(Table& table, Instant now) {
  const v1::Offer offer = table.offer->offer;
  if (offer.kind() == v1::OFFER_KIND_REMATCH) {
    for (const Side side : both_sides) {
      if (auto room = check_room_for_rematch(table, side, now); !room) return room;
    }
  }
  tables_.close_offer(table, v1::CLOSURE_ACCEPTED);
  if (offer.kind() == v1::OFFER_KIND_DRAW) {
    tables_.finish(table, {Result::draw, Reason::agreement}, now);
  } else if (offer.kind() == v1::OFFER_KIND_TAKEBACK) {
    tables_.take_back(table, *wire::read(offer.by()), now);
  } else {
    tables_.rematch(table, now);
  }
  return {};
}

Refusable<> TableRequests::handle(const Sitting& at, const v1::Say& say, Instant now) {
  if (at.from.account->row.muted) return refuse(v1::ERROR_CODE_MUTED, "the operator has muted you");
  const std::string text(trimmed(printable(say.text(), max_chat_characters)));
  if (text.empty() || count_characters(say.text()) > max_chat_characters) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST,
                  fmt::format("a message is 1 to {} characters", max_chat_characters));
  }
  if (auto stays = check_opponent_stays(at.table, at.side); !stays) return stays;
  if (auto allowed = charge_chat(at.from, now); !allowed) return allowed;
  tables_.say(at.table, at.side, text);
  return {};
}

}  // namespace inarow::server
