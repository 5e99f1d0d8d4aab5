#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

class Records : public Rig {
 protected:
  GameId resigned(Id loser, Id winner, const Settings& settings = settings_of()) {
    GameId game = pair(loser, winner, settings);
    ask(loser, requests::resign(game));
    return game;
  }

  std::string leaders(int page_size = 50) {
    const Id guest = sign_in("");
    std::string text;
    v1::Leaderboard page;
    do {
      page = ask(guest, requests::leaderboard({}, {page.next(), page_size})).leaderboard();
      for (const auto& entry : page.entries()) {
        text += entry.player().name() + " " + std::to_string(entry.wins()) +
                std::to_string(entry.draws()) + std::to_string(entry.losses()) + ", ";
      }
    } while (!page.next().empty());
    return text;
  }

  /// `between_pages` runs after each page.
  template <class Request>
  std::vector<GameId> ids(Id asker, Request request,
                          const std::function<void()>& between_pages = {}) {
    std::vector<GameId> found;
    v1::GameList page;
    do {
      page = ask(asker, request({page.next(), 2})).game_list();
      for (const v1::Game& game : page.games()) found.push_back(game.id());
      if (between_pages && !page.next().empty()) between_pages();
    } while (!page.next().empty());
    return found;
  }
};

TEST_F(Records, ARatedGameMovesRatingsAndACasualOneOnlyTheCounts) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  resigned(bo, ann);
  resigned(ann, bo, settings_of("tictactoe", "none", false));
  resigned(ann, bo, settings_of("four"));
  restart();
  EXPECT_EQ(leaders(), "ann 101, bo 101, ");
  const auto board = ask(sign_in(""), requests::leaderboard({})).leaderboard();
  EXPECT_NEAR(board.entries(0).player().rating(), 1662.31, 0.01);
  EXPECT_TRUE(board.entries(0).player().provisional());
  const Pair next = start();
  EXPECT_NEAR(look(next.game).b().player().rating() + look(next.game).a().player().rating(), 3000,
              0.01);
  EXPECT_NE(look(next.game).a().player().rating(), 1500);
}

TEST_F(Records, TheLeaderboardPagesThroughEqualRatings) {
  const Settings casual = settings_of("tictactoe", "none", false);
  resigned(sign_in("a"), sign_in("b"), casual);
  resigned(sign_in("c"), sign_in("d"), casual);
  resigned(sign_in("c"), sign_in("d"), casual);
  resigned(sign_in("e"), sign_in("f"));
  resigned(sign_in("a"), sign_in("g"), casual);
  EXPECT_TRUE(leaders().starts_with("f 100, d 200, g 100, b 100, ")) << leaders();
  EXPECT_TRUE(leaders().ends_with("e 001, "));
  EXPECT_EQ(leaders(1), leaders());
}

TEST_F(Records, OnlyAPlayerOnTheLeaderboardHasARank) {
  resigned(sign_in("ann"), sign_in("bo"));
  resigned(sign_in("cy"), sign_in("di"), settings_of("four"));
  const Id guest = sign_in("");
  const auto rank_of = [&](const std::string& name) {
    v1::ClientMessage request = requests::leaderboard({}, {"", 1});
    request.mutable_get_leaderboard()->set_name(name);
    const v1::Leaderboard board = ask(guest, request).leaderboard();
    EXPECT_EQ(board.entries_size(), 1);
    return board.rank();
  };
  EXPECT_EQ(rank_of("bo"), 1U);
  EXPECT_EQ(rank_of("ANN"), 2U);
  for (const char* const name : {"", "cy", "nobody", "\n"}) EXPECT_EQ(rank_of(name), 0U) << name;
}

TEST_F(Records, APageOfTheLeaderboardCanStartAtARank) {
  resigned(sign_in("ann"), sign_in("bo"));
  const Id guest = sign_in("");
  const auto from = [&](const char* cursor) {
    return ask(guest, requests::leaderboard({}, {cursor}));
  };
  EXPECT_EQ(from("#2").leaderboard().entries(0).player().name(), "ann");
  for (const char* const cursor : {"#3", "#4", "#9223372036854775807"}) {
    EXPECT_TRUE(from(cursor).has_leaderboard()) << cursor;
    EXPECT_EQ(from(cursor).leaderboard().entries_size(), 0) << cursor;
  }
  for (const char* const cursor : {"#", "#0", "#-1", "#x"})
    EXPECT_TRUE(from(cursor).has_error()) << cursor;
}

TEST_F(Records, PrivateAndVoidGamesAreOnlyInTheirPlayersOwnHistory) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const GameId open = resigned(ann, bo);
  const GameId aborted = pair(ann, bo);
  ask(ann, requests::abort(aborted));
  ask(ann, requests::invite(settings_of("tictactoe", "none", false)));
  ask(bo, requests::accept_code(last(ann, v1::ServerMessage::kSeekOpened).seek_opened().code()));
  const GameId secret = last_game(bo).id();
  ask(bo, requests::resign(secret));

  const auto history = [](const requests::Page& page) { return requests::history("ANN", page); };
  EXPECT_EQ(ids(ann, history), (std::vector{secret, aborted, open}));
  EXPECT_EQ(ids(ann, requests::export_games), std::vector{open});
  EXPECT_EQ(leaders(), "bo 100, ann 001, ");
  const Id cy = sign_in("cy");
  EXPECT_EQ(ids(cy, history), std::vector{open});
  resigned(cy, sign_in("di"));
  for (const char* anothers : {"2", "3"}) {
    EXPECT_EQ(ask(cy, requests::history("cy", {anothers})).game_list().games_size(), 0);
  }
  EXPECT_EQ(outcome(ann, requests::history("nobody")), "no_such_player");
}

TEST_F(Records, AnExportDuringPlayNeitherSkipsNorRepeats) {
  const Id ann = sign_in("ann");
  const Id bo = sign_in("bo");
  const GameId slow = pair(ann, bo);
  std::vector<GameId> ended(5);
  for (GameId& id : ended) id = resigned(ann, bo);
  ended.push_back(slow);
  EXPECT_EQ(ids(ann, requests::export_games, [&] { ask(bo, requests::resign(slow)); }), ended);
}

}  // namespace
}  // namespace inarow::server
