#pragma once

#include "common/protocol/settings.hpp"
#include "inarow/v1/game.pb.h"

namespace inarow {

/// What one end of a connection knows. The default is nothing but a plain board.
class Abilities {
 public:
  /// game.proto says what they mean.
  enum class Feature : std::uint8_t { start, slow, series };

  /// This version's.
  static Abilities all();

  /// Those of a Hello or a Welcome.
  template <class Greeting>
  static Abilities of(const Greeting& greeting) {
    return greeting.has_abilities() ? read(greeting.abilities()) : unspoken();
  }

  v1::Abilities write() const;

  bool cover(const Ruleset& rules) const { return rules_.includes(rules.variant()); }
  bool cover(const Settings& settings) const {
    return cover(settings.rules) &&
           (settings.clock.per_move <= TimeControl::longest || has(Feature::slow));
  }
  bool has(Feature feature) const {
    return (features_ >> static_cast<unsigned>(feature) & 1U) != 0;
  }

  auto operator<=>(const Abilities&) const = default;

 private:
  static Abilities read(const v1::Abilities& message);
  /// What a client knows that names none.
  static Abilities unspoken();

  Variant rules_;
  unsigned features_ = 0;
};

}  // namespace inarow
