#include "bot/search/lines/engine.hpp"

#include <algorithm>

namespace inarow::search::lines {
namespace {

/// A table in proportion to the search, so that clearing it takes about a fiftieth of the time.
std::size_t table_bytes(const Limits& limits, std::size_t most) {
  constexpr std::uint64_t bytes_a_node = 32;
  constexpr std::uint64_t nodes_a_millisecond = 1500;
  std::uint64_t nodes = std::min<std::uint64_t>(limits.nodes.value_or(most), most);
  if (limits.time) {
    const auto milliseconds = std::clamp<std::int64_t>(limits.time->count(), 1, 1'000'000'000);
    nodes = std::min(nodes, milliseconds * nodes_a_millisecond);
  }
  return std::min<std::uint64_t>(nodes * bytes_a_node, most);
}

Score with_bonus(Score score, Score bonus) { return is_decided(score) ? score : score + bonus; }

}  // namespace

Engine::Engine(const Ruleset& rules, const Settings& settings, std::size_t memory_bytes)
    : settings_(settings), memory_bytes_(memory_bytes), position_(rules) {}

Engine::Choice Engine::think(const Game& game, Meter& meter, std::mt19937_64& random,
                             std::span<const Cell> left_out) {
  position_.follow(game);
  left_out_ = {};
  for (const Cell cell : left_out) left_out_.insert(position_.geometry().spot(cell));
  moves_ = root_moves(game, position_, settings_, random, left_out_);
  const auto evident = left_out.empty() ? evident_score(position_, 0) : std::nullopt;
  score_ = evident.value_or(evaluator_.estimate());
  if (!evident && (moves_.size() > 1 || settings_.rigorous)) {
    table_.reserve(table_bytes(meter.limits(), memory_bytes_));
    table_.age();
    // Picking up where the last search left off means that a win, once found, is not let go.
    const auto known = table_.find(position_.key(), 0);
    if (known && known->move != no_spot && known->bound != Bound::upper) {
      adopt(known->move, is_win(known->score) ? known->score : score_);
    }
    deepen(meter);
  }
  // If time ran out just as the favourite was refuted, any move not yet refuted is a better try.
  const auto hope = std::ranges::find(moves_, false, &RootMove::loses);
  if (hope != moves_.end() && hope != moves_.begin()) {
    promote(hope - moves_.begin(), std::max(score_, -max_estimate));
  }
  return {position_.geometry().cell(moves_.front().spot), score_};
}

std::optional<Cell> Engine::remembered_move(const Game& game) {
  position_.follow(game);
  const auto known = table_.find(position_.key(), 0);
  if (!known || known->move == no_spot) return std::nullopt;
  return position_.geometry().cell(known->move);
}

void Engine::deepen(Meter& meter) {
  Search search(position_, evaluator_, table_, meter, settings_);
  const int free_spots = rules().cells() - position_.plies();
  // Reductions make a search shallower than its depth, so it needs more to reach the last spot.
  const int deepest = settings_.max_depth / one_ply;
  const int last = std::min({deepest, meter.limits().depth.value_or(deepest), 3 * free_spots});
  for (int plies = 1; plies <= last && !meter.exhausted(); ++plies) {
    search_around_score(search, meter, plies * one_ply);
    if (!is_decided(score_)) look_for_threats(meter, plies);
    // The last three plies of a forced end are evident, so by now any faster one has been seen.
    if (is_decided(score_) && (!settings_.polish || plies + 3 >= plies_to_end(score_))) return;
  }
}

void Engine::look_for_threats(Meter& meter, int plies) {
  ThreatSearch threats(position_, meter);
  if (const auto win = threats.find(plies / 2, plies * settings_.root_threat_nodes)) {
    adopt(win->move, win_in(win->plies));
  }
}

void Engine::adopt(Spot move, Score score) {
  if (left_out_.contains(move)) return;
  auto found = std::ranges::find(moves_, move, &RootMove::spot);
  if (found == moves_.end()) found = moves_.insert(found, {move});
  promote(found - moves_.begin(), score);
}

/// Searches a narrow window around the last score, which is faster, and widens it on a miss.
void Engine::search_around_score(Search& search, const Meter& meter, Depth depth) {
  if (is_win(score_)) {
    search_moves(search, meter, {score_, infinite_score}, depth);
    return;
  }
  Score margin = 40;
  Window window;
  if (depth > 3 * one_ply && !is_loss(score_)) window = {score_ - margin, score_ + margin};
  while (true) {
    const Score score = search_moves(search, meter, window, depth);
    if (meter.exhausted() || is_win(score_)) return;
    margin *= 2;
    if (score <= window.alpha) {
      window.alpha = score - margin > -max_estimate ? score - margin : -infinite_score;
    } else if (score >= window.beta) {
      window.beta = score + margin < max_estimate ? score + margin : infinite_score;
    } else {
      return;
    }
  }
}

Score Engine::search_moves(Search& search, const Meter& meter, Window window, Depth depth) {
  const Appeal top = std::ranges::max(moves_, {}, &RootMove::appeal).appeal;
  Score best = -infinite_score;
  for (std::size_t i = 0; i < moves_.size() && best < window.beta; ++i) {
    RootMove& move = moves_[i];
    const Window shifted{with_bonus(window.alpha, -move.bonus),
                         with_bonus(window.beta, -move.bonus)};
    const Search::Standing standing{static_cast<int>(i) + 1, top - move.appeal};
    const Score score =
        with_bonus(search.score_move(move.spot, standing, shifted, depth), move.bonus);
    if (meter.exhausted()) break;
    if (is_loss(score)) move.loses = true;
    best = std::max(best, score);
    if (score > window.alpha) {
      window.alpha = score;
      promote(i, score);
    }
  }
  return best;
}

void Engine::promote(std::size_t index, Score score) {
  const auto move = moves_.begin() + static_cast<std::ptrdiff_t>(index);
  if (is_win(score)) move->loses = false;
  std::rotate(moves_.begin(), move, move + 1);
  score_ = score;
}

}  // namespace inarow::search::lines
