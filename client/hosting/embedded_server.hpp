#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "client/hosting/folders.hpp"
#include "server/server.hpp"

namespace inarow::client {

/// The real server on a thread of the client, so that a local game has the same referee as any.
class EmbeddedServer {
 public:
  /// Listens on the first of `addresses` that it can, and throws CannotListen if there is none. For
  /// a `tls://` address it uses the folder's own certificate, whose fingerprint is in `address()`.
  EmbeddedServer(LocalFolder folder, const std::vector<Address>& addresses,
                 server::ServerOptions options);
  /// Stops it cleanly, so that the other players hear how their game ended.
  ~EmbeddedServer();

  const Address& address() const { return address_; }

  /// Throws what stopped the server, if something has.
  void check() const;

 private:
  LocalFolder folder_;
  EventLoop loop_;
  std::unique_ptr<server::Server> server_;
  Address address_;
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;
  std::thread thread_;
};

}  // namespace inarow::client
