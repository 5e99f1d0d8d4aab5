#include <csignal>

#include "tests/e2e/mock_welcome.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {
namespace {

/// A game is in progress beside each of these tests, and must go on as if nothing had happened.
class Sockets : public Programs {
 protected:
  void begin(const Words& options = {}, const std::string& shell = ":") {
    server = &serve(options, shell);
    const auto players = seat_two();
    ann_ = &players.first;
    bo_ = &players.second;
    ann_->type("1\n");
    bo_->type("4\n");
    game = Json::parse(ann_->await("\"ply\":2")).at("id");
  }

  void play_on() {
    if (std::exchange(played_on_, true)) return;
    ann_->type("2\n");
    bo_->type("5\n");
    ann_->await("\"ply\":4");
  }

  void TearDown() override {
    if (IsSkipped()) return;
    play_on();
    ann_->type("3\n");
    EXPECT_EQ(bo_->wait(), 0);
    EXPECT_EQ(story_of(bo_->output()), "start 1 2 3 4 5 A line");
    EXPECT_THAT(bo_->errors(), testing::Not(HasSubstr("Reconnect")));
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait(), 0) << server->errors();
  }

  std::string goodbye_after(std::string_view bytes) {
    RawSocket socket(address);
    socket.send(bytes);
    const v1::Error goodbye = socket.answer().goodbye();
    EXPECT_EQ(socket.read_some(), "");
    return code_name(goodbye.code());
  }

  Process* server = nullptr;
  GameId game;

 private:
  Process* ann_ = nullptr;
  Process* bo_ = nullptr;
  bool played_on_ = false;
};

TEST_F(Sockets, AFrameMayBeSplitAtEveryByte) {
  begin();
  v1::ClientMessage message = hello();
  message.mutable_hello()->set_token(std::string(130, 't'));  // So that the length takes two bytes.
  const std::string bytes = framed(message);
  RawSocket other(address);
  other.ask(hello());
  for (std::size_t split = 1; split < bytes.size(); ++split) {
    RawSocket socket(address);
    socket.send(bytes.substr(0, split));
    // An answer on another connection shows that the server has had time to read the first part.
    other.ask(requests::list_seeks());
    socket.send(bytes.substr(split));
    ASSERT_TRUE(socket.answer().has_welcome()) << split;
  }
}

TEST_F(Sockets, ManyFramesInOneReadAreAnsweredInOrder) {
  begin();
  std::string bytes = framed(hello());
  v1::ClientMessage request = requests::list_players();
  for (std::uint32_t id = 2; id <= 200; ++id) {
    request.set_request_id(id);
    append_frame(bytes, request);
  }
  RawSocket socket(address);
  socket.send(bytes);
  for (std::uint32_t id = 1; id <= 200; ++id) ASSERT_EQ(socket.answer().request_id(), id);
}

TEST_F(Sockets, AnEmptyFrameIsRefusedAndTheNextIsServed) {
  begin();
  RawSocket socket(address);
  socket.ask(hello());
  socket.send({"\0", 1});
  EXPECT_EQ(socket.answer().error().code(), v1::ERROR_CODE_UNKNOWN_REQUEST);
  EXPECT_EQ(socket.ask(requests::list_players()).player_list().players_size(), 2);
}

TEST_F(Sockets, AHugeLengthOrGarbageEndsTheConnectionWithTheReason) {
  begin();
  EXPECT_EQ(goodbye_after("\xff\xff\xff\xff\xff\xff\xff\xff\x7f"), "frame_too_large");
  EXPECT_EQ(goodbye_after("\x81\x80\x04"), "frame_too_large");
  EXPECT_EQ(goodbye_after(std::string(20, '\x80')), "bad_frame");
  EXPECT_EQ(goodbye_after("\x03\xff\xff\xff"), "bad_frame");
}

