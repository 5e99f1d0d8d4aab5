#include "bot/coach/review.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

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
/// From this fall on, the move that looks better is searched as closely as the one that was played.
constexpr double suspect_fall = 0.05;
constexpr int most_alternatives = 3;
constexpr std::size_t most_worst_moves = 3;

/// What is known of one position, for the side to move.
struct Finding {
  Outlook outlook;
  /// A move that keeps it.
  std::optional<Cell> move;
  /// What the search chose, which hindsight may have overruled in `move`.
  std::optional<Cell> searched;
};

class Reviewer {
 public:
  Reviewer(Analyst& analyst, const Game& game, int unjudged_plies)
      : analyst_(analyst),
        game_(game),
        unjudged_plies_(unjudged_plies),
        findings_(game.plies() + 1) {}

  void work_back(Budget& budget, const ReviewProgress& on_progress) {
    Game position = game_;
    findings_.back() = {Outlook::of(search::Proof(game_))};
    if (!game_.over()) {
      Budget part = budget.share(share_of_time(position));
      findings_.back() = search(position, part);
    }
    while (position.plies() > 0) {
      position.undo();
      findings_[position.plies()] = in_hindsight(position, budget);
      if (on_progress) on_progress(game_.plies() - position.plies());
    }
  }

  Review work_forward(Budget& budget) {
    Review review;
    for (Game position = game_.up_to(0); position.plies() < game_.plies();) {
      // Most moves need no time at all, and what they leave is passed on.
      Budget part = budget.share(std::min(1.0, 4.0 / (game_.plies() - position.plies() + 1)));
      MoveReview& move = review.emplace_back(judge(position, part));
      move.in_opening = move.ply <= unjudged_plies_;
      move.engines_choice =
          is_engines_choice(game_.up_to(move.ply - 1), move, findings_[move.ply - 1].searched);
    }
    return review;
  }

  /// Marks the moves that cost the loser most, if none of theirs is a clear mistake.
  void find_worst(Review& review, Side loser, Budget& budget) {
    std::vector<MoveReview*> own;
    for (MoveReview& move : std::views::reverse(review)) {
      if (move.mover() != loser || move.in_opening) continue;
      if (move.mistake()) return;
      own.push_back(&move);
    }
    std::vector<MoveReview*> worst = own;
    std::erase_if(worst, std::mem_fn(&MoveReview::proven));
    if (worst.empty()) return find_hastiest(own, budget);
    std::ranges::stable_sort(worst, std::greater{}, &MoveReview::fall);
    worst.resize(std::min(worst.size(), most_worst_moves));
    for (MoveReview* const move : worst) {
      if (move != worst.front() && 2 * move->fall() <= worst.front()->fall()) break;
      move->among_worst = true;
      std::erase(move->best, move->cell);
      if (move->before.proven() || (!move->best.empty() && move->fall() >= suspect_fall)) continue;
      const auto rival =
          alternative(game_.up_to(move->ply - 1), findings_[move->ply - 1].move, 0.1, budget);
      move->best.clear();
      if (rival && rival->outlook.score > move->after.score) move->best = {rival->move};
    }
  }

  /// The mistakes' lines come first, and the latest, whose proofs help with the others.
  void punish(Review& review, Budget& budget) {
    std::vector<MoveReview*> due;
    for (MoveReview& move : std::views::reverse(review)) {
      // A line knows nothing of an opening's rules, so none starts within one.
      if (move.ply < unjudged_plies_) break;
      if (move.mistake() || move.after.value == Value::loss) due.push_back(&move);
    }
    std::ranges::stable_partition(due, &MoveReview::mistake);
    for (auto left = static_cast<double>(due.size()); MoveReview* const move : due) {
      // Most lines are short, so one may take several times its share.
      Budget part = budget.share(std::min(1.0, 6 / (left-- + 5)));
      const Game position = game_.up_to(move->ply);
      const auto& [outlook, next, searched] = findings_[move->ply];
      if (outlook.proven()) {
        move->punishment = analyst_.play_out(position, outlook, next, part);
        move->to_the_end = ends_in_a_win(position, move->punishment);
      } else if (next) {
        move->punishment = analyst_.follow(position, {*next, outlook}, part).moves;
      }
    }
  }

 private:
  /// The part of the remaining time for `position`. What an easy position leaves is passed on.
  double share_of_time(const Game& position) const {
    // Twice the even share, so that the opening, where least can be proved, gets least.
    const double usual = 2.0 / (position.plies() + 3);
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
    const double share = share_of_time(position);
    Budget part = budget.share(share);
    Finding found = search(position, part);
    if (!found.outlook.proven() && !position.rules().gravity() &&
        found.outlook.score - reached.score >= suspect_fall) {
      const auto rival = alternative(position, found.move, share / 2, budget);
      found = {rival ? rival->outlook : found.outlook, rival ? rival->move : played,
               found.searched};
    }
    // The later search saw further along the move played, so it has the better word on that move.
    const bool no_better = found.move == played || reached.score > found.outlook.score;
    if (found.outlook.proven() || !no_better) return found;
    return {Outlook::estimated(reached.score), played, found.searched};
  }

