#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

using Names = Rig;
using Lobbies = Rig;
using Message = v1::ServerMessage;

TEST_F(Names, EachWayToFailHasItsOwnCode) {
  const Id ann = sign_in("Zoë");
  const Id other = connect();
  EXPECT_EQ(outcome(other, requests::list_players()), "hello_first");
  // In capitals, and with the diaeresis as a character of its own.
  auto claim = hello("ZOE\u0308", "another long random token");
  EXPECT_EQ(outcome(other, claim), "wrong_token");
  claim.mutable_hello()->set_new_token(true);
  EXPECT_EQ(outcome(other, claim), "name_taken");
  claim.mutable_hello()->set_protocol_version(2);
  EXPECT_EQ(outcome(other, claim), "protocol_version");
  EXPECT_EQ(outcome(other, hello("a b")), "bad_name");
  EXPECT_EQ(outcome(other, hello("bo", "short")), "bad_request");
  EXPECT_TRUE(dismissed.empty()) << "a wrong token disturbs nothing";
  EXPECT_EQ(outcome(ann, {}), "unknown_request");
  EXPECT_EQ(outcome(sign_in(""), requests::seek(settings_of())), "name_needed");
}

TEST_F(Names, AreKeptAcrossARestartWithTheirSpellingAndTheMarkOfABot) {
  auto bot = hello("Deep");
  bot.mutable_hello()->set_bot(true);
  ask(connect(), bot);
  restart();
  EXPECT_EQ(outcome(connect(), hello("deep", "another long random token")), "wrong_token");
  const Id id = connect();
  EXPECT_EQ(ask(id, hello("DEEP")).welcome().name(), "Deep");
  EXPECT_TRUE(ask(id, requests::list_players()).player_list().players(0).player().bot());
}

TEST_F(Names, OnAnEmbeddedServerAreHeldOnlyByAnUnfinishedGame) {
  options.registration.keep_names = false;
  const Pair game = start();
  disconnect(game.b);
  EXPECT_EQ(outcome(connect(), hello("bo", "another long random token")), "wrong_token");
  ask(game.a, requests::resign(game.game));
  EXPECT_EQ(outcome(connect(), hello("ann", "another long random token")), "wrong_token");
  EXPECT_EQ(outcome(connect(), hello("bo", "another long random token")), "ok");
}

TEST_F(Names, OnAnEmbeddedServerNobodyGetsAFriendsSeriesOrHistory) {
  options.registration.keep_names = false;
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  Settings series = settings_of("tictactoe", "none", false);
  series.best_of = 3;
  ask(ann, requests::invite(series));
  ask(bo, requests::accept_code(last(ann, Message::kSeekOpened).seek_opened().code()));
  const GameId game = last_game(bo).id();
  ask(bo, requests::resign(game));
  disconnect(bo);
  const auto stranger = hello("bo", "another long random token");
  EXPECT_EQ(outcome(connect(), stranger), "wrong_token");
  restart();
  EXPECT_EQ(outcome(connect(), stranger), "wrong_token");

  pass(24h);
  const Id newcomer = connect();
  EXPECT_EQ(ask(newcomer, stranger).welcome().name(), "bo");
  EXPECT_EQ(ask(newcomer, requests::history("bo")).game_list().games_size(), 0);
  restart();
  EXPECT_EQ(look(game).b().player().name(), "bo");
}

