#include "client/screen/canvas.hpp"

#include <algorithm>
#include <ranges>

#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

char32_t nearest_ascii(char32_t character) {
  constexpr std::u32string_view drawn = U"─│┼├┤┴└┘·▶▼◀…█░●←↑↓→";
  constexpr std::string_view ascii = "-|++++++.>v<~#.*<^v>";
  static_assert(drawn.size() == ascii.size());
  if (character < 0x80) return character;
  const std::size_t index = drawn.find(character);
  return index == std::u32string_view::npos ? U'?' : static_cast<char32_t>(ascii[index]);
}

std::string shortened(std::string_view text, int width) {
  if (display_width(text) <= width) return std::string(text);
  return width < 1 ? "" : std::string(clipped(text, width - 1)) + "…";
}

}  // namespace

Rect Rect::take_top(int rows) {
  const Rect top{x, y, width, std::max(0, std::min(rows, height))};
  y += top.height;
  height -= top.height;
  return top;
}

Rect Rect::centred(Size size) const {
  const Size fitted{std::min(size.width, width), std::min(size.height, height)};
  return {x + (width - fitted.width) / 2, y + (height - fitted.height) / 2, fitted.width,
          fitted.height};
}

Canvas::Canvas(Size size, bool unicode)
    : size_(size), unicode_(unicode), spots_(static_cast<std::size_t>(size.width) * size.height) {}

void Canvas::set(Point point, Spot spot) {
  if (!Rect{0, 0, size_.width, size_.height}.contains(point)) return;
  const int index = point.y * size_.width + point.x;
  // Half of a wide character cannot be shown, so writing over one half blanks the other.
  if (spots_[index].text.empty() && !spot.text.empty()) spots_[index - 1].text = " ";
  if (point.x + 1 < size_.width && spots_[index + 1].text.empty()) spots_[index + 1].text = " ";
  spots_[index] = std::move(spot);
}

int Canvas::put(Point at, std::string_view text, Style style) {
  const std::string safe = printable(text);
  for (std::string_view rest = safe; !rest.empty();) {
    const char32_t character = take_character(rest);
    const int width = character_width(character);
    if (width == 0) continue;
    std::string glyph;
    append_character(glyph, unicode_ ? character : nearest_ascii(character));
    for (std::string_view ahead = rest; unicode_ && !ahead.empty(); rest = ahead) {
      const char32_t mark = take_character(ahead);
      if (character_width(mark) != 0) break;
      append_character(glyph, mark);
    }
    if (at.x >= 0 && at.x + width <= size_.width) {
      set(at, {glyph, style});
      if (width == 2) set({at.x + 1, at.y}, {unicode_ ? "" : glyph, style});
    }
    at.x += width;
  }
  return at.x;
}

void Canvas::put_left(const Rect& area, std::string_view text, Style style) {
  if (area.height > 0) put({area.x, area.y}, shortened(text, area.width), style);
}

void Canvas::put_right(const Rect& area, std::string_view text, Style style) {
  const int width = std::min(display_width(text), area.width);
  put_left({area.right() - width, area.y, width, area.height}, text, style);
}

void Canvas::put_centred(const Rect& area, std::string_view text, Style style) {
  put_left(area.centred({display_width(text), area.height}), text, style);
}

void Canvas::paragraph(Rect& area, std::string_view text, Style style) {
  for (const std::string& line : wrapped(text, area.width)) put_left(area.take_top(1), line, style);
}

void Canvas::fill(const Rect& area, std::string_view character, Style style) {
  std::string row;
  for (int x = 0; x < area.width; ++x) row += character;
  for (int y = area.y; y < area.bottom(); ++y) put({area.x, y}, row, style);
}

void Canvas::on_click(const Rect& area, std::function<void()> action) {
  targets_.emplace_back(area, std::move(action));
}

void Canvas::click(Point point) const {
  // What was drawn last lies on top.
  for (const auto& [area, action] : std::views::reverse(targets_)) {
    if (area.contains(point)) return action();
  }
}

}  // namespace inarow::client
