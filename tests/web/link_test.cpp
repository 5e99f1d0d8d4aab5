#include <csignal>

#include "common/io/address/page_link.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

TEST(PageLink, IsReadAsPeopleCopyIt) {
  for (const char* text :
       {"https://example.org/course/join/abc123", " HTTPS://Example.org:443/course/join/ABC123/\n",
        "https://example.org/course/join/abc123?from=chat#top"}) {
    EXPECT_EQ(PageLink::parse(text)->text(), "https://example.org/course/join/abc123") << text;
  }
  EXPECT_EQ(PageLink::parse("http://[::1]")->site.port, 80);
  EXPECT_EQ(PageLink::parse("http://[::1]:7880")->text(), "http://[::1]:7880/");
  for (const char* text :
       {"example.org", "http://", "http://a:b/", "http://a/b c", "http://a/join/"}) {
    EXPECT_FALSE(PageLink::parse(text)) << text;
  }
}

TEST(PageLink, LeadsToAnInvitationOnlyWhereAFriendCanFollowIt) {
  const Address invitation = *Address::parse("192.0.2.7:7878/abc");
  EXPECT_EQ(PageLink::to(invitation, "http://[::]:7880/")->text(),
            "http://192.0.2.7:7880/join/abc");
  EXPECT_FALSE(PageLink::to(invitation, "http://127.0.0.1:7880/"));
  EXPECT_FALSE(PageLink::to(invitation, ""));
}

using Links = Programs;

TEST_F(Links, AHostsLinkSeatsATerminalOnceAndThenSaysThatItIsUsed) {
  Process& ann = start({"inarow", "host", "--listen", "127.0.0.1:0", "--name", "ann"}, "ann");
  const std::string link = ann.await("http://127.0.0.1:");
  Process& bo = start({"inarow", "join", link, "--name", "bo", "--json"}, "bo");
  bo.await("\"start\"");
  EXPECT_THAT(complaint({"inarow", "join", link, "--name", "cy"}), HasSubstr("has been used"));
  EXPECT_THAT(complaint({"inarow", "join", link + "x", "--name", "cy"}), HasSubstr("mistyped"));
  const std::string elsewhere = link.substr(0, link.find("/join/")) + "/nowhere/";
  EXPECT_THAT(complaint({"inarow", "join", elsewhere}), HasSubstr("404 Not Found"));
}

TEST_F(Links, AServerWithAPageHasThemForInvitationsAndTournaments) {
  const std::string http = serve({"--http", "127.0.0.1:0"}).await("http on ").substr(8);
  const auto expect_link = [&http](const Json& invite) {
    const std::string written = invite.at("address");
    EXPECT_EQ(invite.at("link"), "http://" + http + "/join" + written.substr(written.rfind('/')));
  };
  expect_link(Json::parse(start({"inarow", "host", "--on", address, "--json"}).await("invite")));
  expect_link(
      objects_of(run({"inarow", "tournament", "create", "http://" + http, "--json"})).at(1));
}

TEST_F(Links, TheServersHouseTakesAnyChallengeAndEndsWithIt) {
  Process& server = serve({"--house", "--registration-key", "class 9b"});
  server.await_error("the house is open");
  const std::string secret = folder / "data/house.secret";
  EXPECT_EQ(std::filesystem::status(secret).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  EXPECT_THAT(complaint({"inarow-bot", "house", address}), HasSubstr("--secret-file"));
  std::ofstream(folder / "guess") << "a guess at the secret";
  EXPECT_THAT(complaint({"inarow-bot", "house", address, "--secret-file", folder / "guess"}),
              HasSubstr("not this server's house secret"));
  EXPECT_THAT(complaint({"inarow-bot", "house", address, "--secret-file", secret}),
              HasSubstr("has a house already"));
  Process& rival = start_bot("rival", {"--key", "class 9b", "--opponent", "computer-easy", "--game",
                                       "4x4x3+pie", "--games", "2", "--level", "random"});
  EXPECT_EQ(rival.wait(), 0) << rival.errors();

  server.signal(SIGKILL);
  server.wait();
  serve();
  start({"inarow-bot", "house", address, "--secret-file", secret}).await_error("the house is open");
}

}  // namespace
}  // namespace inarow::test
