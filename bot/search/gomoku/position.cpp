#include "bot/search/gomoku/position.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

#include "bot/search/gomoku/dispatch.hpp"

namespace inarow::search::gomoku {

inline void Position::View::refile(Spot spot, Threat from, Threat to) {
  spots[index(from)].erase(spot);
  --counts[index(from)];
  spots[index(to)].insert(spot);
  ++counts[index(to)];
}

inline LineBits Position::line(Side side, int number) const {
  const std::uint64_t opposing = view(other(side)).marks[number];
  return {view(side).marks[number], opposing | ~geometry_.extent(number), opposing};
}

inline void Position::toggle_mark(Side side, Spot spot) {
  for (int direction = 0; direction < direction_count; ++direction) {
    const auto [number, bit] = geometry_.place(spot, direction);
    views_[index(side)].marks[number] ^= std::uint64_t{1} << bit;
  }
  if (renju_) renju_->toggle(side, geometry_.cell(spot));
}

/// Updates one side's outlooks for a new mark at `spot`, and returns where its logs then end.
INAROW_FOR_EACH_CPU Position::LogEnds Position::refresh_around(Side side, Spot spot,
                                                               LogEnds start) {
  View& seen = views_[index(side)];
  Shapes& shapes = shapes_[side];
  LogEnds end = start;
  const auto change = [&](Spot at, Outlook after) {
    const Outlook before = std::exchange(seen.outlooks[at], after);
    // Writing an entry and then not keeping it is cheaper than a branch that cannot be predicted.
    seen.changes[end.changes] = {before, after.profile, static_cast<std::int16_t>(at)};
    seen.threat_changes[end.threat_changes] = end.changes;
    end.changes += static_cast<int>(before.crossing.bits() != after.crossing.bits());
    end.threat_changes += static_cast<int>(before.profile.threat() != after.profile.threat());
  };
  change(spot, {});
  for (int direction = 0; direction < direction_count; ++direction) {
    const auto [number, origin] = geometry_.place(spot, direction);
    const LineBits cells = line(side, number);
    const int step = geometry_.step(direction);
    const std::uint64_t mark = std::uint64_t{1} << origin;
    const std::uint64_t reached = (mark << (shapes.reach() + 1)) - (mark >> shapes.reach());
    // Nothing changes beyond the nearest obstacle each way. To the other side the mark is one more
    // obstacle, which parts the cells between those into two runs.
    for (int low = std::countr_zero(highest_bit(cells.blocked & (mark - 1))); low <= origin;) {
      const std::uint64_t above = -(std::uint64_t{2} << low);
      const int high = std::countr_zero(cells.blocked & above);
      const Shapes::Run& run = shapes.between(cells, low, high);
      const std::uint64_t inside = above & ((std::uint64_t{1} << high) - 1);
      for (auto rest = inside & reached & ~cells.own; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        const Spot at = spot + (bit - origin) * step;
        const Crossing crossing = seen.outlooks[at].crossing.with(direction, run[bit - low - 1]);
        change(at, {crossing, profiles_->of(crossing)});
      }
      low = high;
    }
  }
  for (int i = start.threat_changes; i < end.threat_changes; ++i) {
    const Change& made = seen.changes[seen.threat_changes[i]];
    seen.refile(made.spot, made.before.profile.threat(), made.after.threat());
  }
  return end;
}

Position::Position(const Ruleset& rules)
    : rules_(rules),
      geometry_(rules),
      shapes_{{rules, Side::a}, {rules, Side::b}},
      steps_(rules.cells() + 1) {
  if (rules.renju()) renju_.emplace(rules);
  std::mt19937_64 random;
  const int changes_a_move =
      1 + direction_count * std::min(2 * shapes_.a.reach(), Ruleset::max_side);
  for (const Side side : both_sides) {
    View& seen = views_[index(side)];
    seen.changes.resize(rules.cells() * changes_a_move + 1);
    seen.threat_changes.resize(seen.changes.size());
    for (Spot spot = 0; spot < rules.cells(); ++spot) {
      Crossing crossing;
      for (int direction = 0; direction < direction_count; ++direction) {
        const auto [number, bit] = geometry_.place(spot, direction);
        crossing = crossing.with(direction, shapes_[side].at(line(side, number), bit));
      }
      seen.outlooks[spot] = {crossing, profiles_->of(crossing)};
      seen.refile(spot, Threat::none, profile(side, spot).threat());
      mark_keys_[index(side)][spot] = random();
      free_.insert(spot);
    }
  }
  steps_[0].key = random();
}

Shape Position::shape_if_blocked(Side side, Spot spot, int direction, int distance) const {
  const auto [number, bit] = geometry_.place(spot, direction);
  LineBits cells = line(side, number);
  cells.opposing |= std::uint64_t{1} << (bit + distance);
  cells.blocked |= cells.opposing;
  return shapes_[side].at(cells, bit);
}

bool Position::looks_forbidden(Spot spot) const {
  int threes_and_fours = 0;
  for (int direction = 0; direction < direction_count; ++direction) {
    const auto [number, bit] = geometry_.place(spot, direction);
    // An overline, and two fours in one line, both take four stones within four spots.
    if (std::popcount(view(Side::a).marks[number] >> (bit - 4) & 0x1FFU) >= 4) return true;
    threes_and_fours += shape(Side::a, spot, direction) >= Shape::open_three ? 1 : 0;
  }
  return threes_and_fours >= 2;
}

void Position::follow(const Game& game) {
  const auto move = [&](int ply) { return geometry_.spot(game.moves()[ply]); };
  int shared = 0;
  while (shared < std::min(plies_, game.plies()) && steps_[shared + 1].move == move(shared)) {
    ++shared;
  }
  while (plies_ > shared) undo();
  while (plies_ < game.plies()) play(move(plies_));
}

void Position::play(Spot spot) {
  const Step& last = steps_[plies_];
  Step& next = steps_[plies_ + 1];
  next.move = spot;
  next.key = key_after(spot);
  next.near = last.near | geometry_.around(spot);
  free_.erase(spot);
  toggle_mark(mover(), spot);
  for (const Side side : both_sides) {
    next.logged[index(side)] = refresh_around(side, spot, last.logged[index(side)]);
  }
  ++plies_;
}

void Position::undo() {
  // A move changes each spot at most once, so the order of restoring does not matter.
  for (const Side side : both_sides) {
    View& seen = views_[index(side)];
    const LogEnds start = steps_[plies_ - 1].logged[index(side)];
    const LogEnds end = steps_[plies_].logged[index(side)];
    for (int i = start.changes; i < end.changes; ++i) {
      seen.outlooks[seen.changes[i].spot] = seen.changes[i].before;
    }
    for (int i = start.threat_changes; i < end.threat_changes; ++i) {
      const Change& made = seen.changes[seen.threat_changes[i]];
      seen.refile(made.spot, made.after.threat(), made.before.profile.threat());
    }
  }
  const Spot spot = steps_[plies_--].move;
  toggle_mark(mover(), spot);
  free_.insert(spot);
}

}  // namespace inarow::search::gomoku
