#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bot/play/network_bot.hpp"

namespace inarow::client {

/// The entrants of a match that run on this machine. Programs start a few at a time: first each
/// once, to find those that cannot, and then whenever their games come up.
class Cast {
 public:
  struct Role {
    /// The entrant's, in the event.
    int number = 0;
    bot::BotOptions options;
    /// It has a game to take up, and so must be there from the start.
    bool in_a_game = false;
  };

  struct Sizes {
    int games_at_once = 1;
    /// The most entrants whose programs are running.
    std::size_t seats = 0;
  };

  class Owner {
   public:
    /// Every program has been tried. `unable` has a report for each that could not start.
    virtual void on_assembled(const std::vector<std::string>& unable) = 0;
    /// After `dismiss`: the last has had its say.
    virtual void on_all_gone() = 0;
    virtual bool still_meet(int one, int another) const = 0;

    virtual void on_forfeit(const std::string& name, const bot::Forfeit& forfeit) = 0;
    virtual void on_note(const GameId& id, const Note& note) = 0;
    virtual void on_errors(const std::string& name, const GameId& id,
                           const std::string& errors) = 0;

   protected:
    ~Owner() = default;
  };

  Cast(EventLoop& loop, const std::vector<Role>& roles, Sizes sizes, Owner& owner);
  ~Cast();

  /// Once, after `on_assembled`.
  void enter(const Address& tournament);
  /// `still_meet` may have changed.
  void reconsider() { step_timer_.set(EventLoop::now()); }
  /// The event is over.
  void dismiss();

  /// Why that entrant could not start, if it could not.
  std::string obstacle_of(int number) const;

 private:
  class Member;

  void step();
  void call_the_roll();
  void change_seats();
  bool has_room_to_start(const Member& member) const;
  void start(Member& member);

  EventLoop& loop_;
  Sizes sizes_;
  Owner& owner_;
  std::vector<std::unique_ptr<Member>> members_;
  /// Those with a program that runs, in the order that they came.
  std::vector<Member*> seated_;
  std::size_t tried_ = 0;
  bool assembled_ = false;
  bool dismissed_ = false;
  std::optional<Address> tournament_;
  /// A bot must not be destroyed from its own callback.
  Timer step_timer_{loop_, [this] { step(); }};
};

}  // namespace inarow::client
