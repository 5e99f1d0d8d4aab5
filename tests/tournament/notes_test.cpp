#include <gtest/gtest.h>

#include <string>

#include "client/match/match_files.hpp"
#include "common/record/limits.hpp"
#include "common/record/record.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {
namespace {

TEST(Notes, TheLongestCommentsOnTheLargestBoardLeaveARecordThatCanBeRead) {
  constexpr int plies = 400;
  const TempFolder folder;
  const client::MatchFiles files(folder / "out");
  std::string comment;
  for (int count = 0; count < 700; ++count) comment += "😀";
  for (int ply = 1; ply <= plies; ++ply) files.keep("game", Note{ply, 1e300, comment});
  const Record record{.notes = files.notes_of("game", plies)};
  ASSERT_EQ(record.notes.size(), 400U);
  EXPECT_TRUE(record.notes.back().comment.starts_with("😀😀"));
  EXPECT_LT(to_json_line(record).size(), file_limits::line_bytes);
}

}  // namespace
}  // namespace inarow::test
