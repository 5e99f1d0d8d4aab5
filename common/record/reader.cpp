#include "common/record/reader.hpp"

#include <utility>

#include "common/record/formats.hpp"

namespace inarow {

std::optional<Read<ReadGame>> GameReader::next() {
  auto read = read_by_format();
  // A refused line looks like the end of the input to a format, which then blames the wrong thing.
  if (auto refusal = input_.take_refusal()) return tl::unexpected(std::move(*refusal));
  return read;
}

// A game's first line picks its reader, which then reads to the game's end.
std::optional<Read<ReadGame>> GameReader::read_by_format() {
  const bool is_first = std::exchange(at_start_, false);
  if (is_first && input_.starts_with(renlib_start)) return read_renlib(input_, rules_, encoding_);
  if (database_) return database_->next();
  while (brackets_.in_array() || input_.skip_to_content()) {
    if (!brackets_.in_array()) {
      if (starts_sgf(input_.rest())) return read_sgf(input_, rules_, encoding_);
      if (is_first && starts_rif(input_.rest())) {
        auto opened = open_rif(input_, rules_);
        if (!opened) return tl::unexpected(std::move(opened.error()));
        database_ = std::move(*opened);
        return database_->next();
      }
      if (starts_solver_link(input_.rest())) return read_solver_link(input_, rules_);
      if (starts_psq(input_.rest())) return read_psq(input_, rules_);
      if (starts_playok(input_.rest())) return read_playok(input_, rules_);
      if (extension_ == ".rec" && is_first) return read_rec(input_, rules_);
      if (is_first && (extension_ == ".sav" ? is_digit(input_.rest().front())
                                            : starts_sav(input_.rest(), rules_))) {
        return read_sav(input_, rules_);
      }
      input_.skip(caption_length(input_.rest()));
    }
    Read<Entry> entry = brackets_.take(input_);
    if (!entry) return tl::unexpected(entry.error());
    if (entry->text.empty()) continue;
    if (starts_record(entry->text)) return read_record(*entry, rules_);
    if (starts_column(entry->text)) return read_column(std::move(*entry));
    return read_move_list(*entry, rules_);
  }
  return std::nullopt;
}

Read<ReadGame> GameReader::read_column(Entry column) {
  for (int number = 2; !brackets_.in_array(); ++number) {
    const std::int64_t last_line = input_.line_number();
    if (!input_.skip_to_content() || !starts_with_move_number(input_.rest(), number)) break;
    const Read<Entry> row = brackets_.take(input_);
    if (!row) return tl::unexpected(row.error());
    if (!column.extend(row->line - last_line, row->text)) return too_long(column);
  }
  return read_move_list(column, rules_);
}

}  // namespace inarow
