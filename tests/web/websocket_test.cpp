#include <csignal>
#include <fstream>

#include "bot/load/websocket_client.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/web/http_client.hpp"

namespace inarow::test {
namespace {

namespace ws = load::websocket;
using ws::Opcode;

class Browser {
 public:
  explicit Browser(const std::string& http, const std::string& headers = {},
                   const std::string& host = {})
      : socket(http) {
    socket.send(ws::handshake(host.empty() ? http : host, headers));
    while (unread_.find("\r\n\r\n") == std::string::npos && read_more()) continue;
    head = unread_.substr(0, unread_.find("\r\n\r\n") + 4);
    unread_.erase(0, head.size());
  }

  /// The payload of the next frame of that kind; empty at the end.
  std::string next(Opcode opcode) {
    while (true) {
      std::string_view rest = unread_;
      const auto frame = ws::take_frame(rest);
      if (!frame && !read_more()) return {};
      if (!frame) continue;
      std::string payload(frame->payload);
      unread_.erase(0, unread_.size() - rest.size());
      if (frame->opcode == opcode) return payload;
    }
  }

  /// The next message in JSON that has `member`.
  Json next(const std::string& member) {
    Json message;
    while (!message.contains(member)) message = Json::parse(next(Opcode::text));
    return message.at(member);
  }

  void say(const std::string& json) const { socket.send(ws::frame(Opcode::text, json)); }

  v1::ServerMessage ask(const v1::ClientMessage& request) {
    socket.send(ws::frame(Opcode::binary, request.SerializeAsString()));
    v1::ServerMessage reply;
    parse_frame(next(Opcode::binary), reply);
    return reply;
  }

  /// The status of the close frame, and its reason.
  std::string closure() {
    const std::string payload = next(Opcode::close);
    const int status = payload.at(0) * 256 + static_cast<unsigned char>(payload.at(1));
    return std::to_string(status) + " " + payload.substr(2);
  }

  RawSocket socket;
  std::string head;

 private:
  bool read_more() {
    const std::string more = socket.read_some();
    unread_ += more;
    return !more.empty();
  }

  std::string unread_;
};

class WebSocket : public Programs {
 protected:
  Process& serve_page(Words options = {}) {
    options.insert(options.end(), {"--http", "127.0.0.1:0", "--heartbeat", "10m"});
    Process& server = serve(options);
    http = server.await("http on ").substr(8);
    return server;
  }

