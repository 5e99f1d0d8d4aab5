#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>

#include "common/protocol/frame.hpp"
#include "common/protocol/wire.hpp"
#include "common/time/instant.hpp"

namespace inarow {

/// The one connection that a Link has at a time: a socket, or a simulated one. It reports back
/// through the Link's `on_` functions, never from inside these calls, and not at all after
/// `hang_up`.
class Line {
 public:
  virtual void dial() = 0;
  virtual void send(std::string_view bytes) = 0;
  virtual void hang_up() = 0;
  /// The host that was dialled last has fallen silent.
  virtual void suspect_host() {}
  /// Asked when the line has closed: why dialling again is of no use, such as a wrong certificate.
  virtual std::optional<Refusal> objection() const { return std::nullopt; }

 protected:
  ~Line() = default;
};

struct LinkOptions {
  /// The server's address, for messages.
  std::string server;
  /// What to ask the user if nothing answers there at first.
  std::string likely_cause = "Is inarow-server running there?";
  /// The name and token; empty for a guest.
  v1::Hello hello;
  /// Given the refusal of a name before the first welcome: another hello to try, or why not.
  std::function<Refusable<v1::Hello>(const Refusal&)> on_name_refused;
  /// How long to keep trying after losing a server that had been reached.
  Millis patience = std::chrono::minutes{10};
  /// For jitter, and for ids that must differ between clients.
  std::uint64_t seed = 0;
  /// How many the Line has to try, of which one serves at a time.
  int hosts = 1;
};

/// Keeps a client signed in to a server: hello, heartbeats and reconnection. It does no I/O and
/// reads no clock, so the simulation runs it as it is.
class Link {
 public:
  class Observer {
   public:
    virtual void on_welcome(const v1::Welcome& welcome) = 0;
    /// Its text is already safe to print.
    virtual void on_message(const v1::ServerMessage& message) = 0;
    /// The connection is lost, and the link is trying to get it back.
    virtual void on_interrupted(const std::string& cause) = 0;
    /// The link has given up, for good.
    virtual void on_failed(const Refusal& cause) = 0;

   protected:
    ~Observer() = default;
  };

  Link(Line& line, Observer& observer, LinkOptions options);

  void start(Instant now);
  /// Hangs up for good, without a callback.
  void stop();
  /// Hangs up and reconnects.
  void drop(const std::string& cause, Instant now);
  void fail(const Refusal& cause);

  bool online() const { return state_ == State::online; }
  /// Only while online.
  void send(const v1::ClientMessage& message);

  void on_connected(Instant now);
  void on_bytes(std::string_view bytes, Instant now);
  /// A dial has failed, or the connection has ended.
  void on_closed(const std::string& cause, Instant now);
  void on_timer(Instant now);
  Instant next_deadline() const { return deadline_; }

  std::uint64_t random_bits() { return random_(); }
  const v1::Hello& hello() const { return options_.hello; }
  const std::string& server() const { return options_.server; }

 private:
  enum class State : std::uint8_t { stopped, waiting, dialling, greeting, online };

  void hope(Instant now);
  void dial(Instant now);
  void greet();
  void on_frame(std::string_view payload, Instant now);
  void on_welcome(const v1::Welcome& welcome, Instant now);
  void on_hello_refused(const Refusal& refusal, Instant now);
  void on_goodbye(const Refusal& cause, Instant now);
  void fail_unintelligible();

  Line& line_;
  Observer& observer_;
  LinkOptions options_;
  std::mt19937_64 random_;
  std::uint64_t instance_;
  FrameDecoder decoder_{max_server_frame_bytes};
  State state_ = State::stopped;
  Instant deadline_ = never;
  Instant give_up_at_ = never;
  /// Until then, a server that has never been reached is tried again.
  Instant hoping_until_;
  Instant welcomed_at_;
  int silent_hosts_ = 0;
  int failures_ = 0;
  bool pinged_ = false;
  bool ever_connected_ = false;
  bool ever_welcomed_ = false;
};

}  // namespace inarow
