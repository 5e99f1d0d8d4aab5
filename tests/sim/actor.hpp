#pragma once

#include <functional>
#include <map>
#include <memory>

#include "tests/sim/member.hpp"
#include "tests/sim/stage.hpp"

namespace inarow::sim {

/// One run of a client program: the real Session, driven by a whimsical player who checks all that
/// it is told.
class Actor final : private Line, private SessionObserver {
 public:
  /// An empty name is a guest, who only watches.
  Actor(Stage& stage, const std::string& name);

  /// Ends the program, with a goodbye at the TCP level or without.
  void kill(bool silently);
  bool alive() const { return alive_; }
  const std::string& name() const { return name_; }

  /// After a long calm.
  void check_at_rest() const;

 private:
  void dial() override;
  void send(std::string_view bytes) override;
  void hang_up() override;

  void on_online(const v1::Welcome& welcome, bool again) override;
  void on_failed(const Refusal& cause) override;
  void on_seek_opened(const v1::Listing& listing) override;
  void on_challenged(const v1::Listing& listing) override;
  void on_started(const GameView& view) override;
  void on_moved(const GameView& view) override;
  void on_chose(const GameView& view, OpeningChoice choice) override;
  void on_taken_back(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_settled(const GameView& view) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;

  void later(Millis most, std::function<void()> action);
  void set_timer();
  void do_something();
  void look_for_a_game();
  void return_to_a_series();
  void manage_account();
  void watch_a_game();
  void move(const GameId& id, Revision revision);

  struct Told {
    int acts = 0;
    bool ended = false;
  };

  Stage& stage_;
  World& world_;
  std::string name_;
  /// It knows no gravity, and so stands for a client from before some rule.
  bool is_old_;
  Session session_;
  Member member_{stage_, session_, name_, std::bind_front(&Actor::later, this)};
  std::size_t host_ = 0;
  std::shared_ptr<Pipe> pipe_;
  Instant timer_ = never;
  bool alive_ = true;
  bool was_online_ = false;
  std::map<GameId, Told> told_;
};

}  // namespace inarow::sim
