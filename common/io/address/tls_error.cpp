#include "common/io/address/tls_error.hpp"

#include <string>

namespace inarow {
namespace {

class TlsCategory final : public std::error_category {
 public:
  const char* name() const noexcept override { return "tls"; }

  std::string message(int value) const override {
    switch (static_cast<TlsError>(value)) {
      case TlsError::not_tls: return "it does not speak TLS";
      case TlsError::wrong_fingerprint: return "its certificate does not match the fingerprint";
      case TlsError::no_authority: return "no trusted authority has signed its certificate";
      case TlsError::wrong_host: return "its certificate is for another host name";
      case TlsError::out_of_date: return "its certificate has expired or is not yet valid";
      case TlsError::bad_certificate: return "its certificate is not valid for a server";
      case TlsError::handshake_failed: break;
    }
    return "the TLS handshake failed";
  }
};

}  // namespace

const std::error_category& tls_category() {
  static const TlsCategory category;
  return category;
}

}  // namespace inarow
