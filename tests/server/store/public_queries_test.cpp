#include "server/store/public_queries.hpp"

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
};

TEST_F(OnShow, GamesInPlayComeAPageAtATimeWithTheirMoves) {
  const Pair first = start();
  play(first, "1 5");
  pass(2s);
  const GameId second = pair(first.a, first.b);
  PublicQueries queries(database.source());
  const v1::GameList page = queries.live_games({"", 1}, "");
  EXPECT_EQ(ids_in(page), std::vector{second});
  const v1::GameList rest = queries.live_games({page.next(), 1}, "");
  EXPECT_EQ(ids_in(rest), std::vector{first.game});
  EXPECT_EQ(rest.next(), "");
  EXPECT_EQ(queries.game(first.game)->moves_size(), 2);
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

  PublicQueries queries(database.source());
  const auto listed = [&](const GameFilter& filter) {
    return ids_in(queries.finished_games({"", 9}, filter).value());
  };
  EXPECT_EQ(listed({}), (std::vector{other, lost, won.game}));
  EXPECT_EQ(listed({.player = "ANN"}), (std::vector{lost, won.game}));
  EXPECT_EQ(listed({.player = "ann", .lost = true}), std::vector{lost});
  EXPECT_TRUE(listed({.tournament = "nonesuch"}).empty());
  EXPECT_EQ(queries.game(lost)->b().player().name(), look(lost).b().player().name());
  EXPECT_EQ(queries.rulesets({"", 9}).rulesets,
            (std::vector{test::rules_of("tictactoe"), test::rules_of("5x5x4")}));
}

TEST_F(OnShow, NamesAreFoundByTheirStartInAnyScript) {
  for (const char* name : {"Zoë", "zoe", "zed", "Жора"}) sign_in(name);
  PublicQueries queries(database.source());
  EXPECT_EQ(queries.players(Name::parse("ZO").value(), 9).size(), 2U);
  EXPECT_EQ(queries.players(Name::parse("жо").value(), 9).at(0).name(), "Жора");
}

TEST_F(OnShow, NoTextThatAClientSendsFailsAQuery) {
  using namespace std::string_literals;
  const Id ann = sign_in("ann");
  PublicQueries queries(database.source());
  for (const std::string& text : {"a\0b"s, "'; DROP TABLE games; --"s, "$1 ? \\"s}) {
    EXPECT_EQ(outcome(ann, requests::watch(text)), "no_such_game");
    EXPECT_EQ(outcome(ann, requests::get_tournament(text)), "no_such_tournament");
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
