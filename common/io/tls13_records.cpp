#include "common/io/tls13_records.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/ssl.h>

#include <array>
#include <span>
#include <utility>

namespace inarow {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t header_bytes = SSL3_RT_HEADER_LENGTH;
constexpr std::size_t tag_bytes = 16;
constexpr std::size_t most_text_bytes = SSL3_RT_MAX_PLAIN_LENGTH;

/// The handshake message KeyUpdate, which may ask the other end for one too.
constexpr std::string_view key_update = "\x18\0\0\x01\0"sv;
constexpr std::string_view key_update_requested = "\x18\0\0\x01\x01"sv;

unsigned char* bytes_at(std::string& text, std::size_t index) {
  return reinterpret_cast<unsigned char*>(text.data() + index);
}

/// The key of one direction, and its count of records.
class TrafficKey {
 public:
  TrafficKey(const SSL_CIPHER* suite, std::vector<unsigned char> secret, bool seals)
      : suite_(suite), secret_(std::move(secret)), seals_(seals) {}
  ~TrafficKey() { OPENSSL_cleanse(secret_.data(), secret_.size()); }
  TrafficKey(const TrafficKey&) = delete;
  TrafficKey& operator=(const TrafficKey&) = delete;

  bool start(std::uint64_t records) {
    records_ = records;
    const EVP_CIPHER* const cipher = EVP_get_cipherbynid(SSL_CIPHER_get_cipher_nid(suite_));
    std::array<unsigned char, EVP_MAX_KEY_LENGTH> key{};
    const bool ready = context_ && cipher != nullptr && expand("iv", iv_) &&
                       expand("key", std::span(key).first(EVP_CIPHER_get_key_length(cipher))) &&
                       EVP_CipherInit_ex(context_.get(), cipher, nullptr, key.data(), nullptr,
                                         seals_ ? 1 : 0) == 1;
    OPENSSL_cleanse(key.data(), key.size());
    return ready;
  }

  bool update() { return expand("traffic upd", secret_) && start(0); }

  std::uint64_t records() const { return records_; }

  /// Seals or opens the next record in place: its header, `size` bytes, and its tag.
  bool apply(unsigned char* record, std::size_t size) {
    auto nonce = iv_;
    std::uint64_t number = records_++;
    for (auto byte = nonce.rbegin(); number != 0; ++byte, number >>= 8U) {
      *byte ^= static_cast<unsigned char>(number);
    }
    EVP_CIPHER_CTX* const context = context_.get();
    unsigned char* const body = record + header_bytes;
    unsigned char* const tag = body + size;
    int done = 0;
    return EVP_CipherInit_ex(context, nullptr, nullptr, nullptr, nonce.data(), -1) == 1 &&
           (seals_ || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_bytes, tag) == 1) &&
           EVP_CipherUpdate(context, nullptr, &done, record, header_bytes) == 1 &&
           EVP_CipherUpdate(context, body, &done, body, static_cast<int>(size)) == 1 &&
           EVP_CipherFinal_ex(context, tag, &done) == 1 &&
           (!seals_ || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, tag_bytes, tag) == 1);
  }

 private:
  /// HKDF-Expand-Label. OpenSSL copies the secret first, so it may be the target too.
  bool expand(std::string label, std::span<unsigned char> target) {
    static EVP_KDF* const method = EVP_KDF_fetch(nullptr, OSSL_KDF_NAME_TLS1_3_KDF, nullptr);
    const std::unique_ptr<EVP_KDF_CTX, void (*)(EVP_KDF_CTX*)> derivation(EVP_KDF_CTX_new(method),
                                                                          EVP_KDF_CTX_free);
    int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
    std::string digest = EVP_MD_get0_name(SSL_CIPHER_get_handshake_digest(suite_));
    std::string prefix = "tls13 ";
    const std::array parameters{
        OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode),
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest.data(), 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, secret_.data(), secret_.size()),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_PREFIX, prefix.data(), prefix.size()),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_LABEL, label.data(), label.size()),
        OSSL_PARAM_construct_end()};
    return derivation &&
           EVP_KDF_derive(derivation.get(), target.data(), target.size(), parameters.data()) == 1;
  }

  const SSL_CIPHER* suite_;
  std::vector<unsigned char> secret_;
  std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context_{EVP_CIPHER_CTX_new(),
                                                                      EVP_CIPHER_CTX_free};
  std::array<unsigned char, 12> iv_{};
  bool seals_;
  std::uint64_t records_ = 0;
};

class Tls13Records final : public TlsRecords {
 public:
  Tls13Records(const SSL_CIPHER* suite, TrafficSecrets secrets)
      : sending_(suite, std::move(secrets.sending), true),
        receiving_(suite, std::move(secrets.receiving), false) {}

  bool start(std::uint64_t sent) { return sending_.start(sent) && receiving_.start(0); }

