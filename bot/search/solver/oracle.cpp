#include "bot/search/solver/oracle.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "bot/search/interface/parallel.hpp"
#include "bot/search/solver/drop_position.hpp"
#include "bot/search/solver/line_position.hpp"

namespace inarow::search {
namespace {

/// Most questions are answered sooner than a thread can be started.
constexpr std::uint64_t nodes_before_threads = 2000;

std::size_t table_bytes(const Ruleset& rules, std::size_t memory_bytes) {
  const std::size_t enough = std::size_t{128} << std::min(rules.cells(), 40);
  return std::min(enough, std::max(memory_bytes, BoundsTable::exact_from_bytes));
}

}  // namespace

Oracle::Oracle(const Ruleset& rules, std::size_t memory_bytes, int threads)
    : map_(rules), table_(table_bytes(rules, memory_bytes)), threads_(threads) {}

std::optional<Decision> Oracle::ask(const Game& game, Score target, Budget& budget,
                                    const std::function<void()>& on_poll) {
  std::optional<Decision> answer;
  while (!answer && !budget.exhausted()) {
    Budget stretch = budget.at_most(make_room(budget));
    answer = DropPosition::suits(game.rules())
                 ? run(DropPosition(game), target, stretch, on_poll)
                 : run(LinePosition(map_, game), target, stretch, on_poll);
    nodes_ += stretch.spent();
  }
  return answer;
}

/// Grows the table if it is due, and returns how many nodes to search before looking again.
std::uint64_t Oracle::make_room(const Budget& budget) {
  const auto room = [this] { return table_.entries() / 2; };
  if (table_.can_grow() && nodes_ >= room()) {
    // Generous, since fresh memory is slow to come by on a busy machine.
    if (!budget.has_time_for(std::chrono::nanoseconds(3 * table_.bytes()))) return Budget::endless;
    table_.grow();
  }
  if (!table_.can_grow()) return Budget::endless;
  return nodes_ < room() ? room() - nodes_ : 1;
}

template <class Position>
std::optional<Decision> Oracle::run(const Position& position, Score target, Budget& budget,
                                    const std::function<void()>& on_poll) {
  Budget alone = budget.at_most(threads_ > 1 ? nodes_before_threads : Budget::endless);
  const auto answer = Prover(position, table_, nullptr, [&](std::uint64_t nodes) {
                        alone.spend(nodes);
                        on_poll();
                        return !alone.exhausted();
                      }).ask(target);
  if (answer || budget.exhausted()) return answer;

  const auto crew = std::make_unique<Crew>();
  std::vector<std::optional<Decision>> answers(threads_);
  in_parallel(threads_, crew->done, [&](int thread) {
    answers[thread] = Prover(position, table_, crew.get(), [&](std::uint64_t nodes) {
                        crew->unpaid_nodes += nodes;
                        if (thread == 0) {
                          budget.spend(crew->unpaid_nodes.exchange(0));
                          on_poll();
                          if (budget.exhausted()) crew->done = true;
                        }
                        return !crew->done;
                      }).ask(target);
    crew->done = true;
  });
  budget.spend(crew->unpaid_nodes);
  const auto found = std::ranges::find_if(answers, [](const auto& one) { return one.has_value(); });
  return found == answers.end() ? std::nullopt : *found;
}

}  // namespace inarow::search
