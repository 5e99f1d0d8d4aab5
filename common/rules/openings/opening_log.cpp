#include "common/rules/openings/opening_log.hpp"

#include <algorithm>
#include <ranges>

#include "common/rules/openings/catalogue.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow {
namespace {

using openings::barred;
using openings::offering;
using openings::Phase;
using openings::settled;

// The two halves of `offering`.
constexpr Phase making_offers{.actor = Side::a, .step = Step::offer, .offer = offering};
constexpr Phase keeping_one{.actor = Side::b, .step = Step::keep, .stone = settled};

int phase_after(const Phase& phase, ChoiceKind kind) {
  switch (kind) {
    case ChoiceKind::swap: return phase.swap;
    case ChoiceKind::two: return phase.two;
    case ChoiceKind::count: return phase.count;
    case ChoiceKind::offer: return phase.offer;
    case ChoiceKind::stay: break;
  }
  return barred;
}

const OpeningChoice* choice_in(const Act& act) { return std::get_if<OpeningChoice>(&act); }

}  // namespace

OpeningLog::OpeningLog(const Ruleset& rules) {
  if (const auto rule = rules.variant().opening()) rule_ = &openings::definition_of(*rule);
}

const Phase& OpeningLog::phase() const {
  if (phase_number() != offering) return rule_->phases[phase_number()];
  return std::ssize(offers()) < offer_count() ? making_offers : keeping_one;
}

bool OpeningLog::leads_to_swap(int phase) const {
  if (phase < 0) return false;
  const Phase& now = rule_->phases[phase];
  return now.swap != barred || leads_to_swap(now.stone) || leads_to_swap(now.count);
}

int OpeningLog::offer_count() const {
  for (const Entry& entry : log_) {
    if (entry.done_in->step == Step::count && choice_in(entry.act) != nullptr)
      return choice_in(entry.act)->count;
  }
  return rule_->offer_count;
}

Turn OpeningLog::turn(int plies) const {
  const Side colour = side_after(plies);
  if (is_over()) return {colour, colour};
  const Phase& now = phase();
  Turn turn{.actor = now.actor,
            .colour = colour,
            .step = now.step,
            .must_choose = now.stone == barred,
            .square = now.square,
            .offer_count = offer_count(),
            .most_offers = rule_->most_offers};
  for (std::size_t number = 0; number < choice_names.size(); ++number) {
    const auto kind = static_cast<ChoiceKind>(number);
    if (phase_after(now, kind) != barred) turn.choices.push_back(kind);
  }
  return turn;
}

std::optional<IllegalMove> OpeningLog::check(const Act& act, const Ruleset& rules) const {
  const Turn now = turn(stones());
  if (const OpeningChoice* const choice = choice_in(act)) {
    if (!now.allows(choice->kind)) return IllegalMove::no_such_choice;
    if (choice->kind == ChoiceKind::count && (choice->count < 1 || choice->count > now.most_offers))
      return IllegalMove::bad_count;
    if (choice->kind == ChoiceKind::offer && offer_like(choice->cell))
      return IllegalMove::repeated_offer;
    return std::nullopt;
  }
  const Cell cell = std::get<Cell>(act);
  if (now.must_choose) return IllegalMove::choice_needed;
  if (!now.is_in_square(cell, rules)) return IllegalMove::outside_square;
  if (now.step == Step::keep && std::ranges::count(offers(), cell) == 0)
    return IllegalMove::not_offered;
  return std::nullopt;
}

void OpeningLog::add(const Act& act) {
  const Phase& now = phase();
  Entry entry{act, &now, now.actor == opener(), opener(), stones(), now.stone};
  Side taken = now.actor;
  if (const OpeningChoice* const choice = choice_in(act)) {
    entry.phase = phase_after(now, choice->kind);
    if (choice->kind == ChoiceKind::swap) taken = other(side_after(stones()));
  } else {
    ++entry.stones;
    if (now.step == Step::choose) taken = side_after(stones());
  }
  if (taken != now.actor) entry.opener = other(entry.opener);
  log_.push_back(entry);
}

bool OpeningLog::may_skip_choices() const {
  return !is_over() && acts() == stones() && (phase().count != barred || phase().offer != barred);
}

void OpeningLog::skip_choices(Cell cell) {
  // Nobody has swapped, so the stone counts as its own colour's move.
  static constexpr Phase unrecorded{.step = Step::move};
  log_.push_back(
      {cell, &unrecorded, side_after(stones()) == Side::a, Side::a, stones() + 1, settled});
}

std::vector<OpeningChoice> OpeningLog::chosen() const {
  std::vector<OpeningChoice> choices;
  for (const Entry& entry : std::views::reverse(log_)) {
    if (const OpeningChoice* const choice = choice_in(entry.act)) {
      choices.push_back(*choice);
    } else if (!choices.empty() && entry.done_in->step == Step::choose) {
      // A reader takes any `stay` at the first point of choice, so one needs those before it too.
      const ChoiceKind next = choices.back().kind;
      if (next == ChoiceKind::stay || phase_after(*entry.done_in, next) != barred)
        choices.emplace_back(ChoiceKind::stay);
    }
  }
  std::ranges::reverse(choices);
  return choices;
}

std::optional<Cell> OpeningLog::offer_like(Cell cell) const {
  const std::vector<Cell> earlier = offers();
  if (earlier.empty()) return std::nullopt;
  std::vector<Cell> stones;
  for (const Entry& entry : log_) {
    if (choice_in(entry.act) == nullptr) stones.push_back(std::get<Cell>(entry.act));
  }
  const Symmetries symmetries(stones);
  for (const Cell offer : earlier) {
    if (symmetries.are_equivalent(offer, cell)) return offer;
  }
  return std::nullopt;
}

std::vector<Deed> OpeningLog::deeds() const {
  std::vector<Deed> deeds;
  deeds.reserve(log_.size());
  for (const Entry& entry : log_) deeds.push_back({entry.act, side_of(entry), entry.done_in->step});
  return deeds;
}

bool OpeningLog::has_acted(Side side, int set_plies) const {
  return std::ranges::any_of(log_, [&](const Entry& entry) {
    const bool was_set = std::holds_alternative<Cell>(entry.act) && entry.stones <= set_plies;
    return side_of(entry) == side && !was_set;
  });
}

int OpeningLog::neutral_plies() const {
  if (is_over()) {
    // Whoever takes a colour by playing it has made an ordinary move.
    const bool took_by_moving =
        !log_.empty() && !ends_with_choice() && log_.back().done_in->step == Step::choose;
    return stones() - (took_by_moving ? 1 : 0);
  }
  int count = stones();
  for (int next = phase_number(); next >= 0 && rule_->phases[next].step == Step::place;
       next = rule_->phases[next].stone) {
    ++count;
  }
  return count;
}

}  // namespace inarow
