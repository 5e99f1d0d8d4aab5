// The costliest use of each request that the default limits allow one address, against a server on
// loopback. server_bench.py runs it beside ordinary games.
//
// Usage: bench-greedy                      lists the uses
//        bench-greedy PORT                 sets the stage, and prints the tournament's id
//        bench-greedy PORT ID USE SECONDS  comes from 127.0.0.2, and counts the requests served
//
// For a use whose name begins with WebSocket, PORT is the page's. Those with Computer need --house.

#include <fmt/format.h>
#include <sys/socket.h>

#include <random>

#include "tests/bench/server/horde.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::bench {
namespace {

using namespace std::chrono_literals;
using Member = Horde::Member;
using Request = v1::ClientMessage;

constexpr int connections = 256;
constexpr int entrants = 128;
constexpr int games_each = 128;
/// All the seats of one address.
constexpr int seats = 4096;
constexpr int long_game = 380;

/// Nobody wins it, and its snapshots are the largest.
const Settings longest{Ruleset::make(20, 20, 20).value(), {24h}, false, 24h};

Cell cell_at(int ply) {
  static const std::vector<Cell> order = [] {
    std::vector<Cell> cells = Game(longest.rules).legal_moves();
    std::ranges::shuffle(cells, std::mt19937(1));
    return cells;
  }();
  return order.at(ply);
}

v1::TournamentSettings largest_plan() {
  v1::TournamentSettings plan;
  plan.set_format(v1::FORMAT_ROUND_ROBIN);
  *plan.mutable_game() = wire::write(longest);
  v1::Opening& opening = *plan.add_openings();
  for (int ply = 0; ply < long_game; ++ply) *opening.add_moves() = wire::write(cell_at(ply));
  return plan;
}

/// A round robin of 128 called e0, e1...: 8,064 games finished, and as many as can be in play. And
/// 256 players called p0, p1... with nothing to do.
void set_the_stage(int port) {
  Horde players("127.0.0.1", port, connections, "p");
  players.run_until([&] { return players.idle(); });
  Horde field("127.0.0.1", port, entrants, "e");
  v1::TournamentSummary made;
  int started = 0;
  Instant last_start = std::chrono::steady_clock::now();
  field.on_message = [&](Member& member, const v1::ServerMessage& message) {
    if (message.has_tournament_created()) made = message.tournament_created();
    if (message.has_ended()) field.ask(member, requests::accept_code(made.code()));
    if (message.game().your_side() != v1::SIDE_A) return;
    last_start = std::chrono::steady_clock::now();
    if (++started <= entrants * (entrants - 1) - entrants * games_each / 2) {
      field.ask(member, requests::resign(message.game().id()));
    }
  };
  v1::TournamentSettings plan = largest_plan();
  plan.set_size(entrants);
  field.ask(field.members[0], requests::create_tournament(1, plan));
  field.run_until([&] { return field.idle(); });
  field.next = [&](Member& member) {
    return member.made < games_each ? requests::accept_code(made.code()) : Request();
  };
  field.run_until(
      [&] { return field.idle() && std::chrono::steady_clock::now() > last_start + 1s; });
  fmt::print("{}\n", made.id());
}

std::string partner_of(const Member& member) { return "p" + std::to_string(member.number ^ 1); }

using Prepare = std::function<void(Horde&, const std::string& tournament)>;

struct Use {
  const char* name;
  /// As in Horde.
  const char* names;
  Prepare prepare;
};

Prepare repeat(const Request& request) {
  return [request](Horde& horde, const std::string&) {
    horde.next = [request](Member&) { return request; };
  };
}

void get_tournament(Horde& horde, const std::string& id) {
  repeat(requests::get_tournament(id))(horde, id);
}

void follow(Horde& horde, const std::string& id) {
  horde.next = [id](Member& member) {
    return member.made < 290 ? requests::follow_tournament(id) : Request();
  };
  horde.depth = 290;
}

Prepare never_reading(const Prepare& prepare) {
  return [prepare](Horde& horde, const std::string& id) {
    prepare(horde, id);
    horde.reads = false;
    horde.depth = 290;
  };
}

/// Each pair starts all the games that it may, and does `act` on each piece of news of them.
Prepare in_games(const Settings& settings, bool is_private,
                 const std::function<void(Horde&, Member&, const v1::ServerMessage&)>& act) {
  return [=](Horde& horde, const std::string&) {
    horde.next = [=](Member& member) {
      if (is_private)
        return member.number % 2 == 0 && member.made < 16 ? requests::invite(settings) : Request();
      const int most = (settings.clock.slow() ? 2000 : seats) / connections;
      return member.made < most ? requests::seek(settings, partner_of(member)) : Request();
    };
    horde.on_message = [&horde, act](Member& member, const v1::ServerMessage& message) {
      if (const std::string& code = message.seek_opened().code(); !code.empty()) {
        horde.ask(horde.members[member.number ^ 1], requests::accept_code(code));
      }
      act(horde, member, message);
    };
  };
}

void move_at_once(Horde& horde, Member& member, const v1::ServerMessage& message) {
  static std::map<GameId, int> first_player;
  if (message.game().your_side() == v1::SIDE_A) {
    first_player[message.game().id()] = member.number;
    horde.ask(member, requests::move(message.game().id(), {}, cell_at(0)));
  }
  const v1::Moved& moved = message.moved();
  if (message.has_moved() && !moved.last() &&
      (first_player[moved.game_id()] == member.number) == (moved.ply() % 2 == 0)) {
    horde.ask(member, requests::move(moved.game_id(), Revision{moved.revision()},
                                     cell_at(static_cast<int>(moved.ply()))));
  }
}

void resign_at_once(Horde& horde, Member& member, const v1::ServerMessage& message) {
  if (message.game().your_side() == v1::SIDE_A)
    horde.ask(member, requests::resign(message.game().id()));
  if (message.has_ended()) --member.made;
}

void take_back(Horde& horde, Member& member, const v1::ServerMessage& message) {
  if (member.number % 2 == 1) {
    if (!message.has_offered()) return;
    return horde.ask(
        member, requests::answer(message.offered().game_id(), message.offered().offer(), true));
  }
  if (!message.has_game() && !message.has_taken_back()) return;
  const GameId id = message.game().id() + message.taken_back().game_id();
  horde.ask(member, requests::move(id, Revision{message.taken_back().revision()}, cell_at(0)));
  horde.ask(member, requests::say(id, std::string(max_chat_characters, 'x')));
  horde.ask(member, requests::offer(id, v1::OFFER_KIND_TAKEBACK));
}

void all_leave_together(Horde& horde, Member& /*member*/, const v1::ServerMessage& message) {
  static int seated = 0;
  if (!message.has_game() || ++seated != seats) return;
  for (const Member& each : horde.members) shutdown(each.descriptor, SHUT_RDWR);
  horde.next = nullptr;
  horde.comes_back = false;
}

/// All enter, with all the games that they may have. It is started, stopped, and made again.
Prepare run_tournaments(const v1::TournamentSettings& plan, bool stop) {
  constexpr int waits_each = seats / entrants;
  return [=](Horde& horde, const std::string&) {
    const auto made = std::make_shared<v1::TournamentSummary>();
    const auto count = std::make_shared<int>();
    horde.next = [=](Member& member) {
      if (member.number == entrants) {
        return member.made == 0 ? requests::create_tournament(1, plan) : Request();
      }
      const bool enters = member.number < entrants && !made->code().empty();
      return enters && member.made < waits_each ? requests::accept_code(made->code()) : Request();
    };
    horde.on_message = [=, &horde](Member& member, const v1::ServerMessage& message) {
      Member& organiser = horde.members[entrants];
      if (message.has_tournament_created()) {
        *made = message.tournament_created();
        *count = 0;
        for (int number = 0; number < entrants; ++number)
          horde.members[number].made = stop ? 0 : waits_each - 1;
        for (int number = entrants; number < connections; ++number) {
          horde.ask(horde.members[number], requests::follow_tournament(made->id()));
        }
      }
      if (message.has_seek_opened() && !stop) {
        horde.ask(member, requests::cancel(SeekId{message.seek_opened().seek_id()}));
      }
      if (message.has_seek_opened() && ++*count == entrants * (stop ? waits_each : 1)) {
        horde.ask(organiser, requests::start_tournament(made->id()));
      }
      if (stop && message.game().your_side() == v1::SIDE_A &&
          ++*count == entrants * waits_each * 3 / 2) {
        horde.ask(organiser, requests::stop_tournament(made->id()));
      }
      if (&member == &organiser && is_over(message.tournament_changed())) organiser.made = 0;
    };
  };
}

void create_tournaments(Horde& horde, const std::string& /*id*/) {
  v1::TournamentSettings plan = largest_plan();
  while (plan.openings_size() < 31'000) plan.add_openings();
  horde.next = [request = requests::create_tournament(1, plan)](Member& member) {
    return member.number < 32 ? request : Request();
  };
  horde.depth = 1;
  horde.on_message = [&horde](Member& member, const v1::ServerMessage& message) {
    if (!message.has_tournament_created()) return;
    horde.ask(member, requests::stop_tournament(message.tournament_created().id()));
  };
}

void watch_games(Horde& horde, const std::string& /*id*/) {
  for (Member& member : horde.members) horde.ask(member, requests::list_live_games({.size = 16}));
  const auto games = std::make_shared<std::vector<GameId>>();
  horde.on_message = [games](Member&, const v1::ServerMessage& message) {
    for (const auto& game : message.live_game_list().games()) games->push_back(game.id());
  };
  horde.next = [games](Member& member) {
    if (games->empty()) return Request();
    const GameId& id = (*games)[member.made / 2 % games->size()];
    return member.made % 2 == 0 ? requests::watch(id) : requests::unwatch(id);
  };
}

/// Each member keeps a game going against a level of the computer, and moves at once.
Prepare play_the_computer(const std::function<Settings(const Member&)>& settings_for) {
  return [=](Horde& horde, const std::string&) {
    const auto games = std::make_shared<std::map<GameId, std::pair<Game, Side>>>();
    horde.next = [=](Member& member) {
      const std::array levels{"computer-max", "computer-10", "computer-9", "computer-hard"};
      return member.made > 0 ? Request()
                             : requests::seek(settings_for(member), levels.at(member.number % 4));
    };
    horde.on_message = [=, &horde](Member& member, const v1::ServerMessage& message) {
      if (message.has_ended()) member.made = 0;
      if (!message.has_game() && !message.has_moved()) return;
      const GameId id = message.game().id() + message.moved().game_id();
      auto& [game, side] = (*games)[id];
      if (message.has_game()) {
        game = wire::replay(message.game()).value();
        side = wire::read(message.game().your_side()).value();
      } else {
        game.play(wire::read(message.moved().move().cell()).value()).value();
      }
      if (game.over() || game.to_move() != side) return;
      const std::vector<Cell> cells = game.legal_moves();
      horde.ask(member, requests::move(id, static_cast<Revision>(game.plies()),
                                       cells[(member.number + 97 * game.plies()) % cells.size()]));
    };
  };
}

/// The longest analysis of a position with so many stones, asked for anew each time.
Request analysis_of(int stones) {
  Request request;
  v1::Study::Lines& lines = *request.mutable_analyse()->mutable_study()->mutable_lines();
  lines.set_count(20);
  lines.set_time_ms(5000);
  *lines.mutable_position()->mutable_ruleset() = wire::write(longest.rules);
  for (int ply = stones; ply > 0; --ply)
    *lines.mutable_position()->add_moves() = wire::write(cell_at(ply));
  return request;
}

/// Each member sets a password, and then tries wrong ones on its own name.
void guess_passwords(Horde& horde, const std::string& /*id*/) {
  horde.next = [](Member& member) {
    if (member.made == 0) return test::set_password("the right password");
    return test::with_password(fmt::format("p{}", member.number), "a wrong password",
                               "the token of a guesser");
  };
}

std::vector<Use> uses() {
  const Settings slow{longest.rules, {.per_move = 14 * 24h}};
  const Ruleset gomoku = Ruleset::parse("gomoku").value();
  Request ping;
  ping.mutable_ping();
  Request token;
  token.mutable_change_token()->set_token("the token of them all");
  Request renewal = requests::accept_code("none");
  renewal.mutable_accept()->set_renewal(true);
  const requests::Page page{.size = max_page_size};
  v1::TournamentSettings swiss = largest_plan();
  swiss.set_format(v1::FORMAT_SWISS);
  swiss.set_rounds(100);
  swiss.set_games(1);
  swiss.set_no_show_ms(1);
  const auto listings = [page](const Request& request, int most) {
    return [=](Horde& horde, const std::string&) {
      horde.next = [=](Member& member) {
        Request own = request;
        // A clock of its own, so that none is paired.
        if (own.has_seek())
          own.mutable_seek()->mutable_settings()->mutable_clock()->set_increment_ms(member.number);
        return member.made < most ? own : requests::list_seeks(page);
      };
    };
  };
  return {
      {"Hello", "e",
       [](Horde& horde, const std::string&) {
         horde.next = [&horde](Member& member) {
           horde.reconnect(member);
           return Request();
         };
       }},
      {"Ping", "", never_reading(repeat(ping))},
      {"ChangeToken", "p", repeat(token)},
      {"SignIn", "p", guess_passwords},
      {"SetPassword", "p", repeat(test::set_password("the right password", "the right password"))},
      {"MakeLink", "p", repeat(test::make_link("the code of them all"))},
      {"FileReport", "p", repeat(test::file_report("e0", std::string(max_report_characters, 'x')))},
      {"Seek,ListSeeks", "p", listings(requests::seek(longest), games_each)},
      {"Challenge", "p", listings(requests::seek(longest, "e0"), games_each)},
      {"Invite", "p", listings(requests::invite(longest), 16)},
      {"Renewal", "e", repeat(renewal)},
      {"Move", "p", in_games(longest, false, move_at_once)},
      {"Resign", "p", in_games({longest.rules, {}, true}, false, resign_at_once)},
      {"Offers,Say", "p", in_games(longest, true, take_back)},
      {"Leaving", "p", in_games({longest.rules, {}, true, 100ms}, false, all_leave_together)},
      {"Watch", "", watch_games},
      {"ListPlayers", "p", repeat(requests::list_players(page))},
      {"ListLiveGames", "", repeat(requests::list_live_games(page))},
      {"ListLiveGames,unread", "", never_reading(repeat(requests::list_live_games(page)))},
      {"GetLeaderboard", "", repeat(requests::leaderboard(longest.rules, page))},
      {"GetHistory", "", repeat(requests::history("e0", page))},
      {"Export", "", repeat(requests::export_games(page))},
      {"GetTournament", "", get_tournament},
      {"GetTournament,unread", "", never_reading(get_tournament)},
      {"ListTournaments", "", repeat(requests::list_tournaments(page))},
      {"FollowTournament", "", follow},
      {"FollowTournament,unread", "", never_reading(follow)},
      {"CreateTournament", "p", create_tournaments},
      {"Accept,Start,Stop", "p", run_tournaments(largest_plan(), true)},
      {"NoShows", "p", run_tournaments(swiss, false)},
      {"FollowLobby", "", repeat(requests::follow_lobby())},
      {"Slow,Move", "p", in_games(slow, false, move_at_once)},
      {"Slow,Resign", "p", in_games(slow, false, resign_at_once)},
      {"Computer,untimed", "p", play_the_computer([=](const Member&) { return Settings{gomoku}; })},
      {"Computer,fast", "p", play_the_computer([=](const Member& member) {
         // As many rated games at its fastest clock as it takes, and untimed ones to keep it busy.
         return member.number < 2 ? Settings{gomoku, {.per_move = 100ms}, true} : Settings{gomoku};
       })},
      {"Computer,Analyse", "", repeat(analysis_of(6))},
      {"Computer,Analyse,full", "", repeat(analysis_of(long_game))},
      {"WebSocket,Move", "p", in_games(longest, false, move_at_once)},
      {"WebSocket,ListLiveGames", "", repeat(requests::list_live_games(page))},
      {"WebSocket,FollowTournament", "", follow},
      {"WebSocket,FollowTournament,unread", "", never_reading(follow)},
  };
}

int run(const std::vector<std::string>& words) {
  if (words.size() == 1) set_the_stage(std::stoi(words[0]));
  for (const Use& use : uses()) {
    if (words.empty()) fmt::print("{}\n", use.name);
    if (words.size() != 4 || words[2] != use.name) continue;
    const Instant end =
        std::chrono::steady_clock::now() + std::chrono::seconds{std::stoi(words[3])};
    const std::string names = use.names;
    Horde horde("127.0.0.2", std::stoi(words[0]), names == "e" ? entrants : connections, names,
                words[2].starts_with("WebSocket"));
    use.prepare(horde, words[1]);
    horde.run_until([end] { return std::chrono::steady_clock::now() >= end; });
    fmt::print("{}\n", horde.served);
    return 0;
  }
  return words.size() < 2 ? 0 : 2;
}

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) {
  try {
    return inarow::bench::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench-greedy: %s\n", error.what());
    return 1;
  }
}
