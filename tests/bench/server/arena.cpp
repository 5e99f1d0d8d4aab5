// A whole arena from 127.0.0.2, against a server on loopback. Half of its entrants are people, who
// use `Attend` and look at the standings between games, and half are bots, which use `Accept`. A
// game takes about five seconds, and its players are back within two more.
//
// Usage: bench-arena PORT ENTRANTS SECONDS. Prints how long they waited for their games, as JSON.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "common/io/event_loop.hpp"
#include "common/io/socket.hpp"
#include "tests/bench/server/horde.hpp"

namespace inarow::bench {
namespace {

using namespace std::chrono_literals;

class Arena {
 public:
  Arena(int port, int entrants) : horde_("127.0.0.2", port, entrants, "arena"), seats_(entrants) {
    horde_.comes_back = false;
    horde_.on_message = [this](auto& member, const auto& message) { on_message(member, message); };
  }

  void run(std::chrono::seconds span) {
    v1::TournamentSettings plan;
    plan.set_format(v1::FORMAT_ARENA);
    plan.set_duration_ms(wire::write(Millis{span + 1min}));
    *plan.mutable_game() = wire::write(Settings{Ruleset::parse("tictactoe").value(), {1min}, true});
    settle();
    horde_.ask(horde_.members[0], requests::create_tournament(1, plan));
    settle();
    for (Horde::Member& member : horde_.members) get_ready(member);
    settle();
    horde_.ask(horde_.members[0], requests::start_tournament(made_.id()));
    horde_.run_until([this, end = EventLoop::now() + span] {
      while (!due_.empty() && due_.begin()->first <= EventLoop::now())
        due_.extract(due_.begin()).mapped()();
      return EventLoop::now() >= end;
    });
    report();
  }

 private:
  struct Seat {
    bool is_x = false;
    /// While they wait for a game that is not their first.
    Instant back_since = never;
  };

  void settle() {
    horde_.run_until([this, limit = EventLoop::now() + 1min] {
      if (EventLoop::now() > limit) throw std::runtime_error("the server has not answered");
      return horde_.idle();
    });
  }

  void within(Millis most, std::function<void()> action) {
    due_.emplace(EventLoop::now() + Millis{random_() % most.count()}, std::move(action));
  }

  void get_ready(Horde::Member& member) {
    if (member.number % 2 == 1) return horde_.ask(member, requests::accept_code(made_.code()));
    v1::ClientMessage attend;
    attend.mutable_attend()->set_tournament_id(made_.id());
    attend.mutable_attend()->set_code(made_.code());
    attend.mutable_attend()->set_attendance(v1::ATTENDANCE_PRESENT);
    horde_.ask(member, attend);
  }

  void move(Horde::Member& member, const GameId& game, int ply) {
    if (seats_[member.number].is_x != (ply % 2 == 0)) return;
    within(1400ms, [this, &member, game, ply] {
      horde_.ask(member, requests::move(game, static_cast<Revision>(ply), Cell{ply / 3, ply % 3}));
    });
  }

  void stop_waiting(Seat& seat) {
    const Instant since = std::exchange(seat.back_since, never);
    if (since != never) waits_.push_back(between(since, EventLoop::now()));
  }

  void on_message(Horde::Member& member, const v1::ServerMessage& message) {
    Seat& seat = seats_[member.number];
    if (message.has_error()) throw std::runtime_error(message.error().reason());
    if (message.has_tournament_created()) made_ = message.tournament_created();
    if (message.has_game()) {
      stop_waiting(seat);
      seat.is_x = message.game().your_side() == v1::SIDE_A;
      move(member, message.game().id(), 0);
    }
    if (message.has_moved() && !message.moved().last())
      move(member, message.moved().game_id(), static_cast<int>(message.moved().ply()));
    if (!message.has_ended()) return;
    games_ += seat.is_x ? 1 : 0;
    if (member.number % 2 == 0) {
      v1::ClientMessage standings = requests::get_tournament(made_.id());
      standings.mutable_get_tournament()->set_top(20);
      horde_.ask(member, standings);
    }
    within(2s, [this, &member, &seat] {
      seat.back_since = EventLoop::now();
      get_ready(member);
    });
  }

  void report() {
    if (waits_.empty()) throw std::runtime_error("nobody has had a second game");
    // Whoever is never paired again must count too.
    for (Seat& seat : seats_) stop_waiting(seat);
    std::ranges::sort(waits_);
    const auto at = [this](std::size_t percent) {
      return waits_[(waits_.size() - 1) * percent / 100].count();
    };
    fmt::print(R"({{"games": {}, "p50_ms": {}, "p99_ms": {}, "longest_ms": {}}})"
               "\n",
               games_, at(50), at(99), at(100));
  }

  Horde horde_;
  std::vector<Seat> seats_;
  v1::TournamentSummary made_;
  std::multimap<Instant, std::function<void()>> due_;
  std::mt19937 random_{static_cast<unsigned>(seats_.size())};
  std::vector<Millis> waits_;
  int games_ = 0;
};

}  // namespace
}  // namespace inarow::bench

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument("usage: bench-arena PORT ENTRANTS SECONDS");
  inarow::raise_descriptor_limit();
  inarow::bench::Arena(std::stoi(argv[1]), std::stoi(argv[2]))
      .run(std::chrono::seconds{std::stoi(argv[3])});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
