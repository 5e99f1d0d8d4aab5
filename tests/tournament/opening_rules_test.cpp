#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

/// Between a Gomocup engine that plays the first free cell, and a program that answers with the
/// last of `legal`.
class RenjuMatches : public Matches {
 protected:
  Words duel(const std::string& rule, Words options, const std::string& fault = "none") const {
    const auto brain = std::filesystem::path(BROKEN_BOT).replace_filename("pbrain-broken.sh");
    options.insert(options.end(), {"brain=gomocup:'" + brain.string() + "' " + fault,
                                   broken("script", "last"), "--game", "renju+" + rule, "--json"});
    return match(options);
  }

  /// The games, which the board must have decided. The files are then removed.
  std::vector<Json> take_games() {
    std::vector<Json> games = records();
    for (const Json& game : games) EXPECT_EQ(game.at("reason"), "line") << game;
    run({"inarow", "judge", folder / "out/games.jsonl"});
    std::filesystem::remove_all(folder / "out");
    return games;
  }

  /// With a stone too many or too few on its board, the engine would play some other cell.
  static void expect_engine_in_step(const Json& game) {
    std::set<int> taken;
    for (const Json& move : game.at("moves")) {
      const int cell = 15 * move[0].get<int>() + move[1].get<int>();
      int first_free = 0;
      while (taken.contains(first_free)) ++first_free;
      if (taken.size() >= 5 && game.at(taken.size() % 2 == 0 ? "a" : "b") == "brain") {
        EXPECT_EQ(cell, first_free) << game;
      }
      taken.insert(cell);
    }
  }
};

TEST_F(RenjuMatches, ProgramsThatKnowNoOpeningRulePlayEachFromBothSides) {
  for (const auto& [rule, offers] :
       {std::pair{"rif", 2U}, {"yamaguchi", 2U}, {"soosyrv", 2U}, {"taraguchi", 0U}}) {
    const std::string output = run(duel(rule, {"--games", "2"}));
    const std::vector<Json> games = take_games();
    ASSERT_EQ(games.size(), 2U);
    EXPECT_NE(games[0].at("opener"), games[1].at("opener"));
    for (const Json& game : games) {
      EXPECT_EQ(game.at("offers").size(), offers) << rule;
      expect_engine_in_step(game);
    }
    expect_standings_from(games, output);
  }
}

TEST_F(RenjuMatches, AnEngineThatCannotClearItsBoardStaysInStep) {
  run(duel("soosyrv", {"--games", "2"}, "restart-unknown"));
  for (const Json& game : take_games()) expect_engine_in_step(game);
}

TEST_F(RenjuMatches, TheRuleGoesOnFromSetStonesUnlessTheyPassAChoice) {
  std::ofstream(folder / "set") << "h8 h9 i9\nh8 h9 h7 h6\n"
                                << "h8 i9 j8 g9 k5\n";
  run(duel("soosyrv", {"--games", "6", "--openings", folder / "set"}));
  std::multiset<std::pair<int, std::size_t>> stones_and_offers;
  for (const Json& game : take_games())
    stones_and_offers.emplace(game.at("opening").get<int>(), game.at("offers").size());
  EXPECT_EQ(stones_and_offers,
            (decltype(stones_and_offers){{3, 2}, {3, 2}, {4, 2}, {4, 2}, {5, 0}, {5, 0}}));

  std::ofstream(folder / "set") << "h8 a1\n";
  EXPECT_THAT(complaint(duel("soosyrv", {"--openings", folder / "set"})), HasSubstr("square"));
}

TEST_F(RenjuMatches, OneThatIsKilledAmongTheOffersIsResumedThere) {
  const Words command =
      match({broken("one", "pause-in-offers '" + folder / "mark" + "'"), broken("other", "last"),
             "--game", "renju+rif", "--games", "2", "--concurrency", "1", "--json"});
  Process& first = start(command);
  first.await(R"("choice":"offer")");
  first.signal(SIGKILL);
  first.wait();
  run(command);
  const std::vector<Json> games = take_games();
  ASSERT_EQ(games.size(), 2U);
  for (const Json& game : games) EXPECT_EQ(game.at("offers").size(), 2U);
}

TEST_F(RenjuMatches, OurOwnJsonEnginePlaysEachRule) {
  const std::string engine =
      "json:'" + program("inarow-bot") + "' engine --protocol json --level classic";
  for (const std::string rule : {"rif", "yamaguchi", "soosyrv", "taraguchi"}) {
    run(match({engine, "random", "--game", "renju+" + rule, "--games", "2", "--seed", "1"}));
    EXPECT_EQ(take_games().size(), 2U);
  }
}

}  // namespace
}  // namespace inarow::test
