#include "tests/e2e/programs.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {
namespace {

class Examples : public Programs {
 protected:
  /// Generates the protocol's Python as the example's own comment says, and starts it.
  Process& start_protobuf_bot(const std::string& where, const std::string& key = "") {
    const char* const steps =
        R"(cd "$0" && "$1" -I "$2/proto" --python_out=. "$2"/proto/inarow/v1/*.proto &&)"
        R"( PYTHONPATH=. exec "$3" "$2/bot/examples/protobuf_bot.py" "$4" snake "$5")";
    return example_.emplace(Words{"sh", "-c", steps, folder.path().string(), INAROW_PROTOC,
                                  INAROW_SOURCE, INAROW_PYTHON, where, key},
                            folder / "snake");
  }

 private:
  std::optional<Process> example_;
};

TEST_F(Examples, TheJsonBotReachesTheLeaderboard) {
  serve();
  start_bot("rival", {"--level", "random", "--game", "connect4"});
  Process& bot =
      start_bot("snake", {"--game", "connect4", "--games", "2", "--start-time", "1m", "--engine",
                          "json:'" INAROW_PYTHON "' '" INAROW_SOURCE "/bot/examples/json_bot.py'"});
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.errors(), testing::Not(HasSubstr("forfeit")));
  const auto scores =
      objects_of(run({"inarow", "scores", address, "--game", "connect4", "--json"}));
  ASSERT_EQ(scores.size(), 2U);
  for (const Json& row : scores) {
    EXPECT_EQ(row.value("wins", 0) + row.value("draws", 0) + row.value("losses", 0), 2);
  }
}

TEST_F(Examples, TheProtobufBotPlaysAGameEachTimeThatItIsRun) {
  serve();
  start_bot("rival", {"--level", "random"});
  for (int game = 0; game < 2; ++game) {
    Process& bot = start_protobuf_bot(address);
    EXPECT_EQ(bot.wait(), 0) << bot.errors();
  }
  const auto games = expect_scores_to_be_the_sum_of_the_games({address});
  ASSERT_EQ(games.size(), 2U);
  for (const Json& game : games) EXPECT_THAT(game.at("reason"), testing::AnyOf("line", "full"));
}

TEST_F(Examples, TheProtobufBotJoinsATlsServerWithItsKeyAndChecksItsFingerprint) {
  address = "tls://127.0.0.1:0";
  serve({"--registration-key", "class 9b"});
  start_bot("rival", {"--level", "random", "--key", "class 9b"});
  std::string forged = address;
  char& first = forged[std::string_view("tls://").size()];
  first = first == '0' ? '1' : '0';
  for (const auto& [where, key, complaint] :
       {std::tuple{forged, "class 9b", "fingerprint"},
        std::tuple{address, "class 9c", "registration key"}}) {
    Process& refused = start_protobuf_bot(where, key);
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_THAT(refused.errors(), HasSubstr(complaint));
  }
  Process& bot = start_protobuf_bot(address, "class 9b");
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_THAT(bot.output(), HasSubstr("RESULT_"));
}

TEST_F(Examples, TheProtobufBotPlaysAWholeTournament) {
  serve();
  v1::TournamentSettings settings;
  settings.set_format(v1::FORMAT_MATCH);
  settings.set_games(4);
  settings.set_size(2);
  *settings.mutable_game() = wire::write(Settings{Ruleset::parse("connect4").value()});
  *settings.add_openings()->add_moves() = wire::write(Cell{5, 3});
  RawSocket organiser(address);
  ASSERT_TRUE(organiser.ask(hello("teacher")).has_welcome());
  const v1::ServerMessage created = organiser.ask(requests::create_tournament(1, settings));
  ASSERT_TRUE(created.has_tournament_created()) << created.error().reason();
  address += "/" + created.tournament_created().code();

  Process& rival = start_bot("rival", {"--level", "random", "--parallel", "2"});
  Process& bot = start_protobuf_bot(address);
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_EQ(rival.wait(), 0) << rival.errors();
  EXPECT_EQ(lines_of(bot.output()).size(), 4U);
  EXPECT_THAT(story_of(rival.output()),
              testing::MatchesRegex("(start[0-9 ]*(A line|B line|Draw full) ?){4}"));
}

}  // namespace
}  // namespace inarow::test
