#include <gmock/gmock.h>

#include <ranges>

#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class TheHouse : public Rig {
 protected:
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

  static v1::Position position_of(const char* game, const char* moves = "") {
    v1::Position position;
    *position.mutable_ruleset() = wire::write(test::rules_of(game));
    const Game played = test::game_of(game, moves);
    for (const Cell cell : played.moves()) *position.add_moves() = wire::write(cell);
    return position;
  }

  static v1::ClientMessage lines_of(const char* game, const char* moves = "") {
    v1::ClientMessage request;
    *request.mutable_analyse()->mutable_study()->mutable_lines()->mutable_position() =
        position_of(game, moves);
    return request;
  }

  /// "asked" if the house is, or else the refusal's code. A guest asks, and leaves.
  std::string fate_of(Id house, const v1::ClientMessage& request) {
    const Id guest = sign_in("");
    inbox.erase(house);
    send(guest, request);
    const bool asked = question(house).id() != 0;
    const std::string refusal = code_name(last_error(guest));
    disconnect(guest);
    return asked ? "asked" : refusal;
  }

  void answer(Id house, std::uint64_t id) {
    v1::ClientMessage request;
    request.mutable_answer_question()->set_id(id);
    request.mutable_answer_question()->set_refusal("the game is over");
    EXPECT_EQ(outcome(house, request), "ok");
  }

  v1::Question question(Id house) { return last(house, v1::ServerMessage::kQuestion).question(); }
  v1::ErrorCode last_error(Id id) { return last(id, v1::ServerMessage::kError).error().code(); }

  const Settings casual = settings_of("tictactoe", "none", false);
};

TEST_F(TheHouse, NobodyIsItWithoutItsSecretWhereverTheyComeFrom) {
  for (const char* secret : {"", "the secret of another house"}) {
    EXPECT_EQ(outcome(connect({"127.0.0.1", true}), house_hello(secret)), "not_allowed");
  }
  options.registration.house_secret = "";
  restart();
  EXPECT_EQ(outcome(connect({"127.0.0.1"}), house_hello("")), "not_allowed");
}

TEST_F(TheHouse, ItTakesNobodysName) {
  ASSERT_TRUE(order({"add", "computer-max", "the usual long token"}));
  EXPECT_EQ(last(open_house(), v1::ServerMessage::kWelcome).welcome().name(), "computer-max-2");
  restart();
  EXPECT_EQ(outcome(connect(), hello("computer-max-2")), "wrong_token");
  EXPECT_EQ(last(open_house(), v1::ServerMessage::kWelcome).welcome().name(), "computer-max-2");
  sign_in("computer-max");
}

TEST_F(TheHouse, NoOrderShutsItOut) {
  const Id house = open_house();
  for (const char* verb : {"ban", "kick", "delete"}) {
    EXPECT_THAT(order({verb, "computer-max"}).error(), testing::HasSubstr("without --house"));
  }
  ASSERT_TRUE(order({"ban", "127.0.0.1"}));
  EXPECT_FALSE(dismissed.contains(house));
  restart();
  open_house();
}

TEST_F(TheHouse, ItIsToldWhichOpponentsShareAnAddress) {
  const Id house = open_house();
  const auto group_of = [&](const char* name, const char* address) {
    const Id id = connect({address});
    ask(id, hello(name));
    challenge(id, house, casual);
    EXPECT_EQ(last_game(id).opponent_group(), 0U);
    return last_game(house).opponent_group();
  };
  const std::uint32_t first = group_of("ann", "192.0.2.1");
  EXPECT_EQ(group_of("bo", "192.0.2.1"), first);
  EXPECT_NE(group_of("cy", "192.0.2.2"), first);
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
  const Id cy = sign_in("cy");
  EXPECT_EQ(outcome(cy, about(challenge(cy, house, settings_of()), true)), "not_allowed");
  EXPECT_EQ(question(house).id(), 0U);
}

constexpr const char* twelve_stones = "h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h7 g6";

