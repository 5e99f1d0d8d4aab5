#pragma once

#include <optional>
#include <string>

#include "client/model/blocking_client.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::client {

/// Which name on which server a command is about.
struct OwnName {
  Address address;
  std::optional<std::string> given;
  /// It was learned from a page without HTTPS, so someone on the path may have chosen it.
  bool is_hearsay = false;

  Parsed<void> read_address(std::string_view text);
  /// ADDRESS and `--name`.
  void add_options(cli::Command& command);
  void add_name_option(cli::Command& command);

  /// The one given, or else the usual one there, or else the login name.
  Name name() const;
  TokenStore tokens() const;
  /// They neither create the name, nor take the place of a client that is playing.
  ClientOptions options() const;

  /// If the given name has no token here, but is what the user's usual account has been renamed to
  /// on another device, this files that account's token under it.
  void follow_rename() const;
  /// The `options`, after that.
  ClientOptions signed_in() const;

  /// Files a token under `name`. One that is there already may be all that opens an account which
  /// has since been renamed, and is then filed under that account's present name.
  void keep(const Name& name, const std::string& token) const;
  /// Keeps a token that the server has accepted, and makes its name the usual one there.
  void adopt(const std::string& token) const;
  /// Removes the token with which `client` has signed in.
  void forget(const BlockingClient& client) const;

  /// Throws, before anything is sent, unless the connection would be encrypted or local.
  void check_way_for_password() const;
  /// Throws unless the server takes passwords on the connection of `client`, and the same.
  void check_for_password(BlockingClient& client) const;
};

v1::Account account_of(BlockingClient& client);

}  // namespace inarow::client
