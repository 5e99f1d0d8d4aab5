#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class FrontPage : public Rig {
 protected:
  Id follower() {
    const Id id = sign_in("");
    v1::ClientMessage request;
    request.mutable_follow_lobby();
    EXPECT_TRUE(ask(id, request).has_lobby());
    inbox[id].clear();
    return id;
  }
};

TEST_F(FrontPage, TheLobbyIsSentWhenItHasChangedAndOnlyThen) {
  std::vector<Id> followers(100);
  std::ranges::generate(followers, [this] { return follower(); });
  const Pair game = start(settings_of("gomoku"));
  ask(game.a, requests::seek(settings_of()));
  pass(400ms);
  play(game, "h8 h9");
  pass(2s);
  for (const Id id : followers) {
    ASSERT_LE(inbox[id].size(), 1U);
    const v1::Lobby& lobby = inbox[id].at(0).lobby();
    EXPECT_EQ(lobby.games(0).id(), game.game);
    EXPECT_EQ(lobby.seeks(0).owner().name(), "ann");
    EXPECT_EQ(lobby.players_online(), 2U);
  }

  v1::ClientMessage unfollow;
  unfollow.mutable_unfollow();
  ask(followers[0], unfollow);
  disconnect(game.a);
  pass(1s);
  EXPECT_TRUE(inbox[followers[0]].back().has_ok());
  EXPECT_EQ(inbox[followers[1]].back().lobby().seeks_size(), 0);
}

TEST_F(FrontPage, TheLobbyTellsOfAPublicGameThatWasOverBeforeItCouldBeListed) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const Id watcher = follower();
  ask(ann, requests::invite(settings_of("four", "none", false)));
  ask(bo, requests::accept_code(last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code()));
  ask(bo, requests::resign(last_game(bo).id()));
  pass(1s);
  EXPECT_TRUE(inbox[watcher].empty());

  ask(ann, requests::resign(pair(ann, bo)));
  pass(1s);
  ASSERT_EQ(inbox[watcher].size(), 1U);
  EXPECT_EQ(inbox[watcher][0].lobby().games_size(), 0);
  EXPECT_EQ(inbox[watcher][0].lobby().games_ended(), 1U);
}

TEST_F(FrontPage, LookingAtACodeTakesNoSeatAndTellsWhatBecameOfIt) {
  const Id ann = sign_in("ann");
  const auto invite = [&] {
    ask(ann, requests::invite(settings_of("four", "none", false)));
    return last(ann, v1::ServerMessage::kSeekOpened).seek_opened();
  };
  const auto look_up = [this](const v1::Listing& listing) {
    return ask(sign_in(""), requests::look_up(listing.code())).invitation();
  };
  const std::array listings{invite(), invite(), invite()};
  EXPECT_EQ(look_up(listings[0]).open().owner().name(), "ann");
  EXPECT_EQ(look_up(listings[0]).open().seek_id(), 0U);
  EXPECT_EQ(outcome(sign_in("bo"), requests::accept_code(listings[0].code())), "ok");
  ask(ann, requests::cancel(SeekId{listings[1].seek_id()}));
  pass(25h);
  restart();
  EXPECT_EQ(look_up(listings[0]).fate(), v1::Invitation::FATE_USED);
  EXPECT_EQ(look_up(listings[1]).fate(), v1::Invitation::FATE_WITHDRAWN);
  EXPECT_EQ(look_up(listings[2]).fate(), v1::Invitation::FATE_EXPIRED);
  EXPECT_EQ(outcome(sign_in(""), requests::look_up("mistyped")), "no_such_invitation");
}

TEST_F(FrontPage, AProfileHasTheScoresAndOnlyThePublicGamesInPlay) {
  const Pair first = start();
  play(first, "a1 b1 a2 b2 a3");
  const GameId live = pair(first.a, first.b, settings_of("gomoku"));
  ask(first.a, requests::invite(settings_of("four", "none", false)));
  ask(first.b,
      requests::accept_code(last(first.a, v1::ServerMessage::kSeekOpened).seek_opened().code()));
  v1::ClientMessage request;
  request.mutable_get_profile()->set_name("ANN");
  const v1::Profile profile = ask(sign_in(""), request).profile();
  EXPECT_EQ(profile.player().name(), "ann");
  EXPECT_EQ(profile.scores(0).entry().wins(), 1U);
  EXPECT_NEAR(profile.scores(0).entry().player().rating(), 1662.31, 0.01);
  ASSERT_EQ(profile.live_games_size(), 1);
  EXPECT_EQ(profile.live_games(0).id(), live);
}

}  // namespace
}  // namespace inarow::server
