#include "common/record/written_game.hpp"

#include <fmt/format.h>

#include "common/record/limits.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// Whether the game, which is over, would have gone on if only exactly five won.
bool ended_by_overline(const Game& game) {
  const Ruleset& rules = game.rules();
  Game exact(Ruleset::make(rules.width(), rules.height(), gomoku_k, false, true).value());
  for (const Cell cell : game.moves()) {
    if (!exact.play(cell)) return false;
  }
  return !exact.over();
}

}  // namespace

Read<void> play_written(Game& game, const WrittenMove& move) {
  const int ply = game.plies() + 1;
  if (!move.cell) return error_at(move.line, fmt::format("move {}: {}", ply, move.cell.error()));
  const auto played = game.play(*move.cell);
  if (played) return {};
  constexpr std::size_t longest_spelling = 40;
  std::string message = fmt::format("move {} ({}): {}", ply, printable(move.text, longest_spelling),
                                    to_string(played.error()));
  // The likeliest cause is a forgotten --game.
  if (played.error() == IllegalMove::off_board) message += " of " + game.rules().name();
  return error_at(move.line, std::move(message));
}

void WrittenGomoku::add(WrittenMove move) {
  // One too many is enough for the game to be refused.
  if (moves.size() <= Ruleset::max_cells) moves.push_back(std::move(move));
}

Read<ReadGame> WrittenGomoku::replay(const Ruleset& assumed) const {
  const auto rules = Ruleset::make(width, height, gomoku_k, false, exact.value_or(assumed.exact()));
  if (!rules) return error_at(line, rules.error());
  Game game(*rules);
  for (const WrittenMove& move : moves) {
    auto played = play_written(game, move);
    if (played) continue;
    if (!exact && game.over() && ended_by_overline(game)) {
      played.error().message += "; if six in a row did not win, use --game gomoku-exact";
    }
    return tl::unexpected(std::move(played.error()));
  }
  return ReadGame{std::move(game), line, players};
}

std::string lacking_rules(std::string_view name) {
  return fmt::format("the game was played under {} rules, which inarow does not have", name);
}

std::string player_name(std::string_view text) {
  return printable(trimmed(text), file_limits::name_length);
}

}  // namespace inarow
