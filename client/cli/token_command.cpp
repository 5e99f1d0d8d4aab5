#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/own_name.hpp"
#include "common/identity/secret.hpp"
#include "common/text/decoder.hpp"

namespace inarow::client {
namespace {

struct TokenRequest {
  OwnName own;

  std::string stored() const {
    own.follow_rename();
    const std::string token = own.tokens().find(own.name());
    if (!token.empty()) return token;
    throw std::runtime_error(fmt::format(
        "there is no token for {} on {} here. Give the --name that you use there, or sign in with "
        "inarow login",
        own.name().text, own.address.server()));
  }

  ClientOptions options() const { return OwnName{own.address, own.name().text}.options(); }

  int show() const {
    cli::print_line(stored());
    return cli::exit_done;
  }

  int import_from_input() const {
    if (isatty(STDIN_FILENO) != 0) cli::print_error("Paste the token, and press Enter:");
    const std::string token = first_word_of(std::cin);
    if (token.empty()) throw std::runtime_error("there is no token on standard input");
    ClientOptions trial = options();
    trial.token = token;
    BlockingClient(trial).welcome();
    own.adopt(token);
    return cli::exit_done;
  }

  // The new token is on disk before the server hears of it, and the old one stays until the server
  // has answered. Signing in tries both, so no interruption locks the name away.
  int rotate() const {
    const TokenStore tokens = own.tokens();
    const Name name = own.name();
    stored();
    std::string fresh = tokens.find_next(name);
    if (fresh.empty()) tokens.save_next(name, fresh = make_token());
    v1::ClientMessage request;
    request.mutable_change_token()->set_token(fresh);
    BlockingClient(options()).ask(request);
    tokens.promote_next(name);
    cli::print_line(
        fmt::format("{} has a new token, and copies of the old one no longer work.", name.text));
    return cli::exit_done;
  }
};

}  // namespace

void add_token_command(cli::Command& program) {
  cli::Command parent =
      program.subcommand("token", "Move a name to another machine, or renew its token",
                         "inarow token show games.example.org --name ann");
  parent.runs([] {
    cli::print_error("inarow: token needs one of show, import and rotate");
    return cli::exit_usage;
  });
  const auto request = std::make_shared<TokenRequest>();
  const auto add = [&](const char* verb, const char* summary, int (TokenRequest::*action)() const) {
    cli::Command command = parent.subcommand(
        verb, summary, fmt::format("inarow token {} games.example.org --name ann", verb));
    request->own.add_options(command);
    command.runs([request, action] { return (*request.*action)(); });
  };
  add("show", "Print the token. Whoever has it can play as you", &TokenRequest::show);
  add("import", "Read a token from standard input, check it and save it",
      &TokenRequest::import_from_input);
  add("rotate", "Replace the token, so that copies of it stop working", &TokenRequest::rotate);
}

}  // namespace inarow::client
