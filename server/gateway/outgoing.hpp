#pragma once

#include <algorithm>
#include <string>

#include "server/websocket/websocket.hpp"

namespace inarow::server {

/// A message in the forms that connections take, each made at most once however many get it.
class Outgoing {
 public:
  /// Of a message after its length, as TCP has it.
  explicit Outgoing(std::string_view delimited) : delimited_(delimited) {}

  std::string_view for_tcp() const { return delimited_; }

  std::string_view for_websocket(WebSocket::Form form) {
    std::string& frame = form == WebSocket::Form::text ? text_ : binary_;
    if (frame.empty()) {
      const auto last_of_length =
          std::ranges::find_if(delimited_, [](unsigned char byte) { return byte < 0x80; });
      frame = WebSocket::frame(form, {last_of_length + 1, delimited_.end()});
    }
    return frame;
  }

 private:
  std::string_view delimited_;
  std::string binary_;
  std::string text_;
};

}  // namespace inarow::server
