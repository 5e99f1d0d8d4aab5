#include "server/core/core.hpp"

#include <fmt/format.h>

#include "common/protocol/requests.hpp"
#include "server/core/admin/administration.hpp"
#include "server/core/lobby/lists.hpp"

namespace inarow::server {
namespace {

/// With pages of bounded size, this keeps a client's unread answers below its queue limit.
constexpr int most_open_pages = 4;
/// For one query, and on average for all that a connection may have open.
constexpr std::size_t most_query_bytes = 2048;
constexpr std::size_t usual_query_bytes = 128;

auto name_needed() {
  return refuse(v1::ERROR_CODE_NAME_NEEDED, "a guest cannot play: say hello with a name");
}

}  // namespace

Core::Core(const CoreOptions& options, Environment& environment, Recovered recovered, Instant now)
    : limits_(options.limits),
      environment_(environment),
      roster_(limits_, options.registration, environment, effects_),
      tables_(limits_, environment, roster_, effects_),
      lobby_(limits_, environment, roster_, tables_, effects_),
      table_requests_(limits_, roster_, tables_, lobby_),
      director_(limits_, environment, roster_, tables_, lobby_, effects_) {
  roster_.restore(recovered);
  tables_.restore(recovered, now);
  director_.restore(recovered, now);
  lobby_.restore(recovered, now);
}

void Core::expire(Instant now) {
  tables_.expire(now);
  director_.expire(now);
  lobby_.expire(now);
  roster_.expire(now);
}

Instant Core::next_deadline() const {
  return std::min({tables_.next_deadline(), lobby_.book().next_deadline(), roster_.next_deadline(),
                   director_.next_deadline()});
}

std::size_t Core::transient_entries() const {
  return roster_.transient_entries() + tables_.transient_entries() + lobby_.book().entries() +
         director_.transient_entries();
}

void Core::set_lag(ConnectionId id, Millis round_trip) {
  if (Connection* connection = roster_.find(id)) connection->lag = round_trip;
}

void Core::send_more(ConnectionId id, Instant now) {
  expire(now);
  if (Connection* connection = roster_.find(id)) director_.send_more(*connection, now);
}

void Core::disconnect(ConnectionId id, Instant now) {
  expire(now);
  Connection* const connection = roster_.find(id);
  if (connection == nullptr) return;
  Account* const account = connection->account;
  detach(*connection, now);
  if (account != nullptr) tables_.on_left(*account, now);
}

void Core::detach(Connection& connection, Instant now) {
  for (const GameId& game : std::exchange(connection.watching, {})) {
    tables_.unwatch(connection, game);
  }
  director_.forget_follower(connection);
  if (connection.account != nullptr) {
    lobby_.withdraw_seeks(*connection.account);
    director_.withdraw(*connection.account, std::nullopt, now);
  }
  roster_.disconnect(connection);
}

bool Core::handle(ConnectionId id, const v1::ClientMessage& request, Instant now) {
  expire(now);
  Connection* const from = roster_.find(id);
  if (from == nullptr) return false;
  const Fare fare = fare_of(*from, request);
  const auto result = admit(*from, request, fare, now);
  // The request may have ended a tournament's game.
  director_.expire(now);
  conclude(id, request, result);
  return result || fare == Fare::excused;
}

Parsed<Report> Core::administer(const Order& order, Instant now) {
  expire(now);
  const auto send_away = [&](ConnectionId id, Refusal cause) {
    effects_.outputs.emplace_back(Dismiss{id, std::move(cause)});
    disconnect(id, now);
  };
  auto report = carry_out(
      order, {environment_, roster_, tables_, lobby_, director_, effects_, send_away, now});
  director_.expire(now);
  return report;
}

void Core::conclude(ConnectionId id, const v1::ClientMessage& request,
                    const Refusable<Reply>& result) {
  if (!result) {
    *reply(id, request).mutable_error() = wire::write(result.error());
  } else if (*result == Reply::ok) {
    reply(id, request).mutable_ok();
  }
}

v1::ServerMessage& Core::reply(ConnectionId to, const v1::ClientMessage& request) {
  v1::ServerMessage& message = effects_.send(to);
  message.set_request_id(request.request_id());
  return message;
}

Refusable<Core::Reply> Core::admit(Connection& from, const v1::ClientMessage& request, Fare fare,
                                   Instant now) {
  if (fare == Fare::charged) {
    Allowance& allowance = from.account != nullptr ? from.account->requests : from.requests;
    if (auto paid = charge(from, allowance, now); !paid) return tl::unexpected(paid.error());
  }
  if (request.has_hello()) return greet(from, request, now);
  if (!from.greeted) return refuse(v1::ERROR_CODE_HELLO_FIRST, "the first request must be a hello");
  if (const v1::Ruleset* asked = rules_asked_for(request)) {
    const auto rules = wire::read(*asked);
    if (rules && !from.abilities.cover(*rules)) return newer_client_needed();
  }
  return route(from, request, now);
}

// Play itself is never throttled: its pace is set by the opponent and the disk. Illegal moves in
// turn are free here too, and the gateway's limit on refusals bounds them.
Core::Fare Core::fare_of(Connection& from, const v1::ClientMessage& request) {
  if (from.account == nullptr) return Fare::charged;
  const auto spend = [](int& credits) {
    return std::exchange(credits, std::max(0, credits - 1)) > 0;
  };
  if (request.has_move()) {
    const Table* table = tables_.find(request.move().game_id());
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

Refusable<Core::Reply> Core::greet(Connection& from, const v1::ClientMessage& request,
                                   Instant now) {
  const v1::Hello& hello = request.hello();
  if (from.greeted) return refuse(v1::ERROR_CODE_NOT_ALLOWED, "you have said hello already");
  if (hello.protocol_version() != protocol_version) {
    return refuse(
        v1::ERROR_CODE_PROTOCOL_VERSION,
        fmt::format("this server speaks protocol version {}, not {}: update the older side",
                    protocol_version, hello.protocol_version()));
  }
  if (auto welcome_here = roster_.check_origin(from.origin); !welcome_here) {
    return tl::unexpected(welcome_here.error());
  }
  v1::Welcome welcome;
  welcome.set_protocol_version(protocol_version);
  *welcome.mutable_abilities() = Abilities::all().write();
  from.abilities = Abilities::of(hello);
  if (!hello.name().empty()) {
    const auto found = roster_.authenticate(from, hello, now);
    if (!found) return tl::unexpected(found.error());
    Account& account = **found;
    const auto seated = charge(from, account.requests, now).and_then([&] {
      return take_over(account, hello, now);
    });
    if (!seated) return tl::unexpected(seated.error());
    roster_.bind(from, account, hello);
    welcome.set_name(account.name());
    for (const GameId& id : account.live_games) {
      if (from.abilities.cover(tables_.find(id)->rules())) welcome.add_live_game_ids(id);
    }
    lobby_.add_invitations(account, welcome);
  }
  from.greeted = true;
  *reply(from.id, request).mutable_welcome() = std::move(welcome);
  effects_.outputs.emplace_back(Greeted{from.id});
  if (from.account != nullptr) {
    tables_.on_arrived(*from.account, now);
    lobby_.announce_challenges(*from.account, now);
  }
  return Reply::other;
}

Refusable<> Core::take_over(Account& account, const v1::Hello& hello, Instant now) {
  if (!account.online()) return {};
  const bool same_client = hello.instance() != 0 && hello.instance() == account.instance;
  const Refusal replaced{v1::ERROR_CODE_REPLACED,
                         fmt::format("{} has signed in from another client", account.name())};
  if (hello.reconnecting() && !same_client) return tl::unexpected(replaced);
  // A client's own hellos can arrive out of order, so it must not take this one as final.
  const Refusal superseded{v1::ERROR_CODE_TIMED_OUT, "you have connected again"};
  effects_.outputs.emplace_back(Dismiss{account.connection, same_client ? superseded : replaced});
  detach(*roster_.find(account.connection), now);
  return {};
}

Refusable<Core::Reply> Core::route(Connection& from, const v1::ClientMessage& request,
                                   Instant now) {
  using Request = v1::ClientMessage;
  const auto in_lobby = [&](const auto& body) -> Refusable<Reply> {
    if (from.account == nullptr) return name_needed();
    return lobby_.handle(from, body, now).map([] { return Reply::ok; });
  };
  switch (request.body_case()) {
    case Request::kSeek: return find_game(from, request, request.seek(), now);
    case Request::kInvite: return find_game(from, request, request.invite(), now);
    case Request::kAccept: return find_game(from, request, request.accept(), now);
    case Request::kCancel:
      if (from.account != nullptr &&
          director_.withdraw(*from.account, SeekId{request.cancel().seek_id()}, now)) {
        return Reply::ok;
      }
      return in_lobby(request.cancel());
    case Request::kDecline: return in_lobby(request.decline());
    case Request::kMove: return play(from, request, request.move(), now);
    case Request::kResign: return play(from, request, request.resign(), now);
    case Request::kAbort: return play(from, request, request.abort(), now);
    case Request::kMakeOffer: return play(from, request, request.make_offer(), now);
    case Request::kAnswerOffer: return play(from, request, request.answer_offer(), now);
    case Request::kSay: return play(from, request, request.say(), now);
    case Request::kWatch: return watch(from, request, now);
    case Request::kUnwatch: tables_.unwatch(from, request.unwatch().game_id()); return Reply::ok;
    case Request::kListSeeks:
      return list_seeks(lobby_, from, request.list_seeks().page()).map([&](auto list) {
        *reply(from.id, request).mutable_seek_list() = std::move(list);
        return Reply::other;
      });
    case Request::kListPlayers:
      *reply(from.id, request).mutable_player_list() =
          list_players(roster_, request.list_players().page());
      return Reply::other;
    case Request::kListLiveGames:
      *reply(from.id, request).mutable_live_game_list() =
          list_live_games(tables_, roster_, from, request.list_live_games().page());
      return Reply::other;
    case Request::kChangeToken:
      if (from.account == nullptr) return name_needed();
      return roster_.change_token(*from.account, request.change_token().token()).map([] {
        return Reply::ok;
      });
    case Request::kCreateTournament:
    case Request::kStartTournament:
    case Request::kStopTournament: return organise(from, request, now);
    case Request::kFollowTournament:
      return director_
          .follow(from, request.follow_tournament().tournament_id(), request.request_id(), now)
          .map([] { return Reply::other; });
    case Request::kGetTournament:
    case Request::kListTournaments:
    case Request::kGetLeaderboard:
    case Request::kGetHistory:
    case Request::kExportGames: return ask_archive(from, request);
    default:
      return refuse(v1::ERROR_CODE_UNKNOWN_REQUEST, "this server does not know that request");
  }
}

template <class Body>
Refusable<Core::Reply> Core::find_game(Connection& from, const v1::ClientMessage& request,
                                       const Body& body, Instant now) {
  if (from.account == nullptr) return name_needed();
  if (body.seek_id() == 0) return refuse(v1::ERROR_CODE_BAD_REQUEST, "seek_id must not be 0");
  const Account& account = *from.account;
  const SeekId seek{body.seek_id()};
  if (lobby_.repeat(account, seek, now) || director_.repeat(account, seek)) return Reply::ok;
  if (body.renewal()) return ask_archive(from, request);
  if (request.has_accept() && director_.has_code(request.accept().code())) {
    return lobby_.check_guesses(account, now)
        .and_then([&] { return director_.enter(account, request.accept(), now); })
        .map([] { return Reply::ok; });
  }
  if (!account.spent_code.empty() && ascii_lower(request.accept().code()) == account.spent_code) {
    return refuse(v1::ERROR_CODE_NO_SUCH_INVITATION, "that tournament is over");
  }
  return lobby_.handle(from, body, now).map([] { return Reply::ok; });
}

template <class Body>
Refusable<Core::Reply> Core::play(Connection& from, const v1::ClientMessage& request,
                                  const Body& body, Instant now) {
  if (from.account == nullptr) return name_needed();
  Table* const table = tables_.find(body.game_id());
  // Only the archive can tell a game that is over from one that never was.
  if (table == nullptr) return ask_archive(from, request);
  const auto side = table->side_of(from.account);
  if (!side) return refuse(v1::ERROR_CODE_NOT_YOUR_GAME, "you are not playing in that game");
  if (!from.abilities.cover(table->rules())) return newer_client_needed();
  tables_.end_if_overdue(*table, now);
  return table_requests_.handle({from, *table, *side}, body, now).map([] { return Reply::ok; });
}

Refusable<Core::Reply> Core::organise(Connection& from, const v1::ClientMessage& request,
                                      Instant now) {
  if (from.account == nullptr) return name_needed();
  if (request.has_create_tournament()) {
    return director_.create(from, request.create_tournament(), now).map([&](auto made) {
      *reply(from.id, request).mutable_tournament_created() = std::move(made);
      return Reply::other;
    });
  }
  return (request.has_start_tournament() ? director_.handle(from, request.start_tournament(), now)
                                         : director_.handle(from, request.stop_tournament(), now))
      .map([] { return Reply::ok; });
}

Refusable<Core::Reply> Core::watch(Connection& from, const v1::ClientMessage& request,
                                   Instant now) {
  Table* const table = tables_.find(request.watch().game_id());
  if (table == nullptr) return ask_archive(from, request);
  if (!from.abilities.cover(table->rules())) return newer_client_needed();
  return tables_.watch(from, *table).map([&] {
    *reply(from.id, request).mutable_game() = tables_.snapshot(*table, from.account, now);
    return Reply::other;
  });
}

Refusable<Core::Reply> Core::ask_archive(Connection& from, const v1::ClientMessage& request) {
  const std::size_t bytes = request.ByteSizeLong();
  if (bytes > most_query_bytes) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "an id, name or cursor is too long");
  }
  Query query{from.id, std::nullopt, request, from.abilities, environment_.unix_ms()};
  if (from.account != nullptr) query.asker = from.account->id();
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
  return Reply::other;
}

void Core::on_answer(Answer answer, Instant now) {
  expire(now);
  Connection* const from = roster_.find(answer.query.connection);
  if (from == nullptr) return;
  --from->open_queries;
  v1::ClientMessage& request = answer.query.request;
  from->open_query_bytes -= request.ByteSizeLong();
  if (answer.reply) {
    answer.reply->set_request_id(request.request_id());
    effects_.send(from->id) = std::move(*answer.reply);
    return;
  }
  edit_seek(request, [](auto& body) { body.set_renewal(false); });
  conclude(from->id, request, route(*from, request, now));
  director_.expire(now);
}

}  // namespace inarow::server
