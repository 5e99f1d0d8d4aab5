#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <deque>

#include "tests/e2e/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {

using Json = nlohmann::json;
using testing::HasSubstr;

Words joined(Words first, const Words& second);

std::vector<Json> objects_of(const std::string& text);

/// The events of `--json` in short: "start 1 2 occupied 3 A line".
std::string story_of(const std::string& text);

/// Runs the real programs on loopback, with a folder for each user.
class Programs : public testing::Test {
 protected:
  /// The first word is one of our programs. `user` names the INAROW_HOME.
  Process& start(Words words, const std::string& user = "user");
  /// With all its input given, and then closed.
  Process& feed(const Words& words, const std::string& input, const std::string& user = "user");
  /// Expects it to succeed, and returns its output.
  std::string run(const Words& words, const std::string& input = "");
  /// Expects `status`, and returns all of its standard error.
  std::string errors_of(const Words& words, int status);
  /// Expects `status`, and one line on standard error, which it returns.
  std::string complaint(const Words& words, int status = 1, const std::string& user = "user");

  /// Starts the server, on the port that it had before if any, and sets `address`. `shell` is run
  /// first in the same process, as for `ulimit`.
  Process& serve(const Words& options = {}, const std::string& shell = ":");
  /// By SIGTERM, and expects it to end well.
  static void stop(Process& server);
  Process& start_bot(const std::string& name, const Words& options);
  /// Ann and Bo in a game of tic-tac-toe by seek, with --json and their input open.
  std::pair<Process&, Process&> seat_two(const Words& options = {});

  /// Checks the leaderboard against the export, and returns the export.
  std::vector<Json> expect_scores_to_be_the_sum_of_the_games(const Words& where);

  /// On PATH, or where Debian keeps daemons.
  bool is_installed(const std::string& tool);

  TempFolder folder;
  std::string address = "127.0.0.1:0";

 private:
  std::deque<Process> processes_;
};

}  // namespace inarow::test
