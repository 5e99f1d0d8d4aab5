#include "client/hosting/embedded_server.hpp"

#include "server/gateway/errors.hpp"

namespace inarow::client {

namespace {

/// What `listen` makes of the first of `places` that can be bound.
template <class Place, class Listen>
auto at_first_free(const std::vector<Place>& places, Listen listen) {
  for (std::size_t i = 0;; ++i) {
    try {
      return listen(places.at(i));
    } catch (const server::CannotListen&) {
      if (i + 1 == places.size()) throw;
    }
  }
}

}  // namespace

EmbeddedServer::EmbeddedServer(LocalFolder folder, const std::vector<Address>& addresses,
                               server::ServerOptions options,
                               const std::vector<server::WebOptions>& pages)
    : folder_(std::move(folder)) {
  options.core.limits.connections = server::make_room_for_connections();
  server_ = at_first_free(addresses, [&](const Address& address) {
    options.listen = address;
    return std::make_unique<server::Server>(loop_, *folder_.store, options);
  });
  address_ = server_->address();
  local_address_ = server_->local_address();
  if (!pages.empty()) {
    web_ = at_first_free(pages, [this](const server::WebOptions& page) {
      return std::make_unique<server::WebServer>(page,
                                                 server::WebBackend::of(*server_, *folder_.store));
    });
    server_->set_page(web_->link());
  }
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
  web_.reset();
  loop_.post([this] { server_->shut_down(); });
  thread_.join();
}

void EmbeddedServer::check() const {
  if (failed_) std::rethrow_exception(failure_);
}

}  // namespace inarow::client
