#include <gmock/gmock.h>

#include "tests/server/rig.hpp"
#include "tests/support/action_table.hpp"

namespace inarow::server {
namespace {

class ActionsOffered : public Rig, public testing::WithParamInterface<test::ActionRow> {
 protected:
  Pair begin(const std::string& kind) {
    if (kind == "casual" || kind == "rated")
      return start(settings_of("tictactoe", "none", kind == "rated"));
    const Settings casual = settings_of("tictactoe", "none", false);
    const Id ann = sign_in("ann");
    if (kind == "computer") {
      const Id house = open_house();
      v1::ClientMessage seek = requests::seek(casual, "computer-max");
      seek.mutable_seek()->set_side(v1::SIDE_A);
      ask(ann, seek);
      const auto listing = last(house, v1::ServerMessage::kChallenged).challenged().listing_id();
      ask(house, requests::accept_listing(listing));
      return {ann, house, last_game(ann).id()};
    }
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_MATCH);
    plan.set_size(2);
    *plan.mutable_game() = wire::write(casual);
    const std::string code =
        ask(sign_in("host"), requests::create_tournament(1, plan)).tournament_created().code();
    const Id bo = sign_in("bo");
    for (const Id id : {ann, bo}) ask(id, requests::accept_code(code));
    return {ann, bo, last_game(ann).id()};
  }

  void carry_out(const Pair& pair, const std::string& word) {
    if (word.size() <= 2) return play(pair, word == "*" ? "a1" : word);
    const std::map<std::string, v1::ClientMessage> by_verb{
        {"resign", requests::resign(pair.game)},
        {"draw", requests::offer(pair.game, v1::OFFER_KIND_DRAW)},
        {"takeback", requests::offer(pair.game, v1::OFFER_KIND_TAKEBACK)},
        {"rematch", requests::offer(pair.game, v1::OFFER_KIND_REMATCH)}};
    EXPECT_EQ(outcome(word[0] == 'X' ? pair.a : pair.b, by_verb.at(word.substr(2))), "ok");
  }

  /// As a client has them that follows the events.
  v1::Actions last_told(Id id, v1::Actions actions) {
    for (const v1::ServerMessage& message : inbox[id]) {
      const auto take = [&actions](const auto& event) {
        if (event.has_actions()) actions = event.actions();
      };
      take(message.moved());
      take(message.ended());
      take(message.offered());
      take(message.offer_closed());
    }
    return actions;
  }

