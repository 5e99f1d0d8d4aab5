#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "common/record/formats.hpp"
#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/record/written_game.hpp"
#include "common/text/decoder.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// After a header, the nodes follow depth first: a move, its flags, and then any texts.
class RenLibParser {
 public:
  RenLibParser(std::string_view bytes, TextDecoder decoder)
      : bytes_(bytes), decoder_(std::move(decoder)) {}

  Read<ReadGame> parse(const Ruleset& assumed) {
    if (bytes_.size() < at_) return cut_short();
    if (bytes_.size() == at_) parents_.clear();
    while (!parents_.empty()) {
      if (auto node = read_node(); !node) return tl::unexpected(node.error());
      if (tree_.size() > file_limits::tree_moves) {
        return error_at(
            1,
            fmt::format("the library has more than the limit of {} moves", file_limits::tree_moves),
            {ReadFault::too_large});
      }
    }
    if (at_ < bytes_.size())
      return error_at(1, fmt::format("byte {}: the library goes on after its last move", at_));
    WrittenGomoku game{.line = 1, .width = side, .height = side};
    for (int ply = 0; ply < std::ssize(tree_) && tree_[ply].parent == ply; ++ply)
      game.add(tree_[ply].move);
    auto read = game.replay(assumed.without_opening());
    if (read) {
      read->tree = std::move(tree_);
      read->properties = std::move(root_);
      read->has_undecoded_text = has_undecoded_text_;
    }
    return read;
  }

 private:
  static constexpr int side = 15;
  static constexpr std::size_t header_bytes = 20;
  static constexpr unsigned has_sibling = 0x80;
  static constexpr unsigned has_no_child = 0x40;
  /// Early versions used the higher bit.
  static constexpr unsigned has_comment = 0x28;
  static constexpr unsigned is_marked = 0x10;
  static constexpr unsigned has_label = 0x01;

  tl::unexpected<ReadError> cut_short() const {
    return error_at(1, fmt::format("the library is cut short at byte {}", bytes_.size()),
                    {ReadFault::cut_short});
  }

  Properties& properties_of(int node) { return node == 0 ? root_ : tree_[node - 1].properties; }

  /// It ends in a zero, and is padded to an even length. Without the zero, `at_` passes the end.
  std::string take_text() {
    const std::size_t start = std::min(at_, bytes_.size());
    const std::size_t length = std::min(bytes_.find('\0', start), bytes_.size()) - start;
    at_ += length + 2 - length % 2;
    std::string text = decoder_.decode(bytes_.substr(start, length), true);
    if (text.find("\uFFFD") != std::string::npos) {
      // Every byte is kept, in a form that nobody takes for what was written.
      has_undecoded_text_ = true;
      text.clear();
      for (const char c : bytes_.substr(start, length)) {
        const auto byte = static_cast<unsigned char>(c);
        text += byte > '~' || c == '%' ? fmt::format("%{:02X}", byte) : std::string(1, c);
      }
    }
    // A backspace ends the comment's title, which may be empty.
    if (text.starts_with('\b')) text.erase(0, 1);
    std::ranges::replace(text, '\b', '\n');
    std::erase(text, '\r');
    return text;
  }

  Read<void> read_node() {
    const std::size_t start = at_;
    if (start + 2 > bytes_.size()) return cut_short();
    const int point = static_cast<unsigned char>(bytes_[start]);
    const unsigned flags = static_cast<unsigned char>(bytes_[start + 1]);
    const auto has = [flags](unsigned flag) { return (flags & flag) != 0; };
    at_ += has(has_label) ? 4 : 2;
    const std::string comment = has(has_comment) ? take_text() : "";
    const std::string label = has(has_label) ? take_text() : "";
    if (at_ > bytes_.size()) return cut_short();

    const int parent = parents_.back();
    int node = parent;
    if (point != 0) {
      const Cell cell{point / 16, point % 16 - 1};
      if (cell.row >= side || cell.col < 0)
        return error_at(1, fmt::format("byte {}: {:02X} is not a move", start, point));
      tree_.push_back({parent, {1, fmt::format("byte {}", start), cell}});
      node = static_cast<int>(tree_.size());
      // RenLib shows these on the cell while the move is still to be made.
      if (has(is_marked)) properties_of(parent).push_back({"MA", sgf_point(cell)});
      if (!label.empty()) properties_of(parent).push_back({"LB", sgf_point(cell) + ':' + label});
    } else if (start > header_bytes && !has(has_no_child)) {
      return error_at(1, fmt::format("byte {} is a pass, which the rules do not allow", start),
                      {ReadFault::out_of_turn});
    }
    // Without a move, a label has no cell to stand on.
    if (point == 0 && !label.empty()) properties_of(node).push_back({"N", label});
    if (!comment.empty()) properties_of(node).push_back({"C", comment});
    if (!has(has_sibling)) parents_.pop_back();
    if (!has(has_no_child)) parents_.push_back(node);
    return {};
  }

  std::string_view bytes_;
  std::size_t at_ = header_bytes;
  TextDecoder decoder_;
  bool has_undecoded_text_ = false;
  /// The nodes that have a child still to come.
  std::vector<int> parents_{0};
  std::vector<TreeMove> tree_;
  Properties root_;
};

}  // namespace

Read<ReadGame> read_renlib(TextInput& input, const Ruleset& assumed, const std::string& encoding) {
  const auto decoder = TextDecoder::of(encoding.empty() ? "utf-8" : encoding);
  if (!decoder)
    return error_at(1, in_quotes(encoding) + " is not an encoding",
                    {ReadFault::unsupported, encoding});
  return input.take_all(file_limits::tree_bytes).and_then([&](const std::string& bytes) {
    return RenLibParser(bytes, *decoder).parse(assumed);
  });
}

}  // namespace inarow
