#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "bot/play/submissions.hpp"
#include "client/match/seating.hpp"
#include "common/identity/name.hpp"
#include "common/text/csv.hpp"
#include "tests/tournament/course.hpp"

namespace inarow::test {
namespace {

class Entries : public Course {
 protected:
  void SetUp() override {}

  bot::Entrant entry(const std::string& original) const {
    const auto found = bot::read_submissions(entries).entrants;
    return found.at(std::ranges::find(found, original, &bot::Entrant::original) - found.begin());
  }

  std::string how_to_run(const std::string& original) const {
    const bot::Entrant found = entry(original);
    return found.obstacle.empty() ? fmt::format("{}", fmt::join(found.command, "|"))
                                  : found.obstacle;
  }
};

TEST_F(Entries, EachGetsAValidNameOfItsOwn) {
  const std::string download = "Ann-Marie Featherstonehaugh, first assignment";
  const Words files{"ann.lee/bot.py", "Jose\u0301 Garci\u0301a.py",
                    download + ".py", download + " (1).py",
                    "bot.py",         "Bot.js",
                    "???.py",         "\xFF\xFE.py",
                    "-rf.py"};
  for (const std::string& file : files) hand_in(file, "");
  std::set<std::string> keys;
  for (const bot::Entrant& each : bot::read_submissions(entries).entrants) {
    keys.insert(Name::parse(each.name).value().key);
  }
  EXPECT_EQ(keys.size(), files.size());
  EXPECT_EQ(entry("ann.lee").name, "ann-lee");
  EXPECT_EQ(entry(files[1]).name, "Jos\u00E9-Garc\u00EDa");
  EXPECT_THAT(entry(files[2]).name, testing::StartsWith("Ann-Marie-Featherst-"));
}

TEST_F(Entries, TheWayToRunEachIsFoundOrItsLackIsExplained) {
  for (const char* file :
       {"-c.py", "B.JAR", "zip/inner/Main.java", "zip/__MACOSX/x", "many/main.js", "many/helper.js",
        "two/a.py", "two/b.py", "none/report.pdf", "notes.txt", ".hidden.py"}) {
    hand_in(file, "text");
  }
  hand_in("script", "#!/bin/sh\n");
  hand_in("told/RUN.TXT", "\xEF\xBB\xBF# how\r\n python3 'my bot.py' -v \r\n\r\n");
  hand_in("wordy/run.txt", "make\n./bot\n");
  create_directories(entries / "sly");
  std::filesystem::create_symlink(hand_in("../secret", "the answers"), entries / "sly/run.txt");
  create_directory_symlink(folder.path(), entries / "link");

  EXPECT_EQ(how_to_run("-c.py"), "python3|./-c.py");
  EXPECT_EQ(how_to_run("B.JAR"), "java|-jar|./B.JAR");
  EXPECT_EQ(how_to_run("zip"), "java|./Main.java");
  EXPECT_EQ(entry("zip").home, entries / "zip/inner");
  EXPECT_EQ(how_to_run("many"), "node|./main.js");
  EXPECT_EQ(how_to_run("script"), "./script");
  EXPECT_EQ(how_to_run("told"), "python3|my bot.py|-v");
  EXPECT_THAT(how_to_run("two"), HasSubstr("it has 2 programs"));
  EXPECT_THAT(how_to_run("none"), HasSubstr("it has no program"));
  EXPECT_THAT(how_to_run("sly"), HasSubstr("it has no program"));
  EXPECT_THAT(how_to_run("wordy"), HasSubstr("more than one line"));
  EXPECT_THAT(how_to_run("link"), HasSubstr("it is a link"));
  EXPECT_EQ(bot::read_submissions(entries).passed_over, Words{"notes.txt"});
}

TEST_F(Entries, AVersionChangesWithAnyFileButLitter) {
  hand_in("ann/main.py", "one");
  const std::string first = bot::version_of(entry("ann"));
  hand_in("ann/__pycache__/main.pyc", "cache");
  hand_in("ann/main.py", "one");
  EXPECT_EQ(bot::version_of(entry("ann")), first);
  hand_in("ann/data/weights", "1");
  EXPECT_NE(bot::version_of(entry("ann")), first);
}

TEST_F(Entries, ATypedCommandsVersionIsThatOfItsProgramsAndNotOfItsLog) {
  const auto version = [this](const std::string& program, const std::string& log) {
    return bot::version_of({.kind = bot::Entrant::Kind::json,
                            .command = {hand_in("engine", program), hand_in("run.log", log)}});
  };
  const std::string first = version("#!/bin/sh\n1", "one");
  EXPECT_EQ(version("#!/bin/sh\n1", "two"), first);
  EXPECT_NE(version("#!/bin/sh\n2", "one"), first);
}

TEST_F(Entries, TheProgramOfACommandIsTheScriptOfAnInterpreterAndElseItsFirstWord) {
  const std::string script = hand_in("bot.rb", "one");
  const std::string engine = hand_in("engine", "#!/bin/sh\n");
  const std::string log = hand_in("run.log", "");
  EXPECT_EQ(program_word({"ruby", "-w", script, log}), 2U);
  EXPECT_EQ(program_word({"/bin/sh", script}), 1U);
  EXPECT_EQ(program_word({engine, script}), 0U);
  EXPECT_EQ(program_word({"python3", "-m", "bot", log}), 0U);

  const bot::Entrant ruby{.command = {"ruby", script, log, entries}};
  EXPECT_EQ(bot::parts_of(ruby), (bot::Paths{script, log, entries}));
  const std::string first = bot::version_of(ruby);
  EXPECT_EQ(bot::version_of({.command = {"ruby", hand_in("elsewhere/bot.rb", "one")}}), first);
  hand_in("bot.rb", "two");
  EXPECT_NE(bot::version_of(ruby), first);
}

TEST_F(Entries, AMatchGoesOnUnderTheNamesThatItBeganWith) {
  const std::string engine = "json:" + hand_in("engine", "#!/usr/bin/env python3\n" + python());
  run(match({"weights=" + engine, "random", "--games", "1"}));
  run(match({engine, "random", "--games", "2", "--extend"}));
  EXPECT_EQ(records().at(1).at("b"), "weights");
}

TEST(Csv, TextThatASpreadsheetWouldReadAsSomethingElseIsMarked) {
  for (const std::string text : {"=1+1", "+x", "-x", "@x", "007", "1e5", "TRUE", "Mar-1", " =x"}) {
    EXPECT_EQ(csv_text(text), "\"'" + text + '"');
  }
  EXPECT_EQ(csv_text("Lee, \"Ann\"\n"), R"("Lee, ""Ann"" ")");
  for (const std::string text : {"mark2", "May", "\u00C9mile"})
    EXPECT_EQ(csv_text(text), '"' + text + '"');
}

TEST(Seating, ARoundRobinOfAHundredEndsWithFewStartsAndNeverMoreThanTheSeats) {
  constexpr int entrants = 100;
  for (const int at_once : {1, 4}) {
    std::vector met(entrants, std::vector<bool>(entrants));
    client::Seating seating{
        .absent = std::vector<int>(entrants), .seats = 16, .games_at_once = at_once};
    std::iota(seating.absent.begin(), seating.absent.end(), 0);
    seating.still_meet = [&met](int one, int another) {
      return one != another && !met[one][another];
    };
    int starts = 0;
    int rounds = 0;
    for (int left = entrants * (entrants - 1) / 2; left > 0; ++rounds) {
      for (auto change = seating.next_change(); change; change = seating.next_change()) {
        ASSERT_LT(++starts, 1200);
        std::erase(seating.absent, change->arrives);
        seating.seated.push_back(change->arrives);
        if (change->leaves && std::erase(seating.seated, *change->leaves) == 1)
          seating.absent.push_back(*change->leaves);
        ASSERT_LE(seating.seated.size(), seating.seats);
      }
      std::set<int> busy;
      for (const int one : seating.seated) {
        for (const int another : seating.seated) {
          if (std::ssize(busy) / 2 == at_once || !seating.still_meet(one, another) ||
              busy.contains(one) || busy.contains(another))
            continue;
          busy.insert({one, another});
          met[one][another] = met[another][one] = true;
          --left;
        }
      }
      ASSERT_FALSE(busy.empty());
    }
    EXPECT_LT(rounds, 1.25 * 4950 / at_once);
  }
}

}  // namespace
}  // namespace inarow::test
