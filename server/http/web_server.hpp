#pragma once

#include <functional>
#include <string>

#include "server/http/http_listener.hpp"
#include "server/server.hpp"

namespace inarow::server {

/// What the page needs of the server behind it. Each function is called on a thread of its own.
struct WebBackend {
  /// Of a Store that has been opened. It is only read. Without it there is no page.
  std::optional<Source> database;
  /// As clients take it.
  Address games;
  std::function<Parsed<void>()> health;
  std::function<std::string()> metrics;
  std::function<void(Upgrade)> adopt;

  /// `server` must outlive the WebServer.
  static WebBackend of(Server& server, const Store& store);
  /// /healthz and /metrics alone, for a standby.
  static WebBackend of(const Counters& counters);
};

/// The page, its WebSocket, its JSON, /healthz and /metrics, as docs/reference/http.md describes
/// them. Nothing reaches the game thread but a WebSocket whose handshake is done.
class WebServer {
 public:
  /// Binds, or throws CannotListen. Serves on its own threads until destroyed.
  WebServer(const WebOptions& options, const WebBackend& backend);

  /// With the port that the system picked, if asked for port 0.
  const Address& address() const { return listener_.address(); }
  std::optional<Address> metrics_address() const;
  /// For `Welcome.page`.
  const std::string& link() const { return link_; }

  /// For the connections to come, if it speaks HTTPS.
  void replace(Certificate certificate) { listener_.use(std::move(certificate)); }

 private:
  HttpListener listener_;
  std::optional<HttpListener> metrics_listener_;
  std::string link_;
};

}  // namespace inarow::server
