#include "bot/coach/player_summary.hpp"

#include <fmt/format.h>

#include "bot/coach/review_text.hpp"
#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// As a server compares names, where it is one.
std::string caseless(const std::string& text) {
  const auto name = Name::parse(text);
  return name ? name->key : ascii_lower(text);
}

std::string rate_text(int mistakes, int moves) {
  if (moves == 0) return "no moves";
  return fmt::format("{} in {} ({:.0f}%)", mistakes, moves_text(moves), 100.0 * mistakes / moves);
}

}  // namespace

bool PlayerSummary::plays(const PastGame& past, Side side) const {
  return caseless(past.name(side)) == caseless(name_);
}

void PlayerSummary::add(const PastGame& past, const Review& review, int number) {
  ++games_;
  for (const Side side : both_sides) {
    if (plays(past, side) && !review.empty()) add_side(past, review, side, number);
  }
}

void PlayerSummary::add_side(const PastGame& past, const Review& review, Side side, int number) {
  const MoveReview* first = nullptr;
  std::string without_mistake = "it was lost from the start.";
  for (const MoveReview& move : review) {
    if (move.mover() != side || move.in_opening || move.before.value == Value::loss) continue;
    Count& stage = stages_.at(stages_.size() * (move.ply - 1) / review.size());
    ++stage.moves;
    without_mistake = "none was found.";
    if (move.mistake() && first == nullptr) first = &move;
    if (!move.clear_mistake()) continue;
    ++stage.mistakes;
    proved_mistakes_ += move.proven() ? 1 : 0;
    wins_thrown_ += move.proven() && move.before.value == Value::win ? 1 : 0;
  }
  if (loser_of(review, past) != side) return;
  const Ruleset& rules = past.game.rules();
  losses_.push_back(fmt::format(
      "  Game {}{}, against {}: {}", number, past.id.empty() ? "" : " (" + past.id + ")",
      past.name(other(side)),
      first == nullptr ? without_mistake
                       : fmt::format("move {} ({}) {}", first->ply, move_text(first->cell, rules),
                                     verdict_text(*first, rules))));
}

std::vector<std::string> PlayerSummary::report() const {
  Count all;
  for (const Count& stage : stages_) all = {all.moves + stage.moves, all.mistakes + stage.mistakes};
  const auto stage = [this](std::size_t index) {
    return rate_text(stages_.at(index).mistakes, stages_.at(index).moves);
  };
  std::vector<std::string> lines{
      fmt::format("{}: {} game{}, {} lost.", printable(name_), games_, games_ == 1 ? "" : "s",
                  losses_.size()),
      fmt::format("Mistakes: {}, not counting set openings and lost positions.",
                  rate_text(all.mistakes, all.moves)),
      fmt::format("  Proved: {}. Wins thrown away: {}.", proved_mistakes_, wins_thrown_),
      "  In a game's first third: " + stage(0),
      "  In its second:           " + stage(1),
      "  In its last:             " + stage(2)};
  if (!losses_.empty()) lines.emplace_back("The first mistake of each loss:");
  lines.insert(lines.end(), losses_.begin(), losses_.end());
  return lines;
}

}  // namespace inarow
