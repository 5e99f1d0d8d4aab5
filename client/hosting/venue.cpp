#include "client/hosting/venue.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

#include "client/hosting/embedded_server.hpp"
#include "client/hosting/interfaces.hpp"
#include "client/model/words.hpp"
#include "common/text/unicode.hpp"
#include "server/gateway/errors.hpp"
#include "server/http/pages.hpp"

namespace inarow::client {
namespace {

using server::PlayerRow;
using server::Recovered;

constexpr std::string_view computer_prefix = "computer-";

const PlayerRow& player(const Recovered& recovered, server::PlayerId id) {
  return recovered.players.at(static_cast<std::size_t>(id) - 1);
}

std::string key_of(const std::optional<std::string>& name) {
  return Name::parse(name.value_or(login_name())).value().key;
}

/// Makes `request` describe the unfinished game.
void take_up(PlayRequest& request, const Recovered& recovered) {
  const server::GameHeader& game = recovered.games.back().header;
  const bool a_is_second = player(recovered, game.seats.a.player).bot;
  const PlayerRow& own = player(recovered, game.seats[a_is_second ? Side::b : Side::a].player);
  const PlayerRow& second = player(recovered, game.seats[a_is_second ? Side::a : Side::b].player);
  request.settings.clock = game.settings.clock;
  request.name = own.name.text;
  request.friend_name = second.name.text;
  request.level.reset();
  if (second.bot) {
    std::string level = second.name.text.substr(computer_prefix.size());
    level = level.substr(0, level.find('-'));
    request.level = search::parse_level(level).value_or(search::Level::classic);
  }
}

/// Whoever gives the strongest level a long clock means it to be used.
std::optional<Millis> longest_thought(const PlayRequest& request) {
  const TimeControl& clock = request.settings.clock;
  const bool shares_out = clock.timed() && clock.per_move == Millis::zero();
  if (!shares_out || !request.level || !is_full_strength(*request.level)) return std::nullopt;
  return TimeControl::longest;
}

server::ServerOptions among_friends(const server::Limits& limits) {
  return {.core = {.limits = limits, .registration = {.keep_names = false}}};
}

/// Nobody is kept waiting in a game on one machine, so nothing in it is hurried.
server::Limits leisurely_limits() {
  server::Limits limits;
  limits.untimed_move_time = limits.grace = std::chrono::days{30};
  return limits;
}

ClientOptions sign_in_as(const std::optional<std::string>& name, const Address& address) {
  return {.address = address, .name = name.value_or(login_name()), .number_if_taken = !name};
}

ClientOptions sign_in_locally(const std::optional<std::string>& name,
                              const EmbeddedServer& server) {
  ClientOptions options = sign_in_as(name, server.local_address());
  options.token_group = "local";
  // If our own server is gone, it is not coming back; and it knows why.
  options.patience = std::chrono::seconds{1};
  return options;
}

/// The ports to try, in order.
std::vector<std::uint16_t> ports_for(const HostRequest& request,
                                     std::optional<std::uint16_t> earlier_port, bool has_game) {
  if (request.listen && request.listen->port != 0) return {request.listen->port};
  // A friend in mid-game is waiting at the earlier port, so no other will do in its place.
  if (earlier_port && has_game) return {*earlier_port};
  if (earlier_port) return {*earlier_port, 0};
  if (request.listen) return {0};
  return {Address::default_port, 0};
}

std::vector<Address> addresses_to_try(const std::optional<Address>& listen,
                                      const std::vector<std::uint16_t>& ports) {
  std::vector<Address> addresses;
  for (const std::uint16_t port : ports) {
    addresses.push_back({.host = listen ? listen->host : "::", .port = port, .tls = true});
    if (!listen) addresses.push_back(addresses.back().with_host("0.0.0.0"));
  }
  return addresses;
}

std::vector<server::WebOptions> pages_to_try(const HostRequest& request,
                                             std::optional<std::uint16_t> earlier_port) {
  std::vector<server::WebOptions> pages;
  if (request.no_page || !server::has_page()) return pages;
  if (request.http) return {{.listen = *request.http, .has_metrics = false}};
  // A friend's browser keeps their name under the port, and may be waiting there.
  const std::uint16_t first = earlier_port.value_or(request.listen ? 0 : usual_page_port);
  for (Address address : addresses_to_try(request.listen, {first, 0})) {
    address.tls = false;
    pages.push_back({.listen = address, .has_metrics = false});
  }
  return pages;
}

std::optional<std::uint16_t> port_in(const std::filesystem::path& file) {
  std::uint16_t port = 0;
  return std::ifstream(file) >> port ? std::optional(port) : std::nullopt;
}

/// Notes how a folder's server is run, so that its game is taken up with no more exposed than was.
void note_hosting(const std::filesystem::path& folder, const HostRequest& request,
                  const std::string& host_key) {
  const auto host_of = [](const std::optional<Address>& address) {
    return address ? address->host : "*";
  };
  std::ofstream(folder / "hosting") << host_key << ' ' << host_of(request.listen) << ' '
                                    << (request.no_page ? "-" : host_of(request.http)) << '\n';
}

HostRequest request_to_take_up(const LocalFolder& folder, const server::GameHeader& game) {
  const Recovered& recovered = folder.store->recovered();
  std::string host_key;
  std::string listen = "*";
  std::string page = "-";
  std::ifstream(folder.lock.path() / "hosting") >> host_key >> listen >> page;
  // Where there is no note, the host is whoever came to that server first.
  const auto [a, b] = game.players_at_start();
  const server::PlayerId host = host_key.empty()                            ? std::min(a, b)
                                : player(recovered, b).name.key == host_key ? b
                                                                            : a;
  HostRequest request{.settings = game.settings,
                      .name = player(recovered, host).name.text,
                      .no_page = page == "-",
                      .game = game.id};
  if (listen != "*") request.listen = {listen, 0};
  if (page != "*" && page != "-")
    request.http = {page, port_in(folder.lock.path() / "page-port").value_or(0)};
  return request;
}

template <class RequestFor>
std::vector<Resumable> unfinished_in(std::string_view kind, const char* where,
                                     RequestFor request_for) {
  std::multimap<std::int64_t, Resumable, std::greater<>> by_age;
  for_each_free_folder(kind, [&](const LocalFolder& folder) {
    const Recovered& stored = folder.store->recovered();
    for (const server::GameHeader& game : unfinished_games(stored)) {
      const std::string what = fmt::format("{}: {} v {}", game.settings.describe(),
                                           player(stored, game.seats.a.player).name.text,
                                           player(stored, game.seats.b.player).name.text);
      by_age.emplace(game.started_unix_ms, Resumable{what, where, request_for(folder, game)});
    }
  });
  std::vector<Resumable> all;
  all.reserve(by_age.size());
  for (const auto& [time, game] : by_age) all.push_back(game);
  return all;
}

bool is_hosted_by(const server::GameHeader& game, const Recovered& stored,
                  const HostRequest& request) {
  const auto is_host = [&](Side side) {
    return player(stored, game.seats[side].player).name.key == key_of(request.name);
  };
  return std::ranges::any_of(both_sides, is_host) && game.settings.pairs_with(request.settings) &&
         (request.game.empty() || request.game == game.id);
}

std::string advice_on(const std::vector<Address>& addresses) {
  Reach reach = Reach::this_machine;
  for (const Address& address : addresses) reach = std::min(reach, reach_of(address.host));
  if (reach == Reach::internet) return {};
  return fmt::format(
      "That address is local: it works only on {}. For a friend elsewhere, forward the port or "
      "meet on a server: inarow host --on ADDRESS",
      reach == Reach::this_machine ? "this machine" : "your own network");
}

}  // namespace

Parsed<Address> parse_page_address(std::string_view text) {
  auto address = Address::parse(text);
  if (address && (address->tls || !address->code.empty() || to_int(address->host))) {
    return failure("use host:port, as in 0.0.0.0:7880");
  }
  return address;
}

Plan plan_to_join(const Address& address, const std::optional<std::string>& name) {
  Plan plan{user_on(address, name)};
  if (!address.code.empty()) plan.goal = goal::Accept{address.code};
  plan.resume_command = command_for("join", address.without_code());
  if (name) plan.resume_command += " --name " + *name;
  return plan;
}

Plan Resumable::plan() const {
  if (const auto* const mark = std::get_if<Bookmark>(&way))
    return plan_to_join(mark->address, mark->name);
  const auto* const play = std::get_if<PlayRequest>(&way);
  return play != nullptr ? plan_to_play(*play) : plan_to_host(std::get<HostRequest>(way));
}

std::vector<Resumable> resumables() {
  std::vector<Resumable> all;
  for (const Bookmark& mark : bookmarks()) {
    all.push_back(
        {mark.what, mark.address.endpoint() + (mark.name ? " as " + *mark.name : ""), mark});
  }
  const auto resume_play = [](const LocalFolder& /*folder*/, const server::GameHeader& game) {
    return PlayRequest{.resume = true, .game = game.id};
  };
  std::ranges::move(unfinished_hostings(), std::back_inserter(all));
  std::ranges::move(unfinished_in("play", "here", resume_play), std::back_inserter(all));
  return all;
}

bool may_resume() {
  try {
    return !resumables().empty();
  } catch (const std::runtime_error&) {
    return true;
  }
}

std::vector<Resumable> unfinished_hostings() {
  return unfinished_in("host", "hosted here", request_to_take_up);
}

std::string unfinished_hosting_notice() {
  const std::vector<Resumable> games = unfinished_hostings();
  if (games.empty()) return {};
  return fmt::format("You have an unfinished game ({}). To take it up: inarow host --resume",
                     games.front().what);
}

Plan plan_to_play(PlayRequest request) {
  auto folder = !request.resume ? fresh_folder("play")
                                : resume_folder("play", [&request](const Recovered& stored) {
                                    return !stored.games.empty() &&
                                           (request.game.empty() ||
                                            request.game == stored.games.back().header.id);
                                  });
  if (!folder) throw std::runtime_error("there is no unfinished game. Start one with: inarow play");
  if (request.resume) take_up(request, folder->store->recovered());

  auto server =
      std::make_shared<EmbeddedServer>(std::move(*folder), std::vector<Address>{{"127.0.0.1", 0}},
                                       among_friends(leisurely_limits()));
  std::string second_name = request.friend_name;
  if (request.level && !request.resume) {
    second_name = fmt::format("{}{}", computer_prefix, search::to_string(*request.level));
  }
  // Under one name, the second seat would take the place of the first.
  if (key_of(second_name) == key_of(request.name)) second_name = printable(second_name, 22) + "-2";
  return {.client = sign_in_locally(request.name, *server),
          .goal = goal::Invite{request.settings, request.side},
          .companion = Companion{second_name, request.level, request.seed.value_or(secure_random()),
                                 longest_thought(request)},
          .resume_command = "inarow play --resume",
          .check_own_server = [server] { server->check(); }};
}

Plan plan_to_host(const HostRequest& request) {
  const std::string host_key = key_of(request.name);
  const auto fits = [&](const Recovered& stored) {
    const auto our_game = [&](const auto& game) { return is_hosted_by(game, stored, request); };
    const auto our_invitation = [&](const server::InvitationRow& open) {
      return request.game.empty() && is_open(open) &&
             player(stored, open.host).name.key == host_key &&
             open.settings.pairs_with(request.settings);
    };
    return !request.new_game && (std::ranges::any_of(unfinished_games(stored), our_game) ||
                                 std::ranges::any_of(stored.invitations, our_invitation));
  };
  auto folder = resume_folder("host", fits);
  const auto earlier_port = folder ? port_in(folder->lock.path() / "port") : std::nullopt;
  const auto pages =
      pages_to_try(request, folder ? port_in(folder->lock.path() / "page-port") : std::nullopt);
  if (!folder) folder.emplace(fresh_folder("host"));
  const std::filesystem::path port_file = folder->lock.path() / "port";

  server::Limits limits;
  limits.untimed_move_time = std::chrono::hours{24};
  const std::vector<server::GameHeader> games = unfinished_games(folder->store->recovered());
  const auto own = std::ranges::find_if(games, [&](const auto& game) {
    return is_hosted_by(game, folder->store->recovered(), request);
  });
  const bool has_game = own != games.end();
  const auto ports = ports_for(request, earlier_port, has_game);
  std::shared_ptr<EmbeddedServer> server;
  try {
    server = std::make_shared<EmbeddedServer>(
        std::move(*folder), addresses_to_try(request.listen, ports), among_friends(limits), pages);
  } catch (const server::CannotListen& error) {
    if (!has_game || ports.front() != earlier_port) throw;
    throw std::runtime_error(
        std::string(error.what()) +
        ". Your unfinished game was on that port; to start another instead, add --new");
  }
  if (server->address().port != earlier_port) std::ofstream(port_file) << server->address().port;
  note_hosting(port_file.parent_path(), request, host_key);
  if (!pages.empty())
    std::ofstream(port_file.parent_path() / "page-port") << server->page_address().port;

  Plan plan{.client = sign_in_locally(request.name, *server),
            .goal = goal::Invite{request.settings, request.side},
            .public_addresses = reachable_addresses(server->address()),
            .resume_command = "inarow host --resume",
            .check_own_server = [server] { server->check(); }};
  if (has_game && !own->code.empty()) plan.goal = goal::Accept{own->code};
  plan.notice = unfinished_hosting_notice();
  plan.address_advice = advice_on(plan.public_addresses);
  return plan;
}

}  // namespace inarow::client
