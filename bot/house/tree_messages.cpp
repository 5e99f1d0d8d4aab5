#include "bot/house/tree_messages.hpp"

#include <google/protobuf/arena.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bot/house/messages.hpp"
#include "common/record/annotation.hpp"
#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

using Node = Variations::Node;
using Mark = v1::Notes::Mark;
using KeptProperties = google::protobuf::RepeatedPtrField<v1::Kept::Property>;

/// In the order of the protocol's shapes.
constexpr std::array mark_kinds{CellMark::label, CellMark::circle, CellMark::square,
                                CellMark::triangle, CellMark::cross};

class BoundedInput final : public google::protobuf::io::CopyingInputStream {
 public:
  BoundedInput(std::string_view bytes, const google::protobuf::Arena& arena)
      : rest_(bytes), arena_(arena) {}

  int Read(void* buffer, int size) override {
    has_failed = arena_.SpaceAllocated() > std::size_t{192} << 20U;
    if (has_failed) return -1;
    const std::size_t count = rest_.copy(static_cast<char*>(buffer), size);
    rest_.remove_prefix(count);
    return static_cast<int>(count);
  }

  bool has_failed = false;

 private:
  std::string_view rest_;
  const google::protobuf::Arena& arena_;
};

auto too_large_tree() {
  return bad_request("the game has too many moves or notes", {.cause = v1::CAUSE_TOO_LARGE});
}

/// A message's strings must be UTF-8, or the server could not parse it.
std::string well_formed(std::string_view text) {
  std::string made;
  while (!text.empty()) append_character(made, take_character(text));
  return made;
}

void keep(const Properties& properties, KeptProperties& field) {
  for (const auto& [name, value] : properties) {
    v1::Kept::Property& kept = *field.Add();
    kept.set_name(name);
    kept.set_value(value);
  }
}

Properties restored(const KeptProperties& field) {
  Properties properties;
  for (const v1::Kept::Property& each : field) properties.push_back({each.name(), each.value()});
  return properties;
}

/// The start of the main line. Every opening rule is over with its sixth stone.
std::vector<Cell> opening_stones(const Variations& tree) {
  std::vector<Cell> stones = tree.game_at(tree.end_of(Variations::empty_board)).moves();
  stones.resize(std::min<std::size_t>(stones.size(), 6));
  return stones;
}

template <class Field>
bool are_cells(const Field& field, std::span<const Cell> cells) {
  return std::ranges::equal(field, cells, {},
                            [](const v1::Cell& cell) { return wire::read(cell); });
}

/// The root's comment and marks go with the position that was set up, where they are shown.
v1::Notes notes_of(const Variations& tree, Node node, v1::Kept kept) {
  v1::Notes notes;
  const Annotation annotation = node < tree.start() ? Annotation() : tree.annotation(node);
  notes.set_comment(well_formed(annotation.comment));
  for (const auto& [cell, kind, text] : annotation.marks) {
    Mark& mark = *notes.add_marks();
    *mark.mutable_cell() = wire::write(cell);
    mark.set_shape(
        static_cast<Mark::Shape>(std::ranges::find(mark_kinds, kind) - mark_kinds.begin()));
    mark.set_label(well_formed(text));
  }
  Properties preface = tree.preface(node);
  Properties own = tree.properties(node);
  // What is spread over several of SGF's nodes is kept whole, so that it is saved in its places.
  if (preface.empty() && std::ranges::count(own, "", &Property::name) == 0)
    write_annotation({}, preface, own, tree.rules());
  keep(preface, *kept.mutable_preface());
  keep(own, *kept.mutable_properties());
  notes.set_kept(kept.SerializeAsString());
  return notes;
}

Annotation annotation_of(const v1::Notes& notes) {
  Annotation annotation{notes.comment()};
  for (const Mark& mark : notes.marks()) {
    const auto cell = wire::read(mark.cell());
    if (cell && Mark::Shape_IsValid(mark.shape()))
      annotation.marks.push_back({*cell, mark_kinds.at(mark.shape()), mark.label()});
  }
  return annotation;
}

