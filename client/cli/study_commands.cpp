#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "bot/coach/player_summary.hpp"
#include "bot/coach/review_text.hpp"
#include "client/cli/commands.hpp"
#include "client/history/local_games.hpp"
#include "client/line/analysis.hpp"
#include "client/line/study.hpp"
#include "client/model/opening_words.hpp"
#include "client/screen/full_screen.hpp"
#include "client/screen/game_list_screen.hpp"
#include "client/screen/study_screens.hpp"
#include "client/screen/terminal.hpp"
#include "common/record/game_file.hpp"
#include "common/text/decoder.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

PastGame past_game_of(const ReadGame& read) {
  return {read.game, read.players, read.ending, read.set_plies, read.id, read.notes};
}

Parsed<std::string> parse_encoding(std::string_view label) {
  if (TextDecoder::of(label)) return std::string(label);
  return failure(in_quotes(label) + " is not an encoding such as GBK, Shift_JIS or CP1251");
}

bool at_a_terminal() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

/// Where the games to study come from.
struct Games {
  std::optional<Ruleset> rules;
  std::string path;
  GameId id;
  std::string encoding;

  /// `otherwise` is what is studied if no game is given.
  void add_options(cli::Command& command, const std::string& otherwise = "your last game") {
    command.option("--game", "GAME", "The rules, unless the file has its own [tictactoe]", rules,
                   Ruleset::parse);
    command.option("FILE", "PATH",
                   "Move lists, records or saved games [what is piped in, else " + otherwise + "]",
                   path, cli::text);
    command.option("--id", "ID",
                   "A game of FILE, by its id or its number; else one from inarow history", id,
                   cli::text);
    command.option("--encoding", "NAME", "Of a .lib, or of SGF that names none [UTF-8]", encoding,
                   parse_encoding);
  }

  bool none_given() const { return id.empty() && path.empty() && isatty(STDIN_FILENO) != 0; }

  bool from_history() const { return !id.empty() && path.empty(); }
  std::string file_name() const { return path.empty() || path == "-" ? "stdin" : printable(path); }

  /// Visits the file's games, or the one that `id` picks. Returns whether those could be read.
  /// `visit` also gets the game's number. All the games go into `kept`, if that is given.
  bool for_each_read(const std::function<void(const ReadGame&, int)>& visit,
                     GameCollection* kept = nullptr) const {
    bool has_told_rules = rules || path.empty();
    const auto take = [&](const ReadGame& read, int number) {
      if (!read.names_rules && !std::exchange(has_told_rules, true)) {
        cli::print_error(
            fmt::format("inarow: {} names no rules, so {} is assumed. Choose others with --game",
                        file_name(), read.game.rules().name()));
      }
      visit(read, number);
    };
    int count = 0;
    const std::string wanted = ascii_lower(id);
    std::optional<std::pair<ReadGame, int>> by_id;
    std::optional<std::pair<ReadGame, int>> by_number;
    const bool all_read = for_each_game(
        path, rules.value_or(Ruleset()),
        [&](const ReadGame& read) {
          ++count;
          if (kept != nullptr) kept->add(read);
          if (id.empty()) return take(read, count);
          if (!by_id && ascii_lower(read.id) == wanted) by_id = {read, count};
          if (to_int(id) == count) by_number = {read, count};
        },
        [&](const ReadError& error) {
          ++count;
          if (kept != nullptr) kept->add(error);
        },
        encoding);
    if (id.empty()) {
      if (count > 1 && !path.empty() && (kept == nullptr || !at_a_terminal())) {
        cli::print_error(fmt::format(
            "inarow: {} has {} games. Choose one with --id and its id, or its number from 1",
            file_name(), count));
      }
      return all_read;
    }
    if (!by_id) by_id = std::move(by_number);
    if (!by_id) {
      throw std::runtime_error(
          fmt::format("{} has no readable game {}. Give a game's id, or its number from 1 to {}",
                      file_name(), in_quotes(id), count));
    }
    take(by_id->first, by_id->second);
    return true;
  }

  /// Returns whether all could be read.
  bool for_each(const std::function<void(const PastGame&)>& visit) const {
    if (from_history() || none_given()) {
      visit(own_game(ascii_lower(id)));
      return true;
    }
    return for_each_read([&](const ReadGame& read, int) { visit(past_game_of(read)); });
  }

