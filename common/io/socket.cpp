#include "common/io/socket.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <unistd.h>

#include <deque>
#include <list>
#include <tuple>
#include <utility>

#include "common/io/tls_socket.hpp"

namespace inarow {
namespace {

using asio::ip::tcp;

std::string text_of(const asio::ip::address& address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  }
  return address.to_string();
}

/// Asio's own category for errno values does not compare equal to std::errc.
std::error_code portable(const asio::error_code& error) {
  if (error.category() != asio::error::get_system_category()) return error;
  return {error.value(), std::generic_category()};
}

class TcpSocket final : public Socket, public std::enable_shared_from_this<TcpSocket> {
 public:
  TcpSocket(EventLoop& loop, tcp::socket socket) : loop_(loop), socket_(std::move(socket)) {
    // These fail only on a connection that is already lost, which the first read reports.
    asio::error_code ignored;
    std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket_.non_blocking(true, ignored);
  }

  void start(Observer& observer) override {
    observer_ = &observer;
    read();
  }

  std::size_t queue(std::string_view bytes) override {
    if (!linger_ && socket_.is_open()) unsent_ += bytes;
    return unsent_.size();
  }

  void flush() override {
    if (waiting_to_write_ || !socket_.is_open()) return;
    asio::error_code error;
    if (!unsent_.empty()) unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), error));
    // The read sees a broken connection too, but only after the last bytes that the peer sent.
    if (error && error != asio::error::would_block) unsent_.clear();
    if (unsent_.empty()) {
      if (unsent_.capacity() > small_buffer) std::string().swap(unsent_);
      if (linger_) std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
      if (on_drained_) loop_.post(std::exchange(on_drained_, nullptr));
      return;
    }
    waiting_to_write_ = true;
    socket_.async_wait(tcp::socket::wait_write, [self = shared_from_this()](asio::error_code) {
      self->waiting_to_write_ = false;
      self->flush();
    });
  }

  void when_drained(Task task) override { on_drained_ = std::move(task); }

  void set_reading(bool reading) override {
    wants_bytes_ = reading;
    read();
  }

  void close(Millis linger) override {
    if (linger_ || !socket_.is_open()) return;
    linger_ = std::make_unique<Timer>(loop_, [this] { finish("closed"); });
    linger_->set(EventLoop::now() + linger);
    flush();
    read();
  }

  void abort() override {
    observer_ = nullptr;
    if (linger_) linger_->set(never);
    asio::error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  Parcel hand_over() override {
    asio::error_code ignored;
    const tcp protocol = socket_.local_endpoint(ignored).protocol();
    // It is closed if the parcel is never opened.
    const std::shared_ptr<int> descriptor(new int(socket_.release(ignored)), [](const int* number) {
      if (*number >= 0) ::close(*number);
      delete number;
    });
    abort();
    return [protocol, descriptor, unsent = std::move(unsent_)](EventLoop& loop) {
      tcp::socket socket(loop.context());
      asio::error_code error;
      if (!socket.assign(protocol, *descriptor, error)) *descriptor = -1;
      if (error) return std::shared_ptr<TcpSocket>();
      auto adopted = std::make_shared<TcpSocket>(loop, std::move(socket));
      adopted->queue(unsent);
      return adopted;
    };
  }

  std::string peer() const override {
    asio::error_code ignored;
    return text_of(socket_.remote_endpoint(ignored).address());
  }

 private:
  // Most messages are a few dozen bytes, and most connections are idle.
  static constexpr std::size_t small_buffer = 256;
  static constexpr std::size_t large_buffer = 16384;

  void read() {
    if (reading_ || !(wants_bytes_ || linger_) || !socket_.is_open()) return;
    reading_ = true;
    socket_.async_read_some(asio::buffer(inbox_),
                            [self = shared_from_this()](asio::error_code error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(asio::error_code error, std::size_t size) {
    if (error) {
      return finish(error == asio::error::eof ? "the connection was closed" : error.message());
    }
    if (observer_ != nullptr && !linger_) observer_->on_bytes({inbox_.data(), size});
    if (size == inbox_.size() && size < large_buffer) inbox_.resize(2 * size);
    reading_ = false;
    read();
  }

  void finish(const std::string& cause) {
    const auto alive = shared_from_this();
    Observer* const observer = observer_;
    abort();
    if (observer != nullptr) observer->on_closed(cause);
  }

  EventLoop& loop_;
  tcp::socket socket_;
  Observer* observer_ = nullptr;
  std::vector<char> inbox_ = std::vector<char>(small_buffer);
  std::string unsent_;
  Task on_drained_;
  std::unique_ptr<Timer> linger_;
  bool wants_bytes_ = true;
  bool reading_ = false;
  bool waiting_to_write_ = false;
};

struct Attempt : std::enable_shared_from_this<Attempt> {
  static constexpr Millis head_start{250};

  Attempt(EventLoop& event_loop, Address server, std::function<void(SocketResult)> on_done)
      : loop(event_loop), address(std::move(server)), done(std::move(on_done)) {}

  EventLoop& loop;
  Address address;
  std::function<void(SocketResult)> done;
  tcp::resolver resolver{loop.context()};
  std::deque<asio::ip::address> untried;
  std::list<tcp::socket> dialling;
  Timer impatience{loop, [this] { dial_next(); }};
  std::shared_ptr<Socket> in_handshake;

  void dial_next() {
    if (untried.empty()) return;
    const tcp::endpoint endpoint(untried.front(), address.port);
    untried.pop_front();
    const auto other_family =
        std::ranges::find(untried, !endpoint.address().is_v6(), &asio::ip::address::is_v6);
    if (other_family != untried.end()) std::rotate(untried.begin(), other_family, other_family + 1);
    const auto socket = dialling.emplace(dialling.end(), loop.context());
    socket->async_connect(endpoint, [self = shared_from_this(), socket](asio::error_code error) {
      if (!self->dialling.empty()) self->on_dialled(socket, error);
    });
    impatience.set(EventLoop::now() + head_start);
  }

  void on_dialled(std::list<tcp::socket>::iterator socket, asio::error_code error) {
    // Dialling a free port of this machine, the kernel may pick that very port to dial from.
    if (!error && socket->local_endpoint(error) == socket->remote_endpoint(error)) {
      error = asio::error::connection_refused;
    }
    if (error) {
      dialling.erase(socket);
      dial_next();
      if (dialling.empty()) report(tl::unexpected(portable(error)));
      return;
    }
    auto connected = std::make_shared<TcpSocket>(loop, std::move(*socket));
    stop_dialling();
    if (!address.tls) return report(std::move(connected));
    in_handshake = connect_tls(loop, std::move(connected), address,
                               [this](SocketResult result) { report(std::move(result)); });
  }

  void stop_dialling() {
    untried.clear();
    dialling.clear();
  }

  void report(SocketResult result) {
    in_handshake.reset();
    // Moved out, so that nothing the callback holds outlives the attempt's purpose.
    const auto callback = std::exchange(done, nullptr);
    callback(std::move(result));
  }

  /// The attempt is abandoned when the last copy of this goes.
  std::shared_ptr<void> handle() {
    return {this, [self = shared_from_this()](void*) {
              self->done = nullptr;
              self->in_handshake.reset();
              self->resolver.cancel();
              self->stop_dialling();
            }};
  }
};

}  // namespace

std::shared_ptr<void> connect(EventLoop& loop, const Address& address,
                              std::function<void(SocketResult)> done) {
  const auto attempt = std::make_shared<Attempt>(loop, address, std::move(done));
  attempt->resolver.async_resolve(
      address.host, std::to_string(address.port), tcp::resolver::numeric_service,
      [attempt](asio::error_code error, const tcp::resolver::results_type& found) {
        if (!attempt->done) return;
        if (error) return attempt->report(tl::unexpected(portable(error)));
        for (const auto& entry : found) attempt->untried.push_back(entry.endpoint().address());
        attempt->dial_next();
      });
  return attempt->handle();
}

std::shared_ptr<void> connect(EventLoop& loop, const Address& address,
                              const std::vector<std::string>& hosts,
                              std::function<void(SocketResult)> done) {
  const auto attempt = std::make_shared<Attempt>(loop, address, std::move(done));
  for (const std::string& host : hosts) attempt->untried.push_back(asio::ip::make_address(host));
  attempt->dial_next();
  return attempt->handle();
}

struct Acceptor::Parts : std::enable_shared_from_this<Parts> {
  Parts(EventLoop& event_loop, std::function<void(SocketResult)> handler)
      : loop(event_loop), on_socket(std::move(handler)) {}

  EventLoop& loop;
  std::function<void(SocketResult)> on_socket;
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
      self->on_socket(std::make_shared<TcpSocket>(self->loop, std::move(socket)));
    });
  }
};

Acceptor::Acceptor(EventLoop& loop, const Address& address,
                   std::function<void(SocketResult)> on_socket)
    : parts_(std::make_shared<Parts>(loop, std::move(on_socket))) {
  try {
    const tcp::endpoint endpoint =
        *tcp::resolver(loop.context())
             .resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service)
             .begin();
    tcp::acceptor& acceptor = parts_->acceptor;
    acceptor.open(endpoint.protocol());
    // A restarted server must not wait for its old connections to time out.
    acceptor.set_option(tcp::acceptor::reuse_address(true));
    if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const std::system_error& error) {
    throw std::system_error(portable(error.code()));
  }
  parts_->accept();
}

Acceptor::~Acceptor() = default;

Address Acceptor::address() const {
  const tcp::endpoint endpoint = parts_->acceptor.local_endpoint();
  return {text_of(endpoint.address()), endpoint.port()};
}

}  // namespace inarow
