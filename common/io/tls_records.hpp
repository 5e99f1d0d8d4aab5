#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct ssl_session_st;

namespace inarow {

/// What lets a client resume a TLS session. It may be null.
using TlsTicket = std::shared_ptr<ssl_session_st>;

/// With its header of five bytes, which `bytes` start with.
inline std::size_t tls_record_size(std::string_view bytes) {
  return 5U + (static_cast<unsigned char>(bytes[3]) << 8U | static_cast<unsigned char>(bytes[4]));
}

/// One end of a TLS connection whose handshake is over. It does no I/O: all that is to be sent is
/// appended to `out`.
class TlsRecords {
 public:
  enum class Status : std::uint8_t { open, closed, broken };

  virtual ~TlsRecords() = default;

  /// Returns false if the connection is broken.
  virtual bool seal(std::string_view text, std::string& out) = 0;
  /// Appends what the whole records hold to `text`, and keeps the start of a last one.
  virtual Status open(std::string_view bytes, std::string& text, std::string& out) = 0;
  virtual void close(std::string& out) = 0;

  virtual TlsTicket ticket() const { return nullptr; }
};

}  // namespace inarow
