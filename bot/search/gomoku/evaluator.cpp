#include "bot/search/gomoku/evaluator.hpp"

#include "bot/search/gomoku/dispatch.hpp"

namespace inarow::search::gomoku {
namespace {

constexpr std::size_t remembered_count = 1U << 15U;

/// Kept here too, since `paths` is built without TSan, which then takes its first use for a race.
Path fastest_path() {
  static const Path path = paths().front();
  return path;
}

}  // namespace

Evaluator::Evaluator(const Position& position)
    : position_(position),
      networks_{&Network::of(regime_of(position.rules(), Side::a)),
                &Network::of(regime_of(position.rules(), Side::b))},
      path_(fastest_path()),
      remembered_(remembered_count) {}

INAROW_FOR_EACH_CPU Score Evaluator::look() {
  impression_key_ = position_.key();
  return path_.run(*networks_[position_.mover()], sightings(position_, room_), *impression_);
}

Score Evaluator::estimate() {
  const std::uint64_t key = position_.key();
  Remembered& known = remembered_[key % remembered_count];
  const auto check = static_cast<std::uint32_t>(key >> 32U);
  if (known.check != check) known = {check, look()};
  return known.score;
}

const Impression& Evaluator::impression() {
  if (impression_key_ != position_.key()) look();
  return *impression_;
}

}  // namespace inarow::search::gomoku
