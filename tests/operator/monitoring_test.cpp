#include <SQLiteCpp/Database.h>

#include <map>

#include "server/monitoring/counters.hpp"
#include "tests/e2e/raw_socket.hpp"
#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

using namespace std::chrono_literals;

class Monitoring : public Operated {
 protected:
  Process& serve_monitored(Words options = {}) {
    options.insert(options.end(), {"--http", "127.0.0.1:0"});
    Process& server = serve(options);
    http = server.await("http on ").substr(8);
    return server;
  }

  std::string get(const std::string& path) const {
    const RawSocket socket(http);
    socket.send("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    std::string response;
    for (std::string more; !(more = socket.read_some()).empty();) response += more;
    return response;
  }

  /// A probe is the only way to learn of a change in health, so this polls.
  std::string health_once_it_says(const std::string& part) const {
    std::string response = get("/healthz");
    for (int probe = 0; probe < 3000 && response.find(part) == std::string::npos; ++probe) {
      std::this_thread::sleep_for(20ms);
      response = get("/healthz");
    }
    return response;
  }

  std::string metrics_text() const {
    const std::string response = get("/metrics");
    return response.substr(response.find("\r\n\r\n") + 4);
  }

  std::map<std::string, double> metrics() const {
    std::map<std::string, double> samples;
    for (const std::string& line : lines_of(metrics_text())) {
      if (line.starts_with('#')) continue;
      samples[line.substr(0, line.find(' '))] = std::stod(line.substr(line.find(' ')));
    }
    return samples;
  }

  std::string http;
};

TEST_F(Monitoring, MetricsCountConnectionsGamesMovesAndRefusals) {
  Process& server = serve_monitored();
  EXPECT_EQ(server.output(), "listening on " + address + "\nhttp on " + http + "\n");
  auto [ann, bo] = seat_two({"--casual"});
  ann.type("5\nundo\n");
  bo.await("offer");
  bo.type("accept\n");
  ann.await(R"("event":"takeback")");
  ann.type("1\n");
  bo.await("\"ply\":1", 2);
  EXPECT_THAT(complaint({"inarow", "watch", address, "nothing"}), HasSubstr("game"));
  auto now = metrics();
  EXPECT_EQ(now.at("inarow_games_in_play"), 1);
  EXPECT_EQ(now.at("inarow_moves_total"), 2);
  EXPECT_EQ(now.at("inarow_connections_opened_total"), 3);
  EXPECT_THAT(now.at("inarow_connections"), testing::AnyOf(2, 3)) << "the guest is leaving";
  EXPECT_EQ(now.at("inarow_refusals_total{code=\"no_such_game\"}"), 1);
  EXPECT_EQ(now.at("inarow_refusals_total{code=\"server_full\"}"), 0);

  stop(server);
  serve_monitored();
  now = metrics();
  EXPECT_EQ(now.at("inarow_games_in_play"), 1);
  ann.type("2\n3\n");
  bo.type("4\n5\n");
  EXPECT_EQ(bo.wait(), 0);
  now = metrics();
  EXPECT_EQ(now.at("inarow_healthy"), 1);
  EXPECT_EQ(now.at("inarow_games_in_play"), 0);
  EXPECT_EQ(now.at("inarow_games_finished_total{reason=\"line\"}"), 1);
  EXPECT_EQ(now.at("inarow_move_duration_seconds_count"), 4);
  EXPECT_EQ(now.at("inarow_move_duration_seconds_bucket{le=\"+Inf\"}"), 4);
  EXPECT_GT(now.at("inarow_move_duration_seconds_sum"), 0);
  EXPECT_GE(now.at("inarow_commit_duration_seconds_count"), 4);
}

TEST_F(Monitoring, PromtoolAcceptsTheMetrics) {
  if (!is_installed("promtool")) GTEST_SKIP() << "there is no promtool (Debian: prometheus)";
  serve_monitored();
  run({"inarow", "join", address});
  const std::string text = metrics_text();
  EXPECT_THAT(text, HasSubstr("inarow_connections_opened_total 1\n"));
  Process promtool({"promtool", "check", "metrics"}, folder / "user");
  promtool.type(text);
  promtool.end_input();
  EXPECT_EQ(promtool.wait(), 0) << promtool.errors();
}

TEST_F(Monitoring, HealthFailsWhileStorageStallsAndWhileDraining) {
  address = "127.0.0.1:0";
  Process& server = serve_monitored();
  EXPECT_THAT(get("/healthz"), testing::StartsWith("HTTP/1.1 200"));
  // To the server, another writer's lock is a disk that does not answer.
  SQLite::Database other(folder / "data/inarow.db", SQLite::OPEN_READWRITE, 60'000);
  other.exec("BEGIN IMMEDIATE");
  RawSocket ann(address);
  ann.send(framed(hello("ann")));
  EXPECT_THAT(health_once_it_says("stalled"), ContainsRegex("^HTTP/1.1 503.*storage has stalled"));
  server.signal(SIGTERM);
  EXPECT_THAT(health_once_it_says("draining"), ContainsRegex("^HTTP/1.1 503.*is draining"));
  other.exec("ROLLBACK");
  EXPECT_TRUE(ann.answer().has_welcome());
  EXPECT_EQ(server.wait(), 0);
}

TEST(Health, ComesBackWhenTheCommitEndsAndFailsForAStuckGameThread) {
  const Instant now = Instant() + 1h;
  server::Counters counters;
  counters.last_pass.set(now);
  counters.commit_began.set(now);
  EXPECT_TRUE(counters.health(now + 2s));
  EXPECT_FALSE(counters.health(now + 3s));
  counters.commit_began.set(never);
  EXPECT_TRUE(counters.health(now + 3s));
  EXPECT_THAT(counters.health(now + 11s).error(), HasSubstr("stuck"));
}

TEST(Latencies, FallInTheFirstBucketThatHoldsThem) {
  server::Latencies latencies;
  for (const Instant::duration time : {100'000ns, 100'001ns, 250'000ns, 6'000'000'000ns}) {
    latencies.add(time);
  }
  EXPECT_EQ(latencies.buckets.at(0).get(), 1);
  EXPECT_EQ(latencies.buckets.at(1).get(), 2);
  EXPECT_EQ(latencies.buckets.back().get(), 1);
  EXPECT_EQ(latencies.sum_ns.get(), 6'000'450'001);
}

TEST_F(Monitoring, NoTokenOrCodeIsInTheLogOrTheMetrics) {
  Process& server = serve_monitored({"--log-level", "debug"});
  Process& ann =
      feed({"inarow", "host", "--on", address, "--name", "ann", "--json"}, "1\n2\n3\n", "ann");
  const std::string invitation = Json::parse(ann.await("invite")).at("address");
  complaint({"inarow", "join", invitation + "0", "--name", "bo"});
  complaint({"inarow", "join", address, "--name", "ann"});
  const std::string events =
      run({"inarow", "join", invitation, "--name", "bo", "--json"}, "4\n5\n");
  const std::string scraped = metrics_text();
  stop(server);
  const std::string shown = scraped + server.output() + server.errors();
  EXPECT_THAT(shown, HasSubstr("(private)"));

  const auto token = [this](const std::string& user, const std::string& name) {
    const std::string path = user + "/tokens/" + served().fingerprint + "/" + name + ".token";
    return lines_of(contents_of(folder / path)).at(0);
  };
  for (const std::string& secret : {Address::parse(invitation).value().code,
                                    objects_of(events).at(0).at("id").get<std::string>(),
                                    token("ann", "ann"), token("user", "bo")}) {
    EXPECT_THAT(shown, Not(HasSubstr(secret)));
  }
}

TEST_F(Monitoring, EveryLineOfAJsonLogIsAnObject) {
  const std::string data = folder / "a \"quoted\\ \xff name";
  const Words words{"inarow-server", "--listen", "127.0.0.1:0", "--data", data,
                    "--log-format",  "json"};
  Process& server = start(words);
  run({"inarow", "join", server.await("listening on ").substr(13), "--name", "五目"});
  const Json refusal = Json::parse(complaint(words));
  EXPECT_EQ(refusal.at("level"), "error");
  EXPECT_THAT(refusal.at("message"), HasSubstr("another server is using"));
  stop(server);

  const std::vector<Json> lines = objects_of(server.errors());
  EXPECT_THAT(lines.at(0).at("message"), HasSubstr("a \"quoted\\ \uFFFD name"));
  EXPECT_EQ(lines.at(1).at("message"), "name 五目 is player 1");
  EXPECT_EQ(lines.at(1).at("level"), "info");
  EXPECT_THAT(lines.at(1).at("time"), MatchesRegex("[-0-9]{10}T[:0-9]{8}\\.[0-9]{3}Z"));
}

}  // namespace
}  // namespace inarow::test
