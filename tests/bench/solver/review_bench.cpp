// Counts how often a review helps, in Gomoku and Renju games that levels 3 to 8 lose.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "bot/coach/attempt.hpp"
#include "bot/coach/review.hpp"
#include "common/cli/command_line.hpp"
#include "tests/bot/search/duel.hpp"

namespace inarow::review_bench {
namespace {

using namespace search;

struct Options {
  int games = 100;
  int from = 0;
  int nodes = 0;
};

struct Count {
  int met = 0;
  int all = 0;

  bool add(bool is_met) {
    met += is_met ? 1 : 0;
    ++all;
    return is_met;
  }

  void print(std::string_view what) const {
    cli::print_line(fmt::format("{}: {} of {}", what, met, all));
  }
};

/// The rules, the level and its colour go round with `number`. The opponent is two levels stronger.
std::pair<Game, Side> lost_game(int number) {
  const Ruleset rules = Ruleset::parse(number % 2 == 0 ? "gomoku" : "renju").value();
  const int level = 3 + number / 2 % 6;
  const Side side = side_after(number / 12);
  for (std::uint64_t seed = std::uint64_t{1000} * number;; seed += 2) {
    BySide<std::unique_ptr<Player>> players;
    players[side] = make_player({numbered_levels.at(level - 1), seed});
    players[other(side)] = make_player({numbered_levels.at(level + 1), seed + 1});
    const Game game =
        test::play_out(Game(rules), *players[Side::a], *players[Side::b], {.nodes = 30'000});
    if (game.ending().value().result == win_for(other(side))) return {game, side};
  }
}

/// By the rules alone.
bool replays_to_a_win(Game game, const MoveReview& move) {
  for (const Cell cell : move.punishment) {
    if (!game.play(cell)) return false;
  }
  return game.over() && game.ending().value().result == win_for(other(move.mover()));
}

class Findings {
 public:
  void add(int number, const Limits& limits) {
    const auto [game, loser] = lost_game(number);
    Analyst analyst;
    Budget budget(limits);
    const Review review = review_game(analyst, {game}, budget);
    const int first = first_mistake(review, {game});
    if (!named_.add(first > 0 && review[first - 1].mover() == loser)) return;
    ++by_sureness_.at(static_cast<std::size_t>(review[first - 1].sureness()));
    for (const MoveReview& move : review) {
      if (move.after.value == Value::loss) {
        longest_ = std::max(longest_, move.punishment.size());
        if (!lines_.add(replays_to_a_win(game.up_to(move.ply), move)))
          cli::print_error(fmt::format("game {}: move {} has no whole line", number, move.ply));
      }
      if (!move.mistake()) continue;
      const auto is_right = [&, position = game.up_to(move.ply - 1)](Cell cell) {
        Budget endless({});
        return judge_attempt(analyst, position, cell, Aim::mend, endless, move).right;
      };
      if (move.mover() == loser) bettered_.add(!move.best.empty());
      for (const Cell cell : move.best) accepted_.add(is_right(cell));
      refused_.add(!is_right(move.cell));
    }
  }

  void print() const {
    named_.print("Reviews that name a mistake of the loser's");
    cli::print_line(fmt::format("The first of them is proved in {}, likely in {}, unsure in {}",
                                by_sureness_[0], by_sureness_[1], by_sureness_[2]));
    bettered_.print("The losers' mistakes that have a better move");
    lines_.print("Proved losses whose line replays to a win");
    cli::print_line(fmt::format("The longest line has {} stones", longest_));
    accepted_.print("Recommended moves that Try again accepts");
    refused_.print("Mistakes that Try again refuses");
  }

 private:
  Count named_;
  std::array<int, 3> by_sureness_{};
  Count bettered_;
  Count lines_;
  std::size_t longest_ = 0;
  Count accepted_;
  Count refused_;
};

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("--games", "N", "(default: 100)", options->games, cli::integer(1, 1'000'000));
  program.option("--from", "N", "The number of the first game (default: 0)", options->from,
                 cli::integer(0, 1'000'000));
  program.option("--nodes", "N", "For each review, in place of its 5 seconds", options->nodes,
                 cli::integer(1, 1'000'000'000));
  program.runs([options] {
    const Limits limits =
        options->nodes > 0 ? Limits{.nodes = options->nodes} : Limits{.time = usual_review_time};
    Findings findings;
    for (int i = 0; i < options->games; ++i) findings.add(options->from + i, limits);
    findings.print();
    return cli::exit_done;
  });
}

}  // namespace
}  // namespace inarow::review_bench

int main(int argc, char** argv) {
  return inarow::cli::run({"bench-review", "Counts how often a review helps", "bench-review"}, argc,
                          argv, inarow::review_bench::describe);
}