/// How many stones can be saved as set up: all that were, unless something has come between them.
int stones_set_up(const v1::Variations& message, const v1::Kept& root) {
  const int count = root.set_up_size();
  if (count > message.cells_size()) return 0;
  for (int index = 0; index < message.cells_size(); ++index) {
    const auto parent = static_cast<int>(message.parents(index));
    if (index >= count ? parent < count
                       : parent != index ||
                             wire::read(message.cells(index)) != wire::read(root.set_up(index))) {
      return 0;
    }
  }
  const auto is_between = [count](const v1::Notes& notes) {
    return std::cmp_less(notes.node(), count) && annotation_of(notes) != Annotation();
  };
  return std::ranges::any_of(message.notes(), is_between) ? 0 : count;
}

}  // namespace

bool parse_within_bounds(std::string_view bytes, google::protobuf::MessageLite& message) {
  BoundedInput input(bytes, *message.GetArena());
  google::protobuf::io::CopyingInputStreamAdaptor stream(&input);
  return message.ParseFromZeroCopyStream(&stream) && !input.has_failed;
}

Refusable<v1::Variations> tree_message(const Variations& tree, bool has_opening) {
  v1::Variations message;
  *message.mutable_ruleset() = wire::write(tree.rules());
  v1::Kept root;
  add_cells(tree.game_at(tree.start()).moves(), root.mutable_set_up());
  if (has_opening) add_cells(opening_stones(tree), root.mutable_opening()->mutable_moves());
  std::size_t marks = 0;
  // Each node with the number of its parent in the message, main lines first.
  for (std::vector<std::pair<Node, int>> waiting(1); !waiting.empty();) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    if (node != Variations::empty_board) {
      message.add_parents(parent);
      *message.add_cells() = wire::write(tree.cell(node));
    }
    const int number = message.cells_size();
    v1::Notes notes = notes_of(tree, node, std::exchange(root, {}));
    // A few bytes of SGF can mark a whole board.
    marks += notes.marks_size();
    if (marks > file_limits::tree_properties) return too_large_tree();
    if (notes.ByteSizeLong() > 0) {
      notes.set_node(number);
      *message.add_notes() = std::move(notes);
    }
    for (const Node child : std::views::reverse(tree.children(node)))
      waiting.emplace_back(child, number);
  }
  return message;
}

Refusable<std::string> sgf_of(const v1::Variations& message) {
  const auto rules = board_rules(message.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  if (message.parents_size() != message.cells_size())
    return bad_request("each cell needs one parent");
  if (std::cmp_greater(message.cells_size(), file_limits::tree_moves)) return too_large_tree();
  ReadGame read{.game = Game(*rules)};
  read.tree.reserve(message.cells_size());
  for (int i = 0; i < message.cells_size(); ++i) {
    read.tree.push_back(
        {static_cast<int>(message.parents(i)), move_of(wire::read(message.cells(i)), *rules)});
  }
  google::protobuf::Arena arena;
  v1::Kept root;
  Properties no_preface;
  const auto preface = [&](std::size_t node) -> Properties& {
    return node == 0 ? no_preface : read.tree[node - 1].preface;
  };
  const auto own = [&](std::size_t node) -> Properties& {
    return node == 0 ? read.properties : read.tree[node - 1].properties;
  };
  for (const v1::Notes& notes : message.notes()) {
    v1::Kept& kept = *v1::Kept::default_instance().New(&arena);
    if (notes.node() > read.tree.size() || !parse_within_bounds(notes.kept(), kept))
      return bad_request("those notes do not fit the game");
    preface(notes.node()) = restored(kept.preface());
    own(notes.node()) = restored(kept.properties());
    if (notes.node() == 0) root = kept;
  }
  read.set_up = stones_set_up(message, root);
  std::vector<const v1::Notes*> notes_at(read.tree.size() + 1, &v1::Notes::default_instance());
  for (const v1::Notes& notes : message.notes()) notes_at[notes.node()] = &notes;
  for (std::size_t node = read.set_up; node < notes_at.size(); ++node) {
    const std::size_t holder = std::cmp_equal(node, read.set_up) ? 0 : node;
    write_annotation(annotation_of(*notes_at[node]), preface(holder), own(holder), *rules);
  }
  auto tree = Variations::of(read);
  if (tree && root.has_opening() && !are_cells(root.opening().moves(), opening_stones(*tree))) {
    std::erase_if(read.properties, [](const Property& each) { return each.name == "ON"; });
    tree = Variations::of(read);
  }
  if (!tree) return tl::unexpected(refusal_for(tree.error()));
  return well_formed(to_sgf(*tree));
}

}  // namespace inarow::bot
