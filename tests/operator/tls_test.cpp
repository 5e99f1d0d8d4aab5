#include <fmt/format.h>
#include <openssl/ssl.h>

#include "common/protocol/requests.hpp"
#include "tests/e2e/raw_socket.hpp"
#include "tests/operator/authority.hpp"
#include "tests/operator/operated.hpp"
#include "tests/operator/tls_client.hpp"

namespace inarow::test {
namespace {

class Tls : public Operated {
 protected:
  std::string without_fingerprint() const { return "tls://" + served().endpoint(); }

  /// Expects a visit to be refused, and `server` never to have heard the visitor's hello.
  std::string refusal(Process& server, const std::string& where) {
    const std::string said = complaint({"inarow", "join", where, "--name", "stranger"});
    stop(server);
    EXPECT_THAT(server.errors(), Not(HasSubstr("stranger")));
    return said;
  }

  /// Another server, with another certificate, on the port of the last.
  Process& serve_impostor() {
    std::filesystem::remove_all(folder / "data");
    address = without_fingerprint();
    return serve();
  }

  bool handshake_succeeds(int version) const {
    const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    SSL_CTX_set_security_level(context.get(), 0);
    SSL_CTX_set_min_proto_version(context.get(), version);
    SSL_CTX_set_max_proto_version(context.get(), version);
    const std::shared_ptr<BIO> link(BIO_new_ssl_connect(context.get()), BIO_free_all);
    BIO_set_conn_hostname(link.get(), served().endpoint().c_str());
    return BIO_do_handshake(link.get()) == 1;
  }
};

TEST_F(Tls, AServerKeepsItsOwnCertificateAndPrintsTheFingerprint) {
  Process& server = serve();
  EXPECT_THAT(address, MatchesRegex("tls://[0-9a-z]{20}@127.0.0.1:[0-9]+"));
  EXPECT_TRUE(is_private_file(folder / "data/tls.pem"));
  auto [ann, bo] = seat_two();
  ann.type("1\n2\n3\n");
  bo.type("4\n5\n");
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_EQ(story_of(bo.output()), "start 1 2 3 4 5 A line");
  stop(server);
  EXPECT_THAT(server.errors(), Not(HasSubstr("warning")));

  const std::string first = std::exchange(address, without_fingerprint());
  serve();
  EXPECT_EQ(address, first);
}

TEST_F(Tls, TheFingerprintIsRememberedAndTheTokenFollowsIt) {
  serve();
  run({"inarow", "join", address, "--name", "ann"});
  run({"inarow", "join", without_fingerprint(), "--name", "ann"});
  run({"inarow", "join", served().with_host("localhost").server(), "--name", "ann"});
  EXPECT_TRUE(is_private_file(folder / ("user/tokens/" + served().fingerprint + "/ann.token")));
}

TEST_F(Tls, AWrongFingerprintIsRefusedAndNotRemembered) {
  Process& server = serve();
  run({"inarow", "scores", address});
  const std::string wrong = "tls://00000000000000000000@" + served().endpoint();
  EXPECT_THAT(complaint({"inarow-bot", "play", wrong, "--name", "stranger"}),
              HasSubstr("does not match the fingerprint"));
  run({"inarow", "scores", without_fingerprint()});
  EXPECT_THAT(refusal(server, wrong), HasSubstr("does not match the fingerprint"));
}

TEST_F(Tls, ASelfSignedCertificateIsRefusedWithoutItsFingerprint) {
  Process& server = serve();
  EXPECT_THAT(refusal(server, without_fingerprint()),
              ContainsRegex("no trusted authority.*tls://FINGERPRINT@"));
}

TEST_F(Tls, AChangedCertificateIsRefusedUntilItsFingerprintIsGiven) {
  Process& first = serve();
  run({"inarow", "scores", address});
  stop(first);
  Process& second = serve_impostor();
  EXPECT_THAT(refusal(second, without_fingerprint()), HasSubstr("changed since your last visit"));
  serve();
  run({"inarow", "scores", address});
  run({"inarow", "scores", without_fingerprint()});
}

TEST_F(Tls, AChangedCertificateIsRefusedOnReconnection) {
  Process& first = serve();
  Process& bot = start_bot("stranger", {});
  bot.await_error("waiting");
  stop(first);
  Process& second = serve_impostor();
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.errors(), HasSubstr("does not match the fingerprint"));
  stop(second);
  EXPECT_THAT(second.errors(), Not(HasSubstr("stranger")));
}

TEST_F(Tls, APlainClientIsToldThatThePortSpeaksTls) {
  Process& server = serve();
  EXPECT_THAT(refusal(server, served().endpoint()), HasSubstr("speaks TLS only"));
}

TEST_F(Tls, AClientSaysThatAPlainPortDoesNotSpeakIt) {
  address = "127.0.0.1:0";
  Process& server = serve();
  EXPECT_THAT(refusal(server, "tls://" + address),
              HasSubstr("does not speak TLS. If it is a plain inarow server, use " + address));
  EXPECT_THAT(server.errors(), Not(HasSubstr("warning")));
}

TEST_F(Tls, APlainListenerBeyondLoopbackGetsAWarning) {
  address = "0.0.0.0:0";
  EXPECT_THAT(serve().await_error("warning"), HasSubstr("is not encrypted"));
}

TEST_F(Tls, VersionsBeforeOnePointTwoAreRefused) {
  serve();
  EXPECT_TRUE(handshake_succeeds(TLS1_3_VERSION));
  EXPECT_TRUE(handshake_succeeds(TLS1_2_VERSION));
  EXPECT_FALSE(handshake_succeeds(TLS1_1_VERSION));
}

TEST_F(Tls, AHandshakeThatStallsOrIsGarbledIsClosed) {
  Process& server = serve({"--hello-time", "100ms"});
  const RawSocket silent(served().endpoint());
  const RawSocket stalled(served().endpoint());
  const RawSocket garbled(served().endpoint());
  stalled.send("\x16\x03\x01\x02");
  garbled.send(std::string("\x16\x03\x01\x00\x04\xff\x00\x00\x00", 9));
  EXPECT_EQ(silent.read_some(), "");
  EXPECT_EQ(stalled.read_some(), "");
  while (!garbled.read_some().empty()) continue;
  stop(server);
  EXPECT_THAT(server.errors(), HasSubstr("no hello within 100ms"));
}

TEST_F(Tls, AnUnfinishedHandshakeCountsAgainstTheLimits) {
  Process& server = serve({"--max-per-address", "1", "--hello-time", "10m"});
  const RawSocket silent(served().endpoint());
  EXPECT_THAT(refusal(server, address), HasSubstr("already has 1 connections"));
}

TEST_F(Tls, TheLastMessageOfAClientThatClosesAsJavaDoesIsServed) {
  Process& server = serve();
  TlsClient client(served().endpoint(), TLS1_3_VERSION);
  client.write(framed(hello("duke")));
  client.write_user_canceled();
  client.write_goodbye();
  client.send();
  client.read_to_the_end();
  stop(server);
  EXPECT_THAT(server.errors(), HasSubstr("duke"));
}

TEST_F(Operated, AProxysHeaderIsBelievedOnlyFromANamedProxy) {
  const std::string header = "PROXY TCP4 192.0.2.7 10.0.0.1 56324 7878\r\n";
  address = "127.0.0.1:0";
  serve({"--proxy-protocol", "127.0.0.2"});
  run({"inarow-server", "admin", "--data", folder / "data", "ban", "192.0.2.7"});
  const auto answer = [this](const char* from, const std::string& before) {
    RawSocket socket(address, from);
    v1::ClientMessage request = hello("ann");
    request.set_request_id(1);
    socket.send(before + framed(request) + std::string(100, '\0'));
    return socket.answer();
  };
  EXPECT_EQ(answer("127.0.0.2", header).error().code(), v1::ERROR_CODE_BANNED);
  EXPECT_EQ(answer("127.0.0.3", header).goodbye().code(), v1::ERROR_CODE_BAD_FRAME);
  EXPECT_TRUE(RawSocket(address, "127.0.0.2").ask(hello("bo")).has_welcome());
  EXPECT_EQ(answer("127.0.0.2", "PROXY nonsense\r\n").body_case(), v1::ServerMessage::BODY_NOT_SET);
}

TEST_F(Tls, ItWorksOverIpv6) {
  if (!has_ipv6()) GTEST_SKIP() << "there is no ::1";
  address = "tls://[::1]:0";
  serve();
  EXPECT_THAT(address, HasSubstr("@[::1]:"));
  run({"inarow", "join", address, "--name", "ann"});
  run({"inarow", "join", without_fingerprint(), "--name", "ann"});
}

TEST_F(Tls, ADamagedOwnCertificateStopsTheStartAndIsLeftAlone) {
  stop(serve());
  std::ofstream(folder / "data/tls.pem") << "damaged";
  EXPECT_THAT(complaint({"inarow-server", "--listen", address, "--data", folder / "data"}),
              ContainsRegex("tls.pem.*Restore it"));
  EXPECT_EQ(contents_of(folder / "data/tls.pem"), "damaged");
}

/// The server has its certificate from an authority that the clients trust.
class Certified : public Tls {
 protected:
  Certified() {
    authority.write_root(folder / "root.pem");
    setenv("SSL_CERT_FILE", (folder / "root.pem").c_str(), 1);
  }
  ~Certified() override { unsetenv("SSL_CERT_FILE"); }

