#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class TheHouse : public Rig {
 protected:
  static v1::ClientMessage house_hello() {
    v1::ClientMessage request = hello("");
    request.mutable_hello()->set_house_level("max");
    return request;
  }

  Id open_house() {
    const Id id = connect({.address = "127.0.0.1", .may_be_house = true});
    EXPECT_EQ(outcome(id, house_hello()), "ok");
    return id;
  }

  /// `player` moves first.
  GameId challenge(Id player, Id house, const Settings& settings) {
    v1::ClientMessage seek = requests::seek(settings, "computer-max");
    seek.mutable_seek()->set_side(v1::SIDE_A);
    ask(player, seek);
    const auto listing = last(house, v1::ServerMessage::kChallenged).challenged().listing_id();
    ask(house, requests::accept_listing(listing));
    return last_game(player).id();
  }

  static v1::ClientMessage about(const GameId& game, bool hint) {
    v1::ClientMessage request;
    if (hint) request.mutable_analyse()->set_hint_game_id(game);
    if (!hint) request.mutable_analyse()->set_review_game_id(game);
    return request;
  }

  static v1::ClientMessage lines_of(const Settings& settings) {
    v1::ClientMessage request;
    *request.mutable_analyse()
         ->mutable_study()
         ->mutable_lines()
         ->mutable_position()
         ->mutable_ruleset() = wire::write(settings.rules);
    return request;
  }

  v1::Question question(Id house) { return last(house, v1::ServerMessage::kQuestion).question(); }
  v1::ErrorCode last_error(Id id) { return last(id, v1::ServerMessage::kError).error().code(); }

  const Settings casual = settings_of("tictactoe", "none", false);
};

TEST_F(TheHouse, NobodyElseCanBeItAndItTakesNobodysName) {
  EXPECT_EQ(outcome(connect(), house_hello()), "not_allowed");
  sign_in("computer-max");
  EXPECT_EQ(last(open_house(), v1::ServerMessage::kWelcome).welcome().name(), "computer-max-2");
  restart();
  EXPECT_EQ(outcome(connect(), hello("computer-max-2")), "wrong_token");
  EXPECT_EQ(last(open_house(), v1::ServerMessage::kWelcome).welcome().name(), "computer-max-2");
}

TEST_F(TheHouse, OnlyACasualGameWithItStartsFromGivenMoves) {
  const Id house = open_house();
  const Id ann = sign_in("ann");
  sign_in("bo");
  Settings settings = casual;
  settings.start = {{1, 1}, {0, 0}};
  EXPECT_EQ(outcome(ann, requests::seek(settings, "bo")), "not_allowed");
  challenge(ann, house, settings);
  EXPECT_EQ(last_game(ann).moves_size(), 2);
  settings.rated = true;
  EXPECT_EQ(outcome(ann, requests::seek(settings, "computer-max")), "not_allowed");
}

TEST_F(TheHouse, ItsChallengerChoosesTheSideAndIsNotHurried) {
  const Id house = open_house();
  const Id ann = sign_in("ann");
  for (int round = 0; round < 2; ++round) {
    const GameId game = challenge(ann, house, casual);
    EXPECT_EQ(last_game(ann).your_side(), v1::SIDE_A);
    pass(5min);
    EXPECT_EQ(ending(game), "in play");
  }
}

TEST_F(TheHouse, AHintGoesThereAndBack) {
  const Id house = open_house();
  const Id ann = sign_in("ann");
  const GameId game = challenge(ann, house, casual);
  const std::uint32_t request = send(ann, about(game, true));
  EXPECT_EQ(question(house).hint().id(), game);
  v1::ClientMessage answer;
  answer.mutable_answer_question()->set_id(question(house).id());
  answer.mutable_answer_question()->mutable_analysis()->mutable_hint()->set_text("Play b2.");
  EXPECT_EQ(outcome(ann, answer), "not_allowed");
  EXPECT_EQ(outcome(house, answer), "ok");
  EXPECT_EQ(inbox[ann].back().request_id(), request);
  EXPECT_EQ(inbox[ann].back().analysis().hint().text(), "Play b2.");
}

