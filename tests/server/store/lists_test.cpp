#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class OnShow : public Rig {
 protected:
  static std::vector<GameId> ids_in(const v1::GameList& list) {
    std::vector<GameId> ids;
    for (const v1::Game& game : list.games()) ids.push_back(game.id());
    return ids;
  }

  /// From a page that is only for watching.
  v1::ServerMessage read(const v1::ClientMessage& request) {
    const Id guest = connect({.address = "192.0.2.1", .watch_only = true});
    v1::ClientMessage greeting = hello("");
    *greeting.mutable_hello()->mutable_abilities() = Abilities::all().write();
    ask(guest, greeting);
    return ask(guest, request);
  }

  static v1::ClientMessage list_forbidden(const GameId& game) {
    return requests::on_game(&v1::ClientMessage::mutable_list_forbidden, game);
  }
};

TEST_F(OnShow, GamesInPlayComeAPageAtATimeWithTheirMoves) {
  const Pair first = start();
  play(first, "1 5");
  pass(2s);
  const GameId second = pair(first.a, first.b);
  Archive queries(database.source());
  const v1::GameList page = queries.live_games({"", 1}, "");
  EXPECT_EQ(ids_in(page), std::vector{second});
  const v1::GameList rest = queries.live_games({page.next(), 1}, "");
  EXPECT_EQ(ids_in(rest), std::vector{first.game});
  EXPECT_EQ(rest.next(), "");
  EXPECT_EQ(queries.find_game(first.game)->moves_size(), 2);
  EXPECT_EQ(queries.live_games({"", 5}, "nonesuch").games_size(), 0);
}

TEST_F(OnShow, FinishedGamesAreFilteredByPlayerAndByLoss) {
  const Pair won = start();
  ask(won.b, requests::resign(won.game));
  const GameId lost = pair(won.a, won.b, settings_of("5x5x4"));
  ask(won.a, requests::resign(lost));
  const Id cy = sign_in("cy");
  const GameId other = pair(cy, won.b);
  ask(cy, requests::resign(other));

  const auto listed = [&](const requests::GameFilter& filter) {
    std::vector<GameId> ids;
    v1::GameList page;
    do {
      page = read(requests::list_games(filter, {page.next(), 1})).game_list();
      std::ranges::copy(ids_in(page), std::back_inserter(ids));
    } while (!page.next().empty());
    return ids;
  };
  EXPECT_EQ(listed({}), (std::vector{other, lost, won.game}));
  EXPECT_EQ(listed({.player = "ANN"}), (std::vector{lost, won.game}));
  EXPECT_EQ(listed({.player = "ann", .lost = true}), std::vector{lost});
  EXPECT_TRUE(listed({.tournament = "nonesuch"}).empty());
  EXPECT_EQ(Archive(database.source()).find_game(lost)->b().player().name(),
            look(lost).b().player().name());
  EXPECT_EQ(outcome(cy, requests::list_games({.lost = true})), "bad_name");
  EXPECT_EQ(outcome(cy, requests::list_games({.player = "nobody"})), "no_such_player");
  EXPECT_EQ(outcome(cy, requests::list_games({}, {"x"})), "bad_request");

  const Query small{.request = requests::list_games({}), .most_bytes = 1};
  const v1::GameList cut = Archive(database.source()).answer(small)->game_list();
  EXPECT_EQ(ids_in(cut), std::vector{other});
  EXPECT_NE(cut.next(), "");
}

TEST_F(OnShow, RulesetsComeAPageAtATimeAfterThePresets) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  for (const char* game : {"6x6x4", "tictactoe", "5x5x4"})
    ask(ann, requests::resign(pair(ann, bo, settings_of(game))));
  const auto names_in = [](const v1::RulesetList& list) {
    std::string names;
    for (const v1::Ruleset& rules : list.rulesets()) names += wire::read(rules)->name() + " ";
    return names;
  };
  const v1::RulesetList first = read(requests::list_rulesets({"", 1})).ruleset_list();
  EXPECT_EQ(names_in(first), "tictactoe 5x5x4 ");
  const v1::RulesetList rest = read(requests::list_rulesets({first.next(), 1})).ruleset_list();
  EXPECT_EQ(names_in(rest), "6x6x4 ");
  EXPECT_EQ(rest.next(), "");
}

