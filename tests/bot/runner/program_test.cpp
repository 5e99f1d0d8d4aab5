#include "bot/engine/runner/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "tests/bot/programs/scripts.hpp"
#include "tests/support/games.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::engine {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using State = Program::State;

constexpr Millis ample = 60s;

/// One program on a loop that runs only while a test waits for it.
class Running : public testing::Test, private Program::Observer {
 protected:
  /// Returns once it is ready or has failed.
  void launch(Protocol protocol, Words command, Millis start_time = ample,
              const std::optional<Ruleset>& rules = test::rules_of("gomoku")) {
    program.emplace(loop_, ProgramOptions{protocol, std::move(command), start_time}, rules,
                    static_cast<Program::Observer&>(*this));
    settle();
  }

  void launch_broken(Protocol protocol, const std::string& fault, Millis start_time = ample) {
    const char* const name = protocol == Protocol::json ? "broken_bot.sh" : "pbrain-broken.sh";
    launch(protocol, {test::script(name), fault}, start_time);
  }

  /// Its move after `moves` on 15x15.
  std::optional<Cell> answer(const std::string& moves, Millis limit = ample) {
    move_.reset();
    if (program->state() == State::ready) program->ask(test::game_of("gomoku", moves), {}, limit);
    settle();
    return move_;
  }

  void settle() {
    while (program->state() == State::starting || program->state() == State::thinking) loop_.run();
  }

  std::string fault() const {
    if (program->state() != State::failed) return "none";
    return fmt::format("{}: {}", to_string(program->fault().reason), program->fault().cause);
  }

  test::TempFolder folder;

 private:
  void on_ready() override { loop_.stop(); }
  void on_resign() override { loop_.stop(); }
  void on_fault() override { loop_.stop(); }
  void on_move(const std::vector<Act>& acts) override {
    move_ = std::get<Cell>(acts.at(0));
    loop_.stop();
  }

  EventLoop loop_;
  std::optional<Cell> move_;

 protected:
  std::optional<Program> program;
};

TEST_F(Running, AGomocupEngineThatThinksHearsNothingJustAfterItsMove) {
  launch(Protocol::gomocup, {"sh", "-c", R"(
    while read -r line; do
      case $line in START*) echo OK ;; BEGIN) sleep 0.02 && echo 0,0 ;; TURN*) echo 1,0 ;; esac
    done)"});
  const Instant began = EventLoop::now();
  ASSERT_EQ(answer(""), (Cell{0, 0}));
  EXPECT_EQ(answer("a15 h8"), (Cell{0, 1}));
  EXPECT_GE(EventLoop::now() - began, 25ms);
}

TEST_F(Running, AnEngineGetsSwap2BoardInTheFormThatItTakes) {
  const Game game = test::game_of("gomoku+swap2", "h8 h9 a1");
  for (const char* const form : {"owners", "bare"}) {
    launch(Protocol::gomocup,
           {"sh", "-c", R"(
      while read -r line; do
        case $line in
          START*) echo OK ;;
          *,*,*) [ "$0" = owners ] || echo ERROR ;;
          *,*) [ "$0" = bare ] || echo ERROR ;;
          DONE) echo 0,0 ;;
        esac
      done)",
            form},
           ample, game.rules());
    program->ask(game, {}, ample);
    settle();
    EXPECT_EQ(fault(), "none") << form;
  }
}

TEST_F(Running, AnAnswerThatTheOpeningRefusesIsReportedWithTheReason) {
  for (const auto& [acts, line, reason] : std::vector<std::array<std::string, 3>>{
           {"h8", "[0,0]", "stone 2 must be in the central 3x3 square (g7 to i9)"},
           {"h8 h9 h7 h6", "count 9", "the number of offers must be from 1 to 8"},
           {"h8 h9 h7 h6", "[7,7]", "the cell is taken"},
           {"h8 h9 h7 h6 count 2 offer g9", "[6,8]", "i9 is equivalent to the offer g9"},
           {"h8 h9 h7 h6 count 2 offer g9", "swap", "swap is not a choice that you have now"}}) {
    launch(Protocol::json,
           {"sh", "-c", R"(echo ready; read -r turn; echo "$0"; read -r turn)", line});
    program->ask(test::game_of("renju+soosyrv", acts), {}, ample);
    settle();
    EXPECT_THAT(fault(), HasSubstr(fmt::format("illegal: it played {}, but {}", line, reason)));
  }
}