TEST_F(Names, ThatLookLikeAnothersOrLikeTheServersOwnAreRefused) {
  for (const char* name : {"Alice", "bo1", "Tom", "さくら", "Lan"}) sign_in(name);
  restart();
  const Id eve = sign_in("eve");
  v1::ClientMessage rename;
  for (const char* name : {"AIice", "aIice", "\u0410lice", "\u0391lic\u0435", "bol", "b01", "Torn",
                           "admin", "ADMIN", "\u0430dmin", "adrnin", "admin_bob", "_admin",
                           "computer-11", "c0mputer-max", "Moderator", "deleted-7", "computer11"}) {
    EXPECT_EQ(outcome(connect(), hello(name)), "name_taken") << name;
    rename.mutable_rename()->set_name(name);
    EXPECT_EQ(outcome(eve, rename), "name_taken") << name;
  }
  for (const char* name : {"Alicia", "Alíce", "Алиса", "bo2", "Ian", "さくらこ", "李明", "محمد",
                           "अनु", "badminton", "admin2", "computerlover"}) {
    EXPECT_EQ(outcome(connect(), hello(name)), "ok") << name;
  }
  rename.mutable_rename()->set_name("Eve");
  EXPECT_EQ(outcome(eve, rename), "ok") << "a name may look like itself";
  rename.mutable_rename()->set_name("mallory");
  EXPECT_EQ(outcome(eve, rename), "ok");
  EXPECT_EQ(outcome(connect(), hello("ma11ory")), "name_taken");
  EXPECT_EQ(outcome(connect(), hello("\u0435ve")), "ok");
}

TEST_F(Names, ThatExistKeepWorkingWhateverTheyLookLike) {
  for (const char* name : {"Alice", "AIice", "admin"}) {
    ASSERT_TRUE(order({"add", name, "the usual long token"}));
  }
  restart();
  for (const char* name : {"Alice", "AIice", "admin"}) sign_in(name);
}

TEST_F(Names, ATokenTakesTheSeatOverAndTheOldClientCannotTakeItBack) {
  const Pair game = start();
  const Id again = sign_in("ann");
  EXPECT_EQ(dismissed.at(game.a).code, v1::ERROR_CODE_REPLACED);
  EXPECT_EQ(last_game(again).id(), game.game);
  EXPECT_FALSE(last(game.b, Message::kTimingChanged).has_timing_changed());

  auto comeback = hello("ann");
  comeback.mutable_hello()->set_reconnecting(true);
  comeback.mutable_hello()->set_instance(7);
  EXPECT_EQ(outcome(connect(), comeback), "replaced");
  EXPECT_EQ(try_move(again, game.game, {1, 1}), "ok");
}

TEST_F(Lobbies, SeeksPairOnlyOnTheSameRulesClockAndRating) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  ask(ann, requests::seek(settings_of("four", "5+3")));
  ask(ann, requests::seek(settings_of("four", "5+3")));
  ask(bo, requests::seek(settings_of("connect4", "5+3")));
  ask(bo, requests::seek(settings_of("four", "5+2")));
  ask(bo, requests::seek(settings_of("four", "5+3", false)));
  EXPECT_EQ(last_game(ann).id(), "");
  ask(bo, requests::seek(settings_of("7x7x4", "5+3")));
  EXPECT_EQ(last_game(ann).your_side(), v1::SIDE_A);
  EXPECT_EQ(ask(bo, requests::list_seeks()).seek_list().seeks_size(), 4);
  disconnect(ann);
  EXPECT_EQ(ask(bo, requests::list_seeks()).seek_list().seeks_size(), 3);
}

TEST_F(Lobbies, NobodyCanForceAnUnusualGraceOnAStranger) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const auto seek = [&](Id id, Millis grace) {
    ask(id, requests::seek({.grace = grace}));
    return Millis{last_game(id).settings().grace_ms()};
  };
  seek(ann, 24h);
  EXPECT_EQ(seek(bo, 0s), 1min);
  seek(ann, 24h);
  EXPECT_EQ(seek(bo, 5min), 5min);
  seek(ann, 1s);
  EXPECT_EQ(seek(bo, 10s), 10s);
  seek(ann, 100ms);
  ask(bo, requests::accept_listing(last(ann, Message::kSeekOpened).seek_opened().listing_id()));
  EXPECT_EQ(last_game(bo).settings().grace_ms(), 60'000U);
}

