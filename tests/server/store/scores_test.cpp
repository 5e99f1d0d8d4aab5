#include "server/store/scores.hpp"

#include <random>

#include "server/store/columns.hpp"
#include "tests/server/rig.hpp"

namespace inarow::server {
namespace {

/// More players than can be active at once, with many equal ratings and leads.
class CrowdedStore : public testing::Test {
 protected:
  CrowdedStore() {
    database_.open();
    std::vector<Write> batch;
    for (std::size_t i = 1; i <= ScoreWriter::most_active + 300; ++i) {
      const std::string name = std::to_string(i);
      batch.emplace_back(PlayerRow{static_cast<PlayerId>(i), {name, name}});
      batch.emplace_back(scores_.emplace_back(ScoreRow{static_cast<PlayerId>(i)}));
    }
    database_.store().commit(batch);
  }

  void change_scores(int count) {
    std::vector<Write> batch;
    for (; count > 0; --count) {
      ScoreRow& score = scores_[random_() % scores_.size()];
      ++(random_() % 2 == 0 ? score.wins : score.losses);
      score.rating.value = 1500 + static_cast<double>(random_() % 40);
      batch.emplace_back(score);
    }
    database_.store().commit(batch);
  }

  void expect_the_leaderboard_in_order() {
    std::vector<ScoreRow> sorted = scores_;
    std::ranges::sort(sorted, std::greater{}, [](const ScoreRow& score) {
      return std::tuple(score.rating.value, score.wins - score.losses, score.player);
    });
    std::vector<std::pair<int, int>> expected;
    expected.reserve(sorted.size());
    for (const ScoreRow& row : sorted)
      expected.emplace_back(static_cast<int>(row.player), row.wins);

    Archive archive(database_.source());
    std::vector<std::pair<int, int>> listed;
    Query query{.request = requests::leaderboard({})};
    v1::Page& page = *query.request.mutable_get_leaderboard()->mutable_page();
    page.set_size(200);
    do {
      const v1::Leaderboard board = archive.answer(query).value().leaderboard();
      for (const auto& entry : board.entries()) {
        listed.emplace_back(std::stoi(entry.player().name()), entry.wins());
      }
      page.set_cursor(board.next());
    } while (!page.cursor().empty());
    EXPECT_EQ(listed, expected);

    for (std::size_t rank = 1; rank <= sorted.size(); rank += 23) {
      const std::string name = std::to_string(expected[rank - 1].first);
      query.request.mutable_get_leaderboard()->set_name(name);
      page.set_cursor("#" + std::to_string(rank));
      page.set_size(1);
      const v1::Leaderboard board = archive.answer(query).value().leaderboard();
      EXPECT_EQ(board.rank(), rank);
      ASSERT_EQ(board.entries_size(), 1);
      EXPECT_EQ(board.entries(0).player().name(), name);
    }
  }

  std::size_t count(const std::string& condition) const {
    return number_from(*database_.connect(), "SELECT count(*) FROM scores WHERE " + condition);
  }

  void restart() { database_.open(); }

 private:
  test::TempFolder folder_;
  test::TestDatabase database_{folder_ / "inarow.db"};
  std::vector<ScoreRow> scores_;
  std::mt19937 random_{1};
};

TEST_F(CrowdedStore, TheLeaderboardAndItsRanksAreExactWhicheverScoresAreActive) {
  for (int round = 0; round < 3; ++round) {
    for (int batch = 0; batch < 40; ++batch) change_scores(20);
    ASSERT_GT(count("active"), 0U);
    ASSERT_GT(count("NOT active"), 0U);
    expect_the_leaderboard_in_order();
    restart();
    EXPECT_EQ(count("active"), 0U);
  }
  expect_the_leaderboard_in_order();
}

TEST_F(CrowdedStore, TheActiveScoresAreBoundedAndTheOldestMakeWay) {
  for (int batch = 0; batch < 50; ++batch) {
    change_scores(100);
    ASSERT_LE(count("active"), ScoreWriter::most_active);
  }
  EXPECT_GT(count("active AND player > " + std::to_string(ScoreWriter::most_active)), 25U);
}

}  // namespace
}  // namespace inarow::server