TEST_F(Running, EachFaultOfAJsonProgramHasItsReasonAndItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"crash", "crash: it exited with status 3"},
      {"exit-when-ready", "crash: it exited with status 5"},
      {"signal", "crash: it died of signal 15"},
      {"crash-leaving-child", "crash: it exited with status 3"},
      {"close-output", "crash: it was killed, or closed its standard output"},
      {"flood", "protocol: it printed 'flood' instead of a move as [row,col]"},
      {"flood-line", "protocol: it printed a line of over 64 KiB"},
      {"flood-blank", "protocol: it printed over 4 MiB"},
      {"garbage", "protocol: it printed 'I would  [31mrather not'"},
      {"illegal", "illegal: it played [99,99], but the cell is off the board"},
      {"occupied", "illegal: it played [0,0], but the cell is taken"}};
  for (const auto& [name, expected] : cases) {
    launch_broken(Protocol::json, name);
    EXPECT_EQ(answer("a15"), std::nullopt) << name;
    EXPECT_THAT(fault(), HasSubstr(expected));
    EXPECT_EQ(program->fault().error_tail, "broken_bot: my fault is " + name + "\n");
    EXPECT_FALSE(program->fault().at_start) << name;
  }
}

TEST_F(Running, EachFaultOfAGomocupEngineHasItsReasonAndItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"crash", "crash: it exited with status 3"},
      {"flood", "protocol: it printed over 4 MiB"},
      {"garbage", "protocol: it printed 'h8' instead of a move as x,y"},
      {"illegal", "illegal: it played 15,0, but the cell is off the board"}};
  for (const auto& [name, expected] : cases) {
    launch_broken(Protocol::gomocup, name);
    EXPECT_EQ(answer("a15"), std::nullopt) << name;
    EXPECT_THAT(fault(), HasSubstr(expected));
    EXPECT_EQ(program->fault().error_tail, "pbrain-broken: my fault is " + name + "\n");
  }
}

TEST_F(Running, AForbiddenMoveForfeitsAndIsNamed) {
  launch(Protocol::json, {"sh", "-c", "echo ready; read request; echo [7,7]; read more"});
  program->ask(test::game_of("renju", "g8 a1 i8 a3 h7 a5 h9 a7"), {}, ample);
  settle();
  EXPECT_EQ(fault(), "illegal: it played [7,7], but Renju forbids X a double three");
}

TEST_F(Running, NeitherAMoveNorAStartIsWaitedForPastItsDeadline) {
  for (const Protocol protocol : {Protocol::json, Protocol::gomocup}) {
    launch_broken(protocol, "hang");
    EXPECT_EQ(answer("", 50ms), std::nullopt);
    EXPECT_THAT(fault(),
                testing::MatchesRegex("timeout: it did not answer within 50ms( \\(.*\\))?"));

    launch_broken(protocol, "never-ready", 50ms);
    EXPECT_THAT(fault(), HasSubstr("crash: it did not print"));
    EXPECT_TRUE(program->fault().at_start);
  }
}

TEST_F(Running, TheUsualMistakesAreNamedAndOnlyWhereTheyFit) {
  const auto script = [](const std::string& rest) {
    return Words{"sh", "-c", "echo ready; read request; " + rest};
  };
  launch(Protocol::json, script("read more"));
  program->ask(test::game_of("gomoku", ""), {}, ample);
  // It is idle once it has read the request.
  const Instant limit = EventLoop::now() + ample;
  while (program->hint_for_silence().empty() && EventLoop::now() < limit) std::this_thread::yield();
  EXPECT_THAT(program->hint_for_silence(), HasSubstr("does it flush"));

  launch(Protocol::json, script("while :; do :; done"));
  answer("", 50ms);
  EXPECT_EQ(fault(), "timeout: it did not answer within 50ms");
  launch(Protocol::json, {"sh", "-c", "while :; do :; done"}, 500ms);
  EXPECT_THAT(fault(), HasSubstr("still at work: allow it longer with --start-time"));

  for (const auto& [cell, swapped] : {std::pair{"[3,5]", true}, std::pair{"[3,4]", false}}) {
    launch(Protocol::json, script(fmt::format("echo '{}'; read more", cell)));
    program->ask(test::game_of("connect4", ""), {}, ample);
    settle();
    EXPECT_EQ(fault().find("row and column swapped") != std::string::npos, swapped) << fault();
  }
}

TEST_F(Running, AnExtraAnswerIsNotTakenForTheNextMove) {
  launch_broken(Protocol::json, "twice");
  EXPECT_EQ(answer(""), (Cell{0, 0}));
  EXPECT_EQ(answer("b2 b3"), std::nullopt);
  EXPECT_EQ(
      fault(),
      "protocol: it printed '[0,0]' when no move was due. Only one line may answer a request");
}

TEST_F(Running, AfterARestartTheOldQuestionIsNeverAnswered) {
  launch_broken(Protocol::json, "none");
  program->ask(test::game_of("gomoku", ""), {}, ample);
  program->restart();
  settle();
  EXPECT_EQ(answer("a15 b15"), (Cell{0, 2}));
}