TEST_F(OnShow, NamesAreFoundByTheirStartInAnyScript) {
  for (const char* name : {"Zoë", "zoe", "zed", "Жора"}) sign_in(name);
  const auto found = [&](const std::string& start, int size = 9) {
    return read(requests::find_players(start, {"", size})).player_list().players();
  };
  EXPECT_EQ(found("ZO").size(), 2);
  EXPECT_EQ(found("z", 1).size(), 1);
  EXPECT_EQ(found("жо").at(0).player().name(), "Жора");
  ASSERT_TRUE(order({"delete", "zed"}));
  EXPECT_TRUE(found("ze").empty() && found("deleted").empty());
  EXPECT_EQ(read(requests::find_players("")).error().code(), v1::ERROR_CODE_BAD_NAME);
}

TEST_F(OnShow, TheHouseIsMarkedInAllThatIsReadBack) {
  const Id ann = sign_in("ann");
  const GameId game = pair(open_house(), ann);
  EXPECT_TRUE(Archive(database.source()).find_game(game)->a().player().house());
  ask(ann, requests::resign(game));
  const v1::Game listed = read(requests::list_games({})).game_list().games(0);
  EXPECT_TRUE(listed.a().player().house());
  EXPECT_FALSE(listed.b().player().house());
  EXPECT_TRUE(read(requests::leaderboard({})).leaderboard().entries(0).player().house());
  EXPECT_TRUE(read(requests::find_players("comp")).player_list().players(0).player().house());
}

TEST_F(OnShow, ForbiddenCellsAreListedDuringAGameAndAfterIt) {
  Pair game{connect(), connect()};
  for (const auto& [id, name] : {std::pair(game.a, "ann"), std::pair(game.b, "bo")}) {
    v1::ClientMessage greeting = hello(name);
    *greeting.mutable_hello()->mutable_abilities() = Abilities::all().write();
    ask(id, greeting);
  }
  game.game = pair(game.a, game.b, settings_of("renju"));
  // The seventh stone makes h8 a double three.
  const std::vector<Cell> moves = test::game_of("renju", "f8 a1 g8 a3 h6 a5 h7 a7").moves();
  for (std::uint32_t ply = 0; ply < moves.size(); ++ply)
    ask(ply % 2 == 0 ? game.a : game.b, requests::move(game.game, Revision{ply}, moves[ply]));
  const v1::ForbiddenList live = read(list_forbidden(game.game)).forbidden_list();
  ASSERT_EQ(live.positions_size(), 1);
  EXPECT_EQ(live.positions(0).plies(), 8U);
  ASSERT_EQ(live.positions(0).cells_size(), 1);
  EXPECT_EQ(wire::read(live.positions(0).cells(0)), (Cell{7, 7}));

  for (const Cell cell : {Cell{0, 14}, Cell{2, 14}}) {
    const Revision revision{read(requests::watch(game.game)).game().revision()};
    ask(cell.row == 0 ? game.a : game.b, requests::move(game.game, revision, cell));
  }
  ask(game.a, requests::resign(game.game));
  restart();
  EXPECT_EQ(read(list_forbidden(game.game)).forbidden_list().positions_size(), 2);
  const Query small{.request = list_forbidden(game.game), .most_bytes = 1};
  const v1::ForbiddenList latest = Archive(database.source()).answer(small)->forbidden_list();
  ASSERT_EQ(latest.positions_size(), 1);
  EXPECT_EQ(latest.positions(0).plies(), 10U);
  EXPECT_EQ(read(list_forbidden("nonesuch")).error().code(), v1::ERROR_CODE_NO_SUCH_GAME);
}

TEST_F(OnShow, NoTextThatAClientSendsFailsAQuery) {
  using namespace std::string_literals;
  const Id ann = sign_in("ann");
  Archive queries(database.source());
  for (const std::string& text : {"a\0b"s, "'; DROP TABLE games; --"s, "$1 ? \\"s}) {
    EXPECT_EQ(outcome(ann, requests::watch(text)), "no_such_game");
    EXPECT_EQ(outcome(ann, requests::get_tournament(text)), "no_such_tournament");
    EXPECT_EQ(outcome(ann, list_forbidden(text)), "no_such_game");
    EXPECT_EQ(outcome(ann, requests::list_games({text})), "ok");
    EXPECT_EQ(outcome(ann, requests::list_rulesets({text})), "ok");
    EXPECT_EQ(queries.live_games({text + "\xFF", 1}, text).games_size(), 0);
  }
  for (const char* cursor : {"9223372036854775807", "1"}) {
    EXPECT_EQ(outcome(ann, requests::history("ann", {cursor})), "ok");
  }
  for (const char* cursor : {"1 0 0", "-1 9223372036854775807 -9223372036854775808"}) {
    EXPECT_EQ(outcome(ann, requests::leaderboard({}, {cursor})), "ok");
  }
}

}  // namespace
}  // namespace inarow::server
