#include "bot/search/gomoku/shape.hpp"

#include <gtest/gtest.h>

#include <string_view>

#include "tests/support/games.hpp"

namespace inarow::search::gomoku {
namespace {

/// The shape that X makes by playing `*` on a line drawn from edge to edge.
Shape shape_of(std::string_view drawing, std::string_view rules = "gomoku") {
  LineBits line{.blocked = ~std::uint64_t{0}};
  for (std::size_t i = 0; i < drawing.size(); ++i) {
    const std::uint64_t bit = std::uint64_t{1} << (LineBits::margin + i);
    if (drawing[i] == 'X') line.own |= bit;
    if (drawing[i] != 'O') line.blocked &= ~bit;
  }
  return Shapes(test::rules_of(rules), Side::a)
      .at(line, LineBits::margin + static_cast<int>(drawing.find('*')));
}

TEST(Shape, FoursAreOpenWhenOneBlockIsNotEnough) {
  EXPECT_EQ(shape_of(".XX*XX."), Shape::five);
  EXPECT_EQ(shape_of(".XXX*."), Shape::open_four);
  EXPECT_EQ(shape_of("X.X*X.X"), Shape::open_four);
  EXPECT_EQ(shape_of("OXXX*.."), Shape::four);
  EXPECT_EQ(shape_of("XXX*.."), Shape::four);
  EXPECT_EQ(shape_of("..XX.X*.."), Shape::four);
}

TEST(Shape, LesserShapesAreOpenWhenTheyHaveRoomToGrow) {
  EXPECT_EQ(shape_of("..XX*.."), Shape::wide_open_three);
  EXPECT_EQ(shape_of("O.XX*.."), Shape::open_three);
  EXPECT_EQ(shape_of("..XX.*.."), Shape::open_three);
  EXPECT_EQ(shape_of("O.XX*.O"), Shape::three);
  EXPECT_EQ(shape_of("...X*..."), Shape::widest_open_two);
  EXPECT_EQ(shape_of("...X..*..."), Shape::open_two);
  EXPECT_EQ(shape_of("OX*...."), Shape::two);
  EXPECT_EQ(shape_of("....*...."), Shape::open_one);
  EXPECT_EQ(shape_of("*...."), Shape::one);
  EXPECT_EQ(shape_of("OXXX*O"), Shape::dead);
}

TEST(Shape, UnderExactALongerLineCountsForNothing) {
  EXPECT_EQ(shape_of("XXX*XX"), Shape::five);
  EXPECT_EQ(shape_of("XXX*XX", "gomoku-exact"), Shape::dead);
  EXPECT_EQ(shape_of("X.XXX*.", "gomoku-exact"), Shape::four);
}

TEST(Shape, NamesCountBackFromK) {
  EXPECT_EQ(shape_of(".X*.", "5x5x3"), Shape::open_four);
  EXPECT_EQ(shape_of("..XXXXXXXX*..", "20x20x11"), Shape::wide_open_three);
  EXPECT_EQ(shape_of("XXXXXXXXXXXXXXXXXXX*", "20x20x20+exact"), Shape::five);
}

}  // namespace
}  // namespace inarow::search::gomoku
