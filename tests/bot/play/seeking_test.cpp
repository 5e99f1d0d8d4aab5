#include <csignal>

#include "tests/bot/programs/scripts.hpp"
#include "tests/e2e/mock_welcome.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {
namespace {

/// The test plays the server's part, so that it can say exactly what the bot asks for, and when.
class Seeking : public Programs {
 protected:
  /// Starts the bot with a code, and signs it in.
  Process& admit(const Words& options, const Words& live_games = {}) {
    address = listener_.address() + "/abcd2345";
    Process& bot = start_bot("bot", options);
    // A socket cannot be moved, so it is made in place.
    socket_.reset(new RawSocket(listener_.accept()));  // NOLINT(modernize-make-unique)
    greeting = next().hello();
    v1::ServerMessage message = mock_welcome();
    message.set_request_id(1);
    message.mutable_welcome()->set_name("bot");
    for (const GameId& id : live_games) message.mutable_welcome()->add_live_game_ids(id);
    send(message);
    return bot;
  }

  void send(const v1::ServerMessage& message) { socket_->send(framed(message)); }

  /// A question about the kind of tournament is left unanswered.
  v1::ClientMessage next() {
    v1::ClientMessage message;
    EXPECT_TRUE(message.ParseFromString(socket_->read_frame().value()));
    return message.has_get_tournament() ? next() : message;
  }

  v1::ClientMessage next_accept() {
    v1::ClientMessage message = next();
    EXPECT_EQ(message.accept().code(), "abcd2345");
    return message;
  }

  /// Whether its answer to a ping is the next thing that it sends.
  bool quiet() {
    v1::ServerMessage ping;
    ping.mutable_ping();
    send(ping);
    return next().has_pong();
  }

  void refuse_with(const v1::ClientMessage& request, v1::ErrorCode code) {
    v1::ServerMessage message;
    message.set_request_id(request.request_id());
    *message.mutable_error() = wire::write(Refusal{code, "not now"});
    send(message);
  }

  void list(const v1::ClientMessage& accept) {
    v1::ServerMessage message;
    v1::Listing& listing = *message.mutable_seek_opened();
    listing.set_seek_id(accept.accept().seek_id());
    listing.set_tournament_id("cup");
    *listing.mutable_settings() = wire::write(settings);
    send(message);
  }

  /// A game of the tournament with the bot as B, to move after an opening of a3.
  void begin(const GameId& id, const v1::ClientMessage& accept = {}) {
    v1::ServerMessage message;
    v1::Game& game = *message.mutable_game();
    game.set_id(id);
    *game.mutable_settings() = wire::write(settings);
    game.mutable_a()->mutable_player()->set_name("ann");
    game.mutable_b()->mutable_player()->set_name("bot");
    game.mutable_b()->set_seek_id(accept.accept().seek_id());
    game.set_your_side(v1::SIDE_B);
    game.mutable_tournament()->set_id("cup");
    wire::write(Cell{0, 0}, {}, *game.add_moves());
    game.set_revision(1);
    game.mutable_timing()->set_b_ms(wire::write(settings.clock.initial()));
    game.mutable_timing()->set_running(true);
    send(message);
  }

  void lose(const GameId& id, v1::Reason reason) {
    v1::ServerMessage message;
    message.mutable_ended()->set_game_id(id);
    message.mutable_ended()->mutable_ending()->set_result(v1::RESULT_A);
    message.mutable_ended()->mutable_ending()->set_reason(reason);
    send(message);
  }

  void close_tournament() {
    v1::ServerMessage message;
    message.mutable_tournament_changed()->set_id("cup");
    message.mutable_tournament_changed()->set_state(v1::TOURNAMENT_STATE_FINISHED);
    send(message);
  }

  /// A json program that runs `first` in its first process, and `later` in all others.
  std::string twofold(const std::string& first, const std::string& later) {
    return "json:sh -c 'if mkdir \"$0\"; then " + first + "; else " + later + "; fi' '" +
           folder / "mark" + "'";
  }

  Settings settings{{}, {std::chrono::minutes{5}}};
  v1::Hello greeting;

