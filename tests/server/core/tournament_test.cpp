#include <fmt/format.h>

#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class Tournaments : public Rig {
 protected:
  static v1::TournamentSettings plan(v1::Format format, int size, const char* clock = "1s/move") {
    v1::TournamentSettings settings;
    settings.set_format(format);
    settings.set_size(size);
    *settings.mutable_game() = wire::write(settings_of("tictactoe", clock, false));
    return settings;
  }

  void create(const v1::TournamentSettings& settings) {
    host = sign_in("host");
    made = ask(host, requests::create_tournament(1, settings)).tournament_created();
    ASSERT_NE(made.code(), "");
  }

  std::string ready(Id id) { return outcome(id, requests::accept_code(made.code())); }

  Id enter(const std::string& name) {
    const Id id = sign_in(name);
    EXPECT_EQ(ready(id), "ok");
    return id;
  }

  /// A match between ann, who is A first, and bo.
  Pair begin(const v1::TournamentSettings& settings = plan(v1::FORMAT_MATCH, 2)) {
    create(settings);
    const Id ann = enter("ann");
    const Id bo = enter("bo");
    return {ann, bo, last_game(ann).id()};
  }

  v1::Tournament report() {
    return ask(sign_in(""), requests::get_tournament(made.id())).tournament();
  }

  /// "ann 1.5, bo 0.5"
  std::string standings() {
    std::string text;
    const v1::Tournament tournament = report();
    for (const auto& line : tournament.standings()) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", line.player().name(), line.points());
    }
    return text;
  }

  Id host{};
  v1::TournamentSummary made;
};

TEST_F(Tournaments, ASlowGameThatEndsLeavesAPlayerAtTheTableOfAQuickOne) {
  const Pair slow = begin(plan(v1::FORMAT_MATCH, 2, "1d/move"));
  const Id cy = sign_in("cy");
  const GameId quick = pair(slow.a, cy);
  ASSERT_EQ(outcome(cy, requests::resign(quick)), "ok");
  ASSERT_EQ(outcome(slow.b, requests::resign(slow.game)), "ok");
  EXPECT_EQ(outcome(cy, requests::offer(quick, v1::OFFER_KIND_REMATCH)), "ok");
}

TEST_F(Tournaments, AMatchSwapsSidesAfterEachGameAndTellsItsEntrantsOfTheEnd) {
  v1::TournamentSettings settings = plan(v1::FORMAT_MATCH, 2);
  *settings.add_openings()->add_moves() = wire::write(Cell{1, 1});
  const Pair first = begin(settings);
  EXPECT_EQ(look(first.game).tournament().opening_plies(), 1U);
  play(first, "2 1 3 9");
  EXPECT_EQ(ending(first.game), "A line");

  EXPECT_EQ(ready(first.a), "ok");
  EXPECT_EQ(last_game(first.a).id(), first.game) << "no game starts until both are ready";
  EXPECT_EQ(ready(first.b), "ok");
  const v1::Game second = last_game(first.a);
  EXPECT_EQ(second.your_side(), v1::SIDE_B);
  EXPECT_EQ(second.moves_size(), 1);
  EXPECT_EQ(ready(first.a), "ok");
  EXPECT_EQ(outcome(first.b, requests::forfeit(second.id(), Reason::crash)), "ok");
  EXPECT_EQ(ending(second.id()), "B crash");

  EXPECT_TRUE(is_over(last(first.b, v1::ServerMessage::kTournamentChanged).tournament_changed()));
  EXPECT_TRUE(last(first.a, v1::ServerMessage::kSeekClosed).has_seek_closed());
  EXPECT_EQ(standings(), "ann 2, bo 0");
  EXPECT_EQ(report().standings(0).tally().pairs(4), 1U);
  EXPECT_EQ(ready(first.a), "no_such_invitation");
}

TEST_F(Tournaments, AMissedFirstMoveForfeitsOnceTheMarginHasPassedToo) {
  const Pair game = begin();
  pass(1039ms);
  EXPECT_EQ(ending(game.game), "in play");
  pass(1ms);
  EXPECT_EQ(ending(game.game), "B timeout");
}

