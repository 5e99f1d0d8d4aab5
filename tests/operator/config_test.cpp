#include <map>
#include <set>

#include "tests/e2e/raw_socket.hpp"
#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

class Config : public Operated {
 protected:
  Words with(const std::string& text, const Words& flags = {}) {
    std::ofstream(file, std::ios::binary) << text;
    Words words{"inarow-server", "--config", file};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  /// Each flag of the server without its dashes, and its lines of the help.
  std::map<std::string, std::string> flags_in_help() {
    std::map<std::string, std::string> flags;
    std::string flag;
    for (const std::string& line : lines_of(run({"inarow-server", "--help"}))) {
      if (line.starts_with("  --")) flag = line.substr(4, line.find(' ', 4) - 4);
      if (!line.starts_with("  ")) flag.clear();
      flags[flag] += line;
    }
    for (const char* other : {"", "version", "config", "check-config"}) flags.erase(other);
    return flags;
  }

  std::string file = folder / "inarow.toml";
};

TEST_F(Config, TheFileSetsTheServerUpWithPathsFromItsOwnFolder) {
  Process& server =
      start(with("\xEF\xBB\xBF# Saved on Windows\r\nlisten = \"127.0.0.1:0\"\r\n"
                 "data = 'kept'\r\nmax-connections = 1\r\nhello-time = 600.5\r\n"));
  address = server.await("listening on ").substr(13);
  EXPECT_TRUE(std::filesystem::exists(folder / "kept/inarow.db"));
  const RawSocket first(address);
  EXPECT_THAT(complaint({"inarow", "scores", address}), HasSubstr("the server is full"));
}

TEST_F(Config, FlagsOverrideTheFileAndReplaceItsLists) {
  const std::string text =
      "listen = 'tls://127.0.0.1:0'\ndata = 'unused'\nmax-per-address = 1\nhello-time = '10m'\n"
      "trust = ['::1', '127.0.0.0/8']\n";
  const auto admits_two = [&](const Words& flags) {
    Process& server = start(with(text, flags));
    address = server.await("listening on ").substr(13);
    const RawSocket first(address);
    const bool admitted = RawSocket(address).ask(hello()).has_welcome();
    server.signal(SIGKILL);
    server.wait();
    return admitted;
  };
  const std::string data = folder / "data";
  EXPECT_TRUE(admits_two({"--listen", "127.0.0.1:0", "--data", data}));
  EXPECT_FALSE(admits_two({"--listen", "127.0.0.1:0", "--data", data, "--trust", "10.0.0.0/8"}));
  EXPECT_FALSE(std::filesystem::exists(folder / "unused"));
}

TEST_F(Config, AMistakeIsNamedWithItsLineAndStopsTheStart) {
  const std::map<std::string, std::string> mistakes{
      {"lisen = 'h'", "unknown key 'lisen'"},
      {"max_games = 3", "Write it as max-games"},
      {"config = 'other.toml'", "unknown key 'config'"},
      {"[limits]\nmax-games = 3", "unknown section 'limits'"},
      {"max-games = 0", "max-games: "},
      {"max-games = 1.5", "max-games: "},
      {"max-games = true", "max-games: the value must be a number"},
      {"max-games = [1, 2]", "max-games: the value must be a number"},
      {"listen = 7878", "listen: the value must be \"ADDRESS\", in quotes"},
      {"listen = '7878'", "listen: a port alone is not an address"},
      {"http = 'tls://h:1'", "http: use host:port"},
      {"grace = 'soon'", "grace: 'soon'"},
      {"grace = 1m", "this is not TOML"},
      {"trust = ['::1', 'all']", "trust: 'all' is not a network"},
      {"log-format = 'xml'", "log-format: 'xml' is not text or json"},
      {"registration-key = ''", "registration-key: the key is empty"},
      {"cert = ''", "cert: the path is empty"},
      {"cert = '~/chain.pem'", "cert: only a shell knows ~"},
      {R"(cert = "a\u0000b")", "cert: the value has a control character"},
      {"data = 'again'", "this is not TOML"}};
  for (const auto& [line, cause] : mistakes) {
    // A flag that overrides a bad value does not excuse it.
    EXPECT_THAT(
        complaint(with("# Ours\ndata = 'data'\n" + line + "\n", {"--listen", "127.0.0.1:0"})),
        AllOf(HasSubstr(file + ":3: "), HasSubstr(cause)));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "data"));
}

TEST_F(Config, AFileThatCannotBeReadIsNamed) {
  EXPECT_THAT(complaint({"inarow-server", "--config", file}), HasSubstr(file + ": no such file"));
  EXPECT_THAT(complaint({"inarow-server", "--config", folder.path()}), HasSubstr("is a directory"));
  EXPECT_THAT(complaint(with(std::string("\xFF\xFE#\0", 4))), HasSubstr("not text in UTF-8"));
  EXPECT_THAT(complaint(with(std::string(70'000, '#'))), HasSubstr("larger than 32 KiB"));
}

TEST_F(Config, SettingsThatDoNotFitTogetherAreRefused) {
  const Words check{"--check-config"};
  EXPECT_THAT(complaint(with("cert = 'c'", check)), HasSubstr("--key-file"));
  EXPECT_THAT(complaint(with("cert = 'c'\nkey-file = 'k'", check)), HasSubstr("--listen tls://"));
  EXPECT_THAT(complaint(with("data = 'inarow.toml'", check)), HasSubstr("is not a folder"));
  EXPECT_THAT(complaint(with("http = 'https://[::]'", check)), HasSubstr("Give --cert"));
  EXPECT_THAT(complaint(with("proxy = ['::1']", check)), HasSubstr("without --http"));
  EXPECT_THAT(complaint(with("house = 'yes'", check)), HasSubstr("true or false"));
  EXPECT_THAT(complaint(with("http = '127.0.0.1'", check)), HasSubstr("its own port"));
}

TEST_F(Config, ACheckTouchesNoData) {
  run(with("listen = 'tls://127.0.0.1:0'\ndata = 'data'", {"--check-config"}));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Config, TheExampleIsValidAndShowsEverySettingWithItsDefault) {
  run({"inarow-server", "--config", INAROW_EXAMPLE_CONFIG, "--check-config"});
  std::map<std::string, std::string> flags = flags_in_help();
  const std::set<std::string> without_default{
      "cert",    "key-file", "registration-key", "trust",   "public-url", "proxy",
      "metrics", "database", "proxy-protocol",   "welcome", "games"};
  std::string in_force;
  std::string defaults;
  for (const std::string& line : lines_of(contents_of(INAROW_EXAMPLE_CONFIG))) {
    if (line.empty() || line == "#" || line.starts_with("# ")) continue;
    const bool shown = line.starts_with('#');
    const std::string setting = line.substr(shown ? 1 : 0);
    const auto flag = flags.extract(setting.substr(0, setting.find(' ')));
    ASSERT_FALSE(flag.empty()) << line;
    if (without_default.contains(flag.key())) continue;
    (shown ? defaults : in_force) += setting + "\n";
    std::string value = setting.substr(setting.find('=') + 2);
    std::erase(value, '"');
    EXPECT_TRUE(!shown || flag.mapped().ends_with("[" + value + "]")) << line;
  }
  EXPECT_THAT(flags, testing::IsEmpty());
  EXPECT_EQ(in_force,
            "listen = \"tls://[::]:7878\"\ndata = \"/var/lib/inarow\"\nhttp = \"127.0.0.1:7880\"\n"
            "house = true\n");
  run(with(defaults, {"--check-config"}));
}

}  // namespace
}  // namespace inarow::test
