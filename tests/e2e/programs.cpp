#include "tests/e2e/programs.hpp"

#include <csignal>
#include <map>

namespace inarow::test {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Json> objects_of(const std::string& text) {
  std::vector<Json> objects;
  for (const std::string& line : lines_of(text)) objects.push_back(Json::parse(line));
  return objects;
}

std::string story_of(const std::string& text) {
  std::string story;
  for (const Json& event : objects_of(text)) {
    const std::string kind = event.at("event");
    if (!story.empty()) story += ' ';
    if (kind == "move") {
      story += event.at("ply").dump();
    } else if (kind == "end") {
      story += event.at("result").get<std::string>() + " " + event.at("reason").get<std::string>();
    } else {
      story += event.value("code", kind);
    }
  }
  return story;
}

Process& Programs::start(Words words, const std::string& user) {
  words.front() = program(words.front());
  return processes_.emplace_back(words, folder / user);
}

Process& Programs::feed(const Words& words, const std::string& input, const std::string& user) {
  Process& process = start(words, user);
  process.type(input);
  process.end_input();
  return process;
}

std::string Programs::run(const Words& words, const std::string& input) {
  Process& process = feed(words, input);
  EXPECT_EQ(process.wait(), 0) << process.errors();
  return process.output();
}

std::string Programs::errors_of(const Words& words, int status) {
  Process& process = feed(words, "");
  EXPECT_EQ(process.wait(), status) << process.errors();
  return process.errors();
}

std::string Programs::complaint(const Words& words, int status, const std::string& user) {
  Process& process = feed(words, "", user);
  EXPECT_EQ(process.wait(), status);
  EXPECT_EQ(process.output(), "");
  // Wrong usage is followed by a pointer to --help.
  EXPECT_EQ(std::ssize(lines_of(process.errors())), status) << process.errors();
  return process.errors();
}

Process& Programs::serve(const Words& options, const std::string& shell) {
  Process& server = processes_.emplace_back(
      joined({"sh", "-c", shell + " && exec \"$@\"", "sh", program("inarow-server"), "--listen",
              address, "--data", folder / "data"},
             options),
      folder / "operator");
  address = server.await("listening on ").substr(13);
  return server;
}

void Programs::stop(Process& server) {
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0) << server.errors();
}

bool Programs::is_installed(const std::string& tool) {
  return Process({"sh", "-c", "PATH=$PATH:/usr/sbin command -v " + tool}, folder / "user").wait() ==
         0;
}

Process& Programs::start_bot(const std::string& name, const Words& options) {
  return start(
      joined({"inarow-bot", "play", address, "--name", name, "--json", "--seed", "1"}, options),
      name);
}

std::pair<Process&, Process&> Programs::seat_two(const Words& options) {
  const Words join = joined({"inarow", "join", address, "--game", "tictactoe", "--json"}, options);
  Process& ann = start(joined(join, {"--name", "ann"}), "ann");
  ann.await_error("Waiting for");
  Process& bo = start(joined(join, {"--name", "bo"}), "bo");
  ann.await("start");
  bo.await("start");
  return {ann, bo};
}

std::vector<Json> Programs::expect_scores_to_be_the_sum_of_the_games(const Words& where) {
  std::vector<Json> games = objects_of(run(joined({"inarow", "export"}, where)));
  std::map<std::string, std::array<int, 3>> sums;
  for (const Json& game : games) {
    const int for_a = game.at("result") == "A" ? 0 : game.at("result") == "Draw" ? 1 : 2;
    ++sums[game.at("a")].at(for_a);
    ++sums[game.at("b")].at(2 - for_a);
  }
  std::map<std::string, std::array<int, 3>> scores;
  for (const Json& row : objects_of(run(joined({"inarow", "scores", "--json"}, where)))) {
    scores[row.at("name")] = {row.at("wins"), row.at("draws"), row.at("losses")};
  }
  EXPECT_EQ(scores, sums);
  return games;
}

}  // namespace inarow::test
