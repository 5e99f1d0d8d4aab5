#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using Moves = Rig;
using Offers = Rig;
using Message = v1::ServerMessage;

TEST_F(Moves, EachIllegalOneHasItsOwnCodeAndChangesNothing) {
  const Pair game = start(settings_of("connect4"));
  play(game, "1 1 1 1 1 1 2");
  const Id cy = sign_in("cy");
  EXPECT_EQ(try_move(game.b, game.game, {5, 1}), "occupied");
  EXPECT_EQ(try_move(game.b, game.game, {5, 7}), "off_board");
  EXPECT_EQ(try_move(game.b, game.game, {INT32_MIN, INT32_MAX}), "off_board");
  EXPECT_EQ(try_move(game.b, game.game, {0, 0}), "column_full");
  EXPECT_EQ(try_move(game.b, game.game, {0, 3}), "floating");
  EXPECT_EQ(try_move(game.a, game.game, {5, 3}), "not_your_turn");
  EXPECT_EQ(try_move(cy, game.game, {5, 3}), "not_your_game");
  EXPECT_EQ(outcome(game.b, requests::move(game.game, Revision{5}, Cell{5, 3})), "stale_revision");
  EXPECT_EQ(outcome(game.b, requests::move("nonesuch", Revision{7}, Cell{5, 3})), "no_such_game");
  EXPECT_EQ(look(game.game).moves_size(), 7);

  ask(game.a, requests::resign(game.game));
  EXPECT_EQ(try_move(game.b, game.game, {5, 3}), "game_over");
  restart();
  EXPECT_EQ(try_move(sign_in("bo"), game.game, {5, 3}), "game_over");
  EXPECT_EQ(try_move(sign_in("cy"), game.game, {5, 3}), "not_your_game");
}

TEST_F(Moves, WithGravityAColumnIsEnough) {
  const Pair game = start(settings_of("connect4"));
  auto move = requests::move(game.game, Revision{0}, Cell{0, 0});
  move.mutable_move()->mutable_cell()->clear_row();
  EXPECT_EQ(outcome(game.a, move), "ok");
  EXPECT_EQ(wire::read(last(game.b, Message::kMoved).moved().move().cell()), (Cell{5, 0}));
  move = requests::move(game.game, Revision{1}, Cell{0, 0});
  move.mutable_move()->clear_cell();
  EXPECT_EQ(outcome(game.b, move), "bad_request");
}

TEST_F(Moves, AResendIsHarmlessEvenAfterARestart) {
  const Pair game = start();
  play(game, "b2 a1");
  const auto first = requests::move(game.game, Revision{0}, Cell{1, 1});
  EXPECT_EQ(outcome(game.a, first), "ok");
  restart();
  EXPECT_EQ(outcome(sign_in("ann"), first), "ok");
  EXPECT_EQ(outcome(sign_in("bo"), first), "not_your_turn");
  EXPECT_EQ(look(game.game).moves_size(), 2);
}

TEST_F(Moves, ASpectatorGetsTheGameSoFarAndItsMovesButNoChat) {
  const Pair game = start();
  play(game, "1 4");
  const Id guest = sign_in("");
  EXPECT_EQ(ask(guest, requests::watch(game.game)).game().moves_size(), 2);
  EXPECT_EQ(outcome(game.a, requests::say(game.game, "\x1b[2Jhi\u202e\n")), "ok");
  EXPECT_EQ(last(game.b, Message::kSaid).said().text(), "[2Jhi");
  EXPECT_FALSE(last(guest, Message::kSaid).has_said());
  play(game, "2 5 3");
  EXPECT_TRUE(last(guest, Message::kMoved).moved().last());
  EXPECT_EQ(last(guest, Message::kEnded).ended().ending().line_size(), 3);
}