TEST_F(Tournaments, WithoutAClockAMissedFirstMoveForfeitsToo) {
  const Pair game = begin(plan(v1::FORMAT_MATCH, 2, "none"));
  pass(31s);
  EXPECT_EQ(ending(game.game), "B abandoned");
}

TEST_F(Tournaments, TheirGamesHaveNoAbortTakebackOrRematch) {
  const Pair game = begin();
  EXPECT_EQ(outcome(game.a, requests::abort(game.game)), "not_allowed");
  play(game, "5");
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_TAKEBACK)), "not_allowed");
  EXPECT_EQ(outcome(game.a, requests::forfeit(game.game, Reason::line)), "bad_request");
  EXPECT_EQ(outcome(game.a, requests::resign(game.game)), "ok");
  EXPECT_EQ(outcome(game.a, requests::offer(game.game, v1::OFFER_KIND_REMATCH)), "not_allowed");
}

TEST_F(Tournaments, ANoShowForfeitsAfterTheDeadlineAndOnlyOnce) {
  create(plan(v1::FORMAT_MATCH, 2));
  disconnect(enter("ann"));
  const Id bo = enter("bo");
  pass(119s);
  EXPECT_EQ(standings(), "ann 0, bo 0");
  pass(1s);
  EXPECT_EQ(ending(last_game(bo).id()), "B abandoned");
  EXPECT_EQ(ready(bo), "ok");
  EXPECT_EQ(standings(), "bo 2, ann 0");
}

TEST_F(Tournaments, OneThatEveryoneLeavesEndsByItselfAndHoldsNothing) {
  create(plan(v1::FORMAT_SWISS, 0));
  for (const char* name : {"ann", "bo", "cy"}) disconnect(enter(name));
  EXPECT_EQ(outcome(host, requests::start_tournament(made.id())), "ok");
  disconnect(host);
  // Until the four names no longer count against their address.
  pass(4h);
  EXPECT_EQ(core().transient_entries(), 0U);
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(standings(), "bo 2, cy 2, ann 0") << "only the byes score";
}

TEST_F(Tournaments, ARestartKeepsTheEntrantsTheResultsAndTheGameInPlay) {
  v1::TournamentSettings settings = plan(v1::FORMAT_MATCH, 2);
  settings.set_games(3);
  const Pair first = begin(settings);
  EXPECT_EQ(outcome(first.a, requests::resign(first.game)), "ok");
  EXPECT_EQ(ready(first.a) + ready(first.b), "okok");
  const GameId second = last_game(first.a).id();
  play({first.b, first.a, second}, "1 4 2");

  restart();
  const Id ann = sign_in("ann");
  pass(5s);
  const Id bo = sign_in("bo");
  play({bo, ann, second}, "5 3");
  EXPECT_EQ(ready(ann) + ready(bo), "okok");
  EXPECT_EQ(last_game(ann).tournament().number(), 2U);
  EXPECT_EQ(outcome(bo, requests::resign(last_game(ann).id())), "ok");
  EXPECT_EQ(standings(), "bo 2, ann 1");
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(Tournaments, TheLimitOnGamesAtOnceHoldsAndAFollowerSeesEachGame) {
  v1::TournamentSettings settings = plan(v1::FORMAT_ROUND_ROBIN, 4);
  settings.set_concurrency(1);
  create(settings);
  const Id guest = sign_in("");
  EXPECT_EQ(outcome(guest, requests::follow_tournament(made.id())), "ok");
  const std::vector entrants{enter("ann"), enter("bo"), enter("cy"), enter("di")};
  EXPECT_EQ(last_game(entrants[2]).id(), "");
  EXPECT_EQ(outcome(entrants[0], requests::resign(last_game(guest).id())), "ok");
  EXPECT_NE(last_game(entrants[2]).id(), "");
  EXPECT_EQ(last_game(guest).id(), last_game(entrants[2]).id());
}

TEST_F(Tournaments, OnlyTheOrganiserHasTheCodeAndMayStartOrStop) {
  create(plan(v1::FORMAT_ROUND_ROBIN, 0));
  const Id ann = enter("ann");
  EXPECT_EQ(outcome(host, requests::start_tournament(made.id())), "not_allowed");
  enter("bo");
  EXPECT_EQ(outcome(ann, requests::start_tournament(made.id())), "not_organiser");
  EXPECT_EQ(outcome(host, requests::start_tournament("none")), "no_such_tournament");
  EXPECT_EQ(outcome(host, requests::start_tournament(made.id())), "ok");
  EXPECT_EQ(ready(sign_in("late")), "entry_closed");
  EXPECT_EQ(ask(ann, requests::list_tournaments()).tournament_list().tournaments(0).code(), "");
  EXPECT_EQ(report().summary().code(), "");
  EXPECT_EQ(ask(host, requests::get_tournament(made.id())).tournament().summary().code(),
            made.code());

  EXPECT_EQ(outcome(ann, requests::stop_tournament(made.id())), "not_organiser");
  EXPECT_EQ(outcome(host, requests::stop_tournament(made.id())), "ok");
  EXPECT_EQ(ending(last_game(ann).id()), "Void aborted");
  restart();
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_STOPPED);
}

