#include "server/cli/service.hpp"

#include <fmt/format.h>

#include <csignal>

#include "server/admin/admin_socket.hpp"
#include "server/cli/house_keeper.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace inarow::server {
namespace {

DataFolder lock(const std::filesystem::path& path, DataFolder::Use use) {
  try {
    if (auto folder = DataFolder::lock(path, use)) return std::move(*folder);
  } catch (const UnusableFolder& error) {
    throw std::runtime_error(std::string(error.what()) + ". Choose another with --data");
  }
  throw std::runtime_error(fmt::format(
      "another server is using {}. Stop it, or choose another folder with --data", path.string()));
}

/// The folder has one admin socket, which each server takes as it starts to serve.
DataFolder reserve(const DataFolder& folder, const Lease& lease) {
  if (auto reserved = folder.reserve_for(lease.identity())) return std::move(*reserved);
  throw std::runtime_error(fmt::format(
      "a server of another database is using {}. Stop it, or choose another folder with --data",
      folder.path().string()));
}

void settle_connection_limit(std::int64_t& connections, bool with_http) {
  std::int64_t room = make_room_for_connections();
  // The web server's visitors and its own readers of the database draw on the same descriptors.
  const auto for_http = static_cast<std::int64_t>(HttpLimits{}.connections) + 16;
  if (with_http) room -= std::min(for_http, room / 2);
  if (connections == 0) connections = room;
  if (connections > room) {
    journal(LogLevel::warning,
            fmt::format("the descriptor limit leaves room for only {} connections", room));
  }
}

void tell_of_encryption(const ServerOptions& options, const Address& address) {
  if (!address.tls && !Subnet::is_loopback(address.host)) {
    journal(LogLevel::warning,
            fmt::format("{0} is not encrypted, so others on the network can read tokens and "
                        "invitation codes. Use --listen tls://{0}",
                        address.endpoint()));
  }
  std::string fingerprint = address.fingerprint;
  if (options.certificate) {
    fingerprint = options.certificate->fingerprint();
    journal(LogLevel::info, "the certificate's fingerprint is " + fingerprint);
    if (const auto dates = options.certificate->check_dates(); !dates) {
      journal(LogLevel::warning, dates.error() + ". Renew it and send SIGHUP");
    }
  }
  if (!options.listen.fingerprint.empty() && options.listen.fingerprint != fingerprint) {
    journal(LogLevel::warning, "the fingerprint in --listen is not this server's, and is ignored");
  }
}

void tell_of_page(const WebOptions& options) {
  if (options.listen.tls || !options.play || Subnet::is_loopback(options.listen.host) ||
      options.listen.host == "localhost") {
    return;
  }
  journal(
      LogLevel::warning,
      fmt::format("the page on {} is plain HTTP, so others on the network can read its players' "
                  "tokens. Use --http https://{} with --cert, or keep it to loopback behind a "
                  "proxy",
                  options.listen.endpoint(), options.listen.endpoint()));
}

}  // namespace

Service::Service(Configuration configuration) : configuration_(std::move(configuration)) {
  // A write past a file size limit is then a failed commit, with its message.
  std::signal(SIGXFSZ, SIG_IGN);
  configuration_.server.certificate = configuration_.load_certificate();
  if (configuration_.house) house_program_ = HouseKeeper::find_program();
  settle_connection_limit(configuration_.server.core.limits.connections,
                          configuration_.http.has_value());
}

void Service::run() {
  const auto& database = configuration_.database;
  const DataFolder folder =
      lock(configuration_.data, database ? DataFolder::Use::shared : DataFolder::Use::alone);
  configuration_.server.core.registration.house_secret = HouseKeeper::secret_in(folder.path());
  if (database) {
    take_turns(*database, folder);
  } else {
    Store store(DataFolder::database_in(folder.path()));
    serve(store);
  }
  journal(LogLevel::info, "stopped; unfinished games go on at the next start");
}

void Service::take_turns(const sql::DatabaseUrl& url, const DataFolder& folder) {
  using namespace std::chrono_literals;
  // The players of a server that has frozen take up to 25 s to notice, and must not lose by it.
  Millis& grace = configuration_.server.core.limits.restart_grace;
  grace = std::max<Millis>(grace, 30s);
  // These mistakes are better found now than when the other server has failed.
  check_can_listen(configuration_.server.listen);
  const auto reservation = reserve_port(configuration_.server.listen);
  std::optional<Lease> lease;
  try {
    lease.emplace(url, configuration_.lease);
  } catch (const sql::Unavailable& error) {
    if (!sql::is_between_runs(url))
      throw std::runtime_error(std::string(error.what()) + ". Check --database");
  }
  std::optional<DataFolder> reserved;
  while (!signals_.stop_wanted()) {
    try {
      if (!lease) lease.emplace(url, configuration_.lease);
      if (!reserved) reserved.emplace(reserve(folder, *lease));
      if (lease->try_take()) {
        Store store(*lease);
        return serve(store);
      }
      stand_by(Role::standby, "another server holds " + url.name());
      signals_.pause(50ms);
    } catch (const sql::Unavailable& error) {
      lease.reset();
      if (signals_.stop_wanted()) return;
      stand_by(Role::cut_off, error.what());
      signals_.pause(250ms);
    }
  }
}

