#include "bot/coach/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace inarow {
namespace {

using search::Budget;

/// The fall in expected score from which an estimate calls a move a mistake.
constexpr double serious_fall = 0.3;

/// The part of the remaining time for `position`. What an easy position leaves is passed on.
double share_of_time(const Game& position, const Outlook& next) {
  // Twice the even share, so that the opening, where least can be proved, gets least.
  const double usual = 2.0 / (position.plies() + 2);
  // With gravity there are no estimates to save time for: it goes to the next proof within reach.
  return position.rules().gravity() && next.proven() ? std::max(usual, 0.75) : usual;
}

MoveReview judge(Analyst& analyst, const Game& position, Cell cell, const Outlook& after,
                 Budget& budget) {
  // A move that wins proves the position won, with no search.
  Advice advice{cell, after};
  if (after.value == Value::win) {
    ++advice.outlook.moves;
  } else {
    advice = analyst.advise(position, budget, search::Goal::value);
  }
  if (!advice.outlook.proven()) {
    // The later search saw further along the move played, so it has the better word on that move.
    const bool no_better = advice.move == cell || after.score > advice.outlook.score;
    if (no_better && advice.outlook.score) advice = {cell, {.score = after.score}};
    return {position.plies() + 1, cell, advice.outlook, after, {advice.move}};
  }
  MoveReview move{position.plies() + 1, cell, advice.outlook, after,
                  analyst.as_good(position, advice, budget)};
  const bool among_best = std::ranges::find(move.best, cell) != move.best.end();
  if (among_best && !after.proven()) move.after = move.before;
  if (!among_best && after.value == move.before.value) move.best.push_back(cell);
  return move;
}

std::string outlook_text(const Outlook& outlook) {
  if (outlook.proven()) return fmt::format("a proved {}", to_string(outlook.value));
  return outlook.score ? fmt::format("an estimated {:.0f}%", 100 * *outlook.score) : "unknown";
}

std::string heading(const MoveReview& move, const PastGame& past) {
  return fmt::format("{} ({}, {})", move.ply, past.name(move.mover()),
                     move_text(move.cell, past.game.rules()));
}

/// How the position after `move` stands for `side`.
Outlook outlook_after(const MoveReview& move, Side side) {
  return move.mover() == side ? move.after : move.after.for_opponent();
}

/// The side that is proved lost after `move`, if either is.
std::optional<Side> lost_after(const MoveReview& move) {
  for (const Side side : both_sides) {
    if (outlook_after(move, side).value == Value::loss) return side;
  }
  return std::nullopt;
}

/// By the result if there is one, else by the last position.
std::optional<Side> loser_of(const Review& review, const PastGame& past) {
  if (past.game.over() || !past.ending) return lost_after(review.back());
  for (const Side side : both_sides) {
    if (past.ending->result == win_for(other(side))) return side;
  }
  return std::nullopt;
}

/// The result is not what the last position promised, as after a resignation in a won game.
bool decided_off_the_board(const Review& review, const PastGame& past) {
  const MoveReview& last = review.back();
  const auto loser = loser_of(review, past);
  if (last.after.proven()) return lost_after(last) != loser;
  return loser && outlook_after(last, *loser).score >= 0.5;
}

/// The first sentence of the summary, for a game with a move at least.
std::string decision_text(const Review& review, const PastGame& past) {
  const auto loser = loser_of(review, past);
  if (decided_off_the_board(review, past)) {
    const auto lost = lost_after(review.back());
    const Side side = lost ? other(*lost) : *loser;
    return fmt::format("When the game ended, {} had {}.", past.name(side),
                       outlook_text(outlook_after(review.back(), side)));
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

std::string json_of(Cell cell) { return fmt::format("[{},{}]", cell.row, cell.col); }

}  // namespace

bool MoveReview::mistake() const {
  if (in_opening) return false;
  if (proven()) return after.value < before.value;
  return before.score && after.score && *before.score - *after.score >= serious_fall;
}

std::string_view MoveReview::sign() const {
  if (!mistake()) return "";
  return proven() ? "??" : "?";
}

Review review_game(const PastGame& past, const search::Limits& limits,
                   const std::function<void(const MoveReview&)>& on_move) {
  const Game& game = past.game;
  Budget budget(limits);
  Analyst analyst;
  Review review(game.moves().size());
  Game position = game;
  Outlook next = Outlook::of(search::Proof(game));
  if (!game.over() && game.plies() > 0) {
    Budget part = budget.share(share_of_time(game, next));
    next = analyst.advise(game, part, search::Goal::value).outlook;
  }
  for (int ply = game.plies(); ply >= 1; --ply) {
    if (limits.cancelled != nullptr && *limits.cancelled) return {};
    position.undo();
    Budget part = budget.share(share_of_time(position, next));
    MoveReview& move = review[ply - 1];
    move = judge(analyst, position, game.moves()[ply - 1], next.for_opponent(), part);
    move.in_opening = ply <= past.unjudged_plies();
    next = move.before;
    if (on_move) on_move(move);
  }
  return review;
}

std::string verdict_text(const MoveReview& move, const Ruleset& rules) {
  if (move.in_opening) {
    return fmt::format("is part of the opening. For that colour, the position is {}.",
                       outlook_text(move.after));
  }
  const std::string best = choice_text(move.best, rules);
  if (!move.proven()) {
    const std::string change =
        fmt::format("from {} to {}", outlook_text(move.before), outlook_text(move.after));
    if (move.mistake()) {
      return fmt::format("looks like a mistake, {}. Better: {}.", change, best);
    }
    if (move.before.score && move.after.score) return fmt::format("goes {}.", change);
    if (!move.after.score) return "could not be judged in the time.";
    return fmt::format("leads to {}; the other moves could not be judged.",
                       outlook_text(move.after));
  }
  if (move.mistake()) {
    return fmt::format("throws away the {}, and {}. Better: {}.", to_string(move.before.value),
                       move.after.value == Value::draw ? "only draws" : "loses", best);
  }
  if (move.after.value == Value::loss) return "changes nothing: the game is already lost.";
  if (move.after.value == Value::draw) return "holds the draw.";
  return move.after.moves == 0 ? "wins the game." : "keeps the win.";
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
  }
  lines.push_back(summary_text(review, past));
  return lines;
}

std::string to_json_line(const MoveReview& move) {
  std::string best;
  for (const Cell cell : move.best) best += (best.empty() ? "" : ",") + json_of(cell);
  std::string line = fmt::format(
      R"({{"ply":{},"cell":{},"before":"{}","after":"{}","proven":{},"best":[{}],"mistake":{})",
      move.ply, json_of(move.cell), to_string(move.before.value), to_string(move.after.value),
      move.proven(), best, move.mistake());
  if (!move.proven() && move.before.score && move.after.score) {
    line += fmt::format(R"(,"estimate":{{"before":{:.2f},"after":{:.2f}}})", *move.before.score,
                        *move.after.score);
  }
  return line + "}";
}

}  // namespace inarow
