#include "tests/sim/standings.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "common/identity/name.hpp"
#include "tests/sim/world.hpp"

namespace inarow::sim {
namespace {

using namespace server;

constexpr const char* are_the_sum = "the standings are the sum of the games and rulings";

/// A game that is not void, for one of its players.
struct Scored {
  PlayerId opponent{};
  int round = 0;
  /// That of the game which it stands for, if it is a replay.
  int slot = 0;
  int half_points = 0;
};

int first_slot_of(const Event& event, int slot) {
  if (slot < first_replay_slot) return slot;
  const GameId id = event.replayed().at(slot - first_replay_slot);
  const auto game = std::ranges::find_if(
      event.games, [&](const auto& each) { return each.game.header.id == id; });
  return first_slot_of(event, game->game.header.tournament->number);
}

/// In a ladder, those of their latest version.
std::vector<Scored> games_of(const Event& event, PlayerId player) {
  int since = 0;
  for (const VersionRow& version : event.ladder.versions) {
    if (version.player == player) since = version.first_slot;
  }
  std::vector<Scored> games;
  for (const FinishedGameRow& row : event.games) {
    const GameHeader& game = row.game.header;
    const Result result = event.counted(row);
    for (const Side side : both_sides) {
      if (game.seats[side].player != player || result == Result::voided ||
          game.tournament->number < since)
        continue;
      games.push_back({game.seats[other(side)].player, game.tournament->round,
                       first_slot_of(event, game.tournament->number),
                       result == Result::draw    ? 1
                       : result == win_for(side) ? 2
                                                 : 0});
    }
  }
  return games;
}

std::int64_t count_of(const std::vector<Scored>& games, int half_points) {
  return std::ranges::count(games, half_points, &Scored::half_points);
}

bool is_tally_of(const v1::Tally& tally, const std::vector<Scored>& games) {
  return tally.wins() == count_of(games, 2) && tally.draws() == count_of(games, 1) &&
         tally.losses() == count_of(games, 0);
}

std::vector<int> pairs_in(const std::vector<Scored>& games, int games_a_meeting) {
  std::vector<int> pairs(5);
  for (const Scored& game : games) {
    const auto back = std::ranges::find(games, game.slot + 1, &Scored::slot);
    const int index = game.slot % games_a_meeting;
    if (index % 2 == 0 && index + 1 < games_a_meeting && back != games.end())
      ++pairs[game.half_points + back->half_points];
  }
  return pairs;
}

std::int64_t byes_of(const Event& event, PlayerId player) {
  return std::ranges::count_if(event.pairings, [&](const Pairing& each) {
    return !each.second && event.entrants[each.first] == player;
  });
}

/// The wins running after the first `count` games.
int streak_after(const std::vector<Scored>& games, std::size_t count) {
  return count > 0 && games[count - 1].half_points == 2 ? streak_after(games, count - 1) + 1 : 0;
}

double points_of(const Event& event, PlayerId player) {
  const std::vector<Scored> games = games_of(event, player);
  double points = 0;
  for (std::size_t at = 0; at < games.size(); ++at) {
    const double worth = !event.is(v1::FORMAT_ARENA) ? 0.5 : streak_after(games, at) >= 2 ? 2 : 1;
    points += worth * games[at].half_points;
  }
  if (!event.is(v1::FORMAT_SWISS)) return points;
  const auto halves = std::ranges::count_if(event.half_byes_of(player),
                                            [&](int round) { return round <= event.round(); });
  return points +
         0.5 * static_cast<double>((2 * byes_of(event, player) + halves) * event.row.plan.games());
}

/// The latest round in which they were paired.
int last_round_of(const Event& event, PlayerId player) {
  int round = 0;
  for (const Pairing& each : event.pairings) {
    if (event.entrants[each.first] == player ||
        (each.second && event.entrants[*each.second] == player))
      round = each.round;
  }
  return round;
}

/// Lines with a rank come first, by their `merit`, and each is one behind all who have more.
void check_ranks(const auto& lines, auto merit) {
  std::uint32_t above = 1;
  for (const auto& line : lines) {
    const auto better = std::ranges::count_if(
        lines, [&](const auto& each) { return each.rank() != 0 && merit(each) > merit(line); });
    require(line.rank() == 0 || (line.rank() == better + 1 && line.rank() >= above),
            "equals share a rank, and the better come first");
    above = line.rank() == 0 ? UINT32_MAX : line.rank();
  }
}

class ReportCheck {
 public:
  ReportCheck(const v1::Tournament& report, const Event& event, const PlayersByName& players)
      : report_(report), event_(event) {
    for (const auto& line : report.standings()) at_.push_back(players.at(line.player().name()));
  }

