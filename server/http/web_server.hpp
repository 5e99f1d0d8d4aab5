#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "common/io/address/address.hpp"

namespace inarow::server {

struct WebOptions {
  Address listen;
  /// Of a Store that has been opened. It is only read.
  std::filesystem::path database;
  /// Each of these two is called on a thread of its own, one call at a time.
  std::function<Parsed<void>()> health;
  std::function<std::string()> metrics;
};

/// /healthz, /metrics, the pages and their JSON, as docs/web.md describes them. All but the first
/// two come from the database, so no request reaches the game thread.
class WebServer {
 public:
  /// Binds, or throws with a line for the operator. Serves on its own threads until destroyed.
  explicit WebServer(WebOptions options);
  ~WebServer();

  /// With the port that the system picked, if asked for port 0.
  const Address& address() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace inarow::server
