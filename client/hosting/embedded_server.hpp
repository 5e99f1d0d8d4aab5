#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "client/hosting/folders.hpp"
#include "server/http/web_server.hpp"

namespace inarow::client {

/// The real server on a thread of the client, so that a local game has the same referee as any.
class EmbeddedServer {
 public:
  /// Listens on the first of `addresses` that it can, and throws CannotListen if there is none. For
  /// a `tls://` address it uses the folder's own certificate, whose fingerprint is in `address()`.
  /// The same goes for the web page and `pages`, unless that is empty.
  EmbeddedServer(LocalFolder folder, const std::vector<Address>& addresses,
                 server::ServerOptions options, const std::vector<server::WebOptions>& pages = {});
  /// Stops it cleanly, so that the other players hear how their game ended.
  ~EmbeddedServer();

  const Address& address() const { return address_; }
  /// The same for a client on this machine.
  const Address& local_address() const { return local_address_; }
  /// Only if it has one.
  const Address& page_address() const { return web_->address(); }

  /// Throws what stopped the server, if something has.
  void check() const;

 private:
  LocalFolder folder_;
  EventLoop loop_;
  std::unique_ptr<server::Server> server_;
  std::unique_ptr<server::WebServer> web_;
  Address address_;
  Address local_address_;
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;
  std::thread thread_;
};

}  // namespace inarow::client
