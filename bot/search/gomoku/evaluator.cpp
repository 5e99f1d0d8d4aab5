#include "bot/search/gomoku/evaluator.hpp"

#include "bot/search/gomoku/dispatch.hpp"

namespace inarow::search::gomoku {
namespace {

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
      path_(fastest_path()) {}

INAROW_FOR_EACH_CPU void Evaluator::look() {
  if (key_ == position_.key()) return;
  key_ = position_.key();
  estimate_ = path_.run(*networks_[position_.mover()], sightings(position_, room_), *impression_);
}

}  // namespace inarow::search::gomoku
