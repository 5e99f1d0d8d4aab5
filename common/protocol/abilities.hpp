#pragma once

#include <bitset>

#include "common/rules/ruleset.hpp"
#include "inarow/v1/game.pb.h"

namespace inarow {

/// The rules that one end of a connection knows. The default is none but a plain board.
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

  bool cover(const Ruleset& rules) const;

 private:
  static Abilities read(const v1::Abilities& message);
  /// What every program knows that names none.
  static Abilities unspoken();

  std::bitset<16> rules_;
};

}  // namespace inarow
