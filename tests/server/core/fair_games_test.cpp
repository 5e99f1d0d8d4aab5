#include <gmock/gmock.h>

#include "common/session/to_record.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using testing::HasSubstr;

class FairGames : public Rig {
 protected:
  Id sign_in_new(const std::string& name) {
    v1::ClientMessage request = hello(name);
    *request.mutable_hello()->mutable_abilities() = Abilities::all().write();
    const Id id = connect();
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  }

  void arrive() {
    ann = sign_in_new("ann");
    bo = sign_in_new("bo");
  }

  /// ann opens.
  void begin(const char* rules, const char* clock = "none", bool rated = false) {
    arrive();
    game = pair(ann, bo, settings_of(rules, clock, rated));
  }

  v1::Game now() { return ask(sign_in_new(""), requests::watch(game)).game(); }

  v1::ClientMessage request_for(const std::string& word) {
    const v1::Game snapshot = now();
    return requests::move(game, Revision{snapshot.revision()},
                          parse_act(word, wire::replay(snapshot).value()).value());
  }

  void does(Id player, const std::string& acts) {
    for (const std::string& act : test::acts_in(acts))
      ASSERT_EQ(outcome(player, request_for(act)), "ok") << act;
  }

  v1::ClientMessage offers_of(const std::string& cells) {
    v1::ClientMessage all;
    for (const std::string& cell : test::acts_in(cells))
      all.MergeFrom(request_for("offer " + cell));
    return all;
  }

  void agree(Id asker, Id other, v1::OfferKind kind) {
    ASSERT_EQ(outcome(asker, requests::offer(game, kind)), "ok");
    ASSERT_EQ(outcome(other, requests::answer(game, last_offer(other), true)), "ok");
  }

  std::string has_x() { return now().a().player().name(); }

  Id ann{};
  Id bo{};
  GameId game;
};

TEST_F(FairGames, AForbiddenMoveIsRefusedByNameAndThePlayerMovesAgain) {
  begin("renju");
  for (const auto& [x, o] : {std::pair{"g8", "a1"}, {"i8", "a3"}, {"h7", "a5"}, {"h9", "a7"}}) {
    does(ann, x);
    does(bo, o);
  }
  const v1::Turn turn = last(ann, v1::ServerMessage::kMoved).moved().turn();
  ASSERT_EQ(turn.forbidden_size(), 1);
  EXPECT_EQ(wire::read(turn.forbidden(0)), (Cell{7, 7}));
  const v1::Error error = ask(ann, request_for("h8")).error();
  EXPECT_EQ(code_name(error.code()), "forbidden");
  EXPECT_THAT(error.reason(), HasSubstr("double three"));
  does(ann, "j8");
}

TEST_F(FairGames, OnlyTheActorActsAndOnlyAsTheOpeningAllows) {
  begin("gomoku+swap2");
  does(ann, "h8");
  EXPECT_EQ(outcome(bo, request_for("h9")), "not_your_turn");
  EXPECT_EQ(outcome(ann, request_for("swap")), "not_allowed");
  does(ann, "h9 a1");
  EXPECT_EQ(now().turn().choices_size(), 2);
  v1::ClientMessage both = request_for("swap");
  *both.mutable_move()->mutable_cell() = wire::write(Cell{0, 0});
  EXPECT_EQ(outcome(bo, both), "bad_request");
  does(bo, "two b2 c3");
  EXPECT_EQ(outcome(ann, request_for("two")), "not_allowed");
  does(ann, "d4");
  EXPECT_EQ(has_x(), "bo");
}

TEST_F(FairGames, ASwapThatIsSentTwiceCountsOnce) {
  begin("tictactoe+pie");
  does(ann, "5");
  const v1::ClientMessage swap = request_for("swap");
  EXPECT_EQ(outcome(bo, swap), "ok");
  restart();
  arrive();
  EXPECT_EQ(outcome(bo, swap), "ok");
  EXPECT_EQ(outcome(ann, swap), "stale_revision");
  EXPECT_EQ(has_x(), "bo");
  EXPECT_EQ(last_game(bo).your_side(), v1::SIDE_A);
}

