#include "bot/play/program_thinkers.hpp"

#include <gmock/gmock.h>

#include "common/protocol/wire.hpp"
#include "tests/bot/programs/scripts.hpp"
#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

/// A Gomocup engine that plays the first free cell, in a game whose news the test makes up.
class EngineInOpening : public testing::Test, private Thinkers::Observer {
 protected:
  void launch(const std::string& command, const char* clock = "none") {
    view_.id = "game";
    view_.settings = {test::rules_of("renju+soosyrv"), TimeControl::parse(clock).value()};
    view_.timing.set_a_ms(wire::write(view_.settings.clock.per_move));
    view_.timing.set_b_ms(view_.timing.a_ms());
    BotOptions options;
    options.engine = parse_entrant("gomocup:" + command).value();
    options.rules = view_.settings.rules;
    thinkers_.emplace(loop_, options, static_cast<Thinkers::Observer&>(*this));
    while (thinkers_->starting() > 0) loop_.run();
    thinkers_->begin(view_);
  }

  static std::string brain(const std::string& fault) {
    return "'" + test::script("pbrain-broken.sh") + "' " + fault;
  }

  /// What is sent once the game has come to `acts`, as it is typed.
  std::string answer(const std::string& acts, int revision) {
    view_.game = test::game_of(view_.settings.rules.name(), acts);
    view_.you = view_.game.actor();
    view_.revision = static_cast<Revision>(revision);
    sent_.clear();
    thinkers_->think(view_);
    while (sent_.empty()) loop_.run();
    return sent_;
  }

 private:
  void on_ready() override { loop_.stop(); }
  void on_cannot_start(const std::string& report) override { note(report); }
  void on_resign(const GameId& /*id*/) override { note("resigns"); }
  void on_forfeit(const Forfeit& forfeit, bool /*over*/) override { note(forfeit.cause); }
  void on_move(const GameId& /*id*/, Revision revision, const Act& act) override {
    EXPECT_EQ(revision, view_.revision);
    const Cell* const cell = std::get_if<Cell>(&act);
    note(cell != nullptr ? cell_name(*cell, view_.settings.rules)
                         : choice_text(std::get<OpeningChoice>(act), view_.settings.rules));
  }

  void note(const std::string& text) {
    sent_ += text;
    loop_.stop();
  }

  EventLoop loop_;
  GameView view_;
  std::string sent_;
  std::optional<ProgramThinkers> thinkers_;
};

TEST_F(EngineInOpening, IsAskedOnceForAllItsOffers) {
  launch(brain("none"));
  EXPECT_EQ(answer("h8 h9 h7 h6 count 3", 5), "offer a15");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 3 offer a15", 6), "offer g8");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 3 offer a15 offer g8", 7), "offer g9");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 3 offer a15 offer g8 offer g9 g8 a1", 10), "a15");
}

TEST_F(EngineInOpening, StartsItsOffersAgainAfterATakeback) {
  launch(brain("none"));
  EXPECT_EQ(answer("h8 h9 h7 h6 count 8", 5), "offer a15");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 2", 7), "offer a15");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 2 offer a15", 8), "offer g8");
}

TEST_F(EngineInOpening, FinishesOffersThatAnEarlierProcessBegan) {
  launch(brain("none"));
  EXPECT_EQ(answer("h8 h9 h7 h6 count 2 offer a15", 6), "offer b15");
}

TEST_F(EngineInOpening, IsNotAskedIfANewStartWouldTakeMuchOfItsClock) {
  launch(R"(sh -c 'sleep 0.05; while read -r line; do
      case $line in START*) echo OK ;; RESTART*) echo UNKNOWN ;; DONE*) echo 0,0 ;; esac
    done')",
         "100ms/move");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 1", 5), "offer g8");
  EXPECT_EQ(answer("h8 h9 h7 h6 count 1 offer g8 g8 a1", 8), "a15");
}

}  // namespace
}  // namespace inarow::bot