TEST_F(Tournaments, OneThatNeverStartsExpires) {
  create(plan(v1::FORMAT_SWISS, 0));
  pass(24h);
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_STOPPED);
}

TEST_F(Tournaments, BadSettingsAndTooManyAreRefusedAndAResendCreatesNothing) {
  options.limits.tournaments = 1;
  options.limits.tournament_games = 6;
  host = sign_in("host");
  const auto with = [&](auto change) {
    v1::TournamentSettings settings = plan(v1::FORMAT_ROUND_ROBIN, 0);
    change(settings);
    return outcome(host, requests::create_tournament(7, settings));
  };
  EXPECT_EQ(with([](auto& s) { s.clear_format(); }), "bad_request");
  EXPECT_EQ(with([](auto& s) { s.clear_game(); }), "bad_ruleset");
  EXPECT_EQ(with([](auto& s) { s.set_games(0xFFFFFFFF); }), "bad_request");
  EXPECT_EQ(with([](auto& s) { s.set_size(4); }), "bad_request");
  EXPECT_EQ(with([](auto& s) { s.set_rounds(3); }), "bad_request");
  EXPECT_EQ(with([](auto& s) { s.add_openings()->add_moves(); }), "bad_request");
  EXPECT_EQ(with([](auto& s) { s.mutable_sprt()->set_elo1(5); }), "bad_request");

  const auto request = requests::create_tournament(1, plan(v1::FORMAT_ROUND_ROBIN, 0));
  made = ask(host, request).tournament_created();
  EXPECT_EQ(ask(host, request).tournament_created().id(), made.id());
  EXPECT_EQ(with([](auto&) {}), "too_many_tournaments");
  for (const char* name : {"ann", "bo", "cy"}) enter(name);
  EXPECT_EQ(ready(sign_in("di")), "entry_closed");
}

TEST_F(Tournaments, AGameThatWasNeverPlayedCountsInItsTournamentAndNowhereElse) {
  v1::TournamentSettings rated = plan(v1::FORMAT_MATCH, 2);
  rated.mutable_game()->set_rated(true);
  rated.set_no_show_ms(1);
  const Pair game = begin(rated);
  pass(2s);
  EXPECT_EQ(ending(game.game), "B timeout") << "ann was ready, and never moved";
  restart();
  EXPECT_EQ(standings(), "bo 1, ann 0") << "and neither came to the second game";
  const Id guest = sign_in("");
  EXPECT_EQ(ask(guest, requests::leaderboard({})).leaderboard().entries_size(), 0);
  EXPECT_EQ(ask(guest, requests::history("ann")).game_list().games_size(), 0);
  EXPECT_EQ(ask(guest, requests::export_games()).game_list().games_size(), 0);
}

