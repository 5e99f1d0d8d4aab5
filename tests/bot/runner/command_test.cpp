#include "common/process/command.hpp"

#include <gmock/gmock.h>

#include "tests/support/temp_folder.hpp"

namespace inarow::engine {
namespace {

using testing::HasSubstr;

std::string make_file(const std::string& path, bool executable) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  std::ofstream(path) << "#!/bin/sh\n";
  if (executable) std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

TEST(Command, IsSplitByQuotesAndBackslashesAndNothingIsExpanded) {
  EXPECT_EQ(split_command("  a\tb  c "), (Words{"a", "b", "c"}));
  EXPECT_EQ(split_command(R"('a b' "c d"e f\ g '')"), (Words{"a b", "c de", "f g", ""}));
  EXPECT_EQ(split_command(R"(x 'a\b"' "\"\\\n'")"), (Words{"x", R"(a\b")", R"("\\n')"}));
  EXPECT_EQ(split_command("x $HOME * ;ls >y"), (Words{"x", "$HOME", "*", ";ls", ">y"}));
}

TEST(Command, ThatIsEmptyOrUnfinishedIsRefused) {
  EXPECT_THAT(split_command(" ").error(), HasSubstr("empty"));
  EXPECT_THAT(split_command("'' x").error(), HasSubstr("empty"));
  EXPECT_THAT(split_command("a 'b").error(), HasSubstr("not closed"));
  EXPECT_THAT(split_command("a\\").error(), HasSubstr("backslash"));
}

TEST(Command, ThatNamesAnExecutableAsAWholeNeedsNoQuotes) {
  const test::TempFolder folder;
  const std::string path = make_file(folder / "Ann's bots/my bot", true);
  EXPECT_EQ(split_command(path), Words{path});
}

TEST(Command, ThatCannotBeFoundSaysWhy) {
  const test::TempFolder folder;
  EXPECT_THAT(locate({"no-such-inarow-engine"}).error(), HasSubstr("no such program on PATH"));
  EXPECT_THAT(locate({folder / "missing"}).error(), HasSubstr("no such file"));
  EXPECT_THAT(locate({make_file(folder / "plain", false)}).error(), HasSubstr("chmod +x"));
}

TEST(Command, OfAGomocupEngineRunsInItsFolderEvenThroughAnInterpreter) {
  const test::TempFolder folder;
  const std::string engine = make_file(folder / "own/pbrain-x", true);
  const std::string relative = std::filesystem::relative(engine).string();
  const std::string settings = make_file(folder / "settings", false);
  EXPECT_EQ(locate({engine})->folder, "");
  for (const Words& command : {Words{engine, settings}, {"sh", relative}, {"/bin/sh", relative}}) {
    const Launch launch = locate_in_own_folder(command).value();
    EXPECT_TRUE(std::filesystem::equivalent(launch.folder, folder / "own")) << command[0];
    EXPECT_TRUE(launch.arguments[1].starts_with('/'));
  }
}

}  // namespace
}  // namespace inarow::engine
