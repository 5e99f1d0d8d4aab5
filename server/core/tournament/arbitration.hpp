#pragma once

#include <optional>

#include "server/core/tournament/tournament.hpp"

namespace inarow::server {

inline tl::unexpected<Refusal> not_an_arbiter() {
  return refuse(v1::ERROR_CODE_NOT_ORGANISER,
                "only the tournament's organiser and arbiters can do that");
}

/// Decides whether one ruling may be made.
class Arbitration : private CorePart {
 public:
  /// For a tournament that is not over. `game` is the one that the ruling names.
  Arbitration(const CorePart& core, const Tournament& tournament, std::optional<RuledGame> game);
  /// For one that is.
  Arbitration(const CorePart& core, const Precedents& precedents);

  /// The ruling to carry out, which the sender's address has then paid for. Nothing if it would
  /// change nothing.
  Refusable<std::optional<RulingRow>> allow(const Connection& from, const v1::Ruling& asked,
                                            Instant now);

 private:
  /// These fill `ruling_` in, and say whether it changes anything.
  Refusable<bool> weigh(const v1::Ruling& asked);
  Refusable<bool> weigh_game(const v1::Ruling& asked);
  Refusable<bool> weigh_player(const Account& player, const v1::Ruling& asked);
  Refusable<bool> weigh_admission(const Account& player);
  Refusable<bool> weigh_half_bye(const Account& player, std::uint32_t round);

  const Tournament* live_ = nullptr;
  const TournamentRow& row_;
  Rulings rulings_;
  int round_;
  std::optional<RuledGame> game_;
  RulingRow ruling_;
};

}  // namespace inarow::server
