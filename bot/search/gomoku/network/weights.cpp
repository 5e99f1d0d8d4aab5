#include "bot/search/gomoku/network/weights.hpp"

#include <stdexcept>

namespace inarow::embedded {
std::string_view weights_file(std::string_view name);
}

namespace inarow::search::gomoku::weights {
namespace {

/// The number goes up with any change to the layout or to what the network does with it.
constexpr std::string_view heading = "inarow lines weights 2\n";

}  // namespace

std::vector<int> parts_of(Regime regime, Use use, int whose, int profile_index) {
  const SortedShapes& shapes = Profiles::all().shapes(profile_index);
  // Sorted pairs and triples are numbered by counting those that come before them.
  const auto single = [&](int i) { return static_cast<int>(shapes[i]); };
  const auto pair = [&](int i, int j) { return single(i) * (single(i) + 1) / 2 + single(j); };
  const int triple = single(0) * (single(0) + 1) * (single(0) + 2) / 6 + pair(1, 2);

  const int block = static_cast<int>(use) * 2 + whose;
  const int regime_block = (static_cast<int>(regime) - 1) * 2 * 2 + block;
  std::vector<int> rows;
  rows.reserve(lanes);
  const auto add = [&](int part) {
    rows.push_back(parts + block * part_count + part);
    if (regime == Regime::plain || part >= short_part_count) return;
    rows.push_back(regime_parts + regime_block * short_part_count + part);
  };
  for (int i = 0; i < direction_count; ++i) {
    add(single(i));
    for (int j = i + 1; j < direction_count; ++j) add(shape_count + pair(i, j));
  }
  add(short_part_count + triple);
  return rows;
}

std::vector<Row> from_file(std::string_view bytes) {
  if (!bytes.starts_with(heading) || bytes.size() != heading.size() + row_count * sizeof(Row)) {
    throw std::runtime_error("the weights are cut short, or of another version");
  }
  std::vector<Row> rows(row_count);
  std::size_t at = heading.size();
  for (Row& row : rows) {
    for (std::int16_t& number : row) {
      const auto low = static_cast<std::uint8_t>(bytes[at++]);
      number = static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[at++]) << 8 | low);
    }
  }
  return rows;
}

const std::vector<Row>& learnt() {
  static const std::vector<Row> rows = from_file(embedded::weights_file("gomoku.weights"));
  return rows;
}

}  // namespace inarow::search::gomoku::weights
