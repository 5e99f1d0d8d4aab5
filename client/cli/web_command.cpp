#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "bot/house/house.hpp"
#include "client/cli/commands.hpp"
#include "client/hosting/embedded_server.hpp"
#include "client/hosting/interfaces.hpp"
#include "client/hosting/venue.hpp"
#include "client/match/annotate.hpp"
#include "client/match/match_folder.hpp"
#include "common/identity/secret.hpp"
#include "common/io/address/page_link.hpp"
#include "common/process/spawn.hpp"
#include "common/record/limits.hpp"
#include "server/http/pages.hpp"

namespace inarow::client {
namespace {

void open_in_browser(const std::string& link) {
#ifdef __APPLE__
  const auto opener = locate({"open", link});
#else
  const auto opener = locate({"xdg-open", link});
#endif
  if (!opener) return;
  const Descriptor nowhere(open("/dev/null", O_RDWR));
  // It may be the browser itself, so it is not waited for.
  spawn(*opener, {nowhere.number(), nowhere.number(), nowhere.number()});
}

struct WebArguments {
  std::optional<Address> listen;
  bool no_open = false;
  /// Empty for the usual server.
  std::string match;

  /// A browser keeps its name under the port, so the next is tried before just any.
  std::vector<server::WebOptions> pages() const {
    std::vector<server::WebOptions> places;
    for (const int port : {+usual_page_port, usual_page_port + 1, 0}) {
      if (port != 0 && !match.empty()) continue;
      const Address usual{.port = static_cast<std::uint16_t>(port)};
      places.push_back(
          {.listen = listen.value_or(usual), .flag = "--listen", .has_metrics = false});
    }
    return places;
  }

  int run() const {
    if (!server::has_page()) {
      throw std::runtime_error(
          "this inarow was built without its web page. Install Node.js, and build it again");
    }
    server::ServerOptions options;
    options.core.limits.untimed_move_time = options.core.limits.longest_grace =
        std::chrono::days{30};
    // The machine is the person's own, and a large file comes in thousands of requests.
    options.core.limits.file_bytes = file_limits::database_bytes;
    options.core.limits.requests.count *= 10;
    if (!match.empty()) {
      options.annotate = [this](v1::Game& game, bool for_local_browser) {
        add_notes(game, match);
        // It can quote a student's code, which is for the teacher alone.
        if (for_local_browser) add_fault(game, match);
      };
    }
    const std::string secret = options.core.registration.house_secret = make_token();
    // In TLS, so that a terminal files its token under the certificate and not the port.
    const Address games{.host = listen.value_or(Address()).host, .port = 0, .tls = true};
    const EmbeddedServer server(match.empty() ? web_folder() : copy_of_match(match), {games},
                                options, pages());

    const auto announce = [&] {
      const Address& bound = server.page_address();
      // The links that the page makes for friends are like its own.
      const Address address = reachable_addresses(bound).front();
      const std::string link =
          PageLink{address}.text() +
          (match.empty() ? "" : fmt::format("tournaments/{}", MatchFolder::tournament));
      cli::print_line("http on " + bound.endpoint());
      cli::print_error((match.empty() ? "Play at " : "The match is at ") + link +
                       " until you stop this with Ctrl-C.");
      if (reach_of(address.host) != Reach::this_machine) {
        cli::print_error("That is plain HTTP, which others on the network can read.");
      } else if (match.empty()) {
        cli::print_error("To let friends on your network in: inarow web --listen 0.0.0.0:7880");
      }
      if (!no_open) open_in_browser(link);
    };
    EventLoop loop;
    const bot::House house(loop, {server.local_address(), secret, announce,
                                  [&server](const std::string&) { server.check(); }});
    loop.on_signals({SIGINT, SIGTERM}, [&loop](int) { loop.stop(); });
    loop.run();
    return cli::exit_done;
  }
};

}  // namespace

void add_web_command(cli::Command& program) {
  const auto arguments = std::make_shared<WebArguments>();
  cli::Command command = program.subcommand(
      "web", "Play in your browser, on a server of your own with the computer on it",
      "inarow web --listen 0.0.0.0:7880");
  command.option("--listen", "HOST:PORT", "Where to serve the page [127.0.0.1:7880]",
                 arguments->listen, parse_page_address);
  command.option("--match", "DIR", "Show the games in the --out of an inarow match",
                 arguments->match, cli::text);
  command.flag("--no-open", arguments->no_open, "Do not open the browser");
  command.runs([arguments] { return arguments->run(); });
}

}  // namespace inarow::client