TEST_F(FairGames, ClocksRatingsAndTheRecordFollowThePlayer) {
  begin("tictactoe+pie", "1+0", true);
  does(ann, "5");
  pass(20s);
  does(bo, "swap");
  EXPECT_EQ(now().timing().a_ms(), 40'000U);
  EXPECT_EQ(now().timing().b_ms(), 60'000U);
  does(ann, "1");
  pass(41s);
  const Record record = to_record(now()).value();
  EXPECT_EQ(record.ending, (Ending{Result::b_wins, Reason::timeout}));
  EXPECT_EQ(record.players, (BySide<std::string>{"bo", "ann"}));
  EXPECT_EQ(record.players[record.opener], "ann");
  EXPECT_EQ(ask(ann, requests::leaderboard(record.rules)).leaderboard().entries(0).player().name(),
            "ann");
}

TEST_F(FairGames, ATakebackGoesBackThroughASwapAndARematchChangesTheOpener) {
  begin("gomoku+swap2");
  does(ann, "h8 h9 a1");
  does(bo, "swap");
  does(ann, "b2");
  agree(bo, ann, v1::OFFER_KIND_TAKEBACK);
  EXPECT_EQ(has_x(), "ann");
  EXPECT_EQ(now().moves_size(), 3);
  does(bo, "swap");
  EXPECT_EQ(outcome(ann, requests::resign(game)), "ok");
  agree(ann, bo, v1::OFFER_KIND_REMATCH);
  game = last_game(ann).id();
  EXPECT_EQ(has_x(), "bo");
  does(bo, "h8");
}

TEST_F(FairGames, EveryStepOfAnOpeningOutlivesARestart) {
  begin("renju+swap2");
  for (const auto& [player, word] : {std::pair{&ann, "h8"},
                                     {&ann, "h9"},
                                     {&ann, "a1"},
                                     {&bo, "two"},
                                     {&bo, "b2"},
                                     {&bo, "c3"},
                                     {&ann, "d4"},
                                     {&bo, "e5"}}) {
    does(*player, word);
    const std::string before = has_x() + now().turn().SerializeAsString();
    restart();
    arrive();
    EXPECT_EQ(has_x() + now().turn().SerializeAsString(), before) << word;
  }
  EXPECT_EQ(has_x(), "bo");
}

TEST_F(FairGames, TheTurnTellsAClientAllOfARenjuOpening) {
  begin("renju+soosyrv");
  does(ann, "h8");
  EXPECT_EQ(now().turn().square(), 3U);
  EXPECT_EQ(ask(ann, request_for("a1")).error().most(), 3U);
  does(ann, "h9 h7");
  EXPECT_EQ(now().turn().named().code(), "D8");
  does(bo, "h6");
  EXPECT_EQ(now().turn().most_offers(), 8U);
  EXPECT_EQ(outcome(bo, request_for("a1")), "choice_needed");
  EXPECT_EQ(outcome(bo, request_for("count 9")), "bad_count");
  does(bo, "count 2");
  const v1::Turn turn = last(ann, v1::ServerMessage::kChose).chose().turn();
  EXPECT_TRUE(turn.must_choose());
  EXPECT_EQ(turn.offer_count(), 2U);
  EXPECT_THAT(turn.choices(), testing::ElementsAre(v1::CHOICE_SWAP, v1::CHOICE_OFFER));
  // The top row has no image below the board, so there only left and right pair off.
  EXPECT_EQ(turn.equivalent(0).cells_size(), 2);
  EXPECT_EQ(turn.equivalent(7).cells_size(), 4);
  does(ann, "offer g9 offer j7");
  EXPECT_EQ(now().turn().step(), v1::Turn::STEP_KEEP);
  EXPECT_EQ(outcome(bo, request_for("a1")), "not_offered");
  does(bo, "j7 a1");
  EXPECT_EQ(now().turn().offers_size(), 2);
}

TEST_F(FairGames, OffersThatAreSentTogetherAreAllMadeOnceOrNoneIs) {
  begin("renju+yamaguchi");
  does(ann, "h8 h9 h7 count 3");
  does(bo, "h6");
  const v1::Error error = ask(ann, offers_of("g9 j7 i6")).error();
  EXPECT_EQ(code_name(error.code()), "repeated_offer");
  EXPECT_EQ(wire::read(error.earlier()), (Cell{6, 6}));
  EXPECT_EQ(outcome(ann, offers_of("g9 j7 a1 b1")), "not_allowed");
  EXPECT_EQ(now().offers_size(), 0);
  const v1::ClientMessage three = offers_of("g9 j7 a1");
  EXPECT_EQ(outcome(ann, three), "ok");
  restart();
  arrive();
  EXPECT_EQ(outcome(ann, three), "ok");
  EXPECT_EQ(now().offers_size(), 3);
  EXPECT_EQ(now().revision(), 8U);
}

TEST_F(FairGames, XsClockRunsUntilAllOffersAreMadeAndTheyEarnOneIncrement) {
  begin("renju+yamaguchi", "1+5");
  does(ann, "h8 h9 i9 count 3");
  does(bo, "g9");
  const v1::Timing before = now().timing();
  for (const char* offer : {"offer i7", "offer j8", "offer a1"}) {
    pass(2s);
    does(ann, offer);
  }
  EXPECT_EQ(now().timing().a_ms(), before.a_ms() - 6'000 + 5'000);
  EXPECT_EQ(now().timing().b_ms(), before.b_ms());
  agree(ann, bo, v1::OFFER_KIND_TAKEBACK);
  EXPECT_EQ(now().offers_size(), 0);
  EXPECT_EQ(now().timing().a_ms(), before.a_ms() - 6'000);
}

TEST_F(FairGames, ATakebackUndoesAllOfTheAskersOffersAndNoneForTheKeeper) {
  begin("renju+soosyrv");
  does(ann, "h8 h9 i9");
  does(bo, "g9 count 3");
  does(ann, "offer i7 offer j8 offer a1");
  does(bo, "j8");
  agree(bo, ann, v1::OFFER_KIND_TAKEBACK);
  EXPECT_EQ(now().offers_size(), 3);
  does(bo, "j8 g8");
  agree(ann, bo, v1::OFFER_KIND_TAKEBACK);
  EXPECT_EQ(now().offers_size(), 0);
  EXPECT_EQ(now().moves_size(), 4);
  EXPECT_EQ(now().turn().step(), v1::Turn::STEP_CHOOSE);
}

TEST_F(FairGames, SetStonesKeepToTheSquaresAndMayPassOverTheChoices) {
  arrive();
  Settings settings = settings_of("renju+soosyrv", "none", false);
  settings.start = {{0, 0}};
  EXPECT_THAT(ask(ann, requests::invite(settings)).error().reason(), HasSubstr("the centre, h8"));
  settings.start = test::game_of("renju", "h8 h9 i9 g9 j8").moves();
  EXPECT_EQ(outcome(ann, requests::invite(settings)), "ok");
  const std::string code = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code();
  EXPECT_EQ(outcome(bo, requests::accept_code(code)), "ok");
  game = last_game(bo).id();
  restart();
  arrive();
  does(bo, "g8");
  EXPECT_EQ(now().turn().step(), v1::Turn::STEP_MOVE);
}

TEST_F(FairGames, ATournamentCreditsThePlayerWhoEndedUpWinning) {
  arrive();
  v1::TournamentSettings plan;
  plan.set_format(v1::FORMAT_MATCH);
  *plan.mutable_game() = wire::write(settings_of("tictactoe+pie"));
  const auto cup = ask(ann, requests::create_tournament(1, plan)).tournament_created();
  const auto next_game = [&] {
    for (const Id player : {ann, bo})
      EXPECT_EQ(outcome(player, requests::accept_code(cup.code())), "ok");
    game = last_game(ann).id();
  };
  next_game();
  does(ann, "5");
  does(bo, "swap");
  restart();
  arrive();
  EXPECT_EQ(outcome(ann, requests::resign(game)), "ok");
  restart();
  arrive();
  next_game();
  does(bo, "5");
  does(ann, "1");
  EXPECT_EQ(outcome(ann, requests::resign(game)), "ok");
  const auto best = ask(ann, requests::get_tournament(cup.id())).tournament().standings(0);
  EXPECT_EQ(best.player().name(), "bo");
  EXPECT_EQ(best.points(), 2);
  EXPECT_EQ(best.tally().pairs(4), 1U);
}

TEST_F(FairGames, AnInvitationStartsFromGivenMovesWhichNobodyCanTakeBack) {
  arrive();
  Settings settings = settings_of("tictactoe", "none", false);
  settings.start = test::game_of("tictactoe", "5 1 9").moves();
  EXPECT_EQ(outcome(ann, requests::seek(settings)), "not_allowed");
  EXPECT_EQ(outcome(ann, requests::invite(settings)), "ok");
  const std::string code = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code();
  restart();
  arrive();
  EXPECT_EQ(outcome(bo, requests::accept_code(code)), "ok");
  restart();
  arrive();
  game = last_game(bo).id();
  EXPECT_EQ(outcome(ann, requests::offer(game, v1::OFFER_KIND_TAKEBACK)), "not_allowed");
  does(bo, "3");
  EXPECT_EQ(outcome(bo, requests::resign(game)), "ok");
  EXPECT_EQ(to_record(now())->opening_plies, 3);
  agree(ann, bo, v1::OFFER_KIND_REMATCH);
  EXPECT_EQ(last_game(ann).moves_size(), 3);

  for (const auto& bad :
       {std::vector<Cell>{{0, 0}, {0, 0}}, test::game_of("tictactoe", "1 4 2 5 3").moves()}) {
    settings.start = bad;
    EXPECT_EQ(outcome(ann, requests::invite(settings)), "bad_request");
  }
}

}  // namespace
}  // namespace inarow::server
