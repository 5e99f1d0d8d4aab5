#pragma once

#include <string>
#include <vector>

#include "common/cli/command_line.hpp"

namespace inarow::server {

/// One option of the server: the flag `--name`, and the key `name` in a configuration file.
struct Setting {
  /// What a configuration file may hold for it, besides a string.
  enum class Kind : std::uint8_t {
    text,
    /// Nothing else, but it may have several lines.
    lines,
    /// A number.
    number,
    /// Nothing else, but a relative path starts from the file's folder.
    path,
    /// An array of strings. The flag can be repeated.
    list,
    /// True or false. The flag alone means true, and `--flag=false` overrides the file.
    flag,
  };

  std::string name;
  std::string placeholder;
  std::string help;
  cli::Command::Reader read;
  Kind kind = Kind::text;
  /// Its heading in the help.
  std::string group = "Options";
};

using SettingList = std::vector<Setting>;

}  // namespace inarow::server
