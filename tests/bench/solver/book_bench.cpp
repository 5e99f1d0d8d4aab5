// Times what the Connect Four book is for: the values of all moves, and the review of whole games.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>

#include "bot/coach/review.hpp"
#include "bot/search/board/random.hpp"
#include "bot/search/book/book.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::book_bench {
namespace {

using namespace search;
using Seconds = std::chrono::duration<double>;

struct Options {
  int positions = 1000;
  int games = 100;
};

/// Between two levels picked by chance, `random` and `max` among them.
Game some_game(Random& random) {
  BySide<std::unique_ptr<Player>> players;
  for (const Side side : both_sides)
    players[side] = make_player({random.pick(all_levels()), random.next()});
  Game game(book::rules());
  while (!game.over()) game.play(players[game.to_move()]->choose(game, {.nodes = 50'000})).value();
  return game;
}

template <class Work>
double seconds_for(Work work) {
  const auto start = Budget::Clock::now();
  work();
  return Seconds(Budget::Clock::now() - start).count();
}

void print_times(std::string_view what, std::vector<double> times) {
  if (times.empty()) return;
  std::ranges::sort(times);
  cli::print_line(fmt::format(
      "{}: median {:.3f} s, 99% within {:.3f} s, longest {:.3f} s; {} of {} over 1 s", what,
      times[times.size() / 2], times[(times.size() * 99 + 99) / 100 - 1], times.back(),
      std::ranges::count_if(times, [](double time) { return time > 1; }), times.size()));
}

/// As many of each depth, each with empty tables.
void time_values(int positions, Random& random) {
  const int depths = book::rules().cells();
  std::vector<double> values;
  std::vector<double> with_plies;
  for (int i = 0; i < positions; ++i) {
    Game game = some_game(random);
    while (game.plies() <= i % depths) game = some_game(random);
    game = game.up_to(i % depths);
    Solver solver({.use_book = true});
    Budget endless({});
    values.push_back(seconds_for([&] { solver.solve_moves(game, endless, Goal::value); }));
    with_plies.push_back(values.back() +
                         seconds_for([&] { solver.solve_moves(game, endless, Goal::plies); }));
  }
  print_times("The values of all moves", values);
  print_times("With their exact plies", with_plies);
}

void time_reviews(int games, Random& random) {
  std::vector<double> times;
  int proved = 0;
  for (int i = 0; i < games; ++i) {
    const PastGame past{some_game(random)};
    times.push_back(seconds_for([&] {
      Analyst analyst;
      Budget budget({.time = usual_review_time});
      proved +=
          std::ranges::all_of(review_game(analyst, past, budget), &MoveReview::proven) ? 1 : 0;
    }));
  }
  print_times("Reviews", times);
  cli::print_line(fmt::format("{} of {} games have every move proved", proved, games));
}

void describe(cli::Command& program) {
  const auto options = std::make_shared<Options>();
  program.option("--positions", "N", "(default: 1000)", options->positions,
                 cli::integer(0, 1'000'000));
  program.option("--games", "N", "To review (default: 100)", options->games,
                 cli::integer(0, 1'000'000));
  program.runs([options] {
    Random random(1);
    time_values(options->positions, random);
    time_reviews(options->games, random);
    return cli::exit_done;
  });
}

}  // namespace
}  // namespace inarow::book_bench

int main(int argc, char** argv) {
  return inarow::cli::run({"bench-book", "Times Connect Four's values and reviews", "bench-book"},
                          argc, argv, inarow::book_bench::describe);
}
