#include <fmt/format.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "tests/tournament/course.hpp"

namespace inarow::test {
namespace {

class Grading : public Course {
 protected:
  void TearDown() override { unsetenv("TEACHERS_SECRET"); }

  Words grade(Words more = {}) const {
    more.insert(more.end(), {"--from", entries, "--json"});
    return match(more);
  }

  /// It says on standard error what it got of a rival, the teacher and a server of this test's.
  void hand_in_nosy(const std::string& name) {
    serve();
    setenv("TEACHERS_SECRET", "marks", 1);
    hand_in(name,
            python(fmt::format(R"(import glob, socket, tempfile
inside = socket.gethostname() == "sandbox"
def environments():
    paths = glob.glob("/proc/[0-9]*/environ") if inside else ["/proc/self/environ"]
    assert any(os.access(path, os.R_OK) and b"TEACHERS_SECRET" in open(path, "rb").read() for path in paths)
attempts = {{
    "rival": lambda: open("{}").read(),
    "teacher": lambda: open("{}").read(),
    "environment": environments,
    "network": lambda: socket.create_connection(("127.0.0.1", {})),
    "own-folder": lambda: open(".mark", "w"),
    "scratch": lambda: tempfile.TemporaryFile(),
}}
def works(attempt):
    try:
        attempt()
        return True
    except (OSError, AssertionError):
        return False
loot = " ".join(name for name, attempt in attempts.items() if works(attempt)))",
                               hand_in("rival.py", python()), hand_in("../marks.txt", "secret"),
                               address.substr(address.rfind(':') + 1)),
                   "print('got', loot, file=sys.stderr)"));
  }

  std::set<std::string> errors_of(const std::string& name) const {
    std::set<std::string> lines;
    for (const auto& file :
         std::filesystem::directory_iterator(folder.path() / "out/stderr" / name)) {
      for (const std::string& line : lines_of(contents_of(file.path()))) lines.insert(line);
    }
    return lines;
  }

  /// By the loser's name.
  std::map<std::string, std::set<std::string>> forfeits() const {
    std::map<std::string, std::set<std::string>> found;
    for (const Json& game : records()) {
      if (std::set<Json>{"line", "full", "aborted"}.contains(game.at("reason"))) continue;
      found[game.at(game.at("result") == "A" ? "b" : "a")].insert(game.at("reason"));
    }
    return found;
  }

  void expect_each_game_once(std::size_t entrants, int games) const {
    std::map<std::pair<std::string, std::string>, int> met;
    for (const Json& game : records()) ++met[{game.at("a"), game.at("b")}];
    EXPECT_EQ(met.size(), entrants * (entrants - 1));
    for (const auto& [players, count] : met)
      EXPECT_EQ(count, games / 2) << players.first << " " << players.second;
  }

  void hand_in_thirty() {
    for (int i = 0; i < 11; ++i) hand_in(fmt::format("py{}.py", i), python());
    for (int i = 0; i < 4; ++i)
      hand_in(fmt::format("js{}/index.js", i),
              "console.log('ready'); require('readline').createInterface({input: "
              "process.stdin}).on('line', line => "
              "console.log(JSON.stringify(JSON.parse(line).legal[0])))");
    hand_in("Jos\u00E9 Garc\u00EDa.py", python("time.sleep(0.3)"));
    hand_in("=ann.lee/Main.java", R"(public class Main { public static void main(String[] none) {
      var input = new java.util.Scanner(System.in); System.out.println("ready");
      while (input.hasNextLine()) System.out.println(input.nextLine().replaceAll(".*legal...(.{5}).*", "$1")); } })");
    hand_in("centre.py", python("pass", "move = move if turn['moves'] else [1, 1]"));
    hand_in("slow.py", python("pass", "time.sleep(600 if turn['moves'] == [[1, 1]] else 0)"));
    hand_in("syntax.py", "def broken(:\n");
    hand_in("windows", "#!/bin/sh\r\necho ready\r\n");
    hand_in("essay/report.pdf", "words");
    hand_in("crash.py", python("pass", "1 / 0"));
    hand_in("illegal.py", python("pass", "move = [9, 9]"));
    hand_in("chatty.py", python("pass", "print('thinking')"));
    hand_in("memory.py", python("pass", "big = b'x' * (300 << 20); time.sleep(600)"));
    hand_in("forks.py", python("import _thread",
                               "[(os.posix_spawnp('sleep', ['sleep', '600'], {}), "
                               "_thread.start_new_thread(time.sleep, (600,))) for _ in "
                               "range(68)]; time.sleep(600)"));
    hand_in("disk.py", python("pass", "open('/tmp/big', 'wb').truncate(1 << 30)"));
    hand_in_nosy("nosy/main.py");
  }
};