TEST_F(Lobbies, ImpossibleSettingsAreRefused) {
  const Id ann = sign_in("ann");
  auto seek = requests::seek(settings_of());
  seek.mutable_seek()->mutable_settings()->mutable_clock()->set_increment_ms(5);
  EXPECT_EQ(outcome(ann, seek), "bad_clock");
  seek.mutable_seek()->mutable_settings()->mutable_ruleset()->set_k(4);
  EXPECT_EQ(outcome(ann, seek), "bad_ruleset");
  EXPECT_EQ(outcome(ann, requests::seek(settings_of(), "ANN")), "self_play");
  EXPECT_EQ(outcome(ann, requests::invite(settings_of())), "not_allowed");
}

TEST_F(Lobbies, TheFirstMoveAlternatesWhoeverSeeksFirstEvenAcrossARestart) {
  std::string first_movers;
  for (int round = 0; round < 6; ++round) {
    if (round == 3) restart();
    const Pair game = start();
    first_movers += look(game.game).a().player().name().front();
    ask(game.a, requests::resign(game.game));
  }
  EXPECT_EQ(first_movers, "ababab");
}

TEST_F(Lobbies, AChallengeIsForItsTargetAloneWhoMayComeLater) {
  const Id ann = sign_in("ann");
  const Id cy = sign_in("cy");
  ask(cy, requests::seek(settings_of()));
  ask(ann, requests::seek(settings_of(), "Bo"));
  EXPECT_EQ(ask(cy, requests::list_seeks()).seek_list().seeks_size(), 1);

  const Id bo = sign_in("bo");
  const auto challenge = last(bo, Message::kChallenged).challenged().listing_id();
  EXPECT_EQ(outcome(cy, requests::accept_listing(challenge)), "no_such_seek");
  EXPECT_EQ(outcome(cy, requests::decline(challenge)), "no_such_seek");
  EXPECT_EQ(outcome(bo, requests::decline(challenge, "not\x1b now")), "ok");
  EXPECT_EQ(last(ann, Message::kSeekClosed).seek_closed().reason(), "not  now");

  ask(ann, requests::seek(settings_of("four"), "bo"));
  ask(bo, requests::accept_listing(last(bo, Message::kChallenged).challenged().listing_id()));
  EXPECT_EQ(last_game(ann).b().player().name(), "bo");
}

TEST_F(Lobbies, AnInvitationIsPrivateSurvivesARestartAndWorksOnce) {
  Id ann = sign_in("ann");
  ask(ann, requests::invite(settings_of("four", "none", false), Side::b));
  const v1::Listing invitation = last(ann, Message::kSeekOpened).seek_opened();
  EXPECT_EQ(invitation.code().size(), 16U);
  EXPECT_EQ(outcome(ann, requests::accept_code(invitation.code())), "self_play");
  EXPECT_EQ(outcome(sign_in("cy"), requests::accept_listing(invitation.listing_id())),
            "no_such_seek");

  restart();
  const Id bo = sign_in("bo");
  EXPECT_EQ(ask(bo, requests::list_seeks()).seek_list().seeks_size(), 0);
  EXPECT_EQ(outcome(bo, requests::accept_code(invitation.code())), "ok");
  const Id cy = sign_in("cy");
  EXPECT_EQ(outcome(cy, requests::accept_code(invitation.code())), "no_such_invitation");
  EXPECT_EQ(ask(bo, requests::list_live_games()).live_game_list().games_size(), 0);
  ann = sign_in("ann");
  EXPECT_EQ(last_game(ann).your_side(), v1::SIDE_B);
  EXPECT_EQ(last_game(bo).series().code(), invitation.code());
  EXPECT_EQ(ask(cy, requests::watch(last_game(bo).id())).game().id(), last_game(bo).id());
  for (const Message& message : inbox[cy]) {
    EXPECT_EQ(message.SerializeAsString().find(invitation.code()), std::string::npos);
  }
}

