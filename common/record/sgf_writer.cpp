#include "common/record/sgf_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "common/rules/gomocup_rule.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"
#include "common/time/timestamp.hpp"

namespace inarow {
namespace {

char colour_of(Side side) { return side == Side::a ? 'B' : 'W'; }

std::string bracketed(std::string_view value) {
  std::string text = "[";
  for (const char c : value) {
    // A file with a NUL is taken for no text.
    if (c == '\0') continue;
    // A parenthesis that starts a line could be taken for the start of the next game.
    const auto last_mark = [&text] { return text[text.find_last_not_of(" \t")]; };
    if (c == ']' || c == '\\' || (c == '(' && last_mark() == '\n')) text += '\\';
    text += c;
  }
  // So could a value that ends as the root's GM[4] does.
  if (value.ends_with("[4")) text.insert(text.size() - 2, 1, '\\');
  return text + ']';
}

std::string property(std::string_view name, std::string_view value) {
  return std::string(name) + bracketed(printable(value));
}

/// A node may name a property only once, so the values of each are written together.
std::string nodes_text(Properties properties) {
  std::string text;
  for (auto start = properties.begin(); start != properties.end();) {
    if (start->name.empty()) text += ';';
    const auto end = std::ranges::find(start + 1, properties.end(), "", &Property::name);
    std::ranges::stable_sort(start, end, {}, &Property::name);
    for (std::string_view last; start != end; last = (start++)->name) {
      if (start->name != last) text += start->name;
      if (!start->name.empty()) text += bracketed(start->value);
    }
  }
  return text;
}

std::string size_of(const Ruleset& rules) {
  // The standard forbids the long form for a square board.
  if (rules.width() == rules.height()) return std::to_string(rules.width());
  return fmt::format("{}:{}", rules.width(), rules.height());
}

std::string root_of(const Ruleset& rules) {
  return fmt::format("(;FF[4]GM[{}]CA[UTF-8]SZ[{}]", is_gomoku(rules) ? 4 : 0, size_of(rules));
}

std::string rule_of(const Ruleset& rules) {
  return property("RU", is_gomoku(rules) ? std::to_string(gomocup_rule(rules))
                                         : std::string(own_rules_prefix) + rules.name());
}

std::string node_of(int plies_before, Cell cell) {
  return fmt::format(";{}[{}]", colour_of(side_after(plies_before)), sgf_point(cell));
}

}  // namespace

std::string sgf_point(Cell cell) { return fmt::format("{:c}{:c}", 'a' + cell.col, 'a' + cell.row); }

std::string sgf_result(const Ending& ending) {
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

std::string to_sgf(const Variations& tree) {
  Properties root = tree.properties(Variations::empty_board);
  if (tree.has_left_its_opening())
    std::erase_if(root, [](const Property& each) { return each.name == "ON"; });
  std::string sgf = root_of(tree.rules());
  if (std::ranges::count(root, "RU", &Property::name) == 0) sgf += rule_of(tree.rules());
  int set_up = 0;
  for (const Variations::Node stone : tree.path_to(tree.start())) {
    root.insert(root.begin() + set_up,
                {set_up % 2 == 0 ? "AB" : "AW", sgf_point(tree.cell(stone))});
    ++set_up;
  }
  sgf += nodes_text(std::move(root));
  // The way down from the start, with how many children of each node have been written.
  std::vector<std::pair<Variations::Node, std::size_t>> way{{tree.start(), 0}};
  while (!way.empty()) {
    const std::vector<Variations::Node>& children = tree.children(way.back().first);
    const std::size_t done = way.back().second++;
    // A preface belongs to its move only within parentheses.
    const bool forks =
        children.size() > 1 || (!children.empty() && !tree.preface(children[0]).empty());
    if (forks && done > 0) sgf += ')';
    if (done == children.size()) {
      way.pop_back();
      continue;
    }
    const Variations::Node child = children[done];
    if (forks) sgf += "\n(";
    sgf += nodes_text(tree.preface(child));
    sgf += node_of(set_up + static_cast<int>(way.size()) - 1, tree.cell(child));
    sgf += nodes_text(tree.properties(child));
    way.emplace_back(child, 0);
  }
  return sgf + ")\n";
}

Parsed<std::string> to_sgf(const Record& record) {
  if (!is_gomoku(record.rules)) {
    return tl::unexpected(
        fmt::format("SGF holds only five in a row without gravity, not {}", record.rules.name()));
  }
  const std::string started = format_timestamp(record.started_unix_ms);
  std::string sgf = root_of(record.rules) + rule_of(record.rules);
  if (const auto rule = record.rules.variant().opening()) {
    std::string opening(to_string(*rule));
    for (const std::string& word : words_of(record.chosen, record.rules)) opening += ' ' + word;
    sgf += property("ON", opening);
  }
  sgf += property("GN", record.id);
  sgf += property("DT", started.substr(0, started.find('T')));
  sgf += property("PB", record.players.a);
  sgf += property("PW", record.players.b);
  sgf += property("RE", sgf_result(record.ending));
  for (std::size_t i = 0; i < record.moves.size(); ++i) {
    sgf += node_of(static_cast<int>(i), record.moves[i]);
    if (static_cast<int>(i) < record.opening_plies) sgf += property("N", set_move_note);
    if (i < record.times.size()) sgf += fmt::format("C[{}ms]", record.times[i].count());
  }
  return sgf + ')';
}

}  // namespace inarow
