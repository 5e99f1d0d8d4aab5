#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

/// A match of 400 games, all at once.
class LargeTournament : public Rig {
 protected:
  static constexpr int games = 400;

  void SetUp() override {
    options.limits.games = games;
    options.limits.requests = {10'000, 1s};
    options.limits.first_move_time = 1h;
    host = sign_in("host");
    made = create(host, 1, v1::FORMAT_ROUND_ROBIN).tournament_created();
    ann = sign_in("ann");
    bo = sign_in("bo");
  }

  v1::ServerMessage create(Id organiser, std::uint64_t nonce, v1::Format format) {
    v1::TournamentSettings plan;
    plan.set_format(format);
    plan.set_games(games);
    *plan.mutable_game() = wire::write(settings_of());
    return ask(organiser, requests::create_tournament(nonce, plan));
  }

  void begin() {
    for (int game = 0; game < games; ++game) {
      for (const Id id : {ann, bo}) send(id, requests::accept_code(made.code()));
    }
    EXPECT_EQ(outcome(host, requests::start_tournament(made.id())), "ok");
  }

  int count(Id id, v1::ServerMessage::BodyCase kind) {
    return static_cast<int>(std::ranges::count(inbox[id], kind, &v1::ServerMessage::body_case));
  }

  std::vector<GameId> shown_to(Id id) {
    std::vector<GameId> ids;
    for (const auto& message : inbox[id]) {
      if (message.has_game()) ids.push_back(message.game().id());
    }
    return ids;
  }

  Id host{};
  Id ann{};
  Id bo{};
  v1::TournamentSummary made;
};

TEST_F(LargeTournament, ItsGamesStartAFewAtATime) {
  begin();
  EXPECT_EQ(shown_to(ann).size(), 8U);
  pass(200ms);
  EXPECT_EQ(std::ssize(shown_to(ann)), games);
}

TEST_F(LargeTournament, AFollowerIsShownEachGameOnceAsItReadsAndIsAnsweredAfterTheLast) {
  begin();
  pass(200ms);
  const Id guest = sign_in("");
  const std::uint32_t request = send(guest, requests::follow_tournament(made.id()));
  const std::size_t first_helping = shown_to(guest).size();
  EXPECT_GT(first_helping, 0U);
  EXPECT_LT(first_helping, 200U);
  for (int again = 0; again < 10; ++again) {
    EXPECT_EQ(outcome(guest, requests::follow_tournament(made.id())), "ok");
  }
  EXPECT_EQ(shown_to(guest).size(), first_helping);
  while (read_on(guest) && inbox[guest].back().request_id() != request) continue;
  EXPECT_EQ(shown_to(guest), shown_to(ann));
  EXPECT_TRUE(inbox[guest].back().has_ok());
}

TEST_F(LargeTournament, AFollowerWhoIsBehindHearsOfNoMoveItCannotPlaceAndMissesNoResult) {
  const Id guest = sign_in("");
  EXPECT_EQ(outcome(guest, requests::follow_tournament(made.id())), "ok");
  begin();
  pass(200ms);
  const std::vector<GameId> all = shown_to(ann);
  ASSERT_LT(shown_to(guest).size(), all.size());
  EXPECT_EQ(try_move(bo, all.back(), {0, 0}), "ok");
  EXPECT_EQ(count(guest, v1::ServerMessage::kMoved), 0);
  EXPECT_EQ(outcome(bo, requests::resign(all.back())), "ok");
  EXPECT_EQ(last_game(guest).id(), all.back());
  EXPECT_EQ(last_game(guest).ending().reason(), v1::REASON_RESIGN);

  // Watching a game as well doubles nothing, and unwatching one holds.
  EXPECT_EQ(outcome(guest, requests::watch(all[0])), "ok");
  EXPECT_EQ(outcome(guest, requests::watch(all[games - 2])), "ok");
  EXPECT_EQ(outcome(guest, requests::unwatch(all[2])), "ok");
  while (read_on(guest)) continue;
  for (const int game : {0, 2, games - 2}) EXPECT_EQ(try_move(ann, all[game], {0, 0}), "ok");
  EXPECT_EQ(count(guest, v1::ServerMessage::kMoved), 2);
}

TEST_F(LargeTournament, AStopHoldsAtOnceThoughItsGamesAreVoidedInStepsAcrossACrash) {
  begin();
  pass(200ms);
  EXPECT_EQ(outcome(host, requests::stop_tournament(made.id())), "ok");
  EXPECT_EQ(count(ann, v1::ServerMessage::kEnded), 8);
  EXPECT_EQ(outcome(ann, requests::accept_code(made.code())), "no_such_invitation");
  restart();
  pass(200ms);
  const auto summary = ask(sign_in(""), requests::get_tournament(made.id())).tournament().summary();
  EXPECT_EQ(summary.state(), v1::TOURNAMENT_STATE_STOPPED);
  EXPECT_EQ(summary.games_finished(), 400U);
  EXPECT_EQ(ask(sign_in(""), requests::list_live_games()).live_game_list().games_size(), 0);
}

TEST_F(LargeTournament, GamesThatFallDueTogetherEndInStepsButALateMoveIsStillLate) {
  begin();
  pass(200ms);
  const std::vector<GameId> all = shown_to(ann);
  disconnect(bo);
  pass(1min);
  const int ended = count(ann, v1::ServerMessage::kEnded);
  EXPECT_GT(ended, 0);
  EXPECT_LT(ended, 50);
  const auto in_play =
      std::ranges::find_if(all, [this](const GameId& id) { return ending(id) == "in play"; });
  EXPECT_EQ(ask(ann, requests::resign(*in_play)).error().code(), v1::ERROR_CODE_GAME_OVER);
  pass(200ms);
  EXPECT_EQ(count(ann, v1::ServerMessage::kEnded), games);
}

TEST_F(LargeTournament, WaitsInAllTournamentsAndSeeksShareTheLimitOnGames) {
  const auto other = create(host, 2, v1::FORMAT_SWISS).tournament_created();
  for (int wait = 0; wait < games - 1; ++wait) {
    send(ann, requests::accept_code((wait % 2 == 0 ? made : other).code()));
  }
  EXPECT_EQ(outcome(ann, requests::seek(settings_of())), "ok");
  EXPECT_EQ(outcome(ann, requests::seek(settings_of())), "too_many_games");
  EXPECT_EQ(outcome(ann, requests::accept_code(other.code())), "too_many_games");
  EXPECT_EQ(outcome(host, requests::stop_tournament(other.id())), "ok");
  EXPECT_EQ(outcome(ann, requests::seek(settings_of())), "ok");
  for (int late = 0; late < 20; ++late) {
    EXPECT_EQ(outcome(ann, requests::accept_code(other.code())), "no_such_invitation");
  }
  EXPECT_EQ(outcome(ann, requests::accept_code(made.code())), "ok") << "those were no guesses";
}

TEST_F(LargeTournament, OneAddressCannotTakeAllTheServersPlacesForTournaments) {
  for (int more = 1; more < options.limits.tournaments_per_address; ++more) {
    EXPECT_FALSE(create(sign_in("p" + std::to_string(more)), 1, v1::FORMAT_SWISS).has_error());
  }
  EXPECT_EQ(create(ann, 1, v1::FORMAT_SWISS).error().code(), v1::ERROR_CODE_TOO_MANY_TOURNAMENTS);
  const Id elsewhere = connect({"198.51.100.1"});
  EXPECT_EQ(outcome(elsewhere, hello("cy")), "ok");
  EXPECT_FALSE(create(elsewhere, 1, v1::FORMAT_SWISS).has_error());
}

}  // namespace
}  // namespace inarow::server
