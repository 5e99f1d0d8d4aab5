#pragma once

#include <map>

#include "tests/e2e/programs.hpp"

namespace inarow::test {

/// Runs `inarow match` into one folder.
class Matches : public Programs {
 protected:
  /// With a clock so long that a busy machine decides no game.
  Words match(const Words& arguments) const {
    Words words{"inarow", "match", "--out", folder / "out"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    if (std::ranges::count(words, "--clock") == 0)
      words.insert(words.end(), {"--clock", "1m/move"});
    return words;
  }

  std::vector<Json> records() const { return objects_of(contents_of(folder / "out/games.jsonl")); }

  static std::string broken(const std::string& name, const std::string& fault) {
    return name + "=json:sh '" BROKEN_BOT "' " + fault;
  }

  static std::vector<Json> events(const std::string& output, const std::string& kind) {
    std::vector<Json> found = objects_of(output);
    std::erase_if(found, [&](const Json& event) { return event.at("event") != kind; });
    return found;
  }

  /// Checks that the `standing` events in `output` are the sum of `games`.
  static void expect_standings_from(const std::vector<Json>& games, const std::string& output) {
    std::map<std::string, std::array<int, 3>> sums;
    for (const Json& game : games) {
      if (game.at("reason") == "aborted") continue;
      const bool a_won = game.at("result") == "A";
      const bool drawn = game.at("result") == "Draw";
      ++sums[game.at("a")][drawn ? 1 : a_won ? 0 : 2];
      ++sums[game.at("b")][drawn ? 1 : a_won ? 2 : 0];
    }
    std::map<std::string, std::array<int, 3>> printed;
    for (const Json& line : events(output, "standing")) {
      printed[line.at("name")] = {line.at("wins"), line.at("draws"), line.at("losses")};
    }
    EXPECT_EQ(printed, sums);
  }

  /// The address in the `invite` event of a running command.
  static std::string invitation_of(Process& process) {
    return Json::parse(process.await("\"invite\"")).at("address");
  }
};

}  // namespace inarow::test
