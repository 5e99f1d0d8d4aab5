#include <unistd.h>

#include <csignal>
#include <thread>

#include "bot/cli/commands.hpp"
#include "bot/house/house.hpp"
#include "common/remote/find_server.hpp"

namespace inarow::bot {
namespace {

struct HouseArguments {
  Address server;
  bool attached = false;

  int run() const {
    if (attached) {
      std::thread([] {
        char byte = 0;
        ssize_t size = 1;
        while (size > 0 || (size < 0 && errno == EINTR)) size = read(STDIN_FILENO, &byte, 1);
        kill(getpid(), SIGTERM);
      }).detach();
    }
    const auto say = [](const std::string& text) { cli::print_error("inarow-bot: " + text); };
    EventLoop loop;
    const House house(loop, {server.without_code(), [&say] { say("the house is open"); }, say});
    loop.on_signals({SIGINT, SIGTERM}, [&loop](int) { loop.stop(); });
    loop.run();
    return cli::exit_done;
  }
};

}  // namespace

void add_house_command(cli::Command& program) {
  const auto arguments = std::make_shared<HouseArguments>();
  cli::Command command = program.subcommand(
      "house", "Be a server's computer: take any challenge, and give hints and reviews",
      "inarow-bot house localhost");
  command.option("ADDRESS", "", "[tls://[FINGERPRINT@]]host[:port]", arguments->server, find_server)
      .required();
  command.flag("--attached", arguments->attached, "Exit when standard input ends");
  command.runs([arguments] { return arguments->run(); });
}

}  // namespace inarow::bot
