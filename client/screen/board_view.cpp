#include "client/screen/board_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr int least_panel_width = 30;
constexpr int most_panel_width = 40;
constexpr int least_panel_height = 13;
constexpr int usual_panel_height = 19;
constexpr int gutter = 3;

/// One size of cell. A character is about twice as tall as it is wide, and so are these pitches.
struct Scale {
  using Art = std::array<std::string_view, 5>;

  /// From one cell to the next, the line between them included.
  Size pitch;
  BySide<Art> blocks;
  BySide<Art> ascii;

  bool ruled() const { return pitch.height > 1; }
  Size inside() const { return {pitch.width - 1, std::max(1, pitch.height - 1)}; }
};

constexpr std::array<Scale, 5> scales{{
    {{12, 6},
     {{"▄▄     ▄▄", " ▀█▄ ▄█▀ ", "   ███   ", " ▄█▀ ▀█▄ ", "▀▀     ▀▀"},
      {"  ▄▄▄▄▄  ", "▄█▀   ▀█▄", "██     ██", "▀█▄   ▄█▀", "  ▀▀▀▀▀  "}},
     {{"", "XX   XX", "  XXX  ", "XX   XX"}, {"", " OOOOO ", "OO   OO", " OOOOO "}}},
    {{8, 4},
     {{"▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"}, {"▄▀▀▀▄", "█   █", " ▀▀▀ "}},
     {{"X   X", "  X  ", "X   X"}, {" OOO ", "O   O", " OOO "}}},
    {{6, 3}, {{"▀▄▀", "▄▀▄"}, {"█▀█", "█▄█"}}, {{"\\ /", "/ \\"}, {".-.", "'-'"}}},
    {{4, 2}, {{"X"}, {"O"}}, {{"X"}, {"O"}}},
    {{2, 1}, {{"X"}, {"O"}}, {{"X"}, {"O"}}},
}};

/// Row numbers stand on the left. With gravity there are none, but a frame and room for an arrow.
Point margin_of(const Ruleset& rules, const Scale& scale) {
  if (rules.gravity()) return {1, scale.ruled() ? 1 : 0};
  return {rules.height() > 9 ? 3 : 2, 0};
}

Size size_of(const Ruleset& rules, const Scale& scale) {
  const Point margin = margin_of(rules, scale);
  const int label_rows = scale.ruled() && !rules.gravity() ? 0 : 1;
  return {margin.x + rules.width() * scale.pitch.width,
          margin.y + rules.height() * scale.pitch.height + label_rows};
}

class BoardPainter {
 public:
  BoardPainter(Canvas& canvas, const Rect& area, const Game& game, const Scale& scale)
      : canvas_(canvas), area_(area), game_(game), rules_(game.rules()), scale_(scale) {}

  void paint(const BoardOverlay& overlay) {
    if (scale_.ruled()) draw_lines();
    draw_labels(overlay.cursor);
    for (int row = 0; row < rules_.height(); ++row) {
      for (int col = 0; col < rules_.width(); ++col) draw_cell({row, col}, overlay);
    }
    if (overlay.numbered) return draw_numbers();
    if (!winning_.empty()) {
      for (const Cell cell : winning_) draw_frame(cell, "[", "]");
    } else if (game_.plies() > 0) {
      draw_frame(game_.moves().back(), "(", ")");
    }
  }

 private:
  Rect inside(Cell cell) const {
    const Point margin = margin_of(rules_, scale_);
    return {area_.x + margin.x + cell.col * scale_.pitch.width,
            area_.y + margin.y + cell.row * scale_.pitch.height, scale_.inside().width,
            scale_.inside().height};
  }

  bool wins(Cell cell) const { return std::ranges::binary_search(winning_, cell); }

  void draw_lines() {
    const Rect first = inside({0, 0});
    const Rect last = inside({rules_.height() - 1, rules_.width() - 1});
    const int frame = rules_.gravity() ? 1 : 0;
    for (int y = first.y; y < last.bottom() + frame; ++y) {
      const bool across = (y - first.y + 1) % scale_.pitch.height == 0;
      if (across) canvas_.fill({first.x, y, last.right() - first.x, 1}, "─", faint);
      for (int x = last.right() - (1 - frame) * scale_.pitch.width; x >= first.x - frame;
           x -= scale_.pitch.width) {
        constexpr std::array<std::string_view, 6> joints{"├", "┼", "┤", "└", "┴", "┘"};
        const int joint = (y == last.bottom() ? 3 : 0) + (x > first.x) + (x == last.right());
        canvas_.put({x, y}, across ? joints.at(joint) : "│", faint);
      }
    }
  }

