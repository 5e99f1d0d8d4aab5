#include "common/record/limits.hpp"
#include "tests/common/record/reading.hpp"

namespace inarow::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;

const std::string every_format =
    "# One of each\n"
    "b2 a1\n"
    "\n"
    "Piskvorky 15x15, 11:11, 0\n8,8,0\nann\nbo\n-1\n"
    "[[0,0],\n [2,2]]\n"
    "(;GM[4]SZ[9]\n;B[aa])(;GM[4]SZ[9];B[ii])\n"
    "{\"game\":\"connect4\",\"moves\":[[5,3]]}\n"
    "c3 c3\n";
const std::string every_format_read =
    "b2 a1\nh8\na3 c1\na9\ni1\n4\n14: move 2 (c3): the cell is taken";

std::string with_line_ends(const std::string& text, const std::string& line_end) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? line_end : std::string(1, c);
  return changed;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

/// A stream that gives `start`, then `repeated` for ever, and counts what is taken of the latter.
class EndlessInput : public std::streambuf {
 public:
  EndlessInput(std::string start, std::string repeated)
      : start_(std::move(start)), repeated_(std::move(repeated)) {
    setg(start_.data(), start_.data(), start_.data() + start_.size());
  }

  std::size_t repeats() const { return repeats_; }

 protected:
  int_type underflow() override {
    ++repeats_;
    setg(repeated_.data(), repeated_.data(), repeated_.data() + repeated_.size());
    return traits_type::to_int_type(repeated_.front());
  }

 private:
  std::string start_;
  std::string repeated_;
  std::size_t repeats_ = 0;
};

TEST(Reader, TellsFormatsApartInOneStream) {
  EXPECT_EQ(transcript(every_format), every_format_read);
}

TEST(Reader, KnowsTheLineThatEachGameStartsOn) {
  std::vector<std::int64_t> lines;
  for (const auto& read : read_all(every_format)) {
    if (read) lines.push_back(read->line);
  }
  EXPECT_THAT(lines, testing::ElementsAre(2, 4, 9, 11, 12, 13));
}

TEST(Reader, LineEndsMakeNoDifference) {
  for (const char* line_end : {"\r\n", "\r", " \t\n", "\n\uFEFF"}) {
    EXPECT_EQ(transcript(with_line_ends(every_format, line_end)), every_format_read);
  }
}

TEST(Reader, EncodingsMakeNoDifference) {
  EXPECT_EQ(transcript("\uFEFF" + every_format), every_format_read);
  for (const bool big_endian : {false, true}) {
    const std::u16string wide(every_format.begin(), every_format.end());
    EXPECT_EQ(transcript(utf16(wide, big_endian)), every_format_read);
    EXPECT_EQ(read_one(utf16(uR"({"a":"Zoë😀","moves":[]})", big_endian)).players.a, "Zoë😀");
  }
  EXPECT_EQ(read_one("{\"a\":\"Zo\xEB\",\"moves\":[]}").players.a, "Zo\uFFFD");
}

TEST(Reader, DecorationIsNotAGame) {
  EXPECT_EQ(transcript(""), "");
  EXPECT_EQ(transcript("```json\nsep=;\n// games\n---\n/* one */\nb2\n,,,\n   \n```\n"), "b2");
}

TEST(Reader, ABinaryFileIsRefusedOnce) {
  EXPECT_THAT(transcript(std::string("PK\3\4\0\0\nb2\nb2\n", 13)), refused(1, "not a text file"));
}

TEST(Reader, ControlCharactersReachNeitherMessagesNorNames) {
  for (const char* text : {"\x1B[2J", "[[\x1B,0]]", R"({"game":"\u001b"})", "{\"a\"\x1B}",
                           "(;GM[\x1B])", "(;\x1B)", "Piskvorky \x1B"}) {
    EXPECT_THAT(transcript(text), AllOf(refused(1, ""), Not(HasSubstr("\x1B"))));
  }
  EXPECT_EQ(read_one(R"({"a":"x\u001by","moves":[]})").players.a, "x y");
}