void Service::stand_by(Role role, const std::string& cause) {
  if (reload() && idle_page_) idle_page_->replace(*configuration_.server.certificate);
  idle_counters_.role.set(role);
  const std::string before = std::exchange(cause_of_standing_by_, cause);
  if (cause != before) {
    journal(role == Role::standby ? LogLevel::info : LogLevel::warning, "standing by: " + cause);
  }
  if (!before.empty()) return;
  open_page(idle_page_, WebBackend::of(idle_counters_));
  announce("standing by", idle_page_);
}

void Service::serve(Store& store) {
  if (signals_.stop_wanted()) return;
  ServerOptions& options = configuration_.server;
  const Recovered& stored = store.recovered();
  const std::string summary = fmt::format(
      "serving from {} with {} names, {} games in play and {} invitations; up to {} connections",
      configuration_.database ? store.source().name() : configuration_.data.string(),
      stored.players.size(), stored.games.size(), stored.invitations.size(),
      options.core.limits.connections);
  const std::filesystem::path unused = DataFolder::database_in(configuration_.data);
  if (configuration_.database && stored.players.empty() && exists(unused)) {
    journal(LogLevel::warning,
            unused.string() + " is not used. To bring its games along, see inarow-server copy");
  }
  EventLoop loop;
  Server server(loop, store, options);
  options.listen.port = server.address().port;
#ifdef __GLIBC__
  // Recovery has freed a copy of every game in play, which glibc would keep.
  malloc_trim(0);
#endif
  const AdminSocket admin(loop, configuration_.data,
                          [&server](const Order& order, AdminSocket::Reply reply) {
                            server.administer(order, std::move(reply));
                          });
  cause_of_standing_by_.clear();
  idle_page_.reset();
  std::optional<WebServer> page;
  open_page(page, WebBackend::of(server, store));
  if (page) {
    server.set_page(page->link());
    tell_of_page(configuration_.web);
  }
  std::optional<HouseKeeper> house;
  if (configuration_.house)
    house.emplace(house_program_, server.local_address(), configuration_.data);
  const auto forwarding = signals_.forward_to(loop, [&] {
    if (signals_.stop_wanted()) server.shut_down();
    if (!reload()) return;
    server.replace(*options.certificate);
    if (page) page->replace(*options.certificate);
    if (house) house->set_fingerprint(server.local_address().fingerprint);
  });

  journal(LogLevel::info, summary);
  tell_of_encryption(options, server.address());
  announce("listening on " + server.address().server(), page);
  server.run();
}

bool Service::reload() {
  if (!signals_.take_reload()) return false;
  if (configuration_.cert.empty()) {
    journal(LogLevel::info, "SIGHUP reloads only --cert and --key-file, which are not given");
    return false;
  }
  const auto renewed = Certificate::load(configuration_.cert, configuration_.key_file);
  if (const auto fit = renewed.and_then(&Certificate::check_dates); !fit) {
    journal(LogLevel::error, "keeping the old certificate: " + fit.error() +
                                 ". Mend the files and send SIGHUP again");
    return false;
  }
  configuration_.server.certificate = *renewed;
  journal(LogLevel::info, "reloaded the certificate; its fingerprint is " + renewed->fingerprint());
  return true;
}

void Service::open_page(std::optional<WebServer>& page, const WebBackend& backend) {
  if (!configuration_.http) return;
  WebOptions& web = configuration_.web;
  web.listen = *configuration_.http;
  web.certificate = configuration_.server.certificate;
  web.tcp_proxies = configuration_.server.tcp_proxies;
  configuration_.http->port = page.emplace(web, backend).address().port;
  if (web.metrics_listen) web.metrics_listen->port = page->metrics_address()->port;
}

void Service::announce(const std::string& line, const std::optional<WebServer>& page) {
  if (std::exchange(has_announced_, true)) {
    try {
      cli::print_line(line);
    } catch (const std::system_error& error) {
      // Whoever started it may be long gone, which must not keep it from taking over.
      journal(LogLevel::warning, error.what());
    }
    return;
  }
  cli::print_line(line);
  if (page) cli::print_line("http on " + page->address().endpoint());
  if (const auto metrics = page ? page->metrics_address() : std::nullopt) {
    cli::print_line("metrics on " + metrics->endpoint());
  }
}

}  // namespace inarow::server
