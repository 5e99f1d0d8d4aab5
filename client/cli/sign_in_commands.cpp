#include <fmt/format.h>

#include <filesystem>
#include <memory>
#include <stdexcept>

#include "client/cli/commands.hpp"
#include "client/cli/own_name.hpp"
#include "client/terminal/secret_input.hpp"
#include "common/cli/sign_in_link.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/options.hpp"

// A connection would time out while somebody types, so none is kept open across a prompt.
namespace inarow::client {
namespace {

struct PasswordChange {
  OwnName own;
  ClientOptions registration;
  bool sign_out_others = false;

  /// Claims the name if it is free, and returns whether it has a password.
  bool look() {
    ClientOptions options = own.signed_in();
    options.claims_no_name = false;
    options.registration_key = registration.registration_key;
    BlockingClient guest({options.address});
    own.check_for_password(guest);
    const auto known = guest.try_to_ask(requests::history(own.name().text, {.size = 1}));
    BlockingClient client(options);
    const v1::Account account = account_of(client);
    own.given = client.hello().name();
    if (client.hello().new_token() || (!known && account.name() == own.given)) {
      cli::print_error(fmt::format("The name {} was free on {}, and is now yours.", account.name(),
                                   own.address.server()));
    }
    return account.has_password();
  }

  int run() {
    own.check_way_for_password();
    v1::ClientMessage request;
    v1::SetPassword& change = *request.mutable_set_password();
    SecretInput input;
    if (look()) change.set_old_password(input.password("the old password"));
    change.set_password(input.new_password());
    change.set_sign_out_others(sign_out_others);
    BlockingClient client(own.options());
    own.check_for_password(client);
    client.ask(request);
    cli::print_line(fmt::format("The password of {} is set{}.", client.welcome().name(),
                                sign_out_others ? ", and the other devices are signed out" : ""));
    return cli::exit_done;
  }
};

struct Login {
  OwnName own;
  std::optional<cli::SignInLink> link;
  std::string code;

  Parsed<void> read_address(std::string_view text) {
    link = cli::SignInLink::parse(text);
    if (link && (link->code.empty() || !Name::parse(link->name)))
      return failure("that sign-in link is cut short. Put quotes around the whole of it");
    return own.read_address(link ? link->page : text);
  }

  v1::SignIn proof() {
    v1::SignIn request;
    if (link) own.given = link->name;
    if (link || !code.empty()) {
      request.set_code(link ? link->code : code);
    } else {
      own.check_way_for_password();
      request.set_password(SecretInput().password("the password of " + own.name().text));
    }
    request.set_name(own.name().text);
    request.set_device(std::string(terminal_device));
    return request;
  }

  // The token is on disk before the server hears of it, beside any earlier one. Signing in tries
  // both, so no interruption loses either.
  int run() {
    v1::ClientMessage request;
    v1::SignIn& sign_in = *request.mutable_sign_in() = proof();
    const TokenStore tokens = own.tokens();
    const Name name = own.name();
    const std::string earlier_try = tokens.find_next(name);
    sign_in.set_token(earlier_try.empty() ? make_token() : earlier_try);
    // With a token of its own, a client keeps nothing of the server.
    BlockingClient guest({.address = own.address, .token = sign_in.token()});
    guest.welcome();
    if (sign_in.has_password()) own.check_for_password(guest);
    const bool had_folder = std::filesystem::exists(user_folder());
    tokens.save_next(name, sign_in.token());
    if (const auto reply = guest.try_to_ask(request); !reply) {
      if (earlier_try.empty()) tokens.discard_next(name);
      if (std::error_code in_use; !had_folder) std::filesystem::remove(user_folder(), in_use);
      throw std::runtime_error(reply.error().reason);
    }
    own.adopt(sign_in.token());
    return cli::exit_done;
  }
};

}  // namespace

void add_sign_in_commands(cli::Command& program) {
  const auto login = std::make_shared<Login>();
  cli::Command command = program.subcommand(
      "login", "Sign this device in, with a password from standard input or with a link",
      "inarow login tls://games.example.org --name ann");
  command
      .option("ADDRESS", "", "The server, or a whole sign-in link",
              [login](std::string_view text) { return login->read_address(text); })
      .required();
  login->own.add_name_option(command);
  command.option("--code", "CODE", "The code of a sign-in link, in place of a password",
                 login->code, cli::text);
  command.runs([login] { return login->run(); });

  const auto change = std::make_shared<PasswordChange>();
  command = program.subcommand(
      "password", "Set your password from standard input, after the old one if there is one",
      "inarow password tls://games.example.org --name ann");
  change->own.add_options(command);
  command.flag("--sign-out-others", change->sign_out_others, "Sign out all your other devices");
  add_key_option(command, change->registration);
  command.runs([change] { return change->run(); });
}

}  // namespace inarow::client
