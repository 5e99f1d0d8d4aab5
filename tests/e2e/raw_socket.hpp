#pragma once

#include <optional>
#include <string>

#include "common/protocol/frame.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::test {

/// A blocking socket on loopback that sends whatever it is told to. No read waits over a minute.
class RawSocket {
 public:
  /// Connects to a loopback address and port, and if asked, from another such address.
  explicit RawSocket(const std::string& address, const char* from = nullptr);
  explicit RawSocket(int descriptor);
  ~RawSocket();
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;

  /// Returns whether all of it went.
  bool send(std::string_view bytes) const;
  void close_our_half() const;
  /// What one read gives; empty at the end.
  std::string read_some() const;
  /// The next frame's payload; nothing at the end.
  std::optional<std::string> read_frame();

  /// The next reply or goodbye, past any events; an empty message at the end.
  v1::ServerMessage answer();
  v1::ServerMessage ask(v1::ClientMessage request);

 private:
  int descriptor_;
  FrameDecoder decoder_{1 << 20};
  std::string unread_;
};

/// A listening socket on a free loopback port, for playing the server's part.
class RawListener {
 public:
  RawListener();
  ~RawListener();
  RawListener(const RawListener&) = delete;
  RawListener& operator=(const RawListener&) = delete;

  std::string address() const;
  RawSocket accept() const;

 private:
  int descriptor_;
};

v1::ClientMessage hello(const std::string& name = "");

}  // namespace inarow::test
