#include "bot/search/solver/score.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace inarow::search {

std::string_view to_string(Value value) {
  constexpr std::array<std::string_view, 4> names{"loss", "draw", "win", "unknown"};
  return names[static_cast<std::size_t>(value)];
}

Proof::Proof(const Game& game)
    : free_cells_(free_cells(game)),
      lower_(-win_in(2, free_cells_)),
      upper_(win_in(1, free_cells_)) {
  const auto ending = game.ending();
  if (!ending) return;
  // The side to move has won if the last stone was a foul.
  const Score won = ending->result == Result::draw ? 0 : win_in(0, free_cells_);
  lower_ = upper_ = ending->result == win_for(game.to_move()) ? won : -won;
}

void Proof::at_least(Score score) { lower_ = std::max(lower_, round_up(score)); }

void Proof::at_most(Score score) {
  while (!possible(score)) --score;
  upper_ = std::min(upper_, score);
}

Proof Proof::for_last_mover() const {
  Proof before = *this;
  before.free_cells_ = free_cells_ + 1;
  before.lower_ = -upper_;
  before.upper_ = -lower_;
  return before;
}

Value Proof::value() const {
  return value_of(lower_) == value_of(upper_) ? value_of(lower_) : Value::unknown;
}

std::optional<int> Proof::plies() const {
  return exact() ? std::optional(most_plies()) : std::nullopt;
}

int Proof::most_plies() const {
  const Score slowest = std::max(lower_, -upper_);
  return slowest > 0 ? free_cells_ + 1 - slowest : free_cells_;
}

Score Proof::round_up(Score score) const {
  while (!possible(score)) ++score;
  return score;
}

bool Proof::possible(Score score) const {
  const bool movers_ply = (free_cells_ - std::abs(score)) % 2 == 0;
  return score == 0 || movers_ply == (score > 0);
}

}  // namespace inarow::search
