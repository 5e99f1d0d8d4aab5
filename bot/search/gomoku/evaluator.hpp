#pragma once

#include <cstdint>
#include <memory>

#include "bot/search/gomoku/network/network.hpp"

namespace inarow::search::gomoku {

/// Shows a position to the network, and keeps its last answer.
class Evaluator {
 public:
  /// `position` must outlive the evaluator.
  explicit Evaluator(const Position& position);

  const Position& position() const { return position_; }

  /// Of the position as it now stands.
  Score estimate() {
    look();
    return estimate_;
  }
  /// Likewise. It holds until another position is looked at.
  const Impression& impression() {
    look();
    return *impression_;
  }

 private:
  void look();

  const Position& position_;
  BySide<const Network*> networks_;
  Path path_;
  BySpot<Sighting> room_;
  std::unique_ptr<Impression> impression_ = std::make_unique<Impression>();
  Score estimate_ = 0;
  /// Of the position that those two are of.
  std::uint64_t key_ = 0;
};

}  // namespace inarow::search::gomoku