TEST_F(Moves, OnlyAPlayerWhoHasNotMovedMayAbort) {
  const Pair game = start();
  play(game, "b2");
  EXPECT_EQ(outcome(game.a, requests::abort(game.game)), "not_allowed");
  EXPECT_EQ(outcome(game.b, requests::abort(game.game)), "ok");
  EXPECT_EQ(ending(game.game), "Void aborted");
}

TEST_F(Offers, ADrawNeedsTheOpponentAndLapsesWhenTheyMove) {
  const Pair game = start();
  ask(game.a, requests::offer(game.game, v1::OFFER_KIND_DRAW));
  const v1::Offer offer = last_offer(game.b);
  EXPECT_EQ(outcome(game.a, requests::answer(game.game, offer, true)), "no_such_offer");
  play(game, "b2");
  EXPECT_FALSE(last(game.b, Message::kOfferClosed).has_offer_closed());
  play(game, "a1");
  EXPECT_EQ(outcome(game.b, requests::answer(game.game, offer, true)), "no_such_offer");

  ask(game.a, requests::offer(game.game, v1::OFFER_KIND_DRAW));
  pass(2min);
  EXPECT_EQ(outcome(game.b, requests::answer(game.game, last_offer(game.b), true)),
            "no_such_offer");
  ask(game.a, requests::offer(game.game, v1::OFFER_KIND_DRAW));
  ask(game.b, requests::offer(game.game, v1::OFFER_KIND_DRAW));
  EXPECT_EQ(ending(game.game), "Draw agreement");
}

TEST_F(Offers, ATakebackUndoesTheAskersMoveAndOutlivesARestart) {
  const Pair game = start(settings_of("tictactoe", "none", false));
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_TAKEBACK)), "not_allowed");
  play(game, "1 2 3 4");
  ask(game.a, requests::offer(game.game, v1::OFFER_KIND_TAKEBACK));
  ask(game.b, requests::answer(game.game, last_offer(game.b), true));
  EXPECT_EQ(last(game.a, Message::kTakenBack).taken_back().ply(), 2U);
  restart();
  const Id ann = sign_in("ann");
  EXPECT_EQ(outcome(ann, requests::move(game.game, Revision{2}, Cell{0, 2})), "stale_revision");
  EXPECT_EQ(outcome(ann, requests::move(game.game, Revision{5}, Cell{0, 2})), "ok");
}

TEST_F(Offers, ARatedGameHasNoTakeback) {
  const Pair game = start();
  play(game, "b2");
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_TAKEBACK)), "not_allowed");
}

TEST_F(Offers, ARematchLapsesWhenAPlayerStartsAnotherGame) {
  const Pair game = start();
  ask(game.a, requests::resign(game.game));
  ask(game.a, requests::offer(game.game, v1::OFFER_KIND_REMATCH));
  pair(game.a, sign_in("cy"));
  EXPECT_EQ(outcome(game.b, requests::answer(game.game, last_offer(game.b), true)),
            "no_such_offer");
}

TEST_F(Offers, ARematchSwapsSidesAndStartsOnce) {
  const Pair game = start(settings_of("four", "1+1"));
  const auto rematch = requests::offer(game.game, v1::OFFER_KIND_REMATCH);
  EXPECT_EQ(outcome(game.a, rematch), "not_allowed");
  ask(game.a, requests::resign(game.game));
  ask(game.a, rematch);
  const auto accept = requests::answer(game.game, last_offer(game.b), true);
  EXPECT_EQ(outcome(game.b, accept), "ok");
  EXPECT_EQ(outcome(game.b, accept), "game_over");
  const v1::Game second = last_game(game.a);
  EXPECT_EQ(second.your_side(), v1::SIDE_B);
  EXPECT_EQ(wire::read(second.settings())->describe(), "four, 1+1, rated");

  ask(game.a, requests::resign(second.id()));
  disconnect(game.b);
  EXPECT_EQ(outcome(game.a, requests::offer(second.id(), v1::OFFER_KIND_REMATCH)), "opponent_gone");
}

}  // namespace
}  // namespace inarow::server
