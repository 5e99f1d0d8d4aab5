#include <fstream>

#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

class Admin : public Operated {
 protected:
  Words admin(const Words& order) const {
    Words words{"inarow-server", "admin", "--data", folder / "data"};
    words.insert(words.end(), order.begin(), order.end());
    return words;
  }

  Words token(const char* verb) const {
    return {"inarow", "token", verb, address, "--name", "ann"};
  }

  /// What `user` is told on coming to the lobby as ann; empty if they are let in.
  std::string refusal_at(const std::string& user, const Words& more = {}) {
    Words words{"inarow", "join", address, "--name", "ann"};
    words.insert(words.end(), more.begin(), more.end());
    Process& process = feed(words, "", user);
    return process.wait() == 0 ? "" : process.errors();
  }
};

TEST_F(Admin, ListsAnnouncesMutesRenamesAndAborts) {
  serve();
  auto [ann, bo] = seat_two({"--clock", "none"});
  EXPECT_TRUE(is_private_file(folder / "data/admin.socket"));
  EXPECT_THAT(run(admin({"players"})), ContainsRegex("\nann +- +yes +127.0.0.1 +1 +- +- +- +-\n"));
  const Json game = objects_of(run(admin({"games", "--json"}))).at(0);
  EXPECT_EQ(game.at("a"), "ann");
  EXPECT_EQ(game.at("private"), false);

  run(admin({"announce", "Restart at noon"}));
  bo.await_error("From the server: Restart at noon");
  EXPECT_EQ(run(admin({"mute", "bo"})), "muted bo\n");
  bo.type("say hello\n");
  bo.await("\"muted\"");
  EXPECT_EQ(run(admin({"unmute", "bo"})), "unmuted bo\n");
  run(admin({"rename", "ann", "anna"}));
  ann.await_error("Reconnected");
  ann.type("5\n");
  bo.await("\"ply\":1");
  run(admin({"abort", game.at("id")}));
  EXPECT_THAT(bo.await("\"end\""), HasSubstr(R"("result":"Void","reason":"aborted")"));
}

TEST_F(Admin, KickedBannedAndDeletedClientsStayAway) {
  serve();
  auto [ann, bo] = seat_two();
  run(admin({"kick", "ann", "cool off"}));
  EXPECT_EQ(ann.wait(), 1);
  EXPECT_THAT(ann.errors(), HasSubstr("the operator has disconnected you: cool off"));
  run(admin({"ban", "127.0.0.1"}));
  EXPECT_EQ(bo.wait(), 1);
  EXPECT_THAT(refusal_at("ann"), HasSubstr("banned"));
  EXPECT_THAT(run(admin({"bans"})), HasSubstr("127.0.0.1"));
  run(admin({"unban", "127.0.0.1"}));
  run(admin({"delete", "ann"}));
  EXPECT_EQ(refusal_at("someone-new"), "");
  EXPECT_THAT(complaint(admin({"mute", "nobody"})), HasSubstr("nobody is called nobody"));
}

TEST_F(Admin, ABanOrAMuteMayHaveAnEndAndANoticeIsTakenDown) {
  serve();
  run(admin({"add", "ann"}));
  EXPECT_THAT(complaint(admin({"ban", "ann", "--for", "soon"}), 2), HasSubstr("--for"));
  EXPECT_THAT(run(admin({"mute", "ann", "--for", "1h"})), HasSubstr("muted ann until"));
  run(admin({"ban", "ann", "spam", "--for", "7d"}));
  EXPECT_NE(objects_of(run(admin({"bans", "--json"}))).at(0).at("until"), "");
  EXPECT_EQ(run(admin({"notice", "Club night"})), "put the notice up\n");
  EXPECT_EQ(run(admin({"notice"})), "took the notice down\n");
}

