#include <unistd.h>

#include <random>
#include <regex>

#include "bot/load/websocket_client.hpp"
#include "server/sql/postgres.hpp"
#include "tests/standby/cluster.hpp"

namespace inarow::test {
namespace {

using testing::Not;
using testing::StartsWith;

int count_lines(const std::string& text, const std::string& part) {
  return static_cast<int>(std::ranges::count_if(
      lines_of(text), [&](const std::string& line) { return line.find(part) != line.npos; }));
}

class Takeover : public Cluster {
 protected:
  Takeover() { address = games_port(1) + "," + games_port(2); }

  /// The first serves, and the second stands by.
  void start_both(const Words& options = {}) {
    (servers[1] = &start_server(1, options))->await("listening on");
    (servers[2] = &start_server(2, options))->await("standing by");
  }

  /// Until both bots have seen some more moves than they had.
  void let_them_play() {
    const int more = 20 + static_cast<int>(random_() % 100);
    for (Process* bot : bots) bot->await("event", count_lines(bot->output(), "event") + more);
  }

  /// Runs `fault`, and waits until that server has printed one more such line.
  void expect_after(const std::function<void()>& fault, int server, const std::string& line) {
    const int before = count_lines(servers.at(server)->output(), line);
    fault();
    servers.at(server)->await(line, before + 1);
  }

  /// Debian keeps these off a user's PATH.
  Process& start_daemon(Words words) {
    words.insert(words.begin(), {"sh", "-c", R"(PATH=$PATH:/usr/sbin exec "$@")", "sh"});
    return daemons_.emplace_back(words, folder / "user");
  }

  Process& start_haproxy(const std::string& name, const std::string& configuration) {
    std::ofstream(folder / name) << configuration;
    return start_daemon({"haproxy", "-db", "-f", folder / name});
  }

  /// Returns the URL that leads through it.
  std::string start_pooler(const std::string& settings = "") {
    const std::string port = games_port(3).substr(listening_host(3).size() + 1);
    // It refuses to run as root, and the database's folder is open to the user that it becomes.
    std::ofstream(database_folder / "users") << R"("inarow" ")" << password << "\"\n";
    std::ofstream(database_folder / "pool.ini")
        << "[databases]\ngames = host=" << database_folder.path().string()
        << "\n[pgbouncer]\npool_mode = transaction\nunix_socket_dir =\nauth_type = plain\n"
        << "auth_file = " << database_folder / "users" << "\nlisten_addr = " << listening_host(3)
        << "\nlisten_port = " << port << (geteuid() == 0 ? "\nuser = nobody\n" : "\n") << settings;
    start_daemon({"pgbouncer", database_folder / "pool.ini"}).await_error("process up");
    return std::string("postgresql://inarow:") + password + "@" + games_port(3) + "/games";
  }

  std::array<Process*, 3> servers{};

