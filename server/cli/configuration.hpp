#pragma once

#include <filesystem>
#include <optional>

#include "server/cli/setting.hpp"
#include "server/http/web_server.hpp"
#include "server/monitoring/journal.hpp"
#include "server/server.hpp"
#include "server/store/lease.hpp"

namespace inarow::server {

/// All that flags and the configuration file can say.
struct Configuration {
  ServerOptions server;
  std::filesystem::path data;
  std::optional<sql::DatabaseUrl> database;
  Millis lease = Lease::usual_term;
  std::filesystem::path cert;
  std::filesystem::path key_file;
  std::optional<Address> http;
  /// All but its address, its certificate and its TCP proxies.
  WebOptions web;
  bool house = false;
  LogLevel log_level = LogLevel::info;
  LogFormat log_format = LogFormat::text;

  /// The settings, which write to this object. One that is added here has its flag and its key,
  /// and needs a line in server/service/inarow.toml.
  SettingList settings();

  /// Whether the settings fit together.
  Parsed<void> check() const;

  /// What `--cert` and `--key-file` name, if they are given. Throws if it cannot be used.
  std::optional<Certificate> load_certificate() const;
};

Parsed<std::filesystem::path> parse_path(std::string_view text);

/// Gives each limit a setting, whose help shows the value that `limits` has now as the default.
void add_limit_options(SettingList& settings, Limits& limits);

}  // namespace inarow::server