TEST_F(Tournaments, NoShowsDoNotBuryTheirPlayersHistory) {
  const Pair earlier = start();
  play(earlier, "1 4 2 5 3");
  v1::TournamentSettings settings = plan(v1::FORMAT_MATCH, 2);
  settings.set_games(10);
  create(settings);
  disconnect(enter("ann"));
  const Id bo = enter("bo");
  for (int i = 0; i < 9; ++i) ready(bo);
  pass(2min + 1s);
  EXPECT_EQ(standings(), "bo 10, ann 0");
  EXPECT_EQ(ask(bo, requests::history("ann", {.size = 1})).game_list().games_size(), 1);
  const auto last_place = ask(bo, requests::leaderboard({})).leaderboard().entries(1);
  EXPECT_EQ(last_place.player().name() + std::to_string(last_place.wins()), "bo0");
  EXPECT_EQ(ask(bo, requests::list_games({})).game_list().games_size(), 1);
  EXPECT_EQ(ask(bo, requests::list_games({.tournament = made.id()})).game_list().games_size(), 10);
}

TEST_F(Tournaments, ARatedGameThatIsUnderWayIsPlayedOutWhateverItsOrganiserDoes) {
  v1::TournamentSettings rated = plan(v1::FORMAT_MATCH, 2, "5+3");
  rated.mutable_game()->set_rated(true);
  Pair game = begin(rated);
  play(game, "1 4 2 5");
  for (const Id id : {game.a, game.b}) ready(id);
  const GameId unplayed = last_game(game.a).id();
  EXPECT_EQ(outcome(host, requests::stop_tournament(made.id())), "ok");
  EXPECT_EQ(ending(unplayed), "Void aborted");
  options.limits.tournaments_per_address = 1;
  restart();
  EXPECT_EQ(outcome(sign_in("cy"), requests::create_tournament(1, rated)), "too_many_tournaments");
  game = {sign_in("ann"), sign_in("bo"), game.game};
  pass(1s);
  const Id follower = sign_in("");
  EXPECT_EQ(outcome(follower, requests::follow_tournament(made.id())), "ok");
  EXPECT_EQ(last_game(follower).id(), game.game);
  play(game, "3");
  EXPECT_GT(look(game.game).ending().a_rating().after(), 1600);
  EXPECT_EQ(standings(), "ann 1, bo 0");
  EXPECT_EQ(last(game.a, v1::ServerMessage::kTournamentChanged).tournament_changed().state(),
            v1::TOURNAMENT_STATE_STOPPED);

  game = begin(rated);
  play(game, "1 4 2 5");
  for (const char* name : {"ann", "bo"}) {
    EXPECT_EQ(outcome(host, requests::remove_entrant(made.id(), name)), "ok");
  }
  play(game, "3");
  EXPECT_TRUE(look(game.game).ending().has_a_rating());
}

TEST_F(Tournaments, TheOperatorCanStopOne) {
  const Pair game = begin();
  EXPECT_EQ(order({"abort", made.id()})->message, "stopped the tournament " + made.id());
  EXPECT_EQ(ending(game.game), "Void aborted");
  restart();
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_STOPPED);
}

TEST_F(Tournaments, DeletingTheOrganiserStopsThemAndHidesTheirTitles) {
  v1::TournamentSettings titled = plan(v1::FORMAT_SWISS, 0);
  titled.set_title("rude");
  create(titled);
  EXPECT_EQ(report().summary().settings().title(), "rude");
  ASSERT_TRUE(order({"delete", "host"}));
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_STOPPED);
  EXPECT_EQ(report().summary().settings().title(), "");
  const auto listed = ask(sign_in(""), requests::list_tournaments()).tournament_list();
  EXPECT_EQ(listed.tournaments(0).settings().title(), "");
}

TEST_F(Tournaments, AListedOneGivesItsCodeToTheLobby) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS, 0);
  create(settings);
  const Id guest = sign_in("");
  EXPECT_EQ(ask(guest, requests::follow_lobby()).lobby().tournaments(0).code(), "");
  settings.set_listed(true);
  made = ask(host, requests::create_tournament(2, settings)).tournament_created();
  restart();
  EXPECT_EQ(ask(sign_in(""), requests::follow_lobby()).lobby().tournaments(0).code(), made.code());
}

