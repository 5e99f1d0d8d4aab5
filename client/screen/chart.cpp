#include "client/screen/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "client/screen/board_view.hpp"

namespace inarow::client {
namespace {

constexpr int eighths = 8;

/// One cell of a bar, which is `filled` eighths high.
std::string_view bar_piece(const Canvas& canvas, int filled) {
  constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::array<std::string_view, 9> ascii{" ", "_", "_", ".", "-", "-", "=", "#", "#"};
  return (canvas.unicode() ? blocks : ascii).at(std::clamp(filled, 0, eighths));
}

/// Of a bar for each move.
int width_of_bars(const Rect& area, int plies) {
  constexpr int widest_bar = 3;
  return plies > area.width ? area.width : plies * std::min(area.width / plies, widest_bar);
}

/// By ply, from 0 to 1, with a score of 0 in the middle. The scale is set by the player's median
/// score and flattens towards its ends, so that a huge score for a won game hides no others.
std::map<int, double> score_heights(const PastGame& past, Side player) {
  std::map<int, double> heights;
  std::vector<double> sizes;
  for (const auto& [ply, score, comment] : past.notes) {
    if (!score || past.game.placer(ply - 1) != player) continue;
    heights[ply] = *score;
    if (*score != 0) sizes.push_back(std::abs(*score));
  }
  std::ranges::sort(sizes);
  const double median = sizes.empty() ? 1 : sizes[(sizes.size() - 1) / 2];
  for (auto& [ply, height] : heights) height = 0.5 + std::atan2(height, median) / std::numbers::pi;
  return heights;
}

}  // namespace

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
  const int plies = static_cast<int>(review.size());
  const int width = width_of_bars(area, plies);
  const int rows = area.height - 1;
  for (int x = 0; x < width; ++x) {
    const int ply = 1 + x * plies / width;
    const Outlook outlook = review[ply - 1].outlook_for(Side::a);
    const int height = std::max(1, static_cast<int>(std::lround(outlook.score * rows * eighths)));
    for (int row = 0; row < rows; ++row) {
      canvas.put({area.x + x, area.y + rows - 1 - row}, bar_piece(canvas, height - row * eighths),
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

void draw_scores(Canvas& canvas, Rect& area, const PastGame& past,
                 const std::function<void(int)>& on_click) {
  const int plies = past.game.plies();
  for (const Side side : both_sides) {
    const std::map<int, double> heights = score_heights(past, side);
    if (heights.empty()) continue;
    const Rect row = area.take_top(1);
    const int width = width_of_bars(row, plies);
    for (int x = 0; x < width; ++x) {
      const int ply = 1 + x * plies / width;
      // A score also stands for the opponent's move after it.
      const auto score = heights.contains(ply) ? heights.find(ply) : heights.find(ply - 1);
      if (score == heights.end()) continue;
      const int filled = std::max(1, static_cast<int>(std::lround(score->second * eighths)));
      canvas.put({row.x + x, row.y}, bar_piece(canvas, filled), {style_of(side).ink});
      canvas.on_click({row.x + x, row.y, 1, 1}, [to = score->first, on_click] { on_click(to); });
    }
    if (width + 2 <= row.width)
      canvas.put({row.x + width + 1, row.y}, std::string(1, mark_of(side)), style_of(side));
  }
}

}  // namespace inarow::client
