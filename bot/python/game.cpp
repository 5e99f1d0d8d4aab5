#include <fmt/format.h>
#include <pybind11/stl.h>

#include <algorithm>

#include "bot/engine/plain_acts.hpp"
#include "bot/python/bindings.hpp"
#include "bot/search/board/random.hpp"
#include "common/rules/named_opening.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/opening_text.hpp"

namespace inarow::python {
namespace {

using search::scrambled;

/// Takes NumPy's integers too. One that is too large for C++ is off the board all the same.
int coordinate_of(py::handle number) {
  const Py_ssize_t value = PyNumber_AsSsize_t(number.ptr(), nullptr);
  if (value == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  return static_cast<int>(std::clamp<Py_ssize_t>(value, -1'000'000, 1'000'000));
}

Act act_of(py::handle move, const Game& game) {
  if (PyTuple_Check(move.ptr()) != 0 && PyTuple_Size(move.ptr()) == 2) {
    return Cell{coordinate_of(PyTuple_GetItem(move.ptr(), 0)),
                coordinate_of(PyTuple_GetItem(move.ptr(), 1))};
  }
  if (py::isinstance<py::str>(move)) {
    const auto act = parse_act(move.cast<std::string>(), game);
    if (!act) throw Refused(act.error());
    return *act;
  }
  if (PySequence_Check(move.ptr()) != 0 && py::len(move) == 2) {
    return act_of(py::tuple(py::reinterpret_borrow<py::object>(move)), game);
  }
  throw py::type_error("a move is (row, col) or text such as 'b2'; for a column, use landing(col)");
}

[[noreturn]] void refuse_move(py::handle move, IllegalMove cause, const Act& act,
                              const Game& game) {
  throw Refused(
      fmt::format("{}: {}", py::repr(move).cast<std::string>(), cause_text(cause, act, game)));
}

void play(Game& game, py::handle move) {
  Act act = act_of(move, game);
  // Text means what it does when typed, and a pair what it does as a bot's answer.
  if (!py::isinstance<py::str>(move)) act = engine::act_for(std::get<Cell>(act), game);
  if (const auto played = game.act(act); !played) refuse_move(move, played.error(), act, game);
}

Game new_game(const std::string& rules, const py::iterable& moves) {
  if (py::isinstance<py::str>(moves)) throw py::type_error("moves is a list: split the text first");
  Game game(or_raise(Ruleset::parse(rules)));
  for (const py::handle move : moves) {
    // A list of cells alone is a game whose choices were not recorded.
    const Act act = act_of(move, game);
    const Cell* const cell = std::get_if<Cell>(&act);
    const auto played = cell != nullptr ? game.set_stone(*cell) : game.act(act);
    if (!played) refuse_move(move, played.error(), act, game);
  }
  return game;
}

py::list history_of(const Game& game) {
  py::list moves;
  for (const Deed& deed : game.history()) moves.append(move_of(deed.act, game.rules()));
  return moves;
}

/// What decides the acts that are open, besides the stones. How it came about changes nothing.
std::vector<int> opening_state(const Game& game) {
  if (!game.in_opening()) return {};
  std::vector<int> state;
  for (const Cell cell : game.offers()) state.push_back(cell.row * Ruleset::max_side + cell.col);
  std::ranges::sort(state);
  const Turn turn = game.turn();
  state.insert(state.end(), {static_cast<int>(turn.step), turn.offer_count});
  return state;
}

std::uint64_t key_of(const Game& game) {
  std::uint64_t key = scrambled(0);
  for (const int number : opening_state(game)) key = scrambled(key + number + 1);
  for (int ply = 0; ply < game.plies(); ++ply) {
    const Cell cell = game.moves()[ply];
    key ^= scrambled(8 + 2 * (cell.row * Ruleset::max_side + cell.col) + ply % 2);
  }
  return key;
}

bool same_position(const Game& one, const Game& another) {
  return one.rules() == another.rules() && one.plies() == another.plies() &&
         opening_state(one) == opening_state(another) &&
         std::ranges::all_of(one.moves(),
                             [&](Cell cell) { return one.at(cell) == another.at(cell); });
}

py::object board_of(const Game& game) {
  const Ruleset& rules = game.rules();
  std::string cells(rules.cells(), 0);
  for (int ply = 0; ply < game.plies(); ++ply) {
    const Cell cell = game.moves()[ply];
    cells[cell.row * rules.width() + cell.col] = ply % 2 == 0 ? '\x01' : '\xFF';
  }
  return py::memoryview(py::bytes(cells))
      .attr("cast")("b", py::make_tuple(rules.height(), rules.width()));
}

std::string picture_of(const Game& game) {
  std::string text;
  for (int row = 0; row < game.rules().height(); ++row) {
    for (int col = 0; col < game.rules().width(); ++col) {
      const auto side = game.at({row, col});
      text += side ? mark_of(*side) : '.';
      text += col + 1 < game.rules().width() ? ' ' : '\n';
    }
  }
  text.pop_back();
  return text;
}

void bind_rules_of(py::class_<Game>& type) {
  type.def_property_readonly("name", [](const Game& game) { return game.rules().name(); })
      .def_property_readonly("width", [](const Game& game) { return game.rules().width(); })
      .def_property_readonly("height", [](const Game& game) { return game.rules().height(); })
      .def_property_readonly("k", [](const Game& game) { return game.rules().k(); })
      .def_property_readonly("has_opening",
                             [](const Game& game) { return game.rules().has_opening(); })
      .def_property_readonly("gravity", [](const Game& game) { return game.rules().gravity(); });
}

void bind_opening_of(py::class_<Game>& type) {
  type.def_property_readonly("step", [](const Game& game) { return to_string(game.turn().step); })
      .def_property_readonly("opener", [](const Game& game) { return mark_of(game.opener()); })
      .def_property_readonly("square", [](const Game& game) { return game.turn().square; })
      .def_property_readonly("offer_count",
                             [](const Game& game) { return game.turn().offer_count; })
      .def_property_readonly("most_offers",
                             [](const Game& game) { return game.turn().most_offers; })
      .def_property_readonly("offers", [](const Game& game) { return list_of(game.offers()); })
      .def_property_readonly("opening_name", [](const Game& game) {
        const auto named = named_opening(game);
        return named ? std::optional(named->text()) : std::nullopt;
      });
}

void bind_as_a_value(py::class_<Game>& type) {
  const auto copy = [](const Game& game) { return game; };
  const auto state_of = [](const Game& game) {
    return py::make_tuple(game.rules().name(), history_of(game));
  };
  type.def("copy", copy)
      .def("__copy__", copy)
      .def("__eq__", same_position, py::is_operator())
      .def("__hash__", [](const Game& game) { return key_of(game) >> 1U; })
      .def("__str__", picture_of)
      .def("__repr__",
           [=](const Game& game) { return "Game" + py::repr(state_of(game)).cast<std::string>(); })
      .def(py::pickle(state_of, [](const py::tuple& state) {
        return new_game(state[0].cast<std::string>(), state[1]);
      }));
}

}  // namespace

// A search in Python asks for millions, so each is made once.
py::object tuple_of(Cell cell) {
  static std::array<py::handle, Ruleset::max_cells> made;
  py::handle& tuple = made.at(cell.row * Ruleset::max_side + cell.col);
  if (!tuple) tuple = py::make_tuple(cell.row, cell.col).release();
  return py::reinterpret_borrow<py::object>(tuple);
}

py::list list_of(const std::vector<Cell>& cells) {
  py::list list(cells.size());
  for (Py_ssize_t i = 0; i < std::ssize(cells); ++i) {
    PyList_SetItem(list.ptr(), i, tuple_of(cells[i]).release().ptr());
  }
  return list;
}

py::object move_of(const Act& act, const Ruleset& rules) {
  const Cell* const cell = std::get_if<Cell>(&act);
  return cell != nullptr ? tuple_of(*cell)
                         : py::cast(choice_text(std::get<OpeningChoice>(act), rules));
}

void bind_game(py::module_& module) {
  py::register_exception<Refused>(module, "IllegalMove", PyExc_ValueError);
  py::class_<Game> type(module, "Game");
  type.def(py::init(&new_game), py::arg("game") = "tictactoe", py::arg("moves") = py::tuple())
      .def("play", play)
      .def("undo",
           [](Game& game) {
             if (game.acts() == 0) throw py::index_error("there is no move to take back");
             game.undo_act();
           })
      .def("legal_moves", [](const Game& game) { return list_of(engine::answerable_cells(game)); })
      .def("landing",
           [](const Game& game, int col) {
             if (!game.rules().gravity()) throw py::value_error("this game has no gravity");
             const Cell cell = game.landing(col);
             return py::make_tuple(cell.row, cell.col);
           })
      .def_property_readonly("verdict", [](const Game& game) { return to_string(game.verdict()); })
      .def_property_readonly("over", &Game::over)
      .def_property_readonly("to_move", [](const Game& game) { return mark_of(game.to_move()); })
      .def_property_readonly("actor", [](const Game& game) { return mark_of(game.actor()); })
      .def_property_readonly("moves", [](const Game& game) { return list_of(game.moves()); })
      .def_property_readonly(
          "choices", [](const Game& game) { return words_of(game.choices(), game.rules()); })
      .def_property_readonly("chosen",
                             [](const Game& game) { return words_of(game.chosen(), game.rules()); })
      .def_property_readonly("acts", history_of)
      .def_property_readonly("board", board_of)
      .def_property_readonly("key", key_of);
  bind_rules_of(type);
  bind_opening_of(type);
  bind_as_a_value(type);
}

}  // namespace inarow::python
