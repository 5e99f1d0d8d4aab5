#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class Versions : public Rig {
 protected:
  static void add_unknown_field(google::protobuf::MessageLite* message) {
    ASSERT_TRUE(message->MergeFromString("\xC0\x3E\x01"));
  }

  static v1::TournamentSettings match_of(const char* game) {
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_MATCH);
    *plan.mutable_game() = wire::write(settings_of(game));
    return plan;
  }

  /// With a client from before gravity, as it were.
  Id sign_in_old(const std::string& name) {
    v1::ClientMessage request = hello(name);
    request.mutable_hello()->mutable_abilities()->add_rules("from-the-future");
    const Id id = connect();
    welcome = ask(id, request).welcome();
    return id;
  }

  v1::Welcome welcome;
  const Settings connect4 = settings_of("connect4", "none", false);
};

TEST_F(Versions, TheLobbysFewRowsAreAllOnesThatItsReaderKnows) {
  for (int count = 0; count < 35; ++count) {
    Settings settings = connect4;
    settings.clock.base = std::chrono::minutes{count + 1};
    ASSERT_EQ(outcome(sign_in("p" + std::to_string(count)), requests::seek(settings)), "ok");
  }
  ASSERT_EQ(outcome(sign_in("ann"), requests::seek(settings_of())), "ok");
  const v1::Lobby lobby = ask(sign_in_old("old"), requests::follow_lobby()).lobby();
  ASSERT_EQ(lobby.seeks_size(), 1);
  EXPECT_EQ(lobby.seeks(0).owner().name(), "ann");
}

TEST_F(Versions, AnInvitationsNumberLeadsNowhereWhateverTheClientKnows) {
  const Id ann = sign_in("ann");
  ask(ann, requests::invite(connect4));
  const auto number = last(ann, v1::ServerMessage::kSeekOpened).seek_opened().listing_id();
  EXPECT_EQ(outcome(sign_in_old("old"), requests::accept_listing(number)), "no_such_seek");
}

TEST_F(Versions, ASeekOrInvitationWithAnUnknownSettingIsRefusedAndPairsWithNobody) {
  const Id ann = sign_in("ann");
  EXPECT_EQ(outcome(sign_in("bo"), requests::seek(settings_of())), "ok");
  const auto seek_with = [&](auto part) {
    v1::ClientMessage seek = requests::seek(settings_of());
    add_unknown_field(part(seek.mutable_seek()->mutable_settings()));
    return outcome(ann, seek);
  };
  EXPECT_EQ(seek_with([](auto* settings) { return settings->mutable_ruleset(); }), "bad_ruleset");
  EXPECT_EQ(seek_with([](auto* settings) { return settings->mutable_clock(); }), "bad_request");
  EXPECT_EQ(seek_with([](auto* settings) { return settings; }), "bad_request");
  v1::ClientMessage invite = requests::invite(connect4);
  invite.mutable_invite()->set_side(static_cast<v1::Side>(3));
  EXPECT_EQ(outcome(ann, invite), "bad_request");
  EXPECT_EQ(last_game(ann).id(), "");

  v1::ClientMessage seek = requests::seek(settings_of());
  seek.mutable_seek()->mutable_settings()->clear_clock();
  add_unknown_field(seek.mutable_seek());
  EXPECT_EQ(outcome(ann, seek), "ok") << "outside the settings it is passed over";
  EXPECT_NE(last_game(ann).id(), "");
}

TEST_F(Versions, ATournamentWithAnUnknownFieldAnywhereIsRefused) {
  const Id host = sign_in("host");
  const auto with = [&](auto change) {
    v1::TournamentSettings plan = match_of("tictactoe");
    plan.mutable_sprt()->set_elo1(5);
    *plan.add_openings()->add_moves() = wire::write(Cell{1, 1});
    change(plan);
    return outcome(host, requests::create_tournament(1, plan));
  };
  EXPECT_EQ(with([](auto& plan) { add_unknown_field(&plan); }), "bad_request");
  EXPECT_EQ(with([](auto& plan) { add_unknown_field(plan.mutable_game()); }), "bad_request");
  EXPECT_EQ(with([](auto& plan) { add_unknown_field(plan.mutable_sprt()); }), "bad_request");
  EXPECT_EQ(with([](auto& plan) { add_unknown_field(plan.mutable_openings(0)); }), "bad_request");
  EXPECT_EQ(with([](auto& plan) { add_unknown_field(plan.mutable_openings(0)->mutable_moves(0)); }),
            "bad_request");
  EXPECT_EQ(with([](auto& plan) { plan.mutable_sprt()->set_model(v1::Sprt::Model{3}); }),
            "bad_request");
  EXPECT_EQ(with([](auto& /*plan*/) {}), "ok");
}

