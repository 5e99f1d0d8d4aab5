#include "client/screen/canvas.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/screen/board_view.hpp"
#include "client/screen/cell_picker.hpp"
#include "tests/client/canvas_text.hpp"
#include "tests/support/games.hpp"

namespace inarow::client {
namespace {

/// The room that a screen has in an 80x24 window.
constexpr Rect usual_room{0, 0, 80, 21};

/// A board and nothing else.
struct PickerScreen final : Screen {
  PickerScreen(ScreenStack& screens, const Ruleset& rules)
      : game(rules), picker(screens, rules, [] {}) {}

  std::string title() const override { return {}; }
  Choices choices() override { return picker.choices(); }
  void draw(Canvas& /*canvas*/, Rect /*area*/) override {}
  bool type(Key pressed) override { return picker.type(pressed, game, ""); }

  Game game;
  CellPicker picker;
};

Parsed<Cell> picked(std::string_view rules, std::u32string_view keys) {
  EventLoop loop;
  ScreenStack screens(loop, {}, false);
  auto made = std::make_unique<PickerScreen>(screens, test::rules_of(rules));
  PickerScreen& screen = *made;
  screens.open(std::move(made));
  for (const Key pressed : keys) screens.press(pressed);
  return screen.picker.take(screen.game);
}

TEST(Canvas, GivesWideCharactersTwoColumnsAndMarksNone) {
  Canvas canvas({7, 2}, true);
  EXPECT_EQ(canvas.put({0, 0}, "五目e\u0301"), 5);
  canvas.put({0, 1}, "五目並べ");
  canvas.put({1, 1}, "x");
  EXPECT_EQ(text_of(canvas), "五目e\u0301\n x目並\n");
}

TEST(Canvas, KeepsToAsciiAndItsColumnsOutsideUtf8) {
  Canvas canvas({9, 1}, false);
  canvas.put({0, 0}, "┼─五é\x1b|");
  EXPECT_EQ(text_of(canvas), "+-??? |\n");
}

TEST(Board, EveryRulesetFits80x24AndEveryCellCanBeClicked) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 30; ++round) {
    const Ruleset rules = round == 0 ? test::rules_of("20x20x5") : test::random_rules(random);
    EXPECT_LE(least_room_for(rules).width, usual_room.width) << rules.name();
    EXPECT_LE(least_room_for(rules).height, usual_room.height) << rules.name();
    Canvas canvas({usual_room.width, usual_room.height}, true);
    std::set<Cell> clicked;
    const Rect panel = draw_board(canvas, usual_room, Game(rules),
                                  {.on_click = [&](Cell cell) { clicked.insert(cell); }});
    for (int y = 0; y < usual_room.height; ++y) {
      for (int x = 0; x < panel.x; x += 2) canvas.click({x, y});
    }
    EXPECT_EQ(std::ssize(clicked), rules.cells()) << rules.name();
    EXPECT_LE(panel.right(), usual_room.right());
  }
}

TEST(CellPicker, StartsInTheCentreAndStopsAtTheEdge) {
  EXPECT_EQ(picked("gomoku", U""), (Cell{7, 7}));
  EXPECT_EQ(picked("connect4", U""), (Cell{5, 3}));
  EXPECT_EQ(picked("tictactoe", U"kkkhhh"), (Cell{0, 0}));
}

TEST(CellPicker, TellsAColumnsLetterFromSteering) {
  EXPECT_EQ(picked("gomoku", U"lj"), (Cell{8, 8}));
  EXPECT_EQ(picked("gomoku", U"lj12"), (Cell{3, 9}));
  EXPECT_EQ(picked("tictactoe", U"h9"), (Cell{2, 2}));
  EXPECT_EQ(picked("connect4", U"27"), (Cell{5, 6}));
  EXPECT_EQ(picked("gomoku", U"a19\x7f"), (Cell{14, 0}));
  EXPECT_THAT(picked("gomoku", U"a19").error(), testing::HasSubstr("off the board"));
}

}  // namespace
}  // namespace inarow::client
