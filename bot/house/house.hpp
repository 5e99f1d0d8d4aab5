#pragma once

#include <functional>
#include <list>

#include "bot/house/answers.hpp"
#include "bot/play/network_bot.hpp"

namespace inarow::bot {

/// A server's computer: a player for each level, which takes any challenge, and the analysis. If it
/// cannot go on, that is thrown from the loop.
class House {
 public:
  struct Options {
    Address server;
    /// As the server has it.
    std::string secret;
    /// Once, when all its players have signed in.
    Task on_ready;
    /// News of the connection, for a person.
    std::function<void(const std::string&)> on_notice;
  };

  House(EventLoop& loop, Options options);
  ~House();

 private:
  class Player;

  Options options_;
  /// For all the levels, so that none keeps another from its deadline.
  std::shared_ptr<ThinkingPool> pool_;
  int signed_in_ = 0;
  std::list<Player> players_;
  /// The player on whose connection files last came. They do not outlast it.
  const Player* keeper_of_files_ = nullptr;
  /// After the players, to whom it answers.
  Answers answers_;
};

}  // namespace inarow::bot
