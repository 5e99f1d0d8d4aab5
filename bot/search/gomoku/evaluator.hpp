#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "bot/search/gomoku/network/network.hpp"

namespace inarow::search::gomoku {

/// Shows a position to the network, and remembers the answers.
class Evaluator {
 public:
  /// `position` must outlive the evaluator.
  explicit Evaluator(const Position& position);

  const Position& position() const { return position_; }

  /// Of the position as it now stands.
  Score estimate();
  /// Likewise. It holds until another position is looked at.
  const Impression& impression();

 private:
  struct Remembered {
    /// The high half of the key. The low half says where it is kept.
    std::uint32_t check = 0;
    Score score = 0;
  };

  Score look();

  const Position& position_;
  BySide<const Network*> networks_;
  Path path_;
  BySpot<Sighting> room_;
  std::unique_ptr<Impression> impression_ = std::make_unique<Impression>();
  std::uint64_t impression_key_ = 0;
  std::vector<Remembered> remembered_;
};

}  // namespace inarow::search::gomoku
