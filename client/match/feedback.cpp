#include "client/match/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "bot/coach/review_text.hpp"
#include "client/match/standings.hpp"
#include "common/cli/command_line.hpp"
#include "common/identity/home.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr std::string_view feedback_title = "Feedback for ";
constexpr Millis time_for_a_loss{200};
constexpr Millis time_for_all_losses{60'000};
/// So that each review still has a few milliseconds.
constexpr std::size_t most_losses = 10'000;

/// One student's file, as it is put together.
struct Feedback {
  struct Loss {
    PastGame past;
    Side side = Side::a;
  };

  std::string text;
  /// Wins, draws and losses by opponent.
  std::map<std::string, std::array<int, 3>> results;
  /// Those that were played out.
  std::vector<Loss> losses;
  std::size_t losses_left_out = 0;

  void add(const PastGame& past, Side side, std::size_t room) {
    const Result result = past.ending->result;
    if (result == Result::voided) return;
    const bool lost = result == win_for(other(side));
    ++results[past.players[other(side)]][lost ? 2 : result == Result::draw ? 1 : 0];
    if (!lost || is_forfeit(past.ending->reason)) return;
    if (losses.size() < room) return losses.push_back({past, side});
    ++losses_left_out;
  }
};

std::string loss_text(const Feedback::Loss& loss, Analyst& analyst, Millis time) {
  const auto& [past, side] = loss;
  const Ruleset& rules = past.game.rules();
  search::Budget budget({.time = time});
  std::string moves;
  for (int ply = 1; const Cell cell : past.game.moves())
    moves +=
        " " + move_name(cell, rules) + (ply++ == past.set_plies ? " (the set opening ends)" : "");
  const Review review = review_game(analyst, past, budget);
  const auto mistake = std::ranges::find_if(review, [&loss](const MoveReview& move) {
    return move.mover() == loss.side && move.mistake();
  });
  const std::string verdict =
      mistake == review.end()
          ? "No mistake of yours was found in the time."
          : fmt::format("Your first mistake: move {} ({}) {} {}", mistake->ply,
                        move_text(mistake->cell, rules), verdict_text(*mistake, rules),
                        punishment_text(*mistake, rules));
  return fmt::format("\nYou lost game {} as {} to {}:{}\n  {}\n", past.id, mark_of(side),
                     past.players[other(side)], moves, trimmed(verdict));
}

}  // namespace

void write_feedback(const std::filesystem::path& folder, server::Archive& archive,
                    const v1::Tournament& tournament, const EntryNotes& notes) {
  const auto& obstacles = notes.obstacles;
  const auto file_for = [&](const std::string& name) {
    return folder / "feedback" / (name + ".txt");
  };
  std::map<std::string, Feedback> students;
  for (const auto& standing : tournament.standings()) {
    const std::string& name = standing.player().name();
    if (!notes.originals.contains(name)) continue;
    const std::string heading = fmt::format(
        "{}{}: rank {} of {}, with {} points from {} games, in an event of {} games.",
        feedback_title, name, standing.rank(), tournament.standings_size(), standing.points(),
        tally_of(standing.tally()).games(), tournament.summary().games_finished());
    std::string earlier;
    if (std::getline(std::ifstream(file_for(name)), earlier) &&
        (earlier == heading || !earlier.starts_with(feedback_title)))
      continue;
    std::string& text = students[name].text = heading + "\n";
    if (notes.commands.contains(name)) text += "What ran: " + notes.commands.at(name) + "\n";
    if (obstacles.contains(name)) text += "\ninarow: " + obstacles.at(name) + "\n";
  }
  if (students.empty()) return;

  std::int64_t last_read = 0;
  for (auto games = archive.games_after(last_read); !games.empty();
       games = archive.games_after(last_read)) {
    for (const v1::Game& game : games) {
      if (game.tournament().id() != tournament.summary().id()) continue;
      const PastGame past = past_game(game).value();
      for (const Side side : both_sides) {
        if (const auto found = students.find(past.players[side]); found != students.end())
          found->second.add(past, side, most_losses / students.size());
      }
    }
  }

  Millis::rep losses = 1;
  for (const auto& [name, feedback] : students) losses += std::ssize(feedback.losses);
  const Millis time = std::min(time_for_a_loss, time_for_all_losses / losses);
  cli::print_error("Writing each entry's feedback to " + (folder / "feedback").string());
  create_directory(folder / "feedback");
  Analyst analyst({.memory_bytes = std::size_t{16} << 20U});
  for (auto& [name, feedback] : students) {
    std::string text = feedback.text + "\n";
    for (const auto& [opponent, count] : feedback.results) {
      text += fmt::format("Against {}: {} won, {} drawn, {} lost\n", opponent, count[0], count[1],
                          count[2]);
    }
    if (!obstacles.contains(name)) text += MatchFiles(folder).first_forfeits_of(name);
    if (!feedback.losses.empty())
      text += "\nIn the games below, moves are written as people write them, counting from 1.\n";
    for (const auto& loss : feedback.losses) text += loss_text(loss, analyst, time);
    if (feedback.losses_left_out > 0)
      text += fmt::format("\nLosses that were not reviewed: {}\n", feedback.losses_left_out);
    if (const auto error = publish_file(file_for(name), text, Existing::replace))
      throw cannot_write(file_for(name), error.value());
  }
}

}  // namespace inarow::client