TEST_F(TheHouse, APositionInPlayIsKnownByItsStonesHoweverItIsAskedAbout) {
  play(start(settings_of("gomoku", "1d/move")), twelve_stones);
  restart();
  const Id house = open_house();
  for (const auto& [game, moves] : {
           std::pair("gomoku", twelve_stones),
           {"gomoku-exact", twelve_stones},
           {"20x20x5", twelve_stones},
           {"gomoku", "h7 g6 k10 l11 j9 j8 j7 h9 i8 g8 h8 i9"},           // Another order
           {"gomoku", "h8 g9 g8 i8 f7 h9 f9 f8 e10 d11 h7 i6"},           // Mirrored
           {"gomoku", "h8 i9 h9 h7 g10 i8 i10 h10 j11 k12 g8 f7"},        // On a diagonal
           {"gomoku", "g8 h9 h8 f8 i7 g9 i9 i8 j10 k11 g7 f6"},           // Moved along
           {"gomoku", "h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h7"},              // A move earlier
           {"gomoku", "h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h7 g6 i7 k7 g7"},  // Played on
           {"gomoku", "a1 o15 h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h7 g6"},    // With decoys
           {"gomoku", "a1 h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h7 g6"},        // The other colour
       }) {
    EXPECT_EQ(fate_of(house, lines_of(game, moves)), "not_allowed") << game << " " << moves;
  }
  for (const char* moves : {"", "h8 i9 i8 g8 j7 h9", "h8 i9 i8 g8 j7 h9 j9 j8 k10 l11 h6 g6"}) {
    EXPECT_EQ(fate_of(house, lines_of("gomoku", moves)), "asked") << moves;
  }
}

TEST_F(TheHouse, AGamesOpeningAndItsEndAreAnybodysAndSoIsAllElseToItsPlayers) {
  const Id house = open_house();
  const Pair people = start(settings_of("connect4", "1d/move"));
  play(people, "4 4 3 5 5");
  EXPECT_EQ(fate_of(house, lines_of("connect4", "4 4 3 5 5")), "asked");
  play(people, "3");
  EXPECT_EQ(fate_of(house, lines_of("connect4", "4 4 5 3 3 5")), "not_allowed") << "mirrored";
  send(people.a, lines_of("connect4", "3 3 2 4 4 2"));
  EXPECT_EQ(question(house).study().lines().position().moves_size(), 6) << "edges matter here";
  disconnect(people.a);
  ask(people.b, requests::resign(people.game));
  EXPECT_EQ(fate_of(house, lines_of("connect4", "4 4 3 5 5 3")), "asked");
}

TEST_F(TheHouse, UnderRenjusOpeningRulesAGameIsGuardedFromItsFourthStone) {
  const Id house = open_house();
  const auto sign_in_new = [this](const std::string& name) {
    v1::ClientMessage request = hello(name);
    *request.mutable_hello()->mutable_abilities() = Abilities::all().write();
    const Id id = connect();
    EXPECT_EQ(outcome(id, request), "ok");
    return id;
  };
  const auto play_four = [&](const char* rules, Id one, Id another) {
    const GameId game = pair(one, another, settings_of(rules));
    if (last_game(one).your_side() != v1::SIDE_A) std::swap(one, another);
    const Game four = test::game_of("renju", "h8 h9 i9 g9");
    for (std::uint32_t ply = 0; const Cell cell : four.moves()) {
      EXPECT_EQ(outcome(one, requests::move(game, Revision{ply++}, cell)), "ok");
      std::swap(one, another);
    }
  };
  play_four("renju", sign_in_new("ann"), sign_in_new("bo"));
  EXPECT_EQ(fate_of(house, lines_of("renju", "h8 h9 i9 g9")), "asked");
  play_four("renju+taraguchi", sign_in_new("cy"), sign_in_new("di"));
  EXPECT_EQ(fate_of(house, lines_of("renju", "h8 h9 i9")), "asked");
  EXPECT_EQ(fate_of(house, lines_of("renju", "h8 h9 i9 g9")), "not_allowed");
  EXPECT_EQ(fate_of(house, lines_of("renju", "h8 h9 i9 g9 i7")), "not_allowed");
}

TEST_F(TheHouse, OneAddressCannotSilenceItWithGamesAgainstItself) {
  const Id house = open_house();
  const Settings slow = settings_of("gomoku", "1d/move");
  const Pair own = start(slow);
  for (int i = 1; i < 64; ++i) pair(own.a, own.b, slow);
  const auto play_with = [&](Id opponent) {
    const GameId game = pair(own.a, opponent, slow);
    const bool first = last_game(own.a).your_side() == v1::SIDE_A;
    play({first ? own.a : opponent, first ? opponent : own.a, game}, twelve_stones);
    return fate_of(house, lines_of("gomoku", twelve_stones));
  };
  EXPECT_EQ(play_with(own.b), "asked");
  const Id stranger = connect({"198.51.100.1"});
  ask(stranger, hello("cy"));
  EXPECT_EQ(play_with(stranger), "not_allowed");
}

