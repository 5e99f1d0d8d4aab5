#include "common/rules/openings/opening_log.hpp"

#include <algorithm>

namespace inarow {
namespace {

const openings::Phases* phases_of(const Ruleset& rules) {
  if (rules.has(Rule::pie)) return &openings::pie();
  if (rules.has(Rule::swap2)) return &openings::swap2();
  return nullptr;
}

}  // namespace

OpeningLog::OpeningLog(const Ruleset& rules) : phases_(phases_of(rules)) {}

Turn OpeningLog::turn(int plies) const {
  const Side colour = side_after(plies);
  if (is_settled()) return {colour, colour};
  return {phase()->actor, colour, phase()->step, phase()->choices};
}

void OpeningLog::add(const Act& act) {
  const openings::Phase& now = *phase();
  Entry entry{act, now.step, now.actor == opener(), opener(), stones(), now.after_stone};
  Side taken = now.actor;
  if (const auto* const choice = std::get_if<OpeningChoice>(&act)) {
    entry.phase = now.after_choice[std::ranges::find(now.choices, *choice) - now.choices.begin()];
    if (*choice == OpeningChoice::swap) taken = other(side_after(stones()));
  } else {
    ++entry.stones;
    if (now.step == Step::choose) taken = side_after(stones());
  }
  if (taken != now.actor) entry.opener = other(entry.opener);
  log_.push_back(entry);
}

std::vector<OpeningChoice> OpeningLog::chosen() const {
  std::vector<OpeningChoice> choices;
  for (const Entry& entry : log_) {
    const auto* const choice = std::get_if<OpeningChoice>(&entry.act);
    if (entry.step == Step::choose) choices.push_back(choice ? *choice : OpeningChoice::stay);
  }
  while (!choices.empty() && choices.back() == OpeningChoice::stay) choices.pop_back();
  return choices;
}

bool OpeningLog::rebuild(std::span<const Cell> cells, std::span<const OpeningChoice> choices) {
  log_.clear();
  while (!is_settled()) {
    if (phase()->step == Step::choose && !choices.empty()) {
      const OpeningChoice choice = choices.front();
      choices = choices.subspan(1);
      if (choice != OpeningChoice::stay) {
        if (std::ranges::count(phase()->choices, choice) == 0) return false;
        add(choice);
        continue;
      }
    }
    if (stones() == std::ssize(cells)) break;
    add(cells[stones()]);
  }
  return choices.empty();
}

std::vector<Deed> OpeningLog::deeds() const {
  std::vector<Deed> deeds;
  deeds.reserve(log_.size());
  for (const Entry& entry : log_) deeds.push_back({entry.act, side_of(entry), entry.step});
  return deeds;
}

bool OpeningLog::has_acted(Side side, int set_plies) const {
  return std::ranges::any_of(log_, [&](const Entry& entry) {
    const bool was_set = std::holds_alternative<Cell>(entry.act) && entry.stones <= set_plies;
    return side_of(entry) == side && !was_set;
  });
}

int OpeningLog::neutral_plies() const {
  if (is_settled()) return stones() - (log_.empty() || ends_with_choice() ? 0 : 1);
  int count = stones();
  for (const auto* next = phase(); (next = phase(next->after_stone)) != nullptr;) ++count;
  return count;
}

}  // namespace inarow