TEST_F(Sockets, AnHttpRequestIsToldWhatThisIs) {
  begin();
  const RawSocket socket(address);
  socket.send("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  EXPECT_THAT(socket.read_some(), testing::StartsWith("HTTP/1.1 400"));
}

TEST_F(Sockets, AReaderThatNeverReadsIsDropped) {
  begin({"--trust", "127.0.0.0/8", "--max-queue-bytes", "65536"});
  const RawSocket socket(address);
  socket.send(framed(hello()));
  std::string burst;
  for (int i = 0; i < 1000; ++i) append_frame(burst, requests::watch(game));
  const auto dropped = [this] { return server->errors().find("not reading") != std::string::npos; };
  // At most 200 MB of answers, far more than the kernel will hold.
  for (int round = 0; round < 1500 && !dropped() && socket.send(burst); ++round) {
    if (round == 2) play_on();
  }
  EXPECT_THAT(server->await_error("not reading"), HasSubstr("closed connection from 127.0.0.1"));
}

TEST_F(Sockets, AtTheDescriptorLimitNewcomersAreToldThatItIsFull) {
  begin({}, "ulimit -n 80");
  std::deque<RawSocket> crowd;
  int welcomed = 0;
  int turned_away = 0;
  for (int i = 0; i < 120; ++i) {
    const v1::ServerMessage answer = crowd.emplace_back(address).ask(hello());
    welcomed += answer.has_welcome() ? 1 : 0;
    turned_away += answer.goodbye().code() == v1::ERROR_CODE_SERVER_FULL ? 1 : 0;
  }
  EXPECT_EQ(welcomed, 18);
  EXPECT_EQ(turned_away, 102);
  play_on();
}

TEST_F(Sockets, OutOfDescriptorsItWaitsAndThenAcceptsAgain) {
  if (std::string_view(SANITIZERS).find("undefined") != std::string_view::npos) {
    GTEST_SKIP() << "UBSan opens a pipe to check an object's type, and calls it bad when it cannot";
  }
  begin({"--max-connections", "1000"}, "ulimit -n 48");
  std::deque<RawSocket> crowd;
  for (int i = 0; i < 60; ++i) crowd.emplace_back(address);
  server->await_error("cannot accept connections");
  play_on();
  RawSocket late(address);
  crowd.clear();
  EXPECT_TRUE(late.ask(hello()).has_welcome());
}

/// The test plays the server, badly.
class FalseServer : public Programs {
 protected:
  /// What `inarow watch` does on being welcomed and then sent `bytes`.
  Process& watch(const std::string& bytes) {
    Process& client = feed({"inarow", "watch", listener_.address(), "g"}, "");
    RawSocket socket = listener_.accept();
    socket.read_frame();
    socket.send(framed(mock_welcome()) + bytes);
    client.wait();
    return client;
  }

  /// What `inarow export` does with this reply.
  Process& export_with(v1::ServerMessage reply) {
    Process& client = feed({"inarow", "export", listener_.address()}, "");
    RawSocket socket = listener_.accept();
    socket.read_frame();
    socket.send(framed(mock_welcome()));
    v1::ClientMessage request;
    parse_frame(socket.read_frame().value(), request);
    reply.set_request_id(request.request_id());
    socket.send(framed(reply));
    client.wait();
    return client;
  }

  static v1::ServerMessage snapshot() {
    v1::ServerMessage message;
    message.mutable_game()->set_id("g");
    *message.mutable_game()->mutable_settings() = wire::write(Settings{});
    return message;
  }

  RawListener listener_;
};

TEST_F(FalseServer, OneThatIsTooOldEndsEveryProgramWithTheSameMessage) {
  address = listener_.address();
  v1::ServerMessage old = mock_welcome();
  old.mutable_welcome()->clear_version();
  for (const Words& command : {Words{"inarow", "join", address}, Words{"inarow", "watch", address},
                               Words{"inarow", "scores", address},
                               Words{"inarow-bot", "play", address, "--name", "bot"}}) {
    Process& client = feed(command, "");
    RawSocket socket = listener_.accept();
    socket.read_frame();
    socket.send(framed(old));
    EXPECT_EQ(client.wait(), 1);
    EXPECT_EQ(client.errors(), command[0] + ": the server at " + address +
                                   " is too old for this version of inarow. Ask its operator to "
                                   "upgrade it\n");
  }
}

TEST_F(FalseServer, CannotPutControlCharactersOnTheTerminal) {
  v1::ServerMessage game = snapshot();
  game.mutable_game()->mutable_a()->mutable_player()->set_name("\x1b]0;owned\a\u009b");
  v1::ServerMessage goodbye;
  *goodbye.mutable_goodbye() = wire::write(Refusal{v1::ERROR_CODE_REPLACED, "bye\x1b[2J\r"});
  // Between them, a kind of message from the future.
  Process& client = watch(framed(game) + std::string("\x03\xfa\x3f\x00", 4) + framed(goodbye));
  EXPECT_THAT(client.output(), HasSubstr(" ]0;owned   plays X"));
  EXPECT_EQ(client.errors(), "inarow: bye [2J \n");
}

TEST_F(FalseServer, CannotShowAnIllegalGameOrAFalseResult) {
  v1::ServerMessage illegal = snapshot();
  wire::write({400, -7}, {}, *illegal.mutable_game()->add_moves());
  EXPECT_THAT(watch(framed(illegal)).errors(), HasSubstr("illegal move"));
  v1::ServerMessage won = snapshot();
  *won.mutable_game()->mutable_ending() =
      wire::write({Result::a_wins, Reason::line}, Game(), {}, 0);
  EXPECT_THAT(watch(framed(won)).errors(), HasSubstr("does not match its moves"));
}

TEST_F(FalseServer, FromALaterVersionCannotCutAnExportShortInSilence) {
  v1::ServerMessage list;
  for (const auto& [result, reason] : {std::pair(1, 77), std::pair(9, 3), std::pair(2, 3)}) {
    v1::Game& game = *list.mutable_game_list()->add_games() = snapshot().game();
    game.mutable_ending()->set_result(static_cast<v1::Result>(result));
    game.mutable_ending()->set_reason(static_cast<v1::Reason>(reason));
  }
  Process& whole = export_with(list);
  EXPECT_EQ(whole.wait(), 0);
  EXPECT_THAT(whole.errors(), HasSubstr("does not know"));
  const std::vector<Json> games = objects_of(whole.output());
  ASSERT_EQ(games.size(), 3U);
  EXPECT_EQ(games[0].at("reason"), "unknown");
  EXPECT_EQ(games[1].at("result"), "Unknown");

  v1::Settings& settings = *list.mutable_game_list()->mutable_games(0)->mutable_settings();
  ASSERT_TRUE(settings.mutable_ruleset()->MergeFromString("\xC0\x3E\x01"));
  Process& partial = export_with(list);
  EXPECT_EQ(partial.wait(), 1);
  EXPECT_EQ(objects_of(partial.output()).size(), 2U);
  EXPECT_THAT(partial.errors(), HasSubstr("left out for their rules: 1"));

  Process& nothing = export_with({});
  EXPECT_EQ(nothing.wait(), 1);
  EXPECT_THAT(nothing.errors(), HasSubstr("a reply that this version does not know"));
}

TEST_F(FalseServer, CannotMakeTheClientAllocateWithoutBound) {
  Process& client = watch("\xff\xff\xff\x7f");
  EXPECT_EQ(client.wait(), 1);
  EXPECT_THAT(client.errors(), HasSubstr("does not speak the inarow protocol"));
}

}  // namespace
}  // namespace inarow::test