  static std::vector<std::string> names_for(const std::string& seat, const v1::Actions& actions) {
    std::vector<std::string> names;
    for (const int action : seat == "X"   ? actions.a()
                            : seat == "O" ? actions.b()
                                          : actions.spectator())
      names.emplace_back(test::action_names.at(action - 1));
    return names;
  }
};

TEST_P(ActionsOffered, AreThoseOfTheTableInEventsAndInSnapshots) {
  const test::ActionRow& row = GetParam();
  const Pair pair = begin(row.game);
  const Id viewer = row.seat == "X" ? pair.a : row.seat == "O" ? pair.b : sign_in("");
  const v1::Actions first = ask(viewer, requests::watch(pair.game)).game().actions();
  for (const std::string& word : row.happened) carry_out(pair, word);
  EXPECT_EQ(names_for(row.seat, last_told(viewer, first)), row.actions);
  EXPECT_EQ(names_for(row.seat, ask(viewer, requests::watch(pair.game)).game().actions()),
            row.actions);
}

INSTANTIATE_TEST_SUITE_P(Table, ActionsOffered,
                         testing::ValuesIn(test::action_table(INAROW_SOURCE)));

using SentActions = Rig;

TEST_F(SentActions, ComeWithAMoveOnlyWhenItChangesThem) {
  const Pair pair = start();
  play(pair, "b2 a1");
  EXPECT_TRUE(last(pair.a, v1::ServerMessage::kMoved).moved().has_actions());
  play(pair, "c3");
  EXPECT_FALSE(last(pair.a, v1::ServerMessage::kMoved).moved().has_actions());
}

TEST_F(SentActions, FollowThePlayersThroughAnExchangeOfColours) {
  const auto knowing = [this](const char* name) {
    v1::ClientMessage request = hello(name);
    *request.mutable_hello()->mutable_abilities() = Abilities::all().write();
    const Id id = connect();
    ask(id, request);
    return id;
  };
  Pair pair{knowing("ann"), knowing("bo")};
  pair.game = Rig::pair(pair.a, pair.b, settings_of("four+pie", "none", false));
  ask(pair.a, requests::move(pair.game, Revision{0}, Cell{3, 3}));
  ask(pair.b, requests::move(pair.game, Revision{1}, ChoiceKind::swap));
  EXPECT_THAT(last(pair.a, v1::ServerMessage::kChose).chose().actions().a(),
              testing::Contains(v1::ACTION_ASK_TAKEBACK));
  ask(pair.b, requests::offer(pair.game, v1::OFFER_KIND_TAKEBACK));
  ask(pair.a, requests::answer(pair.game, last_offer(pair.a), true));
  const v1::Actions after = last(pair.a, v1::ServerMessage::kTakenBack).taken_back().actions();
  EXPECT_THAT(after.a(), testing::Contains(v1::ACTION_ASK_TAKEBACK));
  EXPECT_THAT(after.b(), testing::Contains(v1::ACTION_ABORT));
}

TEST_F(SentActions, AWelcomeHasThePresetsAndTheOpeningRules) {
  const v1::Welcome welcome = ask(connect(), hello("ann")).welcome();
  ASSERT_EQ(welcome.presets_size(), 7);
  EXPECT_EQ(welcome.presets(2).name(), "connect4");
  EXPECT_EQ(wire::read(welcome.presets(2).ruleset()).value(), test::rules_of("7x6x4+gravity"));
  EXPECT_THAT(welcome.opening_rules(), testing::ElementsAre("pie", "swap2"));
  EXPECT_THAT(welcome.presets(2).opening_rules(), testing::IsEmpty());
  EXPECT_EQ(welcome.presets(2).suggested_opening(), "");
  EXPECT_THAT(welcome.presets(5).opening_rules(),
              testing::ElementsAre("rif", "yamaguchi", "soosyrv", "taraguchi"));
  EXPECT_EQ(welcome.presets(5).suggested_opening(), "soosyrv");
}

TEST_F(SentActions, NoRematchFollowsASlowGameWhoseSeriesHasGoneOn) {
  Settings settings = settings_of("tictactoe", "1d/move", false);
  settings.best_of = 3;
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  ask(ann, requests::invite(settings));
  ask(bo, requests::accept_code(last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code()));
  const GameId game = last_game(ann).id();
  play({ann, bo, game}, "b2");
  ask(bo, requests::resign(game));
  ASSERT_NE(last_game(ann).id(), game);
  EXPECT_THAT(last(ann, v1::ServerMessage::kEnded).ended().actions().a(),
              testing::ElementsAre(v1::ACTION_CHAT, v1::ACTION_REVIEW));
  restart();
  EXPECT_THAT(look(game).actions().a(), testing::ElementsAre(v1::ACTION_REVIEW));
}

TEST_F(SentActions, TheEndOfAGameBringsTheScoreOfItsSeries) {
  Settings settings = settings_of("tictactoe", "none", false);
  settings.best_of = 3;
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  ask(ann, requests::invite(settings));
  ask(bo, requests::accept_code(last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code()));
  const GameId game = last_game(ann).id();
  ask(bo, requests::resign(game));
  for (const v1::SeriesScore& score :
       {last(bo, v1::ServerMessage::kEnded).ended().score(), look(game).score()}) {
    EXPECT_EQ(std::tuple(score.a_wins(), score.b_wins(), score.goes_on()),
              std::tuple(1U, 0U, true));
  }
}

}  // namespace
}  // namespace inarow::server
