#include "tests/operator/tls_client.hpp"

#include <openssl/hmac.h>
#include <openssl/ssl.h>

#include <array>
#include <stdexcept>

namespace inarow::test {
namespace {

using Bytes = std::vector<unsigned char>;

void note_secret(const SSL* state, const char* line) {
  const std::string_view words = line;
  if (!words.starts_with("CLIENT_TRAFFIC_SECRET_0 ")) return;
  Bytes& secret = *static_cast<Bytes*>(SSL_get_app_data(state));
  secret.resize(32);
  OPENSSL_hexstr2buf_ex(secret.data(), secret.size(), nullptr, line + words.rfind(' ') + 1, '\0');
}

/// HKDF-Expand-Label (RFC 8446, 7.1), for at most one block of SHA-256.
Bytes expanded(const Bytes& secret, const std::string& label, unsigned char size) {
  Bytes info{0, size, static_cast<unsigned char>(label.size())};
  for (const char letter : label) info.push_back(letter);
  info.insert(info.end(), {0, 1});
  Bytes block(32);
  HMAC(EVP_sha256(), secret.data(), 32, info.data(), info.size(), block.data(), nullptr);
  block.resize(size);
  return block;
}

}  // namespace

TlsClient::TlsClient(const std::string& endpoint, int version) : socket_(endpoint) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX_set_max_proto_version(context.get(), version);
  SSL_CTX_set_ciphersuites(context.get(), "TLS_AES_128_GCM_SHA256");
  SSL_CTX_set_keylog_callback(context.get(), note_secret);
  state_.reset(SSL_new(context.get()), SSL_free);
  SSL_set_app_data(state_.get(), &secret_);
  SSL_set_bio(state_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  while (SSL_connect(state_.get()) != 1) {
    send();
    if (!receive()) throw std::runtime_error("no handshake");
  }
}

void TlsClient::write(const std::string& text) const {
  SSL_write(state_.get(), text.data(), static_cast<int>(text.size()));
}

// OpenSSL has no call that sends it.
void TlsClient::write_user_canceled() {
  std::array<unsigned char, 24> record{
      SSL3_RT_APPLICATION_DATA, 3, 3, 0, 19, SSL3_AL_WARNING, SSL_AD_USER_CANCELLED, SSL3_RT_ALERT};
  const Bytes key = expanded(secret_, "tls13 key", 16);
  Bytes nonce = expanded(secret_, "tls13 iv", 12);
  nonce.back() ^= 1U;
  const std::shared_ptr<EVP_CIPHER_CTX> cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  int size = 0;
  EVP_EncryptInit(cipher.get(), EVP_aes_128_gcm(), key.data(), nonce.data());
  EVP_EncryptUpdate(cipher.get(), nullptr, &size, record.data(), 5);
  EVP_EncryptUpdate(cipher.get(), &record[5], &size, &record[5], 3);
  EVP_EncryptFinal(cipher.get(), &record[8], &size);
  EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_AEAD_GET_TAG, 16, &record[8]);

  // OpenSSL's own count of its records must pass this one too.
  const std::size_t held = BIO_ctrl_pending(SSL_get_wbio(state_.get()));
  write("x");
  std::string bytes(BIO_ctrl_pending(SSL_get_wbio(state_.get())), '\0');
  BIO_read(SSL_get_wbio(state_.get()), bytes.data(), static_cast<int>(bytes.size()));
  BIO_write(SSL_get_wbio(state_.get()), bytes.data(), static_cast<int>(held));
  BIO_write(SSL_get_wbio(state_.get()), record.data(), record.size());
}

void TlsClient::write_goodbye() const { SSL_shutdown(state_.get()); }

void TlsClient::send() const {
  std::string bytes(BIO_ctrl_pending(SSL_get_wbio(state_.get())), '\0');
  BIO_read(SSL_get_wbio(state_.get()), bytes.data(), static_cast<int>(bytes.size()));
  socket_.send(bytes);
}

void TlsClient::close_our_half() const { socket_.close_our_half(); }

bool TlsClient::receive() const {
  const std::string bytes = socket_.read_some();
  return BIO_write(SSL_get_rbio(state_.get()), bytes.data(), static_cast<int>(bytes.size())) > 0;
}

std::string TlsClient::read_to_the_end() const {
  while (receive()) continue;
  std::string text;
  std::array<char, 4096> piece{};
  for (int size = 0; (size = SSL_read(state_.get(), piece.data(), piece.size())) > 0;) {
    text.append(piece.data(), size);
  }
  return text;
}

}  // namespace inarow::test
