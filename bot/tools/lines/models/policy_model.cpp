#include <algorithm>
#include <cmath>

#include "bot/search/lines/policy.hpp"
#include "bot/search/lines/threats.hpp"
#include "bot/tools/lines/models/models.hpp"

namespace inarow::search::lines::tuning {
namespace {

/// Calls `visit` with the index of each weight that adds to the appeal of `move`.
template <class Visit>
void for_each_weight(int situation, const PolicyExample::Move& move, Visit visit) {
  for (int whose = 0; whose < 2; ++whose) {
    const int block = situation * 2 + whose;
    for (const int part : parts_of(move.profiles[whose])) {
      visit(weights::part_appeal + block * weights::part_count + part);
    }
    visit(weights::offset_appeal + block * weights::offset_count + move.offsets[whose]);
  }
}

}  // namespace

const weights::Parts& parts_of(int profile_index) {
  static const auto all = [] {
    std::vector<weights::Parts> parts;
    parts.reserve(Profile::count);
    for (int index = 0; index < Profile::count; ++index) parts.emplace_back(index);
    return parts;
  }();
  return all[profile_index];
}

std::optional<PolicyExample> PolicyExample::of(const Position& position, Spot best) {
  const SpotSet spots = sensible_moves(position);
  if (!spots.contains(best)) return std::nullopt;
  const Policy policy(position);
  PolicyExample example{policy.situation()};
  for (const Spot spot : spots) {
    Move& move = example.moves.emplace_back();
    for (int whose = 0; whose < 2; ++whose) {
      const Side side = whose == 0 ? position.mover() : position.waiter();
      move.profiles[whose] = static_cast<std::uint16_t>(position.profile(side, spot).index());
      move.offsets[whose] = static_cast<std::uint8_t>(policy.offset(whose, spot));
    }
    if (spot == best) std::swap(move, example.moves.front());
  }
  example.moves.shrink_to_fit();
  return example;
}

float PolicyExample::loss(const Floats& model, Floats* gradient) const {
  BySpot<float> odds;
  float total = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    float appeal = 0;
    for_each_weight(situation, moves[i], [&](int weight) { appeal += model[weight]; });
    odds[i] = std::exp(appeal);
    total += odds[i];
  }
  for (std::size_t i = 0; gradient != nullptr && i < moves.size(); ++i) {
    const float error = odds[i] / total - (i == 0 ? 1.0F : 0.0F);
    for_each_weight(situation, moves[i], [&](int weight) { (*gradient)[weight] += error; });
  }
  return -std::log(odds[0] / total);
}

}  // namespace inarow::search::lines::tuning
