#pragma once

#include <span>
#include <string_view>

namespace inarow::server {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files of client/web, which the build puts into the program.
std::span<const PageFile> page_files();

}  // namespace inarow::server
