#pragma once

#include <bitset>

#include "common/play/situation.hpp"

/// The one answer to "what may I do?". The server refuses what has an objection, and each interface
/// offers what is available.
namespace inarow {

/// What can be done at a game besides moving, which is the `Turn`'s to describe.
enum class GameAction : std::uint8_t {
  resign,
  abort,
  offer_draw,
  ask_takeback,
  offer_rematch,
  /// Accept or decline the open offer.
  answer_offer,
  chat,
  hint,
  review,
};

inline constexpr int game_action_count = static_cast<int>(GameAction::review) + 1;

class GameActions {
 public:
  bool has(GameAction action) const { return bits_[static_cast<std::size_t>(action)]; }
  void add(GameAction action) { bits_.set(static_cast<std::size_t>(action)); }
  int size() const { return static_cast<int>(bits_.count()); }
  bool operator==(const GameActions&) const = default;

 private:
  std::bitset<game_action_count> bits_;
};

constexpr GameAction action_that_offers(OfferKind kind) {
  if (kind == OfferKind::draw) return GameAction::offer_draw;
  return kind == OfferKind::takeback ? GameAction::ask_takeback : GameAction::offer_rematch;
}

enum class Objection : std::uint8_t {
  not_a_player,
  game_over,
  rematch_too_early,
  review_too_early,
  tournament_abort,
  tournament_offer,
  rated_takeback,
  has_moved,
  has_not_moved,
  followed,
  no_offer,
  no_hints,
};

/// As a refusal says it: "a rated game has no takebacks".
std::string_view to_string(Objection objection);

/// Why the player of `seat`, or without one a spectator, may not do that now.
std::optional<Objection> objection_to(GameAction action, const Situation& now,
                                      std::optional<Side> seat);

/// Those to which there is no objection, less those that would lead nowhere.
GameActions available_actions(const Situation& now, std::optional<Side> seat);

inline BySide<GameActions> players_actions(const Situation& now) {
  return {available_actions(now, Side::a), available_actions(now, Side::b)};
}

}  // namespace inarow
