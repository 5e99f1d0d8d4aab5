// The terminal's commands for a player's own account, against a real server.
#include <filesystem>
#include <map>

#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

class OwnAccount : public Operated {
 protected:
  /// `inarow COMMAND ADDRESS MORE`, run to its end in the folder of `user`.
  Process& at(const std::string& user, Words command, const Words& more = {},
              const std::string& input = "") {
    command.insert(command.begin(), "inarow");
    command.push_back(address);
    command.insert(command.end(), more.begin(), more.end());
    Process& process = feed(command, input, user);
    process.wait();
    return process;
  }

  static std::string done(Process& process) {
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output();
  }

  static std::string failed(Process& process) {
    EXPECT_EQ(process.wait(), 1) << process.output();
    return process.errors();
  }

  std::vector<Json> devices(const std::string& user, Words more = {}) {
    more.emplace_back("--json");
    return objects_of(done(at(user, {"devices"}, more)));
  }

  std::map<std::string, std::string> files_of(const std::string& user) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / user))
      files[entry.path()] = entry.is_directory() ? "" : contents_of(entry.path());
    return files;
  }

  const Words ann_{"--name", "ann"};
};

TEST_F(OwnAccount, APasswordKeepsItsSpacesAndSignsInAnotherDevice) {
  Process& server = serve({"--log-level", "debug"});
  Process& first = at("home", {"password"}, ann_, "\xEF\xBB\xBF two  words \r\n");
  done(first);
  EXPECT_THAT(first.errors(), HasSubstr("is now yours"));

  EXPECT_THAT(failed(at("laptop", {"login"}, ann_, "two  words\n")), HasSubstr("not the password"));
  failed(at("laptop", {"login"}, {"--name", "anm"}, " two  words \n"));
  EXPECT_FALSE(std::filesystem::exists(folder / "laptop"));
  const auto before = files_of("home");
  failed(at("home", {"login"}, ann_, "wrong password\n"));
  EXPECT_EQ(files_of("home"), before);

  done(at("laptop", {"login"}, ann_, " two  words "));
  const std::vector<Json> both = devices("laptop");
  ASSERT_EQ(both.size(), 2U);
  EXPECT_EQ(both[0].at("current"), false);
  EXPECT_EQ(both[1].at("current"), true);
  EXPECT_EQ(both[1].at("label"), "Terminal");
  stop(server);
  EXPECT_THAT(server.errors(), Not(HasSubstr("two  words")));
}

TEST_F(OwnAccount, ChangingAPasswordTakesTheOldOneAndCanSignTheOthersOut) {
  serve();
  done(at("home", {"password"}, ann_, "the first one\n"));
  done(at("laptop", {"login"}, ann_, "the first one\n"));
  EXPECT_THAT(failed(at("home", {"password"}, ann_, "the second one\n")), HasSubstr("missing"));
  failed(at("home", {"password"}, ann_, "not the first\nthe second one\n"));
  Process& change = at("home", {"password"}, {"--name", "ann", "--sign-out-others"},
                       "the first one\nthe second one\n");
  done(change);
  EXPECT_EQ(change.errors(), "");
  EXPECT_THAT(failed(at("laptop", {"join"})), HasSubstr("inarow login"));
  done(at("laptop", {"login"}, {}, "the second one\n"));
}

TEST_F(OwnAccount, NoPasswordGoesToAPlainAddressThatIsNotLoopback) {
  address = "127.0.0.1:0";
  serve();
  done(at("home", {"password"}, ann_, "long enough\n"));
  address = "0.0.0.0:" + std::to_string(served().port);
  for (const char* command : {"password", "login"})
    EXPECT_THAT(failed(at("laptop", {command}, ann_, "long enough\n")), HasSubstr("encrypted"));
  EXPECT_FALSE(std::filesystem::exists(folder / "laptop"));
}

TEST_F(OwnAccount, NoPasswordGoesToACertificateThatAPlainPageHasNamed) {
  address = "tls://127.0.0.1:0";
  serve({"--http", "127.0.0.1:0"});
  done(at("home", {"password"}, ann_, "long enough\n"));
  const std::string link = devices("home", {"--name", "ann", "--add"}).at(0).at("link");
  const std::size_t port = link.rfind(':');
  address = "http://0.0.0.0" + link.substr(port, link.find('/', port) - port) + "/";
  EXPECT_THAT(failed(at("laptop", {"login"}, ann_, "long enough\n")), HasSubstr("an http:// link"));
}

TEST_F(OwnAccount, ASignedOutLoginNameDoesNotGoOnWithANumber) {
  serve();
  done(at("home", {"join"}));
  const auto order = [this](Words words) {
    words.insert(words.begin(), {"inarow-server", "admin", "--json", "--data", folder / "data"});
    return objects_of(done(feed(words, "", "operator")));
  };
  order({"reset-token", order({"players"}).at(0).at("name")});
  EXPECT_THAT(failed(at("home", {"join"})), HasSubstr("inarow login"));
  EXPECT_EQ(order({"players"}).size(), 1U);
}