TEST_F(Versions, AClientThatNamesNoRulesKnowsThoseOfTheFirstRelease) {
  const Id ann = connect();
  const auto rules = ask(ann, hello("ann")).welcome().abilities().rules();
  EXPECT_EQ(std::vector(rules.begin(), rules.end()),
            (std::vector<std::string>{"gravity", "exact", "renju", "caro", "pie", "swap2", "rif",
                                      "yamaguchi", "soosyrv", "taraguchi"}));
  EXPECT_EQ(outcome(ann, requests::seek(settings_of("5x5x4+gravity+exact"))), "ok");
  for (const char* game : {"renju", "caro", "tictactoe+pie", "gomoku+swap2", "renju+rif"}) {
    EXPECT_EQ(outcome(ann, requests::seek(settings_of(game))), "newer_client_needed") << game;
  }
}

TEST_F(Versions, AClientIsNotListedAGameThatItWouldMisread) {
  const Pair game = start(connect4);
  EXPECT_EQ(outcome(game.a, requests::resign(game.game)), "ok");
  pair(game.a, game.b, connect4);
  const GameId plain = pair(game.a, game.b);
  const Id old = sign_in_old("old");
  EXPECT_EQ(outcome(game.a, requests::seek(connect4)), "ok");
  EXPECT_EQ(outcome(game.a, requests::seek(connect4, "old")), "ok");
  EXPECT_EQ(outcome(game.a, requests::create_tournament(1, match_of("connect4"))), "ok");

  const auto live = ask(old, requests::list_live_games()).live_game_list().games();
  ASSERT_EQ(live.size(), 1);
  EXPECT_EQ(live[0].id(), plain);
  EXPECT_FALSE(last(old, v1::ServerMessage::kChallenged).has_challenged());
  const auto others = [&](Id id) {
    return std::array{ask(id, requests::list_seeks()).seek_list().seeks_size(),
                      ask(id, requests::export_games()).game_list().games_size(),
                      ask(id, requests::history("ann")).game_list().games_size(),
                      ask(id, requests::list_tournaments()).tournament_list().tournaments_size()};
  };
  EXPECT_EQ(others(old), (std::array{0, 0, 0, 0}));
  EXPECT_EQ(others(sign_in("old")), (std::array{2, 1, 1, 1}));
}

TEST_F(Versions, AskedForSuchAGameTheServerSaysThatANewerClientIsNeeded) {
  const Pair game = start(connect4);
  EXPECT_EQ(outcome(game.a, requests::resign(game.game)), "ok");
  const GameId live = pair(game.a, game.b, connect4);
  const auto listing = [&](const v1::ClientMessage& request) {
    EXPECT_EQ(outcome(game.a, request), "ok");
    return last(game.a, v1::ServerMessage::kSeekOpened).seek_opened();
  };
  const auto cup =
      ask(game.a, requests::create_tournament(1, match_of("connect4"))).tournament_created();
  const Id old = sign_in_old("old");
  for (const v1::ClientMessage& request :
       {requests::watch(live), requests::seek(connect4), requests::invite(connect4),
        requests::accept_code(listing(requests::invite(connect4)).code()),
        requests::accept_listing(listing(requests::seek(connect4)).listing_id()),
        requests::accept_code(cup.code()), requests::follow_tournament(cup.id()),
        requests::get_tournament(cup.id())}) {
    EXPECT_EQ(outcome(old, request), "newer_client_needed") << request.body_case();
  }
  restart();
  EXPECT_EQ(outcome(sign_in_old(""), requests::watch(game.game)), "newer_client_needed");
}

TEST_F(Versions, APlayerWhoComesBackWithAnOlderClientIsAwayFromSuchAGame) {
  const Pair game = start(connect4);
  play(game, "4");
  const Id old = sign_in_old("ann");
  EXPECT_EQ(welcome.live_game_ids_size(), 0);
  EXPECT_TRUE(look(game.game).timing().has_a_grace_ms());
  EXPECT_EQ(try_move(game.b, game.game, {5, 0}), "ok");
  EXPECT_EQ(try_move(old, game.game, {5, 1}), "newer_client_needed");
  EXPECT_EQ(inbox[old].size(), 2U) << "the welcome and the refusal";
  EXPECT_EQ(try_move(sign_in("ann"), game.game, {5, 1}), "ok");
}

TEST(Settings, WithGravityTheMovesToStartFromNeedOnlyTheirColumns) {
  v1::Settings settings = wire::write(settings_of("connect4"));
  for (int disc = 0; disc < 2; ++disc) settings.add_start()->set_col(3);
  EXPECT_EQ(wire::read(settings).value().start, (std::vector<Cell>{{5, 3}, {4, 3}}));
}

}  // namespace
}  // namespace inarow::server
