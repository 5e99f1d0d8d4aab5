#include <asio/ip/v6_only.hpp>

#include <array>

#include "common/io/proxy_header.hpp"
#include "common/io/tcp_socket.hpp"

namespace inarow {
namespace {

void bind_to(tcp::acceptor& acceptor, const Address& address) {
  const tcp::endpoint endpoint =
      *tcp::resolver(acceptor.get_executor())
           .resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service)
           .begin();
  acceptor.open(endpoint.protocol());
  // A restarted server must not wait for its old connections to time out.
  acceptor.set_option(tcp::acceptor::reuse_address(true));
  if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
  acceptor.bind(endpoint);
}

/// A connection from a proxy, until its header has been read. It ends with its last read.
struct Introduction : std::enable_shared_from_this<Introduction> {
  static constexpr Millis longest_wait{5000};

  Introduction(EventLoop& event_loop, tcp::socket accepted,
               std::function<void(SocketResult)> on_done)
      : loop(event_loop), socket(std::move(accepted)), done(std::move(on_done)) {
    deadline.set(EventLoop::now() + longest_wait);
  }

  void read() {
    socket.async_read_some(asio::buffer(piece),
                           [self = shared_from_this()](asio::error_code error, std::size_t size) {
                             if (!error && self->socket.is_open()) self->on_read(size);
                           });
  }

  void on_read(std::size_t size) {
    const ProxyHeader header = ProxyHeader::parse(bytes.append(piece.data(), size));
    if (header.status == ProxyHeader::Status::incomplete) return read();
    if (header.status == ProxyHeader::Status::malformed) return;
    // A proxy that sends none would let its clients write their own.
    if (header.size == 0 && !is_from_this_machine()) return;
    auto introduced = std::make_shared<TcpSocket>(loop, std::move(socket));
    introduced->introduce(header.client, std::string_view(bytes).substr(header.size));
    done(std::move(introduced));
  }

  /// Where the house and the operator's own commands come from too.
  bool is_from_this_machine() const {
    asio::error_code ignored;
    const asio::ip::address peer = socket.remote_endpoint(ignored).address();
    return Subnet::is_loopback(text_of(peer)) || peer == socket.local_endpoint(ignored).address();
  }

  EventLoop& loop;
  tcp::socket socket;
  std::function<void(SocketResult)> done;
  Timer deadline{loop, [this] { socket = tcp::socket(loop.context()); }};
  std::array<char, 256> piece{};
  std::string bytes;
};

}  // namespace

struct Acceptor::Parts : std::enable_shared_from_this<Parts> {
  Parts(EventLoop& event_loop, std::function<void(SocketResult)> handler)
      : loop(event_loop), on_socket(std::move(handler)) {}

  EventLoop& loop;
  std::function<void(SocketResult)> on_socket;
  std::vector<Subnet> proxies;
  tcp::acceptor acceptor{loop.context()};
  Timer retry{loop, [this] { accept(); }};

  void accept() {
    acceptor.async_accept([weak = weak_from_this()](asio::error_code error, tcp::socket socket) {
      const auto self = weak.lock();
      if (!self) return;
      if (error) {
        self->retry.set(EventLoop::now() + Millis{100});
        return self->on_socket(tl::unexpected(portable(error)));
      }
      self->accept();
      self->admit(std::move(socket));
    });
  }

  void admit(tcp::socket socket) {
    asio::error_code ignored;
    if (proxies.empty() ||
        !Subnet::is_among(text_of(socket.remote_endpoint(ignored).address()), proxies)) {
      return on_socket(std::make_shared<TcpSocket>(loop, std::move(socket)));
    }
    const auto done = [weak = weak_from_this()](SocketResult introduced) {
      if (const auto self = weak.lock()) self->on_socket(std::move(introduced));
    };
    std::make_shared<Introduction>(loop, std::move(socket), done)->read();
  }
};

Acceptor::Acceptor(EventLoop& loop, const Address& address,
                   std::function<void(SocketResult)> on_socket, std::vector<Subnet> proxies)
    : parts_(std::make_shared<Parts>(loop, std::move(on_socket))) {
  parts_->proxies = std::move(proxies);
  try {
    bind_to(parts_->acceptor, address);
    parts_->acceptor.listen();
  } catch (const std::system_error& error) {
    throw std::system_error(portable(error.code()));
  }
  parts_->accept();
}

Acceptor::~Acceptor() = default;

std::shared_ptr<void> reserve_port(const Address& address) {
  struct Reservation {
    asio::io_context context;
    tcp::acceptor socket{context};
  };
  auto reservation = std::make_shared<Reservation>();
  try {
    bind_to(reservation->socket, address);
  } catch (const std::system_error&) {
    return nullptr;
  }
  return reservation;
}

Address Acceptor::address() const {
  const tcp::endpoint endpoint = parts_->acceptor.local_endpoint();
  return {text_of(endpoint.address()), endpoint.port()};
}

}  // namespace inarow
