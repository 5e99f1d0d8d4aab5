#include "client/model/tournament_words.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <initializer_list>
#include <vector>

#include "client/model/words.hpp"

namespace inarow::client {
namespace {

std::string time_left_text(std::int64_t until_unix_ms, std::int64_t now_unix_ms) {
  const auto left = std::chrono::ceil<std::chrono::seconds>(
      Millis{std::max(until_unix_ms, now_unix_ms) - now_unix_ms});
  return left.count() < 60 ? fmt::format("{} s", left.count()) : clock_text(left);
}

std::string sentences(std::initializer_list<std::string> each) {
  std::string text;
  for (const std::string& one : each) text += (text.empty() || one.empty() ? "" : " ") + one;
  return text;
}

std::string phase_text(const v1::Entry& entry, std::int64_t now) {
  std::string meeting = entry.opponent().empty() ? "" : "You meet " + entry.opponent() + ".";
  const auto counting = [now](const char* sentence, std::int64_t until) {
    return until == 0 ? "" : fmt::format(fmt::runtime(sentence), time_left_text(until, now));
  };
  const std::string soon = counting("You count as ready again in {}.", entry.ready_unix_ms());
  switch (entry.phase()) {
    case v1::Entry::PHASE_READY:
      return sentences({meeting, "Your next game will come by itself.",
                        counting("Your opponent has {} to be ready.", entry.forfeit_unix_ms())});
    case v1::Entry::PHASE_PLAYING: return meeting;
    case v1::Entry::PHASE_AWAITED:
      return sentences({meeting, soon.empty() ? counting("Be ready within {}, or you may forfeit.",
                                                         entry.forfeit_unix_ms())
                                              : soon});
    case v1::Entry::PHASE_BYE:
      return entry.summary().settings().format() == v1::FORMAT_SWISS
                 ? "You have a bye, which scores as a win."
                 : "You have a bye in this round.";
    case v1::Entry::PHASE_HALF_BYE: return "You sit this round out, for half the points.";
    case v1::Entry::PHASE_DONE: return "You have played your games of this round.";
    case v1::Entry::PHASE_KNOCKED_OUT: return "You are knocked out.";
    default: return "You are in the tournament.";
  }
}

}  // namespace

std::string local_time_text(std::int64_t unix_ms) {
  const std::time_t seconds = unix_ms / 1000;
  std::tm local{};
  if (localtime_r(&seconds, &local) == nullptr) return "?";
  return fmt::format("{:%a %F %R} {}", local, local.tm_zone);
}

std::string title_of(const v1::TournamentSummary& summary) {
  return summary.settings().title().empty() ? "Tournament" : summary.settings().title();
}

std::string round_text(const v1::TournamentSummary& summary) {
  const v1::TournamentSettings& plan = summary.settings();
  if (summary.round() == 0 || (plan.rounds() <= 1 && plan.format() != v1::FORMAT_SWISS)) return {};
  return fmt::format("round {} of {}", summary.round(), plan.rounds());
}

std::string stage_text(const v1::TournamentSummary& summary) {
  const std::string title = title_of(summary);
  if (is_over(summary)) return title + ", over";
  if (const std::string round = round_text(summary); !round.empty()) return title + ", " + round;
  if (summary.games_planned() == 0) return fmt::format("{}, {} entered", title, summary.entrants());
  return fmt::format("{}, {} of {} games played", title, summary.games_finished(),
                     summary.games_planned());
}

std::string schedule_text(const v1::TournamentSummary& summary, std::int64_t now_unix_ms) {
  const v1::TournamentSettings& plan = summary.settings();
  if (is_over(summary)) return {};
  if (summary.paused()) return "An arbiter has paused the tournament.";
  if (summary.state() == v1::TOURNAMENT_STATE_OPEN) {
    if (plan.start_unix_ms() <= now_unix_ms) return "It has yet to start.";
    return fmt::format("It starts in {}, on {}.", time_left_text(plan.start_unix_ms(), now_unix_ms),
                       local_time_text(plan.start_unix_ms()));
  }
  if (summary.next_round_unix_ms() != 0)
    return "The next round starts in " + time_left_text(summary.next_round_unix_ms(), now_unix_ms) +
           ".";
  if (plan.duration_ms() == 0) return {};
  // Counted from the start, whatever number the server has given for that.
  return "The arena ends in " +
         time_left_text(summary.started_unix_ms(), now_unix_ms - plan.duration_ms()) + ".";
}

std::string entry_text(const v1::Entry& entry, std::int64_t now_unix_ms) {
  if (is_over(entry.summary())) return {};
  if (entry.phase() == v1::Entry::PHASE_REMOVED) return "An arbiter has removed you.";
  const std::string schedule = schedule_text(entry.summary(), now_unix_ms);
  switch (entry.attendance()) {
    case v1::ATTENDANCE_ASKING: return "You have asked to enter late, and an arbiter will decide.";
    case v1::ATTENDANCE_INVITED: return sentences({"You have qualified, and may enter.", schedule});
    case v1::ATTENDANCE_WITHDRAWN: return "You have withdrawn.";
    case v1::ATTENDANCE_RESTING:
      return sentences(
          {"You are resting.",
           entry.phase() == v1::Entry::PHASE_UNSPECIFIED ? "" : phase_text(entry, now_unix_ms),
           schedule});
    default: return sentences({phase_text(entry, now_unix_ms), schedule});
  }
}

std::string result_text(const v1::Tournament& report, const std::string& name) {
  if (report.summary().state() != v1::TOURNAMENT_STATE_FINISHED)
    return "The tournament is over: it was called off.";
  std::vector<std::string> winners;
  std::string own;
  for (const auto& standing : report.standings()) {
    if (standing.rank() == 1) winners.push_back(standing.player().name());
    if (standing.player().name() != name || !standing.has_rank()) continue;
    own = fmt::format("You are number {} of {}, with {} point{}.", standing.rank(),
                      report.summary().entrants(), standing.points(),
                      standing.points() == 1 ? "" : "s");
  }
  std::string first;
  if (winners.size() == 1) first = winners[0] == name ? "You win it!" : winners[0] + " wins it.";
  if (winners.size() > 1) {
    first = fmt::format("{} and {} share first place.",
                        fmt::join(winners.begin(), winners.end() - 1, ", "), winners.back());
  }
  return sentences({"The tournament is over.", first, own});
}

std::string ranking_text(const v1::Tournament& report) {
  switch (report.ranking()) {
    case v1::Tournament::RANKING_SONNEBORN_BERGER:
      return "Tiebreak: the points taken from each opponent, times that opponent's points.";
    case v1::Tournament::RANKING_WINS:
      return "A win is 2 points and a draw 1, doubled after two wins running. Wins break a tie.";
    case v1::Tournament::RANKING_ROUND_REACHED: return "The ranks go by the round reached.";
    default: return {};
  }
}

std::string reason_text(const v1::Game& game) {
  const auto ending = wire::read(game.ending());
  if (!ending) return "?";
  const bool is_won = ending->result == Result::a_wins || ending->result == Result::b_wins;
  if (game.has_tournament() && is_won &&
      (ending->reason == Reason::timeout || ending->reason == Reason::abandoned)) {
    const Side loser = ending->result == Result::a_wins ? Side::b : Side::a;
    const auto played = wire::replay(game);
    if (ending->cause == EndCause::removed ||
        (played && !played->has_acted(loser, wire::set_plies(game))))
      return "walkover";
  }
  return std::string(to_string(ending->reason));
}

}  // namespace inarow::client
