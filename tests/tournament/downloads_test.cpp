#include <archive.h>
#include <archive_entry.h>

#include <set>

#include "bot/play/unpacking.hpp"
#include "tests/tournament/course.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::Not;

struct Member {
  std::string name;
  std::string text;
  /// For a link, `text` is where it leads.
  void (*set_link)(archive_entry*, const char*) = nullptr;
};

/// A zip file, or a compressed tar file.
std::string packed(const std::vector<Member>& members, bool as_tar = false) {
  std::string bytes(std::size_t{1} << 20U, '\0');
  std::size_t size = 0;
  archive* const writer = archive_write_new();
  archive_write_set_format_filter_by_ext(writer, as_tar ? "x.tar.gz" : "x.zip");
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
  for (const auto& [name, text, set_link] : members) {
    const bool is_link = set_link != nullptr;
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry,
                           (set_link == archive_entry_set_symlink ? AE_IFLNK : AE_IFREG) | 0644U);
    archive_entry_set_size(entry, is_link ? 0 : std::ssize(text));
    if (is_link) set_link(entry, text.c_str());
    archive_write_header(writer, entry);
    if (!is_link) archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, size);
}

class Downloads : public Course {
 protected:
  Words grade(const std::string& download, Words more = {"--games", "1"}) const {
    more.insert(more.end(), {"first=random", "--format", "gauntlet", "--from", download, "--json"});
    return match(more);
  }

  std::string forfeits_of(const std::string& name) const {
    return contents_of(folder / ("out/forfeits/" + name + ".txt"));
  }

  std::string feedback(const std::string& name) const {
    return contents_of(folder / ("out/feedback/" + name + ".txt"));
  }

  /// Those whose games were played out.
  std::set<std::string> players() const {
    std::set<std::string> names;
    for (const Json& game : records()) {
      if (game.at("reason") != "crash")
        names.insert({game.at("a").get<std::string>(), game.at("b").get<std::string>()});
    }
    names.erase("first");
    return names;
  }

  int hand_ins = 0;
  const std::string agent = R"(import helper
calls = []
print("loading")
def unused(): pass
def act(obs, conf):
    assert len(calls) == len(helper.calls) == obs.step // 2, "state from an earlier game"
    assert (conf.rows, conf["columns"], conf.inarow, obs.remainingOverageTime) == (6, 7, 4, 60)
    calls.append(1); helper.calls.append(1); print("thinking")
    return next(c for c in range(conf.columns) if obs.board[c] == 0)
)";
};

TEST_F(Downloads, InMoodlesArchiveEachBadArchiveCostsOnlyItsOwnStudent) {
  const auto of = [](const std::string& student) { return student + "_assignsubmission_file_/"; };
  const std::string good = packed({{"proj/src/player.py", python()},
                                   {"proj/tests/test_player.py", "1"},
                                   {"__MACOSX/proj/._player.py", "1"},
                                   {"README.md", "notes"}});
  std::string nested = good;
  for (int depth = 0; depth < 3; ++depth) nested = packed({{"bot.zip", nested}});
  std::vector<Member> large{{"0", std::string(std::size_t{4} << 20U, ' ')}};
  while (large.size() < 65)
    large.push_back({std::to_string(large.size()), "0", archive_entry_set_hardlink});
  const std::string outside = folder / "outside";
  std::filesystem::create_directory(outside);
  const std::string bytes =
      packed({{of("Ann Lee_101") + "player.py", python()},
              {"Ann Lee_101_assignsubmission_onlinetext_/onlinetext.html", "Hello"},
              {of("Ann Lee_102") + "bot.zip", good},
              {of("Zo\u00EB \u674E_103") + "all.tar.gz", packed({{"bot.zip", good}}, true)},
              {"Flat_104_assignsubmission_file_bot.py", python()},
              {of("Broken_105") + "bot.zip", good.substr(0, 90)},
              {of("Big_106") + "bot.tgz", packed(large, true)},
              {of("Up_107") + "bot.zip", packed({{"main.py", python()}, {"../../../../up", "1"}})},
              {of("Root_108") + "bot.zip", packed({{outside + "/root", "1"}})},
              {of("Link_109") + "bot.tgz",
               packed({{"way", outside, archive_entry_set_symlink}, {"way/link", "1"}}, true)},
              {of("Deep_110") + "bot.zip", nested},
              {of("Two_111") + "bot.zip", packed({{"a/one.py", "1"}, {"b/two.py", "1"}})},
              {"__MACOSX/._x", "1"}});
  const std::string download = hand_in("download.zip", bytes);
  run(grade(download));
  EXPECT_THAT(players(),
              testing::ElementsAre("Ann-Lee-101", "Ann-Lee-102", "Flat", "Zo\u00EB-\u674E"));
  EXPECT_THAT(forfeits_of("Broken"), HasSubstr("bot.zip cannot be unpacked: it is damaged"));
  EXPECT_THAT(forfeits_of("Big"), HasSubstr("over the limit of 256 MiB"));
  EXPECT_THAT(forfeits_of("Up"), HasSubstr("'../../../../up' leads outside its folder"));
  EXPECT_THAT(forfeits_of("Root"), HasSubstr("leads outside its folder"));
  EXPECT_THAT(forfeits_of("Link"), HasSubstr("no program among its files (way/link)"));
  EXPECT_THAT(forfeits_of("Deep"), HasSubstr("more than 3 deep"));
  EXPECT_THAT(forfeits_of("Two"), HasSubstr("2 programs (a/one.py, b/two.py)"));
  EXPECT_TRUE(std::filesystem::is_empty(outside));
  EXPECT_TRUE(std::filesystem::is_empty(folder / "user/unpacked"));
  EXPECT_EQ(contents_of(download), bytes);

  EXPECT_EQ(events(run(grade(download, {"--games", "2", "--extend"})), "start").size(), 11U);
  EXPECT_THAT(feedback("Flat"), HasSubstr("in an event of 22 games"));
}

