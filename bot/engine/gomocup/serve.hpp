#pragma once

#include <iosfwd>

#include "bot/search/levels/factory.hpp"

namespace inarow::engine {

/// Plays by the Gomocup protocol until `END` or the end of the input; see docs/reference/engine.md.
/// `caps` limit every move, beside the manager's own limits. Returns the exit status: 0 if every
/// command was accepted and every answer written, else 1.
int serve_gomocup(std::istream& in, std::ostream& out, const search::PlayerOptions& options,
                  const search::Limits& caps = {});

}  // namespace inarow::engine
