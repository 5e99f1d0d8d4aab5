#pragma once

#include "common/io/tls_trust.hpp"

struct bio_st;
struct bio_method_st;
struct ssl_ctx_st;

namespace inarow {

/// OpenSSL's end of a connection, on strings: all that is to be sent is appended to `out`. Asio's
/// own TLS stream would hold four buffers of 17 KiB for each. It is for one thread at a time.
class TlsEngine {
 public:
  enum class Progress : std::uint8_t { more, done, failed };
  /// Of the peer's half. Ours can still be written to once that is `closed`.
  enum class Status : std::uint8_t { open, closed, broken };

  /// Readies a context, which has its certificate, for the engines of a server.
  static bool set_up_server(ssl_ctx_st* context);

  /// `state` may be null, and the handshake then fails.
  explicit TlsEngine(TlsState state);
  TlsEngine(const TlsEngine&) = delete;
  TlsEngine& operator=(const TlsEngine&) = delete;

  /// Takes the handshake as far as `bytes` allow, and leaves in them what comes after it.
  Progress shake_hands(std::string_view& bytes, std::string& out);
  TlsError error() const;

  /// Returns false if the connection is broken.
  bool seal(std::string_view text, std::string& out);
  /// Appends what the whole records hold to `text`, and keeps the start of a last one. That text
  /// is genuine even if a later record has broken the connection.
  Status open(std::string_view bytes, std::string& text, std::string& out);
  void close(std::string& out);
  TlsTicket ticket() const;

 private:
  static const bio_method_st* pipe_method();
  static int give_bytes(bio_st* pipe, char* target, std::size_t room, std::size_t* size);
  static int take_bytes(bio_st* pipe, const char* bytes, std::size_t size, std::size_t* taken);
  static void count_record(int is_ours, int version, int type, const void* bytes, std::size_t size,
                           ssl_st* state, void* engine);
  bool is_flooded() const;

  TlsState state_;
  /// The arguments of the call that is under way.
  std::string_view unread_;
  std::string* out_ = nullptr;
  bool has_shaken_hands_ = false;
  /// The peer's records since the handshake, and those of them that held text.
  std::int64_t records_ = 0;
  std::int64_t texts_ = 0;
};

}  // namespace inarow
