#include "client/study/exercises.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "bot/coach/puzzles.hpp"
#include "client/history/local_games.hpp"
#include "client/home/choices.hpp"
#include "common/identity/name.hpp"

namespace inarow::client {
namespace {

constexpr std::size_t games_searched = 10;

struct OwnGame {
  PastGame past;
  Side side;
};

/// A game on the user's own server does not say whose it is. It is theirs against the computer, and
/// otherwise if it is in their name.
bool is_own_side(const v1::Game& game, Side side) {
  if (const auto known = wire::read(game.your_side())) return known == side;
  const BySide<v1::Player> players{game.a().player(), game.b().player()};
  return !players[side].bot() &&
         (players[other(side)].bot() || players[side].name() == login_name());
}

/// The latest first.
std::deque<OwnGame> latest_games(const Ruleset& rules) {
  std::deque<OwnGame> games;
  for_each_own_game([&](const v1::Game& game) {
    if (wire::read(game.settings().ruleset()).value().without_opening() != rules) return;
    for (const Side side : both_sides) {
      if (is_own_side(game, side)) games.push_front({past_game(game).value(), side});
    }
    if (games.size() > games_searched) games.pop_back();
  });
  return games;
}

Exercise exercise_of(const Puzzle& puzzle, std::string title) {
  return {.game = puzzle.game,
          .title = std::move(title),
          .task = fmt::format("{} to play, and win in {}.", mark_of(puzzle.game.to_move()),
                              moves_text(puzzle.moves)),
          .solution = puzzle.line};
}

void add_missed_wins(const OwnGame& own, Analyst& analyst, search::Budget& budget, Exercises& all) {
  for (const Puzzle& puzzle : missed_wins(analyst, own.past, own.side, budget)) {
    const std::string key = fmt::format("missed {} {}", own.past.id, puzzle.game.plies());
    if (!recall(key).empty()) continue;
    all.push_back(
        exercise_of(puzzle, "A win that you missed against " + own.past.name(other(own.side))));
    all.back().progress = {key, "done"};
  }
}

}  // namespace

void Exercise::apply(Cell cell, const Attempt& attempt) {
  if (!attempt.right) return;
  game.play(cell).value();
  if (attempt.reply) game.play(*attempt.reply).value();
  solution.clear();
  solved = attempt.solved;
  if (solved) put_away();
}

void Exercise::put_away() const {
  if (!progress.first.empty()) remember(progress.first, progress.second);
}

ExerciseMaker puzzles_of(const Ruleset& rules) {
  const std::vector<Puzzle> shipped = puzzles_for(rules);
  const std::deque<OwnGame> games = latest_games(rules.without_opening());
  if (shipped.empty() && games.empty()) {
    throw std::runtime_error(fmt::format(
        "there are no puzzles for {}: they come with the presets, and from your own games",
        rules.name()));
  }
  return [shipped, games, key = "puzzles " + rules.without_opening().name()](
             Analyst& analyst, search::Budget& budget) {
    Exercises all;
    for (const OwnGame& own : games) add_missed_wins(own, analyst, budget, all);
    // After the last they start anew.
    const int done = to_int(recall(key)).value_or(0);
    for (int i = done > 0 && done < std::ssize(shipped) ? done : 0; i < std::ssize(shipped); ++i) {
      all.push_back(exercise_of(shipped[i], fmt::format("Puzzle {} of {}", i + 1, shipped.size())));
      all.back().progress = {key, std::to_string(i + 1)};
    }
    return all;
  };
}

Exercises mistakes_of(const Review& review, const PastGame& past, int ply) {
  const Game stones = stones_of(past.game);
  Exercises all;
  std::ptrdiff_t earlier = 0;
  for (const MoveReview& move : review) {
    if (!move.mistake()) continue;
    earlier += move.ply < ply ? 1 : 0;
    all.push_back(
        {.game = stones.up_to(move.ply - 1),
         .aim = Aim::mend,
         .title = fmt::format("Move {} again", move.ply),
         .task = fmt::format("{} played {}. Find a better move for {}.", past.name(move.mover()),
                             move_text(move.cell, stones.rules()), mark_of(move.mover())),
         .finding = move});
    if (!move.best.empty()) all.back().solution = {move.best.front()};
  }
  std::ranges::rotate(all, all.begin() + earlier);
  return all;
}

}  // namespace inarow::client
