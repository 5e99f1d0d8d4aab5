#include <fmt/format.h>
#include <pybind11/stl.h>

#include <sstream>

#include "bot/engine/json_protocol.hpp"
#include "bot/python/bindings.hpp"
#include "common/record/reader.hpp"

namespace inarow::python {
namespace {

py::list read_games(const std::string& bytes, const std::string& rules,
                    const std::string& extension) {
  std::istringstream stream(bytes);
  GameReader reader(stream, or_raise(Ruleset::parse(rules)), extension);
  py::list records;
  while (const auto next = reader.next()) {
    if (!*next)
      throw py::value_error(fmt::format("{}: {}", next->error().line, next->error().message));
    const ReadGame& read = **next;
    const auto ending = read.ending ? read.ending : read.game.ending();
    records.append(py::make_tuple(read.game, read.players.a, read.players.b,
                                  ending ? py::cast(to_string(ending->result)) : py::none(),
                                  ending ? py::cast(to_string(ending->reason)) : py::none(),
                                  read.id, read.set_plies));
  }
  return records;
}

py::tuple read_request(std::string_view line) {
  const engine::JsonRequest request = or_raise(engine::parse_json_request(line));
  return py::make_tuple(request.game, static_cast<double>(request.time.count()) / 1000);
}

}  // namespace
}  // namespace inarow::python

PYBIND11_MODULE(_core, module) {
  inarow::python::bind_game(module);
  inarow::python::bind_training(module);
  inarow::python::bind_thinking(module);
  module.def("read_games", inarow::python::read_games);
  module.def("read_request", inarow::python::read_request);
}
