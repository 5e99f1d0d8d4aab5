#include "common/io/tls_socket.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>
#include <optional>
#include <utility>

#include "common/io/tls_trust.hpp"

namespace inarow {
namespace {

/// TLS on top of another Socket. OpenSSL reads straight from that socket's bytes and writes
/// straight to its queue, where Asio's own TLS stream would hold four buffers of 17 KiB for each
/// connection.
class TlsSocket final : public Socket,
                        private Socket::Observer,
                        public std::enable_shared_from_this<TlsSocket> {
 public:
  /// All that is needed only until the handshake ends.
  struct Opening {
    std::optional<Certificate> certificate;
    std::string_view plain_answer;
    Address server;
    /// Set at the client's end alone.
    std::function<void(SocketResult)> done;
    /// When to give up, once the owner has asked to close.
    std::optional<Timer> last_chance;
    Millis linger{};
    bool heard = false;
    /// What has come for the next step.
    std::string held;
  };

  TlsSocket(EventLoop& loop, std::shared_ptr<Socket> inner)
      : loop_(loop), inner_(std::move(inner)) {}
  ~TlsSocket() override { inner_->abort(); }

  Opening& opening() { return *opening_; }

  /// Returns whether the client's first words are on their way.
  bool greet() {
    if (!attach(client_state_for(opening_->server)) || !shake_hands()) return false;
    inner_->start(*this);
    return true;
  }

  void start(Socket::Observer& observer) override {
    observer_ = &observer;
    inner_->start(*this);
  }

  std::size_t queue(std::string_view bytes) override {
    if (!ended_ && !(opening_ && opening_->last_chance)) unsealed_ += bytes;
    return unsealed_.size() + inner_->queue({});
  }

  // All that was queued since the last flush shares one record.
  void flush() override {
    if (opening_ || ended_) return;
    if (!unsealed_.empty()) {
      std::size_t size = 0;
      if (SSL_write_ex(state_.get(), unsealed_.data(), unsealed_.size(), &size) != 1) return fail();
      unsealed_.clear();
      if (unsealed_.capacity() > kept_capacity) std::string().swap(unsealed_);
    }
    inner_->flush();
  }

  void when_drained(Task task) override { inner_->when_drained(std::move(task)); }

  void set_reading(bool reading) override {
    reading_ = reading;
    inner_->set_reading(reading || (opening_ && opening_->last_chance));
  }

  void close(Millis linger) override {
    if (ended_ || (opening_ && opening_->last_chance)) return;
    if (!opening_) return say_last_words(linger);
    // A client that is turned away can hear why only after the handshake.
    opening_->linger = linger;
    opening_->last_chance.emplace(loop_, [this] { end(Millis::zero()); });
    opening_->last_chance->set(EventLoop::now() + linger);
    inner_->set_reading(true);
  }

  void abort() override {
    observer_ = nullptr;
    ended_ = true;
    inner_->abort();
  }

  Parcel hand_over() override {
    Parcel inner = inner_->hand_over();
    abort();
    return [inner = std::move(inner), state = std::make_shared<TlsState>(std::move(state_))](
               EventLoop& loop) -> std::shared_ptr<Socket> {
      std::shared_ptr<Socket> connected = inner(loop);
      if (!connected) return nullptr;
      auto adopted = std::make_shared<TlsSocket>(loop, std::move(connected));
      adopted->opening_.reset();
      return adopted->attach(std::move(*state)) ? adopted : nullptr;
    };
  }

  std::string peer() const override { return inner_->peer(); }

 private:
  static constexpr std::size_t kept_capacity = 256;

  static int give_bytes(BIO* pipe, char* target, std::size_t room, std::size_t* size) {
    std::string_view& unread = static_cast<TlsSocket*>(BIO_get_data(pipe))->unread_;
    BIO_clear_retry_flags(pipe);
    *size = unread.copy(target, room);
    unread.remove_prefix(*size);
    if (*size == 0) BIO_set_retry_read(pipe);
    return *size > 0 ? 1 : 0;
  }

  static int take_bytes(BIO* pipe, const char* bytes, std::size_t size, std::size_t* taken) {
    static_cast<TlsSocket*>(BIO_get_data(pipe))->inner_->queue({bytes, size});
    *taken = size;
    return 1;
  }

  static const BIO_METHOD* pipe_method() {
    static const BIO_METHOD* const method = [] {
      BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "inarow socket");
      if (made == nullptr) throw std::bad_alloc();
      BIO_meth_set_read_ex(made, give_bytes);
      BIO_meth_set_write_ex(made, take_bytes);
      BIO_meth_set_ctrl(
          made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
      return made;
    }();
    return method;
  }

  bool attach(TlsState state) {
    BIO* const pipe = state ? BIO_new(pipe_method()) : nullptr;
    if (pipe == nullptr) return false;
    BIO_set_data(pipe, this);
    SSL_set_bio(state.get(), pipe, pipe);
    state_ = std::move(state);
    return true;
  }

  /// Takes the handshake as far as the bytes allow. Returns false if it has failed.
  bool shake_hands() {
    ERR_clear_error();
    const int result = SSL_do_handshake(state_.get());
    const bool alive = result == 1 || SSL_get_error(state_.get(), result) == SSL_ERROR_WANT_READ;
    inner_->flush();
    return alive;
  }

  void on_bytes(std::string_view bytes) override {
    if (!opening_ || observer_ == nullptr) return take(bytes);
    opening_->held += bytes;
    inner_->set_reading(false);
    observer_->on_handshake_due([weak = weak_from_this()] {
      const auto self = weak.lock();
      if (!self || self->ended_ || !self->opening_ || self->opening_->held.empty()) return;
      self->take(std::exchange(self->opening_->held, {}));
      self->set_reading(self->reading_);
    });
  }

  void take(std::string_view bytes) {
    const auto alive = shared_from_this();
    unread_ = bytes;
    if (opening_) go_on_opening();
    if (!opening_) open_records();
    unread_ = {};
  }

  void go_on_opening() {
    const bool client = !opening_->certificate;
    if (!std::exchange(opening_->heard, true)) {
      if (!could_be_tls(unread_)) return turn_away_plain_peer();
      // Only now, so that a peer which says nothing costs no more than a plain one.
      if (!client) {
        if (!attach({SSL_new(opening_->certificate->context()), SSL_free})) return fail();
        SSL_set_accept_state(state_.get());
      }
    }
    if (!shake_hands()) {
      fail();
      if (client) report(make_error_code(handshake_error(state_.get())));
      return;
    }
    if (SSL_is_init_finished(state_.get()) != 1) return;
    const auto opened = std::move(opening_);
    if (opened->last_chance) return say_last_words(opened->linger);
    flush();
    if (client) opened->done(shared_from_this());
  }

  void turn_away_plain_peer() {
    constexpr Millis time_to_read{1000};
    const bool closing = opening_->last_chance.has_value();
    inner_->queue(opening_->plain_answer);
    end(closing ? opening_->linger : time_to_read);
    report(make_error_code(TlsError::not_tls));
  }

  void open_records() {
    // The largest record fits, so OpenSSL keeps nothing back that would need another call.
    std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> text;
    while (!ended_ && !unread_.empty()) {
      std::size_t size = 0;
      if (SSL_read_ex(state_.get(), text.data(), text.size(), &size) == 1) {
        if (observer_ != nullptr) observer_->on_bytes({text.data(), size});
        continue;
      }
      const int error = SSL_get_error(state_.get(), 0);
      if (error == SSL_ERROR_WANT_READ) return;
      if (error != SSL_ERROR_ZERO_RETURN) return fail();
      cause_ = "the connection was closed";
      end(Millis::zero());
    }
  }

  void say_last_words(Millis linger) {
    flush();
    if (ended_) return;
    SSL_shutdown(state_.get());
    ERR_clear_error();
    end(linger);
  }

  void fail() {
    // OpenSSL would otherwise blame the next connection of this thread.
    ERR_clear_error();
    cause_ = "the encrypted connection broke";
    end(Millis::zero());
  }

  void end(Millis linger) {
    ended_ = true;
    inner_->close(linger);
  }

  void report(std::error_code error) {
    if (const auto done = std::exchange(opening_->done, nullptr)) done(tl::unexpected(error));
  }

  void on_closed(const std::string& cause) override {
    const auto alive = shared_from_this();
    ended_ = true;
    if (opening_) report(std::make_error_code(std::errc::connection_reset));
    if (auto* observer = std::exchange(observer_, nullptr)) {
      observer->on_closed(cause_ != nullptr ? cause_ : cause);
    }
  }

  EventLoop& loop_;
  std::shared_ptr<Socket> inner_;
  Socket::Observer* observer_ = nullptr;
  std::unique_ptr<Opening> opening_ = std::make_unique<Opening>();
  TlsState state_{nullptr, SSL_free};
  /// The inner socket's bytes, during its callback.
  std::string_view unread_;
  std::string unsealed_;
  const char* cause_ = nullptr;
  bool reading_ = true;
  bool ended_ = false;
};

}  // namespace

std::shared_ptr<Socket> accept_tls(EventLoop& loop, std::shared_ptr<Socket> accepted,
                                   const Certificate& certificate, std::string_view plain_answer) {
  auto socket = std::make_shared<TlsSocket>(loop, std::move(accepted));
  socket->opening().certificate = certificate;
  socket->opening().plain_answer = plain_answer;
  return socket;
}

std::shared_ptr<Socket> connect_tls(EventLoop& loop, std::shared_ptr<Socket> connected,
                                    const Address& server, std::function<void(SocketResult)> done) {
  auto socket = std::make_shared<TlsSocket>(loop, std::move(connected));
  socket->opening().server = server;
  socket->opening().done = std::move(done);
  if (!socket->greet()) {
    throw std::runtime_error("cannot start a TLS handshake. Check OpenSSL's configuration");
  }
  return socket;
}

}  // namespace inarow
