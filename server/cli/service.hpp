#pragma once

#include "common/process/spawn.hpp"
#include "server/cli/configuration.hpp"
#include "server/cli/signals.hpp"
#include "server/store/data_folder.hpp"

namespace inarow::server {

/// The server's process: it serves from a file until it is told to stop, or from PostgreSQL
/// whenever it holds the lease. Each time of serving starts from what is stored, and keeps nothing
/// of the one before but its ports.
class Service {
 public:
  /// Throws if a file or a program that the settings name is missing.
  explicit Service(Configuration configuration);

  /// Returns after SIGINT, SIGTERM or a drain.
  void run();

 private:
  void take_turns(const sql::DatabaseUrl& url, const DataFolder& folder);
  void stand_by(Role role, const std::string& cause);
  /// Throws sql::Unavailable if it has had to step down.
  void serve(Store& store);

  /// Returns whether there is a new certificate.
  bool reload();
  void open_page(std::optional<WebServer>& page, const WebBackend& backend);
  void announce(const std::string& line, const std::optional<WebServer>& page);

  Signals signals_;
  Configuration configuration_;
  Launch house_program_;
  bool has_announced_ = false;
  /// While standing by: what was last logged, and what /healthz and /metrics tell.
  std::string cause_of_standing_by_;
  Counters idle_counters_;
  std::optional<WebServer> idle_page_;
};

}  // namespace inarow::server
