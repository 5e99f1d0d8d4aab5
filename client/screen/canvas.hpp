#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::client {

struct Size {
  int width = 0;
  int height = 0;
};

struct Point {
  int x = 0;
  int y = 0;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }

  /// Cuts up to `rows` off the top, and returns them.
  Rect take_top(int rows);
  /// The middle of this, no larger than `size`.
  Rect centred(Size size) const;
};

/// What a colour is for. Nothing is told by colour alone.
enum class Ink : std::uint8_t { plain, faint, x, o, good, bad, accent };

struct Style {
  Ink ink = Ink::plain;
  bool bold = false;
  bool reverse = false;
};

inline constexpr Style faint{Ink::faint};
inline constexpr Style strong{Ink::plain, true};
inline constexpr Style selected{Ink::accent, true, true};

/// A screenful of character cells in memory, and what a click on each does. Whatever is drawn
/// outside it is dropped.
class Canvas {
 public:
  struct Spot {
    /// One character and its combining marks; empty for the right half of a wide one.
    std::string text = " ";
    Style style;
  };

  /// Without `unicode`, lines and arrows become their nearest ASCII, and other characters `?`.
  Canvas(Size size, bool unicode);

  Size size() const { return size_; }
  bool unicode() const { return unicode_; }
  const Spot& at(Point point) const { return spots_[point.y * size_.width + point.x]; }

  /// Returns the column after the text.
  int put(Point at, std::string_view text, Style style = {});
  /// On the first row of `area`, cut short if it does not fit.
  void put_left(const Rect& area, std::string_view text, Style style = {});
  void put_right(const Rect& area, std::string_view text, Style style = {});
  void put_centred(const Rect& area, std::string_view text, Style style = {});
  /// Wraps `text` into the top of `area`, and cuts the rows that it took off `area`.
  void paragraph(Rect& area, std::string_view text, Style style = {});
  void fill(const Rect& area, std::string_view character, Style style = {});

  void on_click(const Rect& area, std::function<void()> action);
  void click(Point point) const;

 private:
  void set(Point point, Spot spot);

  Size size_;
  bool unicode_;
  std::vector<Spot> spots_;
  std::vector<std::pair<Rect, std::function<void()>>> targets_;
};

}  // namespace inarow::client