  bool seal(std::string_view text, std::string& out) override {
    // AES-GCM is safe for 2^24.5 records under one key.
    constexpr std::uint64_t records_a_key = 1U << 23U;
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), most_text_bytes))) {
      if (std::exchange(owes_update_, false) || sending_.records() >= records_a_key) {
        if (!add_record(SSL3_RT_HANDSHAKE, key_update, out) || !sending_.update()) return false;
      }
      if (!add_record(SSL3_RT_APPLICATION_DATA, text.substr(0, most_text_bytes), out)) return false;
    }
    return true;
  }

  Status open(std::string_view bytes, std::string& text, std::string& out) override {
    unopened_ += bytes;
    std::size_t start = 0;
    while (unopened_.size() - start >= header_bytes) {
      unsigned char* const record = bytes_at(unopened_, start);
      const std::size_t size =
          tls_record_size(std::string_view(unopened_).substr(start)) - header_bytes;
      if (record[0] != SSL3_RT_APPLICATION_DATA) return alert(SSL_AD_UNEXPECTED_MESSAGE, out);
      if (size > most_text_bytes + 1 + tag_bytes) return alert(SSL_AD_RECORD_OVERFLOW, out);
      if (unopened_.size() - start < header_bytes + size) break;
      if (size <= tag_bytes || !receiving_.apply(record, size - tag_bytes)) {
        return alert(SSL_AD_BAD_RECORD_MAC, out);
      }
      const auto content =
          std::string_view(unopened_).substr(start + header_bytes, size - tag_bytes);
      if (const Status status = take(content, text, out); status != Status::open) return status;
      start += header_bytes + size;
    }
    unopened_.erase(0, start);
    if (unopened_.empty() && unopened_.capacity() > kept_capacity) std::string().swap(unopened_);
    return Status::open;
  }

  void close(std::string& out) override { alert(SSL_AD_CLOSE_NOTIFY, out); }

 private:
  static constexpr std::size_t kept_capacity = 256;
  /// Records that hold no text reach no limit of the gateway's.
  static constexpr int most_idle_records = 32;
  static constexpr int texts_an_update = 1000;

  /// `padded` is a record's content, its type, and any number of zeros.
  Status take(std::string_view padded, std::string& text, std::string& out) {
    const std::size_t size = padded.find_last_not_of('\0');
    const int type = size == padded.npos ? 0 : padded[size];
    const std::string_view content = padded.substr(0, size);
    const bool has_text = type == SSL3_RT_APPLICATION_DATA && !content.empty();
    idle_records_ = has_text ? 0 : idle_records_ + 1;
    if (idle_records_ > most_idle_records) return alert(SSL_AD_UNEXPECTED_MESSAGE, out);
    if (type == SSL3_RT_APPLICATION_DATA) {
      text += content;
      ++texts_;
      return Status::open;
    }
    if (type == SSL3_RT_ALERT) {
      return content.size() == 2 && content[1] == SSL_AD_CLOSE_NOTIFY ? Status::closed
                                                                      : Status::broken;
    }
    if (type != SSL3_RT_HANDSHAKE || (content != key_update && content != key_update_requested)) {
      return alert(SSL_AD_UNEXPECTED_MESSAGE, out);
    }
    if (++updates_ > most_idle_records + texts_ / texts_an_update)
      return alert(SSL_AD_UNEXPECTED_MESSAGE, out);
    owes_update_ = owes_update_ || content == key_update_requested;
    return receiving_.update() ? Status::open : Status::broken;
  }

  Status alert(char description, std::string& out) {
    const char level = description == SSL_AD_CLOSE_NOTIFY ? SSL3_AL_WARNING : SSL3_AL_FATAL;
    add_record(SSL3_RT_ALERT, std::string{level, description}, out);
    return Status::broken;
  }

  bool add_record(char type, std::string_view content, std::string& out) {
    const std::size_t start = out.size();
    const std::size_t size = content.size() + 1 + tag_bytes;
    out.reserve(start + header_bytes + size);
    out += {SSL3_RT_APPLICATION_DATA, 3, 3, static_cast<char>(size >> 8U), static_cast<char>(size)};
    out.append(content).append(1, type).append(tag_bytes, '\0');
    if (sending_.apply(bytes_at(out, start), content.size() + 1)) return true;
    out.resize(start);
    return false;
  }

  TrafficKey sending_;
  TrafficKey receiving_;
  std::string unopened_;
  std::int64_t texts_ = 0;
  std::int64_t updates_ = 0;
  int idle_records_ = 0;
  bool owes_update_ = false;
};

}  // namespace

std::unique_ptr<TlsRecords> make_tls13_records(const SSL_CIPHER* suite, TrafficSecrets secrets,
                                               std::uint64_t sent) {
  const int cipher = SSL_CIPHER_get_cipher_nid(suite);
  if (cipher != NID_aes_128_gcm && cipher != NID_aes_256_gcm && cipher != NID_chacha20_poly1305) {
    return nullptr;
  }
  auto records = std::make_unique<Tls13Records>(suite, std::move(secrets));
  return records->start(sent) ? std::move(records) : nullptr;
}

}  // namespace inarow
