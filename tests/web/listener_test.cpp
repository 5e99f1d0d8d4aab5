#include <gmock/gmock.h>

#include <atomic>
#include <latch>

#include "server/http/http_listener.hpp"
#include "tests/web/http_client.hpp"

namespace inarow::test {
namespace {

using server::HttpRequest;
using server::plain_text;
using testing::HasSubstr;

/// `/slow` is answered once `release` is called, and has room for two. `/quick` has a lane too.
class Http : public testing::Test {
 protected:
  ~Http() override { release(); }

  void listen(const server::HttpLimits& limits = {.step_time = std::chrono::minutes{2}}) {
    const auto echo = [](const HttpRequest& request) {
      if (request.path == "/throw") throw std::runtime_error("a secret");
      if (request.path == "/large") return plain_text(200, std::string(16 << 20, 'x'));
      return plain_text(200, request.path + " " + request.parameter("q"));
    };
    const auto slow = [this, echo](const HttpRequest& request) {
      if (!entered_.exchange(true)) started.count_down();
      gate_.wait();
      return echo(request);
    };
    listener.emplace(server::HttpSite{.options = {.listen = {.port = 0}},
                                      .lanes = {{"/slow", slow_room, slow}, {"/quick", 2, echo}},
                                      .otherwise = echo,
                                      .limits = limits});
  }

  void release() {
    if (!std::exchange(released_, true)) gate_.count_down();
  }

  HttpReply send(const std::string& bytes) { return send_to(listener->address(), bytes); }
  HttpReply get(const std::string& target) { return send(request_for(target)); }

  RawSocket& open(const std::string& bytes, const char* from = nullptr) {
    RawSocket& socket = sockets_.emplace_back(listener->address().server(), from);
    socket.send(bytes);
    return socket;
  }

  std::latch started{1};
  int slow_room = 2;

 private:
  std::atomic<bool> entered_ = false;
  bool released_ = false;
  std::latch gate_{1};
  std::deque<RawSocket> sockets_;

 protected:
  std::optional<server::HttpListener> listener;
};

TEST_F(Http, EscapesAreDecodedAndTheConnectionEndsWithTheAnswer) {
  listen();
  const HttpReply reply = get("/quick/a+b%C3%A9?q=1+2%263");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.body, "/quick/a+bé 1 2&3\n");
  EXPECT_THAT(reply.head, HasSubstr("Connection: close"));
}

TEST_F(Http, AClientThatHasClosedItsHalfGetsAllOfALargeAnswer) {
  listen();
  const RawSocket& socket = open(request_for("/large"));
  socket.close_our_half();
  EXPECT_EQ(reply_on(socket).body.size(), (16U << 20U) + 1);
}

TEST_F(Http, ATargetMayBeWrittenInAnyOfItsForms) {
  listen();
  EXPECT_EQ(get("/quick/a/").body, "/quick/a \n");
  EXPECT_EQ(get("/quick?q=what?&r=%").body, "/quick what?\n");
  EXPECT_EQ(get("http://localhost:80/quick?q=%4").body, "/quick %4\n");
  EXPECT_EQ(get("http://localhost").body, "/ \n");
  EXPECT_EQ(send("GET /quick HTTP/1.0\n\n").body, "/quick \n");
}

TEST_F(Http, ARequestMayComeAByteAtATime) {
  listen();
  const RawSocket& socket = open("");
  for (const char byte : request_for("/quick")) {
    socket.send({&byte, 1});
    // By the time that this is answered, the byte has been read on its own.
    if (byte == '\r' || byte == '\n') get("/");
  }
  EXPECT_EQ(reply_on(socket).body, "/quick \n");
}

TEST_F(Http, HeadHasNoBodyAndOtherMethodsAreRefusedWithoutWaitingForOne) {
  listen();
  const HttpReply head = send("HEAD /quick HTTP/1.1\r\n\r\n");
  EXPECT_EQ(head.status, 200);
  EXPECT_EQ(head.body, "");
  const HttpReply post = send("POST /quick HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n");
  EXPECT_EQ(post.status, 405);
  EXPECT_THAT(post.head, HasSubstr("Allow: GET, HEAD"));
}

TEST_F(Http, AMalformedOrOversizedRequestIsRefused) {
  listen();
  EXPECT_EQ(send("hello\r\n\r\n").status, 400);
  EXPECT_EQ(send("\r\n\r\n").status, 400);
  EXPECT_EQ(send("\x06\x08\x01").status, 400) << "a game client, which sends no line end";
  EXPECT_EQ(get("/" + std::string(2000, 'x')).status, 200);
  EXPECT_EQ(send("GET /" + std::string(2100, 'x')).status, 414);
  std::string head = "GET / HTTP/1.1\r\n";
  while (head.size() < 16000) head += "A: b\r\n";
  EXPECT_EQ(send(head + "\r\n").status, 200);
  EXPECT_EQ(send(head + "A: " + std::string(400, 'b')).status, 431);
}

TEST_F(Http, RangesAndCompressionAreNotOffered) {
  listen();
  const HttpReply reply =
      send("GET /whole HTTP/1.1\r\nRange: bytes=0-,0-,0-\r\nAccept-Encoding: br\r\n\r\n");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.body, "/whole \n");
}

