#include <algorithm>
#include <deque>
#include <list>

#include "common/io/tcp_socket.hpp"
#include "common/io/tls_socket.hpp"

namespace inarow {
namespace {

/// One way to a server, and which of the listed hosts that is.
struct Route {
  tcp::endpoint endpoint;
  std::size_t host = 0;
};

struct Attempt : std::enable_shared_from_this<Attempt> {
  static constexpr Millis head_start{250};
  /// A crowd overflows the queue of a server that has taken over, and TCP tries again at 1 and 3 s.
  static constexpr Millis head_start_on_a_silent_host{5000};

  Attempt(EventLoop& event_loop, Address server, std::function<void(SocketResult)> on_done)
      : loop(event_loop), address(std::move(server)), done(std::move(on_done)) {}

  EventLoop& loop;
  Address address;
  std::function<void(SocketResult)> done;
  std::shared_ptr<Redial> redial = std::make_shared<Redial>();
  tcp::resolver resolver{loop.context()};
  int resolving = 0;
  std::deque<Route> untried;
  std::list<tcp::socket> dialling;
  Instant began = EventLoop::now();
  Timer impatience{loop, [this] { on_impatience(); }};
  std::error_code last_error;
  std::shared_ptr<Socket> in_handshake;

  void resolve(const Address& server, std::size_t host) {
    using Found = tcp::resolver::results_type;
    ++resolving;
    const auto on_found = [self = shared_from_this(), host](asio::error_code error,
                                                            const Found& found) {
      if (self->resolving == 0) return;
      --self->resolving;
      for (const auto& entry : found) self->untried.push_back({entry.endpoint(), host});
      if (self->dialling.empty()) return self->go_on(error);
      self->impatience.no_later_than(EventLoop::now() + head_start);
    };
    asio::error_code is_a_name;
    const tcp::endpoint endpoint(asio::ip::make_address(server.host, is_a_name), server.port);
    if (is_a_name) {
      return resolver.async_resolve(server.host, std::to_string(server.port),
                                    tcp::resolver::numeric_service, on_found);
    }
    // Names are looked up one at a time, and a slow one must not hold this up.
    loop.post([on_found, endpoint] { on_found({}, Found::create(endpoint, "", "")); });
  }

  void go_on(asio::error_code error) {
    if (error) last_error = portable(error);
    dial_next();
    if (dialling.empty() && resolving == 0) report(tl::unexpected(last_error));
  }

  void on_impatience() {
    const Instant due = began + head_start_on_a_silent_host;
    const bool is_silent =
        !untried.empty() && untried.front().host == redial->silent_host && !address.others.empty();
    (is_silent && EventLoop::now() < due) ? impatience.set(due) : dial_next();
  }

  void dial_next() {
    if (untried.empty()) return;
    const Route route = untried.front();
    untried.pop_front();
    const auto other_family = std::ranges::find_if(untried, [&route](const Route& next) {
      return next.host == route.host && next.endpoint.protocol() != route.endpoint.protocol();
    });
    if (other_family != untried.end()) std::rotate(untried.begin(), other_family, other_family + 1);
    const auto socket = dialling.emplace(dialling.end(), loop.context());
    socket->async_connect(route.endpoint, [self = shared_from_this(), socket,
                                           host = route.host](asio::error_code error) {
      if (!self->dialling.empty()) self->on_dialled(socket, host, error);
    });
    impatience.set(EventLoop::now() + head_start);
  }

  void on_dialled(std::list<tcp::socket>::iterator socket, std::size_t host,
                  asio::error_code error) {
    // Dialling a free port of this machine, the kernel may pick that very port to dial from.
    if (!error && socket->local_endpoint(error) == socket->remote_endpoint(error)) {
      error = asio::error::connection_refused;
    }
    if (error) {
      dialling.erase(socket);
      return go_on(error);
    }
    auto connected = std::make_shared<TcpSocket>(loop, std::move(*socket));
    stop_dialling();
    redial->last_host = host;
    if (redial->silent_host == host) redial->silent_host.reset();
    if (!address.tls) return report(std::move(connected));
    in_handshake = connect_tls(loop, std::move(connected), address, redial->ticket,
                               [this](SocketResult result) { report(std::move(result)); });
  }

  void stop_dialling() {
    resolving = 0;
    resolver.cancel();
    untried.clear();
    dialling.clear();
  }

  void report(SocketResult result) {
    in_handshake.reset();
    // Moved out, so that nothing the callback holds outlives the attempt's purpose.
    const auto callback = std::exchange(done, nullptr);
    callback(std::move(result));
  }
};

}  // namespace

std::shared_ptr<void> connect(EventLoop& loop, const Address& address,
                              std::function<void(SocketResult)> done,
                              std::shared_ptr<Redial> redial) {
  const auto attempt = std::make_shared<Attempt>(loop, address, std::move(done));
  if (redial) attempt->redial = std::move(redial);
  const std::vector<Address> servers = address.each();
  Redial& memory = *attempt->redial;
  if (std::exchange(memory.has_dialled, true))
    memory.last_host = (memory.last_host + 1) % servers.size();
  for (std::size_t tried = 0; tried < servers.size(); ++tried) {
    const std::size_t host = (memory.last_host + tried) % servers.size();
    attempt->resolve(servers[host], host);
  }
  // The attempt is abandoned when the last copy of this goes.
  return {attempt.get(), [attempt](void*) {
            attempt->done = nullptr;
            attempt->in_handshake.reset();
            attempt->stop_dialling();
          }};
}

}  // namespace inarow
