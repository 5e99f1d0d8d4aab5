#include <unistd.h>

#include <csignal>
#include <thread>

#include "bot/cli/commands.hpp"
#include "bot/house/house.hpp"
#include "common/identity/home.hpp"
#include "common/remote/find_server.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

struct HouseArguments {
  Address server;
  std::string secret_file;
  bool attached = false;

  std::string secret() const {
    const std::string file =
        secret_file.empty() ? house_secret_in(user_folder() / "server").string() : secret_file;
    std::string word = first_word_in(file);
    if (!word.empty()) return word;
    throw std::runtime_error("cannot read a secret from " + printable(file) +
                             ". Name the server's house.secret, in its data folder, with "
                             "--secret-file");
  }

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
    const House house(loop,
                      {server.without_code(), secret(), [&say] { say("the house is open"); }, say});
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
  command.option("--secret-file", "FILE",
                 "The server's house.secret [~/.local/share/inarow/server/house.secret]",
                 arguments->secret_file, cli::text);
  command.flag("--attached", arguments->attached, "Exit when standard input ends");
  command.runs([arguments] { return arguments->run(); });
}

}  // namespace inarow::bot
