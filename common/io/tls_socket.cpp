#include "common/io/tls_socket.hpp"

#include <openssl/ssl.h>

#include <optional>
#include <utility>

#include "common/io/tls_engine.hpp"

namespace inarow {
namespace {

/// Of those at the start of `bytes`. A step waits for one, so that a hello which comes in pieces
/// takes one turn. What cannot be a record is left for OpenSSL to refuse.
std::size_t size_of_whole_records(std::string_view bytes) {
  std::size_t whole = 0;
  while (bytes.size() - whole >= SSL3_RT_HEADER_LENGTH) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[whole + at]); };
    const std::size_t size = SSL3_RT_HEADER_LENGTH + 256U * byte(3) + byte(4);
    if (size > SSL3_RT_MAX_PACKET_SIZE) return bytes.size();
    if (size > bytes.size() - whole) break;
    whole += size;
  }
  return whole;
}

/// A handshake, apart from its socket, so that a step of it can be taken on another thread.
struct Handshake {
  /// Set at the server's end alone.
  std::optional<Certificate> certificate;
  /// Set at the client's end alone. The engine checks the server against it.
  Address server;
  std::unique_ptr<TlsEngine> engine;
  /// For the next step, and after the last, what has come behind it.
  std::string in;
  std::string out;
  TlsEngine::Progress progress = TlsEngine::Progress::more;

  void step() {
    // Only now, so that a peer which says nothing costs no more than a plain one.
    if (!engine) {
      TlsState state(SSL_new(certificate->context()), SSL_free);
      if (state) SSL_set_accept_state(state.get());
      engine = std::make_unique<TlsEngine>(std::move(state));
    }
    std::string_view rest = in;
    progress = engine->shake_hands(rest, out);
    in = std::string(rest);
  }
};