TEST_F(Admin, ASignInLinkIsPrintedAndNeverLogged) {
  Process& server = serve({"--http", "127.0.0.1:0", "--log-level", "debug"});
  run(admin({"add", "zoë"}));
  EXPECT_THAT(run(admin({"link", "zoë"})),
              MatchesRegex("http://127.0.0.1:[0-9]+/account#name=zo%C3%AB&code=[0-9a-z]+\n"));
  const std::string code = Json::parse(run(admin({"link", "zoë", "--json"}))).at("code");
  std::ofstream(folder / "class.txt") << "Bo Li\n";
  EXPECT_THAT(run(admin({"add-class", folder / "class.txt", "--links"})),
              ContainsRegex("token,link\n.*,\"http://.*account#name=Bo-Li&code="));
  stop(server);
  EXPECT_THAT(server.errors(), AllOf(HasSubstr("sign-in link"), Not(HasSubstr(code))));
  serve();
  EXPECT_THAT(run(admin({"link", "zoë"})), HasSubstr("inarow login ADDRESS --name zoë --code "));
}

TEST_F(Admin, ADrainedServerExitsAfterItsLastGame) {
  Process& server = serve();
  auto [ann, bo] = seat_two();
  run(admin({"drain"}));
  EXPECT_THAT(complaint({"inarow", "join", address, "--game", "four", "--name", "cy"}),
              HasSubstr("starts no new game"));
  ann.type("1\n2\n3\n");
  bo.type("4\n5\n");
  EXPECT_EQ(server.wait(), 0) << server.errors();
  EXPECT_THAT(ann.await("\"end\""), HasSubstr("line"));
  EXPECT_THAT(complaint(admin({"players"})), HasSubstr("no server is running"));
}

TEST_F(Admin, ReachesAServerWhoseFolderHasAVeryLongPath) {
  const std::string data = folder / std::string(150, 'd');
  Process& server = start({"inarow-server", "--listen", address, "--data", data});
  server.await("listening on");
  EXPECT_THAT(run({"inarow-server", "admin", "drain", "--data", data}),
              HasSubstr("games in play: 0"));
  EXPECT_EQ(server.wait(), 0);
}

TEST_F(Admin, AnAddedNameOrAResetTokenIsImportedAndNeverLogged) {
  Process& server = serve({"--registration", "closed", "--log-level", "debug"});
  EXPECT_THAT(refusal_at("home"), HasSubstr("no new names"));
  const std::string first = run(admin({"add", "ann"}));
  EXPECT_EQ(feed(token("import"), first, "home").wait(), 0);
  EXPECT_EQ(refusal_at("home"), "");

  const std::string second = run(admin({"reset-token", "ann"}));
  EXPECT_THAT(refusal_at("home"), HasSubstr("inarow token import"));
  EXPECT_EQ(feed(token("import"), first, "home").wait(), 1);
  EXPECT_EQ(feed(token("import"), second, "home").wait(), 0);
  EXPECT_EQ(refusal_at("home"), "");
  stop(server);
  EXPECT_THAT(server.errors(),
              AllOf(HasSubstr("reset the token of ann"), Not(HasSubstr(second.substr(0, 16)))));
}

TEST_F(Admin, ATokenMovesToAnotherMachineAndRotates) {
  serve({"--registration-key", "class 9b"});
  EXPECT_THAT(refusal_at("user"), HasSubstr("--key"));
  EXPECT_EQ(refusal_at("user", {"--key", "class 9b"}), "");
  const std::string old_token = run(token("show"));
  EXPECT_EQ(feed(token("import"), old_token, "laptop").wait(), 0);
  EXPECT_EQ(refusal_at("laptop"), "");

  run(token("rotate"));
  EXPECT_EQ(refusal_at("user"), "");
  EXPECT_THAT(refusal_at("laptop"), HasSubstr("not its token"));

  // As a rotation leaves it that is cut off just after the server has taken the new token.
  const std::string file = folder / ("user/tokens/" + served().fingerprint + "/ann.token");
  std::filesystem::rename(file, file + ".next");
  std::ofstream(file) << old_token;
  EXPECT_EQ(refusal_at("user"), "");
}

}  // namespace
}  // namespace inarow::test