 private:
  RawListener listener_;
  std::unique_ptr<RawSocket> socket_;
};

TEST_F(Seeking, ItAsksForOneGameUntilTheCodeProvesATournamentsAndThenKeepsItsPlacesFull) {
  Process& bot = admit({"--level", "random", "--parallel", "2", "--key", "sesame"});
  EXPECT_EQ(greeting.registration_key(), "sesame");
  const v1::ClientMessage first = next_accept();
  EXPECT_TRUE(quiet());
  list(first);
  list(next_accept());
  begin("g1", first);
  EXPECT_EQ(next().move().revision(), 1U);
  EXPECT_TRUE(quiet());
  lose("g1", v1::REASON_RESIGN);
  next_accept();

  v1::ServerMessage news;
  news.mutable_announcement()->set_text("lunch is at noon");
  send(news);
  close_tournament();
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.errors(), HasSubstr("lunch is at noon"));
}

TEST_F(Seeking, RestartedInATournamentGameItGoesOnUntilTheCodeIsGone) {
  Process& bot = admit({"--level", "random", "--parallel", "2"}, {"g1"});
  EXPECT_TRUE(quiet());
  begin("g1");
  const v1::ClientMessage accept = next_accept();
  EXPECT_TRUE(next().has_move());
  refuse_with(accept, v1::ERROR_CODE_NO_SUCH_INVITATION);
  lose("g1", v1::REASON_RESIGN);
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_EQ(story_of(bot.output()), "start 1 A resign");
}

TEST_F(Seeking, ACodeThatNeverWorkedIsAFailureButADrainingServerIsAskedAgain) {
  Process& bot = admit({"--level", "random"});
  refuse_with(next_accept(), v1::ERROR_CODE_DRAINING);
  refuse_with(next_accept(), v1::ERROR_CODE_NO_SUCH_INVITATION);
  EXPECT_EQ(bot.wait(), 1);
}

TEST_F(Seeking, AProgramThatCannotRestartStillTurnsUpToForfeit) {
  Process& bot = admit({"--engine", twofold("echo ready; read x; echo what", "exit 7")});
  begin("g1", next_accept());
  EXPECT_EQ(next().resign().reason(), v1::REASON_PROTOCOL);
  lose("g1", v1::REASON_PROTOCOL);
  begin("g2", next_accept());
  EXPECT_EQ(next().resign().reason(), v1::REASON_CRASH);
  lose("g2", v1::REASON_CRASH);
  close_tournament();
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.errors(),
              HasSubstr("g2 (crash): it could not be started: it exited with status 7"));
}

TEST_F(Seeking, AProgramFlaggedWhileThinkingIsReportedAndNoGameIsAskedForUntilItIsBack) {
  const std::string gate = folder / "gate";
  ASSERT_EQ(mkfifo(gate.c_str(), 0600), 0);
  Process& bot = admit({"--engine",
                        twofold("echo ready; read x; read y; echo [1,1]",
                                "read x <\"" + gate + "\"; echo ready; read x; echo [2,2]"),
                        "--start-time", "1m"});
  begin("g1", next_accept());
  lose("g1", v1::REASON_TIMEOUT);
  bot.await_error("g1 (timeout): it ran out of time on the clock, 5+0");
  EXPECT_TRUE(quiet());
  std::ofstream(gate) << "go\n";
  begin("g2", next_accept());
  EXPECT_EQ(wire::read(next().move().cell()), (Cell{2, 2}));
}

TEST_F(Seeking, AGomocupEngineLeavesATournamentThatItCannotPlayBeforeAnyGame) {
  Process& bot = admit({"--engine", "gomocup:'" + script("pbrain-broken.sh") + "' none"});
  list(next_accept());
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.errors(), HasSubstr("cannot play tictactoe"));
}

TEST_F(Seeking, StoppedWhileItsProgramThinksItForfeitsNothing) {
  Process& bot = admit({"--engine", "json:'" + script("broken_bot.sh") + "' hang"});
  begin("g1", next_accept());
  EXPECT_TRUE(quiet());
  bot.signal(SIGINT);
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THROW(next(), std::bad_optional_access);
}

}  // namespace
}  // namespace inarow::test
