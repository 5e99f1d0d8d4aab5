#pragma once

#include <set>
#include <vector>

#include "server/core/accounts/account.hpp"
#include "server/core/game/gallery.hpp"
#include "server/core/game/game_session.hpp"
#include "server/core/game/live_positions.hpp"
#include "server/core/quota/quotas.hpp"

namespace inarow::server {

class Roster;

/// A game and the people round it.
struct Table {
  struct OpenOffer {
    v1::Offer offer;
    Instant expires;
    /// For a rematch: its settings, and whose quota its maker's seat counts against.
    Settings settings;
    std::string address;
  };

  GameSession session;
  std::set<ConnectionId> spectators;
  /// While a tournament's game is in play: its followers, and its number among their games.
  Gallery* gallery = nullptr;
  int number_in_gallery = 0;
  std::optional<OpenOffer> offer;
  /// A rematch has been offered here, whatever has become of it.
  bool has_had_rematch_offer = false;
  /// After the end: how it ended, and when the table is cleared at the latest.
  std::optional<v1::Ending> ending;
  Instant clear_at = never;
  /// When it is next looked at, which is no later than it is due.
  Instant deadline = never;
  /// While it is in play, by the sides at its start.
  BySide<Quotas::Claim> claims;
  /// Its position is among the `LivePositions`.
  bool is_guarded = false;
  LivePositions::Entry position;
  /// The next game of its series has begun by itself.
  bool is_followed = false;
  /// Both players', in a ladder's game.
  std::vector<LadderSeat> ladder_seats;

  const GameId& id() const { return session.header().id; }
  PlayerId player(Side side) const { return session.header().seats[side].player; }
  const Ruleset& rules() const { return session.game().rules(); }
  const Settings& settings() const { return session.header().settings; }
  /// It began with an invitation, or follows a game that did.
  bool is_among_friends() const { return !session.header().code.empty(); }
  /// Its players can come back to it after its end, and its offer of a rematch is stored.
  bool is_kept() const {
    return is_among_friends() || (session.slow() && !session.header().tournament);
  }
  /// After its end: whether the player is there for chat and a rematch, or can be expected back.
  bool keeps(const Account& player) const;
  /// Of its series, with this game once it is over.
  Series score() const { return session.header().series.after(session.ending()); }
  /// It is over, and its best of several games is not.
  bool series_goes_on() const { return ending && score().goes_on(settings().best_of); }
  /// A casual game against the house, in which advice wrongs nobody.
  bool is_friendly() const { return session.against_house() && !settings().rated; }
  /// Roughly what it costs to start or end, where a short game is 1.
  int weight() const { return 1 + session.game().plies() / 32; }
  std::optional<Side> side_of(const Account* account) const;
  /// Nothing outside a ladder.
  const LadderSeat* ladder_seat(Side side) const;
  /// With their rating at this game, or in its ladder.
  v1::Player describe(Side side, Roster& roster) const;
  Instant due() const;
  Situation situation() const;
  /// Whoever did not open this game opens that one, unless this one was void.
  GameHeader next_of_series(const Settings& terms) const;
};

}  // namespace inarow::server
