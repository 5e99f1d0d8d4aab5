#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "common/protocol/frame.hpp"
#include "common/protocol/requests.hpp"
#include "common/time/instant.hpp"

namespace inarow::bench {

/// Many connections from one loopback address, at as little cost to the machine as can be.
class Horde {
 public:
  struct Member {
    int number = 0;
    int descriptor = -1;
    FrameDecoder decoder{max_server_frame_bytes};
    /// On a WebSocket: what is not yet a whole frame, and whether the handshake is over.
    std::string unread;
    bool upgraded = false;
    std::string unsent;
    std::map<std::uint32_t, v1::ClientMessage> open;
    /// Refused for their rate, and sent again in time.
    std::deque<v1::ClientMessage> held;
    Instant held_until;
    /// How many requests `next` has made for it.
    int made = 0;
    bool welcomed = false;
  };

  /// `names` is what each member's number follows in its name, or empty for guests.
  Horde(const char* from, int port, int size, std::string names, bool websocket = false);
  ~Horde();

  /// Keeps `depth` requests open on each connection. An empty message stands for none.
  std::function<v1::ClientMessage(Member&)> next;
  std::size_t depth = 4;
  /// For all but the largest messages, which are not parsed.
  std::function<void(Member&, const v1::ServerMessage&)> on_message;
  bool reads = true;
  /// After a connection has ended.
  bool comes_back = true;

  void ask(Member& member, v1::ClientMessage request);
  void reconnect(Member& member);
  void run_until(const std::function<bool()>& done);
  bool idle() const;

  std::deque<Member> members;
  /// Replies that were no refusals.
  std::int64_t served = 0;

 private:
  void top_up(Member& member);
  void write(Member& member, const v1::ClientMessage& message) const;
  void read(Member& member);
  /// Takes the next message off `bytes`, if it is whole.
  std::optional<std::string_view> take_message(Member& member, std::string_view& bytes) const;
  void on_frame(Member& member, std::string_view payload);

  const char* from_;
  int port_;
  std::string names_;
  bool websocket_;
  std::uint64_t last_id_;
};

}  // namespace inarow::bench
