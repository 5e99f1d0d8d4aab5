#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow::cli {

/// What lets one more device sign in to a name, once.
struct SignInLink {
  /// The server's web page, ending in `/`. Empty if it has none.
  std::string page;
  std::string name;
  std::string code;

  /// Nothing if `text` is no such link.
  static std::optional<SignInLink> parse(std::string_view text);

  /// Empty without a page.
  std::string text() const;
  /// The `inarow login` for the server at `address`, which is empty if that is not known.
  std::string command(const std::string& address = {}) const;
  /// The link, or without one the command.
  std::string shortest(const std::string& address = {}) const;

  /// Prints `shortest` alone on standard output, with a QR code if that is a terminal, and
  /// `message` and the rest on standard error. With `json` it is all one line of that.
  void print(const std::string& message, bool json, const std::string& address = {}) const;
};

}  // namespace inarow::cli