TEST_F(OwnAccount, ALinkOrItsCodeWorksOnce) {
  serve({"--http", "127.0.0.1:0"});
  done(at("home", {"join"}, {"--name", "zoë"}));
  const std::string link = devices("home", {"--name", "zoë", "--add"}).at(0).at("link");
  done(feed({"inarow", "login", link}, "", "phone"));
  EXPECT_EQ(devices("phone").size(), 2U);
  EXPECT_THAT(failed(feed({"inarow", "login", link}, "", "thief")), HasSubstr("has been used"));
  EXPECT_THAT(complaint({"inarow", "login", link.substr(0, link.find('&'))}, 2),
              HasSubstr("cut short"));

  const std::string code = devices("phone", {"--add"}).at(0).at("code");
  done(at("laptop", {"login"}, {"--name", "zoë", "--code", code}));
  EXPECT_THAT(done(at("laptop", {"devices"})), HasSubstr("Terminal (this one)"));

  // As a login leaves it that is cut off just after the server has taken the token.
  const std::string file = std::filesystem::path(folder / "laptop/tokens") / served().fingerprint;
  for (const auto& [path, text] : files_of("laptop")) {
    if (path.starts_with(file) && path.ends_with(".token"))
      std::filesystem::rename(path, path + ".next");
  }
  EXPECT_EQ(devices("laptop").size(), 3U);
}

TEST_F(OwnAccount, AGameGoesOnBesideTheseCommandsUntilItsDeviceIsSignedOut) {
  serve();
  auto [ann, bo] = seat_two();
  done(at("ann", {"password"}, ann_, "long enough\n"));
  done(at("laptop", {"login"}, ann_, "long enough\n"));
  done(at("copy", {"token", "import"}, ann_, done(at("ann", {"token", "show"}, ann_))));
  const std::vector<Json> both = devices("copy");
  ann.type("5\n");
  bo.await("\"ply\":1");
  EXPECT_THAT(ann.errors(), Not(HasSubstr("Connection lost")));

  failed(at("laptop", {"devices"}, {"--revoke", "nothing"}));
  done(at("laptop", {"devices"}, {"--revoke", both.at(0).at("id")}));
  EXPECT_THAT(failed(ann), HasSubstr("inarow login"));
  EXPECT_THAT(done(at("laptop", {"devices"}, {"--revoke", both.at(1).at("id")})),
              HasSubstr("This device is signed out"));
  EXPECT_THAT(failed(at("laptop", {"devices"})), HasSubstr("you have no token for ann"));
}

TEST_F(OwnAccount, NeitherAnImportNorAListOfDevicesCreatesAName) {
  serve();
  failed(at("home", {"token", "import"}, ann_, "abcdefghijklmnopqrstuvwxyz\n"));
  failed(at("home", {"devices"}, ann_));
  EXPECT_EQ(run({"inarow-server", "admin", "--data", folder / "data", "players", "--json"}), "");
}

TEST_F(OwnAccount, TakingANameDoesNotLoseTheTokenOfItsEarlierOwnerHere) {
  serve();
  for (const char* name : {"ann", "bo"})
    done(at("home", {"password"}, {"--name", name}, "long enough\n"));
  done(at("laptop", {"login"}, ann_, "long enough\n"));
  done(at("laptop", {"account", "rename"}, {"anna"}));
  done(at("home", {"account", "rename"}, {"ann", "--name", "bo"}));
  EXPECT_EQ(devices("home", ann_).size(), 1U);
  EXPECT_EQ(devices("home", {"--name", "anna"}).size(), 2U);
}

TEST_F(OwnAccount, ItIsRenamedExportedAndDeleted) {
  serve();
  auto [ann, bo] = seat_two();
  ann.type("1\n2\n3\n");
  bo.type("4\n5\n");
  done(ann);
  done(at("ann", {"password"}, ann_, "long enough\n"));
  failed(at("ann", {"account", "rename"}, {"bo", "--name", "ann"}));
  done(at("ann", {"account", "rename"}, {"anna", "--name", "ann"}));
  const Words anna{"--name", "anna"};
  const Json all = Json::parse(done(at("ann", {"account", "export"}, anna)));
  EXPECT_EQ(all.at("account").at("former_names"), Json({"ann"}));
  EXPECT_EQ(all.at("ratings").at(0).at("wins"), 1);
  EXPECT_EQ(all.at("games"), Json(objects_of(run({"inarow", "export", address}))));

  EXPECT_THAT(failed(at("ann", {"account", "delete"}, anna)), HasSubstr("nothing is deleted"));
  failed(at("ann", {"account", "delete"}, anna, "anna\nnot the password\n"));
  done(at("ann", {"account", "delete"}, anna, "anna\nlong enough\n"));
  failed(at("ann", {"token", "show"}, anna));
  done(bo);
  done(at("bo", {"account", "delete"}, {"--name", "bo", "--yes"}));
  EXPECT_EQ(run({"inarow", "scores", address, "--json"}), "");
}

}  // namespace
}  // namespace inarow::test
