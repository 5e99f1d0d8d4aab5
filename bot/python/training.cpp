#include <fmt/format.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "bot/python/batch.hpp"
#include "bot/python/bindings.hpp"
#include "bot/search/interface/player.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/opening_text.hpp"

// These hold Python's lock throughout, so no other thread can change a batch or its arguments.
namespace inarow::python {
namespace {

/// An argument with one integer, or one boolean, for each game.
template <class T>
Array<T> one_each(const py::object& values, const Batch& batch, std::string_view name) {
  constexpr bool boolean = std::is_same_v<T, bool>;
  const py::array array(values);
  if (array.ndim() != 1 || std::cmp_not_equal(array.size(), batch.size())) {
    throw py::value_error(fmt::format("{} must have the shape ({},), not {}", name, batch.size(),
                                      std::string(py::str(array.attr("shape")))));
  }
  if (std::string_view(boolean ? "b" : "iu").find(array.dtype().kind()) == std::string_view::npos) {
    throw py::type_error(fmt::format("{} must be {}, not {}", name,
                                     boolean ? "booleans" : "integers",
                                     std::string(py::str(array.dtype()))));
  }
  return array;
}

/// The array of `value(index)` for each game.
template <class T, class Value>
Array<T> array_of(const Batch& batch, Value value) {
  Array<T> array(static_cast<py::ssize_t>(batch.size()));
  T* const values = array.mutable_data();
  for (std::size_t i = 0; i < batch.size(); ++i) values[i] = value(i);
  return array;
}

Array<std::int8_t> new_planes(const Encoding& encoding, std::vector<py::ssize_t> shape) {
  shape.insert(shape.end(),
               {encoding.planes(), encoding.rules().height(), encoding.rules().width()});
  return Array<std::int8_t>(shape);
}

std::string refusal_of(std::int64_t action, const Game& game, const Encoding& encoding) {
  const Act act = encoding.act_of(action, game);
  const auto cause = std::visit([&](const auto& each) { return game.check(each); }, act);
  return fmt::format("action {}: {}", action, cause_text(*cause, act, game));
}

Batch new_batch(const std::string& rules, std::int64_t size, int threads, bool restart) {
  if (size < 1) throw py::value_error("a batch has one game at least");
  if (threads < 1 || threads > search::most_threads)
    throw py::value_error(fmt::format("threads must be 1 to {}", search::most_threads));
  return {std::vector(size, Game(or_raise(Ruleset::parse(rules)))), threads, restart};
}

py::tuple step(Batch& batch, const py::object& given, const py::object& where) {
  const auto action_array = one_each<std::int64_t>(given, batch, "actions");
  const auto where_array = chosen_games(where, batch);
  const std::int64_t* const actions = action_array.data();
  const bool* const chosen = where_array.data();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (!chosen[i] || batch.allows(i, actions[i])) continue;
    throw Refused(
        fmt::format("game {}, {}", i, refusal_of(actions[i], batch.games()[i], batch.encoding())));
  }
  Array<float> rewards(action_array.size());
  Array<bool> done(action_array.size());
  batch.for_each([&, reward = rewards.mutable_data(), ended = done.mutable_data()](std::size_t i) {
    const auto outcome = chosen[i] ? batch.step(i, actions[i]) : Batch::Outcome{};
    reward[i] = outcome.reward;
    ended[i] = outcome.done;
  });
  return py::make_tuple(rewards, done);
}

/// As `player(index)` sees each game.
template <class Player>
Array<std::int8_t> observations(const Batch& batch, Player player) {
  auto planes = new_planes(batch.encoding(), {std::ssize(batch)});
  batch.for_each([&, first = planes.mutable_data(), each = planes.strides(0)](std::size_t i) {
    batch.observe(i, player(i), first + i * each);
  });
  return planes;
}

auto on_turn_in(const Batch& batch) {
  return [&games = batch.games()](std::size_t i) { return player_of(games[i].actor(), games[i]); };
}

void bind_encoding(py::module_& module) {
  module.def("choices_of", [](const Game& game) {
    return words_of(Encoding(game.rules()).choices(), game.rules());
  });
  module.def("player_of", [](const Game& game) { return player_of(game.actor(), game); });
  module.def("reward_of", reward_of);
  module.def("last_action", [](const Game& game) {
    return Encoding(game.rules()).action_of(game.history().at(game.acts() - 1).act);
  });
  module.def("play_action", [](Game& game, std::int64_t action) {
    const Encoding encoding(game.rules());
    if (!game.act(encoding.act_of(action, game))) throw Refused(refusal_of(action, game, encoding));
  });
  module.def("mask_of", [](const Game& game) {
    const Encoding encoding(game.rules());
    Array<std::uint8_t> legal(encoding.actions());
    encoding.mask(game, std::span(legal.mutable_data(), legal.size()));
    return legal.attr("view")("int8");
  });
  module.def("planes_of", [](int player, const Game& game) {
    const Encoding encoding(game.rules());
    auto planes = new_planes(encoding, {});
    encoding.observe(game, player, planes.mutable_data());
    return planes;
  });
}

void bind_views_of(py::class_<Batch>& type) {
  type.def("__len__", &Batch::size)
      .def("__getitem__",
           [](const Batch& batch, py::ssize_t index) {
             const auto size = std::ssize(batch);
             if (index < -size || index >= size) throw py::index_error("there is no such game");
             return batch.games()[(index + size) % size];
           })
      .def_property_readonly(
          "observations", [](const Batch& batch) { return observations(batch, on_turn_in(batch)); })
      .def_property_readonly(
          "players", [](const Batch& batch) { return array_of<int>(batch, on_turn_in(batch)); })
      .def_property_readonly("masks",
                             [](const Batch& batch) {
                               const std::vector<py::ssize_t> shape{std::ssize(batch),
                                                                    batch.encoding().actions()};
                               return py::array(py::dtype::of<bool>(), shape, batch.masks().data());
                             })
      .def("observe",
           [](const Batch& batch, const py::object& given) {
             const auto players = one_each<std::int64_t>(given, batch, "players");
             const std::span all(players.data(), batch.size());
             if (std::ranges::any_of(all, [](std::int64_t each) { return each < 0 || each > 1; }))
               throw py::value_error("a player is 0 or 1");
             return observations(batch, [all](std::size_t i) { return static_cast<int>(all[i]); });
           })
      .def("allows", [](const Batch& batch, const py::object& given) {
        const auto actions = one_each<std::int64_t>(given, batch, "actions");
        return array_of<bool>(batch, [&](std::size_t i) { return batch.allows(i, actions.at(i)); });
      });
}

}  // namespace