TEST(Reader, AGameCutOffAnywhereCostsOnlyItself) {
  const std::vector<std::string> games{
      "[[0,0],[2,0],[1,1]]", R"({"id":"k3","game":"four","moves":[[0,0],[2,0]],"rated":false})",
      "(;FF[4]GM[4]SZ[15]C[a note];B[hh];W[aa])"};
  for (const std::string& game : games) {
    // A bracket alone on a line may be the start of an array of the games that follow.
    for (std::size_t length = 2; length < game.size(); ++length) {
      const std::string text = game.substr(0, length) + '\n' + game;
      const auto read = read_all(text);
      ASSERT_EQ(read.size(), 2U) << text;
      EXPECT_TRUE(!read[0] && read[0].error().line == 1 && read[1]) << text;
    }
  }
}

TEST(Reader, TypedMovesAreNotSwallowedByAnOpenList) {
  EXPECT_THAT(transcript("[[0,0],\n1 7\n[[0,0]\nb2"),
              MatchesRegex("1: .*cut short.*\na3 a1\n3: .*cut short.*\nb2"));
}

TEST(Reader, AnArrayThatIsCutShortIsReported) {
  EXPECT_THAT(transcript("[[[1,1]],\n"), MatchesRegex("b2\n1: the array of games is cut short.*"));
  EXPECT_THAT(transcript("[[[1,1]]\na1"), MatchesRegex("1: the array of games is cut short.*\na1"));
}

TEST(Reader, AnswersWithoutWaitingForMoreInput) {
  for (const char* text : {"b2\n", "b2\r", "[[1,1]]\n", "[\n  [1,1]\n]\n", "1. b2 a1 2. c3\n",
                           "{\"moves\":[]}\n", "[{\"moves\":[]},\n", "(;GM[4]SZ[15])\n",
                           "Piskvorky 15x15, 1:1, 0\n8,8,0\nann\nbo\n-1\n1,Standard\n"}) {
    EndlessInput input(text, "b2\n");
    std::istream stream(&input);
    EXPECT_TRUE(GameReader(stream, {}).next().value()) << text;
    EXPECT_EQ(input.repeats(), 0U) << text;
  }
}

TEST(Reader, AnArrayMayBeLargerThanAnyLimit) {
  const std::string element = R"( {"moves":[],"notes":")" + std::string(10'000, 'x') + "\"},\n";
  EndlessInput input("[\n", element);
  std::istream stream(&input);
  GameReader reader(stream, {});
  for (std::size_t games = 1; games * element.size() < 2 * file_limits::entry_bytes; ++games) {
    ASSERT_TRUE(reader.next().value());
    ASSERT_EQ(input.repeats(), games);
  }
}

TEST(Reader, InputWithoutEndIsRefusedAtItsLimit) {
  const auto refusal = [](const std::string& start, const std::string& repeated,
                          std::size_t limit = file_limits::line_bytes) {
    EndlessInput input(start, repeated);
    std::istream stream(&input);
    const auto read = GameReader(stream, {}).next().value();
    EXPECT_LE(input.repeats() * repeated.size(), limit + 100);
    return read ? "" : read.error().message;
  };
  EXPECT_THAT(refusal("", "b2 "), HasSubstr("the line is longer than the limit"));
  EXPECT_THAT(refusal("(;GM[4];\n", "C[a long comment]", file_limits::tree_bytes),
              HasSubstr("the line is longer than the limit"));
  EXPECT_THAT(refusal("[\n", "[0,0],\n"), HasSubstr("the game is longer than the limit"));
  EXPECT_THAT(refusal("", "[\n"), HasSubstr("deeper than the limit of 32"));
  EXPECT_THAT(refusal("", "(;\n"), HasSubstr("deeper than the limit of 1000"));
}

TEST(Reader, CarriesOnAfterALimit) {
  const std::string longest = "b2" + std::string(file_limits::line_bytes - 2, ' ');
  EXPECT_EQ(transcript(longest + "\r\n" + longest + "a1\r\nc3 c3"),
            "b2\n2: the line is longer than the limit of 1048576 bytes\n"
            "3: move 2 (c3): the cell is taken");
  EXPECT_THAT(transcript(std::string(100'000, '[') + "\nb2"), EndsWith("limit of 32\nb2"));
}

}  // namespace
}  // namespace inarow::test
