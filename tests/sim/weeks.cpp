#include <deque>

#include "tests/sim/actor.hpp"
#include "tests/sim/simulation.hpp"

namespace inarow::sim {
namespace {

class Weeks {
 public:
  Weeks(std::uint64_t seed, Coverage& coverage, PlantedBug bug)
      : world_(seed, coverage), machine_(world_, disk_, bug, tick) {
    constexpr std::array games{"tictactoe", "4x4x3+gravity", "tictactoe+swap2"};
    constexpr std::array clocks{"1h/move", "12h/move", "1d/move", "3d/move", "14d/move", "2s/move"};
    for (int i = 0; i < 3; ++i) {
      stage_.menu.push_back({Ruleset::parse(games.at(world_.below(games.size()))).value(),
                             TimeControl::parse(clocks.at(world_.below(clocks.size()))).value(),
                             world_.one_in(2)});
      stage_.names.push_back("p" + std::to_string(i));
    }
    stage_.most_tournaments = 3;
    machine_.limits().invitation_time = 48h;
  }

  void run() {
    machine_.start();
    for (const Instant end = world_.now() + std::chrono::weeks{3}; world_.now() < end;) {
      visit();
      pass(world_.up_to(world_.one_in(10) ? 72h : 6h));
    }
    stage_.open = false;
    for (int day = 0;
         day < 40 && (disk_.has_game_in_play() || !disk_.events().unfinished().empty()); ++day) {
      for (const std::string& id : disk_.events().endless())
        machine_.order(server::order::Abort{id});
      pass(24h);
    }
    // The offer of a rematch lasts for two moves' time.
    world_.run_for(2 * std::chrono::days{14} + 1h);
    disk_.check_at_rest();
    disk_.read_back();
    require(machine_.transient_entries() == disk_.reporting_addresses(),
            "all state is gone once everyone has left");
    count_events(disk_.events(), world_);
    for (const auto& row : disk_.finished()) {
      if (!row.game.header.settings.clock.slow()) continue;
      world_.count("slow games ended by " + std::string(to_string(row.ending.reason)));
      if (row.game.header.series.games() > 0) world_.count("later games of a slow series");
      if (Millis{row.ended_unix_ms - row.game.header.started_unix_ms} > std::chrono::weeks{1}) {
        world_.count("games of over a week");
      }
    }
  }

 private:
  static constexpr Millis tick = 5min;

  /// Some of the players come for a moment, and the server may die meanwhile.
  void visit() {
    const std::size_t first = actors_.size();
    for (const std::string& name : stage_.names) {
      if (world_.one_in(2)) actors_.emplace_back(stage_, name);
    }
    world_.run_for(world_.up_to(3s));
    if (world_.one_in(6)) {
      restart_after(world_.up_to(1s));
      world_.run_for(world_.up_to(3s));
    }
    for (std::size_t i = first; i < actors_.size(); ++i) actors_[i].kill(world_.one_in(2));
  }

  void pass(Millis span) {
    world_.run_for(span);
    // An outage loses what the server had not stored of its time, and what it had not yet counted.
    disk_.check_slow_turns(machine_.time_in_service(),
                           server::TimeServed::stored_every + tick + 1min);
    if (world_.one_in(4)) {
      restart_after(world_.up_to(world_.one_in(4) ? 48h : 1h));
    } else if (world_.one_in(8)) {
      const Millis asleep = 4 * tick + world_.up_to(24h);
      disk_.note_outage();
      machine_.suspend(asleep);
      world_.run_for(asleep);
    }
  }

  void restart_after(Millis outage) {
    if (disk_.has_game_in_play()) world_.count("restarts with games in play");
    disk_.note_outage();
    machine_.crash();
    world_.run_for(outage);
    machine_.start();
  }

  World world_;
  Disk disk_;
  Machine machine_;
  Stage stage_{world_, disk_, {&machine_}};
  std::deque<Actor> actors_;
};

}  // namespace

std::optional<std::string> simulate_weeks(std::uint64_t seed, Coverage& coverage, PlantedBug bug) {
  try {
    Weeks(seed, coverage, bug).run();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace inarow::sim