Array<bool> chosen_games(const py::object& where, const Batch& batch) {
  if (!where.is_none()) return one_each<bool>(where, batch, "where");
  return array_of<bool>(batch, [](std::size_t) { return true; });
}

void bind_training(py::module_& module) {
  bind_encoding(module);
  const auto copy = [](const Batch& batch) { return batch; };
  py::class_<Batch> type(module, "Batch");
  type.def(py::init(&new_batch), py::arg("game"), py::arg("size"), py::kw_only(),
           py::arg("threads") = 1, py::arg("restart") = true)
      .def("step", step, py::arg("actions"), py::arg("where") = py::none())
      .def(
          "reset",
          [](Batch& batch, const py::object& where) {
            const auto chosen = chosen_games(where, batch);
            for (std::size_t i = 0; i < batch.size(); ++i) {
              if (chosen.at(i)) batch.restart(i);
            }
          },
          py::arg("where") = py::none())
      .def("copy", copy)
      .def("__copy__", copy)
      .def("__deepcopy__", [](const Batch& batch, const py::object& /*memo*/) { return batch; })
      .def(py::pickle(
          [](const Batch& batch) {
            return std::tuple(batch.games(), batch.threads(), batch.restarts());
          },
          [](std::tuple<std::vector<Game>, int, bool> state) {
            return std::make_from_tuple<Batch>(std::move(state));
          }));
  bind_views_of(type);
}

}  // namespace inarow::python
