#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace inarow {

/// What can be added to a plain board. New ones go last. docs/play/rules.md has each in full.
enum class Rule : std::uint8_t {
  /// Marks fall to the lowest free cell of their column.
  gravity,
  /// A line longer than k wins for nobody.
  exact,
  /// X may not make an overline, a double four or a double three.
  renju,
  /// Five do not win between two of the opponent's stones.
  caro,
  /// After one stone, the second player chooses a colour.
  pie,
  /// The same after three, or they add two more and the opener chooses.
  swap2,
  // Renju's own opening rules.
  rif,
  yamaguchi,
  soosyrv,
  taraguchi,
};

inline constexpr std::array all_rules{Rule::gravity, Rule::exact,    Rule::renju, Rule::caro,
                                      Rule::pie,     Rule::swap2,    Rule::rif,   Rule::yamaguchi,
                                      Rule::soosyrv, Rule::taraguchi};

/// A game has at most one of these. Each has a file in openings/.
inline constexpr std::array opening_rules{Rule::pie,       Rule::swap2,   Rule::rif,
                                          Rule::yamaguchi, Rule::soosyrv, Rule::taraguchi};

/// These names are typed, stored and sent: they never change.
inline constexpr std::array<std::string_view, all_rules.size()> rule_names{
    "gravity", "exact", "renju",     "caro",    "pie",
    "swap2",   "rif",   "yamaguchi", "soosyrv", "taraguchi"};

constexpr std::string_view to_string(Rule rule) {
  return rule_names[static_cast<std::size_t>(rule)];
}

/// Any set of rules. `Ruleset::make` says whether they go together.
class Variant {
 public:
  constexpr Variant() = default;
  constexpr Variant(std::initializer_list<Rule> rules) {
    for (const Rule rule : rules) bits_ |= bit_of(rule);
  }

  constexpr bool has(Rule rule) const { return (bits_ & bit_of(rule)) != 0; }
  constexpr bool includes(Variant other) const { return (other.bits_ & ~bits_) == 0; }

  constexpr Variant with(Rule rule, bool wanted = true) const {
    Variant changed = *this;
    if (has(rule) != wanted) changed.bits_ ^= bit_of(rule);
    return changed;
  }

  constexpr std::optional<Rule> opening() const {
    for (const Rule rule : opening_rules) {
      if (has(rule)) return rule;
    }
    return std::nullopt;
  }

  /// With that opening rule in place of any other.
  constexpr Variant with_opening(std::optional<Rule> wanted) const {
    Variant changed = *this;
    for (const Rule rule : opening_rules) changed = changed.with(rule, rule == wanted);
    return changed;
  }

  /// The rules of the board alone, which decide what is legal and what wins.
  constexpr Variant without_opening() const { return with_opening(std::nullopt); }

  auto operator<=>(const Variant&) const = default;

 private:
  static constexpr std::uint16_t bit_of(Rule rule) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(rule));
  }

  std::uint16_t bits_ = 0;
};

}  // namespace inarow
