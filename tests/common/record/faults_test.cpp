#include "tests/common/record/reading.hpp"

namespace inarow::test {
namespace {

TEST(ReadFaults, SayWhatIsWrongAndWhere) {
  struct Case {
    std::string file;
    int line;
    ReadFault fault;
  };
  using enum ReadFault::Kind;
  const std::vector<Case> cases{
      {"\nh8 h8", 2, {unreadable, "h8", 2, IllegalMove::occupied}},
      {"h8 zap", 1, {unreadable, "zap", 2}},
      {"[[0,0],[1]]", 1, {unreadable, "[1]", 2}},
      {"(;GM[4]SZ[15];B[hh]\n;B[aa])", 2, {out_of_turn, "B[aa]", 2}},
      {"(;GM[4]SZ[15];B[hh];W[])", 1, {out_of_turn, "W[]", 2}},
      {"(;GM[4]SZ[15]AE[hh])", 1, {unsupported, "AE[hh]"}},
      {"(;GM[4]SZ[99];B[hh])", 1, {unsupported, "99x99"}},
      {R"({"game":"chess","moves":[]})", 1, {unsupported, "chess"}},
      {"(;GM[4]SZ[15];B[hh]", 1, {cut_short}},
      {"[[0,0],[1,1]", 1, {cut_short}},
      {"Piskvorky 15x15\n8,8,1\n9,,2", 3, {unreadable, "9,,2", 2}},
      {std::string("PK\0\0", 4) + "\x01\x02\x03", 1, {not_text}},
      {std::string(40, '('), 1, {too_large}},
      {R"({"game":"renju","moves":"f8 a1 g8 a3 h7 a5 h6 a7 h8 a9"})", 1, {after_foul, "a9", 10}}};
  for (const auto& [file, line, fault] : cases) {
    SCOPED_TRACE(file);
    const Read<ReadGame> read = read_all(file, rules_of("gomoku")).at(0);
    ASSERT_FALSE(read);
    const ReadFault& found = read.error().fault;
    EXPECT_EQ(read.error().line, line);
    EXPECT_EQ(std::tie(found.kind, found.text, found.ply, found.illegal),
              std::tie(fault.kind, fault.text, fault.ply, fault.illegal));
  }
}

}  // namespace
}  // namespace inarow::test
