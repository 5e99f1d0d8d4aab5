#include "common/session/session.hpp"

#include <gmock/gmock.h>

#include "common/protocol/requests.hpp"
#include "tests/e2e/mock_welcome.hpp"

namespace inarow {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The test plays a server of another version.
class Sessions : public testing::Test, public Line, public SessionObserver {
 protected:
  void sign_in() {
    session.on_connected(now);
    asked.clear();
    receive(test::mock_welcome());
  }

  void receive(const v1::ServerMessage& message) { session.on_bytes(framed(message), now); }

  /// Answers the oldest open request.
  void reply(v1::ServerMessage message) {
    message.set_request_id(asked.front().request_id());
    asked.pop_front();
    receive(message);
  }

  std::string outcome_of(v1::ClientMessage request, const v1::ServerMessage& answer) {
    std::string outcome = "none";
    session.request(std::move(request),
                    [&](const Session::Reply& got) { outcome = got ? "ok" : got.error().reason; });
    reply(answer);
    return outcome;
  }

  static v1::ServerMessage snapshot(const GameId& id) {
    v1::ServerMessage message;
    message.mutable_game()->set_id(id);
    *message.mutable_game()->mutable_settings() = wire::write(Settings{});
    return message;
  }

  void SetUp() override { session.start(now); }
  void TearDown() override { EXPECT_THAT(failures, ElementsAre()); }

  void dial() override {}
  void hang_up() override {}
  void send(std::string_view bytes) override {
    parse_frame(**FrameDecoder(1 << 20).next(bytes), asked.emplace_back());
  }
  void on_failed(const Refusal& cause) override { failures.push_back(cause.reason); }
  void on_passed_over(const std::string& text) override { notices.push_back(text); }
  void on_seek_refused(SeekId /*id*/, const Refusal& refusal) override {
    notices.push_back(refusal.reason);
  }
  void on_ended(const GameView& view) override { endings.push_back(*view.ending); }
  void on_said(const GameView& /*view*/, Side /*side*/, const std::string& text) override {
    notices.push_back(text);
  }
  void on_unheard(const GameView& /*view*/) override { notices.emplace_back("(unheard)"); }

  Instant now;
  std::deque<v1::ClientMessage> asked;
  std::vector<std::string> failures;
  std::vector<std::string> notices;
  std::vector<Ending> endings;
  Session session{*this, *this, {.server = "here", .seed = 1}};
};

TEST_F(Sessions, PassOverAnUnknownReasonOrResultAndSaySoOnce) {
  sign_in();
  for (const auto& [result, reason] : {std::pair(1, 77), std::pair(3, 78), std::pair(9, 3)}) {
    v1::ServerMessage message = snapshot(std::to_string(reason));
    receive(message);
    message.mutable_ended()->set_game_id(std::to_string(reason));
    message.mutable_ended()->mutable_ending()->set_result(static_cast<v1::Result>(result));
    message.mutable_ended()->mutable_ending()->set_reason(static_cast<v1::Reason>(reason));
    receive(message);
  }
  EXPECT_THAT(endings, ElementsAre(Ending{Result::a_wins, Reason::unknown},
                                   Ending{Result::draw, Reason::unknown},
                                   Ending{Result::unknown, Reason::resign}));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("a reason"), HasSubstr("result")));
}

TEST_F(Sessions, NeverTakeAGameWithAnUnknownRuleForAPlainOne) {
  sign_in();
  v1::ServerMessage game = snapshot("g");
  ASSERT_TRUE(
      game.mutable_game()->mutable_settings()->mutable_ruleset()->MergeFromString("\xC0\x3E\x01"));
  EXPECT_THAT(outcome_of(requests::watch("g"), game), HasSubstr("a newer one is needed"));
  game.mutable_game()->set_your_side(v1::SIDE_A);
  game.mutable_game()->mutable_a()->set_seek_id(
      static_cast<std::uint64_t>(session.seek(requests::accept_code("c"))));
  receive(game);
  EXPECT_EQ(session.game("g"), nullptr);
  EXPECT_THAT(notices, ElementsAre(HasSubstr("rules"), HasSubstr("a newer one is needed")));
}

TEST_F(Sessions, AnUnknownReplyIsNoEmptyList) {
  sign_in();
  EXPECT_THAT(outcome_of(requests::export_games(), {}), HasSubstr("does not know"));
  EXPECT_EQ(outcome_of(requests::resign("g"), {}), "ok");
}

