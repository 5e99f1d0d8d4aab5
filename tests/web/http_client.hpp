#pragma once

#include <string>

#include "common/io/address/address.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {

struct HttpReply {
  /// 0 if the connection ended without one.
  int status = 0;
  std::string head;
  std::string body;
};

std::string request_for(const std::string& target);

/// Reads until the server ends the connection.
HttpReply reply_on(const RawSocket& socket);

HttpReply send_to(const Address& server, const std::string& bytes);

}  // namespace inarow::test
