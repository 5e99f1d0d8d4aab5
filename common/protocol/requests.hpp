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

/// One line to build each request. proto/inarow/v1/client.proto says what they do.
/// The game that a request is about, or nothing but an empty id.
GameId game_id_of(const v1::ClientMessage& request);

namespace requests {

v1::ClientMessage seek(const Settings& settings, const std::string& opponent = {});
v1::ClientMessage invite(const Settings& settings, Side side = Side::a);
v1::ClientMessage accept_code(const std::string& code);
v1::ClientMessage accept_listing(std::uint64_t listing_id);
v1::ClientMessage look_up(const std::string& code);
v1::ClientMessage cancel(SeekId id);
v1::ClientMessage decline(std::uint64_t listing_id, const std::string& reason = {});

v1::ClientMessage move(const GameId& game, Revision revision, const Act& act);
v1::ClientMessage resign(const GameId& game);
/// Gives a game up for a program that has failed.
v1::ClientMessage forfeit(const GameId& game, Reason reason);
v1::ClientMessage abort(const GameId& game);
v1::ClientMessage offer(const GameId& game, v1::OfferKind kind);
v1::ClientMessage answer(const GameId& game, const v1::Offer& offer, bool accept);
v1::ClientMessage say(const GameId& game, const std::string& text);
v1::ClientMessage watch(const GameId& game);
v1::ClientMessage unwatch(const GameId& game);

struct Page {
  std::string cursor;
  int size = 0;
};

v1::ClientMessage list_seeks(const Page& page = {});
v1::ClientMessage list_players(const Page& page = {});
v1::ClientMessage list_live_games(const Page& page = {});
v1::ClientMessage list_boards(const std::string& tournament, const Page& page = {});
v1::ClientMessage follow_lobby();
v1::ClientMessage unfollow_lobby();
v1::ClientMessage leaderboard(const Ruleset& rules, const Page& page = {});
v1::ClientMessage history(const std::string& name, const Page& page = {});
v1::ClientMessage export_games(const Page& page = {});

v1::ClientMessage create_tournament(std::uint64_t nonce, const v1::TournamentSettings& settings);
v1::ClientMessage start_tournament(const std::string& id);
v1::ClientMessage stop_tournament(const std::string& id);
v1::ClientMessage remove_entrant(const std::string& id, const std::string& name);
v1::ClientMessage get_tournament(const std::string& id);
v1::ClientMessage follow_tournament(const std::string& id);
v1::ClientMessage list_tournaments(const Page& page = {});

}  // namespace requests
}  // namespace inarow
