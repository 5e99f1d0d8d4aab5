#include "bot/search/gomoku/selectivity.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace inarow::search::gomoku {
namespace {

/// About the mean doubt of an evaluation in an open game.
constexpr Score usual_doubt = 45;

/// ln(n) in hundredths.
int log_of(int n) {
  static const auto logs = [] {
    std::array<int, 64> table{};
    for (std::size_t i = 1; i < table.size(); ++i) table[i] = static_cast<int>(100 * std::log(i));
    return table;
  }();
  return logs[std::min<std::size_t>(n, logs.size() - 1)];
}

}  // namespace

Margins margins_of(const SearchSettings& settings, Score doubt, Depth depth) {
  const int percent =
      100 + std::min(settings.doubt_share, 100) * (doubt - usual_doubt) / usual_doubt;
  return {settings.futility_margin * depth / one_ply * percent / 100 + doubt / 2,
          settings.razor_margin * (depth + one_ply / 2) / one_ply * percent / 100};
}

bool is_leaf(const SearchSettings& settings, Score doubt, Score lead, Depth depth) {
  const bool close_call = lead > -doubt && lead < doubt / 2;
  return depth <= (close_call ? -settings.overrun : 0);
}

Depth depth_for(const SearchSettings& settings, Score doubt, Depth depth) {
  const Depth most = std::min(settings.doubt_extension, one_ply / 2);
  return std::max(depth + most * std::min(doubt - usual_doubt, usual_doubt) / usual_doubt, 1);
}

Appeal tolerance_at(const SearchSettings& settings, Depth depth) {
  return settings.base_shortfall + settings.shortfall_a_ply * depth / one_ply;
}

Depth reduction(const SearchSettings& settings, Standing standing, Window window, Depth depth) {
  if (standing.rank == 1 || depth <= 0 || is_win(window.alpha)) return 0;
  const int lateness = log_of(standing.rank) * log_of(depth / one_ply + 1) / 100;
  const Depth amount =
      (settings.rank_reduction * lateness + settings.appeal_reduction * standing.shortfall) / 100 +
      (standing.outdone ? settings.outdone_reduction : 0);
  return window.wide() ? amount * 5 / 6 : amount;
}

}  // namespace inarow::search::gomoku
