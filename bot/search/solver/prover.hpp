#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "bot/search/solver/bounds_table.hpp"
#include "bot/search/solver/crew.hpp"

namespace inarow::search {

/// What the prover needs to know of a move.
struct Candidate {
  /// Of the position that it leads to.
  std::uint64_t key;
  /// A score that the move is known to reach.
  Score floor;
  /// The higher, the sooner it is tried.
  int promise;
};

/// A position that can be searched. All knowledge of the game is in `expand`, which
/// lists the moves worth trying in order to reach `target`, and returns a ceiling on the score of
/// those it leaves out. That ceiling is below `target`, unless it is the position's exact score.
/// It is given the table only to prefetch the moves' entries.
template <class P>
concept Searchable =
    std::derived_from<typename P::Move, Candidate> &&
    requires(P position, typename P::Move move, typename P::Moves moves, const BoundsTable table) {
      { position.expand(Score{}, moves, table) } -> std::same_as<Score>;
      { position.cell_of(move) } -> std::same_as<Cell>;
      { position.free_cells() } -> std::same_as<int>;
      position.undo(position.play(move));
    };

/// The reply to "can the side to move reach this score?".
struct Decision {
  /// From the target up, a lower bound on the score; below the target, an upper bound.
  Score score;
  /// A move that reaches the target.
  std::optional<Cell> move;
};

/// One thread's alpha-beta search, with a null window: it answers only yes-or-no questions, which
/// prune far more than asking for a value does.
template <Searchable Position>
class Prover {
 public:
  /// Is told of each batch of nodes searched, and returns whether to go on.
  using Poll = std::function<bool(std::uint64_t nodes)>;

  /// `crew` is null for a thread that works alone.
  Prover(Position position, BoundsTable& table, Crew* crew, Poll poll)
      : position_(std::move(position)), table_(table), crew_(crew), poll_(std::move(poll)) {}

  /// Nothing, if it was told to stop.
  std::optional<Decision> ask(Score target) {
    Moves moves;
    const Score ceiling = position_.expand(target, moves, table_);
    Move best{};
    const Score score = try_moves(moves, target, ceiling, best);
    poll_(nodes_ % Position::nodes_per_poll + 1);
    if (stopped_) return std::nullopt;
    if (score < target || moves.empty()) return Decision{score};
    return Decision{score, position_.cell_of(best)};
  }

 private:
  using Move = typename Position::Move;
  using Moves = typename Position::Moves;

  /// Nearer the end of the game, sharing out subtrees costs more than searching them twice.
  static constexpr int least_cells_to_share = 16;
  static constexpr int refuter_bonus = 1 << 28;

  Score search(std::uint64_t key, Score target) {
    if (++nodes_ % Position::nodes_per_poll == 0 && !poll_(Position::nodes_per_poll)) {
      stopped_ = true;
    }
    if (stopped_) return 0;
    if (const auto known = table_.find(key); known && known->settles(target)) return known->score;

    Moves moves;
    const Score ceiling = position_.expand(target, moves, table_);
    if (moves.empty()) return ceiling;
    const std::uint64_t nodes_before = nodes_;
    Move best;
    const Score score = try_moves(moves, target, ceiling, best);
    if (!stopped_) table_.store(key, {score, score >= target}, nodes_ - nodes_before);
    return score;
  }

  /// Returns a bound as in `Decision`. `ceiling` covers the moves that are not in `moves`.
  Score try_moves(Moves& moves, Score target, Score ceiling, Move& best) {
    for (const Move& move : moves) {
      if (move.floor >= target) return (best = move).floor;
    }

    // Looking every move up before searching any often finds one that is already good enough.
    Move* const first = moves.data();
    Move* last = first;
    for (Move move : moves) {
      if (const auto reply = table_.find(move.key)) {
        if (reply->settles(1 - target)) {
          if (!reply->is_lower) return best = move, -reply->score;
          ceiling = std::max(ceiling, -reply->score);
          continue;
        }
        // It was the best move when a lower target was asked for.
        if (!reply->is_lower) move.promise += refuter_bonus;
      }
      *last++ = move;
    }

    for (Move* next = first; next != last; ++next) {
      std::swap(*next, *most_promising(next, last, next != first));
      const Score score = score_of(*next, target);
      if (stopped_ || score >= target) return best = *next, score;
      ceiling = std::max(ceiling, score);
    }
    return ceiling;
  }

  /// A node's first move is usually enough, so all threads help with it; later ones are shared out.
  Move* most_promising(Move* first, Move* last, bool avoid_busy) const {
    if (avoid_busy && sharing()) {
      return std::ranges::max_element(first, last, {}, [this](const Move& move) {
        return std::pair(!crew_->is_busy(move.key), move.promise);
      });
    }
    return std::ranges::max_element(first, last, {}, &Move::promise);
  }

  Score score_of(const Move& move, Score target) {
    const bool shared = sharing();
    if (shared) crew_->begin(move.key);
    const auto played = position_.play(move);
    const Score score = -search(move.key, 1 - target);
    position_.undo(played);
    if (shared) crew_->end(move.key);
    return score;
  }

  bool sharing() const {
    return crew_ != nullptr && position_.free_cells() >= least_cells_to_share;
  }

  Position position_;
  BoundsTable& table_;
  Crew* crew_;
  Poll poll_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace inarow::search
