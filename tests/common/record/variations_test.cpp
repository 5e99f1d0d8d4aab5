#include "common/record/variations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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
  // Each of 400 first moves has up to 399 answers, and the first answers have third moves too.
  const auto cell = [](int index) { return Cell{index / 20, index % 20}; };
  std::vector<TreeMove> moves;
  moves.reserve(file_limits::tree_moves);
  for (int first = 0; first < 400; ++first) moves.push_back({0, {.cell = cell(first)}});
  for (int parent = 1; moves.size() < file_limits::tree_moves; ++parent) {
    const TreeMove before = moves[parent - 1];
    for (int next = 0; next < 400 && moves.size() < file_limits::tree_moves; ++next) {
      if (cell(next) != *before.move.cell && (before.parent == 0 || next > 0))
        moves.push_back({parent, {.cell = cell(next)}});
    }
  }
  Variations tree = Variations::of(rules_of("20x20x5"), moves).value();
  EXPECT_THAT(tree.play(tree.size() - 1, {10, 10}).error(), HasSubstr("the limit of 200000 moves"));
  std::string sgf = to_sgf(tree);
  EXPECT_EQ(tree_in(sgf).value().size(), file_limits::tree_moves + 1);
  sgf.insert(sgf.size() - 2, "(;B[tt])");
  EXPECT_THAT(tree_in(sgf).error().message, HasSubstr("the limit of 200000 moves"));
}

/// For each line of moves, the values that are said of it, each after its property's name.
using Sayings = std::map<std::string, std::vector<std::string>>;

Sayings sayings_of(const Variations& tree) {
  Sayings all;
  for (Variations::Node node = 0; node < tree.size(); ++node) {
    std::string line;
    for (const Variations::Node step : tree.path_to(node)) line += sgf_point(tree.cell(step));
    std::vector<std::string>& said = all[line];
    for (const Properties* properties : {&tree.preface(node), &tree.properties(node)}) {
      for (const auto& [name, value] : *properties) {
        if (!name.empty()) said.push_back(fmt::format("{}={}", name, value));
      }
    }
    std::ranges::sort(said);
  }
  return all;
}

/// Writes a tree as another program might, and notes what it has said.
struct RandomSgf {
  std::mt19937_64& random;
  std::string text;
  Sayings said;

  void add_properties(const std::string& line) {
    const std::vector<std::string> names{"C", "LB", "TR", "PB", "DT", "EV", "RE", "N", "XYZ"};
    const std::vector<std::string> pieces{"a",  "]", "\\",       "[",      "\n",     "\t",
                                          " ",  ":", "能",       "\u3000", "\u00A0", "#",
                                          "//", ")", "\n(;GM[4", ";B[aa]"};
    std::vector<std::string>& values = said[line];
    for (int count = random_int(random, 0, 3); count > 0; --count) {
      const std::string& name = names[random() % names.size()];
      text += name;
      do {
        std::string value;
        while (random() % 5 != 0) value += pieces[random() % pieces.size()];
        values.push_back(fmt::format("{}={}", name, value));
        text += '[';
        for (const char c : value) text += (is_one_of(c, "]\\(") ? "\\" : "") + std::string(1, c);
        text += random() % 2 == 0 ? "]" : "]\r\n\t";
      } while (random() % 3 == 0);
    }
    std::ranges::sort(values);
  }

  void add_position(const std::string& line) {
    add_properties(line);
    while (random() % 5 == 0) {
      text += ';';
      add_properties(line);
    }
    const int plies = static_cast<int>(line.size()) / 2;
    const int branches = plies < 6 ? random_int(random, 0, 3) : 0;
    for (int branch = 0; branch < branches; ++branch) {
      // Now and then a move is given twice.
      const std::string point = sgf_point({plies, random_int(random, 0, 5)});
      const bool enclosed = branches > 1 || random() % 2 == 0;
      if (enclosed) text += '(';
      if (enclosed && random() % 4 == 0) {
        text += ';';
        add_properties(line + point);
      }
      text += fmt::format(";{}[{}]", plies % 2 == 0 ? 'B' : 'W', point);
      add_position(line + point);
      if (enclosed) text += ')';
    }
  }
};

TEST(Variations, ReadingAndWritingAnyTreeLosesNothing) {
  std::mt19937_64 random(30);
  for (int round = 0; round < 100; ++round) {
    RandomSgf file{random, sgf_root};
    file.add_position("");
    file.text += ')';
    SCOPED_TRACE(file.text);
    const Variations tree = tree_in(file.text).value();
    ASSERT_EQ(sayings_of(tree), file.said);
    const std::string saved = to_sgf(tree);
    const Variations again = tree_in(saved).value();
    ASSERT_EQ(sayings_of(again), file.said);
    ASSERT_EQ(to_sgf(again), saved);
  }
}

