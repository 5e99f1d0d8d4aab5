#pragma once

#include <openssl/types.h>

#include <memory>
#include <string>
#include <vector>

#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {

/// A TLS client on loopback that holds back all that it writes until `send`, so that a test decides
/// what reaches the server in one piece.
class TlsClient {
 public:
  /// Shakes hands in TLS 1.3 or 1.2. The last step of 1.3 is held back too.
  TlsClient(const std::string& endpoint, int version);

  void write(const std::string& text) const;
  /// The alert that Java sends before its goodbye, as the second record under the keys of TLS 1.3.
  void write_user_canceled();
  void write_goodbye() const;
  void send() const;
  void close_our_half() const;

  /// All the text that the server sends, once it has closed.
  std::string read_to_the_end() const;

 private:
  bool receive() const;

  std::shared_ptr<SSL> state_;
  std::vector<unsigned char> secret_;
  RawSocket socket_;
};

}  // namespace inarow::test
