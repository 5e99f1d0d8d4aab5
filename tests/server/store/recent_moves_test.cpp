#include <random>
#include <set>

#include "server/store/columns.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

/// Plays many games at once straight into a store, and keeps what each row must hold.
class BusyStore : public testing::Test {
 protected:
  BusyStore() {
    database_.open();
    database_.store().commit(std::vector<Write>{PlayerRow{PlayerId{1}, {"ann", "ann"}},
                                                PlayerRow{PlayerId{2}, {"bo", "bo"}}});
  }

  /// One commit, with a move or now and then a takeback or an ending in each of `count` games,
  /// or in a share of them.
  void play_batch(std::size_t count, unsigned one_in = 1) {
    std::vector<Write> batch;
    while (games_.size() < count) {
      const GameId id = "g" + std::to_string(++started_);
      const BySide<Seat> seats{{PlayerId{1}}, {PlayerId{2}}};
      batch.emplace_back(games_.emplace_back(GameRow{{id, settings_of("20x20x20"), false, seats}}));
    }
    for (std::size_t i = count; i-- > 0;) {
      if (random_() % one_in != 0) continue;
      GameRow& game = games_[i];
      const auto ply = static_cast<int>(game.moves.size());
      game.revision = next(game.revision);
      if (ply == 60 || random_() % 200 == 0) {
        batch.emplace_back(FinishedGameRow{game, {Result::a_wins, Reason::resign}});
        games_.erase(games_.begin() + std::ptrdiff_t(i));
      } else if (ply > 0 && random_() % 50 == 0) {
        game.moves.pop_back();
        batch.emplace_back(game);
      } else {
        game.moves.push_back({{ply / 19, ply % 19}, Millis{random_() % 9999}});
        game.clocks = {Millis{random_() % 9999}, Millis{random_() % 9999}};
        batch.emplace_back(AddMove{game.header.id, game.revision, game.moves.back(), game.clocks});
      }
    }
    database_.store().commit(batch);
  }

  void restart_and_compare() {
    database_.open();
    std::map<GameId, GameRow> recovered;
    for (const GameRow& game : database_.store().recovered().games)
      recovered[game.header.id] = game;
    ASSERT_EQ(recovered.size(), games_.size());
    for (const GameRow& game : games_) {
      const GameRow& found = recovered.at(game.header.id);
      EXPECT_EQ(found.revision, game.revision);
      EXPECT_EQ(found.clocks, game.clocks);
      EXPECT_TRUE(std::ranges::equal(found.moves, game.moves, [](TimedMove a, TimedMove b) {
        return a.cell == b.cell && a.time == b.time;
      })) << game.header.id;
    }
  }

  std::int64_t rows_waiting() const {
    return number_from(*database_.connect(), "SELECT count(*) FROM recent_moves");
  }

  /// The revision in each game's own row.
  std::set<std::string> folded() const {
    std::set<std::string> found;
    for_each_row(*database_.connect(), "SELECT id || ' ' || revision FROM live_games",
                 [&](RowReader& row) { found.insert(row.text()); });
    return found;
  }

  std::mt19937 random_{1};

 private:
  test::TempFolder folder_;
  test::TestDatabase database_{folder_ / "inarow.db"};
  std::vector<GameRow> games_;
  int started_ = 0;
};

TEST_F(BusyStore, EveryMoveIsRecoveredWhereverItWasWaiting) {
  int restarts_with_rows_waiting = 0;
  for (int round = 0; round < 25; ++round) {
    for (auto batches = 1 + random_() % 40; batches > 0; --batches) play_batch(1 + random_() % 150);
    restarts_with_rows_waiting += rows_waiting() > 0 ? 1 : 0;
    restart_and_compare();
    EXPECT_EQ(rows_waiting(), 0);
  }
  EXPECT_GT(restarts_with_rows_waiting, 10);
}

TEST_F(BusyStore, WhatWaitsIsBoundedAndAQuietServerLeavesNothingWaiting) {
  play_batch(2);
  EXPECT_EQ(rows_waiting(), 0);
  for (int batch = 0; batch < 200; ++batch) {
    play_batch(100);
    ASSERT_LE(rows_waiting(), 45);
  }
  restart_and_compare();
}

TEST_F(BusyStore, NoOneCommitFoldsMostOfTheGames) {
  constexpr int games = 600;
  play_batch(games, 8);
  std::set<std::string> before = folded();
  std::ptrdiff_t in_all = 0;
  for (int batch = 0; batch < 100; ++batch) {
    play_batch(games, 8);
    std::set<std::string> after = folded();
    const auto changed =
        std::ranges::count_if(after, [&](const auto& row) { return !before.contains(row); });
    ASSERT_LT(changed, games / 2);
    in_all += changed;
    before = std::move(after);
  }
  EXPECT_GT(in_all, games);
  restart_and_compare();
}

}  // namespace
}  // namespace inarow::server
