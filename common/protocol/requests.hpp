#pragma once

#include <optional>
#include <string>

#include "common/protocol/wire.hpp"

namespace inarow {

/// The id in a Seek, Invite or Accept; `none` for any other message.
SeekId seek_id_of(const v1::ClientMessage& message);

/// The game that a Seek, an Invite or a CreateTournament asks for.
const v1::Settings* settings_asked_for(const v1::ClientMessage& message);

/// The rules that a request asks for, if it does.
const v1::Ruleset* rules_asked_for(const v1::ClientMessage& message);

/// The body of the reply to a request for data; nothing for a request that `Ok` may answer.
std::optional<v1::ServerMessage::BodyCase> reply_to(const v1::ClientMessage& message);

/// Calls `change` on the Seek, Invite or Accept in `message`.
template <class Change>
void edit_seek(v1::ClientMessage& message, Change change) {
  if (message.has_seek()) change(*message.mutable_seek());
  if (message.has_invite()) change(*message.mutable_invite());
  if (message.has_accept()) change(*message.mutable_accept());
}

/// The game that a request is about, or nothing but an empty id.
GameId game_id_of(const v1::ClientMessage& request);

/// A builder for each request. proto/inarow/v1/client.proto says what they do.
namespace requests {

using Message = v1::ClientMessage;

struct Page {
  std::string cursor;
  int size = 0;
};

template <class Body>
Message on_game(Body* (Message::*body)(), const GameId& game) {
  Message message;
  (message.*body)()->set_game_id(game);
  return message;
}

template <class Body>
Message on_tournament(Body* (Message::*body)(), const std::string& id) {
  Message message;
  (message.*body)()->set_tournament_id(id);
  return message;
}

template <class Body>
Message on_page(Body* (Message::*body)(), const Page& page) {
  Message message;
  (message.*body)()->mutable_page()->set_cursor(page.cursor);
  (message.*body)()->mutable_page()->set_size(page.size);
  return message;
}

inline Message seek(const Settings& settings, const std::string& opponent = {}) {
  Message message;
  *message.mutable_seek()->mutable_settings() = wire::write(settings);
  message.mutable_seek()->set_opponent(opponent);
  return message;
}

inline Message invite(const Settings& settings, Side side = Side::a) {
  Message message;
  *message.mutable_invite()->mutable_settings() = wire::write(settings);
  message.mutable_invite()->set_side(wire::write(side));
  return message;
}

inline Message accept_code(const std::string& code) {
  Message message;
  message.mutable_accept()->set_code(code);
  return message;
}

inline Message accept_listing(std::uint64_t listing_id) {
  Message message;
  message.mutable_accept()->set_listing_id(listing_id);
  return message;
}

inline Message look_up(const std::string& code) {
  Message message;
  message.mutable_look_up()->set_code(code);
  return message;
}

inline Message cancel(SeekId id) {
  Message message;
  message.mutable_cancel()->set_seek_id(static_cast<std::uint64_t>(id));
  return message;
}

inline Message decline(std::uint64_t listing_id, const std::string& reason = {}) {
  Message message;
  message.mutable_decline()->set_listing_id(listing_id);
  message.mutable_decline()->set_reason(reason);
  return message;
}

inline Message move(const GameId& game, Revision revision, const Act& act) {
  Message message = on_game(&Message::mutable_move, game);
  message.mutable_move()->set_revision(static_cast<std::uint32_t>(revision));
  if (const Cell* const cell = std::get_if<Cell>(&act)) {
    *message.mutable_move()->mutable_cell() = wire::write(*cell);
  } else {
    const auto& choice = std::get<OpeningChoice>(act);
    message.mutable_move()->set_choice(wire::write(choice.kind));
    message.mutable_move()->set_count(choice.count);
    if (choice.kind == ChoiceKind::offer)
      *message.mutable_move()->add_offers() = wire::write(choice.cell);
  }
  return message;
}

inline Message resign(const GameId& game) { return on_game(&Message::mutable_resign, game); }

/// Gives a game up for a program that has failed.
inline Message forfeit(const GameId& game, Reason reason) {
  Message message = resign(game);
  message.mutable_resign()->set_reason(wire::write(reason));
  return message;
}

inline Message abort(const GameId& game) { return on_game(&Message::mutable_abort, game); }

inline Message offer(const GameId& game, v1::OfferKind kind) {
  Message message = on_game(&Message::mutable_make_offer, game);
  message.mutable_make_offer()->set_kind(kind);
  return message;
}

inline Message answer(const GameId& game, const v1::Offer& offer, bool accept) {
  Message message = on_game(&Message::mutable_answer_offer, game);
  message.mutable_answer_offer()->set_offer_id(offer.id());
  message.mutable_answer_offer()->set_accept(accept);
  return message;
}

inline Message say(const GameId& game, const std::string& text) {
  Message message = on_game(&Message::mutable_say, game);
  message.mutable_say()->set_text(text);
  return message;
}

inline Message watch(const GameId& game) { return on_game(&Message::mutable_watch, game); }

inline Message unwatch(const GameId& game) { return on_game(&Message::mutable_unwatch, game); }

inline Message list_seeks(const Page& page = {}) {
  return on_page(&Message::mutable_list_seeks, page);
}

inline Message list_players(const Page& page = {}) {
  return on_page(&Message::mutable_list_players, page);
}

inline Message list_takers(const Page& page = {}) {
  Message message = list_players(page);
  message.mutable_list_players()->set_takers(true);
  return message;
}

inline Message list_live_games(const Page& page = {}) {
  return on_page(&Message::mutable_list_live_games, page);
}

inline Message list_boards(const std::string& tournament, const Page& page = {}) {
  Message message = list_live_games(page);
  message.mutable_list_live_games()->set_tournament_id(tournament);
  return message;
}

inline Message follow_lobby() {
  Message message;
  message.mutable_follow_lobby();
  return message;
}

inline Message unfollow_lobby() { return on_tournament(&Message::mutable_unfollow, ""); }

inline Message leaderboard(const Ruleset& rules, const Page& page = {}) {
  Message message = on_page(&Message::mutable_get_leaderboard, page);
  *message.mutable_get_leaderboard()->mutable_ruleset() = wire::write(rules);
  return message;
}

inline Message history(const std::string& name, const Page& page = {}) {
  Message message = on_page(&Message::mutable_get_history, page);
  message.mutable_get_history()->set_name(name);
  return message;
}

/// An empty text chooses all.
struct GameFilter {
  std::string tournament;
  std::string player;
  /// Only that player's losses.
  bool lost = false;
};

inline Message list_games(const GameFilter& filter, const Page& page = {}) {
  Message message = on_page(&Message::mutable_list_games, page);
  message.mutable_list_games()->set_tournament_id(filter.tournament);
  message.mutable_list_games()->set_name(filter.player);
  message.mutable_list_games()->set_losses(filter.lost);
  return message;
}

inline Message find_players(const std::string& start, const Page& page = {}) {
  Message message = on_page(&Message::mutable_find_players, page);
  message.mutable_find_players()->set_start(start);
  return message;
}

inline Message list_rulesets(const Page& page = {}) {
  return on_page(&Message::mutable_list_rulesets, page);
}

inline Message export_games(const Page& page = {}) {
  return on_page(&Message::mutable_export_games, page);
}

inline Message create_tournament(std::uint64_t nonce, const v1::TournamentSettings& settings) {
  Message message;
  message.mutable_create_tournament()->set_nonce(nonce);
  *message.mutable_create_tournament()->mutable_settings() = settings;
  return message;
}

inline Message start_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_start_tournament, id);
}

inline Message stop_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_stop_tournament, id);
}

inline Message remove_entrant(const std::string& id, const std::string& name) {
  Message message = on_tournament(&Message::mutable_remove_entrant, id);
  message.mutable_remove_entrant()->set_name(name);
  return message;
}

inline Message get_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_get_tournament, id);
}

inline Message follow_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_follow_tournament, id);
}

inline Message list_tournaments(const Page& page = {}) {
  return on_page(&Message::mutable_list_tournaments, page);
}

}  // namespace requests
}  // namespace inarow
