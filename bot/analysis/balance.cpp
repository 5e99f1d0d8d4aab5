#include "bot/analysis/balance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bot/search/levels/opening_judge.hpp"

namespace inarow {
namespace {

constexpr std::uint64_t nodes_for_a_proof = 3'000'000;
constexpr int failures_for_a_proof = 4;

struct Sieve {
  std::uint64_t nodes;
  /// How far X's expected score may be from a half.
  double slack;
};

/// Most openings are lopsided, and a glance shows it.
constexpr std::array<Sieve, 3> sieves{{{300, 0.25}, {4000, 0.15}, {30'000, 0.1}}};

}  // namespace

Balance::Balance() : judge_(std::make_unique<search::OpeningJudge>()) {}

Balance::~Balance() = default;

bool Balance::is_even(const Game& game) {
  if (patience_ == 0 || !Analyst::solvable(game)) return seems_even(game);
  search::Budget budget({.nodes = nodes_for_a_proof});
  const Outlook outlook = analyst_.solve(stones_of(game), budget, search::Goal::value).outlook;
  patience_ += outlook.proven() ? failures_for_a_proof : -1;
  if (outlook.value == Value::draw) ++proved_draws_;
  return outlook.value == Value::draw;
}

bool Balance::seems_even(const Game& game) {
  return std::ranges::all_of(sieves, [&](const Sieve& sieve) {
    search::Budget budget({.nodes = sieve.nodes});
    return std::abs(judge_->x_score(game, budget) - 0.5) <= sieve.slack;
  });
}

}  // namespace inarow
