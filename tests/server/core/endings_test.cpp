#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class EndCauses : public Rig {
 protected:
  /// A match of one pair without a clock, in which ann is A.
  Pair begin_match() {
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_MATCH);
    plan.set_size(2);
    *plan.mutable_game() = wire::write(settings_of("tictactoe", "none", false));
    host = sign_in("host");
    made = ask(host, requests::create_tournament(1, plan)).tournament_created();
    const Id ann = sign_in("ann");
    const Id bo = sign_in("bo");
    for (const Id id : {ann, bo}) ask(id, requests::accept_code(made.code()));
    return {ann, bo, last_game(ann).id()};
  }

  /// As the game is told now, which must be as it is read from disk after a restart.
  std::string told(const GameId& game) {
    const auto text = [&] {
      return ending(game) + " " + std::string(to_string(wire::read(look(game).ending())->cause));
    };
    std::string before = text();
    restart();
    EXPECT_EQ(text(), before);
    return before;
  }

  Id host{};
  v1::TournamentSummary made;
};

TEST_F(EndCauses, AGameWhoseTournamentIsStoppedSaysSo) {
  const Pair pair = begin_match();
  play(pair, "b2 a1");
  ask(host, requests::stop_tournament(made.id()));
  EXPECT_EQ(told(pair.game), "Void aborted stopped");
}

TEST_F(EndCauses, AConnectedPlayerWhoMissesAFirstMoveHasNotLeft) {
  const Pair pair = begin_match();
  pass(options.limits.first_move_time + 1s);
  EXPECT_EQ(told(pair.game), "B abandoned no_move");
}

TEST_F(EndCauses, OutsideATournamentAMissedFirstMoveVoidsTheGame) {
  const Pair pair = start();
  pass(options.limits.first_move_time + 1s);
  EXPECT_EQ(told(pair.game), "Void aborted no_move");
}

TEST_F(EndCauses, APlayerWhoStaysAwayHasLeft) {
  const Pair pair = start();
  play(pair, "b2 a1");
  disconnect(pair.b);
  pass(options.limits.grace + 1s);
  EXPECT_EQ(told(pair.game), "A abandoned left");
}

TEST_F(EndCauses, AnAbortIsAPlayersCallingOff) {
  const Pair pair = start();
  ask(pair.b, requests::abort(pair.game));
  EXPECT_EQ(told(pair.game), "Void aborted called_off");
}

TEST_F(EndCauses, ARemovedEntrantLosesThisGameAndTheNextForThat) {
  const Pair pair = begin_match();
  ask(host, requests::remove_entrant(made.id(), "bo"));
  ask(pair.a, requests::accept_code(made.code()));
  const GameId next = last_game(pair.a).id();
  ASSERT_NE(next, pair.game);
  EXPECT_EQ(told(pair.game), "A abandoned removed");
  EXPECT_EQ(told(next), "B abandoned removed");
}

TEST_F(EndCauses, AnEntrantWhoNeverComesIsANoShow) {
  const Pair pair = begin_match();
  ask(pair.a, requests::resign(pair.game));
  ask(pair.a, requests::accept_code(made.code()));
  pass(Millis{made.settings().no_show_ms()} + 1s);
  EXPECT_EQ(told(last_game(pair.a).id()), "B abandoned no_show");
}

TEST_F(EndCauses, TheOperatorsOrdersAreToldAsTheirs) {
  const Pair aborted = start();
  ASSERT_TRUE(order({"abort", aborted.game}));
  const Pair lost{aborted.a, aborted.b, pair(aborted.b, aborted.a)};
  const bool ann_is_a = look(lost.game).a().player().name() == "ann";
  play(ann_is_a ? lost : Pair{lost.b, lost.a, lost.game}, "b2 a1");
  ASSERT_TRUE(order({"ban", ann_is_a ? "bo" : "ann"}));
  EXPECT_EQ(told(aborted.game), "Void aborted operator");
  EXPECT_EQ(told(lost.game), "A abandoned operator");
}

}  // namespace
}  // namespace inarow::server
