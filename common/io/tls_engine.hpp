#pragma once

#include "common/io/tls13_records.hpp"
#include "common/io/tls_trust.hpp"

struct bio_st;
struct bio_method_st;
struct ssl_ctx_st;

namespace inarow {

/// OpenSSL's end of a connection, on strings. Asio's own TLS stream would hold four buffers of
/// 17 KiB for each. It is for one thread at a time.
class TlsEngine final : public TlsRecords {
 public:
  enum class Progress : std::uint8_t { more, done, failed };

  /// Readies a context, which has its certificate, for the engines of a server.
  static bool set_up_server(ssl_ctx_st* context);

  /// `state` may be null, and the handshake then fails.
  explicit TlsEngine(TlsState state);
  TlsEngine(const TlsEngine&) = delete;
  TlsEngine& operator=(const TlsEngine&) = delete;

  /// Takes the handshake as far as `bytes` allow, and leaves in them what comes after it.
  Progress shake_hands(std::string_view& bytes, std::string& out);
  TlsError error() const;

  /// At a server's end, straight after the handshake: what can take this one's place in far less
  /// memory, or null. `last_words` is all that the last step has sent.
  std::unique_ptr<TlsRecords> successor(std::string_view last_words);

  bool seal(std::string_view text, std::string& out) override;
  Status open(std::string_view bytes, std::string& text, std::string& out) override;
  void close(std::string& out) override;
  TlsTicket ticket() const override;

 private:
  static const bio_method_st* pipe_method();
  static int give_bytes(bio_st* pipe, char* target, std::size_t room, std::size_t* size);
  static int take_bytes(bio_st* pipe, const char* bytes, std::size_t size, std::size_t* taken);
  static void note_secret(const ssl_st* state, const char* line);

  TlsState state_;
  /// The arguments of the call that is under way.
  std::string_view unread_;
  std::string* out_ = nullptr;
  TrafficSecrets secrets_;
};

}  // namespace inarow