TEST(Variations, NotesStayWithTheirMovesThroughEdits) {
  Variations tree = tree_in(
                        "(;GM[4]SZ[15]RU[Renju]PB[Anna Müller]RE[B+R];B[hh]TR[hh]LB[gi:A]C[Centre]"
                        "(;W[gi]C[Main])(;W[aa]C[Bad])(;W[jf]C[Feared]))")
                        .value();
  tree.promote(4);
  tree.remove(3);
  EXPECT_EQ(to_sgf(tree),
            "(;FF[4]GM[4]CA[UTF-8]SZ[15]PB[Anna Müller]RE[B+R]RU[Renju]"
            ";B[hh]C[Centre]LB[gi:A]TR[hh]\n(;W[jf]C[Feared])\n(;W[gi]C[Main]))\n");
}

TEST(Variations, NotesArePlainValuesAndWritingThemLeavesTheRest) {
  Variations tree = tree_in(
                        "(;GM[4]SZ[15]RU[0]PB[Ann]DT[2001]XY[1](;C[one];B[hh]TR[aa:ba][zz]LB[gi:A:"
                        "1]N[n];C[two]))")
                        .value();
  const std::string before = to_sgf(tree);
  Annotation notes = tree.annotation(1);
  EXPECT_EQ(notes, (Annotation{"one\n\ntwo",
                               {{{0, 0}, CellMark::triangle},
                                {{0, 1}, CellMark::triangle},
                                {{8, 6}, CellMark::label, "A:1"}}}));
  tree.annotate(1, notes);
  EXPECT_EQ(to_sgf(tree), before);
  notes.comment = "new]";
  notes.marks[0].kind = CellMark::circle;
  tree.annotate(1, notes);
  EXPECT_THAT(to_sgf(tree), HasSubstr("DT[2001]PB[Ann]XY[1]"));
  EXPECT_THAT(to_sgf(tree), HasSubstr(";B[hh]C[new\\]]CR[aa]LB[gi:A:1]N[n]TR[ba][zz];)"));
  EXPECT_EQ(tree_in(to_sgf(tree))->annotation(1), notes);
}

TEST(Variations, AnyEditsAreUndoneAndDoneAgain) {
  std::mt19937_64 random(30);
  Variations tree = tree_in("(;GM[4]SZ[6]AB[aa]AW[bb]C[Set up];B[cc])").value();
  std::vector<std::string> states;
  std::vector<Variations::Snapshot> snapshots;
  for (int edit = 0; edit < 300; ++edit) {
    Variations::Node node = Variations::empty_board;
    while (!tree.children(node).empty() && random() % 6 != 0)
      node = tree.children(node)[random() % tree.children(node).size()];
    states.push_back(to_sgf(tree));
    snapshots.push_back(tree.snapshot(node));
    const std::vector<Cell> moves = tree.game_at(node).legal_moves();
    const int kind = random_int(random, 0, 9);
    if (kind == 0 && node != Variations::empty_board) tree.remove(node);
    if (kind == 1) tree.promote(node);
    if (kind == 2) {
      tree.annotate(node, {std::to_string(edit)});
      EXPECT_THAT(to_sgf(tree), HasSubstr(fmt::format("C[{}]", edit)));
    }
    if (kind > 2 && !moves.empty()) tree.play(node, moves[random() % moves.size()]).value();
  }
  const std::string last = to_sgf(tree);
  for (std::size_t edit = snapshots.size(); edit-- > 0;) {
    tree.exchange(snapshots[edit]);
    ASSERT_EQ(to_sgf(tree), states[edit]);
    ASSERT_EQ(tree.size(), tree_in(states[edit])->size());
  }
  for (Variations::Snapshot& snapshot : snapshots) tree.exchange(snapshot);
  EXPECT_EQ(to_sgf(tree), last);
}

TEST(Variations, ANoteIsNotTakenForTheStartOfAnotherGame) {
  Variations tree = tree_in("(;GM[4]SZ[15]\n(;B[aa]OFF[4])\n(;B[bb]C[see GM[4]))").value();
  tree.annotate(1, {";GM[4"});
  EXPECT_EQ(tree_in(to_sgf(tree)).value().annotation(1).comment, ";GM[4");
}

TEST(Variations, WhatIsKeptOfTheRulesStaysTrue) {
  const auto japanese = Variations::of(read_one("(;GM[1]SZ[15]RU[Japanese])", rules_of("renju")));
  EXPECT_THAT(to_sgf(*japanese), HasSubstr("RU[Japanese (renju)]"));
  Variations tree = tree_in("(;GM[4]SZ[15]RU[4]ON[rif swap];B[hh];W[hg];B[ig])").value();
  EXPECT_THAT(to_sgf(tree), HasSubstr("ON[rif swap]"));
  tree.promote(tree.play(Variations::empty_board, {0, 0}).value());
  EXPECT_EQ(transcript(to_sgf(tree)), "a15");
}

TEST(Variations, StonesThatWereSetUpAreSavedSo) {
  Variations tree = tree_in("(;GM[4]SZ[15]AB[aa:ba]AW[cc]C[White wins];W[dd])").value();
  EXPECT_EQ(to_sgf(tree), std::string(sgf_root) + "AB[aa][ba]AW[cc]C[White wins];W[dd])\n");
  tree.remove(2);
  EXPECT_EQ(to_sgf(tree), std::string(sgf_root) + "C[White wins];B[aa])\n");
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
