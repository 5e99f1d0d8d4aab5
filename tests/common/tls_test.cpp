#include <gtest/gtest.h>
#include <openssl/ssl.h>

#include "common/io/certificate.hpp"
#include "common/io/tls_engine.hpp"

namespace inarow {
namespace {

using Status = TlsEngine::Status;

/// OpenSSL's own client against a server's end.
class TlsPair {
 public:
  explicit TlsPair(const Certificate& certificate, const std::function<void(SSL*)>& set_up = {}) {
    SSL_set_bio(client.get(), to_client_, from_client_);
    SSL_set_connect_state(client.get());
    if (set_up) set_up(client.get());
    TlsState state(SSL_new(certificate.context()), SSL_free);
    SSL_set_accept_state(state.get());
    server = std::make_unique<TlsEngine>(std::move(state));
    std::string out;
    for (auto progress = TlsEngine::Progress::more; progress != TlsEngine::Progress::done;) {
      SSL_do_handshake(client.get());
      const std::string sent = from_client();
      std::string_view rest = sent;
      out.clear();
      progress = server->shake_hands(rest, out);
      if (progress == TlsEngine::Progress::failed) throw std::runtime_error("no handshake");
      client_hears(out);
    }
  }

  std::string from_client() const {
    std::string bytes(BIO_pending(from_client_), '\0');
    BIO_read(from_client_, bytes.data(), static_cast<int>(bytes.size()));
    return bytes;
  }

  std::string client_says(const std::string& text) const {
    SSL_write(client.get(), text.data(), static_cast<int>(text.size()));
    return from_client();
  }

  std::string client_hears(const std::string& bytes) const {
    BIO_write(to_client_, bytes.data(), static_cast<int>(bytes.size()));
    std::string text;
    std::array<char, 4096> piece{};
    for (int size = 0; (size = SSL_read(client.get(), piece.data(), piece.size())) > 0;) {
      text.append(piece.data(), size);
    }
    return text;
  }

  /// To the server, in pieces of that size, and back.
  std::string echo(const std::string& text, std::size_t piece = 1000) const {
    const std::string bytes = client_says(text);
    std::string heard;
    std::string out;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      EXPECT_EQ(server->open(bytes.substr(at, piece), heard, out), Status::open);
    }
    EXPECT_TRUE(server->seal(heard, out));
    return client_hears(out);
  }

  /// Expects that the server gets no text from them.
  Status server_hears(const std::string& bytes) const {
    std::string text;
    std::string out;
    const Status status = server->open(bytes, text, out);
    EXPECT_EQ(text, "");
    return status;
  }

  TlsTicket ticket() const {
    return {SSL_SESSION_dup(SSL_get0_session(client.get())), SSL_SESSION_free};
  }

