#include "bot/search/solver/line_position.hpp"

#include <algorithm>

namespace inarow::search {
namespace {

constexpr Score no_floor = -Ruleset::max_cells - 1;

}  // namespace

LinePosition::LinePosition(const LineMap& map, const Game& game)
    : board_(map, game), blockade_(map.rules()), prospects_(map.rules().cells()) {}

Score LinePosition::expand(Score target, Moves& moves, const BoundsTable& table) {
  const int free = free_cells();
  if (free == 0) return 0;
  const Side mover = board_.to_move();
  if (const auto wins = board_.wins(mover); wins.count > 0) {
    if (win_in(1, free) >= target) moves.push_back(move_to(wins.square, win_in(1, free)));
    return std::min(win_in(1, free), target - 1);
  }
  if (target > win_in(3, free)) return win_in(3, free);

  if (board_.rules().renju() && !board_.any_legal()) return 0;

  if (const auto threats = board_.wins(other(mover)); threats.count > 0) {
    for (const Square square : board_.parries(threats)) {
      moves.push_back(move_to(square, -win_in(2, free)));
    }
    return moves.empty() ? -win_in(2, free) : std::min(-win_in(2, free), target - 1);
  }

  const Race race = race_for(target);
  if (!is_hopeless(race)) {
    survey(race);
    list_moves(race, moves);
    for (const Move& move : moves) table.prefetch(move.key);
  } else if (race.attacker != mover) {
    moves.push_back(move_to(board_.any_legal().value(), target));
  }
  return target - 1;
}

LinePosition::Race LinePosition::race_for(Score target) const {
  const Side mover = board_.to_move();
  const bool attacking = target > 0;
  const int plies = free_cells() + 1 - (attacking ? target : 1 - target);
  const int turns = attacking ? (plies + 1) / 2 : plies / 2;
  Race race{attacking ? mover : other(mover)};
  race.moves[mover] = std::min(turns, board_.rules().k());
  race.moves[other(mover)] = std::min(attacking ? turns - 1 : turns, board_.rules().k());
  return race;
}

bool LinePosition::is_hopeless(const Race& race) {
  lines_.clear();
  for (int line = 0; line < board_.map().line_count(); ++line) {
    if (matters(race, race.attacker, line)) lines_.push_back(line);
  }
  // The square that the defender wants may be out of reach, or forbidden.
  if (board_.rules().gravity() || (board_.rules().renju() && race.attacker == Side::b))
    return lines_.empty();
  return blockade_.holds(board_, race.attacker, lines_);
}

void LinePosition::survey(const Race& race) {
  std::ranges::fill(prospects_, Prospect{});
  const Side defender = other(race.attacker);
  for (int line = 0; line < board_.map().line_count(); ++line) {
    const int need = board_.need(race.attacker, line);
    const int attack =
        matters(race, race.attacker, line) ? line_weight(board_, race.attacker, line) : 0;
    const int defence = matters(race, defender, line) ? line_weight(board_, defender, line) : 0;
    if (attack + defence == 0) continue;
    board_.for_each_free(line, [&](Square square) {
      Prospect& prospect = prospects_[square];
      if (prospect.lines++ == 0) prospect.first_line = line;
      prospect.last_line = line;
      prospect.weight += attack + defence;
      prospect.threats += need == 2 ? 1 : 0;
    });
  }
}

void LinePosition::list_moves(const Race& race, Moves& moves) {
  const Ruleset& rules = board_.rules();
  const bool needs_fork = race.attacker == board_.to_move() && race.moves[race.attacker] == 2;
  bool has_pass = false;
  const auto worth_trying = [&](Square square) {
    if (rules.gravity()) return !board_.lifts_opponent(square);
    // One threat is enough against an X who may not block it.
    const bool may_trap = rules.renju() && race.attacker == Side::b;
    if (needs_fork) return prospects_[square].threats >= (may_trap ? 1 : 2);
    // Under Renju any stone may change what is forbidden, so no two squares are alike.
    if (rules.renju()) return true;
    // Under these a mark counts beyond its own lines, and one that changes nothing must be tried.
    if (rules.exact() || rules.caro())
      return !is_idle(race, square) || !std::exchange(has_pass, true);
    return !is_dominated(square);
  };
  moves.reserve(rules.gravity() ? rules.width() : free_cells());
  for (Square square = 0; square < rules.cells(); ++square) {
    if (!board_.is_playable(square) || !worth_trying(square) || !board_.is_allowed(square))
      continue;
    moves.push_back(move_to(square, no_floor));
    moves.back().promise = prospects_[square].weight;
  }
}

/// A square is no better than another that lies on all the same lines.
bool LinePosition::is_dominated(Square square) const {
  const Prospect& prospect = prospects_[square];
  if (prospect.lines == 0) return true;
  const LineMap::Line& first = board_.map().line(prospect.first_line);
  if (first.step != board_.map().line(prospect.last_line).step) return false;
  const Square end_of_first = first.first + (board_.rules().k() - 1) * first.step;
  bool dominated = false;
  board_.for_each_free(prospect.last_line, [&](Square rival) {
    // Of squares on exactly the same lines, the first stands for them all.
    const bool better = prospects_[rival].lines > prospect.lines || rival < square;
    dominated = dominated || (rival <= end_of_first && better);
  });
  return dominated;
}

/// Whether a mark here would neither fill, block nor spoil a line that matters.
bool LinePosition::is_idle(const Race& race, Square square) const {
  return prospects_[square].lines == 0 &&
         std::ranges::none_of(board_.map().at(square).flanked, [&](int line) {
           return matters(race, Side::a, line) || matters(race, Side::b, line);
         });
}

LinePosition::Move LinePosition::move_to(Square square, Score floor) const {
  return {{board_.key_after(square), floor, 0}, square};
}

}  // namespace inarow::search
