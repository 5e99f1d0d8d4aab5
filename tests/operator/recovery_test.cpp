#include <SQLiteCpp/Database.h>
#include <arpa/inet.h>
#include <unistd.h>

#include "common/io/socket.hpp"
#include "tests/e2e/listening_host.hpp"
#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

using Recovery = Operated;

TEST_F(Recovery, GamesWaitOutAnotherWritersLockWhichIsNamed) {
  Process& server = serve();
  auto [ann, bo] = seat_two();
  SQLite::Database other(folder / "data/inarow.db", SQLite::OPEN_READWRITE, 60'000);
  other.exec("BEGIN IMMEDIATE");
  ann.type("1\n");
  EXPECT_THAT(server.await_error("another program has locked"), Not(HasSubstr("space")));
  EXPECT_THAT(bo.output(), Not(HasSubstr("\"ply\"")));
  other.exec("ROLLBACK");
  bo.await("\"ply\":1");
  stop(server);
}

TEST_F(Recovery, AFollowerOfMoreGamesThanOneMayWatchOutlivesARestart) {
  Process& server = serve();
  const auto made = objects_of(run({"inarow", "tournament", "create", address, "--entrants", "2",
                                    "--games", "40", "--clock", "60+0", "--json"}));
  const std::string id = made.at(0).at("id");
  Process& follower = start({"inarow", "tournament", "show", address, id, "--follow", "--json"});
  follower.await(id);
  const std::string server_address = std::exchange(address, made.at(1).at("address"));
  const Words waiting{"--level", "random", "--parallel", "40"};
  // The first never answers, so that its games stay in play.
  Process& one = start_bot("one", waiting);
  one.await_error("waiting for");
  run({"inarow-server", "admin", "--data", folder / "data", "announce", "all are waiting"});
  one.await_error("all are waiting");
  one.signal(SIGSTOP);
  start_bot("two", waiting);
  follower.await("\"start\"", 40);

  stop(server);
  address = "tls://" + Address::parse(server_address)->endpoint();
  serve();
  follower.await("\"away\"");
  one.signal(SIGCONT);
  EXPECT_EQ(follower.wait(), 0) << follower.errors();
  follower.await("\"end\"", 40);
}

TEST(Dialling, ASilentAddressHidesNoOtherAndAllThatFailAreReported) {
  EventLoop loop;
  const Acceptor server(loop, {"127.0.0.1", 0}, [](const SocketResult& /*socket*/) {});
  // A listener whose queue is full answers nothing.
  sockaddr_in silent{.sin_family = AF_INET, .sin_port = htons(server.address().port)};
  inet_pton(AF_INET, listening_host(1).c_str(), &silent.sin_addr);
  const auto* const where = reinterpret_cast<const sockaddr*>(&silent);
  const std::array descriptors{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
  const int yes = 1;
  ASSERT_EQ(setsockopt(descriptors[0], SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes), 0);
  ASSERT_EQ(bind(descriptors[0], where, sizeof silent), 0);
  ASSERT_EQ(listen(descriptors[0], 0), 0);
  ASSERT_EQ(::connect(descriptors[1], where, sizeof silent), 0);

  const auto reach = [&](const std::vector<std::string>& hosts) {
    std::string reached;
    Address list = server.address().with_host(hosts.front());
    for (std::size_t i = 1; i < hosts.size(); ++i) list.others.push_back({hosts[i], list.port});
    const auto attempt = connect(loop, list, [&](const SocketResult& socket) {
      reached = socket ? (*socket)->peer() : socket.error().message();
      loop.stop();
    });
    loop.run();
    return reached;
  };
  EXPECT_EQ(reach({listening_host(1), listening_host(2), "127.0.0.1"}), "127.0.0.1");
  EXPECT_THAT(reach({listening_host(2), listening_host(3)}), HasSubstr("refused"));
  std::ranges::for_each(descriptors, close);
}

TEST_F(Recovery, AdminAndBackupTakeTheFolderFromTheConfiguration) {
  serve();
  const std::string file = folder / "inarow.toml";
  std::ofstream(file) << "data = \"data\"\n";
  for (const Words& words : {Words{"inarow-server", "--config", file, "admin", "bans"},
                             Words{"inarow-server", "admin", "bans", "--config", file},
                             Words{"inarow-server", "--data", folder / "data", "admin", "bans"}}) {
    EXPECT_THAT(run(words), HasSubstr("banned"));
  }
  EXPECT_THAT(
      complaint({"inarow-server", "--config", file, "admin", "--data", "elsewhere", "bans"}),
      HasSubstr("no server is running on elsewhere"));
  run({"inarow-server", "--config", file, "backup", folder / "copy"});
  EXPECT_TRUE(is_private_file(folder / "copy/inarow.db"));
}

}  // namespace
}  // namespace inarow::test