  void run() const {
    require(std::ranges::is_permutation(at_, event_.entrants), "every entrant has one line");
    require(report_.summary().games_finished() == event_.games.size(), "every game is counted");
    for (int place = 0; place < report_.standings_size(); ++place) check_line(place);
    check_ranks(report_.standings(), [this](const v1::Tournament::Standing& line) {
      if (event_.is(v1::FORMAT_KNOCKOUT)) return std::pair(line.tiebreak(), 0.0);
      if (!event_.is(v1::FORMAT_LADDER)) return std::pair(line.points(), line.tiebreak());
      return std::pair(line.version().games() > 0 ? 1.0 : 0.0, line.version().rating());
    });
    std::set<std::tuple<int, int, int>> meetings;
    for (const Pairing& each : event_.pairings) {
      const int second = each.second.value_or(each.first);
      meetings.emplace(each.round, std::min(each.first, second), std::max(each.first, second));
    }
    require(std::cmp_equal(report_.pairings_size(), meetings.size()),
            "every meeting is shown once");
    for (const auto& meeting : report_.pairings()) check_meeting(meeting);
  }

 private:
  double tiebreak_of(std::uint32_t place) const {
    const std::vector<Scored> games = games_of(event_, at_[place]);
    if (event_.is(v1::FORMAT_LADDER)) return 0;
    if (event_.is(v1::FORMAT_ARENA)) return static_cast<double>(count_of(games, 2));
    if (event_.is(v1::FORMAT_KNOCKOUT)) {
      // The winners are checked with their meetings.
      return event_.round() == 0 ? 0
                                 : 1 + static_cast<double>(std::ranges::count_if(
                                           report_.pairings(), [place](const auto& each) {
                                             return each.has_winner() && each.winner() == place;
                                           }));
    }
    double sum = 0;
    for (const Scored& game : games)
      sum += 0.5 * game.half_points * points_of(event_, game.opponent);
    return sum;
  }

  void check_line(int place) const {
    const v1::Tournament::Standing& line = report_.standings(place);
    const PlayerId player = at_[place];
    const std::vector<Scored> games = games_of(event_, player);
    const bool is_arena = event_.is(v1::FORMAT_ARENA);
    require(is_tally_of(line.tally(), games) && line.points() == points_of(event_, player) &&
                line.tiebreak() == tiebreak_of(place) && line.byes() == byes_of(event_, player) &&
                std::ranges::equal(line.half_byes(), event_.half_byes_of(player), {},
                                   [](auto round) { return static_cast<int>(round); }) &&
                std::cmp_equal(line.streak(), is_arena ? streak_after(games, games.size()) : 0),
            are_the_sum);
    require(is_arena || event_.is(v1::FORMAT_LADDER) ||
                std::ranges::equal(line.tally().pairs(),
                                   pairs_in(games, static_cast<int>(event_.row.plan.games())), {},
                                   [](auto count) { return static_cast<int>(count); }),
            "the pairs of games are those from one opening");
    require(line.removed() == event_.removed.contains(player) && line.has_rank() != line.removed(),
            "whoever was removed has no rank");
    require(line.attendance() == event_.attendance_of(player),
            "attendance is shown as it was given");
  }

  void check_meeting(const v1::Tournament::Pairing& meeting) const {
    const PlayerId first = at_.at(meeting.first());
    const PlayerId second = meeting.has_second() ? at_.at(meeting.second()) : first;
    const auto round = static_cast<int>(meeting.round());
    const auto times = std::ranges::count_if(event_.pairings, [&](const Pairing& each) {
      return each.round == round &&
             std::minmax(first, second) ==
                 std::minmax(event_.entrants[each.first],
                             event_.entrants[each.second.value_or(each.first)]);
    });
    std::vector<Scored> games = games_of(event_, first);
    std::erase_if(
        games, [&](const Scored& game) { return game.round != round || game.opponent != second; });
    require(times == meeting.playoffs() + 1 && is_tally_of(meeting.tally(), games),
            "a meeting's score is the sum of its games and rulings");
    if (event_.is(v1::FORMAT_KNOCKOUT)) check_tie(meeting, first, second);
  }

