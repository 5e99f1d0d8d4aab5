#pragma once

#include <filesystem>
#include <fstream>

#include "common/process/sandbox.hpp"
#include "tests/tournament/matches.hpp"

namespace inarow::test {

/// A folder of submissions, on a machine that has the sandbox.
class Course : public Matches {
 protected:
  void SetUp() override {
    if (const auto works = Sandbox().check(); !works) GTEST_SKIP() << works.error();
  }

  /// Returns its path.
  std::string hand_in(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = entries / name;
    create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    if (text.find("#!") < 4) permissions(path, std::filesystem::perms::owner_all);
    return path;
  }

  /// A Python entry that does `first` before it is ready, and `each` before it answers `move`.
  static std::string python(const std::string& first = "pass", const std::string& each = "pass") {
    return "import json, os, sys, time\n" + first +
           "\nprint('ready', flush=True)\n"
           "for line in sys.stdin:\n"
           "    turn = json.loads(line)\n"
           "    move = turn['legal'][0]\n    " +
           each + "\n    print(json.dumps(move), flush=True)\n";
  }

  static std::string example(const std::string& name) {
    return contents_of(INAROW_SOURCE "/bot/examples/" + name);
  }

  const std::filesystem::path entries = folder.path() / "entries";
};

}  // namespace inarow::test