  void draw_labels(const std::optional<Cell>& cursor) {
    constexpr Style pointed{Ink::accent, true};
    for (int col = 0; col < rules_.width(); ++col) {
      const bool here = cursor && cursor->col == col;
      const Rect top = inside({0, col});
      const int number = top.width == 1 ? (col + 1) % 10 : col + 1;
      canvas_.put_centred(
          {top.x, area_.bottom() - 1, top.width, 1},
          rules_.gravity() ? std::to_string(number) : std::string(1, static_cast<char>('a' + col)),
          here ? pointed : faint);
      if (here && rules_.gravity() && scale_.ruled()) {
        canvas_.put_centred({top.x, area_.y, top.width, 1}, "▼", pointed);
      }
    }
    for (int row = 0; row < rules_.height() && !rules_.gravity(); ++row) {
      const Rect first = inside({row, 0});
      canvas_.put_right({area_.x, first.y + (first.height - 1) / 2, first.x - area_.x - 1, 1},
                        std::to_string(rules_.height() - row),
                        cursor && cursor->row == row ? pointed : faint);
    }
  }

  void draw_cell(Cell cell, const BoardOverlay& overlay) {
    Rect area = inside(cell);
    if (overlay.on_click) {
      canvas_.on_click({area.x, area.y, scale_.pitch.width, scale_.pitch.height},
                       [cell, on_click = overlay.on_click] { on_click(cell); });
    }
    const bool pointed = overlay.cursor == cell;
    if (const auto side = game_.at(cell)) {
      Style style = style_of(*side);
      style.reverse = pointed || wins(cell);
      canvas_.fill(area, " ", style);
      for (const std::string_view line :
           (canvas_.unicode() ? scale_.blocks : scale_.ascii)[*side]) {
        canvas_.put_centred(area.take_top(1), line, style);
      }
      return;
    }
    Style style = pointed ? Style{Ink::faint, false, true} : faint;
    std::string_view word = scale_.ruled() ? "" : "·";
    if (const auto note = overlay.notes.find(cell); note != overlay.notes.end()) {
      style = {note->second.ink, true, pointed};
      if (note->second.may_widen && !scale_.ruled() && has_free_gap(cell, overlay))
        area = borrow_gap(cell, overlay);
      word = *std::ranges::find_if(note->second.forms, [&](const std::string& form) {
        return display_width(form) <= area.width;
      });
    } else if (forbidden_.contains(cell)) {
      style = {Ink::bad, true, pointed};
      word = "#";
    } else if (pointed && !scale_.ruled()) {
      style = selected;
    }
    canvas_.fill(area, " ", style);
    canvas_.put_centred(area.centred({area.width, 1}), word, style);
  }

  /// Whether a digit in the gap before `cell` would touch no other number, and no bracket.
  bool has_free_gap(Cell cell, const BoardOverlay& overlay) const {
    const Cell before{cell.row, cell.col - 1};
    return cell.col > 0 && !overlay.notes.contains(before) &&
           (game_.plies() == 0 || game_.moves().back() != before);
  }

  Rect borrow_gap(Cell cell, const BoardOverlay& overlay) {
    const Rect area{inside(cell).x - 1, inside(cell).y, 2, 1};
    if (overlay.on_click)
      canvas_.on_click(area, [cell, on_click = overlay.on_click] { on_click(cell); });
    return area;
  }

  /// The smallest cells borrow the gap before them, and show the last two digits.
  void draw_numbers() {
    for (int ply = 1; const Cell cell : game_.moves()) {
      const Rect area = inside(cell);
      const Style style = canvas_.at({area.x, area.y}).style;
      if (!scale_.ruled()) {
        canvas_.put({area.x - 1, area.y}, fmt::format("{:>2}", ply++ % 100), style);
        continue;
      }
      const std::string mark(area.width > 3 ? 1 : 0, mark_of(side_after(ply - 1)));
      canvas_.fill(area, " ", style);
      canvas_.put_centred(area.centred({area.width, 1}), mark + std::to_string(ply++), style);
    }
  }