TEST_F(Downloads, CanvasFilesGetTheirNamesBackAndTheLatestCounts) {
  hand_in("wucy_11_9_play.py", "an old mistake");
  hand_in("wucy_LATE_11_21_play-1.py", "import helper");
  hand_in("wucy_LATE_11_22_helper-2.py", python("open('weights-2.bin')"));
  hand_in("wucy_LATE_11_23_weights-2.bin", "1");
  hand_in("ekbo_12_24_bot-1.zip", packed({{"bot", "#!/usr/bin/env python3\n" + python()}}));
  hand_in("ekbo_12_text.html", "Hello");
  run(grade(entries));
  EXPECT_THAT(players(), testing::ElementsAre("ekbo", "wucy"));

  std::filesystem::remove(entries / "ekbo_12_24_bot-1.zip");
  hand_in("ekbo_LATE_12_30_bot.py", python());
  EXPECT_THAT(complaint(grade(entries)), HasSubstr("the files of ekbo have changed"));
}

TEST_F(Downloads, NamesThatOnlyLookLikeCanvassStayApartAndResumeWithTheirSetups) {
  hand_in("cs_101_2024_ann/main.py", python());
  hand_in("cs_101_2024_bo/main.py", python());
  run(grade(entries, {"--games", "1", "--retries", "1"}));
  EXPECT_THAT(players(), testing::ElementsAre("cs_101_2024_ann", "cs_101_2024_bo"));
  run(grade(entries, {"--games", "2", "--retries", "1", "--extend"}));
  EXPECT_EQ(records().size(), 4U);
}

TEST_F(Downloads, AnEventThatEnteredAStudentsFilesOneByOneGoesOnSo) {
  hand_in("wucy_11_21_bot.py", python());
  hand_in("wucy_11_22_old.py", python());
  std::filesystem::create_directory(folder / "out");
  std::ofstream(folder / "out/settings.txt")
      << "the number of entrants: 3\nentrant 1: first=random\n"
         "entrant 2: wucy_11_21_bot=wucy_11_21_bot.py\n";
  run(grade(entries));
  run(grade(entries, {"--games", "2", "--extend"}));
  EXPECT_THAT(players(), testing::ElementsAre("wucy_11_21_bot", "wucy_11_22_old"));
}

TEST_F(Downloads, ThePlayerIsToldFromTheScriptsAroundIt) {
  const auto found_in = [this](const std::vector<Member>& members) {
    const std::string file = hand_in(std::to_string(hand_ins++) + ".zip", packed(members));
    return run(
        {"inarow", "check", file, "--game", "connect4", "--games", "1", "--clock", "1m/move"});
  };
  const std::string column = "def act(state, conf):\n  return state.board.index(0)\n";
  EXPECT_THAT(found_in({{"agent.py", agent},
                        {"helper.py", "calls = []"},
                        {"train.py", "import agent\nagent.act()"}}),
              HasSubstr("./agent.py, as a Kaggle agent"));
  EXPECT_THAT(found_in({{"src/main.py", python()}, {"plot.py", "print(1)"}}),
              HasSubstr("./main.py"));
  EXPECT_THAT(found_in({{"bot.zip", packed({{"mine.py", python()}})}, {"test_bot.py", "1"}}),
              HasSubstr("./mine.py"));
  EXPECT_THAT(found_in({{"main.py", "def choose(observation): pass\nimport harness\n"},
                        {"harness.py", python()}}),
              HasSubstr("python3 ./main.py"));
  EXPECT_THAT(found_in({{"a.py", "\"\"\"Mine.\nIt plays left.\n\"\"\"\n" + column +
                                     "class Node: pass\nfrom kaggle_environments import make\n"}}),
              HasSubstr("as a Kaggle agent"));
}

