#pragma once

#include "common/rules/ruleset.hpp"
#include "inarow/v1/game.pb.h"

namespace inarow {

/// What one end of a connection knows. The default is nothing but a plain board.
class Abilities {
 public:
  /// This version's.
  static Abilities all();

  /// Those of a Hello or a Welcome.
  template <class Greeting>
  static Abilities of(const Greeting& greeting) {
    return greeting.has_abilities() ? read(greeting.abilities()) : unspoken();
  }

  v1::Abilities write() const;

  bool cover(const Ruleset& rules) const { return rules_.includes(rules.variant()); }
  /// Of a server: whether it heeds `Settings::start`.
  bool starts_from_moves() const { return starts_from_moves_; }

  auto operator<=>(const Abilities&) const = default;

 private:
  static Abilities read(const v1::Abilities& message);
  /// What every program knows that names none.
  static Abilities unspoken();

  Variant rules_;
  bool starts_from_moves_ = false;
};

}  // namespace inarow
