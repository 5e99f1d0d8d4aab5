#include <fmt/format.h>

#include <regex>

#include "tests/e2e/listening_host.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/e2e/raw_socket.hpp"

namespace inarow::test {
namespace {

using Balancer = Programs;

TEST_F(Balancer, TheHaproxyOfTheManualKeepsItsPlayersThroughSecondsOfPacketLoss) {
  if (!is_installed("haproxy")) GTEST_SKIP() << "HAProxy is not installed";
  const RawListener games;
  const RawListener page;
  const RawListener health;
  const auto port_of = [](const RawListener& listener) { return listener.address().substr(10); };
  std::string example = contents_of(INAROW_SOURCE "/docs/host/haproxy.cfg");
  for (const auto& [theirs, ours] : {std::pair<std::string, std::string>("7878", port_of(games)),
                                     {"7880", port_of(page)},
                                     {"7881", port_of(health)},
                                     {"10.0.0.1", "127.0.0.1"},
                                     {"10.0.0.2", listening_host(2)},
                                     {"203.0.113.1", listening_host(3)}}) {
    example = std::regex_replace(example, std::regex(fmt::format(R"(\b{}\b)", theirs)), ours);
  }
  std::ofstream(folder / "haproxy.cfg") << example;
  Process proxy(
      {"sh", "-c", R"(PATH=$PATH:/usr/sbin exec haproxy -db -f "$0")", folder / "haproxy.cfg"},
      folder / "user");
  {
    const RawSocket check = health.accept();
    check.read_some();
    check.send("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nok\n");
  }
  // Linux drops the packets of new connections while a listener's queue is full.
  std::deque<RawSocket> queue;
  for (int place = 0; place < 9; ++place) queue.emplace_back(health.address());
  proxy.await_error("games/two is DOWN");
  const RawSocket player(listening_host(3) + ":" + port_of(games));
  const RawSocket served = games.accept();

  const std::string second = proxy.await_error("games/one failed", 2);
  EXPECT_THAT(second, testing::ContainsRegex("Layer4 timeout.*duration: [2-9][0-9]{3}ms.* UP"));
  served.send("still there");
  EXPECT_EQ(player.read_some(), "still there");
}

}  // namespace
}  // namespace inarow::test