TEST_F(Running, ABannerAndAFloodOfErrorsDoNoHarm) {
  launch_broken(Protocol::json, "banner");
  EXPECT_EQ(answer(""), (Cell{0, 0}));
  launch_broken(Protocol::json, "noisy");
  EXPECT_EQ(answer(""), (Cell{0, 0}));
  const std::string tail = program->take_error_tail();
  EXPECT_EQ(tail.size(), Child::error_tail_bytes);
  EXPECT_THAT(tail, testing::EndsWith("noise\nnoise\n"));
}

TEST_F(Running, AGomocupEngineWithEveryOddHabitPlaysGameAfterGameAndIsToldToEnd) {
  const std::vector<std::tuple<std::string, int, int>> processes_and_ends{{"none", 1, 1},
                                                                          {"suggest", 1, 1},
                                                                          {"restart-unknown", 3, 3},
                                                                          {"restart-ignored", 3, 3},
                                                                          {"restart-exits", 3, 2}};
  for (const auto& [habit, processes, ends] : processes_and_ends) {
    launch(Protocol::gomocup, {test::script("pbrain-broken.sh"), habit, folder / habit});
    for (int game = 0; game < 3; ++game) {
      program->prepare(test::rules_of("gomoku"));
      settle();
      EXPECT_EQ(answer(""), (Cell{0, 0})) << habit;
      EXPECT_EQ(answer("a15 b15"), (Cell{0, 2})) << habit;
    }
    EXPECT_EQ(fault(), "none") << habit;
    program.reset();
    const std::string log = test::contents_of(folder / habit);
    EXPECT_EQ(std::ranges::count(log, 's'), processes) << habit;
    EXPECT_EQ(std::ranges::count(log, 'e'), ends) << habit;
  }
}

TEST_F(Running, AGomocupEngineGetsANewProcessForAnotherBoard) {
  launch_broken(Protocol::gomocup, "none");
  EXPECT_EQ(answer(""), (Cell{0, 0}));
  program->prepare(test::rules_of("gomoku-exact"));
  settle();
  EXPECT_FALSE(program->has_played());
  EXPECT_EQ(answer(""), (Cell{0, 0}));
}

TEST_F(Running, AGomocupEngineMayRefuseOurGuessAtTheBoardButNotTheRealOne) {
  launch(Protocol::gomocup, {test::script("pbrain-broken.sh"), "only-20"}, ample, std::nullopt);
  program->prepare(test::rules_of("20x20x5"));
  settle();
  EXPECT_EQ(program->state(), State::ready);
  program->prepare(test::rules_of("gomoku"));
  settle();
  EXPECT_EQ(fault(), "crash: it refused gomoku: 'ERROR unsupported size'");
}

TEST_F(Running, AScriptThatCannotBeRunIsExplained) {
  for (const auto& [text, expected] :
       {std::pair{"echo ready\n", "needs a #! line"},
        std::pair{"#!/bin/sh\r\necho ready\r\n", "line endings"},
        std::pair{"#!/usr/bin/env sh\r\necho ready\r\n", "ends in a CR"},
        std::pair{"\xEF\xBB\xBF#!/bin/sh\necho ready\n", "byte-order mark"},
        std::pair{"\r\n#!/bin/sh\necho ready\n", "not the very first"},
        std::pair{"#!/no/such/sh\necho ready\n", "interpreter is missing"}}) {
    std::ofstream(folder / "bot") << text;
    std::filesystem::permissions(folder / "bot", std::filesystem::perms::owner_all);
    launch(Protocol::json, {folder / "bot"});
    EXPECT_THAT(fault(), HasSubstr(expected));
    EXPECT_TRUE(program->fault().at_start);
  }
}

TEST_F(Running, AProgramLeadsItsOwnGroupAndInheritsNoDescriptorAndNoIgnoredSignal) {
  const int file = open("/dev/null", O_WRONLY);
  const int leak = fcntl(file, F_DUPFD, 200);
  std::signal(SIGPIPE, SIG_IGN);
  const char* const probe =
      "[ -e /dev/fd/$1 ] || echo closed >&2; kill -s 0 -- -$$ && echo leader >&2; kill -s PIPE $$";
  launch(Protocol::json, {"sh", "-c", probe, "sh", std::to_string(leak)});
  close(file);
  close(leak);
  EXPECT_THAT(fault(), HasSubstr("died of signal 13"));
  EXPECT_EQ(program->fault().error_tail, "closed\nleader\n");
}

TEST_F(Running, AProgramAndItsChildrenEndWithIt) {
  const test::Lifeline lifeline(folder / "fifo");
  launch(Protocol::json, {test::script("clinging_bot.sh"), folder / "fifo"});
  ASSERT_TRUE(lifeline.held());
  program.reset();
  EXPECT_TRUE(lifeline.released());
}

}  // namespace
}  // namespace inarow::engine