  void draw_frame(Cell cell, std::string_view open, std::string_view close) {
    const Rect area = inside(cell);
    Style style = style_of(*game_.at(cell));
    if (!scale_.ruled()) {
      // The brackets stand in the gaps, so neighbours in a row share one pair.
      if (!wins({cell.row, cell.col - 1})) canvas_.put({area.x - 1, area.y}, open, style);
      if (!wins({cell.row, cell.col + 1})) canvas_.put({area.right(), area.y}, close, style);
      return;
    }
    style = canvas_.at({area.x, area.y}).style;
    for (int y = area.y + (area.height - 1) / 2; y <= area.y + area.height / 2; ++y) {
      canvas_.put({area.x, y}, open, style);
      canvas_.put({area.right() - 1, y}, close, style);
    }
  }

  Canvas& canvas_;
  Rect area_;
  const Game& game_;
  const Ruleset& rules_;
  const Scale& scale_;
  std::vector<Cell> winning_ = game_.winning_cells();
  std::map<Cell, Foul> forbidden_ = game_.forbidden_cells();
};

Size room_for(const Ruleset& rules, const Scale& scale) {
  const Size board = size_of(rules, scale);
  return {board.width + gutter + least_panel_width + 1, std::max(board.height, least_panel_height)};
}

}  // namespace

Size least_room_for(const Ruleset& rules) { return room_for(rules, scales.back()); }

Rect draw_board(Canvas& canvas, const Rect& area, const Game& game, const BoardOverlay& overlay) {
  const Scale& scale = *std::find_if(scales.begin(), scales.end() - 1, [&](const Scale& each) {
    const Size needed = room_for(game.rules(), each);
    return needed.width <= area.width && needed.height <= area.height;
  });
  const Size board = size_of(game.rules(), scale);
  const int panel_width =
      std::clamp(area.width - board.width - gutter - 2, least_panel_width, most_panel_width);
  const Rect both = area.centred(
      {board.width + gutter + panel_width, std::max(board.height, usual_panel_height)});
  const Rect place = Rect{both.x, both.y, board.width, both.height}.centred(board);
  BoardPainter(canvas, place, game, scale).paint(overlay);
  Rect panel{both.right() - panel_width, both.y, panel_width, both.height};
  if (panel.y == area.y && panel.height > least_panel_height) panel.take_top(1);
  return panel;
}

void draw_heading(Canvas& canvas, Rect& area, std::string_view title) {
  const Rect row = area.take_top(1);
  canvas.fill(row, "─", faint);
  if (!title.empty()) canvas.put_left(row, fmt::format("{} ", title), faint);
}

void draw_moves(Canvas& canvas, Rect area, const Game& game, int current,
                const std::map<int, std::string_view>& signs,
                const std::function<void(int)>& on_click) {
  constexpr int entry_width = 14;
  draw_heading(canvas, area, "Moves");
  const int rows = (game.plies() + 1) / 2;
  const int first_row =
      std::clamp((current - 1) / 2 - area.height / 2, 0, std::max(0, rows - area.height));
  const int last_ply = std::min(game.plies(), 2 * (first_row + area.height));
  for (int ply = 2 * first_row + 1; ply <= last_ply; ++ply) {
    const Side side = side_after(ply - 1);
    const Point at{area.x + (side == Side::a ? 0 : entry_width),
                   area.y + (ply - 1) / 2 - first_row};
    int x = canvas.put(at, fmt::format("{:>3}.", ply), faint);
    x = canvas.put({x + 1, at.y}, move_name(game.moves()[ply - 1], game.rules()),
                   {style_of(side).ink, ply == current, ply == current && on_click});
    if (const auto sign = signs.find(ply); sign != signs.end()) {
      canvas.put({x + 1, at.y}, sign->second, {Ink::bad, true});
    }
    if (on_click) canvas.on_click({at.x, at.y, entry_width, 1}, [ply, on_click] { on_click(ply); });
  }
}

}  // namespace inarow::client