  void check_tie(const v1::Tournament::Pairing& tie, PlayerId first, PlayerId second) const {
    const auto seed_at = [this](std::uint32_t place) {
      return report_.standings(static_cast<int>(place)).seed();
    };
    const auto round = static_cast<int>(tie.round());
    // Whoever would meet a seed that nobody has gets a bye.
    const std::size_t due = std::bit_ceil(at_.size()) + 1 - seed_at(tie.first());
    require(round > 1 || (tie.has_second() ? seed_at(tie.second()) == due : due > at_.size()),
            "the best seeds meet the worst, or nobody");
    const v1::TournamentSettings& plan = event_.row.plan;
    require(tie.playoffs() <= (plan.has_playoffs() ? plan.playoffs() : 2),
            "playoffs come to an end");
    require(tie.has_winner() ||
                (round == event_.round() && event_.row.state != v1::TOURNAMENT_STATE_FINISHED),
            "a tie that is over has a winner");
    if (!tie.has_winner()) return;
    const PlayerId winner = at_.at(tie.winner());
    const PlayerId loser = winner == first ? second : first;
    require((winner == first || winner == second) &&
                (round == event_.round() ||
                 (last_round_of(event_, winner) > round &&
                  (loser == winner || last_round_of(event_, loser) == round))),
            "the winner goes through, and the loser is out");
    if (!tie.has_second() || event_.removed.contains(loser)) return;
    const bool is_level = tie.tally().wins() == tie.tally().losses();
    if (is_level && event_.have_left.contains(loser)) return;
    require((winner == first) == (is_level ? seed_at(tie.first()) < seed_at(tie.second())
                                           : tie.tally().wins() > tie.tally().losses()),
            "a tie goes to the better score, and else to the better seed");
  }

  const v1::Tournament& report_;
  const Event& event_;
  /// By place in the standings.
  std::vector<PlayerId> at_;
};

}  // namespace

void check_report(const v1::Tournament& report, const Event& event, const PlayersByName& players) {
  ReportCheck(report, event, players).run();
  require(std::ranges::equal(report.rulings(), event.rulings,
                             [&](const v1::Ruling& shown, const RulingRow& row) {
                               return shown.kind() == row.kind &&
                                      players.at(shown.by()) == row.by &&
                                      shown.game_id() == (row.game ? row.game->id : "");
                             }),
          "each ruling is shown with who made it");
}

void check_season(const v1::Season& season, const Events& events, const PlayersByName& players) {
  constexpr const char* is_the_sum = "a season is the sum of its events";
  struct Sum {
    std::map<std::uint32_t, double> by_event;
    double points = 0;
    std::vector<Scored> games;
  };
  std::map<PlayerId, Sum> sums;
  int count = 0;
  for (const auto& [id, event] : events.all()) {
    if (folded(event.row.plan.season()) != folded(season.name())) continue;
    ++count;
    const auto shown = std::ranges::find(season.events(), id, &v1::TournamentSummary::id);
    require(shown != season.events().end(), is_the_sum);
    for (const PlayerId player : event.entrants) {
      if (event.row.started_unix_ms == 0 || event.removed.contains(player)) continue;
      Sum& sum = sums[player];
      sum.points += sum.by_event[static_cast<std::uint32_t>(shown - season.events().begin())] =
          points_of(event, player);
      std::ranges::copy(games_of(event, player), std::back_inserter(sum.games));
    }
  }
  require(season.events_size() == count && season.standings_size() == std::ssize(sums), is_the_sum);
  for (const v1::Season::Standing& line : season.standings()) {
    const Sum sum = std::exchange(sums[players.at(line.player().name())], {});
    std::map<std::uint32_t, double> by_event;
    for (const auto& [place, points] : line.by_event()) by_event[place] = points;
    require(line.rank() != 0 && line.points() == sum.points &&
                is_tally_of(line.tally(), sum.games) && line.events() == sum.by_event.size() &&
                by_event == sum.by_event,
            is_the_sum);
  }
  check_ranks(season.standings(), [](const v1::Season::Standing& line) {
    return std::pair(line.points(), line.tally().wins());
  });
}

}  // namespace inarow::sim
