#include "client/hosting/embedded_server.hpp"

#include "server/gateway/errors.hpp"

namespace inarow::client {

EmbeddedServer::EmbeddedServer(LocalFolder folder, const std::vector<Address>& addresses,
                               server::ServerOptions options)
    : folder_(std::move(folder)) {
  options.core.limits.connections = server::make_room_for_connections();
  for (std::size_t i = 0; !server_; ++i) {
    options.listen = addresses.at(i);
    try {
      server_ = std::make_unique<server::Server>(loop_, *folder_.store, options);
    } catch (const server::CannotListen&) {
      if (i + 1 == addresses.size()) throw;
    }
  }
  address_ = server_->address();
  thread_ = std::thread([this] {
    try {
      server_->run();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
      failed_ = true;
    }
  });
}

EmbeddedServer::~EmbeddedServer() {
  loop_.post([this] { server_->shut_down(); });
  thread_.join();
}

void EmbeddedServer::check() const {
  if (failed_) std::rethrow_exception(failure_);
}

}  // namespace inarow::client
