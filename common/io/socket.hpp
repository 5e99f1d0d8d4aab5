#pragma once

#include <tl/expected.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "common/io/address/address.hpp"
#include "common/io/address/subnet.hpp"
#include "common/io/event_loop.hpp"

struct ssl_session_st;

namespace inarow {

/// What lets a client resume a TLS session. It may be null.
using TlsTicket = std::shared_ptr<ssl_session_st>;

/// A costly part of a TLS handshake.
struct HandshakeStep {
  /// For any thread.
  Task work;
  /// For the socket's own thread, afterwards.
  Task follow_up;
  /// Nothing has been sent to the peer yet.
  bool is_first = false;

  void take() const {
    work();
    follow_up();
  }
};

/// A TCP connection, plain or encrypted. Its callbacks come from the event loop, never from inside
/// a call to it.
class Socket {
 public:
  class Observer {
   public:
    virtual void on_bytes(std::string_view bytes) = 0;
    /// A TLS handshake can go on, once the step has been taken.
    virtual void on_handshake_due(const HandshakeStep& step) { step.take(); }
    /// The peer will send no more. Returns whether the owner still has something to say, and will
    /// `close` it then. It comes again each time that reading is resumed.
    virtual bool on_half_closed() { return false; }
    /// The last callback. It does not come after `abort`.
    virtual void on_closed(const std::string& cause) = 0;

   protected:
    ~Observer() = default;
  };

  virtual ~Socket() = default;

  /// Starts reading. `observer` must live until `on_closed` or `abort`.
  virtual void start(Observer& observer) = 0;

  /// Adds to what the next `flush` sends, and returns how many bytes are now waiting.
  virtual std::size_t queue(std::string_view bytes) = 0;

  /// Writes what the kernel takes now, and the rest as it makes room.
  virtual void flush() = 0;

  /// Calls `task` once, after the next `flush` that leaves nothing waiting.
  virtual void when_drained(Task task) = 0;

  /// While not reading, the peer's bytes wait in the kernel and TCP slows it down. So does the
  /// end of its half, and it can still be answered.
  virtual void set_reading(bool reading) = 0;

  /// Sends what is queued and waits up to `linger` for the peer to close, discarding its bytes.
  /// Closing at once could reset the connection, and the peer would lose our last words.
  virtual void close(Millis linger) = 0;

  virtual void abort() = 0;

  /// For another thread: what makes the connection a Socket of that thread's loop, not yet started,
  /// or else null. Call it from `on_bytes`. This socket is then as after `abort`.
  using Parcel = std::function<std::shared_ptr<Socket>(EventLoop&)>;
  virtual Parcel hand_over() = 0;

  /// The peer's IP address, with IPv4 in its own form even on an IPv6 socket.
  virtual std::string peer() const = 0;

  virtual TlsTicket ticket() const { return nullptr; }
};

using SocketResult = tl::expected<std::shared_ptr<Socket>, std::error_code>;

/// What a client keeps from one connection for the next.
struct Redial {
  /// Which of a list's hosts was reached last. The next attempt starts after it.
  std::size_t last_host = 0;
  bool has_dialled = false;
  /// A server that has frozen still takes connections, so the others get longer to answer first.
  std::optional<std::size_t> silent_host;
  TlsTicket ticket;
};

/// Resolves the hosts of `address`, and takes the first IP address to answer. Each is dialled once
/// the one before has failed or been silent for a moment, IPv6 and IPv4 by turns, so a route that
/// leads nowhere hides no other (RFC 8305).
///
/// Letting go of the returned handle abandons the attempt, and `done` is then not called. For a
/// `tls://` address the attempt includes the handshake, whose errors are in `tls_category()`, and
/// `done` must `start` the socket.
[[nodiscard]] std::shared_ptr<void> connect(EventLoop& loop, const Address& address,
                                            std::function<void(SocketResult)> done,
                                            std::shared_ptr<Redial> redial = nullptr);

/// A listening socket.
class Acceptor {
 public:
  /// Binds at once, and throws `std::system_error` if it cannot. After an error from `accept`,
  /// such as having no descriptor left, it reports it and tries again shortly.
  /// A connection from one of `proxies` starts with a ProxyHeader, which names its `peer`. Only on
  /// this machine may it do without.
  Acceptor(EventLoop& loop, const Address& address, std::function<void(SocketResult)> on_socket,
           std::vector<Subnet> proxies = {});
  ~Acceptor();

  /// The host and port alone, with the port that the system picked if asked for port 0.
  Address address() const;

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// While the handle is kept, the system gives that port to no outgoing connection. It refuses
/// connections there, and an Acceptor can still have it. Null if it cannot be bound.
[[nodiscard]] std::shared_ptr<void> reserve_port(const Address& address);

/// Raises the process's limit on descriptors as far as it may go, and returns it.
std::int64_t raise_descriptor_limit();

}  // namespace inarow
