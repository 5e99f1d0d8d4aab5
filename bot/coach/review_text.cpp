#include "bot/coach/review_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "common/rules/notation.hpp"
#include "common/text/json.hpp"

namespace inarow {
namespace {

std::string heading(const MoveReview& move, const PastGame& past) {
  return fmt::format("{} ({}, {})", move.ply, past.name(move.mover()),
                     move_text(move.cell, past.game.rules()));
}

/// The side that is proved lost after `move`, if either is.
std::optional<Side> lost_after(const MoveReview& move) {
  for (const Side side : both_sides) {
    if (move.outlook_for(side).value == Value::loss) return side;
  }
  return std::nullopt;
}

/// The result is not what the last position promised, as after a resignation in a won game.
bool decided_off_the_board(const Review& review, const PastGame& past) {
  const MoveReview& last = review.back();
  const auto loser = loser_of(review, past);
  if (last.after.proven()) return lost_after(last) != loser;
  return loser && last.outlook_for(*loser).score >= 0.5;
}

/// The first sentence of the summary, for a game with a move at least.
std::string decision_text(const Review& review, const PastGame& past) {
  const auto loser = loser_of(review, past);
  if (decided_off_the_board(review, past)) {
    const auto lost = lost_after(review.back());
    const Side side = lost ? other(*lost) : *loser;
    return fmt::format("When the game ended, {} had {}.", past.name(side),
                       outlook_text(review.back().outlook_for(side)));
  }
  if (const MoveReview* const move = decisive_mistake(review, past)) {
    return fmt::format("Move {} {}{}.", heading(*move, past), move->proven() ? "" : "probably ",
                       loser ? "lost the game" : "let the last win slip");
  }
  const auto first_lost = std::ranges::find_if(
      review, [&](const MoveReview& move) { return loser && lost_after(move) == loser; });
  if (first_lost == review.end()) return "No move is found to have decided the game.";
  if (first_lost->in_opening &&
      lost_after(review[std::min<std::size_t>(past.unjudged_plies(), review.size()) - 1]) ==
          loser) {
    return past.name(*loser) + " came out of the opening lost.";
  }
  if (std::ranges::all_of(review, &MoveReview::proven)) {
    return past.name(*loser) + " never had a move that held.";
  }
  return fmt::format("{} was lost by move {} at the latest.", past.name(*loser), first_lost->ply);
}

std::string cells_json(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += fmt::format("{}[{},{}]", text.empty() ? "" : ",", cell.row, cell.col);
  }
  return text;
}

std::string name_json(const std::string& text) {
  return text.empty() ? "null" : json_line(nlohmann::json(text));
}

}  // namespace

std::string verdict_text(const MoveReview& move, const Ruleset& rules) {
  if (move.in_opening) {
    return fmt::format("is part of the opening. For that colour, the position is {}.",
                       outlook_text(move.after));
  }
  const std::string better =
      move.best.empty() ? "" : fmt::format(" Better: {}.", choice_text(move.best, rules));
  if (!move.proven()) {
    const std::string change =
        fmt::format("from {} to {}.", outlook_text(move.before), outlook_text(move.after));
    return move.mistake() ? "looks like a mistake, " + change + better : "goes " + change;
  }
  if (move.mistake()) {
    return fmt::format("throws away the {}, and {}.{}", to_string(move.before.value),
                       move.after.value == Value::draw ? "only draws" : "loses", better);
  }
  if (move.after.value == Value::loss) return "changes nothing: the game is already lost.";
  if (move.after.value == Value::draw) return "holds the draw.";
  return move.after.plies == 0 ? "wins the game." : "keeps the win.";
}

std::string punishment_text(const MoveReview& move, const Ruleset& rules) {
  if (move.punishment.empty()) return {};
  const char opponent = mark_of(other(move.mover()));
  if (move.after.value == Value::draw) {
    return fmt::format("{} holds with {}.", opponent, move_text(move.punishment.front(), rules));
  }
  return fmt::format("{} {} {}{}.", opponent, move.after.proven() ? "wins by" : "may answer",
                     !rules.gravity()             ? ""
                     : move.punishment.size() > 1 ? "columns "
                                                  : "column ",
                     line_text(move.punishment, rules));
}

std::optional<Side> loser_of(const Review& review, const PastGame& past) {
  if (past.game.over() || !past.ending) return lost_after(review.back());
  for (const Side side : both_sides) {
    if (past.ending->result == win_for(other(side))) return side;
  }
  return std::nullopt;
}

const MoveReview* decisive_mistake(const Review& review, const PastGame& past) {
  if (review.empty() || decided_off_the_board(review, past)) return nullptr;
  const auto loser = loser_of(review, past);
  for (const MoveReview& move : std::views::reverse(review)) {
    if (!loser) {
      if (move.mistake() && move.before.value == Value::win) return &move;
    } else if (move.after.proven() && lost_after(move) != loser) {
      // Whatever went wrong before this was made good.
      return nullptr;
    } else if (move.mistake() && move.mover() == loser) {
      return &move;
    }
  }
  return nullptr;
}

std::string summary_text(const Review& review, const PastGame& past) {
  if (review.empty()) return "There are no moves to review.";
  const auto proved = std::ranges::count_if(review, &MoveReview::proven);
  const std::string decision = decision_text(review, past);
  if (proved == std::ssize(review)) return decision + " Every verdict is proved.";
  return fmt::format("{} {} of {} verdicts are proved.", decision, proved, review.size());
}

std::vector<std::string> report(const Review& review, const PastGame& past) {
  std::vector<std::string> lines;
  for (const MoveReview& move : review) {
    if (!move.mistake()) continue;
    lines.push_back(
        fmt::format("Move {} {}", heading(move, past), verdict_text(move, past.game.rules())));
    if (!move.punishment.empty()) lines.back() += " " + punishment_text(move, past.game.rules());
  }
  lines.push_back(summary_text(review, past));
  return lines;
}

std::string to_json_line(const MoveReview& move, const PastGame& past) {
  std::string line = fmt::format(
      R"({{"ply":{},"cell":{},"before":"{}","after":"{}","proven":{},"best":[{}],"mistake":{})",
      move.ply, cells_json({move.cell}), to_string(move.before.value), to_string(move.after.value),
      move.proven(), cells_json(move.best), move.mistake());
  if (!move.proven()) {
    line += fmt::format(R"(,"estimate":{{"before":{:.2f},"after":{:.2f}}})", move.before.score,
                        move.after.score);
  }
  if (move.mistake()) line += fmt::format(R"(,"punishment":[{}])", cells_json(move.punishment));
  return line + fmt::format(R"(,"id":{},"player":{},"opening":{}}})", name_json(past.id),
                            name_json(past.players[past.game.placer(move.ply - 1)]),
                            move.in_opening);
}

}  // namespace inarow
