#include "bot/coach/past_game.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/protocol/wire.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

/// With gravity a board labels only its columns.
std::string dropped_line_text(const std::vector<Cell>& line) {
  const auto [left, right] = std::ranges::minmax(line, {}, &Cell::col);
  if (left.col == right.col) return fmt::format(" with a line up column {}", left.col + 1);
  const bool straight = std::cmp_equal(right.col - left.col + 1, line.size());
  const char* const kind = !straight ? "lines" : left.row == right.row ? "a row" : "a diagonal";
  return fmt::format(" with {} across columns {} to {}", kind, left.col + 1, right.col + 1);
}

std::string_view how_abandoned(EndCause cause) {
  switch (cause) {
    case EndCause::no_move: return "did not move in time";
    case EndCause::no_show: return "did not come to the game";
    case EndCause::removed: return "was removed from the tournament";
    case EndCause::by_operator: return "was removed by the server's operator";
    default: return "abandoned the game";
  }
}

std::string_view void_text(Ending ending) {
  switch (ending.cause) {
    case EndCause::no_move: return "The game was aborted: a first move was not made in time.";
    case EndCause::no_show: return "The game is void: neither player came to it.";
    case EndCause::stopped: return "The game is void: its tournament was stopped.";
    case EndCause::removed:
      return "The game is void: both players were removed from the tournament.";
    case EndCause::by_operator: return "The game is void: the server's operator ended it.";
    default: break;
  }
  if (ending.reason == Reason::abandoned) return "The game is void: both players left.";
  return ending.cause == EndCause::left
             ? "The game was aborted: a player left before their first move."
             : "The game was aborted, and counts for nobody.";
}

std::string cause_of_win(const Game& game, Ending ending, const std::string& loser) {
  switch (ending.reason) {
    case Reason::line: {
      if (game.rules().gravity()) return dropped_line_text(game.winning_cells());
      std::string cells = " with";
      for (const Cell cell : game.winning_cells()) {
        cells += ' ';
        cells += cell_name(cell, game.rules());
      }
      return cells;
    }
    case Reason::resign: return fmt::format(": {} resigned", loser);
    case Reason::timeout: return fmt::format(": {} ran out of time", loser);
    case Reason::abandoned: return fmt::format(": {} {}", loser, how_abandoned(ending.cause));
    case Reason::illegal:
      if (game.over()) {
        const Cell foul = game.moves().back();
        const Game before = game.up_to(game.plies() - 1);
        return ": " + explain(*before.check(foul), foul, before);
      }
      return fmt::format(": {} made an illegal move", loser);
    case Reason::crash: return fmt::format(": {} crashed", loser);
    case Reason::unknown: return "";
    default: return fmt::format(": {} forfeited", loser);
  }
}

}  // namespace

std::string PastGame::name(Side side) const {
  return players[side].empty() ? std::string(1, mark_of(side)) : players[side];
}

std::string PastGame::placer_name(int ply) const {
  const Side placer = game.placer(ply - 1);
  return name(players[placer].empty() ? side_after(ply - 1) : placer);
}

Parsed<PastGame> past_game(const v1::Game& snapshot) {
  return wire::replay(snapshot).map([&snapshot](const Game& game) {
    return PastGame{game,
                    {snapshot.a().player().name(), snapshot.b().player().name()},
                    wire::read(snapshot.ending()),
                    wire::set_plies(snapshot),
                    snapshot.id()};
  });
}

std::string chose_text(const std::string& name, const OpeningChoice& choice, int plies,
                       const Ruleset& rules) {
  const auto does = [&name](std::string_view verb) {
    return name.empty() ? fmt::format("You {} ", verb) : fmt::format("{} {}s ", name, verb);
  };
  switch (choice.kind) {
    case ChoiceKind::swap: return does("take") + mark_of(other(side_after(plies)));
    case ChoiceKind::count:
      return does("ask") +
             fmt::format("for {} offer{}", choice.count, choice.count == 1 ? "" : "s");
    case ChoiceKind::offer: return does("offer") + cell_name(choice.cell, rules);
    case ChoiceKind::two:
    case ChoiceKind::stay: break;
  }
  return does("add") + "two stones";
}

std::string choices_after(const PastGame& past, int ply) {
  const Ruleset& rules = past.game.rules();
  std::string text;
  int stones = 0;
  for (const auto& [act, by, step] : past.game.history()) {
    const auto* const choice = std::get_if<OpeningChoice>(&act);
    if (choice == nullptr) ++stones;
    if (choice == nullptr || stones != ply) continue;
    if (choice->kind == ChoiceKind::offer && choice->cell != past.game.offers().front()) {
      text.insert(text.size() - 1, ", " + cell_name(choice->cell, rules));
    } else {
      const std::string name = past.players[by].empty() ? "The chooser" : past.players[by];
      text += " " + chose_text(name, *choice, ply, rules) + ".";
    }
  }
  return text;
}

std::string note_text(const PastGame& past, int ply) {
  const auto note = std::ranges::find(past.notes, ply, &Note::ply);
  if (note == past.notes.end()) return "";
  if (!note->score) return note->comment;
  return fmt::format("Score {:.10g}.{}{}", *note->score, note->comment.empty() ? "" : " ",
                     note->comment);
}

std::string ending_text(const PastGame& past) {
  // The board has the last word over a file.
  const auto ending = past.game.over() ? past.game.ending() : past.ending;
  if (!ending || (ending->reason == Reason::line && !past.game.over())) {
    return "The game is unfinished.";
  }
  const auto [result, reason, cause] = *ending;
  if (result == Result::unknown) return "The game is over.";
  if (result == Result::voided) return std::string(void_text(*ending));
  if (result == Result::draw) {
    if (reason == Reason::unknown) return "Draw.";
    if (reason != Reason::full) return "Draw, by agreement.";
    return cause == EndCause::no_legal_move ? "Draw: X has no legal cell."
                                            : "Draw: the board is full.";
  }
  const Side winner = result == Result::a_wins ? Side::a : Side::b;
  return fmt::format("{} wins{}.", past.name(winner),
                     cause_of_win(past.game, *ending, past.name(other(winner))));
}

Parsed<Game> still_open(const Game& game) {
  if (!game.over()) return game;
  std::string ending = ending_text({game});
  ending.pop_back();
  return failure("the game is over: " + ending);
}

std::string move_text(Cell cell, const Ruleset& rules) {
  return (rules.gravity() ? "column " : "") + move_name(cell, rules);
}

std::string alternatives_text(const std::vector<Cell>& cells, const Ruleset& rules) {
  constexpr std::size_t most_named = 7;
  std::string text = rules.gravity() ? "column " : "";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i + 1 == most_named && cells.size() > most_named) {
      return fmt::format("{} or {} others", text, cells.size() - i);
    }
    if (i > 0) text += i + 1 == cells.size() ? " or " : ", ";
    text += move_name(cells[i], rules);
  }
  return text;
}

}  // namespace inarow
