// How often an SPRT errs when its parts are played by workers of uneven speed. The first entrant's
// wins are short games and its losses are long ones, which is the worst case for a test that takes
// results as they come.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <queue>
#include <random>

#include "server/model/tournament/bracket.hpp"

namespace inarow::server {
namespace {

constexpr int runs = 10'000;
constexpr int workers = 200;
constexpr int games_a_part = 4;
constexpr double elo1 = 30;

struct Part {
  double ends_at = 0;
  int worker = 0;
  std::map<int, Result> results;

  bool operator<(const Part& other) const { return ends_at > other.ends_at; }
};

StoredTournament test_of_two() {
  StoredTournament stored{.entrants = {PlayerId{1}, PlayerId{2}}, .pairings = {{1, 0, 1}}};
  v1::TournamentSettings& plan = stored.row.plan;
  plan.set_games(1'000'000);
  plan.mutable_sprt()->set_model(v1::Sprt::MODEL_LOGISTIC);
  plan.mutable_sprt()->set_elo1(elo1);
  plan.mutable_sprt()->set_alpha(0.05);
  plan.mutable_sprt()->set_beta(0.05);
  return stored;
}

bool accepts_h1(double elo, bool in_order, std::mt19937_64& random) {
  std::bernoulli_distribution wins(1 / (1 + std::pow(10, -elo / 400)));
  std::priority_queue<Part> in_play;
  int next_slot = 0;
  const auto hand_out = [&](int worker, double now) {
    Part part{now, worker};
    for (int game = 0; game < games_a_part; ++game, ++next_slot) {
      const bool won = wins(random);
      part.results[next_slot] = won == (next_slot % 2 == 0) ? Result::a_wins : Result::b_wins;
      part.ends_at += (won ? 1 : 5) * (1 + 3.0 * worker / workers);
    }
    in_play.push(part);
  };
  for (int worker = 0; worker < workers; ++worker) hand_out(worker, 0);
  Bracket bracket(test_of_two());
  std::map<int, Result> waiting;
  while (bracket.has_more(0)) {
    Part part = in_play.top();
    in_play.pop();
    hand_out(part.worker, part.ends_at);
    waiting.merge(part.results);
    for (auto game = waiting.begin();
         game != waiting.end() && (!in_order || bracket.takes_from_a_part(game->first));
         game = waiting.erase(game)) {
      bracket.start(game->first);
      bracket.finish(game->first, game->second);
    }
  }
  return bracket.table().llr > 0;
}

double percent_wrong(double elo, bool in_order) {
  std::mt19937_64 random(1);
  int wrong = 0;
  for (int run = 0; run < runs; ++run)
    wrong += accepts_h1(elo, in_order, random) != (elo > 0) ? 1 : 0;
  return 100.0 * wrong / runs;
}

}  // namespace
}  // namespace inarow::server

int main() {
  using inarow::server::percent_wrong;
  for (const bool in_order : {true, false}) {
    fmt::print("{}: H1 wrongly accepted in {:.1f}%, and H0 in {:.1f}%\n",
               in_order ? "In order, as merge takes them" : "As they come",
               percent_wrong(0, in_order), percent_wrong(inarow::server::elo1, in_order));
  }
}
