#include "bot/coach/review_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <ranges>

#include "common/rules/notation.hpp"
#include "common/text/json.hpp"

namespace inarow {
namespace {

std::string heading(const MoveReview& move, const PastGame& past) {
  return fmt::format("{} ({}, {})", move.ply, past.name(move.mover()),
                     move_text(move.cell, past.game.rules()));
}

/// The result is not what the last position promised, as after a resignation in a won game.
bool decided_off_the_board(const Review& review, const PastGame& past) {
  const MoveReview& last = review.back();
  const auto loser = loser_of(review, past);
  if (last.after.proven()) return last.lost_side() != loser;
  return loser && last.outlook_for(*loser).score >= 0.5;
}

std::string decision_text(const Decision& decision, const PastGame& past) {
  using enum Decision::Kind;
  const auto [kind, side, move] = decision;
  const std::string name = past.name(side);
  switch (kind) {
    case off_the_board:
      return fmt::format("When the game ended, {} had {}.", name,
                         outlook_text(move->outlook_for(side)));
    case losing_move:
    case win_slipped:
      return fmt::format("Move {} {}{}.", heading(*move, past), move->proven() ? "" : "probably ",
                         kind == losing_move ? "lost the game" : "let the last win slip");
    case lost_in_opening: return name + " came out of the opening lost.";
    case lost_from_start: return name + " never had a move that held.";
    case lost_by_move: return fmt::format("{} was lost by move {} at the latest.", name, move->ply);
    case not_found: break;
  }
  return "No move is found to have decided the game.";
}

/// Too long to be read in a sentence.
bool is_long_win(const MoveReview& move) {
  constexpr std::size_t most_in_a_sentence = 7;
  return move.to_the_end && move.punishment.size() > most_in_a_sentence;
}

std::string cells_json(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += fmt::format("{}[{},{}]", text.empty() ? "" : ",", cell.row, cell.col);
  }
  return text;
}

std::string name_json(const std::string& text) {
  return text.empty() ? "null" : json_line(nlohmann::json(text));
}

}  // namespace

Decision decision_of(const Review& review, const PastGame& past) {
  using enum Decision::Kind;
  const auto loser = loser_of(review, past);
  if (decided_off_the_board(review, past)) {
    const auto lost = review.back().lost_side();
    return {off_the_board, lost ? other(*lost) : *loser, &review.back()};
  }
  if (const MoveReview* const move = decisive_mistake(review, past)) {
    return {loser ? losing_move : win_slipped, move->mover(), move};
  }
  const auto first_lost = std::ranges::find_if(
      review, [&](const MoveReview& move) { return loser && move.lost_side() == loser; });
  if (first_lost == review.end()) return {};
  if (first_lost->in_opening) {
    const MoveReview& last =
        review[std::min<std::size_t>(past.unjudged_plies(), review.size()) - 1];
    if (last.lost_side() == loser) return {lost_in_opening, *loser, &last};
  }
  const bool all_proved = std::ranges::all_of(review, &MoveReview::proven);
  return {all_proved ? lost_from_start : lost_by_move, *loser, &*first_lost};
}

std::string verdict_text(const MoveReview& move, const Ruleset& rules) {
  using enum Judgement;
  const std::string after = outlook_text(move.after);
  const std::string change = fmt::format("from {} to {}.", outlook_text(move.before), after);
  const std::string better =
      move.best.empty() ? "" : fmt::format(" Better: {}.", alternatives_text(move.best, rules));
  switch (move.judgement()) {
    case opening:
      return "is part of the opening. For the colour of this stone, the position is " + after + ".";
    case likely_sound: return "goes " + change;
    case likely_mistake:
      return (move.among_worst ? "may be a mistake, " : "looks like a mistake, ") + change + better;
    case win_to_draw: return "throws away the win, and only draws." + better;
    case win_to_loss: return "throws away the win, and loses." + better;
    case draw_to_loss: return "throws away the draw, and loses." + better;
    case already_lost:
      return move.among_worst ? "hastens the end of a game that is already lost." + better
                              : "changes nothing: the game is already lost.";
    case holds_draw: return "holds the draw.";
    case keeps_win: return "keeps the win.";
    case wins: break;
  }
  return "wins the game.";
}

