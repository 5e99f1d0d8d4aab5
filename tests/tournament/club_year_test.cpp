// The commands of docs/host/club.md.
#include <csignal>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::Not;

class ClubYear : public Matches {
 protected:
  Words tournament(const std::string& verb, const Words& more) const {
    Words words{"inarow", "tournament", verb, address};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  /// Sets `id` and `entry`.
  void create(Words options) {
    options.emplace_back("--json");
    const std::string made = run(tournament("create", options));
    id = events(made, "tournament").at(0).at("id");
    entry = events(made, "invite").at(0).at("address");
  }

  void play_out_with(const Words& names) {
    std::vector<Process*> bots;
    bots.reserve(names.size());
    for (const std::string& name : names)
      bots.push_back(&start({"inarow-bot", "play", entry, "--name", name, "--level", "max"}, name));
    for (Process* bot : bots) EXPECT_EQ(bot->wait(), 0) << bot->errors();
  }

  static std::map<std::string, Json> field_by_name(const std::string& output, const char* field) {
    std::map<std::string, Json> values;
    for (const Json& each : events(output, "standing")) values[each.at("name")] = each.at(field);
    return values;
  }

  std::string id;
  std::string entry;
};

TEST_F(ClubYear, AnEventIsAnnouncedEnteredAheadAndPutInACalendar) {
  serve();
  create({"--start-at", "30d", "--title", "Later"});
  create({"--start-at", "20d", "--title", "Cup; a, b", "--format", "arena", "--duration", "1h",
          "--description", "Upstairs\nat 7"});
  EXPECT_THAT(run({"inarow", "tournament", "enter", entry, "--name", "ann"}),
              HasSubstr("1 entered"));
  EXPECT_THAT(run(tournament("show", {id})),
              AllOf(testing::ContainsRegex("It starts in (19d 23|20d 0)h"),
                    HasSubstr("\nUpstairs\nat 7\n")));
  run(tournament("rest", {id, "--name", "ann"}));
  EXPECT_THAT(run(tournament("show", {id})), HasSubstr("resting"));
  EXPECT_THAT(run(tournament("withdraw", {id, "--name", "ann"})), HasSubstr("0 entered"));
  EXPECT_THAT(
      run(tournament("show", {id, "--ics"})),
      AllOf(HasSubstr("\r\nUID:" + id + "@inarow\r\n"), HasSubstr("\r\nSUMMARY:Cup\\; a\\, b\r\n"),
            HasSubstr("\r\nDTEND:"), testing::EndsWith("END:VCALENDAR\r\n")));
  EXPECT_THAT(run(tournament("list", {})),
              testing::ContainsRegex("^" + id + "  Cup.*; starts .*\n.*Later"));
  EXPECT_THAT(complaint(tournament("create", {"--start-at", "1970-01-01T00:00Z"})),
              HasSubstr("start"));
  complaint(tournament("create", {"--start-at", "2027-02-30T19:00"}), 2);
}

TEST_F(ClubYear, ACorrectionChangesTheStandingsTheSeasonAndTheFinalButNoRecord) {
  serve();
  create({"--entrants", "3", "--games", "1", "--season", "2026/27", "--title", "=1+1"});
  play_out_with({"ann", "bo", "cy"});
  EXPECT_THAT(run(tournament("show", {id})), HasSubstr("share first place"));
  const std::string records = run({"inarow", "export", address, "--tournament", id});
  EXPECT_EQ(run({"inarow", "judge"}, records), "Draw\nDraw\nDraw\n");
  const Json game = objects_of(records).at(0);
  EXPECT_EQ(game.at("tournament"), id);
  EXPECT_EQ(game.at("round"), 1);
  const std::string game_id = game.at("id");
  const std::string winner = game.at("b");
  const std::string loser = game.at("a");

  complaint(tournament("result", {id, game_id, "B"}), 1, "stranger");
  complaint(tournament("result", {id, game_id, "X"}), 2);
  run(tournament("result", {id, game_id, "B", "--note", "a phone rang"}));
  EXPECT_THAT(
      run(tournament("show", {id, "--games"})),
      AllOf(HasSubstr(winner + " wins it."), HasSubstr("a win for " + winner + ": a phone rang"),
            HasSubstr("Draw (full)  see the ruling")));
  const std::string shown = run(tournament("show", {id, "--json"}));
  EXPECT_EQ(events(shown, "ruling").at(0).at("result"), "B");
  const auto ranks = field_by_name(shown, "rank");
  EXPECT_EQ(ranks.at(winner), 1);
  EXPECT_EQ(ranks.at(loser), 3);
  EXPECT_EQ(field_by_name(run({"inarow", "season", address, "2026/27", "--json"}), "rank"), ranks);
  EXPECT_THAT(run({"inarow", "season", address, "2026/27", "--csv"}),
              HasSubstr(",\"'=1+1\"\r\n1,\"" + winner + "\",1.5,1,1,0,1,1.5\r\n"));

  const std::string swiss = id;
  create({"--seeded-by", swiss, "--top", "2", "--playoffs", "1"});
  Words finalists;
  for (const auto& [name, rank] : ranks) {
    if (name != loser) finalists.push_back(name);
  }
  play_out_with(finalists);
  EXPECT_THAT(run(tournament("show", {id})),
              AllOf(HasSubstr(winner + " (1)"), HasSubstr("2-2"), HasSubstr(winner + ", on a tie"),
                    Not(HasSubstr(loser + " ("))));
  EXPECT_EQ(run({"inarow", "export", address, "--tournament", swiss}), records);
}

TEST_F(ClubYear, AScriptIsShownTheStandingsAndAGameThatItMissesIsAWalkover) {
  serve();
  create({"--entrants", "2", "--games", "1", "--no-show", "1ms"});
  Process& script = start({"inarow", "join", entry, "--name", "ann"}, "ann");
  script.await_error("You are in the tournament");
  script.type("standings\nquit\n");
  EXPECT_EQ(script.wait(), 0);
  EXPECT_THAT(script.output(), HasSubstr("Tiebreak"));
  play_out_with({"bo"});
  EXPECT_THAT(run(tournament("show", {id, "--games"})),
              AllOf(HasSubstr("bo wins it."), HasSubstr("B (walkover)")));
}

TEST_F(ClubYear, AScriptPlaysOneOfASlowTournamentsGamesARunAndOnlyIfItComesForThat) {
  serve();
  create({"--entrants", "2", "--games", "2", "--clock", "1d/move"});
  run({"inarow", "tournament", "enter", entry, "--name", "ann"});
  const Words play{"inarow", "join", entry, "--name", "bo"};
  run(play, "resign\n");
  start_bot("cy", {"--game", "four", "--games", "1"});
  run({"inarow", "join", address, "--name", "bo", "--game", "four"}, "resign\n");
  EXPECT_THAT(run(tournament("show", {id})), HasSubstr("running, 1 of 2 games"));
  run(play, "resign\n");
  EXPECT_THAT(run(tournament("show", {id})), HasSubstr("ann wins it."));
}

TEST_F(ClubYear, AKnockoutIsNotResumedWithOtherPlayoffs) {
  const auto with = [this](Words words) {
    words.insert(words.end(), {"a=max", "b=max", "--format", "knockout", "--games", "1"});
    return match(words);
  };
  EXPECT_THAT(run(with({})), HasSubstr("a, on a tie"));
  EXPECT_EQ(records().size(), 3U);
  run(with({"--playoffs", "2"}));
  EXPECT_THAT(complaint(with({"--playoffs", "0"})), HasSubstr("--playoffs is 2, not 0"));
}

TEST_F(ClubYear, AMatchsKnockoutIsSeededAsGivenAndSurvivesAKill) {
  Words command = match({"e=max", "d=max", "c=max", "b=max", "a=max", "--format", "knockout",
                         "--games", "2", "--playoffs", "1", "--concurrency", "1", "--json"});
  Process& first = start(command);
  first.await("\"end\"");
  first.signal(SIGKILL);
  first.wait();
  // Every game is drawn, so the better seed goes through each time.
  const std::map<std::string, Json> expected{{"e", 1}, {"d", 2}, {"c", 3}, {"b", 3}, {"a", 5}};
  EXPECT_EQ(field_by_name(run(command), "rank"), expected);
  std::map<int, int> games_by_round;
  for (const Json& record : records()) {
    EXPECT_TRUE(record.at("tournament").is_string());
    ++games_by_round[record.at("round").get<int>()];
  }
  EXPECT_EQ(games_by_round, (std::map<int, int>{{1, 4}, {2, 8}, {3, 4}}));
  command.emplace_back("--extend");
  for (const auto& [words, reason] :
       {std::pair(command, "--extend"),
        {match({"max", "max", "--format", "arena"}), "on a server"}}) {
    Process& refused = feed(words, "");
    EXPECT_EQ(refused.wait(), 2);
    EXPECT_THAT(refused.errors(), HasSubstr(reason));
  }
}

}  // namespace
}  // namespace inarow::test
