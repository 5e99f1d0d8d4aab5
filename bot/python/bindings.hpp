#pragma once

#include <pybind11/pybind11.h>

#include "common/rules/game.hpp"

/// The native half of the Python package. inarow/_core.pyi has its types and their meaning.
namespace inarow::python {

namespace py = pybind11;

/// What a user's text was read as. Otherwise it raises ValueError.
template <class T>
T or_raise(Parsed<T> parsed) {
  if (!parsed) throw py::value_error(parsed.error());
  return std::move(*parsed);
}

/// `(row, col)`. It must be on a board.
py::object tuple_of(Cell cell);
py::list list_of(const std::vector<Cell>& cells);
/// That, or a choice as it is typed.
py::object move_of(const Act& act, const Ruleset& rules);

void bind_game(py::module_& module);
void bind_thinking(py::module_& module);

}  // namespace inarow::python
