#include "common/time/timestamp.hpp"
#include "tests/common/record/reading.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view rated_line =
    R"({"id":"k3x9","game":"tictactoe","a":"ann","b":"bo","moves":[[1,1],[0,0]],"result":"A",)"
    R"("reason":"resign","times_ms":[1200,85],"clock":"5+3","rated":true,"ratings":)"
    R"({"a":{"before":1500.0,"after":1662.31},"b":{"before":1500.0,"after":1337.69}},)"
    R"("started":"2001-09-09T01:46:40.000Z","ended":"2001-09-09T01:46:42.050Z"})";

Record rated_record() {
  return {.id = "k3x9",
          .clock = TimeControl::parse("5+3").value(),
          .players = {"ann", "bo"},
          .moves = {{1, 1}, {0, 0}},
          .times = {Millis{1200}, Millis{85}},
          .ending = {Result::a_wins, Reason::resign},
          .ratings = BySide<RatingChange>{{1500, 1662.31}, {1500, 1337.69}},
          .started_unix_ms = 1'000'000'000'000,
          .ended_unix_ms = 1'000'000'002'050};
}

TEST(Record, IsWrittenWithItsFieldsInTheDocumentedOrder) {
  EXPECT_EQ(to_json_line(rated_record()), rated_line);
}

TEST(Record, HasNoRatingsUnlessRated) {
  Record casual = rated_record();
  casual.ratings.reset();
  EXPECT_THAT(to_json_line(casual), HasSubstr(R"("rated":false,"started":)"));
}

TEST(Record, StaysOneLineOfUtf8WhateverTheNames) {
  Record record = rated_record();
  record.players = {"a\nb", "\xFF"};
  EXPECT_THAT(to_json_line(record), HasSubstr("\"a\":\"a\\nb\",\"b\":\"\uFFFD\""));
}

TEST(Record, SaysHowManyMovesWereAnOpening) {
  Record record = rated_record();
  record.opening_plies = 1;
  EXPECT_THAT(to_json_line(record), HasSubstr(R"(}},"opening":1,"started":)"));
}

TEST(Record, IsReadBackWithItsRulesMovesPlayersAndEnding) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 300; ++round) {
    const Record record = random_record(random, random_rules(random));
    const std::string line = to_json_line(record);
    SCOPED_TRACE(line);
    ASSERT_EQ(read_one(line).ending, record.ending);
    expect_same_game(read_one(line), record);
  }
}

TEST(Record, ThatIsDamagedIsRefusedWithTheCause) {
  const auto with = [](std::string_view from, std::string_view to) {
    std::string line(rated_line);
    return transcript(line.replace(line.find(from), from.size(), to));
  };
  EXPECT_THAT(with("[0,0]", "[1,1]"), refused(1, "move 2 ([1,1]): the cell is taken"));
  EXPECT_THAT(with("85", std::string(1000, '[')), refused(1, "deeper than the limit"));
  EXPECT_THAT(with("Z\"}", ""), refused(1, "cut short"));
  EXPECT_THAT(with("1200", "12 00"), refused(1, "not valid"));
}

TEST(Timestamp, IsUtcToTheMillisecond) {
  EXPECT_EQ(format_timestamp(951'782'400'007), "2000-02-29T00:00:00.007Z");
}

TEST(RecordReader, TheRecordsRulesOverrideTheAssumedOnes) {
  const Ruleset assumed = rules_of("gomoku");
  EXPECT_EQ(read_one(R"({"game":"Four","moves":[]})", assumed).game.rules(), rules_of("four"));
  EXPECT_EQ(read_one(R"({"moves":[]})", assumed).game.rules(), assumed);
  EXPECT_EQ(
      read_one(R"({"width":7,"height":6,"k":4,"gravity":true,"moves":[]})", assumed).game.rules(),
      rules_of("connect4"));
}

TEST(RecordReader, TakesRecordsAsPeopleEditThem) {
  for (const char* text : {
           "{\n  \"moves\": [\n    [1, 1],\n    [0, 0]\n  ],\n  \"a\": \"x}\"\n}",
           "{\n\"k2\":\n1,\n\"moves\":\n[[1,1],\n[0,0]]\n}",
           "{ // a draft\n  \"moves\": [[1,1],[0,0],],\n}",
           R"({"GAME":"TICTACTOE","MOVES":[[1,1],[0,0]],"RATED":False})",
           R"({"moves":["b2","a3"],"notes":{"moves":1}})",
           R"({"moves":"b2 a3","a":null})",
       }) {
    EXPECT_EQ(transcript(text), "b2 a3") << text;
  }
}

TEST(RecordReader, TakesAnArrayOfGames) {
  for (const char* text : {
           R"([{"moves":[[1,1]]},{"moves":[]}])",
           R"({"moves":[[1,1]]}{"moves":[]})",
           "[\n{\"moves\":[[1,1]]},\n{\"moves\":[]},\n]",
           "[\n  {\n    \"moves\": [[1,1]]\n  },\n  {\n    \"moves\": []\n  }\n]\n",
           "[[[1,1]],[]]",
           "[\n[[1,1]],\n[]\n]",
       }) {
    EXPECT_EQ(transcript(text), "b2\n[]") << text;
  }
}

TEST(RecordReader, AGameInAnArrayKeepsItsOwnLine) {
  EXPECT_EQ(transcript("[\n  {\n    \"moves\": \"b2 b2\"\n  },\n  {\"moves\": \"a1 a1\"}\n]"),
            "2: move 2 (b2): the cell is taken\n5: move 2 (a1): the cell is taken");
}

TEST(RecordReader, RefusesWhatItWouldHaveToGuess) {
  EXPECT_THAT(transcript(R"({"game":"pente","moves":[]})"), refused(1, "unknown game 'pente'"));
  EXPECT_THAT(transcript(R"({"game":"four"})"), refused(1, "no \"moves\""));
  EXPECT_THAT(transcript(R"({"moves":[],"moves":[[1,1]]})"), refused(1, "same field twice"));
  EXPECT_THAT(transcript(R"({"moves":[],"Moves":[[1,1]]})"), refused(1, "same field twice"));
  EXPECT_THAT(transcript(R"({"k":4,"moves":[]})"), refused(1, "\"width\""));
  EXPECT_THAT(transcript(R"({"moves":[[1,1e999]]})"), refused(1, "overflow"));
  EXPECT_THAT(transcript("{\n  \"a\": \"ann\",\n  \"moves\" []\n}"), refused(3, "expected ':'"));
}

}  // namespace
}  // namespace inarow::test
