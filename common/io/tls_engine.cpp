#include "common/io/tls_engine.hpp"

#include <openssl/err.h>
#include <openssl/kdf.h>
#include <openssl/ssl.h>

#include <array>
#include <utility>

namespace inarow {
namespace {

/// Tickets are sealed under a key that follows from the certificate and its own key. So they hold
/// through a restart and at a standby, and end with the certificate.
bool derive_ticket_keys(SSL_CTX* context) {
  std::array<unsigned char, 32> salt{};
  std::array<unsigned char, 80> keys{};
  std::size_t size = keys.size();
  unsigned char* secret = nullptr;
  const int secret_size = i2d_PrivateKey(SSL_CTX_get0_privatekey(context), &secret);
  const std::unique_ptr<EVP_PKEY_CTX, void (*)(EVP_PKEY_CTX*)> derivation(
      EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_CTX* const hkdf = derivation.get();
  const bool done =
      secret_size > 0 && hkdf != nullptr &&
      X509_digest(SSL_CTX_get0_certificate(context), EVP_sha256(), salt.data(), nullptr) == 1 &&
      EVP_PKEY_derive_init(hkdf) == 1 && EVP_PKEY_CTX_set_hkdf_md(hkdf, EVP_sha256()) == 1 &&
      EVP_PKEY_CTX_set1_hkdf_salt(hkdf, salt.data(), salt.size()) == 1 &&
      EVP_PKEY_CTX_set1_hkdf_key(hkdf, secret, secret_size) == 1 &&
      EVP_PKEY_derive(hkdf, keys.data(), &size) == 1 &&
      SSL_CTX_set_tlsext_ticket_keys(context, keys.data(), keys.size()) == 1;
  OPENSSL_clear_free(secret, std::max(secret_size, 0));
  OPENSSL_cleanse(keys.data(), keys.size());
  return done;
}

/// TLS 1.3 resumes with a new key exchange. Before it, a ticket holds the session's very keys, and
/// whoever came by the server's key could read old traffic.
int refuse_old_tickets(SSL* state, int* /*alert*/, void* /*unused*/) {
  if (SSL_version(state) < TLS1_3_VERSION) SSL_set_options(state, SSL_OP_NO_TICKET);
  return SSL_TLSEXT_ERR_NOACK;
}

}  // namespace

bool TlsEngine::set_up_server(SSL_CTX* context) {
  constexpr long longest_ticket_life_s = 7L * 24 * 3600;
  SSL_CTX_set_num_tickets(context, 1);
  SSL_CTX_set_timeout(context, longest_ticket_life_s);
  SSL_CTX_set_tlsext_servername_callback(context, refuse_old_tickets);
  return derive_ticket_keys(context);
}

TlsEngine::TlsEngine(TlsState state) : state_(std::move(state)) {
  BIO* const pipe = state_ ? BIO_new(pipe_method()) : nullptr;
  if (pipe == nullptr) {
    state_.reset();
    return;
  }
  BIO_set_data(pipe, this);
  SSL_set_bio(state_.get(), pipe, pipe);
  SSL_set_msg_callback(state_.get(), count_record);
  SSL_set_msg_callback_arg(state_.get(), this);
}

const BIO_METHOD* TlsEngine::pipe_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "inarow socket");
    if (made == nullptr) throw std::bad_alloc();
    BIO_meth_set_read_ex(made, give_bytes);
    BIO_meth_set_write_ex(made, take_bytes);
    BIO_meth_set_ctrl(
        made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return made;
  }();
  return method;
}

int TlsEngine::give_bytes(BIO* pipe, char* target, std::size_t room, std::size_t* size) {
  auto& engine = *static_cast<TlsEngine*>(BIO_get_data(pipe));
  BIO_clear_retry_flags(pipe);
  *size = engine.is_flooded() ? 0 : engine.unread_.copy(target, room);
  engine.unread_.remove_prefix(*size);
  if (*size == 0) BIO_set_retry_read(pipe);
  return *size > 0 ? 1 : 0;
}

int TlsEngine::take_bytes(BIO* pipe, const char* bytes, std::size_t size, std::size_t* taken) {
  static_cast<TlsEngine*>(BIO_get_data(pipe))->out_->append(bytes, size);
  *taken = size;
  return 1;
}

void TlsEngine::count_record(int is_ours, int /*version*/, int type, const void* /*bytes*/,
                             std::size_t /*size*/, SSL* /*state*/, void* engine) {
  auto& self = *static_cast<TlsEngine*>(engine);
  if (is_ours == 0 && type == SSL3_RT_HEADER && self.has_shaken_hands_) ++self.records_;
}

// Records without text, such as changes of key, cost time and reach no limit of the gateway's.
// OpenSSL would take any number of them. The one that is being read may yet prove to hold text.
bool TlsEngine::is_flooded() const { return records_ - 1 - texts_ > 32 + texts_ / 1000; }

TlsEngine::Progress TlsEngine::shake_hands(std::string_view& bytes, std::string& out) {
  if (!state_) return Progress::failed;
  unread_ = bytes;
  out_ = &out;
  ERR_clear_error();
  const int result = SSL_do_handshake(state_.get());
  bytes = std::exchange(unread_, {});
  if (result == 1) {
    has_shaken_hands_ = true;
    return Progress::done;
  }
  if (SSL_get_error(state_.get(), result) == SSL_ERROR_WANT_READ) return Progress::more;
  // OpenSSL would otherwise blame the next connection of this thread.
  ERR_clear_error();
  return Progress::failed;
}

TlsError TlsEngine::error() const { return handshake_error(state_.get()); }

bool TlsEngine::seal(std::string_view text, std::string& out) {
  out_ = &out;
  std::size_t size = 0;
  if (SSL_write_ex(state_.get(), text.data(), text.size(), &size) == 1) return true;
  ERR_clear_error();
  return false;
}

TlsEngine::Status TlsEngine::open(std::string_view bytes, std::string& text, std::string& out) {
  unread_ = bytes;
  out_ = &out;
  ERR_clear_error();
  // The largest record fits, so OpenSSL keeps nothing back that would need another call.
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  while (!unread_.empty()) {
    if (std::size_t size = 0; SSL_read_ex(state_.get(), record.data(), record.size(), &size) == 1) {
      text.append(record.data(), size);
      ++texts_;
      continue;
    }
    const int error = SSL_get_error(state_.get(), 0);
    if (error == SSL_ERROR_WANT_READ && !is_flooded()) break;
    unread_ = {};
    ERR_clear_error();
    return error == SSL_ERROR_ZERO_RETURN ? Status::closed : Status::broken;
  }
  return Status::open;
}

void TlsEngine::close(std::string& out) {
  out_ = &out;
  SSL_shutdown(state_.get());
  ERR_clear_error();
}

// A copy, since OpenSSL spoils its own when a connection ends without a goodbye.
TlsTicket TlsEngine::ticket() const {
  const SSL_SESSION* const session = SSL_get0_session(state_.get());
  if (session == nullptr || SSL_SESSION_is_resumable(session) != 1) return nullptr;
  return {SSL_SESSION_dup(session), SSL_SESSION_free};
}

}  // namespace inarow