TEST_F(Downloads, PartsMergeIntoTheSameMarksAndFeedback) {
  hand_in("ann.py", python());
  hand_in("bo.py", "(");
  for (const std::string part : {"1", "2"}) {
    run({"inarow", "match", "--from", entries, "--games", "4", "--clock", "1m/move", "--shard",
         part + "/2", "--out", folder / part});
  }
  run({"inarow", "merge", folder / "1", folder / "2", "--out", folder / "out"});
  EXPECT_THAT(contents_of(folder / "out/standings.csv"),
              AllOf(HasSubstr("ann.py"), HasSubstr("cannot start")));
  EXPECT_THAT(feedback("bo"), HasSubstr("SyntaxError"));
}

TEST_F(Downloads, AnArchiveInASharedFolderStaysHidden) {
  const std::string download = entries / "all.zip";
  hand_in("all.zip", packed({{"README.txt", "notes"},
                             {"class/ann.py", python()},
                             {"class/nosy.py", python("assert open('" + download + "').read()")}}));
  run(grade(download, {"--games", "1", "--share", entries}));
  EXPECT_THAT(players(), testing::ElementsAre("ann"));
}

TEST_F(Downloads, FeedbackHasAStudentsOwnMistakesAndErrorsAndNobodyElses) {
  hand_in("ann.py", python("print('secret of ann', file=sys.stderr)"));
  hand_in("bo.py", python("pass", "sys.exit('secret of bo')"));
  hand_in("cy.py", python());
  run(match({"--from", entries, "--games", "2"}));
  EXPECT_THAT(feedback("bo"), AllOf(HasSubstr("rank 3 of 3"), HasSubstr("exited with status 1"),
                                    HasSubstr("secret of bo"), Not(HasSubstr("secret of ann"))));
  // After a corner, only the centre holds the draw.
  EXPECT_THAT(feedback("cy"),
              AllOf(HasSubstr("Against ann: 1 won, 0 drawn, 1 lost"), HasSubstr("mistake: move 2"),
                    HasSubstr("Better: b2."), Not(HasSubstr("secret"))));

  hand_in("../out/feedback/cy.txt", "The teacher's own words");
  run(match({"--from", entries, "--games", "4", "--extend"}));
  EXPECT_EQ(feedback("cy"), "The teacher's own words");
}

TEST_F(Downloads, AKaggleAgentPassesTheCheckWithFreshStateInEachGame) {
  const std::string file =
      hand_in("submission.tar.gz", packed({{"main.py", agent}, {"helper.py", "calls = []"}}, true));
  EXPECT_THAT(
      run({"inarow", "check", file, "--game", "connect4", "--games", "4", "--clock", "1m/move"}),
      AllOf(HasSubstr("./main.py, as a Kaggle agent"), HasSubstr("without a forfeit")));
}

TEST_F(Downloads, ACheckSaysWhyAHandInFails) {
  const auto told = [this](const std::string& name, const std::string& text) {
    Process& check =
        start({"inarow", "check", hand_in(name, text), "--game", "connect4", "--clock", "1m/move"});
    EXPECT_EQ(check.wait(), 1) << name;
    return check.output() + check.errors();
  };
  EXPECT_THAT(told("syntax.py", "("), HasSubstr("SyntaxError"));
  EXPECT_THAT(told("nosy.py", python("open('syntax.py')")), HasSubstr("FileNotFoundError"));
  EXPECT_THAT(told("agent.py", "\xEF\xBB\xBF# mine\r\ndef f(o):\r\n  return 1 / 0\r\n"),
              HasSubstr("ZeroDivisionError"));
  EXPECT_THAT(told("wide.py", "def f(o, c): return 7"), HasSubstr("(illegal)"));
  EXPECT_THAT(told("none.py", "def f(o, c): pass"), HasSubstr("f returned None"));
  EXPECT_THAT(told("helper.py", "def f(o, c): return 0\ndef g(a, b, c): pass"),
              HasSubstr("that is g"));
  EXPECT_THAT(told("cell.py", "%%writefile a.py\ndef f(obs, c): return 0"),
              HasSubstr("a notebook's commands"));
  EXPECT_THAT(told("hw.ipynb", "{}"), HasSubstr("save the agent's code"));
  EXPECT_THAT(told("torch.py", python("import absent")), HasSubstr("--share"));
  EXPECT_THAT(told("essay.zip", packed({{"essay.pdf", "1"}})), HasSubstr("(essay.pdf)"));
}

TEST(Unpacker, CountsBytesFilesAndFoldersAcrossArchives) {
  const TempFolder folder;
  std::ofstream(folder / "a.zip") << packed({{"one/two/three", "12345"}});
  bot::Unpacker unpacker({.bytes = 100, .files = 5});
  EXPECT_TRUE(unpacker.unpack(folder / "a.zip", folder / "first"));
  EXPECT_THAT(unpacker.unpack(folder / "a.zip", folder / "second").error(),
              HasSubstr("over the limit of 5 files"));
  EXPECT_THAT(
      bot::Unpacker({.bytes = 4, .files = 5}).unpack(folder / "a.zip", folder / "3").error(),
      HasSubstr("MiB"));
}

}  // namespace
}  // namespace inarow::test