std::string punishment_text(const MoveReview& move, const Ruleset& rules) {
  if (move.punishment.empty()) return {};
  const char opponent = mark_of(other(move.mover()));
  if (move.after.value == Value::draw) {
    return fmt::format("{} holds with {}.", opponent, move_text(move.punishment.front(), rules));
  }
  if (is_long_win(move)) {
    return fmt::format("{} wins in {}.", opponent,
                       moves_text(static_cast<int>(move.punishment.size() + 1) / 2));
  }
  const char* const verb = move.to_the_end       ? "wins by"
                           : move.after.proven() ? "wins, starting with"
                                                 : "may answer";
  return fmt::format("{} {} {}{}.", opponent, verb,
                     !rules.gravity()             ? ""
                     : move.punishment.size() > 1 ? "columns "
                                                  : "column ",
                     line_text(move.punishment, rules));
}

std::vector<std::string> punishment_rows(const MoveReview& move, const Ruleset& rules) {
  constexpr std::size_t moves_a_row = 8;
  std::vector<std::string> rows;
  for (std::size_t i = 0; is_long_win(move) && i < move.punishment.size(); ++i) {
    if (i % moves_a_row == 0) rows.emplace_back();
    rows.back() += fmt::format("{:>4}. {:<3}", i + 1, move_name(move.punishment[i], rules));
  }
  for (std::string& row : rows) row.erase(row.find_last_not_of(' ') + 1);
  return rows;
}

const MoveReview* decisive_mistake(const Review& review, const PastGame& past) {
  if (review.empty() || decided_off_the_board(review, past)) return nullptr;
  const auto loser = loser_of(review, past);
  for (const MoveReview& move : std::views::reverse(review)) {
    if (!loser) {
      if (move.mistake() && move.before.value == Value::win) return &move;
    } else if (move.after.proven() && move.lost_side() != loser) {
      // Whatever went wrong before this was made good.
      return nullptr;
    } else if (move.clear_mistake() && move.mover() == loser) {
      return &move;
    }
  }
  return nullptr;
}

std::string summary_text(const Review& review, const PastGame& past) {
  if (review.empty()) return "There are no moves to review.";
  const auto proved = std::ranges::count_if(review, &MoveReview::proven);
  const std::string decision = decision_text(decision_of(review, past), past);
  if (proved == std::ssize(review)) return decision + " Every verdict is proved.";
  return fmt::format("{} {} of {} verdicts are proved.", decision, proved, review.size());
}

std::vector<std::string> report(const Review& review, const PastGame& past) {
  std::vector<std::string> lines;
  for (const MoveReview& move : review) {
    if (!move.mistake()) continue;
    lines.push_back(
        fmt::format("Move {} {}", heading(move, past), verdict_text(move, past.game.rules())));
    if (!move.punishment.empty()) lines.back() += " " + punishment_text(move, past.game.rules());
    std::ranges::move(punishment_rows(move, past.game.rules()), std::back_inserter(lines));
  }
  lines.push_back(summary_text(review, past));
  return lines;
}

std::string to_json_line(const MoveReview& move, const PastGame& past) {
  std::string line = fmt::format(
      R"({{"ply":{},"cell":{},"before":"{}","after":"{}","proven":{},"best":[{}],"mistake":{})",
      move.ply, cells_json({move.cell}), to_string(move.before.value), to_string(move.after.value),
      move.proven(), cells_json(move.best), move.mistake());
  if (!move.proven()) {
    line += fmt::format(R"(,"estimate":{{"before":{:.2f},"after":{:.2f}}})", move.before.score,
                        move.after.score);
  }
  if (move.mistake()) {
    constexpr std::array sureness{"proved", "likely", "unsure"};
    line += fmt::format(R"(,"sureness":"{}","punishment":[{}],"to_the_end":{})",
                        sureness.at(static_cast<std::size_t>(move.sureness())),
                        cells_json(move.punishment), move.to_the_end);
  }
  return line + fmt::format(R"(,"id":{},"player":{},"opening":{}}})", name_json(past.id),
                            name_json(past.players[past.game.placer(move.ply - 1)]),
                            move.in_opening);
}

}  // namespace inarow