 private:
  std::mt19937 random_{1};
  std::deque<Process> daemons_;
};

TEST_F(Takeover, AStandbySaysSoAndTakesOverFromAServerThatIsStopped) {
  start_both({"--house"});
  EXPECT_THAT(get(page_port(1), "/healthz"), StartsWith("HTTP/1.1 200"));
  for (const char* path : {"/healthz", "/", "/ws", "/api/v1/server"}) {
    EXPECT_THAT(get(page_port(2), path), StartsWith("HTTP/1.1 503")) << path;
  }
  EXPECT_THAT(get(metrics_port(2), "/metrics"), HasSubstr("\ninarow_standing_by 1\n"));
  auto [ann, bo] = seat_two({"--clock", "1+0"});
  ann.type("1\n");
  bo.await("\"ply\":1");

  servers[1]->signal(SIGTERM);
  EXPECT_EQ(servers[1]->wait(), 0);
  EXPECT_EQ(servers[2]->await("listening on"), "listening on " + games_port(2));
  bo.type("4\n5\n");
  ann.type("2\n3\n");
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_THAT(story_of(bo.output()), testing::EndsWith("3 4 5 A line"));
  EXPECT_THAT(get(page_port(2), "/api/v1/games"), HasSubstr("\"ann\""));
  // Both have the same folder, and the one that has left must not take the other's socket along.
  EXPECT_THAT(start({"inarow-server", "admin", "players"}, "operator").await("ann"),
              HasSubstr("ann"));
  servers[2]->await_error("house");
  EXPECT_THAT(servers[1]->errors() + servers[2]->errors(), Not(HasSubstr(password)));
}

TEST_F(Takeover, AServerOfAnotherDatabaseIsRefusedTheFolderWhileItIsInUse) {
  Process& live = start_server(1);
  live.await("listening on");
  run({"inarow", "join", games_port(1), "--name", "ann"});
  execute("CREATE SCHEMA trial");
  const Words elsewhere{"--database", url() + "&options=-csearch_path%3Dtrial"};
  Process& refused = start_server(2, elsewhere);
  refused.await_error("a server of another database is using");
  EXPECT_EQ(refused.wait(), 1);
  EXPECT_EQ(start({"inarow-server", "admin", "mute", "ann"}, "operator").wait(), 0);

  live.signal(SIGKILL);
  live.wait();
  start_server(2, elsewhere).await("listening on");
}

TEST_F(Takeover, ANameThatWasTakenAtOneServerIsKeptUnderAnyListThatHasIt) {
  start_both();
  run({"inarow", "join", games_port(1), "--name", "ann"});
  // This leaves a token that opens nothing.
  complaint({"inarow", "join", games_port(2), "--name", "ann"});
  servers[1]->signal(SIGKILL);
  run({"inarow", "join", games_port(2) + ", " + games_port(1), "--name", "ann"});
  servers[2]->signal(SIGTERM);
  EXPECT_EQ(servers[2]->wait(), 0);
  EXPECT_THAT(complaint({"inarow", "scores", address}), HasSubstr("cannot reach " + address));
}

TEST_F(Takeover, OverTlsAListNeedsTheFingerprintOnceAndPassesOverAStranger) {
  Process& first = start_server(1, {"--listen", "tls://" + games_port(1)});
  const std::string pinned = first.await("listening on").substr(13);
  start_server(2, {"--listen", "tls://" + games_port(2)}).await("standing by");
  run({"inarow", "join", pinned, "--name", "ann"});
  address = "tls://" + games_port(3);
  serve();
  first.signal(SIGTERM);
  run({"inarow", "join", "tls://" + games_port(3) + "," + games_port(2) + "," + games_port(1),
       "--name", "ann"});
}

TEST_F(Takeover, ADrainThatLosesTheDatabaseEndsTheServer) {
  start_both();
  seat_two();
  EXPECT_EQ(start({"inarow-server", "admin", "drain"}, "operator").wait(), 0);
  stop_database(SIGINT);
  EXPECT_EQ(servers[1]->wait(), 0);
}

TEST_F(Takeover, KillsFreezesAndCutLinksUnderPlayLoseNothing) {
  if (!is_installed("haproxy")) GTEST_SKIP() << "HAProxy is not installed";
  // Each server reaches the database through a relay, which cuts the link by standing still.
  std::array<Process*, 3> relays{};
  const auto start_relayed = [&](int number) {
    return &start_server(number,
                         {"--database", url(folder / listening_host(number)), "--lease", "2s"});
  };
  for (const int number : {1, 2}) {
    const std::string socket = folder / listening_host(number) + "/.s.PGSQL.5432";
    std::filesystem::create_directory(folder / listening_host(number));
    // HAProxy tells nothing of its start, but that a check has failed.
    relays.at(number) = &start_haproxy(
        listening_host(number) + ".cfg",
        "listen relay\n timeout connect 5s\n timeout client 1h\n timeout server 1h\n bind unix@" +
            socket + "\n server database unix@" + database_folder / ".s.PGSQL.5432" +
            "\n server none unix@" + folder / "none" + " check backup\n");
    relays.at(number)->await_error("relay/none is DOWN");
    (servers.at(number) = start_relayed(number))->await(number == 1 ? "listening" : "standing by");
  }
  start_bots();

  for (int round = 0; round < times_asked("INAROW_TAKEOVERS", 6); ++round) {
    const int old = 1 + round % 2;
    Process& victim = round % 3 == 2 ? *relays.at(old) : *servers.at(old);
    const int stood_by = count_lines(servers.at(old)->errors(), "another server holds");
    let_them_play();
    expect_after([&] { victim.signal(round % 3 == 0 ? SIGKILL : SIGSTOP); }, 3 - old, "listening");
    if (round % 3 == 0) {
      victim.wait();
      (servers.at(old) = start_relayed(old))->await("standing by");
      continue;
    }
    // The players of a server that is cut off move on by themselves.
    if (round % 3 == 2) let_them_play();
    victim.signal(SIGCONT);
    servers.at(old)->await_error("another server holds", stood_by + 1);
  }
  let_them_play();
  expect_all_to_be_there(stop_bots());
}

TEST_F(Takeover, APoolerThatSharesConnectionsOutChangesNothingButTheWait) {
  if (!is_installed("pgbouncer")) GTEST_SKIP() << "PgBouncer is not installed";
  start_both({"--lease", "2s", "--database", start_pooler()});
  start_bots();
  let_them_play();
  EXPECT_THAT(servers[2]->output(), Not(HasSubstr("listening")));
  expect_after([this] { servers[1]->signal(SIGKILL); }, 2, "listening");
  let_them_play();
  expect_all_to_be_there(stop_bots());
}

TEST_F(Takeover, BehindAPoolerEachTransactionHasOurSettingsAndNobodyElseDoes) {
  namespace sql = server::sql;
  if (!is_installed("pgbouncer")) GTEST_SKIP() << "PgBouncer is not installed";
  execute("ALTER DATABASE games SET synchronous_commit = off");
  const std::string pooled = start_pooler("default_pool_size = 1\n");
  const auto ours = sql::connect({sql::DatabaseUrl::parse(pooled).value()});
  const std::string both =
      "SELECT current_setting('synchronous_commit') || ' ' || current_setting('lock_timeout')";
  const auto answer_to = [&ours](const std::string& query) {
    const auto statement = ours->prepare(query);
    return statement->step() ? statement->text(0) : "";
  };
  const auto expect_others_to_be_unaffected = [&] {
    Process& other = start_daemon({"psql", "-XAt", "-c", both, "-c", "RESET ALL", pooled});
    EXPECT_EQ(other.await(" "), "off 0");
    EXPECT_EQ(other.wait(), 0);
  };
  expect_others_to_be_unaffected();
  EXPECT_EQ(answer_to(both), "on 5s");
  ours->execute("CREATE TABLE seen AS " + both);
  EXPECT_EQ(answer_to("SELECT * FROM seen"), "on 5s");
  for (const auto access : {sql::reading, sql::writing}) {
    sql::Transaction transaction(*ours, access);
    EXPECT_EQ(answer_to(both), "on 5s");
    if (access == sql::writing) transaction.commit();
  }
  EXPECT_EQ(answer_to(both), "on 5s");
  expect_others_to_be_unaffected();
}

TEST_F(Takeover, RestartsOfTheDatabaseUnderPlayLoseNothing) {
  start_both();
  start_bots();
  for (int round = 0; round < times_asked("INAROW_DATABASE_RESTARTS", 4); ++round) {
    let_them_play();
    const int returns = count_lines(bots[0]->errors(), "reconnected");
    stop_database(round % 2 == 0 ? SIGQUIT : SIGINT);
    start_database();
    bots[0]->await_error("reconnected", returns + 1);
  }
  let_them_play();
  expect_all_to_be_there(stop_bots());
}

TEST_F(Takeover, AServerThatCannotReachTheDatabaseSaysSoAndStillStops) {
  Process& server = start_server(1);
  server.await("listening on");
  stop_database(SIGINT);
  server.await("standing by");
  EXPECT_THAT(get(page_port(1), "/healthz"), HasSubstr("cannot reach the database"));
  server.signal(SIGHUP);
  server.await_error("SIGHUP reloads");
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
}

TEST_F(Takeover, TheHaproxyOfTheManualFollowsAFreezeAndNamesItsClients) {
  if (!is_installed("haproxy")) GTEST_SKIP() << "HAProxy is not installed";
  start_both({"--lease", "2s", "--proxy-protocol", "127.0.0.1"});
  std::string example = contents_of(INAROW_SOURCE "/docs/host/haproxy.cfg");
  const auto put = [&example](const std::string& theirs, const std::string& ours) {
    example = std::regex_replace(example, std::regex(theirs), ours);
  };
  for (const auto& [number, name] :
       {std::pair(1, "10.0.0.1"), {2, "10.0.0.2"}, {3, "203.0.113.1"}}) {
    put(name + std::string(":7878"), games_port(number));
    put(name + std::string(":7880"), page_port(number));
  }
  put("port 7881", "port " + metrics_port(1).substr(listening_host(1).size() + 1));
  Process& proxy = start_haproxy("haproxy.cfg", example);
  proxy.await_error("games/two is DOWN");
  address = games_port(3);
  start_bots();
  let_them_play();

  // It is never woken, so only the proxy can send its players on.
  expect_after([this] { servers[1]->signal(SIGSTOP); }, 2, "listening");
  for (Process* bot : bots) bot->await_error("reconnected");
  let_them_play();
  const RawSocket browser(page_port(3));
  browser.send(load::websocket::handshake(page_port(3)));
  EXPECT_THAT(browser.read_some(), StartsWith("HTTP/1.1 101"));

  EXPECT_EQ(start({"inarow-server", "admin", "ban", "127.0.0.9"}, "operator").wait(), 0);
  EXPECT_EQ(RawSocket(address, "127.0.0.9").ask(hello("eve")).error().code(),
            v1::ERROR_CODE_BANNED);
  EXPECT_TRUE(RawSocket(address, "127.0.0.8").ask(hello("cy")).has_welcome());
  expect_all_to_be_there(stop_bots());
}

}  // namespace
}  // namespace inarow::test
