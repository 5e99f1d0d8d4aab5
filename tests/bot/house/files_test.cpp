#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "bot/house/kept_files.hpp"
#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

using testing::HasSubstr;
using testing::Not;

class HouseFiles : public testing::Test {
 protected:
  /// In pieces both ways, as a client does it.
  Reply ask(const v1::Study& study, std::uint64_t file = 1) {
    const std::string sent = study.SerializeAsString();
    Reply reply;
    for (std::size_t offset = 0; reply && offset < sent.size(); offset += 60'000) {
      v1::Study part;
      v1::Piece& piece =
          study.has_read() ? *part.mutable_read_piece() : *part.mutable_write_piece();
      piece.set_content(sent.substr(offset, 60'000));
      piece.set_offset(offset);
      piece.set_size(sent.size());
      reply = files.answer(file, part);
    }
    if (!reply || !reply->has_piece()) return reply;
    std::string whole = reply->piece().content();
    for (v1::Study more; whole.size() < reply->piece().size();) {
      more.set_more(whole.size());
      whole += files.answer(file, more).value().piece().content();
    }
    EXPECT_TRUE(reply->ParseFromString(whole));
    return reply;
  }

  Reply read(const std::string& content, std::uint64_t file = 1) {
    v1::Study study;
    *study.mutable_read()->mutable_ruleset() = wire::write(test::rules_of("gomoku"));
    study.mutable_read()->set_content(content);
    return ask(study, file);
  }

  v1::Variations tree(const std::string& content) { return read(content).value().variations(); }

  Reply write(const v1::Variations& tree) {
    v1::Study study;
    *study.mutable_write() = tree;
    return ask(study);
  }

  std::string sgf(const v1::Variations& tree) { return write(tree).value().sgf(); }

  KeptFiles files;
};

const std::string gomoku_root = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[0]";

TEST_F(HouseFiles, AllThatAFileSaysIsSavedAgainHoweverLongItIs) {
  const std::string file = gomoku_root + "PB[Ann]XY[1][2];B[hh]C[" + std::string(150'000, 'x') +
                           "]LB[aa:A]TR[hh]\n(;C[first];W[hg]C[then];C[last]N[name])\n(;W[ab]))\n";
  v1::Variations opened = tree(file);
  EXPECT_EQ(opened.caption().a(), "Ann");
  EXPECT_EQ(opened.notes(2).comment(), "first\n\nthen\n\nlast");
  EXPECT_EQ(sgf(opened), file);
  opened.mutable_notes(1)->set_comment("short]");
  opened.mutable_notes(1)->clear_marks();
  EXPECT_THAT(sgf(opened), HasSubstr(";B[hh]C[short\\]]\n(;C[first]"));
}

TEST_F(HouseFiles, APuzzlesCommentGoesWithItsStonesEvenOnceTheyAreMoves) {
  const std::string file = gomoku_root + "AB[aa]AW[bb]C[Black wins];B[cc])\n";
  v1::Variations opened = tree(file);
  EXPECT_EQ(opened.notes(1).node(), 2U);
  EXPECT_EQ(opened.notes(1).comment(), "Black wins");
  EXPECT_EQ(sgf(opened), file);
  opened.add_parents(1);
  *opened.add_cells() = wire::write(Cell{3, 3});
  EXPECT_EQ(sgf(opened), gomoku_root + ";B[aa]\n(;W[bb]C[Black wins];B[cc])\n(;W[dd]))\n");
}

TEST_F(HouseFiles, AnOpeningRuleIsKeptOnlyWithItsStones) {
  v1::Variations opened = tree("(;GM[4]SZ[15]RU[4]ON[rif swap];B[hh];W[hg];B[ig])");
  EXPECT_THAT(sgf(opened), HasSubstr("ON[rif swap]"));
  *opened.mutable_cells(2) = wire::write(Cell{0, 0});
  EXPECT_THAT(sgf(opened), Not(HasSubstr("ON[")));
}

TEST_F(HouseFiles, PiecesMustBeInOrderWithinTheirSizeAndMakeAFile) {
  v1::Study other;
  other.mutable_explore();
  v1::Study part;
  v1::Piece& piece = *part.mutable_read_piece();
  piece.set_content(other.SerializeAsString());
  for (const int size : {1, 2}) {
    piece.set_size(size);
    EXPECT_EQ(files.answer(1, part).error().code, v1::ERROR_CODE_BAD_REQUEST);
  }
  piece.set_size(10);
  EXPECT_TRUE(files.answer(1, part));
  piece.set_offset(2);
  piece.set_size(1000);
  EXPECT_EQ(files.answer(1, part).error().code, v1::ERROR_CODE_SUPERSEDED);
}

TEST_F(HouseFiles, WhatAClientHandsBackCannotSpoilTheAnswer) {
  v1::Variations opened = tree(gomoku_root + ";B[hh]C[fine])");
  v1::Kept kept;
  kept.add_properties()->set_name("N");
  kept.mutable_properties(0)->set_value("\xff");
  opened.mutable_notes(0)->set_kept(kept.SerializeAsString());
  EXPECT_THAT(sgf(opened), HasSubstr("N[\uFFFD]"));
  opened.mutable_notes(0)->set_node(2);
  EXPECT_FALSE(write(opened));
}

TEST_F(HouseFiles, BeyondItsMemoryTheLargestOtherFileIsDropped) {
  files = KeptFiles(100'000);
  const auto of_size = [](std::size_t size) {
    return gomoku_root + ";B[hh]C[" + std::string(size, 'x') + "])";
  };
  for (const auto& [file, size] : {std::pair{1, 1000}, {2, 55'000}, {3, 56'000}})
    ASSERT_TRUE(read(of_size(size), file));
  v1::Study list;
  list.mutable_games();
  EXPECT_TRUE(files.answer(1, list));
  EXPECT_EQ(files.answer(2, list).error().code, v1::ERROR_CODE_SUPERSEDED);
  EXPECT_TRUE(files.answer(3, list));
}

}  // namespace
}  // namespace inarow::bot
