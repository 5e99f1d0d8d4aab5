#include "common/record/annotation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/record/sgf_game.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/text/parse.hpp"

namespace inarow {
namespace {

/// In the order of `CellMark::Kind`.
constexpr std::array<std::string_view, 5> mark_properties{"LB", "TR", "SQ", "CR", "MA"};

/// None if the property is no mark, or not one on this board.
std::vector<CellMark> marks_of(const Property& property, const Ruleset& rules) {
  const auto kind = named<CellMark::Kind>(mark_properties, property.name);
  if (!kind) return {};
  const std::string_view value = property.value;
  const std::size_t colon = value.find(':');
  const std::string_view more = colon == std::string_view::npos ? "" : value.substr(colon + 1);
  const auto first = sgf_cell(trimmed(value.substr(0, colon)));
  if (!first || !rules.contains(*first)) return {};
  if (*kind == CellMark::label) return {{*first, *kind, std::string(more)}};
  const auto last = more.empty() ? first : sgf_cell(trimmed(more));
  if (!last || !rules.contains(*last)) return {};
  std::vector<CellMark> marks;
  for (int row = first->row; row <= last->row; ++row) {
    for (int col = first->col; col <= last->col; ++col) marks.push_back({{row, col}, *kind});
  }
  return marks;
}

}  // namespace

Annotation annotation_in(const Properties& preface, const Properties& own, const Ruleset& rules) {
  std::string comment;
  std::set<CellMark> marks;
  // One rectangle is hundreds of marks, so a file that repeats it must not cost that each time.
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Properties* properties : {&preface, &own}) {
    for (const Property& each : *properties) {
      if (each.name == "C" && !trimmed(each.value).empty()) {
        comment += (comment.empty() ? "" : "\n\n") + each.value;
      } else if (seen.emplace(each.name, each.value).second) {
        for (CellMark& mark : marks_of(each, rules)) marks.insert(std::move(mark));
      }
    }
  }
  return {std::move(comment), {marks.begin(), marks.end()}};
}

void write_annotation(const Annotation& wanted, Properties& preface, Properties& own,
                      const Ruleset& rules) {
  const auto erase = [&](const auto& test) {
    std::erase_if(preface, test);
    std::erase_if(own, test);
  };
  const Annotation old = annotation_in(preface, own, rules);
  if (wanted.comment != old.comment) {
    erase([](const Property& each) { return each.name == "C"; });
    if (!wanted.comment.empty()) own.insert(own.begin(), {"C", wanted.comment});
  }
  const std::set<CellMark> marks(wanted.marks.begin(), wanted.marks.end());
  if (std::ranges::equal(marks, old.marks)) return;
  erase([&rules](const Property& each) { return !marks_of(each, rules).empty(); });
  Properties written;
  for (const CellMark& mark : marks) {
    if (!rules.contains(mark.cell)) continue;
    written.push_back(
        {std::string(mark_properties.at(mark.kind)),
         sgf_point(mark.cell) + (mark.kind == CellMark::label ? ':' + mark.text : "")});
  }
  own.insert(own.begin(), written.begin(), written.end());
}

GameDetails details_in(const Properties& root) {
  const auto value = [&root](std::string_view name) {
    const auto found = std::ranges::find(root, name, &Property::name);
    return found == root.end() ? std::string() : found->value;
  };
  return {{value("PB"), value("PW")}, value("DT"), value("EV"), value("RE")};
}

}  // namespace inarow