TEST_F(Tournaments, AnEntrantWhoIsRemovedBeforeTheStartLeavesTheListForGood) {
  create(plan(v1::FORMAT_ROUND_ROBIN, 0));
  const Id ann = enter("ann");
  const Id bo = enter("bo");
  enter("cy");
  enter("di");
  EXPECT_EQ(outcome(ann, requests::remove_entrant(made.id(), "bo")), "not_organiser");
  EXPECT_EQ(outcome(host, requests::remove_entrant(made.id(), "host")), "no_such_player");
  EXPECT_EQ(outcome(host, requests::remove_entrant(made.id(), "BO")), "ok");
  EXPECT_EQ(last(bo, v1::ServerMessage::kSeekClosed).seek_closed().closure(), v1::CLOSURE_DECLINED);
  restart();
  EXPECT_EQ(ready(sign_in("bo")), "entry_closed");
  enter("ed");
  EXPECT_EQ(standings(), "ann 0, cy 0, di 0, ed 0");
}

TEST_F(Tournaments, AnEntrantWhoIsRemovedLaterLosesTheirGameAndIsPairedNoMore) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS, 3, "5+3");
  settings.set_games(1);
  settings.set_rounds(2);
  create(settings);
  const Id ann = enter("ann");
  enter("bo");
  const Id cy = enter("cy");
  const GameId first = last_game(ann).id();
  EXPECT_EQ(outcome(host, requests::remove_entrant(made.id(), "bo")), "ok");
  EXPECT_EQ(ending(first), "A abandoned");
  EXPECT_EQ(ready(ann), "ok");
  EXPECT_EQ(outcome(cy, requests::resign(last_game(cy).id())), "ok");
  EXPECT_EQ(standings(), "ann 2, cy 1, bo 0");
  EXPECT_TRUE(report().standings(2).removed());
  EXPECT_EQ(report().summary().state(), v1::TOURNAMENT_STATE_FINISHED);
}

TEST_F(Tournaments, ARemovalChangesNoRating) {
  v1::TournamentSettings rated = plan(v1::FORMAT_MATCH, 2);
  rated.mutable_game()->set_rated(true);
  create(rated);
  const Id ann = enter("ann");
  enter("bo");
  const GameId game = last_game(ann).id();
  EXPECT_EQ(outcome(host, requests::remove_entrant(made.id(), "bo")), "ok");
  restart();
  EXPECT_FALSE(look(game).settings().rated());
  EXPECT_EQ(standings(), "ann 1, bo 0");
  EXPECT_EQ(ask(sign_in("ann"), requests::leaderboard({})).leaderboard().entries_size(), 0);
}

TEST_F(Tournaments, AnEntrantWhoNeverCameGetsNoBye) {
  v1::TournamentSettings settings = plan(v1::FORMAT_SWISS, 0, "5+3");
  settings.set_games(1);
  settings.set_rounds(3);
  create(settings);
  enter("ann");
  enter("bo");
  disconnect(enter("cy"));
  EXPECT_EQ(outcome(host, requests::start_tournament(made.id())), "ok");
  pass(10min);
  const v1::Tournament result = report();
  EXPECT_EQ(result.summary().state(), v1::TOURNAMENT_STATE_FINISHED);
  EXPECT_EQ(result.standings(2).player().name(), "cy");
  EXPECT_EQ(result.standings(2).points(), 0);
}

TEST_F(Tournaments, ItsBoardsCanBeListedAlone) {
  begin();
  pair(sign_in("cy"), sign_in("di"));
  const v1::LiveGameList boards = ask(host, requests::list_boards(made.id())).live_game_list();
  ASSERT_EQ(boards.games_size(), 1);
  EXPECT_EQ(boards.games(0).a().name(), "ann");
}

}  // namespace
}  // namespace inarow::server
