#include "client/cli/own_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/io/address/page_link.hpp"
#include "common/io/address/subnet.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {
namespace {

bool is_local(const Address& server) {
  return server.host == "localhost" || Subnet::is_loopback(server.host);
}

}  // namespace

Parsed<void> OwnName::read_address(std::string_view text) {
  const auto link = PageLink::parse(text);
  is_hearsay = PageLink::looks_like_one(text) && link && !link->site.tls && !is_local(link->site);
  return cli::into(address, find_server)(text);
}

void OwnName::add_options(cli::Command& command) {
  command
      .option("ADDRESS", "", "The server",
              [this](std::string_view text) { return read_address(text); })
      .required();
  add_name_option(command);
}

void OwnName::add_name_option(cli::Command& command) {
  command.option("--name", "NAME", "Your name there [your usual one there, or your login name]",
                 given, parse_name);
}

ClientOptions OwnName::options() const {
  ClientOptions options = user_on(address.without_code(), given);
  options.shared = options.claims_no_name = true;
  return options;
}

Name OwnName::name() const { return Name::parse(options().name.value_or("")).value(); }

TokenStore OwnName::tokens() const { return tokens_for(options()); }

void OwnName::follow_rename() const {
  if (!given || !tokens().find(name()).empty() || !tokens().find_next(name()).empty()) return;
  const OwnName usual{address};
  ClientOptions trial = options();
  trial.token = usual.tokens().find(usual.name());
  if (!trial.token.empty() && BlockingClient(trial).is_welcome())
    tokens().save(name(), trial.token);
}

ClientOptions OwnName::signed_in() const {
  follow_rename();
  return options();
}

void OwnName::keep(const Name& name, const std::string& token) const {
  const TokenStore store = tokens();
  if (const std::string earlier = store.find(name); !earlier.empty() && earlier != token) {
    ClientOptions trial = OwnName{address, name.text}.options();
    trial.token = earlier;
    BlockingClient client(trial);
    if (const auto present = Name::parse(client.is_welcome() ? client.welcome().name() : "");
        present && store.find(*present).empty()) {
      store.save(*present, earlier);
    }
  }
  store.save(name, token);
}

void OwnName::adopt(const std::string& token) const {
  const TokenStore store = tokens();
  keep(name(), token);
  store.set_usual_name(name());
  // This visit keeps the server's fingerprint, and shows whether the name has changed.
  const auto present = Name::parse(BlockingClient(options()).welcome().name());
  if (!present) throw std::runtime_error(present.error());
  keep(*present, token);
  store.set_usual_name(*present);
  cli::print_line(fmt::format("You can now play as {} on {}.", present->text, address.server()));
}

void OwnName::forget(const BlockingClient& client) const {
  const OwnName filed{address, client.hello().name()};
  const TokenStore store = filed.tokens();
  store.discard(filed.name());
  store.discard_next(filed.name());
}

void OwnName::check_way_for_password() const {
  if (is_hearsay) {
    throw std::runtime_error(
        "a password needs an address that can be trusted, and an http:// link is not one. Use the "
        "server's https:// link or its tls:// address");
  }
  if (address.tls || std::ranges::all_of(address.each(), is_local)) return;
  throw std::runtime_error(fmt::format(
      "a password needs an encrypted connection, and {} is not one. Ask the server's operator "
      "for a tls:// address",
      address.server()));
}

void OwnName::check_for_password(BlockingClient& client) const {
  check_way_for_password();
  if (client.welcome().takes_passwords()) return;
  throw std::runtime_error(address.server() +
                           " takes no passwords. For another device, use inarow devices --add");
}

v1::Account account_of(BlockingClient& client) {
  v1::ClientMessage request;
  request.mutable_get_account();
  return client.ask(std::move(request)).account();
}

}  // namespace inarow::client
