#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "bot/coach/review.hpp"
#include "client/cli/commands.hpp"
#include "client/history/local_games.hpp"
#include "client/line/study.hpp"
#include "client/screen/full_screen.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/terminal.hpp"
#include "common/record/game_file.hpp"

namespace inarow::client {
namespace {

/// Stepping back through games means holding them.
constexpr std::size_t most_games_held = 10'000;

/// Where the games to study come from.
struct Games {
  Ruleset rules;
  std::string path;
  GameId id;

  void add_options(cli::Command& command) {
    command.option("--game", "GAME", "The rules, unless the file has its own [tictactoe]", rules,
                   Ruleset::parse);
    const cli::Option file =
        command.option("FILE", "PATH",
                       "Move lists, records or saved games [what is piped in, else your last game]",
                       path, cli::text);
    command.option("--id", "ID", "A game from inarow history", id, cli::text).excludes(file);
  }

  /// Returns whether all could be read.
  bool for_each(const std::function<void(const PastGame&)>& visit) const {
    if (!id.empty() || (path.empty() && isatty(STDIN_FILENO) != 0)) {
      visit(own_game(ascii_lower(id)));
      return true;
    }
    return for_each_game(
        path, rules,
        [&](const ReadGame& read) {
          visit({read.game, read.players, read.ending, read.set_plies});
        },
        [](const ReadError&) {});
  }
};

struct ReviewCommand {
  Games games;
  Millis time = usual_review_time;
  bool json = false;

  int run() const {
    bool first = true;
    const bool all_read = games.for_each([&](const PastGame& past) {
      const Review review = review_showing_progress(past);
      if (json) {
        for (const MoveReview& move : review) cli::print_line(to_json_line(move));
        return;
      }
      if (!std::exchange(first, false)) cli::print_line("");
      cli::print_line(ending_text(past));
      for (const std::string& line : report(review, past)) cli::print_line(line);
    });
    return all_read ? cli::exit_done : cli::exit_failed;
  }

  Review review_showing_progress(const PastGame& past) const {
    const Game& game = past.game;
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const auto start = EventLoop::now();
    auto shown = start;
    Review review = review_game(past, {.time = time}, [&](const MoveReview& move) {
      // A log gets a line a second, and a review that is quick leaves none.
      if (between(shown, EventLoop::now()) < Millis{on_terminal ? 100 : 1000}) return;
      shown = EventLoop::now();
      fmt::print(stderr, "Working back: {} of {} moves{}", game.plies() - move.ply + 1,
                 game.plies(), on_terminal ? '\r' : '\n');
    });
    if (on_terminal && shown != start) fmt::print(stderr, "{:40}\r", "");
    return review;
  }
};

int replay(const Games& games, bool plain) {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    return games.for_each(print_replay) ? cli::exit_done : cli::exit_failed;
  }
  std::vector<PastGame> held;
  std::size_t count = 0;
  const bool all_read = games.for_each([&](const PastGame& past) {
    if (++count <= most_games_held) held.push_back(past);
  });
  if (count > held.size()) {
    cli::print_error(fmt::format("inarow: showing the first {} of {} games", held.size(), count));
  }
  if (!held.empty() && !plain && Terminal::capable()) {
    run_full_screen([&](Desk& desk) { return replay_screen(desk, std::move(held)); });
  } else {
    LineInput input;
    for (const PastGame& past : held) {
      if (!step_through(past, input)) break;
    }
  }
  return all_read ? cli::exit_done : cli::exit_failed;
}

int learn(bool plain) {
  if (!plain && Terminal::capable()) return run_full_screen(learn_screen);
  LineInput input;
  run_line_course(input);
  return cli::exit_done;
}

}  // namespace

void add_study_commands(cli::Command& program) {
  const auto review = std::make_shared<ReviewCommand>();
  cli::Command command =
      program.subcommand("review", "Name each move that threw away a win or a draw",
                         "echo 'b2 b3 a1 c3 a3 a2 c1' | inarow review");
  review->games.add_options(command);
  command.option("--time", "TIME", "The most to spend on a game [5s]", review->time,
                 parse_duration);
  command.flag("--json", review->json, "Print the verdict on each move as a line of JSON");
  command.runs([review] { return review->run(); });

  constexpr const char* plain_help = "Plain lines of text, as for a screen reader";
  const auto games = std::make_shared<Games>();
  const auto plain = std::make_shared<bool>();
  command = program.subcommand("replay", "Step through a game", "inarow replay games.jsonl");
  games->add_options(command);
  command.flag("--plain", *plain, plain_help);
  command.runs([games, plain] { return replay(*games, *plain); });

  command = program.subcommand("learn", "Learn never to lose at tic-tac-toe", "inarow learn");
  command.flag("--plain", *plain, plain_help);
  command.runs([plain] { return learn(*plain); });
}

}  // namespace inarow::client