TEST_F(Sessions, APlayerWhoComesBackAsSomeoneElseIsToldSoAndSendsNoMove) {
  sign_in();
  v1::ServerMessage seated = snapshot("g");
  seated.mutable_game()->set_your_side(v1::SIDE_A);
  receive(seated);
  session.on_closed("gone", now);
  session.request(requests::move("g", {}, Cell{0, 0}));
  session.on_timer(now = session.next_deadline());
  sign_in();
  reply(snapshot("g"));
  EXPECT_THAT(asked, ElementsAre());
  EXPECT_THAT(std::exchange(failures, {}), ElementsAre(HasSubstr("no longer hold your seat")));
}

TEST_F(Sessions, AMoveIsNotSentAgainWhileTheNewsOfItsGameWaitsOutARateLimit) {
  sign_in();
  v1::ServerMessage game = snapshot("g");
  game.mutable_game()->set_your_side(v1::SIDE_A);
  receive(game);
  session.request(requests::move("g", {}, Cell{0, 0}));
  session.on_closed("gone", now);
  session.on_timer(now = session.next_deadline());
  sign_in();
  v1::ServerMessage slow_down;
  slow_down.mutable_error()->set_code(v1::ERROR_CODE_RATE_LIMITED);
  reply(slow_down);
  EXPECT_THAT(asked, ElementsAre());

  session.on_timer(now = session.next_deadline());
  ASSERT_EQ(asked.size(), 1U);
  ASSERT_TRUE(asked.front().has_watch());
  *game.mutable_game()->mutable_ending() =
      wire::write({Result::b_wins, Reason::timeout}, Game(), {}, 0);
  reply(game);
  EXPECT_EQ(endings.size(), 1U);
  ASSERT_EQ(asked.size(), 1U);
  EXPECT_TRUE(asked.front().has_move());
}

TEST_F(Sessions, ChatCrossesAnOutageInBothDirectionsAndIsToldOnce) {
  const auto said = [this](std::uint64_t id, v1::Side by, const std::string& text) {
    v1::ServerMessage message;
    message.mutable_said()->set_game_id("g");
    message.mutable_said()->set_id(id);
    message.mutable_said()->set_by(by);
    message.mutable_said()->set_text(text);
    message.mutable_said()->set_unheard(by == v1::SIDE_A);
    receive(message);
  };
  sign_in();
  v1::ServerMessage game = snapshot("g");
  game.mutable_game()->set_your_side(v1::SIDE_A);
  receive(game);
  said(1, v1::SIDE_B, "before");
  session.request(requests::say("g", "mine"));
  const std::uint64_t id = asked.back().say().id();
  EXPECT_NE(id, 0U);

  session.on_closed("gone", now);
  session.on_timer(now = session.next_deadline());
  sign_in();
  EXPECT_EQ(asked.front().say().id(), id);
  for (std::uint64_t number = 0; const char* const text : {"before", "mean\x1bwhile"}) {
    v1::Game::Remark& remark = *game.mutable_game()->add_chat();
    remark.set_id(++number);
    remark.set_by(v1::SIDE_B);
    remark.set_text(text);
  }
  receive(game);
  said(id, v1::SIDE_A, "mine");
  said(id, v1::SIDE_A, "mine");
  EXPECT_THAT(notices, ElementsAre("before", "mean while", "mine", "(unheard)"));
}

TEST_F(Sessions, AFollowerWhoComesBackAsksOnlyForTheGamesThatEndedAndAFewAtATime) {
  v1::ServerMessage ok;
  ok.mutable_ok();
  session.follow("cup", [](const Refusal& refusal) { ADD_FAILURE() << refusal.reason; });
  sign_in();
  for (int game = 0; game < 200; ++game) receive(snapshot(std::to_string(game)));
  reply(ok);
  session.on_closed("gone", now);
  session.on_timer(now = session.next_deadline());
  sign_in();
  ASSERT_EQ(asked.size(), 1U);
  EXPECT_EQ(asked.front().follow_tournament().tournament_id(), "cup");
  for (int game = 100; game < 200; ++game) receive(snapshot(std::to_string(game)));
  for (reply(ok); !asked.empty();) {
    ASSERT_LE(asked.size(), 16U);
    v1::ServerMessage over = snapshot(asked.front().watch().game_id());
    ASSERT_LT(std::stoi(over.game().id()), 100);
    *over.mutable_game()->mutable_ending() =
        wire::write({Result::a_wins, Reason::resign}, Game(), {}, 0);
    reply(over);
  }
  EXPECT_EQ(endings.size(), 100U);
}

}  // namespace
}  // namespace inarow
