#pragma once

#include "bot/search/levels/factory.hpp"

namespace inarow::test {

/// Plays `game` to its end, with `a` as the opener. Throws if a player's move is illegal.
inline Game play_out(Game game, search::Player& a, search::Player& b,
                     const search::Limits& limits) {
  while (!game.over()) game.act((game.actor() == game.opener() ? a : b).act(game, limits)).value();
  return game;
}

struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  double score() const { return (wins + draws / 2.0) / (wins + draws + losses); }

  void add(const Game& finished, Side side) {
    const Result result = finished.ending().value().result;
    if (finished.opener() == Side::b) side = other(side);
    ++(result == Result::draw ? draws : result == win_for(side) ? wins : losses);
  }
};

/// How `ours` does against `theirs` from the empty board, with the sides swapped after each game.
inline Tally duel(const Ruleset& rules, search::Player& ours, search::Player& theirs, int games,
                  const search::Limits& limits) {
  Tally tally;
  for (int i = 0; i < games; ++i) {
    const Side side = side_after(i);
    tally.add(side == Side::a ? play_out(Game(rules), ours, theirs, limits)
                              : play_out(Game(rules), theirs, ours, limits),
              side);
  }
  return tally;
}

inline Tally duel(const Ruleset& rules, search::Level level, search::Level rival, int games,
                  const search::Limits& limits) {
  return duel(rules, *search::make_player({.level = level, .seed = 1}),
              *search::make_player({.level = rival, .seed = 2}), games, limits);
}

}  // namespace inarow::test