  struct Opened {
    std::shared_ptr<StudyFile> file;
    /// The game that `id` picks, else the first that could be read, else 0.
    int number = 0;
    bool all_read = true;

    PastGame past(int wanted) const { return past_game_of(file->games.game(wanted).value()); }
  };

  Opened open() const {
    Opened opened{std::make_shared<StudyFile>(StudyFile{path == "-" ? "" : path, encoding})};
    const auto note_first = [&opened](const ReadGame&, int number) {
      if (opened.number == 0) opened.number = number;
    };
    opened.all_read = for_each_read(note_first, &opened.file->games);
    return opened;
  }

  /// A person is there to choose among the games of a file.
  bool may_be_chosen() const {
    return id.empty() && !path.empty() && path != "-" && at_a_terminal();
  }

  /// As `for_each`, but a person chooses from a list.
  bool for_each_chosen(const std::function<void(const PastGame&)>& visit) const {
    if (!may_be_chosen()) return for_each(visit);
    const Opened opened = open();
    LineInput input;
    if (opened.file->games.size() == 1) visit(opened.past(opened.number));
    if (opened.file->games.size() > 1) {
      for (const int number : choose_games(*opened.file, input)) visit(opened.past(number));
    }
    return opened.all_read;
  }
};

struct ReviewCommand {
  Games games;
  Millis time = usual_review_time;
  std::optional<std::string> player;
  bool json = false;
  bool retry = false;

  int run() const {
    Analyst analyst;
    PlayerSummary summary(player.value_or(""));
    const auto counts = [&](const PastGame& past, Side side) {
      return !player || summary.plays(past, side);
    };
    Exercises mistakes;
    int number = 0;
    const auto review_one = [&](const PastGame& past) {
      ++number;
      if (!counts(past, Side::a) && !counts(past, Side::b)) return;
      Review review = review_showing_progress(analyst, past);
      summary.add(past, review, number);
      if (!json && !player) {
        if (number > 1) cli::print_line("");
        if (const std::string name = opening_name(past.game); !name.empty())
          cli::print_line("Opening: " + name + ".");
        cli::print_line(ending_text(past));
        for (const std::string& line : report(review, past)) cli::print_line(line);
      }
      std::erase_if(review, [&](const MoveReview& move) {
        return !counts(past, past.game.placer(move.ply - 1));
      });
      for (const MoveReview& move : review) {
        if (json) cli::print_line(to_json_line(move, past));
      }
      if (retry) std::ranges::move(mistakes_of(review, past, 0), std::back_inserter(mistakes));
    };
    const bool all_read =
        json || player ? games.for_each(review_one) : games.for_each_chosen(review_one);
    if (player && summary.games() == 0) {
      throw std::runtime_error(fmt::format("{} plays in none of those games", in_quotes(*player)));
    }
    if (player && !json) {
      for (const std::string& line : summary.report()) cli::print_line(line);
    }
    if (retry) {
      LineInput input;
      run_line_exercises([&mistakes](Analyst&, search::Budget&) { return mistakes; }, input);
    }
    return all_read ? cli::exit_done : cli::exit_failed;
  }

  Review review_showing_progress(Analyst& analyst, const PastGame& past) const {
    const Game& game = past.game;
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const auto start = EventLoop::now();
    auto shown = start;
    search::Budget budget({.time = time});
    Review review = review_game(analyst, past, budget, [&](int moves) {
      // A log gets a line a second, and a review that is quick leaves none.
      if (between(shown, EventLoop::now()) < Millis{on_terminal ? 100 : 1000}) return;
      shown = EventLoop::now();
      fmt::print(stderr, "Working back: {} of {} moves{}", moves, game.plies(),
                 on_terminal ? '\r' : '\n');
    });
    if (on_terminal && shown != start) fmt::print(stderr, "{:40}\r", "");
    return review;
  }
};

/// The games around the one that is chosen go with it, to be stepped through.
std::unique_ptr<Screen> replay_list_screen(ScreenStack& screens, const Games::Opened& opened) {
  return game_list_screen(screens, opened.file, {}, [&screens, opened](int place) {
    constexpr int most_held = 1000;
    const StudyFile& file = *opened.file;
    const auto page = file.games.list(file.filter, place - place % most_held, most_held);
    std::vector<PastGame> held;
    held.reserve(page.games.size());
    for (const auto& game : page.games) held.push_back(opened.past(game.number));
    screens.open(replay_screen(screens, std::move(held), place % most_held));
  });
}

