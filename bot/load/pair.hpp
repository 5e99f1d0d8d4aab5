#pragma once

#include <optional>
#include <random>
#include <vector>

#include "bot/load/probe.hpp"

namespace inarow::load {

/// Two players who challenge each other and play at random, checking all that they are told against
/// the engine. They never swap colours. It does nothing unasked: its owner sets the pace.
class Pair {
 public:
  class Owner {
   public:
    /// Both are signed in, with no game and no request open: after `connect`, and after each game.
    virtual void on_free(Pair& pair) = 0;
    /// A game has begun, or a move has reached the opponent. If it was the last, `over` is set.
    virtual void on_turn(Pair& pair, bool over) = 0;

   protected:
    ~Owner() = default;
  };

  Pair(Owner& owner, const std::string& name, std::uint64_t seed);

  /// Not from inside a call to the owner, if it is connected already.
  void connect(EventLoop& loop, const Target& target, const std::string& token);
  void start_game(const Settings& settings);
  void move();

  const GameId& game_id() const { return id_; }
  int plies() const { return game_.plies(); }

  /// For the owner: when the move that is on its way, or the next, was due.
  Instant due;
  /// For the owner: since `connect`.
  int games = 0;

 private:
  struct Player {
    std::string name;
    std::optional<Probe> probe;
    Side side = Side::a;
    int acts_heard = 0;
    /// It still awaits its welcome, or the end of the game.
    bool busy = false;
  };

  void on_message(Player& player, const v1::ServerMessage& message);
  void on_game(Player& player, const v1::Game& game);
  void on_act(Player& player, const GameId& id, std::uint32_t revision,
              const std::optional<Act>& act);

  Owner& owner_;
  std::minstd_rand random_;
  std::array<Player, 2> players_;
  GameId id_;
  Game game_;
  std::vector<Act> acts_;
  std::uint64_t last_seek_ = 0;
  int seated_ = 0;
  bool free_ = false;
};

}  // namespace inarow::load
