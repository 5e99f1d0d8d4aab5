#include "bot/analysis/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/rules/notation.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow {
namespace {

using search::Budget;

constexpr std::uint64_t first_round_nodes = 1500;
constexpr std::uint64_t round_growth = 3;
/// With gravity the solver is this much faster than the search by estimate, and likelier to finish.
constexpr std::uint64_t solver_favour = 100;
/// What is not for the search is for following the last round's lines.
constexpr double search_share = 0.9;

/// The moves on the bare board that a survey of `game` does not list. None wins at once.
std::vector<Cell> unlisted_moves(const Game& game) {
  std::vector<Cell> cells = stones_of(game).legal_moves();
  std::vector<Cell> unlisted;
  const Turn turn = game.turn();
  if (!turn.must_choose && !turn.allows(ChoiceKind::offer)) {
    const auto barred = std::ranges::partition(cells, [&](Cell cell) { return !game.check(cell); });
    unlisted.assign(barred.begin(), barred.end());
    cells.erase(barred.begin(), barred.end());
  }
  if (!game.rules().is_standard_renju() || game.plies() != 4) return unlisted;
  // Equivalence ignores the edges, so the one with the most room speaks for the others.
  const Cell centre = game.rules().centre();
  std::ranges::stable_sort(cells, {}, [centre](Cell cell) {
    return std::hypot(cell.row - centre.row, cell.col - centre.col);
  });
  for (const std::vector<Cell>& group : Symmetries(game.moves()).grouped(cells))
    unlisted.insert(unlisted.end(), group.begin() + 1, group.end());
  return unlisted;
}

class Surveyor {
 public:
  Surveyor(Analyst& analyst, const Game& game, int count)
      : analyst_(analyst),
        game_(stones_of(game)),
        count_(count),
        unlisted_(unlisted_moves(game)),
        legal_(game_.legal_moves().size() - unlisted_.size()) {}

  /// One round, with `nodes` for each line.
  void deepen(std::uint64_t nodes, Budget& budget) {
    const bool solvable = Analyst::solvable(game_);
    if (solvable || nodes == first_round_nodes) {
      Budget part = budget.at_most(nodes * (game_.rules().gravity() ? solver_favour : count_));
      for (const Advice& each : analyst_.prove_moves(game_, part, search::Goal::plies)) note(each);
    }
    std::vector<Cell> left_out = unlisted_;
    int wanted = count_;
    for (const auto& [cell, outlook] : proved_) {
      left_out.push_back(cell);
      if (outlook.value == Value::win) --wanted;
    }
    Budget part = budget.at_most(nodes * count_);
    std::vector<Advice> found = analyst_.estimate_moves(game_, part, wanted, left_out);
    for (const Advice& each : found) note(each);
    // A round that the clock cut short may know less than the one before.
    const auto is_proven = [](const Advice& each) { return each.outlook.proven(); };
    if (part.spent() >= estimated_with_ || std::ranges::all_of(found, is_proven)) {
      estimates_ = std::move(found);
      estimated_with_ = part.spent();
    }
    std::erase_if(estimates_, [this](const Advice& each) { return proved_.contains(each.move); });
    const auto is_exact = [](const auto& each) { return each.second.exact; };
    settled_ = solvable ? proved_.size() == legal_ && std::ranges::all_of(proved_, is_exact)
                        : estimates_.empty();
  }

  bool settled() const { return settled_; }

  Survey survey(Budget& budget) {
    std::vector<Advice> ranked = estimates_;
    for (const auto& [cell, outlook] : proved_) ranked.push_back({cell, outlook});
    std::ranges::stable_sort(ranked, &Outlook::beats, &Advice::outlook);
    Survey survey{.settled = settled_};
    for (int left = count_; const Advice& each : ranked) {
      if (left > 0) {
        Budget part = budget.share(1.0 / left--);
        survey.lines.push_back(line_of(each, part));
        if (each.outlook.proven() && !whole_.contains(each.move)) survey.settled = false;
      } else {
        survey.lines.push_back({{each.move}, each.outlook});
      }
    }
    return survey;
  }

 private:
  ValuedLine line_of(const Advice& advice, Budget& budget) {
    if (const auto kept = whole_.find(advice.move); kept != whole_.end()) {
      return {kept->second, advice.outlook};
    }
    ValuedLine line = analyst_.follow(game_, advice, budget);
    Game end = game_;
    for (const Cell cell : line.moves) end.play(cell).value();
    if (advice.outlook.proven() && end.over()) whole_[advice.move] = line.moves;
    return line;
  }

  void note(const Advice& advice) {
    if (!advice.outlook.proven() || std::ranges::count(unlisted_, advice.move) > 0) return;
    Outlook& known = proved_.try_emplace(advice.move, advice.outlook).first->second;
    if ((known.exact || !advice.outlook.exact) && advice.outlook.plies >= known.plies) return;
    known = advice.outlook;
    whole_.erase(advice.move);
  }

  Analyst& analyst_;
  Game game_;
  int count_;
  std::vector<Cell> unlisted_;
  std::size_t legal_;
  std::map<Cell, Outlook> proved_;
  /// The lines of those that have been followed to the end of the game.
  std::map<Cell, std::vector<Cell>> whole_;
  std::vector<Advice> estimates_;
  std::uint64_t estimated_with_ = 0;
  bool settled_ = false;
};

}  // namespace

Survey survey_of(Analyst& analyst, const Game& game, int count, Budget& budget,
                 const std::function<void(const Survey&)>& on_deeper) {
  Surveyor surveyor(analyst, game, count);
  Budget for_search = budget.share(search_share);
  for (std::uint64_t nodes = first_round_nodes;; nodes *= round_growth) {
    surveyor.deepen(nodes, for_search);
    if (surveyor.settled() || for_search.exhausted()) return surveyor.survey(budget);
    // Even if nobody hears of it, since the last round has little time for long proved lines.
    Budget brief = for_search.at_most(nodes * count * count);
    const Survey round = surveyor.survey(brief);
    if (on_deeper) on_deeper(round);
  }
}

std::string estimates_text(const Survey& survey, const Ruleset& rules) {
  std::string text;
  for (const auto& [moves, outlook] : survey.lines) {
    if (outlook.proven()) continue;
    text += fmt::format("{}{} {}", text.empty() ? "Estimates, not proofs: " : ", ",
                        move_name(moves.front(), rules), value_text(outlook));
  }
  return text.empty() ? text : text + ".";
}

std::string survey_line_text(const ValuedLine& line, const Ruleset& rules) {
  std::string text = fmt::format("{:<7}", value_text(line.outlook));
  for (const Cell cell : line.moves) text += " " + move_name(cell, rules);
  return text;
}

}  // namespace inarow