/// Returns whether all the games could be read.
bool replay(const Games& games, bool plain) {
  if (!at_a_terminal()) return games.for_each(print_replay);
  if (plain || !Terminal::capable()) {
    LineInput input;
    bool goes_on = true;
    return games.for_each_chosen(
        [&](const PastGame& past) { goes_on = goes_on && step_through(past, input); });
  }
  const auto show = [](const PastGame& past) {
    run_full_screen([&](ScreenStack& screens) { return replay_screen(screens, {past}); });
  };
  if (!games.may_be_chosen()) return games.for_each(show);
  const Games::Opened opened = games.open();
  if (opened.file->games.size() == 1) show(opened.past(opened.number));
  if (opened.file->games.size() > 1)
    run_full_screen([&](ScreenStack& screens) { return replay_list_screen(screens, opened); });
  return opened.all_read;
}

int present(bool plain, const ScreenMaker& screen, const std::function<void(LineInput&)>& lines) {
  if (!plain && Terminal::capable()) return run_full_screen(screen);
  LineInput input;
  lines(input);
  return cli::exit_done;
}

int open_analysis_board(const Games& games, bool plain) {
  const Games::Opened opened =
      games.from_history() || games.none_given() ? Games::Opened() : games.open();
  // A person may still choose among the games that could be read.
  if (!opened.all_read && (opened.number == 0 || !at_a_terminal())) return cli::exit_failed;
  if (opened.number > 0 && opened.file->has_many() && games.id.empty() && !plain &&
      Terminal::capable())
    return run_full_screen(
        [&](ScreenStack& screens) { return game_list_screen(screens, opened.file); });
  const Game otherwise = games.from_history() ? own_game(ascii_lower(games.id)).game
                                              : Game(games.rules.value_or(Ruleset()));
  auto board = opened.number > 0 ? AnalysisBoard::of(opened.file, opened.number)
                                 : AnalysisBoard(Variations(otherwise));
  if (!board) {
    const ReadError fault = opened.file->games.variations(opened.number).error();
    cli::print_error(fmt::format("{}:{}: {}", games.file_name(), fault.line, fault.message));
    return cli::exit_failed;
  }
  return present(
      plain, [&](ScreenStack& screens) { return analysis_screen(screens, std::move(*board)); },
      [&](LineInput& input) { run_line_analysis(std::move(*board), input); });
}

int puzzles(const Ruleset& rules, bool plain) {
  return present(
      plain, [&](ScreenStack& screens) { return puzzle_screen(screens, rules); },
      [&](LineInput& input) { run_line_exercises(puzzles_of(rules), input); });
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
  command.option("--player", "NAME", "Sum up this player's games", review->player, cli::text);
  const cli::Option json =
      command.flag("--json", review->json, "Print the verdict on each move as a line of JSON");
  command.flag("--retry", review->retry, "Then try each mistake again").excludes(json);
  command.runs([review] { return review->run(); });

  constexpr const char* plain_help = "Plain lines of text, as for a screen reader";
  const auto games = std::make_shared<Games>();
  const auto plain = std::make_shared<bool>();
  command = program.subcommand("replay", "Step through a game", "inarow replay games.jsonl");
  games->add_options(command);
  command.flag("--plain", *plain, plain_help);
  command.runs(
      [games, plain] { return replay(*games, *plain) ? cli::exit_done : cli::exit_failed; });

  command = program.subcommand("analyse", "Try moves out, and see what the computer makes of them",
                               "inarow analyse --game connect4");
  games->add_options(command, "the empty board");
  command.flag("--plain", *plain, plain_help);
  command.runs([games, plain] { return open_analysis_board(*games, *plain); });

  command = program.subcommand("puzzles", "Win in so many moves; your own missed wins come first",
                               "inarow puzzles --game connect4");
  command.option("--game", "GAME", "The rules [tictactoe]", games->rules, Ruleset::parse);
  command.flag("--plain", *plain, plain_help);
  command.runs([games, plain] { return puzzles(games->rules.value_or(Ruleset()), *plain); });

  command = program.subcommand("learn", "Learn never to lose at tic-tac-toe", "inarow learn");
  command.flag("--plain", *plain, plain_help);
  command.runs([plain] { return present(*plain, learn_screen, run_line_course); });
}

}  // namespace inarow::client
