#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <stdexcept>

#include "bot/python/batch.hpp"
#include "common/rules/game.hpp"

/// The native half of the Python package. inarow/_core.pyi has its types and their meaning.
namespace inarow::python {

namespace py = pybind11;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

/// Python's IllegalMove.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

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

/// The games that a `where` argument marks: all of them, for None.
Array<bool> chosen_games(const py::object& where, const Batch& batch);

void bind_game(py::module_& module);
void bind_thinking(py::module_& module);
void bind_training(py::module_& module);

}  // namespace inarow::python
