#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class TwoAtOneDevice : public Rig {
 protected:
  TwoAtOneDevice() {
    v1::ClientMessage greeting = hello("");
    *greeting.mutable_hello()->mutable_abilities() = Abilities::all().write();
    EXPECT_EQ(outcome(guest, greeting), "ok");
  }

  static v1::ClientMessage playing(const char* game, const std::vector<Act>& acts) {
    v1::ClientMessage request;
    *request.mutable_play_out()->mutable_ruleset() = wire::write(settings_of(game).rules);
    for (const Act& act : acts)
      *request.mutable_play_out()->add_moves() = requests::move("", Revision{}, act).move();
    return request;
  }

  Id guest = connect();
};

TEST_F(TwoAtOneDevice, AGuestLearnsTheEndingAndTheTurn) {
  const std::vector<Act> row{Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{0, 2}};
  const v1::Ending ending = ask(guest, playing("tictactoe", row)).game().ending();
  EXPECT_EQ(ending.result(), v1::RESULT_A);
  EXPECT_EQ(ending.line_size(), 3);
  const v1::Game swapped =
      ask(guest, playing("tictactoe+pie", {Cell{1, 1}, OpeningChoice(ChoiceKind::swap)})).game();
  EXPECT_EQ(swapped.turn().opener(), v1::SIDE_B);
  EXPECT_EQ(swapped.turn().actor(), v1::SIDE_B);
}

TEST_F(TwoAtOneDevice, AnIllegalMoveIsRefusedAsInAGame) {
  EXPECT_EQ(outcome(guest, playing("tictactoe", {Cell{0, 0}, Cell{0, 0}})), "occupied");
  EXPECT_EQ(outcome(guest, playing("tictactoe", {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1},
                                                 Cell{0, 2}, Cell{2, 2}})),
            "game_over");
  v1::ClientMessage no_rules;
  no_rules.mutable_play_out();
  EXPECT_EQ(outcome(guest, no_rules), "bad_ruleset");
}

}  // namespace
}  // namespace inarow::server