  /// The best move but the one that was played, valued by a search of the position after it. That
  /// sees wins by threats that a search for the move does not, so a few may have to be tried. Each
  /// search gets `share` of the budget.
  std::optional<Advice> alternative(const Game& position, std::optional<Cell> move, double share,
                                    Budget& budget) {
    std::vector<Cell> tried{game_.moves()[position.plies()]};
    for (; std::ssize(tried) <= most_alternatives; tried.push_back(*move)) {
      if (!move || *move == tried.back()) {
        Budget part = budget.share(share);
        const std::vector<Advice> others = analyst_.estimate_moves(position, part, 1, tried);
        if (others.empty()) break;
        move = std::ranges::min(others, &Outlook::beats, &Advice::outlook).move;
      }
      const Game next = search::after(position, *move);
      Budget part = budget.share(share);
      Outlook reached = next.over() ? Outlook::of(search::Proof(next)) : search(next, part).outlook;
      reached.exact = false;
      // A draw by this move does not prove that no other wins.
      if (reached.value == Value::draw) return Advice{*move, Outlook::estimated(0.5)};
      if (reached.value != Value::win) return Advice{*move, reached.for_last_mover()};
    }
    return std::nullopt;
  }

  /// Where each move is proved to change nothing: the one that brought the loss nearest.
  void find_hastiest(const std::vector<MoveReview*>& own, Budget& budget) {
    MoveReview* hastiest = nullptr;
    MoveReview verdict;
    const auto haste = [](const MoveReview& move) { return move.before.plies - move.after.plies; };
    for (auto left = static_cast<double>(2 * own.size()); MoveReview* const move : own) {
      const auto advise = [&](const Game& position) {
        Budget part = budget.share(1 / left--);
        return position.over() ? Advice{{}, Outlook::of(search::Proof(position))}
                               : analyst_.advise(position, part, Goal::plies);
      };
      const Outlook after = advise(game_.up_to(move->ply)).outlook.for_opponent();
      const auto [stubborn, before] = advise(game_.up_to(move->ply - 1));
      const MoveReview hasty{.ply = move->ply,
                             .cell = move->cell,
                             .before = before,
                             .after = after,
                             .best = {stubborn},
                             .among_worst = true};
      if (before.value == Value::loss && after.value == Value::loss && stubborn != move->cell &&
          haste(hasty) > (hastiest != nullptr ? haste(verdict) : 1)) {
        hastiest = move;
        verdict = hasty;
      }
    }
    if (hastiest != nullptr) *hastiest = verdict;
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
  int unjudged_plies_;
  /// By the number of stones.
  std::vector<Finding> findings_;
};

}  // namespace

bool MoveReview::clear_mistake() const {
  if (in_opening) return false;
  if (proven()) return after.value < before.value;
  return fall() >= (after.value == Value::loss ? fair_chance : serious_fall);
}

Sureness MoveReview::sureness() const {
  if (among_worst) return Sureness::unsure;
  return proven() ? Sureness::proved : Sureness::likely;
}

Judgement MoveReview::judgement() const {
  using enum Judgement;
  if (in_opening) return opening;
  if (!proven()) return mistake() ? likely_mistake : likely_sound;
  if (after.value == Value::win) return after.plies == 0 ? wins : keeps_win;
  if (after.value == Value::draw) return mistake() ? win_to_draw : holds_draw;
  if (before.value == Value::loss) return already_lost;
  return before.value == Value::win ? win_to_loss : draw_to_loss;
}

std::optional<Side> MoveReview::lost_side() const {
  for (const Side side : both_sides) {
    if (outlook_for(side).value == Value::loss) return side;
  }
  return std::nullopt;
}

std::string_view MoveReview::sign() const {
  constexpr std::array signs{"??", "?", "?!"};
  return mistake() ? signs.at(static_cast<std::size_t>(sureness())) : "";
}

Review review_game(Analyst& analyst, const PastGame& past, Budget& budget,
                   const ReviewProgress& on_progress) {
  if (past.game.plies() == 0) return {};
  const Game stones = stones_of(past.game);
  Reviewer reviewer(analyst, stones, past.unjudged_plies());
  // The rest is for the better moves and the punishments, which the solver has in its tables.
  Budget backward = budget.share(stones.rules().gravity() ? 0.85 : 0.6);
  reviewer.work_back(backward, on_progress);
  Budget forward = budget.share(0.4);
  Review review = reviewer.work_forward(forward);
  if (const auto loser = loser_of(review, past)) {
    Budget part = budget.share(0.3);
    reviewer.find_worst(review, *loser, part);
  }
  reviewer.punish(review, budget);
  return review;
}

std::optional<Side> loser_of(const Review& review, const PastGame& past) {
  if (past.game.over() || !past.ending) return review.back().lost_side();
  for (const Side side : both_sides) {
    if (past.ending->result == win_for(other(side))) return side;
  }
  return std::nullopt;
}

int first_mistake(const Review& review, const PastGame& past) {
  int anybodys = 0;
  for (const MoveReview& move : review) {
    if (!move.mistake()) continue;
    if (move.mover() == loser_of(review, past)) return move.ply;
    if (anybodys == 0) anybodys = move.ply;
  }
  return anybodys;
}

}  // namespace inarow