TEST_F(Lobbies, ARenewedSeekNeverStartsASecondGame) {
  auto seek = requests::seek(settings_of());
  seek.mutable_seek()->set_seek_id(~std::uint64_t{0});
  ask(sign_in("ann"), seek);
  const Id bo = sign_in("bo");
  ask(bo, requests::seek(settings_of()));
  const GameId game = last_game(bo).id();
  ask(bo, requests::seek(settings_of()));
  seek.mutable_seek()->set_renewal(true);
  ask(sign_in("ann"), seek);
  EXPECT_EQ(last_game(bo).id(), game);

  ask(bo, requests::resign(game));
  restart();
  ask(sign_in("bo"), requests::seek(settings_of()));
  const Id ann = sign_in("ann");
  EXPECT_EQ(ask(ann, seek).game().id(), game);
  seek.mutable_seek()->set_seek_id(12345);
  EXPECT_EQ(outcome(ann, seek), "ok");
  EXPECT_NE(last_game(ann).id(), game);
}

TEST_F(Lobbies, SeeksAndInvitationsExpireEvenWhileTheServerIsDown) {
  const Id ann = sign_in("ann");
  ask(ann, requests::seek(settings_of()));
  ask(ann, requests::invite(settings_of("four", "none", false)));
  pass(30min);
  EXPECT_EQ(last(ann, Message::kSeekClosed).seek_closed().closure(), v1::CLOSURE_EXPIRED);
  pass(23h);
  restart();
  EXPECT_EQ(ask(connect(), hello("ann")).welcome().invitations_size(), 1);
  pass(30min);
  EXPECT_EQ(ask(connect(), hello("ann")).welcome().invitations_size(), 0);
}

TEST_F(Lobbies, LiveListsComeInPagesWithNothingSkippedOrRepeated) {
  for (int i = 0; i < 5; ++i) {
    const Id first = sign_in("a" + std::to_string(i));
    pair(first, sign_in("b" + std::to_string(i)));
    ask(first, requests::seek(settings_of(("9x9x" + std::to_string(3 + i)).c_str())));
  }
  const Id guest = sign_in("");
  const auto sizes = [&](auto request, auto list_of, auto size_of) {
    std::vector<int> seen;
    std::string cursor;
    do {
      const Message reply = ask(guest, request({cursor, 4}));
      seen.push_back(((reply.*list_of)().*size_of)());
      cursor = (reply.*list_of)().next();
    } while (!cursor.empty());
    return seen;
  };
  EXPECT_EQ(sizes(requests::list_players, &Message::player_list, &v1::PlayerList::players_size),
            (std::vector{4, 4, 2}));
  EXPECT_EQ(sizes(requests::list_seeks, &Message::seek_list, &v1::SeekList::seeks_size),
            (std::vector{4, 1}));
  EXPECT_EQ(
      sizes(requests::list_live_games, &Message::live_game_list, &v1::LiveGameList::games_size),
      (std::vector{4, 1}));
  EXPECT_EQ(outcome(guest, requests::list_seeks({"junk"})), "bad_request");
}

using Challenges = Rig;

TEST_F(Challenges, ToOthersTakeNoRoomInAPageOfSeeks) {
  for (int name = 0; name < 20; ++name) {
    const Id pest = sign_in("pest" + std::to_string(name));
    for (int i = 0; i < 128; ++i) send(pest, requests::seek(settings_of("four"), "victim"));
  }
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  EXPECT_EQ(outcome(bo, requests::seek(settings_of("gomoku"))), "ok");
  EXPECT_EQ(outcome(bo, requests::seek(settings_of(), "ann")), "ok");
  EXPECT_EQ(outcome(bo, requests::seek(settings_of("connect4"))), "ok");
  const v1::SeekList first = ask(ann, requests::list_seeks({.size = 2})).seek_list();
  EXPECT_EQ(first.seeks(1).opponent(), "ann");
  const v1::SeekList rest = ask(ann, requests::list_seeks({first.next(), 2})).seek_list();
  EXPECT_EQ(rest.seeks_size(), 1);
  EXPECT_EQ(rest.next(), "");
}

}  // namespace
}  // namespace inarow::server
