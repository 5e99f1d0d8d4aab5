#include "common/session/link.hpp"

#include <gtest/gtest.h>

#include "tests/e2e/mock_welcome.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

class Links : public testing::Test, public Line, public Link::Observer {
 protected:
  void sign_in(const v1::ServerMessage& welcome = test::mock_welcome()) {
    link.on_connected(now);
    link.on_bytes(framed(welcome), now);
  }

  /// Goes to the next deadline, and returns how far that was.
  Millis wait() {
    const Instant before = std::exchange(now, link.next_deadline());
    link.on_timer(now);
    return between(before, now);
  }

  void SetUp() override { link.start(now); }

  void dial() override { ++dials; }
  void send(std::string_view /*bytes*/) override { ++frames_sent; }
  void hang_up() override {}
  std::optional<Refusal> objection() const override { return objects; }
  void on_welcome(const v1::Welcome& /*welcome*/) override {}
  void on_message(const v1::ServerMessage& /*message*/) override {}
  void on_interrupted(const std::string& /*cause*/) override { ++interruptions; }
  void on_failed(const Refusal& cause) override { failure = cause.reason; }

  Instant now;
  int dials = 0;
  int frames_sent = 0;
  int interruptions = 0;
  std::string failure;
  std::optional<Refusal> objects;
  Link link{*this, *this, {.server = "here", .seed = 1}};
};

TEST_F(Links, BackOffFromAboutFiftyMillisecondsAndGiveUpInTheEnd) {
  sign_in();
  const Instant lost = now;
  std::vector<Millis> waits;
  for (link.on_closed("gone", now); failure.empty(); link.on_closed("refused", now)) {
    waits.push_back(wait());
  }
  EXPECT_TRUE(waits.front() >= 25ms && waits.front() < 75ms);
  EXPECT_LT(std::ranges::max(waits), 3s);
  EXPECT_NE(waits.at(20), waits.at(21)) << "there is jitter";
  EXPECT_EQ(std::chrono::floor<std::chrono::minutes>(now - lost), 10min);
  EXPECT_EQ(interruptions, 1);
}

TEST_F(Links, BackOffFromAServerThatWelcomesAndThenCloses) {
  for (const Instant end = now + 10s; now < end; wait()) {
    sign_in();
    link.on_closed("gone", now);
  }
  EXPECT_LT(dials, 15);
  sign_in();
  link.on_closed("gone", now += 5s);
  EXPECT_LT(wait(), 75ms) << "a connection that lasted starts the count again";
}

TEST_F(Links, GiveEachOfAListItsTimeAndWaitOutAHandOver) {
  Link listed(*this, *this, {.server = "one,two", .hosts = 2});
  const auto time_to_fail = [&](const std::function<void()>& after_dialling) {
    const Instant began = now;
    failure.clear();
    for (listed.start(now); failure.empty(); listed.on_timer(now)) {
      after_dialling();
      if (failure.empty()) now = listed.next_deadline();
    }
    return between(began, now);
  };
  const Millis refused = time_to_fail([&] { listed.on_closed("refused", now); });
  EXPECT_TRUE(refused >= 2s && refused < 5s);
  EXPECT_GE(time_to_fail([] {}), 20s) << "the first may have frozen";
}

TEST_F(Links, PingASilentServerAndDropItWithinThirtySeconds) {
  sign_in();
  const Millis until_ping = wait();
  EXPECT_EQ(frames_sent, 2);
  EXPECT_LT(until_ping + wait(), 30s);
  EXPECT_EQ(interruptions, 1);
}

TEST_F(Links, RetryAFirstLoginThatWasCutOff) {
  link.on_connected(now);
  link.on_closed("reset", now);
  wait();
  EXPECT_EQ(dials, 2);
  EXPECT_EQ(failure, "");
}

TEST_F(Links, GiveUpAtOnceOnAServerThatTheLineObjectsTo) {
  sign_in();
  link.on_closed("gone", now);
  wait();
  objects = Refusal{v1::ERROR_CODE_NOT_ALLOWED, "another certificate"};
  link.on_closed("refused", now);
  EXPECT_EQ(failure, "another certificate");
  EXPECT_EQ(link.next_deadline(), never);
  EXPECT_EQ(frames_sent, 1);
}

TEST_F(Links, GiveUpAtOnceOnAServerThatIsTooOld) {
  std::vector old(4, test::mock_welcome());
  old[0].mutable_welcome()->clear_version();
  old[1].mutable_welcome()->clear_abilities();
  old[2].mutable_welcome()->mutable_abilities()->mutable_rules()->RemoveLast();
  old[3].mutable_welcome()->mutable_abilities()->mutable_features()->RemoveLast();
  for (const v1::ServerMessage& welcome : old) {
    link.start(now);
    sign_in(welcome);
    EXPECT_EQ(std::exchange(failure, ""),
              "the server at here is too old for this version of inarow. Ask its operator to "
              "upgrade it");
    EXPECT_EQ(link.next_deadline(), never);
  }
}

TEST_F(Links, SignInToAServerThatKnowsMore) {
  v1::ServerMessage welcome = test::mock_welcome();
  welcome.mutable_welcome()->mutable_abilities()->add_rules("hexagons");
  sign_in(welcome);
  EXPECT_TRUE(link.online());
}

TEST_F(Links, DoNotWaitForEverOnAServerThatNeverAnswers) {
  link.on_connected(now);
  EXPECT_EQ(wait(), 10s);
  EXPECT_EQ(failure, "cannot reach here: no answer. Is inarow-server running there?");
}

}  // namespace
}  // namespace inarow
