#include "common/io/tls_trust.hpp"

#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "common/io/certificate.hpp"

namespace inarow {
namespace {

/// Takes the place of the whole check of the chain. The handshake still proves that the server
/// holds the certificate's key.
int check_fingerprint(X509_STORE_CTX* check, void* /*unused*/) {
  const auto* state = static_cast<const SSL*>(
      X509_STORE_CTX_get_ex_data(check, SSL_get_ex_data_X509_STORE_CTX_idx()));
  const auto* expected = static_cast<const char*>(SSL_get_app_data(state));
  if (fingerprint_of(X509_STORE_CTX_get0_cert(check)) == expected) return 1;
  X509_STORE_CTX_set_error(check, X509_V_ERR_APPLICATION_VERIFICATION);
  return 0;
}

SSL_CTX* context_for_fingerprints() {
  static const auto context = [] {
    auto made = make_tls_context();
    SSL_CTX_set_cert_verify_callback(made.get(), check_fingerprint, nullptr);
    return made;
  }();
  return context.get();
}

/// Apart from the other, because reading the system's authorities takes tens of milliseconds.
SSL_CTX* context_for_authorities() {
  static const auto context = [] {
    auto made = make_tls_context();
    SSL_CTX_set_default_verify_paths(made.get());
    return made;
  }();
  return context.get();
}

}  // namespace

TlsState client_state_for(const Address& server, const TlsTicket& ticket) {
  const bool pinned = !server.fingerprint.empty();
  TlsState state(SSL_new(pinned ? context_for_fingerprints() : context_for_authorities()),
                 SSL_free);
  if (!state) return state;
  SSL_set_connect_state(state.get());
  SSL_set_verify(state.get(), SSL_VERIFY_PEER, nullptr);
  SSL_set_hostflags(state.get(), X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
  // One ticket leads to the next, and the chain of them must not outlast the certificate.
  const X509* const vouched = ticket ? SSL_SESSION_get0_peer(ticket.get()) : nullptr;
  if (vouched != nullptr && X509_cmp_current_time(X509_get0_notAfter(vouched)) > 0) {
    SSL_set_session(state.get(), ticket.get());
  }

  // Neither the interface of an IPv6 address nor the dot of a full name is in a certificate.
  std::string host = server.host.substr(0, server.host.find('%'));
  if (host.size() > 1 && host.ends_with('.')) host.pop_back();
  const bool named =
      X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(state.get()), host.c_str()) == 1 ||
      (SSL_set1_host(state.get(), host.c_str()) == 1 &&
       SSL_set_tlsext_host_name(state.get(), host.c_str()) == 1);
  if (!named || SSL_set_app_data(state.get(), server.fingerprint.c_str()) != 1) state.reset();
  return state;
}

TlsError handshake_error(const SSL* state) {
  switch (SSL_get_verify_result(state)) {
    case X509_V_OK: return TlsError::handshake_failed;
    case X509_V_ERR_APPLICATION_VERIFICATION: return TlsError::wrong_fingerprint;
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE: return TlsError::no_authority;
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH: return TlsError::wrong_host;
    case X509_V_ERR_CERT_HAS_EXPIRED:
    case X509_V_ERR_CERT_NOT_YET_VALID: return TlsError::out_of_date;
    default: return TlsError::bad_certificate;
  }
}

}  // namespace inarow
