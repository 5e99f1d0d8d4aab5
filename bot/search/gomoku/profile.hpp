#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bot/search/gomoku/shape.hpp"

namespace inarow::search::gomoku {

inline constexpr int direction_count = 4;

/// What playing a cell would threaten, all four lines taken together. Weakest first.
enum class Threat : std::uint8_t {
  none,
  /// An open three, with at least an open two across it to go on from.
  three_plus,
  double_three,
  /// A four, with less than an open two across it.
  four,
  /// A four, with at least an open two across it.
  four_plus,
  four_three,
  /// An open four or two fours: unstoppable.
  open_four,
  five,
};
inline constexpr int threat_count = 8;

/// A cell's shape in each direction, four bits each.
class Crossing {
 public:
  Shape operator[](int direction) const {
    return static_cast<Shape>(bits_ >> (4 * direction) & 15);
  }
  Crossing with(int direction, Shape shape) const {
    Crossing changed;
    changed.bits_ = static_cast<std::uint16_t>((bits_ & ~(15 << (4 * direction))) |
                                               static_cast<int>(shape) << (4 * direction));
    return changed;
  }
  std::uint16_t bits() const { return bits_; }

 private:
  std::uint16_t bits_ = 0;
};

/// A crossing without regard to which direction has which shape. Everything that the engine has
/// learnt is indexed by these, so it is the same under every symmetry of the board.
class Profile {
 public:
  static constexpr int count =
      shape_count * (shape_count + 1) * (shape_count + 2) * (shape_count + 3) / 24;

  /// Dead in every direction, as a taken cell is.
  Profile() = default;
  Profile(int index, Threat threat)
      : bits_(static_cast<std::uint16_t>(index * threat_count + static_cast<int>(threat))) {}

  int index() const { return bits_ / threat_count; }
  Threat threat() const { return static_cast<Threat>(bits_ % threat_count); }
  bool operator==(const Profile&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

/// Strongest first.
using SortedShapes = std::array<Shape, direction_count>;

/// Every profile. They are the same for all rulesets.
class Profiles {
 public:
  static const Profiles& all();

  Profile of(Crossing crossing) const { return by_crossing_[crossing.bits()]; }
  const SortedShapes& shapes(int index) const { return shapes_[index]; }

 private:
  Profiles();
  void add(SortedShapes shapes);

  std::array<Profile, 1U << 16U> by_crossing_;
  std::vector<SortedShapes> shapes_;
};

}  // namespace inarow::search::gomoku
