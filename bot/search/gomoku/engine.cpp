#include "bot/search/gomoku/engine.hpp"

#include <algorithm>
#include <functional>

#include "bot/search/interface/parallel.hpp"

namespace inarow::search::gomoku {
namespace {

/// Tables in proportion to the search, so that clearing them takes little of its time.
std::size_t table_bytes(const Limits& limits, std::size_t threads, std::size_t most) {
  constexpr std::uint64_t bytes_a_node = 384;
  std::uint64_t nodes = std::min<std::uint64_t>(limits.nodes.value_or(most), most);
  if (limits.time) {
    const auto milliseconds = std::clamp<std::int64_t>(limits.time->count(), 1, 1'000'000'000);
    nodes = std::min(nodes, milliseconds * nodes_a_millisecond);
  }
  return std::min<std::uint64_t>(nodes * threads * bytes_a_node, most);
}

/// A forced end counts before any estimate, and a deeper estimate before a shallower one.
int weight_of(const RootState& root) {
  if (is_win(root.score)) return root.score;
  return std::ranges::all_of(root.moves, &RootMove::loses) ? max_estimate : root.plies;
}

}  // namespace

Engine::Engine(const Ruleset& rules, const SearchSettings& settings, std::size_t memory_bytes,
               int threads)
    : settings_(settings), memory_bytes_(memory_bytes) {
  deepeners_.resize(threads);
  for (auto& deepener : deepeners_) deepener = std::make_unique<Deepener>(rules, settings_, table_);
}

Engine::Choice Engine::think(const Game& game, Meter& meter, std::mt19937_64& random,
                             std::span<const Cell> left_out) {
  Position& position = deepeners_.front()->position();
  position.follow(game);
  RootState root;
  for (const Cell cell : left_out) root.left_out.insert(position.geometry().spot(cell));
  Evaluator& evaluator = deepeners_.front()->evaluator();
  root.moves = root_moves(game, evaluator, settings_, random, root.left_out);
  const auto evident = left_out.empty() ? evident_score(position, 0) : std::nullopt;
  root.score = evident.value_or(evaluator.estimate());
  if (!evident && (root.moves.size() > 1 || settings_.rigorous)) {
    reserve(table_bytes(meter.limits(), deepeners_.size(), memory_bytes_));
    table_.age();
    // Picking up where the last search left off means that a win, once found, is not let go.
    const auto known = table_.find(position.key(), 0);
    if (known && known->move != no_spot && known->bound != Bound::upper) {
      root.adopt(known->move, is_win(known->score) ? known->score : root.score);
    }
    root = deepen(game, root, meter);
  }
  // If time ran out just as the favourite was refuted, any move not yet refuted is a better try.
  const auto hope = std::ranges::find(root.moves, false, &RootMove::loses);
  if (hope != root.moves.end() && hope != root.moves.begin()) {
    root.promote(hope - root.moves.begin(), std::max(root.score, -max_estimate));
  }
  return {position.geometry().cell(root.moves.front().spot), root.score};
}

std::optional<Cell> Engine::remembered_move(const Game& game) {
  Position& position = deepeners_.front()->position();
  position.follow(game);
  const auto known = table_.find(position.key(), 0);
  if (!known || known->move == no_spot) return std::nullopt;
  return position.geometry().cell(known->move);
}

std::vector<Cell> Engine::by_appeal(const Game& game) {
  Position& position = deepeners_.front()->position();
  position.follow(game);
  const Policy policy(deepeners_.front()->evaluator());
  std::vector<Cell> cells = game.legal_moves();
  std::ranges::stable_sort(cells, std::greater{}, [&](Cell cell) {
    return policy.appeal(position.geometry().spot(cell));
  });
  return cells;
}

void Engine::reserve(std::size_t bytes) {
  table_.reserve(bytes / 2);
  cache_bytes_ = std::max(cache_bytes_, bytes / 2 / deepeners_.size());
}

RootState Engine::deepen(const Game& game, const RootState& start, Meter& meter) {
  std::atomic<bool> stopped = false;
  std::vector<RootState> results(deepeners_.size());
  in_parallel(static_cast<int>(results.size()), stopped, [&](int thread) {
    deepeners_[thread]->position().follow(game);
    deepeners_[thread]->evaluations().reserve(cache_bytes_);
    Meter helpers({.cancelled = &stopped, .depth = meter.limits().depth});
    // Threads at different depths repeat less of each other's work.
    results[thread] =
        deepeners_[thread]->deepen(start, thread == 0 ? meter : helpers, 1 + thread % 2);
  });
  return *std::ranges::max_element(results, {}, weight_of);
}

}  // namespace inarow::search::gomoku
