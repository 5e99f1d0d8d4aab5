#pragma once

#include "client/model/plan.hpp"
#include "client/terminal/input.hpp"

namespace inarow::client {

struct LineOptions {
  /// Events as JSON on standard output, and words on standard error.
  bool json = false;
  /// Ring when an opponent arrives, and on the user's turn.
  bool bell = false;
  /// For a screen reader, to which a QR code is noise.
  bool plain = false;
};

/// Carries out `plan` in plain lines of text, and returns the exit status.
///
/// On a terminal, what is typed is done at once. From a pipe, a move waits for its turn, and the
/// visit ends with the game.
int run_line_mode(Plan plan, LineInput& input, LineOptions options);

}  // namespace inarow::client
