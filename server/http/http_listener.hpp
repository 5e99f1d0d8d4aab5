#pragma once

#include <deque>
#include <map>
#include <thread>
#include <vector>

#include "common/io/address/subnet.hpp"
#include "common/io/certificate.hpp"
#include "server/gateway/handshakes.hpp"
#include "server/gateway/upgrade.hpp"
#include "server/http/http.hpp"

namespace inarow::server {

struct HttpLimits {
  /// More than all the lanes hold, so that one can always give way to a newcomer.
  std::size_t connections = 512;
  std::size_t line_bytes = 2048;
  /// The request line and the headers together.
  std::size_t head_bytes = 16384;
  /// Of all the answers that have yet to be read.
  std::size_t unread_bytes = 8 << 20;
  /// For each of sending a request, waiting for its answer, and reading that.
  Millis step_time{10000};
};

/// A thread and a queue for the paths that start with `prefix`, so that a crowd at one kind of
/// request delays no other kind. Addresses take turns in it.
struct HttpLane {
  std::string prefix;
  int most_waiting = 0;
  HttpHandler handler;
  Workers::Priority priority = Workers::Priority::usual;
};

struct WebOptions {
  Address listen;
  /// What sets that address, for the message if it is taken.
  std::string flag = "--http";
  /// For an address with `tls`.
  std::optional<Certificate> certificate;
  /// Where /metrics is, if not at `listen`.
  std::optional<Address> metrics_listen;
  bool has_metrics = true;
  std::vector<Subnet> proxies;
  /// As `ServerOptions::tcp_proxies`.
  std::vector<Subnet> tcp_proxies;
  /// The page's link as its visitors have it, if a proxy stands between.
  std::string public_url;
  /// Otherwise the page is only for watching.
  bool play = true;
};

struct HttpSite {
  WebOptions options;
  /// A request takes the first lane that fits. Any other goes to `otherwise`, which runs on the
  /// sockets' thread and must not block.
  std::vector<HttpLane> lanes;
  HttpHandler otherwise;
  HttpLimits limits;
  /// Takes the WebSockets that are asked for at /ws, on the sockets' thread.
  std::function<void(Upgrade)> on_upgrade;
};

/// Serves one request a connection. One thread has all the sockets, so a slow client holds a
/// descriptor and nothing more.
class HttpListener {
 public:
  /// Throws CannotListen.
  explicit HttpListener(HttpSite site);
  /// Drops the connections, and waits only for the handlers that are running.
  ~HttpListener();

  const Address& address() const { return address_; }

  /// For the connections to come.
  void use(Certificate certificate);

 private:
  class Visitor;

  struct Queue {
    explicit Queue(HttpLane served) : lane(std::move(served)) {}

    HttpLane lane;
    /// Visitors, by id. The one being answered is not among them.
    Rota<std::uint64_t> rota;
    bool busy = false;
    Workers thread{1, lane.priority};
  };

  void admit(SocketResult socket);
  void dispatch(Visitor& visitor);
  void answer_next(Queue& queue);
  void bound_unread();
  /// When there is no room, it is the address with the most that gives way. These are its visitors
  /// that have a `weight`, oldest first, and `total` is that of all visitors.
  std::vector<Visitor*> heaviest(const std::function<std::size_t(Visitor&)>& weight,
                                 std::size_t& total);

  HttpSite site_;
  EventLoop loop_;
  std::deque<Queue> queues_;
  Handshakes handshakes_;
  /// Oldest first.
  std::map<std::uint64_t, std::unique_ptr<Visitor>> visitors_;
  std::uint64_t last_id_ = 0;
  std::unique_ptr<Acceptor> acceptor_;
  Address address_;
  std::thread thread_;
};

}  // namespace inarow::server
