#include "client/screen/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace inarow::client {

void draw_chart(Canvas& canvas, const Rect& area, const std::vector<double>& values) {
  constexpr int axis_width = 7;
  const double lowest = std::ranges::min(values);
  const double highest = std::ranges::max(values);
  canvas.fill({area.x + axis_width - 2, area.y, 1, area.height}, "│", faint);
  canvas.put({area.x, area.y}, fmt::format("{:>4.0f} ┤", highest), faint);
  canvas.put({area.x, area.bottom() - 1}, fmt::format("{:>4.0f} ┤", lowest), faint);

  const int width = area.width - axis_width;
  const auto steps = static_cast<double>(values.size() - 1);
  const auto plot = [&](double step, std::string_view mark, Style style) {
    const std::size_t before = std::min(static_cast<std::size_t>(step), values.size() - 2);
    const double value =
        std::lerp(values[before], values[before + 1], step - static_cast<double>(before));
    const double height = (value - lowest) / std::max(highest - lowest, 1.0) * (area.height - 1);
    canvas.put({area.x + axis_width + static_cast<int>(std::lround(step / steps * (width - 1))),
                area.bottom() - 1 - static_cast<int>(std::lround(height))},
               mark, style);
  };
  const bool crowded = steps >= width;
  for (int x = 0; x < width; ++x) {
    plot(x * steps / (width - 1), crowded ? "●" : "·", {Ink::accent});
  }
  for (std::size_t step = 0; !crowded && step < values.size(); ++step) {
    plot(static_cast<double>(step), "●", {Ink::accent, true});
  }
}

void draw_course(Canvas& canvas, Rect area, const Review& review, int current,
                 const std::function<void(int)>& on_click) {
  constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::array<std::string_view, 9> ascii{" ", "_", "_", ".", "-", "-", "=", "#", "#"};
  constexpr int eighths = 8;
  constexpr int widest_bar = 3;
  const int plies = static_cast<int>(review.size());
  const int width =
      plies > area.width ? area.width : plies * std::min(area.width / plies, widest_bar);
  const int rows = area.height - 1;
  for (int x = 0; x < width; ++x) {
    const int ply = 1 + x * plies / width;
    const Outlook outlook = review[ply - 1].outlook_for(Side::a);
    const int height = std::max(1, static_cast<int>(std::lround(outlook.score * rows * eighths)));
    for (int row = 0; row < rows; ++row) {
      const int filled = std::clamp(height - row * eighths, 0, eighths);
      canvas.put({area.x + x, area.y + rows - 1 - row},
                 (canvas.unicode() ? blocks : ascii).at(filled),
                 {outlook.proven() ? Ink::accent : Ink::faint});
    }
    canvas.on_click({area.x + x, area.y, 1, area.height}, [ply, on_click] { on_click(ply); });
  }
  const auto under = [&](int ply) {
    return Point{area.x + (2 * ply - 1) * width / (2 * plies), area.y + rows};
  };
  for (const MoveReview& move : review) {
    if (move.mistake()) canvas.put(under(move.ply), "?", {Ink::bad, true});
  }
  if (current > 0) canvas.put(under(current), "↑", strong);
}

}  // namespace inarow::client
