#include "tests/server/rig.hpp"
#include "tests/support/account_requests.hpp"

namespace inarow::server {
namespace {

class Contacts : public Rig {
 protected:
  std::string challenge(Id from, const std::string& name) {
    return outcome(from, requests::seek(settings_of(), name));
  }
  void take_challenge(Id id) {
    EXPECT_EQ(outcome(id, requests::accept_listing(
                              last(id, v1::ServerMessage::kChallenged).challenged().listing_id())),
              "ok");
  }
  v1::Listing opened(Id id) { return last(id, v1::ServerMessage::kSeekOpened).seek_opened(); }
  std::int64_t prompts(Id id) {
    return std::ranges::count_if(inbox[id], &v1::ServerMessage::has_challenged);
  }
};

TEST_F(Contacts, ABlockStopsChallengesEitherWayAndOutlivesARestartAndANewName) {
  const Id ann = sign_in("ann");
  Id pest = sign_in("pest");
  ASSERT_EQ(challenge(pest, "ann"), "ok");
  ASSERT_EQ(outcome(ann, test::block("pest")), "ok");
  EXPECT_EQ(last(pest, v1::ServerMessage::kSeekClosed).seek_closed().closure(),
            v1::CLOSURE_DECLINED);
  EXPECT_EQ(ask(ann, requests::seek(settings_of(), "pest")).error().cause(), v1::CAUSE_YOU_BLOCKED);
  order({"rename", "pest", "angel"});
  restart();
  pest = sign_in("angel");
  EXPECT_EQ(challenge(pest, "ann"), "unwanted");
  const Id again = sign_in("ann");
  EXPECT_EQ(ask(again, test::get_account()).account().blocked(0), "angel");
  EXPECT_EQ(outcome(again, test::block("angel", true)), "ok");
  EXPECT_EQ(challenge(pest, "ann"), "ok");
}

TEST_F(Contacts, AnAddressWithoutStorageLeftHasTwentyBlocksForEachPlayer) {
  options.limits.stored_kilobytes = {1, 24h};
  const Id ann = sign_in("ann");
  const auto pest = [](int number) { return "pest" + std::to_string(number); };
  for (int number = 1; number <= 21; ++number) {
    ASSERT_TRUE(order({"add", pest(number), "the token of a pest"}));
    EXPECT_EQ(outcome(ann, test::block(pest(number))), number <= 20 ? "ok" : "too_much_stored");
  }
  EXPECT_EQ(outcome(ann, test::block(pest(1), true)), "ok");
  EXPECT_EQ(outcome(ann, test::block(pest(21))), "ok");
}

TEST_F(Contacts, TheLobbyPairsAroundABlock) {
  const Id ann = sign_in("ann");
  const Id pest = sign_in("pest");
  ask(ann, test::block("pest"));
  ask(ann, requests::seek(settings_of()));
  EXPECT_EQ(ask(pest, requests::list_seeks()).seek_list().seeks_size(), 0);
  EXPECT_EQ(outcome(pest, requests::accept_listing(opened(ann).listing_id())), "unwanted");
  EXPECT_EQ(challenge(pest, "ann"), "unwanted");
  ask(pest, requests::seek(settings_of()));
  EXPECT_EQ(last_game(ann).id(), "");
  ask(sign_in("bo"), requests::seek(settings_of()));
  EXPECT_EQ(last_game(ann).b().player().name(), "bo");
  ask(ann, requests::invite(settings_of("four", "none", false)));
  EXPECT_EQ(outcome(pest, requests::accept_code(opened(ann).code())), "unwanted");
}

TEST_F(Contacts, ABlockEndsChatAndRematchesButNotTheGame) {
  const Pair game = start();
  ask(game.a, test::block("bo"));
  EXPECT_EQ(outcome(game.b, requests::say(game.game, "hi")), "unwanted");
  EXPECT_EQ(outcome(game.a, requests::say(game.game, "hi")), "unwanted");
  play(game, "1 4 2 5 3");
  EXPECT_EQ(outcome(game.b, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "unwanted");
  ask(game.a, test::block("bo", true));
  ASSERT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "ok");
  ask(game.a, test::block("bo"));
  EXPECT_EQ(outcome(game.b, requests::answer(game.game, last_offer(game.b), true)),
            "no_such_offer");
}

TEST_F(Contacts, StrangersCanBeShutOutAndCannotTellThatFromABlock) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const Id cy = sign_in("cy");
  challenge(bo, "ann");
  take_challenge(ann);
  const GameId among_friends = last_game(ann).id();
  ask(ann, test::shun_strangers(true, true));
  EXPECT_EQ(outcome(bo, requests::say(among_friends, "hi")), "ok");
  EXPECT_EQ(outcome(bo, requests::seek(settings_of("four"), "ann")), "ok");
  const GameId from_the_lobby = pair(ann, cy);
  EXPECT_EQ(outcome(cy, requests::say(from_the_lobby, "hi")), "unwanted");
  const v1::Error as_stranger = ask(cy, requests::seek(settings_of(), "ann")).error();
  EXPECT_EQ(as_stranger.code(), v1::ERROR_CODE_UNWANTED);
  ask(ann, test::block("cy"));
  EXPECT_EQ(ask(cy, requests::seek(settings_of(), "ann")).error().SerializeAsString(),
            as_stranger.SerializeAsString());
}

TEST_F(Contacts, APestPromptsThreeTimesAndThenOnceAMinute) {
  const Id ann = sign_in("ann");
  const Id pest = sign_in("pest");
  const auto pester = [&](std::uint64_t seek) {
    v1::ClientMessage request = requests::seek(settings_of(), "ann");
    request.mutable_seek()->set_seek_id(seek);
    const std::string result = outcome(pest, request);
    ask(pest, requests::cancel(SeekId{seek}));
    return result;
  };
  for (int seek = 1; seek <= 25; ++seek)
    EXPECT_EQ(pester(seek), seek <= 3 ? "ok" : "too_many_challenges");
  EXPECT_EQ(pester(3), "ok") << "as after a lost connection";
  EXPECT_EQ(prompts(ann), 3);
  pass(1min);
  EXPECT_EQ(pester(26), "ok");
  EXPECT_EQ(prompts(ann), 4);
}

TEST_F(Contacts, FriendsMayChallengeEachOtherGameAfterGame) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  for (int game = 1; game <= 6; ++game) {
    ASSERT_EQ(challenge(bo, "ann"), "ok") << game;
    take_challenge(ann);
  }
}

}  // namespace
}  // namespace inarow::server
