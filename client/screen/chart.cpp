#include "client/screen/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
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

}  // namespace inarow::client