/// TLS on top of another Socket.
class TlsSocket final : public Socket,
                        private Socket::Observer,
                        public std::enable_shared_from_this<TlsSocket> {
 public:
  /// All that is needed only until the handshake ends.
  struct Opening {
    /// While `stepping`, it belongs to whoever takes the step.
    std::shared_ptr<Handshake> handshake = std::make_shared<Handshake>();
    bool stepping = false;
    std::string plain_answer;
    /// Set at the client's end alone.
    std::function<void(SocketResult)> done;
    /// When to give up, once the owner has asked to close.
    std::optional<Timer> last_chance;
    Millis linger{};
    bool heard = false;
    bool answered = false;
    /// What has come, and no step has had yet.
    std::string held;
  };

  TlsSocket(EventLoop& loop, std::shared_ptr<Socket> inner)
      : loop_(loop), inner_(std::move(inner)) {}
  ~TlsSocket() override { inner_->abort(); }

  Opening& opening() { return *opening_; }

  /// Returns whether the client's first words are on their way.
  bool greet() {
    Handshake& handshake = *opening_->handshake;
    handshake.step();
    if (handshake.progress == TlsEngine::Progress::failed) return false;
    send(std::exchange(handshake.out, {}));
    inner_->start(*this);
    return true;
  }

  void start(Socket::Observer& observer) override {
    observer_ = &observer;
    inner_->start(*this);
  }

  std::size_t queue(std::string_view bytes) override {
    if (!ended_ && !is_leaving()) unsealed_ += bytes;
    return unsealed_.size() + inner_->queue({});
  }

  // All that was queued since the last flush shares one record.
  void flush() override {
    if (opening_ || ended_) return;
    std::string sealed;
    if (!unsealed_.empty() && !engine_->seal(unsealed_, sealed)) return fail();
    unsealed_.clear();
    if (unsealed_.capacity() > kept_capacity) std::string().swap(unsealed_);
    send(sealed);
  }

  void when_drained(Task task) override { inner_->when_drained(std::move(task)); }

  void set_reading(bool reading) override {
    reading_ = reading;
    if (heard_goodbye_) return report_goodbye();
    // While a first step waits its turn, reading on is how a client that has left is noticed. But
    // the last may have a request behind it, from a client that then closes its own half.
    const bool listens = !opening_ || (opening_->held.size() < most_held_bytes &&
                                       !(opening_->stepping && opening_->answered));
    inner_->set_reading((reading || is_leaving()) && listens);
  }

  void close(Millis linger) override {
    if (ended_ || is_leaving()) return;
    if (!opening_) return say_last_words(linger);
    // A client that is turned away can hear why only after the handshake.
    opening_->linger = linger;
    opening_->last_chance.emplace(loop_, [this] { end(Millis::zero()); });
    opening_->last_chance->set(EventLoop::now() + linger);
    set_reading(reading_);
  }

  void abort() override {
    observer_ = nullptr;
    ended_ = true;
    inner_->abort();
  }

  Parcel hand_over() override {
    Parcel inner = inner_->hand_over();
    abort();
    return [inner = std::move(inner),
            engine = std::make_shared<std::unique_ptr<TlsEngine>>(std::move(engine_))](
               EventLoop& loop) -> std::shared_ptr<Socket> {
      std::shared_ptr<Socket> connected = inner(loop);
      if (!connected) return nullptr;
      auto adopted = std::make_shared<TlsSocket>(loop, std::move(connected));
      adopted->opening_.reset();
      adopted->engine_ = std::move(*engine);
      return adopted;
    };
  }

  std::string peer() const override { return inner_->peer(); }
  TlsTicket ticket() const override { return engine_ ? engine_->ticket() : nullptr; }

 private:
  static constexpr std::size_t kept_capacity = 256;
  static constexpr std::size_t most_held_bytes = SSL3_RT_MAX_PACKET_SIZE;

  bool is_leaving() const { return opening_ && opening_->last_chance; }

  void send(std::string_view bytes) {
    inner_->queue(bytes);
    inner_->flush();
  }

  void on_bytes(std::string_view bytes) override {
    const auto alive = shared_from_this();
    if (!opening_) return open_records(bytes);
    if (!std::exchange(opening_->heard, true) && !could_be_tls(bytes)) {
      return turn_away_plain_peer();
    }
    opening_->held += bytes;
    offer_step();
  }

  void offer_step() {
    const std::size_t size = opening_->stepping ? 0 : size_of_whole_records(opening_->held);
    if (size == 0) return set_reading(reading_);
    opening_->stepping = true;
    opening_->handshake->in = opening_->held.substr(0, size);
    opening_->held.erase(0, size);
    set_reading(reading_);
    const HandshakeStep step{[handshake = opening_->handshake] { handshake->step(); },
                             [weak = weak_from_this()] {
                               if (const auto self = weak.lock(); self && !self->ended_)
                                 self->on_stepped();
                             },
                             !opening_->answered};
    observer_ != nullptr ? observer_->on_handshake_due(step) : step.take();
  }

  void on_stepped() {
    const std::shared_ptr<Handshake> handshake = opening_->handshake;
    opening_->stepping = false;
    opening_->answered = opening_->answered || !handshake->out.empty();
    send(std::exchange(handshake->out, {}));
    if (handshake->progress == TlsEngine::Progress::failed) {
      fail();
      if (opening_->done) report(make_error_code(handshake->engine->error()));
      return;
    }
    if (handshake->progress == TlsEngine::Progress::more) return offer_step();
    engine_ = std::move(handshake->engine);
    const auto opened = std::move(opening_);
    if (opened->last_chance) return say_last_words(opened->linger);
    flush();
    if (opened->done) opened->done(shared_from_this());
    open_records(handshake->in + opened->held);
    // Only now, or the end of the peer's half could overtake what it has asked.
    set_reading(reading_);
  }

  void turn_away_plain_peer() {
    constexpr Millis time_to_read{1000};
    inner_->queue(opening_->plain_answer);
    end(is_leaving() ? opening_->linger : time_to_read);
    report(make_error_code(TlsError::not_tls));
  }

  void open_records(std::string_view bytes) {
    if (ended_ || heard_goodbye_) return;
    std::string text;
    std::string answer;
    const TlsEngine::Status status = engine_->open(bytes, text, answer);
    if (!answer.empty()) send(answer);
    if (!text.empty() && observer_ != nullptr) observer_->on_bytes(text);
    if (ended_ || status == TlsEngine::Status::open) return;
    if (status == TlsEngine::Status::broken) return fail();
    heard_goodbye_ = true;
    report_goodbye();
  }

  // As with the end of a TCP stream, the owner first has its turn to answer what came before, and
  // hears nothing of it while it is not reading.
  void report_goodbye() {
    inner_->set_reading(false);
    loop_.post([weak = weak_from_this()] {
      const auto self = weak.lock();
      if (!self || self->ended_ || !self->reading_ || self->on_half_closed()) return;
      self->cause_ = "the connection was closed";
      self->say_last_words(Millis::zero());
    });
  }

  void say_last_words(Millis linger) {
    flush();
    if (ended_) return;
    std::string goodbye;
    engine_->close(goodbye);
    inner_->queue(goodbye);
    end(linger);
  }

  void fail() {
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

  bool on_half_closed() override {
    const auto alive = shared_from_this();
    return !opening_ && observer_ != nullptr && observer_->on_half_closed();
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
  /// Set once the handshake is done.
  std::unique_ptr<TlsEngine> engine_;
  std::string unsealed_;
  const char* cause_ = nullptr;
  bool reading_ = true;
  bool heard_goodbye_ = false;
  bool ended_ = false;
};

}  // namespace

std::shared_ptr<Socket> accept_tls(EventLoop& loop, std::shared_ptr<Socket> accepted,
                                   const Certificate& certificate, std::string_view plain_answer) {
  auto socket = std::make_shared<TlsSocket>(loop, std::move(accepted));
  socket->opening().handshake->certificate = certificate;
  socket->opening().plain_answer = plain_answer;
  return socket;
}

std::shared_ptr<Socket> connect_tls(EventLoop& loop, std::shared_ptr<Socket> connected,
                                    const Address& server, const TlsTicket& ticket,
                                    std::function<void(SocketResult)> done) {
  auto socket = std::make_shared<TlsSocket>(loop, std::move(connected));
  Handshake& handshake = *socket->opening().handshake;
  handshake.server = server;
  handshake.engine = std::make_unique<TlsEngine>(client_state_for(handshake.server, ticket));
  socket->opening().done = std::move(done);
  if (!socket->greet()) {
    throw std::runtime_error("cannot start a TLS handshake. Check OpenSSL's configuration");
  }
  return socket;
}

}  // namespace inarow
