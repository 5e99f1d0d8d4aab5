#include "common/protocol/requests.hpp"

namespace inarow {

SeekId seek_id_of(const v1::ClientMessage& message) {
  // At most one of the three is set, and the others read as 0.
  return SeekId{message.seek().seek_id() | message.invite().seek_id() | message.accept().seek_id()};
}

const v1::Ruleset* rules_asked_for(const v1::ClientMessage& message) {
  if (message.has_seek()) return &message.seek().settings().ruleset();
  if (message.has_invite()) return &message.invite().settings().ruleset();
  if (message.has_get_leaderboard()) return &message.get_leaderboard().ruleset();
  if (!message.has_create_tournament()) return nullptr;
  return &message.create_tournament().settings().game().ruleset();
}

std::optional<v1::ServerMessage::BodyCase> reply_to(const v1::ClientMessage& message) {
  using Request = v1::ClientMessage;
  using Reply = v1::ServerMessage;
  switch (message.body_case()) {
    case Request::kWatch: return Reply::kGame;
    case Request::kListSeeks: return Reply::kSeekList;
    case Request::kListPlayers: return Reply::kPlayerList;
    case Request::kListLiveGames: return Reply::kLiveGameList;
    case Request::kGetLeaderboard: return Reply::kLeaderboard;
    case Request::kGetHistory:
    case Request::kExportGames: return Reply::kGameList;
    case Request::kCreateTournament: return Reply::kTournamentCreated;
    case Request::kGetTournament: return Reply::kTournament;
    case Request::kListTournaments: return Reply::kTournamentList;
    default: return std::nullopt;
  }
}

namespace requests {
namespace {

template <class Body>
void set_page(Body& body, const Page& page) {
  body.mutable_page()->set_cursor(page.cursor);
  body.mutable_page()->set_size(page.size);
}

}  // namespace

v1::ClientMessage seek(const Settings& settings, const std::string& opponent) {
  v1::ClientMessage message;
  auto& body = *message.mutable_seek();
  *body.mutable_settings() = wire::write(settings);
  body.set_opponent(opponent);
  return message;
}

v1::ClientMessage invite(const Settings& settings, Side side) {
  v1::ClientMessage message;
  auto& body = *message.mutable_invite();
  *body.mutable_settings() = wire::write(settings);
  body.set_side(wire::write(side));
  return message;
}

v1::ClientMessage accept_code(const std::string& code) {
  v1::ClientMessage message;
  message.mutable_accept()->set_code(code);
  return message;
}

v1::ClientMessage accept_listing(std::uint64_t listing_id) {
  v1::ClientMessage message;
  message.mutable_accept()->set_listing_id(listing_id);
  return message;
}

v1::ClientMessage cancel(SeekId id) {
  v1::ClientMessage message;
  message.mutable_cancel()->set_seek_id(static_cast<std::uint64_t>(id));
  return message;
}

v1::ClientMessage decline(std::uint64_t listing_id, const std::string& reason) {
  v1::ClientMessage message;
  auto& body = *message.mutable_decline();
  body.set_listing_id(listing_id);
  body.set_reason(reason);
  return message;
}

v1::ClientMessage move(const GameId& game, Revision revision, Cell cell) {
  v1::ClientMessage message;
  auto& body = *message.mutable_move();
  body.set_game_id(game);
  body.set_revision(static_cast<std::uint32_t>(revision));
  *body.mutable_cell() = wire::write(cell);
  return message;
}

v1::ClientMessage resign(const GameId& game) {
  v1::ClientMessage message;
  message.mutable_resign()->set_game_id(game);
  return message;
}

v1::ClientMessage forfeit(const GameId& game, Reason reason) {
  v1::ClientMessage message = resign(game);
  message.mutable_resign()->set_reason(wire::write(reason));
  return message;
}

v1::ClientMessage abort(const GameId& game) {
  v1::ClientMessage message;
  message.mutable_abort()->set_game_id(game);
  return message;
}

v1::ClientMessage offer(const GameId& game, v1::OfferKind kind) {
  v1::ClientMessage message;
  auto& body = *message.mutable_make_offer();
  body.set_game_id(game);
  body.set_kind(kind);
  return message;
}

v1::ClientMessage answer(const GameId& game, const v1::Offer& offer, bool accept) {
  v1::ClientMessage message;
  auto& body = *message.mutable_answer_offer();
  body.set_game_id(game);
  body.set_offer_id(offer.id());
  body.set_accept(accept);
  return message;
}

v1::ClientMessage say(const GameId& game, const std::string& text) {
  v1::ClientMessage message;
  auto& body = *message.mutable_say();
  body.set_game_id(game);
  body.set_text(text);
  return message;
}

v1::ClientMessage watch(const GameId& game) {
  v1::ClientMessage message;
  message.mutable_watch()->set_game_id(game);
  return message;
}

v1::ClientMessage unwatch(const GameId& game) {
  v1::ClientMessage message;
  message.mutable_unwatch()->set_game_id(game);
  return message;
}

v1::ClientMessage list_seeks(const Page& page) {
  v1::ClientMessage message;
  set_page(*message.mutable_list_seeks(), page);
  return message;
}

v1::ClientMessage list_players(const Page& page) {
  v1::ClientMessage message;
  set_page(*message.mutable_list_players(), page);
  return message;
}

v1::ClientMessage list_live_games(const Page& page) {
  v1::ClientMessage message;
  set_page(*message.mutable_list_live_games(), page);
  return message;
}

v1::ClientMessage leaderboard(const Ruleset& rules, const Page& page) {
  v1::ClientMessage message;
  auto& body = *message.mutable_get_leaderboard();
  set_page(body, page);
  *body.mutable_ruleset() = wire::write(rules);
  return message;
}

v1::ClientMessage history(const std::string& name, const Page& page) {
  v1::ClientMessage message;
  auto& body = *message.mutable_get_history();
  set_page(body, page);
  body.set_name(name);
  return message;
}

v1::ClientMessage export_games(const Page& page) {
  v1::ClientMessage message;
  set_page(*message.mutable_export_games(), page);
  return message;
}

v1::ClientMessage create_tournament(std::uint64_t nonce, const v1::TournamentSettings& settings) {
  v1::ClientMessage message;
  message.mutable_create_tournament()->set_nonce(nonce);
  *message.mutable_create_tournament()->mutable_settings() = settings;
  return message;
}

v1::ClientMessage start_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_start_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage stop_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_stop_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage get_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_get_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage follow_tournament(const std::string& id) {
  v1::ClientMessage message;
  message.mutable_follow_tournament()->set_tournament_id(id);
  return message;
}

v1::ClientMessage list_tournaments(const Page& page) {
  v1::ClientMessage message;
  set_page(*message.mutable_list_tournaments(), page);
  return message;
}

}  // namespace requests
}  // namespace inarow
