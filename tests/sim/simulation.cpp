#include "tests/sim/simulation.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "tests/sim/actor.hpp"
#include "tests/sim/operator.hpp"
#include "tests/sim/tenure.hpp"

namespace inarow::sim {
namespace {

class Simulation {
 public:
  Simulation(std::uint64_t seed, Coverage& coverage, PlantedBug bug, int servers)
      : world_(seed, coverage), bug_(bug) {
    for (; servers > 0; --servers) {
      stage_.machines.push_back(&machines_.emplace_back(world_, disk_, bug));
    }
    for (int i = 1 + world_.below(2); i > 0; --i) stage_.menu.push_back(random_settings());
    if (is_for_renju_openings(seed)) {
      const std::array games{"renju+rif", "renju+yamaguchi", "renju+soosyrv", "renju+taraguchi"};
      for (Settings& each : stage_.menu)
        each.rules = Ruleset::parse(games.at(world_.below(games.size()))).value();
    }
    stage_.is_club = is_for_a_club(seed);
    if (stage_.is_club) stage_.most_tournaments = 4;
    for (int i = (stage_.is_club ? 4 : 2) + world_.below(3); i > 0; --i)
      stage_.names.push_back("p" + std::to_string(i));
  }

  void run() {
    is_pair() ? start_pair() : machines_[0].start();
    for (const std::string& name : stage_.names) actors_.emplace_back(stage_, name);
    actors_.emplace_back(stage_, "");
    for (const Instant end = world_.now() + (stage_.is_club ? 60s : 30s); world_.now() < end;) {
      world_.run_for(world_.up_to(stage_.is_club && machines_[0].up() ? 6000ms : 2500ms));
      is_pair() ? trouble_the_pair() : cause_trouble(machines_[0]);
    }

    stage_.open = false;
    calm_down();
    for (Actor& actor : actors_) {
      if (actor.alive()) actor.check_at_rest();
      actor.kill(world_.one_in(2));
    }
    world_.run_for(30s);
    disk_.check_at_rest();
    disk_.read_back();
    require(std::ranges::count_if(machines_, &Machine::up) == 1, "one server serves in the end");
    require(std::ranges::find_if(machines_, &Machine::up)->transient_entries() ==
                disk_.reporting_addresses(),
            "all state is gone once everyone has left");
    count_events(disk_.events(), world_);
    if (disk_.refunds() > 0) world_.count("refunds");
    for (const auto& row : disk_.finished()) {
      if (row.game.header.opener == Side::b) world_.count("games with colours exchanged");
      if (row.game.header.series.games() > 0) world_.count("later games of a series");
      if (!row.game.header.settings.start.empty()) world_.count("games from given moves");
      world_.count("games ended by " + std::string(to_string(row.ending.reason)));
    }
  }

 private:
  Settings random_settings() {
    constexpr std::array games{"tictactoe",       "4x4x3+gravity",     "4x4x4",
                               "tictactoe+swap2", "4x4x3+gravity+pie", "6x6x5+renju+swap2",
                               "7x3x5+caro"};
    constexpr std::array clocks{"none", "2s/move", "0.05+0.1", "0.05+3"};
    return {Ruleset::parse(games.at(world_.below(games.size()))).value(),
            TimeControl::parse(clocks.at(world_.below(clocks.size()))).value(), world_.one_in(2)};
  }

  bool is_pair() const { return machines_.size() == 2; }

  void calm_down() {
    for (int second = 0, end = 150; second < std::min(end, 1200); ++second) {
      world_.run_for(1s);
      if (!is_pair() && !machines_[0].up()) machines_[0].start();
      if (second % 10 != 9 || disk_.events().unfinished().empty()) continue;
      end = std::max(end, second + 40);
      for (const std::string& id : disk_.events().endless()) {
        for (Machine& machine : machines_) machine.order(server::order::Abort{id});
      }
    }
  }

  void start_pair() {
    for (const int one : {0, 1}) {
      machines_[one].limits() = machines_[0].limits();
      machines_[one].pair_with(machines_[1 - one]);
      tenures_.emplace_back(world_, lease_, machines_[one], bug_);
    }
  }

