#include "tests/standby/cluster.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::Not;

class Moving : public Cluster {
 protected:
  /// The one line that the server ends with.
  std::string refusal_of(const Words& options, int status = 1) {
    Words words{"inarow-server"};
    words.insert(words.end(), options.begin(), options.end());
    std::string said = complaint(words, status);
    EXPECT_THAT(said, Not(HasSubstr("s3cret")));
    return said;
  }
};

TEST_F(Moving, PlayersKeepTheirGameTokensAndFingerprintThereAndBack) {
  address = "tls://" + games_port(1);
  Process& on_file = serve();
  const std::string pinned = address;
  auto [ann, bo] = seat_two();
  ann.type("1\n");
  bo.await("\"ply\":1");
  stop(on_file);

  EXPECT_THAT(run({"inarow-server", "copy", folder / "data", url()}), HasSubstr("copied"));
  Process& shared = start_server(1, {"--listen", "tls://" + games_port(1)});
  EXPECT_EQ(shared.await("listening on"), "listening on " + pinned);
  bo.type("4\n");
  ann.await("\"ply\":2");
  stop(shared);

  std::filesystem::remove_all(folder / "data");
  run({"inarow-server", "copy", url(), folder / "data"});
  serve();
  EXPECT_EQ(address, pinned);
  ann.type("2\n3\n");
  bo.type("5\n");
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_THAT(story_of(bo.output()), testing::EndsWith("5 A line"));
}

TEST_F(Moving, AnEarlierVersionsFolderIsCopiedAndLeftAsItWas) {
  const std::string fixture = INAROW_SOURCE "/tests/server/store/fixtures/v1.db";
  std::filesystem::create_directory(folder / "old");
  std::filesystem::copy_file(fixture, folder / "old/inarow.db");
  run({"inarow-server", "copy", folder / "old", url()});
  EXPECT_TRUE(contents_of(folder / "old/inarow.db") == contents_of(fixture));
  start_server(1).await("listening on");
  EXPECT_EQ(objects_of(run({"inarow", "export", games_port(1)})).size(), 2U);
}

TEST_F(Moving, ABackupFollowsTheConfigurationToTheDatabase) {
  std::ofstream(folder / "inarow.toml") << "database = '" << url() << "'\n";
  start_server(1).await("listening on");
  run({"inarow", "join", games_port(1), "--name", "ann"});
  run({"inarow-server", "backup", "--config", folder / "inarow.toml", folder / "data"});
  EXPECT_THAT(serve().await_error("serving from"), HasSubstr("with 1 names"));

  EXPECT_THAT(refusal_of({"backup", "--data", folder / "operator/server", folder / "stale"}),
              HasSubstr("keeps its data in PostgreSQL"));

  Process& copy = start({"inarow-server", "copy", url(), folder / "again"});
  EXPECT_EQ(copy.wait(), 0);
  EXPECT_THAT(copy.errors(), HasSubstr("a server is still using the database games"));
  EXPECT_THAT(refusal_of({"copy", folder / "again", url()}), HasSubstr("never overwrites"));
  EXPECT_THAT(refusal_of({"copy", url(), folder / "again"}), HasSubstr("never overwrites"));
}

TEST_F(Moving, EachMistakeGetsOneMessageWithoutThePassword) {
  const auto with = [this](const std::string& part, const std::string& instead) {
    std::string changed = url();
    return Words{"--listen", "127.0.0.1:0", "--database",
                 changed.replace(changed.find(part), part.size(), instead)};
  };
  EXPECT_THAT(refusal_of(with("-pw", "-no")), HasSubstr("password authentication failed"));
  EXPECT_THAT(refusal_of(with("/games", "/gamez")), HasSubstr("\"gamez\" does not exist"));
  EXPECT_THAT(refusal_of(with("host=", "host=/nowhere")),
              AllOf(HasSubstr("cannot connect"), HasSubstr("Check --database")));
  EXPECT_THAT(refusal_of(with("/games", "/postgres")), HasSubstr("permission denied"));
  EXPECT_THAT(refusal_of(with("-pw", "@pw"), 2), HasSubstr("write @ as %40"));
  EXPECT_THAT(refusal_of(with("postgresql:", "mysql:"), 2), HasSubstr("USER:PASSWORD@HOST"));
  for (const char* flag : {"--data", "--listen", "--databse"}) refusal_of({flag, url()}, 2);
  EXPECT_THAT(refusal_of({"copy", url(), url()}), HasSubstr("both databases"));
  EXPECT_THAT(refusal_of({"copy", url(), folder / "new"}), HasSubstr("is empty"));
  EXPECT_THAT(refusal_of({"copy", folder / "none", url()}), HasSubstr("holds no inarow.db"));
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  execute("CREATE TABLE recipes (name TEXT)");
  EXPECT_THAT(refusal_of(with("-pw", "-pw")), HasSubstr("it has the table 'recipes'"));
}

}  // namespace
}  // namespace inarow::test
