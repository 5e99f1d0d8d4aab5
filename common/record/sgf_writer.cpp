#include "common/record/sgf_writer.hpp"

#include <fmt/format.h>

#include "common/rules/gomocup_rule.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"
#include "common/time/timestamp.hpp"

namespace inarow {
namespace {

char colour_of(Side side) { return side == Side::a ? 'B' : 'W'; }

std::string property(std::string_view name, std::string_view value) {
  std::string text = std::string(name) + '[';
  for (const char c : printable(value)) {
    if (c == ']' || c == '\\') text += '\\';
    text += c;
  }
  return text + ']';
}

std::string size_of(const Ruleset& rules) {
  // The standard forbids the long form for a square board.
  if (rules.width() == rules.height()) return std::to_string(rules.width());
  return fmt::format("{}:{}", rules.width(), rules.height());
}

std::string result_of(const Ending& ending) {
  if (ending.result == Result::voided) return "Void";
  if (ending.result == Result::draw) return "0";
  if (ending.result == Result::unknown) return "?";
  const char winner = colour_of(ending.result == Result::a_wins ? Side::a : Side::b);
  switch (ending.reason) {
    case Reason::unknown:
    case Reason::line: return fmt::format("{}+", winner);
    case Reason::resign: return fmt::format("{}+R", winner);
    case Reason::timeout: return fmt::format("{}+T", winner);
    default: return fmt::format("{}+F", winner);
  }
}

std::string root_of(const Ruleset& rules) {
  const bool known = is_gomoku(rules);
  return fmt::format("(;FF[4]GM[{}]CA[UTF-8]", known ? 4 : 0) + property("SZ", size_of(rules)) +
         property("RU", known ? std::to_string(gomocup_rule(rules))
                              : std::string(own_rules_prefix) + rules.name());
}

std::string node_of(int plies_before, Cell cell) {
  return fmt::format(";{}[{:c}{:c}]", colour_of(side_after(plies_before)), 'a' + cell.col,
                     'a' + cell.row);
}

void add_branches(const Variations& tree, Variations::Node node, int plies, std::string& sgf) {
  const bool forks = tree.children(node).size() > 1;
  for (const Variations::Node child : tree.children(node)) {
    sgf += (forks ? "\n(" : "") + node_of(plies, tree.cell(child));
    add_branches(tree, child, plies + 1, sgf);
    if (forks) sgf += ')';
  }
}

}  // namespace

std::string to_sgf(const Variations& tree) {
  std::string sgf = root_of(tree.rules());
  add_branches(tree, Variations::empty_board, 0, sgf);
  return sgf + ")\n";
}

Parsed<std::string> to_sgf(const Record& record) {
  if (!is_gomoku(record.rules)) {
    return tl::unexpected(
        fmt::format("SGF holds only five in a row without gravity, not {}", record.rules.name()));
  }
  const std::string started = format_timestamp(record.started_unix_ms);
  std::string sgf = root_of(record.rules);
  if (const auto rule = record.rules.variant().opening()) {
    std::string opening(to_string(*rule));
    for (const std::string& word : words_of(record.chosen, record.rules)) opening += ' ' + word;
    sgf += property("ON", opening);
  }
  sgf += property("GN", record.id);
  sgf += property("DT", started.substr(0, started.find('T')));
  sgf += property("PB", record.players.a);
  sgf += property("PW", record.players.b);
  sgf += property("RE", result_of(record.ending));
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    sgf += node_of(static_cast<int>(i), record.moves[i]);
    if (static_cast<int>(i) < record.opening_plies) sgf += property("N", set_move_note);
    if (i < record.times.size()) sgf += fmt::format("C[{}ms]", record.times[i].count());
  }
  return sgf + ')';
}

}  // namespace inarow
