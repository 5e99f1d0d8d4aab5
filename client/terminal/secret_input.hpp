#pragma once

#include <string>

#include "common/text/decoder.hpp"

namespace inarow::client {

/// Passwords and the like, a line each, from standard input. On a terminal they are asked for.
class SecretInput {
 public:
  static bool is_terminal();

  /// The next line with all its spaces, but not its end. It is empty at the end of the input.
  std::string ask(const std::string& prompt);
  /// The same, without echo. It throws if the line is empty; `what` is such as "the password".
  std::string password(const std::string& what);
  /// On a terminal it is asked for twice, and throws if the two differ.
  std::string new_password();

 private:
  TextDecoder decoder_;
};

}  // namespace inarow::client