  void trouble_the_pair() {
    const int first = world_.below(2);
    const int which = machines_[first].up() ? first : 1 - first;
    if (!machines_[which].up()) return;
    if (machines_[1 - which].up()) world_.count("times with two servers up");
    switch (world_.below(6)) {
      case 0: return tenures_[which].cut_link(world_.up_to(3 * Tenure::term));
      case 1: return machines_[which].suspend(400ms + world_.up_to(3 * Tenure::term));
      case 2:
        // As when the database fails over, and this server is on the wrong side.
        if (world_.one_in(2)) tenures_[which].cut_link(world_.up_to(3 * Tenure::term));
        return tenures_[which].drop_connections();
      default: return cause_trouble(machines_[which]);
    }
  }

  void cause_trouble(Machine& machine) {
    if (!machine.up()) {
      for (const Game& game : disk_.games_in_opening()) {
        if (game.plies() > 0) world_.count("restarts inside an opening");
        world_.count(restarts_at(game));
      }
      return machine.start();
    }
    switch (world_.below(11)) {
      case 0:
      case 1: return machine.crash();
      case 2: return machine.shut_down();
      case 3: return machine.suspend(400ms + world_.up_to(5s));
      case 4: return machine.stall_disk(world_.up_to(4s));
      case 5: return restart_a_client();
      case 6:
        stage_.operator_has_acted = true;
        return machine.order(any_order([this](int count) { return world_.below(count); },
                                       stage_.names, stage_.latest_id));
      default: return machine.disturb_a_link();
    }
  }

  void restart_a_client() {
    Actor& old = actors_[world_.below(actors_.size())];
    // Left running, the old one has its seat taken over.
    if (!world_.one_in(3)) old.kill(world_.one_in(2));
    actors_.emplace_back(stage_, old.name());
  }

  World world_;
  Disk disk_;
  PlantedBug bug_;
  std::deque<Machine> machines_;
  LeaseRow lease_;
  std::deque<Tenure> tenures_;
  Stage stage_{world_, disk_};
  std::deque<Actor> actors_;
};

}  // namespace

void count_events(const Events& events, World& world) {
  for (const auto& entry : events.all()) {
    const Event& event = entry.second;
    const v1::TournamentSettings& plan = event.row.plan;
    for (const server::RulingRow& ruling : event.rulings) {
      world.count("rulings of " + v1::Ruling::Kind_Name(ruling.kind));
      if (ruling.by != event.row.organiser) world.count("rulings by another arbiter");
    }
    if (event.games.empty()) continue;
    if (event.row.state == v1::TOURNAMENT_STATE_FINISHED || event.is(v1::FORMAT_LADDER))
      world.count("events of " + v1::Format_Name(plan.format()));
    const auto is_late = [&event](const server::RulingRow& ruling) {
      return ruling.kind == v1::Ruling::KIND_ADMIT && ruling.unix_ms > event.row.started_unix_ms &&
             std::ranges::count(event.entrants, ruling.subject) > 0;
    };
    const auto is_afterwards = [&event](const server::RulingRow& ruling) {
      return ruling.game && ruling.unix_ms > event.games.back().ended_unix_ms;
    };
    for (const auto& [what, happened] :
         {std::pair{"events with a start time", plan.start_unix_ms() != 0},
          {"events with breaks", event.round() > 1 && event.shortest_break > 0ms},
          {"events of a season", !plan.season().empty()},
          {"events seeded by another", !plan.seeded_by().empty()},
          {"events with a latecomer", std::ranges::any_of(event.rulings, is_late)},
          {"events with a withdrawal", event.have_left.size() > event.removed.size()},
          {"events corrected afterwards", std::ranges::any_of(event.rulings, is_afterwards)},
          {"slow events", event.games.front().game.header.settings.clock.slow()}}) {
      if (happened) world.count(what);
    }
  }
}

std::optional<std::string> simulate(std::uint64_t seed, Coverage& coverage, PlantedBug bug,
                                    int servers) {
  try {
    Simulation(seed, coverage, bug, servers).run();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace inarow::sim
