#pragma once

#include <string>
#include <vector>

namespace inarow {

/// Lines of text in columns, two spaces apart. The first row has the headings, and one that starts
/// with `>` is of a column that is set flush right.
std::vector<std::string> in_columns(std::vector<std::vector<std::string>> rows);

}  // namespace inarow
