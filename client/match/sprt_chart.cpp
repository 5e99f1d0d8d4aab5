#include "client/match/sprt_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

namespace inarow::client {
namespace {

/// At up to `most` even steps through the pairs: 0 at the lower bound, and 1 at the upper.
std::vector<double> heights(const Sprt& sprt, std::span<const GameLog::Pair> pairs,
                            std::size_t most) {
  const std::size_t steps = std::min(most, pairs.size());
  std::vector<double> heights;
  Tally tally;
  for (std::size_t counted = 0; const GameLog::Pair& pair : pairs) {
    ++tally.pairs.at(pair.half_points);
    if (++counted * steps < (heights.size() + 1) * pairs.size()) continue;
    const double ratio = sprt.llr(Outcomes::of_pairs(tally));
    heights.push_back(std::clamp((ratio - sprt.lower()) / (sprt.upper() - sprt.lower()), 0.0, 1.0));
  }
  return heights;
}

}  // namespace

std::string sprt_sparkline(const Sprt& sprt, std::span<const GameLog::Pair> pairs, int width) {
  constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string line;
  for (const double height : heights(sprt, pairs, width))
    line += bars.at(std::lround(height * (bars.size() - 1)));
  return line;
}

std::string sprt_svg(const Sprt& sprt, std::span<const GameLog::Pair> pairs) {
  constexpr int width = 600;
  constexpr int height = 240;
  const double zero = height * sprt.upper() / (sprt.upper() - sprt.lower());
  const std::vector<double> all = heights(sprt, pairs, width / 2);
  std::string points = fmt::format("0,{:.1f}", zero);
  for (std::size_t step = 0; const double each : all)
    points += fmt::format(" {},{:.1f}", width * ++step / all.size(), height * (1 - each));
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -30 640 300" font-family="sans-serif" font-size="13">
<rect x="-20" y="-30" width="640" height="300" fill="white"/>
<path d="M0 0H{0}M0 {1}H{0}" stroke="black"/><path d="M0 {2:.1f}H{0}" stroke="silver"/>
<polyline points="{3}" fill="none" stroke="royalblue" stroke-width="2"/>
<text y="-10">LLR {4:.2f}: H1, Elo {5}</text><text y="260">LLR {6:.2f}: H0, Elo {7}</text>
<text x="{0}" y="260" text-anchor="end">{8} games</text>
</svg>
)",
      width, height, zero, points, sprt.upper(), sprt.elo1, sprt.lower(), sprt.elo0,
      2 * pairs.size());
}

}  // namespace inarow::client
