#include <pybind11/stl.h>

#include <atomic>
#include <future>

#include "bot/analysis/survey.hpp"
#include "bot/python/bindings.hpp"
#include "bot/search/board/random.hpp"
#include "bot/search/levels/factory.hpp"

namespace inarow::python {
namespace {

/// Runs `think(limits)` on a thread, so that Python's other threads go on and Ctrl-C is heard.
/// It must have a game of its own, since those threads may change theirs.
template <class Think>
auto patiently(std::optional<double> seconds, std::optional<std::uint64_t> nodes, Think think) {
  constexpr double a_year = 365 * 24 * 3600;
  if (seconds && !(*seconds >= 0)) throw py::value_error("a time is 0 seconds or more");
  std::atomic<bool> cancelled = false;
  search::Limits limits{.nodes = nodes, .cancelled = &cancelled};
  if (seconds) limits.time = Millis{std::llround(1000 * std::min(*seconds, a_year))};
  auto result = std::async(std::launch::async, std::move(think), limits);
  const auto is_done = [&result] {
    const py::gil_scoped_release others_may_run;
    return result.wait_for(Millis{50}) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    cancelled = true;
    throw py::error_already_set();
  }
  return result.get();
}

void require_open(const Game& game) {
  if (game.over()) throw py::value_error("the game is over");
}

py::tuple solve(const Game& game, std::optional<double> seconds) {
  const search::Solution solution = patiently(seconds, {}, [game](const search::Limits& limits) {
    search::Budget budget(limits);
    return search::Solver({.use_book = true}).solve_value_first(game, budget, 5'000'000);
  });
  const bool has_move = solution.best && solution.proof.value() != Value::unknown;
  return py::make_tuple(to_string(solution.proof.value()), solution.proof.plies(),
                        has_move ? tuple_of(*solution.best) : py::none());
}

py::list analyse(const Game& game, int count, double seconds) {
  if (count < 1) throw py::value_error("ask for one line at least");
  require_open(game);
  count = std::min(count, Ruleset::max_cells);
  const Survey survey =
      patiently(seconds, {}, [=, stones = stones_of(game)](const search::Limits& limits) {
        search::Budget budget(limits);
        Analyst analyst;
        return survey_of(analyst, stones, count, budget);
      });
  py::list lines;
  for (const auto& [moves, outlook] : survey.lines) {
    if (std::cmp_equal(lines.size(), count)) break;
    lines.append(py::make_tuple(tuple_of(moves.front()), to_string(outlook.value),
                                outlook.proven() ? py::cast(outlook.plies) : py::none(),
                                outlook.proven() ? py::none() : py::cast(outlook.score),
                                list_of(moves)));
  }
  return lines;
}

/// Each move has a new player, so that all of an opponent's state is in Python, and can be copied.
Act act_by(const std::string& level, std::uint64_t seed, const Game& game,
           const search::Limits& limits) {
  search::PlayerOptions options{or_raise(search::parse_level(level)), search::scrambled(seed)};
  // Larger tables would take longer to clear than the search takes.
  constexpr std::uint64_t bytes_a_node = 64;
  if (limits.nodes && *limits.nodes < options.memory_bytes / bytes_a_node)
    options.memory_bytes = std::max<std::size_t>(*limits.nodes * bytes_a_node, 1U << 20U);
  return search::make_player(options)->act(game, limits);
}

py::object choose(const Game& game, const std::string& level, std::uint64_t seed,
                  std::optional<double> seconds, std::optional<std::uint64_t> nodes) {
  require_open(game);
  const Act act = patiently(seconds, nodes, [=](const search::Limits& limits) {
    return act_by(level, seed, game, limits);
  });
  return move_of(act, game.rules());
}

Array<std::int64_t> choose_actions(const Batch& given, const py::object& where,
                                   const std::string& level, std::uint64_t seed,
                                   std::optional<double> seconds,
                                   std::optional<std::uint64_t> nodes) {
  const Array<bool> chosen = chosen_games(where, given);
  const std::vector wanted(chosen.data(), chosen.data() + chosen.size());
  const auto actions = patiently(seconds, nodes, [&, batch = given](const search::Limits& limits) {
    std::vector<std::int64_t> found(batch.size());
    const auto find = [&](std::size_t i) {
      const Game& game = batch.games()[i];
      if (!wanted[i] || game.over() || *limits.cancelled) return;
      found[i] = batch.encoding().action_of(act_by(level, seed + i, game, limits));
    };
    batch.for_each(find, 1);
    return found;
  });
  return Array<std::int64_t>(std::ssize(actions), actions.data());
}

}  // namespace

void bind_thinking(py::module_& module) {
  module.def("solve", solve);
  module.def("analyse", analyse);
  module.def("check_level", [](const std::string& level) { or_raise(search::parse_level(level)); });
  module.def("choose", choose);
  module.def("choose_actions", choose_actions);
}

}  // namespace inarow::python
