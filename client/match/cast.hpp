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
    bot::BotOptions options;
    /// It has a game to take up, and so must be there from the start.
    bool in_a_game = false;
  };

  struct Sizes {
    int games_at_once = 1;
    /// The most entrants whose programs are running.
    std::size_t seats = 0;
  };

  struct Unable {
    std::string name;
    std::string report;
  };

  class Owner {
   public:
    /// Every program has been tried. `unable` has those that could not start.
    virtual void on_assembled(const std::vector<Unable>& unable) = 0;
    /// After `dismiss`: the last has had its say.
    virtual void on_all_gone() = 0;
    virtual bool still_meet(const std::string& one, const std::string& another) const = 0;
    virtual void on_forfeit(const std::string& name, const bot::Forfeit& forfeit) = 0;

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
