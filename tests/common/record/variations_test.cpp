#include "common/record/variations.hpp"

#include "common/record/limits.hpp"
#include "common/record/sgf_writer.hpp"
#include "tests/common/record/reading.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;

constexpr const char* sgf_root = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[0]";

Read<Variations> tree_in(const std::string& sgf) { return Variations::of(read_one(sgf)); }

TEST(Variations, SurviveSgfUnderAnyRules) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 100; ++round) {
    Variations tree(Game(round % 10 == 0 ? rules_of("renju") : random_rules(random)));
    for (int i = 0; i < 40; ++i) {
      const Variations::Node from = random_int(random, tree.size() / 2, tree.size() - 1);
      const std::vector<Cell> moves = tree.game_at(from).legal_moves();
      if (!moves.empty()) tree.play(from, moves[random() % moves.size()]).value();
    }
    const Variations read = tree_in(to_sgf(tree)).value();
    EXPECT_EQ(read.rules(), tree.rules());
    EXPECT_EQ(read.size(), tree.size());
    EXPECT_EQ(to_sgf(read), to_sgf(tree));
  }
}

TEST(Variations, BranchesAreAddedPromotedAndRemoved) {
  Variations tree(game_of("gomoku", "h8 h9 i8"));
  const Variations::Node branch = tree.play(1, {0, 0}).value();
  EXPECT_EQ(tree.play(1, {0, 0}), branch);
  EXPECT_THAT(tree.play(branch, {0, 0}).error(), HasSubstr("a15 is taken"));
  EXPECT_EQ(to_sgf(tree), std::string(sgf_root) + ";B[hh]\n(;W[hg];B[ih])\n(;W[aa]))\n");
  tree.promote(branch);
  EXPECT_EQ(tree.end_of(Variations::empty_board), branch);
  tree.remove(2);
  EXPECT_EQ(to_sgf(tree), std::string(sgf_root) + ";B[hh];W[aa])\n");
}

TEST(Variations, AFaultInABranchIsNamedButDoesNotSpoilTheMainLine) {
  for (const auto& [branch, cause] : {std::pair{"W[hh]", "move 2 (W[hh]): the cell is taken"},
                                      {"B[aa]", "out of turn"},
                                      {"W[zz]", "off the board"}}) {
    const std::string sgf = std::string(sgf_root) + ";B[hh](;W[hg])\n(;" + branch + "))";
    EXPECT_EQ(transcript(sgf), "h8 h9");
    EXPECT_EQ(tree_in(sgf).error().line, 2);
    EXPECT_THAT(tree_in(sgf).error().message, HasSubstr(cause));
  }
}

TEST(Variations, NoMoreCanBeMadeThanCanBeReadBack) {
  Variations tree(Game(rules_of("20x20x5")));
  Parsed<Variations::Node> added;
  for (int i = 0; added; ++i) {
    const Variations::Node from = i / 300;
    added = tree.play(from, tree.game_at(from).legal_moves().at(i % 300));
  }
  EXPECT_THAT(added.error(), HasSubstr("the limit of 4000 moves"));
  std::string sgf = to_sgf(tree);
  EXPECT_EQ(tree_in(sgf).value().size(), file_limits::tree_moves + 1);
  sgf.insert(sgf.size() - 2, "(;B[tt])");
  EXPECT_THAT(tree_in(sgf).error().message, HasSubstr("the limit of 4000 moves"));
}

TEST(SetOpening, IsKnownFromEachKindOfFile) {
  const std::string header = "Piskvorky 15x15, 7:7, 0\n";
  EXPECT_EQ(read_one(header + "8,8,0\n9,9,0\n7,7,15\n1,1,0\n").set_plies, 2);
  EXPECT_EQ(read_one(header + "8,8,0\n9,9,0\n").set_plies, 0) << "no time was kept";
  const Game game = game_of("gomoku", "h8 h9 i8");
  Record record{.rules = game.rules(), .moves = game.moves()};
  record.opening_plies = 2;
  EXPECT_EQ(read_one(to_sgf(record).value()).set_plies, 2);
}

}  // namespace
}  // namespace inarow::test
