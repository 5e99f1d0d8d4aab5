#include <fmt/format.h>

#include <csignal>

#include "server/cli/commands.hpp"
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "server/admin/admin_socket.hpp"
#include "server/cli/certificate_files.hpp"
#include "server/cli/house_keeper.hpp"
#include "server/http/http_listener.hpp"
#include "server/store/data_folder.hpp"

namespace inarow::server {
namespace {

DataFolder lock(const std::filesystem::path& path) {
  try {
    if (auto folder = DataFolder::lock(path)) return std::move(*folder);
  } catch (const UnusableFolder& error) {
    throw std::runtime_error(std::string(error.what()) + ". Choose another with --data");
  }
  throw std::runtime_error(fmt::format(
      "another server is using {}. Stop it, or choose another folder with --data", path.string()));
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
  if (!address.tls && !Network::is_loopback(address.host)) {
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
  if (options.listen.tls || !options.play || Network::is_loopback(options.listen.host) ||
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

void serve(Configuration& configuration) {
  // A write past a file size limit is then a failed commit, with its message.
  std::signal(SIGXFSZ, SIG_IGN);
  // A renewal's SIGHUP must not end a server that is still starting.
  std::signal(SIGHUP, SIG_IGN);
  ServerOptions& options = configuration.server;
  options.certificate = given_certificate(configuration);
  const Launch house_program = configuration.house ? HouseKeeper::find_program() : Launch();
  settle_connection_limit(options.core.limits.connections, configuration.http.has_value());

  const DataFolder folder = lock(configuration.data);
  Store store(DataFolder::database_in(folder.path()));
  const std::string summary = fmt::format(
      "serving from {} with {} names, {} games in play and {} invitations; up to {} connections",
      folder.path().string(), store.recovered().players.size(), store.recovered().games.size(),
      store.recovered().invitations.size(), options.core.limits.connections);
  EventLoop loop;
  Server server(loop, store, options);
#ifdef __GLIBC__
  // Recovery has freed a copy of every game in play, which glibc would keep.
  malloc_trim(0);
#endif
  const AdminSocket admin(loop, folder.path(),
                          [&server](const Order& order, AdminSocket::Reply reply) {
                            server.administer(order, std::move(reply));
                          });
  std::optional<WebServer> web;
  if (configuration.http) {
    configuration.web.listen = *configuration.http;
    configuration.web.certificate = options.certificate;
    server.set_page(web.emplace(configuration.web, WebBackend::of(server, store)).link());
    tell_of_page(configuration.web);
  }
  std::optional<HouseKeeper> house;
  if (configuration.house) house.emplace(house_program, server.local_address());
  loop.on_signals({SIGINT, SIGTERM}, [&server](int) { server.shut_down(); });
  loop.on_signals({SIGHUP}, [&](int) {
    const auto certificate = renewed_certificate(configuration);
    if (!certificate) return;
    server.replace(*certificate);
    if (web) web->replace(*certificate);
    if (house) house->set_fingerprint(server.local_address().fingerprint);
    journal(LogLevel::info,
            "reloaded the certificate; its fingerprint is " + certificate->fingerprint());
  });

  journal(LogLevel::info, summary);
  tell_of_encryption(options, server.address());
  cli::print_line("listening on " + server.address().server());
  if (web) cli::print_line("http on " + web->address().endpoint());
  if (const auto metrics = web ? web->metrics_address() : std::nullopt) {
    cli::print_line("metrics on " + metrics->endpoint());
  }
  server.run();
  journal(LogLevel::info, "stopped; unfinished games go on at the next start");
}

int check_config(const Configuration& configuration) {
  if (const auto certificate = given_certificate(configuration)) {
    if (const auto dates = certificate->check_dates(); !dates) {
      throw std::runtime_error(
          fmt::format("{}: {}. Renew it", configuration.cert.string(), dates.error()));
    }
  }
  if (configuration.house) HouseKeeper::find_program();
  cli::print_line("the configuration is valid");
  return cli::exit_done;
}

int run_server(Arguments& arguments, bool check_only) {
  arguments.read_config_file();
  Configuration& configuration = arguments.configuration;
  if (const auto valid = configuration.check(); !valid) throw std::runtime_error(valid.error());
  if (check_only) return check_config(configuration);
  open_journal(configuration.log_level, configuration.log_format);
  try {
    configuration.data = arguments.data_folder();
    serve(configuration);
    return cli::exit_done;
  } catch (const std::exception& error) {
    // Whatever collects the log must be able to read its most important line.
    if (configuration.log_format != LogFormat::json || configuration.log_level == LogLevel::off) {
      throw;
    }
    journal(LogLevel::error, error.what());
    return cli::exit_failed;
  }
}

}  // namespace

void add_serve_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments) {
  const auto check_only = std::make_shared<bool>();
  program.flag("--check-config", *check_only, "Check the settings and the certificate, and exit");
  arguments->add_all_options(program);
  program.runs([arguments, check_only] { return run_server(*arguments, *check_only); });
}

}  // namespace inarow::server