TEST_F(Http, AFailureIsA500ThatRevealsNothing) {
  listen();
  const HttpReply reply = get("/throw");
  EXPECT_EQ(reply.status, 500);
  EXPECT_THAT(reply.head + reply.body, Not(HasSubstr("a secret")));
}

TEST_F(Http, AnUnfinishedRequestRunsOutOfTime) {
  listen({.step_time = Millis{500}});
  EXPECT_EQ(send("GET / HTTP/1.1\r\nHost: lo").status, 408);
}

TEST_F(Http, AnAnswerThatDoesNotComeIsA503) {
  listen({.step_time = Millis{2000}});
  EXPECT_THAT(get("/slow").body, HasSubstr("the answer took too long"));
}

TEST_F(Http, InAFullLaneTheAddressWithTheMostGivesWay) {
  slow_room = 4;
  listen();
  open(request_for("/slow"));
  started.wait();
  std::vector<const RawSocket*> crowd;
  for (int i = 0; i < 3; ++i) {
    crowd.push_back(&open(request_for("/slow")));
    get("/");
  }
  const RawSocket& stranger = open(request_for("/slow"), "127.0.0.2");
  EXPECT_EQ(reply_on(*crowd.back()).status, 503);
  release();
  EXPECT_EQ(reply_on(stranger).status, 200);
}

TEST_F(Http, AFullLaneTurnsItsOwnRequestsAwayAndNoOthers) {
  listen();
  const RawSocket& running = open(request_for("/slow/1"));
  started.wait();
  const RawSocket& queued = open(request_for("/slow/2"));
  EXPECT_EQ(get("/quick").status, 200);
  EXPECT_EQ(get("/slow/3").status, 503);
  EXPECT_EQ(get("/").status, 200);
  release();
  EXPECT_EQ(reply_on(running).body, "/slow/1 \n");
  EXPECT_EQ(reply_on(queued).body, "/slow/2 \n");
  EXPECT_EQ(get("/slow/4").status, 200);
}

TEST_F(Http, AnIdleConnectionGivesWayButOneThatAwaitsItsAnswerDoesNot) {
  listen({.connections = 8, .step_time = std::chrono::minutes{2}});
  const RawSocket& waiting = open(request_for("/slow"));
  started.wait();
  const RawSocket& oldest_idle = open("");
  for (int idle = 0; idle < 20; ++idle) open("");
  EXPECT_EQ(get("/quick").status, 200);
  EXPECT_EQ(oldest_idle.read_some(), "");
  release();
  EXPECT_EQ(reply_on(waiting).status, 200);
}

TEST_F(Http, StoppingDoesNotWaitForClients) {
  listen();
  const RawSocket& unfinished = open("GET / HT");
  get("/");
  const Instant before = EventLoop::now();
  listener.reset();
  EXPECT_LT(EventLoop::now() - before, std::chrono::minutes{1});
  EXPECT_EQ(unfinished.read_some(), "");
}

}  // namespace
}  // namespace inarow::test