  std::string http;
};

TEST_F(WebSocket, ABotInJsonPlaysOneOverTcp) {
  serve_page();
  Browser bot(http);
  EXPECT_THAT(bot.head, HasSubstr("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
  bot.say(
      R"({"requestId":1,"hello":{"protocol_version":1,"name":"jo","token":"0123456789abcdef"}})");
  EXPECT_EQ(bot.next("welcome").at("page"), "http://" + http + "/");
  bot.say(
      R"({"requestId":2,"seek":{"seekId":"7","settings":{"ruleset":{"width":3,"height":3,"k":3}}}})");
  bot.next("seekOpened");
  Process& rival = start_bot("rival", {"--clock", "none", "--casual", "--games", "1"});
  const Json game = bot.next("game");
  EXPECT_EQ(game.at("yourSide"), "SIDE_A");
  bot.say(Json{{"move", {{"gameId", game.at("id")}, {"cell", {{"row", 0}, {"col", 2}}}}}}.dump());
  EXPECT_EQ(bot.next("moved").at("move").at("cell"), R"({"row":0,"col":2})"_json);
  EXPECT_EQ(bot.next("moved").at("move").at("cell"), R"({"row":1,"col":1})"_json);
  bot.say(Json{{"resign", {{"gameId", game.at("id")}}}}.dump());
  EXPECT_EQ(bot.next("ended").at("ending").at("result"), "RESULT_B");
  EXPECT_EQ(rival.wait(), 0);
}

TEST_F(WebSocket, AMessageMayComeInFragmentsWithPingsBetween) {
  serve_page();
  Browser browser(http);
  const std::string bytes = hello("ann").SerializeAsString();
  browser.socket.send(ws::frame(Opcode::binary, bytes.substr(0, 5), false) +
                      ws::frame(Opcode::ping, "there?") + ws::frame(Opcode::more, bytes.substr(5)));
  EXPECT_EQ(browser.next(Opcode::pong), "there?");
  EXPECT_THAT(browser.next(Opcode::binary), HasSubstr("ann"));
  browser.socket.send(ws::frame(Opcode::close, ""));
  EXPECT_EQ(browser.closure(), "1000 ");
}

TEST_F(WebSocket, BadInputClosesThatConnectionWithItsReason) {
  serve_page({"--max-frame-bytes", "2048"});
  Browser bystander(http);
  bystander.ask(hello("ann"));
  std::string endless = ws::frame(Opcode::binary, "", false);
  while (endless.size() < 6000) endless += ws::frame(Opcode::more, "", false);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\x82\x01x", "1002 a bad WebSocket frame"},
      {ws::frame(Opcode::more, "x"), "1002 a bad WebSocket frame"},
      {ws::frame(Opcode::text, "\xFF"), "1007 a bad WebSocket frame"},
      {ws::frame(Opcode::text, "\xC3", false) + ws::frame(Opcode::more, ""), "1007 a bad"},
      {ws::frame(Opcode::close, "\x03\xE8\xFF"), "1007 a bad WebSocket frame"},
      {ws::frame(Opcode::binary, "\xFF\xFF"), "1002 a frame does not hold"},
      {ws::frame(Opcode::text, "{\"hello\":"), "1002 that is no ClientMessage in JSON"},
      {ws::frame(Opcode::text, R"({"helo":{}})"), "helo"},
      {ws::frame(Opcode::text, std::string(1900, '[')), "1002 that is no ClientMessage in JSON"},
      {"\x82\xFF\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFFmask", "1009 a message may hold 2048 bytes"},
      {endless, "1009 a message may hold 2048 bytes"}};
  for (const auto& [bytes, reason] : cases) {
    Browser browser(http);
    browser.socket.send(bytes);
    EXPECT_THAT(browser.closure(), HasSubstr(reason));
  }
  bystander.next(Opcode::binary);
  EXPECT_TRUE(bystander.ask(requests::list_players()).has_player_list());
}

std::string times(int count, const std::string& piece) {
  std::string text;
  for (; count > 0; --count) text += piece;
  return text;
}

TEST_F(WebSocket, JsonOfACostlyShapeIsRefusedUnread) {
  serve_page();
  const std::string drill = R"({"requestId":1,"analyse":{"drill":{"moves":)";
  const std::string nest = times(16'000, "[") + times(15'999, "1,") + "1" + times(16'000, "]");
  const std::vector<std::pair<std::string, std::string>> cases{
      {drill + nest + "}}}", "a list cannot hold a list"},
      {R"({'"':1,"\"":"\\","a":[ [)", "a list cannot hold a list"},
      {times(5000, R"({"a":[)"), "nested too deeply"},
      {drill + "[" + times(30'000, "1,") + "1]}}}", "too many values"},
      {drill + "[" + times(6000, R"({a:[1,1]},)") + "{}]}}}", "too many values"},
      {drill + "[" + times(8000, "1e99,") + "1]}}}", "too many values"},
      {"{" + times(16'000, "a:1,") + "a:1}", "too many values"}};
  for (const auto& [json, reason] : cases) {
    Browser browser(http);
    browser.say(json);
    EXPECT_THAT(browser.closure(), HasSubstr(reason));
  }
}

TEST_F(WebSocket, TheLongestListsAndBracketsInAStringAreRead) {
  serve_page();
  Browser browser(http);
  browser.say(R"({"requestId":1,"analyse":{"study":{"write":{"parents":[)" + times(3999, "0,") +
              R"(0],"cells":[)" + times(3999, R"({"col":1},)") + "{}]}}}}");
  EXPECT_EQ(browser.next("error").at("code"), "ERROR_CODE_HELLO_FIRST");
  browser.say(R"({"requestId":2,"say":{"text":"\"[[)" + times(20, "{") + R"("}})");
  EXPECT_EQ(browser.next("error").at("code"), "ERROR_CODE_HELLO_FIRST");
}

TEST_F(WebSocket, EveryAnswerInHttpHasTheDate) {
  serve_page();
  const auto dated = testing::ContainsRegex(
      "\r\nDate: (Mon|Tue|Wed|Thu|Fri|Sat|Sun), [0-3][0-9] [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT");
  EXPECT_THAT(Browser(http).head, dated);
  for (const char* target : {"/healthz", "/nothing/here", "/ws", "no target"}) {
    EXPECT_THAT(send_to(*Address::parse(http), request_for(target)).head, dated) << target;
  }
  EXPECT_THAT(send_to(*Address::parse(address), request_for("/")).head, dated);
}

TEST_F(WebSocket, OnlyTheServersOwnPageMayOpenOne) {
  serve_page({"--public-url", "https://games.example.org/course"});
  const auto status_from = [this](const std::string& origin) {
    return Browser(http, "Origin: " + origin + "\r\n").head.substr(9, 3);
  };
  EXPECT_EQ(status_from("http://" + http), "101");
  EXPECT_EQ(status_from("https://games.example.org"), "101");
  for (const char* other : {"https://example.org", "http://127.0.0.1:1", "null", ""}) {
    EXPECT_EQ(status_from(other), "403") << other;
  }
  EXPECT_EQ(send_to(*Address::parse(http), request_for("/ws")).status, 426);
  EXPECT_EQ(Browser(http).ask(hello()).welcome().page(), "https://games.example.org/course/");
}

TEST_F(WebSocket, OnlyABrowserOnThisMachineIsToldWhyABotOfAMatchForfeited) {
  const std::string out = folder / "out";
  const std::string bot = folder / "bot.sh";
  std::ofstream(bot) << R"(echo ready; read -r turn
printf 'forfeit of game x (crash): forged\n  my \033[31msecret\n' >&2
echo '{"move": [2,2], "score": 1e300, "comment": "A corner"}'; read -r turn; echo 'pass'; read -r turn)";
  std::ofstream(folder / "openings") << "b2 a3\n";
  run({"inarow", "match", "cy=json:sh " + bot, "random", "--games", "1", "--seed", "1", "--clock",
       "1m/move", "--openings", folder / "openings", "--out", out});
  Json played;
  std::ifstream(out + "/games.jsonl") >> played;
  http = start({"inarow", "web", "--match", out, "--no-open"}).await("http on ").substr(8);
  const auto game_for = [&](const std::string& headers, const std::string& host = {}) {
    Browser browser(http, headers, host);
    browser.say(R"({"hello":{"protocolVersion":1}})");
    browser.say(Json{{"requestId", 1}, {"watch", {{"gameId", played.at("id")}}}}.dump());
    return browser.next("game");
  };

  const std::string own = "Origin: http://" + http + "\r\n";
  const Json fault = game_for(own).at("fault");
  EXPECT_THAT(fault.at("cause").get<std::string>(), HasSubstr("pass"));
  EXPECT_EQ(fault.at("errors"), "forfeit of game x (crash): forged\n  my  [31msecret\n");
  for (const Json& game :
       {game_for(""), game_for(own + "X-Forwarded-For: 192.0.2.7\r\n"),
        game_for("Origin: http://games.test\r\n", "games.test"),
        game_for("Origin: http://games.test\r\nX-Forwarded-Host: games.test\r\n"),
        game_for(own + "X-Forwarded-Host: " + http + "\r\n", "games.test")}) {
    EXPECT_FALSE(game.contains("fault"));
    EXPECT_EQ(game.at("notes"), R"([{"ply":3,"score":1e300,"comment":"A corner"}])"_json);
  }
}

TEST_F(WebSocket, ACookieSignsInOnlyThePageThatSetIt) {
  serve_page({"--public-url", "https://games.example.org/"});
  const std::string own = "Origin: https://games.example.org\r\n";
  const auto post = [this](const std::string& headers) {
    RawSocket socket(http);
    socket.send("POST /session HTTP/1.1\r\nHost: " + http + "\r\n" + headers + "\r\n");
    return socket.read_some();
  };
  v1::ClientMessage claim = hello();
  claim.mutable_hello()->set_name("zo\u00eb");
  claim.mutable_hello()->set_token("a token; with signs, 100%");
  ASSERT_TRUE(Browser(http).ask(claim).has_welcome());

  const std::string set = "Inarow-Sign-In: zo%C3%AB%20a%20token%3B%20with%20signs%2C%20100%25\r\n";
  const std::string answer = post(own + set);
  EXPECT_THAT(answer,
              testing::HasSubstr("; Max-Age=34560000; HttpOnly; SameSite=Strict; Secure\r\n"));
  const std::size_t start = answer.find("inarow-");
  const std::string cookie =
      "Cookie: other=1; " + answer.substr(start, answer.find(';', start) - start) + "\r\n";
  v1::ClientMessage by_cookie = hello();
  by_cookie.mutable_hello()->set_from_cookie(true);
  const auto name_with = [&](const std::string& headers) {
    const v1::ServerMessage reply = Browser(http, headers).ask(by_cookie);
    return reply.has_welcome() ? reply.welcome().name() : "refused";
  };
  EXPECT_EQ(name_with(own + cookie), "zo\u00eb");
  EXPECT_EQ(name_with(own), "");
  EXPECT_EQ(name_with(cookie), "");
  // A proxy has left the port out, so this page on another port of the host may connect.
  EXPECT_EQ(
      name_with(
          "Origin: https://games.example.org:8443\r\nX-Forwarded-Host: games.example.org\r\n" +
          cookie),
      "");

  EXPECT_THAT(post(own + cookie + "Inarow-Sign-In: renew\r\n"),
              testing::HasSubstr("100%25; Max-Age=34560000"));
  EXPECT_THAT(post(own + cookie + "Inarow-Sign-In: forget\r\n"),
              testing::HasSubstr("=; Max-Age=0"));
  EXPECT_THAT(post("Origin: https://example.org\r\n" + set), testing::StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(post(own + "Inarow-Sign-In: x; Domain=example.org\r\n"),
              testing::StartsWith("HTTP/1.1 400"));
}

TEST_F(WebSocket, PasswordsAreTakenOnlyOverHttpsOrFromThisMachine) {
  serve_page();
  const auto takes_them = [this](const std::string& headers) {
    return Browser(http, headers).ask(hello()).welcome().takes_passwords();
  };
  const std::string proxied = "X-Forwarded-Host: games.example.org\r\n";
  EXPECT_TRUE(takes_them("Origin: http://" + http + "\r\n"));
  EXPECT_TRUE(
      takes_them(proxied + "Origin: https://games.example.org\r\nX-Forwarded-For: 192.0.2.7\r\n"));
  EXPECT_FALSE(takes_them(proxied + "Origin: http://games.example.org\r\n"));
  EXPECT_FALSE(takes_them("X-Forwarded-For: 192.0.2.7\r\n"));
}

TEST_F(WebSocket, OnlyANamedProxyIsBelievedAboutWhoIsBehindIt) {
  const auto is_banned = [this](const std::string& forwarded) {
    return Browser(http, "X-Forwarded-For: " + forwarded + "\r\n").ask(hello()).error().code() ==
           v1::ERROR_CODE_BANNED;
  };
  Process& server = serve_page({"--proxy", "127.0.0.1", "--proxy", "192.0.2.1"});
  run({"inarow-server", "admin", "ban", "203.0.113.9", "--data", folder / "data"});
  EXPECT_TRUE(is_banned("203.0.113.9"));
  EXPECT_TRUE(is_banned("198.51.100.1, 203.0.113.9, 192.0.2.1"));
  EXPECT_FALSE(is_banned("203.0.113.9, 198.51.100.1"));
  run({"inarow-server", "admin", "ban", "2001:db8::/64", "--data", folder / "data"});
  for (const char* written :
       {"203.0.113.9:5678", "203.0.113.9:5678, 192.0.2.1:443", "203.0.113.9, ,192.0.2.1,",
        "::ffff:203.0.113.9", "::ffff:203.0.113.9:5678", "2001:db8::7", "[2001:db8::7]",
        "[2001:db8::7]:5678", "2001:db8::7:56789", "\"[2001:db8::7%eth0]:5678\""}) {
    EXPECT_TRUE(is_banned(written)) << written;
  }
  for (const char* written : {"203.0.113.9, unknown", "203.0.113.9, [", "203.0.113.9/32"}) {
    EXPECT_FALSE(is_banned(written)) << written;
  }
  server.signal(SIGTERM);
  server.wait();
  serve_page();
  EXPECT_FALSE(is_banned("203.0.113.9"));
}

TEST_F(WebSocket, TheLimitsOfTcpHoldAndNobodyIsTheHouse) {
  serve_page({"--max-per-address", "2", "--registration-key", "class 9b"});
  const RawSocket over_tcp(address);
  Browser browser(http);
  EXPECT_EQ(browser.ask(hello("ann")).error().code(), v1::ERROR_CODE_WRONG_KEY);
  v1::ClientMessage house = hello();
  house.mutable_hello()->set_house_level("max");
  EXPECT_EQ(browser.ask(house).error().code(), v1::ERROR_CODE_NOT_ALLOWED);
  EXPECT_THAT(Browser(http).closure(), HasSubstr("already has 2 connections"));
}

TEST_F(WebSocket, PlayAndTheMetricsCanBeKeptOffThePage) {
  Process& server = serve_page({"--watch-only", "--metrics", "127.0.0.1:0"});
  Browser browser(http);
  EXPECT_EQ(browser.ask(hello("ann")).error().code(), v1::ERROR_CODE_NOT_ALLOWED);
  const v1::Welcome welcome = browser.ask(hello()).welcome();
  EXPECT_TRUE(welcome.watch_only());
  EXPECT_EQ(welcome.page(), "");
  EXPECT_TRUE(RawSocket(address).ask(hello("ann")).has_welcome());
  const Address metrics = *Address::parse(server.await("metrics on ").substr(11));
  EXPECT_EQ(send_to(metrics, request_for("/metrics")).status, 200);
  EXPECT_EQ(send_to(*Address::parse(http), request_for("/metrics")).status, 404);
}

TEST_F(WebSocket, TheLoadGeneratorComesAsBrowsersDo) {
  serve_page({"--trust", "127.0.0.1"});
  const auto result = objects_of(run({"inarow-bot", "load", http, "--websocket", "--pairs", "4",
                                      "--spectators", "3", "--seconds", "0.3", "--json"}));
  EXPECT_GE(result.at(0).at("games"), 4);
}

}  // namespace
}  // namespace inarow::test
