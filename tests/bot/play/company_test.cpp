// What a bot does about people who want another game than it does.
#include "bot/play/network_bot.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

class Company : public Programs, protected bot::NetworkBot::Owner {
 protected:
  void on_notice(const std::string& text) override {
    notice_ = text;
    if (text.find("others seek") != std::string::npos) loop_.stop();
  }
  void on_done(const std::optional<Refusal>& /*failure*/) override { loop_.stop(); }

  EventLoop loop_;
  std::string notice_;
};

TEST_F(Company, ABotThatHasWaitedLongIsToldWhatOthersSeek) {
  serve();
  start_bot("other", {"--game", "connect4", "--clock", "3+2", "--casual"}).await_error("waiting");
  const bot::NetworkBot lonely(loop_,
                               {.client = {.address = *Address::parse(address),
                                           .name = "lonely",
                                           .token = std::string(32, 't')},
                                .seek = Settings{},
                                .lonely_after = Millis{1}},
                               *this);
  loop_.run();
  EXPECT_EQ(notice_, "nobody has come; others seek: --game connect4 --clock 3+2 --casual");
}

TEST_F(Company, TheHouseDeclinesASlowGame) {
  serve({"--house"}).await_error("house is open");
  start({"inarow", "join", address, "--opponent", "computer-easy", "--clock", "1d/move", "--json"})
      .await_error("plays no slow games");
}

}  // namespace
}  // namespace inarow::test