TEST_F(TheHouse, ItGivesNoHelpWithAGameThatPeopleArePlaying) {
  const Id house = open_house();
  const Pair people = start(casual);
  for (const Id asker : {people.a, sign_in("")}) {
    for (const bool hint : {true, false})
      EXPECT_EQ(outcome(asker, about(people.game, hint)), "not_allowed");
  }
  EXPECT_EQ(outcome(people.a, about(challenge(people.a, house, casual), true)), "not_allowed");
  const Id cy = sign_in("cy");
  EXPECT_EQ(outcome(cy, about(challenge(cy, house, settings_of()), true)), "not_allowed");
  EXPECT_EQ(question(house).id(), 0U);
}

TEST_F(TheHouse, NobodyAnalysesTheKindOfGameThatTheyArePlaying) {
  const Id house = open_house();
  const Pair people = start(casual);
  EXPECT_EQ(outcome(people.a, lines_of(casual)), "not_allowed");
  EXPECT_EQ(outcome(people.a, lines_of(settings_of("tictactoe+pie"))), "not_allowed");
  EXPECT_EQ(question(house).id(), 0U);
  send(people.a, lines_of(settings_of("gomoku")));
  EXPECT_TRUE(question(house).study().has_lines());
}

TEST_F(TheHouse, ANewPositionEndsTheAnalysisOfTheLast) {
  const Id house = open_house();
  const Id guest = sign_in("");
  send(guest, lines_of(casual));
  for (int i = 0; i < 20; ++i) {
    const std::uint64_t earlier = question(house).id();
    send(guest, lines_of(casual));
    EXPECT_EQ(question(house).replaces(), earlier);
    EXPECT_EQ(last_error(guest), v1::ERROR_CODE_SUPERSEDED);
    pass(1s);
  }
  v1::ClientMessage answer;
  answer.mutable_answer_question()->set_id(question(house).replaces());
  EXPECT_EQ(outcome(house, answer), "ok") << "a late answer is no fault";
  answer.mutable_answer_question()->set_id(question(house).id());
  answer.mutable_answer_question()->set_refusal("the game is over");
  ask(house, answer);
  EXPECT_EQ(last(guest, v1::ServerMessage::kError).error().reason(), "the game is over");
}

TEST_F(TheHouse, NoPositionIsLargerThanAFullBoard) {
  const Id house = open_house();
  const Id guest = sign_in("");
  v1::ClientMessage request = lines_of(settings_of("20x20x5"));
  v1::Position& position =
      *request.mutable_analyse()->mutable_study()->mutable_lines()->mutable_position();
  const auto add_a_board = [&] {
    for (int i = 0; i < Ruleset::max_cells; ++i) *position.add_moves() = wire::write(Cell{19, 19});
  };
  add_a_board();
  send(guest, request);
  EXPECT_EQ(question(house).study().lines().position().moves_size(), Ruleset::max_cells);
  add_a_board();
  EXPECT_EQ(outcome(guest, request), "bad_request");
}

TEST_F(TheHouse, EveryReviewIsAnsweredEvenIfItIsAbsentBusySilentOrLost) {
  const Pair people = start();
  play(people, "a1 b1 a2 b2 a3");
  restart();
  const v1::ClientMessage review = about(people.game, false);
  const Id guest = sign_in("");
  EXPECT_EQ(outcome(guest, review), "house_absent");
  const Id house = open_house();
  EXPECT_EQ(outcome(guest, about("nothing", false)), "no_such_game");
  for (const Id id : {guest, guest, sign_in(""), sign_in("")}) send(id, review);
  EXPECT_EQ(question(house).review().moves_size(), 5);
  EXPECT_EQ(outcome(sign_in(""), review), "house_busy");

  pass(1min);
  EXPECT_EQ(last_error(guest), v1::ERROR_CODE_HOUSE_BUSY);
  send(guest, review);
  disconnect(house);
  EXPECT_EQ(last_error(guest), v1::ERROR_CODE_HOUSE_ABSENT);
}

}  // namespace
}  // namespace inarow::server
