#pragma once

#include <set>

#include "server/cli/configuration.hpp"

namespace inarow::server {

/// The settings on the command line. They hold for every command, wherever on it they stand.
struct Arguments {
  Configuration configuration;
  std::filesystem::path config_file;
  /// The names of the settings that flags have given.
  std::set<std::string> given;

  /// `--config`, and each setting's flag.
  void add_all_options(cli::Command& command);
  /// `--config` and `--data`, for a command that works on a server's folder.
  void add_folder_options(cli::Command& command, const std::string& help);

  /// Adds what the file says and the flags do not. What they override must be valid all the same.
  /// Throws if it is not.
  void read_config_file();

  /// After that: the folder that was named, or else the usual one.
  std::filesystem::path data_folder() const;
};

}  // namespace inarow::server
