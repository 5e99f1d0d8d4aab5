#include "common/protocol/requests.hpp"

namespace inarow {

SeekId seek_id_of(const v1::ClientMessage& message) {
  // At most one of the three is set, and the others read as 0.
  return SeekId{message.seek().seek_id() | message.invite().seek_id() | message.accept().seek_id()};
}

const v1::Settings* settings_asked_for(const v1::ClientMessage& message) {
  if (message.has_seek()) return &message.seek().settings();
  if (message.has_invite()) return &message.invite().settings();
  return message.has_create_tournament() ? &message.create_tournament().settings().game() : nullptr;
}

const v1::Ruleset* rules_asked_for(const v1::ClientMessage& message) {
  if (const v1::Settings* const settings = settings_asked_for(message)) return &settings->ruleset();
  return message.has_get_leaderboard() ? &message.get_leaderboard().ruleset() : nullptr;
}

std::optional<v1::ServerMessage::BodyCase> reply_to(const v1::ClientMessage& message) {
  using Request = v1::ClientMessage;
  using Reply = v1::ServerMessage;
  switch (message.body_case()) {
    case Request::kWatch: return Reply::kGame;
    case Request::kListSeeks: return Reply::kSeekList;
    case Request::kFindPlayers:
    case Request::kListPlayers: return Reply::kPlayerList;
    case Request::kListLiveGames: return Reply::kLiveGameList;
    case Request::kGetLeaderboard: return Reply::kLeaderboard;
    case Request::kListGames:
    case Request::kGetHistory:
    case Request::kExportGames: return Reply::kGameList;
    case Request::kCreateTournament: return Reply::kTournamentCreated;
    case Request::kGetTournament: return Reply::kTournament;
    case Request::kListTournaments: return Reply::kTournamentList;
    case Request::kLookUp: return Reply::kInvitation;
    case Request::kFollowLobby: return Reply::kLobby;
    case Request::kListRulesets: return Reply::kRulesetList;
    case Request::kListForbidden: return Reply::kForbiddenList;
    case Request::kGetProfile: return Reply::kProfile;
    case Request::kAnalyse: return Reply::kAnalysis;
    default: return std::nullopt;
  }
}

GameId game_id_of(const v1::ClientMessage& request) {
  // At most one of these is set.
  return request.watch().game_id() + request.move().game_id() + request.resign().game_id() +
         request.abort().game_id() + request.make_offer().game_id() +
         request.answer_offer().game_id() + request.say().game_id() +
         request.analyse().review_game_id();
}

namespace requests {
namespace {

using Message = v1::ClientMessage;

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

}  // namespace

Message seek(const Settings& settings, const std::string& opponent) {
  Message message;
  auto& body = *message.mutable_seek();
  *body.mutable_settings() = wire::write(settings);
  body.set_opponent(opponent);
  return message;
}

Message invite(const Settings& settings, Side side) {
  Message message;
  auto& body = *message.mutable_invite();
  *body.mutable_settings() = wire::write(settings);
  body.set_side(wire::write(side));
  return message;
}

Message accept_code(const std::string& code) {
  Message message;
  message.mutable_accept()->set_code(code);
  return message;
}

Message accept_listing(std::uint64_t listing_id) {
  Message message;
  message.mutable_accept()->set_listing_id(listing_id);
  return message;
}

Message look_up(const std::string& code) {
  Message message;
  message.mutable_look_up()->set_code(code);
  return message;
}

Message cancel(SeekId id) {
  Message message;
  message.mutable_cancel()->set_seek_id(static_cast<std::uint64_t>(id));
  return message;
}

Message decline(std::uint64_t listing_id, const std::string& reason) {
  Message message;
  auto& body = *message.mutable_decline();
  body.set_listing_id(listing_id);
  body.set_reason(reason);
  return message;
}

Message move(const GameId& game, Revision revision, const Act& act) {
  Message message = on_game(&Message::mutable_move, game);
  message.mutable_move()->set_revision(static_cast<std::uint32_t>(revision));
  if (const Cell* const cell = std::get_if<Cell>(&act)) {
    *message.mutable_move()->mutable_cell() = wire::write(*cell);
  } else {
    message.mutable_move()->set_choice(wire::write(std::get<OpeningChoice>(act)));
  }
  return message;
}

Message resign(const GameId& game) { return on_game(&Message::mutable_resign, game); }

Message forfeit(const GameId& game, Reason reason) {
  Message message = resign(game);
  message.mutable_resign()->set_reason(wire::write(reason));
  return message;
}

Message abort(const GameId& game) { return on_game(&Message::mutable_abort, game); }

Message offer(const GameId& game, v1::OfferKind kind) {
  Message message = on_game(&Message::mutable_make_offer, game);
  message.mutable_make_offer()->set_kind(kind);
  return message;
}

Message answer(const GameId& game, const v1::Offer& offer, bool accept) {
  Message message = on_game(&Message::mutable_answer_offer, game);
  message.mutable_answer_offer()->set_offer_id(offer.id());
  message.mutable_answer_offer()->set_accept(accept);
  return message;
}

Message say(const GameId& game, const std::string& text) {
  Message message = on_game(&Message::mutable_say, game);
  message.mutable_say()->set_text(text);
  return message;
}

Message watch(const GameId& game) { return on_game(&Message::mutable_watch, game); }

Message unwatch(const GameId& game) { return on_game(&Message::mutable_unwatch, game); }

Message list_seeks(const Page& page) { return on_page(&Message::mutable_list_seeks, page); }

Message list_players(const Page& page) { return on_page(&Message::mutable_list_players, page); }

Message list_live_games(const Page& page) {
  return on_page(&Message::mutable_list_live_games, page);
}

Message list_boards(const std::string& tournament, const Page& page) {
  Message message = list_live_games(page);
  message.mutable_list_live_games()->set_tournament_id(tournament);
  return message;
}

Message follow_lobby() {
  Message message;
  message.mutable_follow_lobby();
  return message;
}

Message unfollow_lobby() { return on_tournament(&Message::mutable_unfollow, ""); }

Message leaderboard(const Ruleset& rules, const Page& page) {
  Message message = on_page(&Message::mutable_get_leaderboard, page);
  *message.mutable_get_leaderboard()->mutable_ruleset() = wire::write(rules);
  return message;
}

Message history(const std::string& name, const Page& page) {
  Message message = on_page(&Message::mutable_get_history, page);
  message.mutable_get_history()->set_name(name);
  return message;
}

Message export_games(const Page& page) { return on_page(&Message::mutable_export_games, page); }

Message create_tournament(std::uint64_t nonce, const v1::TournamentSettings& settings) {
  Message message;
  message.mutable_create_tournament()->set_nonce(nonce);
  *message.mutable_create_tournament()->mutable_settings() = settings;
  return message;
}

Message start_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_start_tournament, id);
}

Message stop_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_stop_tournament, id);
}

Message remove_entrant(const std::string& id, const std::string& name) {
  Message message = on_tournament(&Message::mutable_remove_entrant, id);
  message.mutable_remove_entrant()->set_name(name);
  return message;
}

Message get_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_get_tournament, id);
}

Message follow_tournament(const std::string& id) {
  return on_tournament(&Message::mutable_follow_tournament, id);
}

Message list_tournaments(const Page& page) {
  return on_page(&Message::mutable_list_tournaments, page);
}

}  // namespace requests
}  // namespace inarow