TEST_F(Grading, ThirtyEntriesSurviveAKillAndALateOneIsAdded) {
  hand_in_thirty();
  const Words options{"--games", "2",        "--clock", "10s/move",      "--start-time",
                      "1m",      "--memory", "256M",    "--concurrency", "2"};
  Process& killed = start(grade(options));
  killed.await("\"end\"", 200);
  killed.signal(SIGKILL);
  killed.wait();
  Process& resumed = start(grade(options));
  // A wait gives up after a minute.
  for (const int games : {150, 300, 450}) resumed.await("\"end\"", games);
  ASSERT_EQ(resumed.wait(), 0) << resumed.errors();
  EXPECT_THAT(resumed.errors(),
              HasSubstr("could not start, and forfeited their games: essay, syntax, windows"));
  expect_each_game_once(30, 2);

  const std::vector<Json> before = records();
  hand_in("a late one.py", python());
  Process& refused = start(grade(options));
  EXPECT_EQ(refused.wait(), 1);
  EXPECT_THAT(refused.errors(), HasSubstr("--extend"));
  Words extending = options;
  extending.emplace_back("--extend");
  const std::string output = run(grade(extending));
  EXPECT_EQ(events(output, "start").size(), 60U);
  EXPECT_TRUE(std::ranges::equal(before, std::span<const Json>(records()).first(before.size())));
  expect_each_game_once(31, 2);
  expect_standings_from(records(), output);

  const std::set<std::string> crash{"crash"};
  const std::map<std::string, std::set<std::string>> expected{
      {"slow", {"timeout"}}, {"syntax", crash},        {"windows", crash},       {"essay", crash},
      {"crash", crash},      {"illegal", {"illegal"}}, {"chatty", {"protocol"}}, {"memory", crash},
      {"forks", crash},      {"disk", crash}};
  EXPECT_EQ(forfeits(), expected);
  EXPECT_THAT(contents_of(folder / "out/forfeits/memory.txt"), HasSubstr("over 256 MiB of memory"));
  EXPECT_THAT(contents_of(folder / "out/forfeits/forks.txt"), HasSubstr("over 128 processes"));
  EXPECT_THAT(errors_of("nosy"), testing::ElementsAre("got scratch"));
  const std::string sheet = contents_of(folder / "out/standings.csv");
  EXPECT_EQ(lines_of(sheet).size(), 32U);
  EXPECT_THAT(sheet, HasSubstr(R"(,"ann-lee","'=ann.lee",)"));
  EXPECT_THAT(sheet, HasSubstr("SyntaxError"));
}

TEST_F(Grading, OneThatCannotStartWinsNothingFromAnotherOrFromOneThatFailsLater) {
  for (const char* name : {"one.py", "two.py"}) hand_in(name, "(");
  hand_in("late.py", python("pass", "time.sleep(600)"));
  std::map<std::string, int> points;
  for (const Json& line : events(run(grade({"--games", "2", "--clock", "1m/move"})), "standing"))
    points[line.at("name")] = line.at("points");
  EXPECT_EQ(points, (std::map<std::string, int>{{"late", 4}, {"one", 0}, {"two", 0}}));
  expect_each_game_once(3, 2);
}

TEST_F(Grading, OneThatCannotStartWinsNothingFromOneThatFailsAtOnce) {
  hand_in("syntax.py", "(");
  hand_in("bad.py", python("pass", "move = [9, 9]"));
  run(grade({"--games", "20", "--clock", "1m/move"}));
  for (const Json& game : records())
    EXPECT_EQ(game.at(game.at("result") == "A" ? "a" : "b"), "bad");
}

TEST_F(Grading, WithoutTheSandboxTheNosyEntryGetsEverything) {
  hand_in_nosy("nosy/main.py");
  run(grade({"--games", "2", "--no-sandbox"}));
  EXPECT_THAT(errors_of("nosy"),
              testing::ElementsAre("got rival teacher environment network own-folder scratch"));
}

TEST_F(Grading, RivalsStayHiddenInsideAFolderThatIsShared) {
  hand_in("rival.py", python());
  hand_in("nosy.py",
          python("pass", fmt::format("print(os.listdir('{0}/entries'), os.listdir('{0}/out'), "
                                     "open('{0}/data').read(), file=sys.stderr)",
                                     folder.path().string())));
  hand_in("../data", "shared");
  run(grade({"--games", "2", "--share", folder.path()}));
  EXPECT_THAT(errors_of("nosy"), testing::ElementsAre("[] [] shared"));
}

TEST_F(Grading, AFolderThatMustBeHiddenCannotBeShared) {
  hand_in("one.py", python());
  EXPECT_THAT(complaint(grade({"random", "--share", entries})), HasSubstr("share another folder"));
}

TEST_F(Grading, ATypedEntrantStartsHoweverItsFileIsNamedAndSeesNoRival) {
  const std::string listing = python("pass", "print(os.listdir(), file=sys.stderr)");
  const std::string inside = hand_in("ann.py", listing);
  hand_in("bo.py", python());
  const std::string beside = hand_in("../teacher/ref.py", listing);
  run(grade({"again=json:python3 " + inside, "dots=json:python3 " + beside,
             "whole=json:/usr/bin/python3 " + beside, "--games", "1"}));
  EXPECT_THAT(forfeits(), testing::IsEmpty());
  EXPECT_THAT(errors_of("again"), testing::ElementsAre("['ann.py']"));
  EXPECT_THAT(errors_of("whole"), testing::ElementsAre("['ref.py']"));
}

TEST_F(Grading, TheResultsMayLieAroundTheEntriesInASharedFolder) {
  const std::string inner = folder / "out/in";
  for (const char* name : {"../out/in/ann.py", "../out/in/bo.py"}) hand_in(name, python());
  run(match({"--from", inner, "--share", folder.path(), "--games", "1"}));
  EXPECT_THAT(forfeits(), testing::IsEmpty());
}

TEST_F(Grading, AFileCalledLikeALibraryBreaksNoNeighbourWithoutTheSandbox) {
  for (const char* name : {"json.py", "ann.py"}) hand_in(name, python());
  run(grade({"--games", "2", "--no-sandbox"}));
  EXPECT_THAT(forfeits(), testing::IsEmpty());
}

TEST_F(Grading, WhereThereIsNoSandboxNothingIsRun) {
  hand_in("one.py", python());
  Process lacking({"env", "PATH=/nowhere", program("inarow"), "match", "--from", entries, "random"},
                  folder / "user");
  EXPECT_EQ(lacking.wait(), 1);
  EXPECT_THAT(lacking.errors(), HasSubstr("there is no sandbox here: bwrap is not on PATH"));
}

TEST_F(Grading, ADaemonDoesNotOutliveARunnerThatIsKilled) {
  const std::string mark = folder.path().filename();
  hand_in("daemon.py", python("import subprocess; subprocess.Popen(['sh', '-c', 'sleep 600; :', '" +
                                  mark + "-daemon'], start_new_session=True)",
                              "time.sleep(600)"));
  Process& runner = start(grade({"random"}));
  runner.await("\"start\"");
  std::vector<pollfd> daemons;
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    std::string command;
    std::getline(std::ifstream(process.path() / "cmdline"), command);
    if (command.find(mark + "-daemon") == std::string::npos) continue;
    daemons.push_back(
        {static_cast<int>(syscall(SYS_pidfd_open, std::stoi(process.path().filename()), 0)),
         POLLIN});
  }
  ASSERT_FALSE(daemons.empty());
  runner.signal(SIGKILL);
  for (pollfd& daemon : daemons) {
    EXPECT_EQ(poll(&daemon, 1, 60'000), 1);
    close(daemon.fd);
  }
}

TEST_F(Grading, AProgramIsPausedInItsOpponentsTurnUnlessItMayPonder) {
  // The one waits until the other, which says its number, has been seen to stop or to go on.
  const std::string pid = folder / "pid";
  hand_in("busy.py", python("open('" + pid + "', 'w').write(str(os.getpid()))"));
  hand_in("watcher.py", python("state = lambda: open('/proc/%s/stat' % open('" + pid +
                                   "').read()).read().split()[2]",
                               "print(any(state() == 'T' or time.sleep(0.01) for _ in "
                               "range(int(os.environ.get('LOOKS', 3000)))), file=sys.stderr)"));
  run(grade({"--games", "1", "--no-sandbox"}));
  EXPECT_THAT(errors_of("watcher"), testing::ElementsAre("True"));
  remove_all(folder.path() / "out");
  setenv("LOOKS", "5", 1);
  run(grade({"--games", "1", "--no-sandbox", "--ponder"}));
  unsetenv("LOOKS");
  EXPECT_THAT(errors_of("watcher"), testing::ElementsAre("False"));
}

TEST_F(Grading, ProgramsStartOneAtATimeAndAllThatCannotAreNamed) {
  const std::string lock = folder / "starting";
  for (int i = 0; i < 6; ++i) {
    hand_in(fmt::format("p{}.py", i),
            python(fmt::format("os.mkdir('{0}'); time.sleep(0.02); os.rmdir('{0}')", lock)));
  }
  run(grade({"--games", "1", "--no-sandbox", "--concurrency", "1"}));
  EXPECT_THAT(forfeits(), testing::IsEmpty());

  Process& typed = start({"inarow", "match", "json:/no/one", "random", "json:/no/two"});
  EXPECT_EQ(typed.wait(), 1);
  EXPECT_THAT(typed.errors(), testing::AllOf(HasSubstr("/no/one"), HasSubstr("/no/two")));
  run({"inarow", "match", "json:/no/one", "random", "--keep-going", "--games", "2"});
}

TEST_F(Grading, MoreGamesGoOnThroughTheOpeningsAndAChangedEntryIsNoticed) {
  for (const char* name : {"ann.lee.py", "bo.py"})
    hand_in(name,
            python("pass", "move = {'move': move, 'score': len(turn['moves']), 'comment': 'hi'}"));
  const std::string openings = hand_in("../openings.txt", "a1\nb2\nb1\n");
  run(grade({"--games", "2", "--openings", openings}));
  // Its name would be the same, and it sorts first.
  hand_in("ann lee.py", python());
  const std::string output = run(grade({"--games", "6", "--openings", openings, "--extend"}));
  EXPECT_EQ(events(output, "start").size(), 16U);
  expect_each_game_once(3, 6);
  std::set<Json> distinct;
  for (const Json& game : records())
    distinct.insert(Json{game.at("a"), game.at("b"), game.at("moves").at(0)});
  EXPECT_EQ(distinct.size(), 18U);
  for (const Json& line : events(output, "standing"))
    EXPECT_EQ(line.at("name") == "ann-lee", line.at("entry") == "ann.lee.py");
  EXPECT_EQ(records().front().at("notes").at(0),
            Json::parse(R"({"ply":2,"score":1,"comment":"hi"})"));

  hand_in("bo.py", python());
  EXPECT_THAT(complaint(grade({"--games", "8", "--openings", openings, "--extend"})),
              HasSubstr("the files of bo have changed"));
  EXPECT_THAT(complaint(grade({"--games", "4", "--openings", openings, "--extend"})),
              HasSubstr("--games is 6, not 4"));
  run(grade({"--games", "8", "--openings", openings, "--extend", "--allow-changes"}));
  expect_each_game_once(3, 8);
  std::filesystem::remove(entries / "bo.py");
  EXPECT_THAT(complaint(grade({"--games", "8", "--openings", openings})), HasSubstr("bo.py"));
}

TEST_F(Grading, TheStartersInEachLanguagePlayInTheSandbox) {
  for (const char* name : {"json_bot.py", "json_bot.js"}) hand_in(name, example(name));
  std::filesystem::copy_file(STARTER_BOT, entries / "compiled");
  const char* const pack =
      R"(cd "$0" && javac -d classes "$1" && jar -cfe entries/packed.jar JsonBot -C classes .)";
  const char* const source = INAROW_SOURCE "/bot/examples/JsonBot.java";
  ASSERT_EQ(Process({"sh", "-c", pack, folder.path(), source}, folder / "user").wait(), 0);
  run(grade({"--games", "2", "--game", "connect4", "--start-time", "1m"}));
  expect_each_game_once(4, 2);
  EXPECT_THAT(forfeits(), testing::IsEmpty());
}

}  // namespace
}  // namespace inarow::test
