#include "bot/search/solver/solver.hpp"

#include <algorithm>
#include <utility>

#include "bot/search/board/tactics.hpp"
#include "bot/search/book/book.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/solver/fours.hpp"
#include "bot/search/solver/oracle.hpp"

namespace inarow::search {
namespace {

constexpr std::uint64_t first_allowance = 1024;
/// On a large board the search by threats is likelier to finish than any other, and its nodes
/// cheaper.
constexpr std::uint64_t attack_favour = 8;

bool meets(const Proof& proof, Goal goal) {
  return goal == Goal::value ? proof.value() != Value::unknown : proof.exact();
}

/// Whether a run of fours can win from beyond the sight of a full search.
bool hides_long_wins(const Game& game) { return !game.rules().gravity() && game.rules().k() >= 5; }

/// Whether to look for a win by threats too, which then has half of the memory.
bool has_room_to_attack(const Game& game) {
  constexpr int cells_for_a_full_search = 36;
  return hides_long_wins(game) && game.rules().cells() > cells_for_a_full_search;
}

void note_win(const Game& game, Solution& solution, ForcedWin win) {
  const Score score = win_in(win.plies, free_cells(game));
  if (score > solution.proof.lower()) solution.best = win.move;
  solution.proof.at_least(score);
}

/// What one move of lookahead shows.
Solution at_a_glance(const Game& game) {
  Solution solution{Proof(game)};
  if (game.over()) return solution;
  solution.best = obvious_move(game).value_or(game.legal_moves().front());
  const Verdict verdict = after(game, *solution.best).verdict();
  if (verdict == Verdict::a_wins || verdict == Verdict::b_wins) {
    solution.proof.at_least(win_in(1, free_cells(game)));
  } else {
    solution.proof.at_most(win_in(3, free_cells(game)));
  }
  return solution;
}

/// The target that asks about the earliest end to the game that is not yet ruled out.
Score shortest_question(const Proof& proof) {
  return proof.upper() > -proof.lower() ? proof.upper() : proof.round_up(proof.lower() + 1);
}

/// The target that asks who wins, or once that is known, whether they can win any sooner.
Score longest_question(const Proof& proof) {
  return proof.round_up(std::clamp(1, proof.lower() + 1, proof.upper()));
}

}  // namespace

Solver::Solver(SolverOptions options) : options_(std::move(options)) {}
Solver::~Solver() = default;

Solution Solver::solve(const Game& game, Budget& budget, Goal goal) {
  if (game.in_opening()) return solve(stones_of(game), budget, goal);
  Solution solution = at_a_glance(game);
  consult_book(game, solution);
  tighten(game, solution, budget, goal);
  return solution;
}

Solution Solver::solve_value_first(const Game& game, Budget& budget, std::uint64_t nodes) {
  const Solution valued = solve(game, budget, Goal::value);
  Budget brief = budget.at_most(nodes);
  const Solution timed = solve(game, brief);
  return timed.proof.exact() ? timed : valued;
}

std::vector<MoveProof> Solver::solve_moves(const Game& game, Budget& budget, Goal goal) {
  if (game.in_opening()) return solve_moves(stones_of(game), budget, goal);
  std::vector<std::pair<Game, Solution>> replies;
  for (const Cell cell : game.legal_moves()) {
    const Game next = after(game, cell);
    replies.emplace_back(next, reply_in(next));
  }
  for (const Goal stage : {Goal::value, goal}) {
    const auto met = [stage](const auto& reply) { return meets(reply.second.proof, stage); };
    for (std::uint64_t nodes = first_allowance;
         !std::ranges::all_of(replies, met) && !budget.exhausted(); nodes *= 4) {
      for (auto& [next, solution] : replies) {
        Budget turn = budget.at_most(nodes);
        tighten(next, solution, turn, stage);
      }
    }
  }
  std::vector<MoveProof> proofs;
  proofs.reserve(replies.size());
  for (const auto& [next, solution] : replies) {
    proofs.push_back({next.moves().back(), solution.proof.for_last_mover()});
  }
  return proofs;
}

std::optional<bool> Solver::reaches(const Game& game, Cell move, Score target, Budget& budget) {
  if (game.in_opening()) return reaches(stones_of(game), move, target, budget);
  const Game next = after(game, move);
  Solution reply = reply_in(next);
  const Score refutation = 1 - target;
  const bool open = reply.proof.lower() < refutation && refutation <= reply.proof.upper();
  if (open && !ask(next, reply, refutation, budget)) return std::nullopt;
  return reply.proof.upper() < refutation;
}

/// What is known of a position without search, where its score matters and its best move does not.
Solution Solver::reply_in(const Game& game) const {
  Solution solution = at_a_glance(game);
  if (const auto score = options_.use_book ? book::score_of(game) : std::nullopt) {
    solution.proof.at_least(*score);
    solution.proof.at_most(*score);
  }
  return solution;
}

/// The book has no moves. The best is the one that leads to the best score; at the book's edge it
/// is left to the search, which at least knows what to look for.
void Solver::consult_book(const Game& game, Solution& solution) const {
  const auto score = options_.use_book ? book::score_of(game) : std::nullopt;
  if (!score) return;
  solution.proof.at_most(*score);
  for (const Cell cell : game.legal_moves()) {
    const Score reached = -reply_in(after(game, cell)).proof.upper();
    if (reached <= solution.proof.lower()) continue;
    solution.proof.at_least(reached);
    solution.best = cell;
  }
}

/// Narrows the proof from both ends in turn, with more nodes each round. Neither end will do alone:
/// a quick win on a large board is found only by a shallow search, and a draw only by a full one.
void Solver::tighten(const Game& game, Solution& solution, Budget& budget, Goal goal) {
  const auto pursue = [&](Score (*question)(const Proof&), std::uint64_t nodes) {
    Budget turn = budget.at_most(nodes);
    while (!meets(solution.proof, goal) && ask(game, solution, question(solution.proof), turn)) {
    }
  };
  // With gravity, trees are narrow and a full search finds the quick wins nearly as soon.
  const std::uint64_t shallow_divisor = game.rules().gravity() ? 32 : 1;
  bool may_attack = has_room_to_attack(game);
  std::optional<gomoku::Attacker> attacker;
  std::optional<FourSearch> fours;
  if (!meets(solution.proof, goal) && hides_long_wins(game)) fours.emplace(game);
  for (std::uint64_t nodes = first_allowance; !meets(solution.proof, goal) && !budget.exhausted();
       nodes *= 4) {
    Budget for_fours = budget.at_most(nodes);
    if (const auto win = fours ? fours->find(for_fours) : std::nullopt) {
      note_win(game, solution, *win);
    }
    // A run of fours goes first, since the one that it finds is the shortest.
    if (may_attack && solution.proof.value() == Value::unknown && !for_fours.exhausted()) {
      Budget part = budget.at_most(nodes * attack_favour);
      if (!attacker) attacker.emplace(game, options_.memory_bytes / 2);
      const auto [win, spent] = attacker->search(part.left());
      part.spend(spent);
      may_attack = part.exhausted();
      if (win) note_win(game, solution, *win);
    }
    pursue(shortest_question, nodes / shallow_divisor);
    pursue(longest_question, nodes);
  }
}

/// Adds the answer about `target` to `solution`. Returns false if the budget ran out first.
bool Solver::ask(const Game& game, Solution& solution, Score target, Budget& budget) {
  if (!oracle_ || oracle_->map().rules() != game.rules()) {
    oracle_.reset();  // Two tables at once could pass the memory limit.
    const std::size_t bytes = options_.memory_bytes / (has_room_to_attack(game) ? 2 : 1);
    oracle_ = std::make_unique<Oracle>(game.rules(), bytes, options_.threads);
  }
  const auto answer = oracle_->ask(game, target, budget, [&] {
    if (options_.on_progress) options_.on_progress(solution.proof);
  });
  if (!answer) return false;
  if (answer->score < target) {
    solution.proof.at_most(answer->score);
  } else {
    solution.proof.at_least(answer->score);
    solution.best = answer->move;
  }
  return true;
}

}  // namespace inarow::search