  std::shared_ptr<SSL_CTX> context{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  TlsState client{SSL_new(context.get()), SSL_free};
  std::unique_ptr<TlsEngine> server;

 private:
  BIO* to_client_ = BIO_new(BIO_s_mem());
  BIO* from_client_ = BIO_new(BIO_s_mem());
};

class TlsServer : public testing::Test {
 protected:
  std::string pem = Certificate::make_self_signed();
  Certificate certificate = Certificate::parse(pem).value();
};

TEST_F(TlsServer, CarriesTextOfAnySizeInEverySuite) {
  for (const char* suite :
       {"TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256"}) {
    const TlsPair pair(certificate, [suite](SSL* client) { SSL_set_ciphersuites(client, suite); });
    for (const std::size_t size : {1U, 16383U, 16384U, 16385U, 100'000U}) {
      const std::string text = std::string(size - 1, 'x') + '\0';
      EXPECT_TRUE(pair.echo(text) == text) << suite << ' ' << size;
    }
    for (int record = 0; record < 300; ++record) ASSERT_EQ(pair.echo("move", 1), "move");
  }
}

TEST_F(TlsServer, TakesPaddingAndChangesOfKey) {
  const TlsPair pair(certificate, [](SSL* client) { SSL_set_block_padding(client, 512); });
  for (const int kind : {SSL_KEY_UPDATE_REQUESTED, SSL_KEY_UPDATE_NOT_REQUESTED}) {
    ASSERT_EQ(SSL_key_update(pair.client.get(), kind), 1);
    EXPECT_EQ(pair.echo("one"), "one");
    EXPECT_EQ(pair.echo("two"), "two");
  }
}

TEST_F(TlsServer, RefusesARecordThatIsChangedRepeatedSkippedOrTooLong) {
  for (std::size_t at = 0; at < 26; ++at) {
    const TlsPair pair(certificate);
    std::string record = pair.client_says("move");
    record.at(at) ^= 1;
    // The length may have grown, and the rest is then waited for.
    EXPECT_EQ(pair.server_hears(record + std::string(300, 'x')), Status::broken) << at;
  }
  const TlsPair repeated(certificate);
  const std::string record = repeated.client_says("move");
  std::string text;
  std::string out;
  EXPECT_EQ(repeated.server->open(record + record, text, out), Status::broken);
  EXPECT_EQ(text, "move");

  const TlsPair skipped(certificate);
  skipped.client_says("lost");
  EXPECT_EQ(skipped.server_hears(skipped.client_says("move")), Status::broken);
  EXPECT_EQ(TlsPair(certificate).server_hears("\x17\x03\x03\xFF\xFF"), Status::broken);
  EXPECT_EQ(TlsPair(certificate).server_hears({"\x17\x03\x03\0\0", 5}), Status::broken);
}

TEST_F(TlsServer, RefusesEndlessChangesOfKey) {
  const TlsPair pair(certificate);
  std::string bytes;
  for (int change = 0; change < 40; ++change) {
    SSL_key_update(pair.client.get(), SSL_KEY_UPDATE_NOT_REQUESTED);
    bytes += pair.client_says("x");
  }
  std::string text;
  std::string out;
  EXPECT_EQ(pair.server->open(bytes, text, out), Status::broken);
  EXPECT_EQ(text.size(), 32U);
}

TEST_F(TlsServer, SaysAndHearsGoodbye) {
  const TlsPair pair(certificate);
  std::string goodbye;
  pair.server->close(goodbye);
  pair.client_hears(goodbye);
  EXPECT_EQ(SSL_shutdown(pair.client.get()), 1);
  EXPECT_EQ(pair.server_hears(pair.from_client()), Status::closed);
}

TEST_F(TlsServer, TakesAnOlderVersionAndSmallRecords) {
  const TlsPair old(certificate,
                    [](SSL* client) { SSL_set_max_proto_version(client, TLS1_2_VERSION); });
  const TlsPair small(certificate, [](SSL* client) {
    SSL_set_tlsext_max_fragment_length(client, TLSEXT_max_fragment_length_512);
  });
  const std::string text(5000, 'x');
  for (const TlsPair* pair : {&old, &small}) {
    EXPECT_TRUE(pair->echo(text) == text);
  }
  EXPECT_EQ(SSL_SESSION_has_ticket(old.ticket().get()), 0) << "it would hold the session's keys";
}

TEST_F(TlsServer, ResumesASessionWhereverTheCertificateIsTheSame) {
  const TlsTicket ticket = TlsPair(certificate).ticket();
  const auto resumes = [&ticket](const std::string& text) {
    const TlsPair pair(Certificate::parse(text).value(),
                       [&ticket](SSL* client) { SSL_set_session(client, ticket.get()); });
    EXPECT_EQ(pair.echo("move"), "move");
    const bool resumed = SSL_session_reused(pair.client.get()) == 1;
    SSL_shutdown(pair.client.get());
    return resumed;
  };
  EXPECT_TRUE(resumes(pem));
  EXPECT_FALSE(resumes(Certificate::make_self_signed()));
}

TEST_F(TlsServer, OurOwnClientComesBackWithoutTheCertificateBeingSent) {
  const Address server{.tls = true, .fingerprint = certificate.fingerprint()};
  TlsTicket ticket;
  const auto visit = [&] {
    TlsEngine client(client_state_for(server, ticket));
    TlsState state(SSL_new(certificate.context()), SSL_free);
    SSL_set_accept_state(state.get());
    const SSL* const accepted = state.get();
    TlsEngine engine(std::move(state));
    std::string bytes;
    for (TlsEngine* end : {&client, &engine, &client, &engine}) {
      const std::string heard = std::exchange(bytes, {});
      std::string_view rest = heard;
      EXPECT_NE(end->shake_hands(rest, bytes), TlsEngine::Progress::failed);
    }
    std::string nothing;
    client.open(bytes, nothing, nothing);
    ticket = client.ticket();
    return SSL_session_reused(accepted) == 1;
  };
  EXPECT_FALSE(visit());
  EXPECT_TRUE(visit());
  EXPECT_TRUE(visit());
}

}  // namespace
}  // namespace inarow
