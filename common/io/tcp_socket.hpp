#pragma once

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <unistd.h>

#include <tuple>
#include <utility>

#include "common/io/socket.hpp"

/// For this folder alone, since it brings Asio with it.
namespace inarow {

using asio::ip::tcp;

inline std::string text_of(const asio::ip::address& address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  }
  return address.to_string();
}

/// Asio's own category for errno values does not compare equal to std::errc.
inline std::error_code portable(const asio::error_code& error) {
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

  /// Before `start`: what a proxy has said, and what was read behind that.
  void introduce(std::string peer, std::string_view early) {
    peer_ = std::move(peer);
    inbox_.insert(inbox_.begin(), early.begin(), early.end());
    early_bytes_ = early.size();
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
      if (linger_) {
        std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
        read();
      }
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
    return peer_.empty() ? text_of(socket_.remote_endpoint(ignored).address()) : peer_;
  }

 private:
  // Most messages are a few dozen bytes, and most connections are idle.
  static constexpr std::size_t small_buffer = 256;
  static constexpr std::size_t large_buffer = 16384;

  void read() {
    if (reading_ || !(wants_bytes_ || linger_) || !socket_.is_open()) return;
    reading_ = true;
    if (const std::size_t size = std::exchange(early_bytes_, 0); size > 0) {
      return loop_.post([self = shared_from_this(), size] { self->on_read({}, size); });
    }
    if (heard_end_) {
      return loop_.post([self = shared_from_this()] { self->on_read(asio::error::eof, 0); });
    }
    socket_.async_read_some(asio::buffer(inbox_),
                            [self = shared_from_this()](asio::error_code error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  bool has_more_to_say() {
    if (linger_) return !unsent_.empty();
    return !wants_bytes_ || (observer_ != nullptr && observer_->on_half_closed());
  }

  void on_read(asio::error_code error, std::size_t size) {
    if (error == asio::error::eof && has_more_to_say()) {
      heard_end_ = true;
      reading_ = false;
      return;
    }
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
  std::size_t early_bytes_ = 0;
  std::string peer_;
  std::string unsent_;
  Task on_drained_;
  std::unique_ptr<Timer> linger_;
  bool wants_bytes_ = true;
  bool reading_ = false;
  bool heard_end_ = false;
  bool waiting_to_write_ = false;
};

}  // namespace inarow
