#include "server/core/core.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "server/core/game/play_out.hpp"
#include "server/core/lobby/lists.hpp"
#include "server/core/moderation/moderator_requests.hpp"
#include "server/model/reply.hpp"
#include "server/model/visibility.hpp"

namespace inarow::server {
namespace {

/// With pages of bounded size, this keeps a client's unread answers below its queue limit.
constexpr int most_open_pages = 4;
/// For one query, and on average for all that a connection may have open.
constexpr std::size_t most_query_bytes = 2048;
constexpr std::size_t usual_query_bytes = 128;

/// All other requests need a name. One that is not known is let through, to be refused as that.
bool is_open_to_guests(const v1::ClientMessage& request) {
  return Query::asks_for_a_page(request) || request.has_watch() || request.has_unwatch() ||
         request.has_list_seeks() || request.has_list_players() || request.has_list_live_games() ||
         request.has_look_up() || request.has_follow_lobby() || request.has_follow_tournament() ||
         request.has_unfollow() || request.has_get_profile() || request.has_analyse() ||
         request.has_answer_question() || request.has_sign_in() || request.has_play_out() ||
         request.body_case() == v1::ClientMessage::BODY_NOT_SET;
}

using Message = v1::ServerMessage;

}  // namespace

Core::Core(const CoreOptions& options, Environment& environment, Recovered recovered, Instant now)
    : limits_(options.limits),
      environment_(environment),
      site_(options.site),
      roster_(limits_, options.registration, environment, quotas_, effects_) {
  quotas_.restore(recovered, now);
  roster_.restore(recovered);
  games_.restore(recovered, now);
  director_.restore(recovered, now);
  matchmaker_.restore(recovered, now);
  reports_.restore(recovered, now);
  sanctions_.restore(now);
  log_.restore(recovered);
  site_.notice = recovered.notice;
}

void Core::expire(Instant now) {
  games_.expire(now);
  collect_finished_games(now);
  matchmaker_.expire(now);
  quotas_.expire(now);
  house_.expire(now);
  feed_.expire(now);
  guesses_.expire(now);
  reports_.expire(now);
  sanctions_.expire(now);
}

void Core::collect_finished_games(Instant now) {
  // All of them first: a tournament must not take a game that is over for one in play.
  for (const FinishedGame& game : games_.endings.take_finished()) {
    director_.on_finished(game, now);
    if (game.sequel) games_.referee.start(*game.sequel, game.sequel->settings.start, now);
  }
  director_.expire(now);
}

Instant Core::next_deadline() const {
  return std::min({games_.next_deadline(), matchmaker_.book().next_deadline(),
                   quotas_.next_deadline(), director_.next_deadline(), house_.next_deadline(),
                   feed_.next_deadline(), guesses_.next_deadline(), reports_.next_deadline(),
                   sanctions_.next_deadline()});
}

std::size_t Core::transient_entries() const {
  return roster_.transient_entries() + games_.tables.transient_entries() +
         matchmaker_.book().entries() + director_.transient_entries() + house_.transient_entries() +
         feed_.size() + quotas_.transient_entries() + games_.chat.transient_entries() +
         guesses_.transient_entries();
}

void Core::set_lag(ConnectionId id, Millis round_trip) {
  if (Connection* connection = roster_.find(id)) connection->lag = round_trip;
}

void Core::send_more(ConnectionId id, Instant now) {
  expire(now);
  if (Connection* connection = roster_.find(id)) director_.send_more(*connection, now);
}

bool Core::handle(ConnectionId id, const v1::ClientMessage& request, Instant now) {
  expire(now);
  Connection* const from = roster_.find(id);
  if (from == nullptr) return false;
  const Fare fare = fare_of(*from, request);
  Reply reply = admit(*from, request, fare, now);
  const bool is_blameless = reply || fare == Fare::excused;
  conclude(id, request, std::move(reply), now);
  return is_blameless;
}

Administered Core::administered(Instant now) {
  const auto dismiss = [this, now](ConnectionId id, Refusal cause) {
    send_away(id, std::move(cause), now);
  };
  return {quotas_, roster_, games_,       matchmaker_, director_, reports_, sanctions_,
          log_,    site_,   environment_, effects_,    dismiss,   now};
}

Parsed<Report> Core::administer(const Order& order, Instant now) {
  expire(now);
  auto report = carry_out(order, administered(now));
  // A ban's first games end in the same commit.
  expire(now);
  return report;
}

// What a request has caused goes out before its reply.
void Core::conclude(ConnectionId to, const v1::ClientMessage& request, Reply&& reply, Instant now) {
  collect_finished_games(now);
  if (!reply) reply = reply_with(wire::write(reply.error()), &Message::mutable_error);
  if (*reply) send_reply(*roster_.find(to), request, std::move(**reply));
}

void Core::send_reply(const Connection& to, const v1::ClientMessage& request, Message&& reply) {
  hide_unknown_games(to.abilities, reply);
  reply.set_request_id(request.request_id());
  effects_.send(to.id) = std::move(reply);
}

Core::Reply Core::admit(Connection& from, const v1::ClientMessage& request, Fare fare,
                        Instant now) {
  if (fare == Fare::charged) {
    Allowance& allowance = from.account != nullptr ? from.account->requests : from.requests;
    if (auto paid = charge(from, allowance, now); !paid) return tl::unexpected(paid.error());
  }
  if (request.has_hello()) return greet(from, request, now);
  if (!from.greeted) return refuse(v1::ERROR_CODE_HELLO_FIRST, "the first request must be a hello");
  return check_abilities(from, request).and_then([&] { return route(from, request, now); });
}

// A client may neither ask for a game that it would misread, nor act on one.
Refusable<> Core::check_abilities(const Connection& from, const v1::ClientMessage& request) {
  if (from.abilities == Abilities::all()) return {};
  if (const Table* const table = games_.tables.find(game_id_of(request))) {
    if (!from.may_see(table->settings())) return newer_client_needed();
    return {};
  }
  for (const Settings* const game :
       {matchmaker_.settings_of(request.accept()), director_.settings_of(request)}) {
    if (game != nullptr && !from.may_see(*game)) return newer_client_needed();
  }
  if (const v1::Ruleset* asked = rules_asked_for(request)) {
    const auto rules = wire::read(*asked);
    if (rules && !from.may_see({*rules})) return newer_client_needed();
  }
  if (const v1::Settings* asked = settings_asked_for(request);
      asked != nullptr && Millis{asked->clock().per_move_ms()} > TimeControl::longest &&
      !from.abilities.has(Abilities::Feature::slow)) {
    return refuse(v1::ERROR_CODE_BAD_CLOCK,
                  "more than 24 hours a move needs the feature \"slow\" in your hello");
  }
  return {};
}

// Play itself is never throttled: its pace is set by the opponent and the disk. Illegal moves in
// turn are free here too, and the gateway's limit on refusals bounds them.
Core::Fare Core::fare_of(Connection& from, const v1::ClientMessage& request) {
  if (from.account == nullptr) return Fare::charged;
  // All that the house does is in answer to somebody who has paid.
  if (from.account->is_house()) return Fare::excused;
  const auto spend = [](int& credits) {
    return std::exchange(credits, std::max(0, credits - 1)) > 0;
  };
  if (request.has_move()) {
    const Table* table = games_.tables.find(request.move().game_id());
    if (table != nullptr && !table->ending &&
        table->side_of(from.account) == table->session.game().actor() &&
        table->session.revision() == Revision{request.move().revision()}) {
      return Fare::free;
    }
  }
  const bool seeking = request.has_seek() || request.has_accept();
  if (seeking && spend(from.account->seek_credits)) return Fare::free;
  const bool prompted = request.has_move() || request.has_answer_offer();
  return prompted && spend(from.account->excuses) ? Fare::excused : Fare::charged;
}

Refusable<> Core::charge(const Connection& from, Allowance& allowance, Instant now) const {
  if (from.origin.trusted || allowance.take(limits_.requests, now)) return {};
  return refuse(v1::ERROR_CODE_RATE_LIMITED, "too many requests: slow down",
                allowance.wait(limits_.requests, now));
}

Core::Reply Core::route(Connection& from, const v1::ClientMessage& request, Instant now) {
  using Request = v1::ClientMessage;
  if (from.account == nullptr && !is_open_to_guests(request)) {
    return refuse(v1::ERROR_CODE_NAME_NEEDED, "a guest cannot play: say hello with a name");
  }
  switch (request.body_case()) {
    case Request::kSeek: return find_game(from, request, request.seek(), now);
    case Request::kInvite: return find_game(from, request, request.invite(), now);
    case Request::kAccept: return find_game(from, request, request.accept(), now);
    case Request::kCancel:
      if (director_.withdraw(from, SeekId{request.cancel().seek_id()}, now)) return ok();
      return matchmaker_.handle(from, request.cancel()).map(ok);
    case Request::kDecline: return matchmaker_.handle(from, request.decline()).map(ok);
    case Request::kMove: return play(from, request, request.move(), now);
    case Request::kResign: return play(from, request, request.resign(), now);
    case Request::kAbort: return play(from, request, request.abort(), now);
    case Request::kMakeOffer: return play(from, request, request.make_offer(), now);
    case Request::kAnswerOffer: return play(from, request, request.answer_offer(), now);
    case Request::kSay: return play(from, request, request.say(), now);
    case Request::kWatch: return watch(from, request, now);
    case Request::kUnwatch:
      if (Table* const table = games_.tables.find(request.unwatch().game_id()))
        Audience::unwatch(from, *table);
      return ok();
    case Request::kPlayOut:
      return play_out(request.play_out(), limits_).map(as_reply(&Message::mutable_game));
    case Request::kListSeeks:
      return list_seeks(matchmaker_, from, request.list_seeks().page())
          .map(as_reply(&Message::mutable_seek_list));
    case Request::kListPlayers:
      return reply_with(list_players(roster_, request.list_players(), from.abilities),
                        &Message::mutable_player_list);
    case Request::kListLiveGames: {
      const v1::Page& page = request.list_live_games().page();
      const std::string& tournament = request.list_live_games().tournament_id();
      return reply_with(tournament.empty() ? list_live_games(games_.tables, roster_, page)
                                           : list_boards(director_.broadcast_of(tournament),
                                                         games_.tables, roster_, page),
                        &Message::mutable_live_game_list);
    }
    case Request::kChangeToken:
    case Request::kRename:
    case Request::kSignIn:
    case Request::kGetAccount:
    case Request::kSetPassword:
    case Request::kMakeLink:
    case Request::kSignOut:
    case Request::kDeleteAccount:
    case Request::kBlock:
    case Request::kPrivacy:
    case Request::kWarning:
    case Request::kFileReport: return manage_account(from, request, now);
    case Request::kListReports:
    case Request::kListActions:
    case Request::kGetRecord:
    case Request::kModerate: {
      auto reply = serve_moderator(administered(now), *from.account, request);
      // A ban's first games end in the same commit.
      expire(now);
      return reply;
    }
    case Request::kLookUp: return look_up(from, request, now);
    case Request::kFollowLobby: return reply_with(feed_.follow(from, now), &Message::mutable_lobby);
    case Request::kUnfollow:
      if (const std::string& id = request.unfollow().tournament_id(); !id.empty()) {
        director_.unfollow(from, id);
      } else {
        feed_.unfollow(from);
      }
      return ok();
    case Request::kGetProfile:
      return profile_of(request.get_profile().name(), games_.tables, roster_,
                        environment_.unix_ms())
          .map(as_reply(&Message::mutable_profile));
    case Request::kAnalyse: return analyse(from, request, now);
    case Request::kAnswerQuestion:
      return house_.answer(from, request.answer_question(), now).map(ok);
    case Request::kCreateTournament:
    case Request::kArbitrate: return organise(from, request, std::nullopt, now);
    case Request::kAttend:
      return (request.attend().code().empty() ? Refusable<>()
                                              : matchmaker_.check_guesses(*from.account, now))
          .and_then([&] { return director_.attend(from, request.attend(), now); })
          .map(ok);
    case Request::kStartTournament:
    case Request::kRemoveEntrant:
    case Request::kStopTournament: return director_.organise(from, request, now).map(ok);
    case Request::kFollowTournament:
      return director_
          .follow(from, request.follow_tournament().tournament_id(), request.request_id(), now)
          .map(later);
    default:
      if (Query::asks_for_a_page(request)) return ask_archive(from, request);
      return refuse(v1::ERROR_CODE_UNKNOWN_REQUEST, "this server does not know that request");
  }
}

Core::Reply Core::manage_account(Connection& from, const v1::ClientMessage& request, Instant now) {
  const Administered core = administered(now);
  AccountRequests account(core, guesses_, from);
  return account.password_to_check(request).and_then([&](const Account* owner) -> Reply {
    if (owner == nullptr) return account.handle(request);
    return hand_over(from,
                     {.asker = owner->id(), .request = request, .password = owner->row.password});
  });
}

template <class Body>
Core::Reply Core::find_game(Connection& from, const v1::ClientMessage& request, const Body& body,
                            Instant now) {
  if (body.seek_id() == 0) return bad_request("seek_id must not be 0");
  const Account& account = *from.account;
  const SeekId seek{body.seek_id()};
  if (matchmaker_.repeat(from, seek, now) || director_.repeat(from, seek)) return ok();
  if (body.renewal()) return ask_archive(from, request);
  if (request.has_accept() && director_.has_code(request.accept().code())) {
    return matchmaker_.check_guesses(account, now)
        .and_then([&] { return director_.enter(from, request.accept(), now); })
        .map(ok);
  }
  if (!account.spent_code.empty() && ascii_lower(request.accept().code()) == account.spent_code) {
    return refuse(v1::ERROR_CODE_NO_SUCH_INVITATION, "that tournament is over",
                  {.cause = v1::CAUSE_TOURNAMENT_OVER});
  }
  return matchmaker_.handle(from, body, now).map(ok);
}

template <class Body>
Core::Reply Core::play(Connection& from, const v1::ClientMessage& request, const Body& body,
                       Instant now) {
  Table* const table = games_.tables.find(body.game_id());
  // Only the archive can tell a game that is over from one that never was.
  if (table == nullptr) return ask_archive(from, request);
  const auto side = table->side_of(from.account);
  if (!side) return tl::unexpected(refusal_of(Objection::not_a_player));
  games_.endings.end_if_overdue(*table, now);
  return table_requests_.handle({from, *table, *side}, body, now).map(ok);
}

Core::Reply Core::organise(Connection& from, const v1::ClientMessage& request,
                           const std::optional<Precedents>& precedents, Instant now) {
  if (director_.needs_precedents(request, precedents)) return ask_archive(from, request);
  const Precedents known = precedents.value_or(Precedents());
  if (request.has_arbitrate())
    return director_.arbitrate(from, request.arbitrate(), known, now).map(ok);
  return director_.create(from, request.create_tournament(), site_, known, now)
      .map(as_reply(&Message::mutable_tournament_created));
}

Core::Reply Core::watch(Connection& from, const v1::ClientMessage& request, Instant now) {
  Table* const table = games_.tables.find(request.watch().game_id());
  if (table == nullptr) return ask_archive(from, request);
  if (auto room = games_.audience.watch(from, *table); !room) return tl::unexpected(room.error());
  return reply_with(games_.audience.snapshot(*table, from.account, now), &Message::mutable_game);
}

Core::Reply Core::look_up(Connection& from, const v1::ClientMessage& request, Instant now) {
  const std::string code = ascii_lower(request.look_up().code());
  v1::Invitation invitation;
  if (const Table* table =
          from.account != nullptr ? games_.tables.find_series(*from.account, code) : nullptr) {
    *invitation.mutable_last_game() = games_.audience.snapshot(*table, from.account, now);
  } else if (auto listing = matchmaker_.look_up(from, code)) {
    *invitation.mutable_open() = std::move(*listing);
  } else {
    return ask_archive(from, request);
  }
  return reply_with(std::move(invitation), &Message::mutable_invitation);
}

Core::Reply Core::analyse(Connection& from, const v1::ClientMessage& request, Instant now) {
  const v1::Analyse& wanted = request.analyse();
  const std::uint32_t id = request.request_id();
  if (wanted.has_drill()) return house_.drill(from, id, wanted.drill(), now).map(later);
  if (wanted.has_study()) return house_.study(from, id, wanted.study(), now).map(later);
  if (wanted.has_hint_game_id())
    return house_.hint(from, id, wanted.hint_game_id(), now).map(later);
  const Table* const table = games_.tables.find(wanted.review_game_id());
  if (table == nullptr) return ask_archive(from, request);
  return house_.review(from, id, games_.audience.snapshot(*table, nullptr, now), now).map(later);
}

v1::Lobby Core::describe_lobby(const Abilities& reader) {
  v1::Lobby lobby;
  add_lobby_rows(lobby, matchmaker_, games_.tables, roster_, reader);
  lobby.set_games_in_play(static_cast<std::uint32_t>(games_.tables.public_games().size()));
  lobby.set_players_online(static_cast<std::uint32_t>(roster_.online().size()));
  director_.describe(reader, lobby);
  house_.describe(lobby);
  return lobby;
}

Core::Reply Core::ask_archive(Connection& from, const v1::ClientMessage& request) {
  Query query{.request = request};
  if (from.account != nullptr) query.asker = from.account->id();
  return hand_over(from, std::move(query));
}

Core::Reply Core::hand_over(Connection& from, Query query) {
  const std::size_t bytes = query.request.ByteSizeLong();
  // A tournament may have a frame full of openings.
  if (bytes > most_query_bytes && !query.request.has_create_tournament())
    return bad_request("an id, name, cursor or password is too long");
  query.connection = from.id;
  query.unix_ms = environment_.unix_ms();
  // A client that is catching up has a question for each game that it had or sought.
  const std::int64_t most_lookups = 2 * limits_.games + limits_.watches;
  if (from.open_queries >= (query.is_page() ? most_open_pages : most_lookups) ||
      from.open_query_bytes > most_query_bytes + most_lookups * usual_query_bytes) {
    return refuse(v1::ERROR_CODE_RATE_LIMITED, "earlier requests are still being answered",
                  Millis{100});
  }
  ++from.open_queries;
  from.open_query_bytes += bytes;
  effects_.outputs.emplace_back(std::move(query));
  return later();
}

void Core::on_answer(Answer answer, Instant now) {
  expire(now);
  if (answer.query.is_for_losses()) return sanctions_.refund(answer);
  Connection* const from = roster_.find(answer.query.connection);
  if (from == nullptr) return;
  --from->open_queries;
  v1::ClientMessage& request = answer.query.request;
  from->open_query_bytes -= request.ByteSizeLong();
  if (answer.reply) hide_unknown_games(from->abilities, *answer.reply);
  Reply reply = std::move(answer.reply);
  if (!*reply && answer.query.password) {
    reply = AccountRequests(administered(now), guesses_, *from).handle(answer);
  } else if (answer.precedents) {
    reply = organise(*from, request, answer.precedents, now);
  } else if (!*reply) {
    edit_seek(request, [](auto& body) { body.set_renewal(false); });
    reply = route(*from, request, now);
  } else if (request.has_analyse() && (*reply)->has_game()) {
    reply = house_.review(*from, request.request_id(), (*reply)->game(), now).map(later);
  }
  conclude(answer.query.connection, request, std::move(reply), now);
}

}  // namespace inarow::server