  Process& serve_certified() { return serve({"--cert", chain, "--key-file", key}); }

  Words check_config() const {
    return {"inarow-server", "--check-config", "--listen", address, "--cert",
            chain,           "--key-file",     key};
  }

  Authority authority;
  std::string chain = folder / "chain.pem";
  std::string key = folder / "key.pem";
};

TEST_F(Certified, ClientsCheckTheChainAndTheHostName) {
  authority.issue("DNS:localhost", chain, key);
  address = "tls://localhost:0";
  Process& server = serve_certified();
  EXPECT_THAT(address, MatchesRegex("tls://localhost:[0-9]+"));
  EXPECT_FALSE(std::filesystem::exists(folder / "data/tls.pem"));
  run({"inarow", "join", address, "--name", "ann"});
  stop(server);

  authority.issue("DNS:other.invalid,IP:127.0.0.2", chain, key);
  EXPECT_THAT(refusal(serve_certified(), address), HasSubstr("for another host name"));
  address = served().with_host("127.0.0.1").server();
  EXPECT_THAT(refusal(serve_certified(), address), HasSubstr("for another host name"));
}

TEST_F(Certified, AClientThatHasClosedItsHalfIsAnsweredOnBothPorts) {
  authority.issue("IP:127.0.0.1", chain, key);
  Process& server = serve({"--cert", chain, "--key-file", key, "--http", "https://127.0.0.1:0"});
  const std::string line = server.await("http on ");
  const std::string page = line.substr(line.find("127."));
  for (const int version : {TLS1_3_VERSION, TLS1_2_VERSION}) {
    for (const auto& [in_tls, in_tcp] : {std::pair(true, false), {false, true}, {true, true}}) {
      SCOPED_TRACE(testing::Message() << version << " in TLS " << in_tls << " in TCP " << in_tcp);
      const auto answer = [version, ends = std::pair(in_tls, in_tcp)](const std::string& endpoint,
                                                                      const std::string& request) {
        const TlsClient client(endpoint, version);
        client.write(request);
        if (ends.first) client.write_goodbye();
        client.send();
        if (ends.second) client.close_our_half();
        return client.read_to_the_end();
      };
      EXPECT_THAT(answer(page, "GET /api/v1/rulesets HTTP/1.0\r\n\r\n"), HasSubstr(" 200 OK"));
      EXPECT_THAT(answer(served().endpoint(), framed(hello())), HasSubstr("gravity"))
          << "a welcome names the rules";
      const std::string name = fmt::format("new-{}-{}-{}", version, in_tls, in_tcp);
      EXPECT_THAT(
          answer(served().endpoint(), framed(hello(name)) + framed(requests::history("nobody"))),
          testing::AllOf(HasSubstr(name), HasSubstr("nobody here is called")))
          << "these wait for a commit, and for a read";
    }
  }
}

TEST_F(Certified, AnUnknownAuthorityIsRefused) {
  Authority().issue("IP:127.0.0.1", chain, key);
  Process& server = serve_certified();
  EXPECT_THAT(refusal(server, address), ContainsRegex("refusing tls://.*certificate"));
}

TEST_F(Certified, AnExpiredCertificateIsRefused) {
  authority.issue("IP:127.0.0.1", chain, key, -1);
  EXPECT_THAT(complaint(check_config()), HasSubstr("chain.pem: the certificate expired on"));
  Process& server = serve_certified();
  EXPECT_THAT(refusal(server, address), HasSubstr("has expired"));
  EXPECT_THAT(server.errors(), HasSubstr("warning the certificate expired on"));
}

TEST_F(Certified, SighupTakesUpAGoodCertificateOnlyAndDisturbsNoGame) {
  authority.issue("IP:127.0.0.1", chain, key);
  Process& server = serve_certified();
  const auto pinned_by = [&](const std::string& line) {
    return "tls://" + line.substr(line.rfind(' ') + 1) + "@" + served().endpoint();
  };
  const std::string first = pinned_by(server.await_error("fingerprint is"));
  auto [ann, bo] = seat_two();

  authority.issue("IP:127.0.0.1", chain, folder / "mislaid.pem");
  server.signal(SIGHUP);
  EXPECT_THAT(server.await_error("keeping the old"), HasSubstr("does not belong"));
  authority.issue("IP:127.0.0.1", chain, key, -1);
  server.signal(SIGHUP);
  EXPECT_THAT(server.await_error("keeping the old", 2), HasSubstr("expired"));
  run({"inarow", "scores", first});

  authority.issue("IP:127.0.0.1", chain, key);
  server.signal(SIGHUP);
  run({"inarow", "scores", pinned_by(server.await_error("reloaded"))});
  EXPECT_THAT(complaint({"inarow", "scores", first}), HasSubstr("does not match"));
  EXPECT_EQ(feed({"inarow", "scores", address}, "", "cy").wait(), 0);

  ann.type("resign\n");
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_THAT(bo.errors(), Not(HasSubstr("Reconnect")));
}

TEST_F(Certified, FilesThatCannotBeUsedAreNamed) {
  EXPECT_THAT(complaint(check_config()), HasSubstr(key + ": no such file"));
  authority.issue("IP:127.0.0.1", chain, key);
  EXPECT_EQ(run(check_config()), "the configuration is valid\n");
  std::ofstream(chain) << "not a certificate";
  EXPECT_THAT(complaint(check_config()), HasSubstr(chain + ": the file holds none in PEM form"));
  std::ofstream(key) << "not a key";
  EXPECT_THAT(complaint(check_config()), HasSubstr(key + ": the file holds none in PEM form"));
}

}  // namespace
}  // namespace inarow::test
