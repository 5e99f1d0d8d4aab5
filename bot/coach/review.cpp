#include "bot/coach/review.hpp"

#include <algorithm>

#include "bot/coach/engines_choice.hpp"
#include "bot/search/board/tactics.hpp"

namespace inarow {
namespace {

using search::Budget;
using search::Goal;

/// The fall in expected score from which an estimate calls a move a mistake.
constexpr double serious_fall = 0.3;
/// The same for a move that is proved to lose. With less hope, the others probably lose too.
constexpr double fair_chance = 0.1;
/// The rest is for the better moves and the punishments.
constexpr double backward_share = 0.85;

/// What is known of one position, for the side to move.
struct Finding {
  Outlook outlook;
  /// A move that keeps it.
  std::optional<Cell> move;
  /// What the search chose, which hindsight may have overruled in `move`.
  std::optional<Cell> searched;
};

/// Reviews the moves of a game from `first_ply` on, which counts from 0.
class Reviewer {
 public:
  Reviewer(Analyst& analyst, const Game& game, int first_ply)
      : analyst_(analyst), game_(game), first_ply_(first_ply), findings_(game.plies() + 1) {}

  void work_back(Budget& budget, const ReviewProgress& on_progress) {
    Game position = game_;
    findings_.back() = {Outlook::of(search::Proof(game_))};
    if (!game_.over()) {
      Budget part = budget.share(share_of_time(position));
      findings_.back() = search(position, part);
    }
    while (position.plies() > first_ply_) {
      position.undo();
      Budget part = budget.share(share_of_time(position));
      findings_[position.plies()] = in_hindsight(position, part);
      if (on_progress) on_progress(game_.plies() - position.plies());
    }
  }

  Review work_forward(Budget& budget, int unjudged_plies) {
    Review review;
    for (Game position = game_.up_to(first_ply_); position.plies() < game_.plies();) {
      // Most moves need no time at all, and what they leave is passed on.
      Budget part = budget.share(std::min(1.0, 4.0 / (game_.plies() - position.plies() + 1)));
      MoveReview& move = review.emplace_back(judge(position, part));
      move.in_opening = move.ply <= unjudged_plies;
      move.engines_choice =
          is_engines_choice(game_.up_to(move.ply - 1), move, findings_[move.ply - 1].searched);
      if (move.mistake() && !position.over()) {
        move.punishment = analyst_.best_line(position, part).moves;
      }
    }
    return review;
  }

 private:
  /// The part of the remaining time for `position`. What an easy position leaves is passed on.
  double share_of_time(const Game& position) const {
    // Twice the even share, so that the opening, where least can be proved, gets least.
    const double usual = 2.0 / (position.plies() - first_ply_ + 3);
    // With gravity estimates are worth little: the time goes to the next proof within reach.
    const bool within_reach =
        position.plies() == game_.plies() || findings_[position.plies() + 1].outlook.proven();
    return position.rules().gravity() && within_reach ? std::max(usual, 0.75) : usual;
  }

  Finding search(const Game& position, Budget& budget) {
    const Advice advice = analyst_.advise(position, budget, Goal::value);
    return {advice.outlook, advice.move, advice.move};
  }

  /// A position is at least as good as the move that was played in it.
  Finding in_hindsight(const Game& position, Budget& budget) {
    const Cell played = game_.moves()[position.plies()];
    Outlook reached = findings_[position.plies() + 1].outlook.for_last_mover();
    reached.exact = false;
    if (reached.value == Value::win) return {reached, played};
    const Finding found = search(position, budget);
    // The later search saw further along the move played, so it has the better word on that move.
    const bool no_better = found.move == played || reached.score > found.outlook.score;
    if (found.outlook.proven() || !no_better) return found;
    return {Outlook::estimated(reached.score), played, found.searched};
  }

  /// Plays the game's next move on `position`.
  MoveReview judge(Game& position, Budget& budget) {
    const int ply = position.plies();
    const Cell played = game_.moves()[ply];
    const Finding& before = findings_[ply];
    std::vector<Cell> best;
    if (before.move) best = {*before.move};
    if (before.move && before.outlook.proven()) {
      Budget part = budget.share(0.4);
      best = analyst_.as_good(position, {*before.move, before.outlook}, part);
    }
    const bool among_best = std::ranges::count(best, played) > 0;
    position.play_as_recorded(played).value();
    if (before.outlook.proven()) carry_forward(before, among_best, position, budget);
    const Outlook after = findings_[ply + 1].outlook.for_opponent();
    if (!among_best && after.proven() && after.value == before.outlook.value)
      best.push_back(played);
    return {ply + 1, played, before.outlook, after, best};
  }

  /// What the proof of the position before says of `position`, whose last move may have kept it.
  void carry_forward(const Finding& before, bool kept, const Game& position, Budget& budget) {
    Finding& next = findings_[position.plies()];
    if (next.outlook.proven()) return;
    // The tables now hold the earlier proof, which may well cover this position.
    Budget part = budget.share(0.5);
    if (const Finding again = search(position, part); again.outlook.proven()) {
      next = again;
    } else if (kept) {
      const Value value = before.outlook.for_opponent().value;
      const bool as_soon = value == Value::win || before.move == position.moves().back();
      next.outlook =
          Outlook::proved(value, as_soon ? before.outlook.plies - 1 : search::free_cells(position));
      if (value != Value::loss) next.move.reset();
    } else if (before.outlook.value == Value::draw) {
      next.outlook.score = std::max(next.outlook.score, 0.5);
    }
  }

  Analyst& analyst_;
  const Game& game_;
  int first_ply_;
  /// By the number of stones.
  std::vector<Finding> findings_;
};

Review review_from(Analyst& analyst, const PastGame& past, int first_ply, Budget& budget,
                   const ReviewProgress& on_progress) {
  if (past.game.plies() == 0) return {};
  const Game stones = stones_of(past.game);
  Reviewer reviewer(analyst, stones, first_ply);
  Budget backward = budget.share(backward_share);
  reviewer.work_back(backward, on_progress);
  return reviewer.work_forward(budget, past.unjudged_plies());
}

}  // namespace

bool MoveReview::mistake() const {
  if (in_opening) return false;
  if (proven()) return after.value < before.value;
  return before.score - after.score >= (after.value == Value::loss ? fair_chance : serious_fall);
}

Judgement MoveReview::judgement() const {
  using enum Judgement;
  if (in_opening) return opening;
  if (!proven()) return mistake() ? likely_mistake : likely_sound;
  if (after.value == Value::win) return after.plies == 0 ? wins : keeps_win;
  if (after.value == Value::draw) return mistake() ? win_to_draw : holds_draw;
  if (!mistake()) return already_lost;
  return before.value == Value::win ? win_to_loss : draw_to_loss;
}

std::string_view MoveReview::sign() const {
  if (!mistake()) return "";
  return proven() ? "??" : "?";
}

Review review_game(Analyst& analyst, const PastGame& past, Budget& budget,
                   const ReviewProgress& on_progress) {
  return review_from(analyst, past, 0, budget, on_progress);
}

MoveReview review_move(Analyst& analyst, const Game& game, Cell cell, Budget& budget) {
  return review_from(analyst, {search::after(game, cell)}, game.plies(), budget, {}).front();
}

}  // namespace inarow
