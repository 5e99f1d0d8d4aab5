#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/io/address/address.hpp"
#include "common/io/socket.hpp"
#include "common/protocol/frame.hpp"
#include "common/protocol/wire.hpp"

namespace inarow::load {

struct Target {
  Address address;
  /// The address is that of the web page, and the load comes as from browsers.
  bool websocket = false;
};

/// Throws unless the server has done what the protocol promises.
void expect(bool holds, const char* promise);

/// One connection of the load generator. It is far lighter than a Client, and forgives nothing: a
/// refusal, a reply out of order or a lost connection is thrown.
class Probe final : private Socket::Observer {
 public:
  /// Gets the welcome, and then all but heartbeats.
  using OnMessage = std::function<void(const v1::ServerMessage&)>;

  /// With an empty `name` it is a guest.
  Probe(EventLoop& loop, const Target& target, const std::string& name, const std::string& token,
        OnMessage on_message);
  ~Probe();
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  /// Numbers `request` and sends it.
  void ask(v1::ClientMessage& request);
  bool answered() const { return answered_ == asked_; }

 private:
  void on_bytes(std::string_view bytes) override;
  void on_closed(const std::string& cause) override;
  void read_websocket(std::string_view bytes);
  void on_frame(std::string_view payload);
  void on_message(const v1::ServerMessage& message);
  void send(const v1::ClientMessage& message);

  OnMessage on_message_;
  FrameDecoder decoder_{1U << 20U};
  bool websocket_;
  /// Until the handshake has been answered.
  std::optional<v1::ClientMessage> hello_;
  std::string unread_;
  std::shared_ptr<void> attempt_;
  std::shared_ptr<Socket> socket_;
  std::uint32_t asked_ = 0;
  std::uint32_t answered_ = 0;
};

}  // namespace inarow::load