TEST_F(TheHouse, AQuestionThatHasWaitedTooLongGivesWayToOneThatCanStillBeAnswered) {
  const Id house = open_house();
  for (int i = 0; i < 2; ++i) send(sign_in(""), lines_of("gomoku"));
  pass(50s);
  send(sign_in(""), lines_of("connect4"));
  answer(house, question(house).id());
  EXPECT_EQ(question(house).study().lines().position().ruleset().width(), 7U);
}

TEST_F(TheHouse, NoCopyOfAGameInPlayGetsAHintAReviewOrItsMove) {
  const Id house = open_house();
  const Id cy = sign_in("cy");
  Settings copy = settings_of("gomoku", "none", false);
  copy.start = test::game_of("gomoku", twelve_stones).moves();
  const GameId early_copy = challenge(cy, house, copy);
  play(start(settings_of("gomoku")), twelve_stones);
  EXPECT_EQ(outcome(cy, about(early_copy, true)), "not_allowed");
  ask(cy, requests::resign(early_copy));
  EXPECT_EQ(outcome(cy, about(early_copy, false)), "not_allowed");
  EXPECT_EQ(outcome(cy, requests::seek(copy, "computer-max")), "not_allowed");
}

TEST_F(TheHouse, ATryAtAPositionInPlayIsAnsweredOnlyAsAPuzzle) {
  const Id house = open_house();
  const Pair people = start(settings_of("gomoku"));
  play(people, twelve_stones);
  v1::ClientMessage request;
  v1::Study::Try& tried = *request.mutable_analyse()->mutable_study()->mutable_attempt();
  *tried.mutable_position() = position_of("gomoku", twelve_stones);
  *tried.mutable_cell() = wire::write(Cell{0, 0});
  EXPECT_EQ(fate_of(house, request), "not_allowed");
  tried.set_to_win(true);
  send(people.a, request);
  EXPECT_TRUE(question(house).in_play());
  answer(house, question(house).id());
  EXPECT_EQ(last_error(people.a), v1::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(TheHouse, ANewPositionEndsTheAnalysisOfTheLast) {
  const Id house = open_house();
  const Id guest = sign_in("");
  send(guest, lines_of("tictactoe"));
  std::uint64_t earlier = 0;
  for (int i = 0; i < 20; ++i) {
    earlier = question(house).id();
    inbox.erase(house);
    send(guest, lines_of("tictactoe"));
    EXPECT_EQ(inbox[house].at(0).question().replaces(), earlier);
    EXPECT_EQ(last_error(guest), v1::ERROR_CODE_SUPERSEDED);
    pass(1s);
  }
  answer(house, earlier);
  EXPECT_EQ(last_error(guest), v1::ERROR_CODE_SUPERSEDED) << "a late answer is no fault";
  answer(house, question(house).id());
  EXPECT_EQ(last(guest, v1::ServerMessage::kError).error().reason(), "the game is over");
}

TEST_F(TheHouse, AddressesTakeTurnsAndWhoeverHangsUpIsNotWaitedFor) {
  const Id house = open_house();
  const std::array crowd{sign_in(""), sign_in(""), sign_in(""), sign_in("")};
  inbox.erase(house);
  for (const Id id : crowd) send(id, lines_of("gomoku"));
  const Id stranger = connect({"198.51.100.1"});
  ask(stranger, hello(""));
  send(stranger, lines_of("connect4"));
  ASSERT_EQ(inbox[house].size(), 2U) << "one of the crowd's, and the stranger's";
  answer(house, inbox[house][0].question().id());
  const std::uint64_t second_of_crowd = question(house).id();
  EXPECT_EQ(question(house).study().lines().position().ruleset().width(), 15U);

  inbox.erase(house);
  for (const Id id : crowd | std::views::reverse) disconnect(id);
  ASSERT_EQ(inbox[house].size(), 1U);
  EXPECT_EQ(question(house).replaces(), second_of_crowd);
}

TEST_F(TheHouse, NoPositionIsLargerThanAFullBoard) {
  const Id house = open_house();
  const Id guest = sign_in("");
  v1::ClientMessage request = lines_of("20x20x5");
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
  EXPECT_EQ(outcome(guest, review), "house_busy");

  pass(1min);
  EXPECT_EQ(last_error(guest), v1::ERROR_CODE_HOUSE_BUSY);
  send(guest, review);
  disconnect(house);
  EXPECT_EQ(last_error(guest), v1::ERROR_CODE_HOUSE_ABSENT);
}

}  // namespace
}  // namespace inarow::server
