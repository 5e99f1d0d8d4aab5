#include "server/model/tournament/lookahead.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace inarow::server {
namespace {

/// Drawing a round costs about the square of the vertices, and a little besides.
int draws_allowed(int vertices) {
  return std::min(4000, 20'000'000 / ((vertices + 24) * (vertices + 24)));
}

}  // namespace

Lookahead::Lookahead(Graph later, std::vector<bool> present, int rounds_left)
    : later_(std::move(later)),
      present_(std::move(present)),
      draws_left_(draws_allowed(static_cast<int>(later_.size()))) {
  const auto count = [](const auto& flags) {
    return static_cast<int>(std::ranges::count(flags, true));
  };
  int fewest = count(present_);
  for (std::size_t each = 0; each < later_.size(); ++each) {
    if (present_[each]) fewest = std::min(fewest, count(later_[each]));
  }
  // By Dirac's theorem there is a round as long as each has half of the others left to meet.
  if (2 * (fewest - rounds_left) < count(present_))
    rounds_left_ = std::min(rounds_left, fewest - 1);
}

void Lookahead::start_from(const Graph& now) {
  while (rounds_left_ > 0 && !search(now, draws_left_ / 2)) --rounds_left_;
}

bool Lookahead::narrow_to(const Graph& now) {
  if (rounds_left_ <= 0) return true;
  bool holds = !proven_.empty();
  for (std::size_t each = 0; each < proven_.size(); ++each) {
    holds = holds && (!present_[each] || now[each][proven_[each]]);
  }
  if (holds) now_ = now;
  return holds || search(now, std::min(draws_left_, rounds_left_ + std::min(draws_left_ / 8, 400)));
}

bool Lookahead::fix(int one, int another) {
  if (rounds_left_ > 0 && draws_left_ == 0) return proven_[one] == another;
  Graph now = now_;
  for (int each = 0; each < std::ssize(now); ++each) {
    if (each != another) now[one][each] = now[each][one] = false;
  }
  return narrow_to(now);
}

bool Lookahead::search(const Graph& now, int draws) {
  // Each has everybody's partner, or is still to be drawn. The first is this round.
  std::vector<std::vector<int>> rounds(rounds_left_ + 1);
  const auto pairs = std::ranges::count(present_, true) / 2;
  for (; draws > 0; --draws) {
    const auto gap = std::ranges::find_if(rounds, [](const auto& round) { return round.empty(); });
    if (gap == rounds.end()) {
      now_ = now;
      proven_ = rounds.front();
      return true;
    }
    Graph unused = gap == rounds.begin() ? now : later_;
    for (const std::vector<int>& round : rounds) {
      for (std::size_t each = 0; each < round.size(); ++each) {
        if (present_[each]) unused[each][round[each]] = false;
      }
    }
    --draws_left_;
    const Matching drawn(unused, present_, &random_);
    if (drawn.pairs() == pairs) {
      *gap = drawn.mates();
    } else if (gap == rounds.begin()) {
      // One that was taken back would fit again, so there never was such a round.
      return false;
    } else {
      for (auto count = 1 + random_() % 2; count > 0; --count)
        rounds[random_() % rounds.size()].clear();
    }
  }
  return false;
}

}  // namespace inarow::server
