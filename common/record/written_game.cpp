#include "common/record/written_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/record/limits.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/opening_text.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// Whether the game, which is over, would have gone on if only exactly five won.
bool ended_by_overline(const Game& game) {
  const Ruleset& rules = game.rules();
  Game exact(Ruleset::make(rules.width(), rules.height(), gomoku_k, {Rule::exact}).value());
  for (const Cell cell : game.moves()) {
    if (!exact.play(cell)) return false;
  }
  return !exact.over();
}

}  // namespace

std::optional<Variant> variant_named_in(const std::string& text, const Ruleset& assumed) {
  const auto says = [&text](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
  };
  if (says({"renju", "yamaguchi", "soosyrv", "taraguchi"}) || text == "rif")
    return Variant{Rule::renju};
  // Whether six win under Caro differs from one league to another.
  if (says({"caro"}))
    return Variant{Rule::caro}.with(Rule::exact, !assumed.caro() || assumed.exact());
  if (says({"freestyle", "free-style", "free style"})) return Variant{};
  if (says({"standard", "exact"})) return Variant{Rule::exact};
  return std::nullopt;
}

Read<void> play_written(Game& game, const WrittenMove& move) {
  const int ply = game.plies() + 1;
  if (!move.cell)
    return error_at(
        move.line, fmt::format("move {}: {}", ply, move.cell.error()),
        {move.is_out_of_turn ? ReadFault::out_of_turn : ReadFault::unreadable, move.text, ply});
  const auto played = game.play_as_recorded(*move.cell);
  if (played) return {};
  constexpr std::size_t longest_spelling = 40;
  std::string message = fmt::format("move {} ({}): {}", ply, printable(move.text, longest_spelling),
                                    cause_text(played.error(), *move.cell, game));
  ReadFault fault{.text = move.text, .ply = ply, .illegal = played.error()};
  if (const auto ending = game.ending(); ending && ending->reason == Reason::illegal) {
    message += fmt::format(", since move {} was forbidden", ply - 1);
    fault = {ReadFault::after_foul, move.text, ply};
  }
  // The likeliest cause is a forgotten --game.
  if (played.error() == IllegalMove::off_board) message += " of " + game.rules().name();
  return error_at(move.line, std::move(message), std::move(fault));
}

void WrittenGomoku::add(WrittenMove move) {
  // One too many is enough for the game to be refused.
  if (moves.size() <= Ruleset::max_cells) moves.push_back(std::move(move));
}

Read<Ruleset> WrittenGomoku::rules_given(const Ruleset& assumed) const {
  if (named_rules) return *named_rules;
  const Variant usual = assumed.variant().with(Rule::gravity, false);
  const Variant settled = variant.value_or(usual).with_opening(opening ? opening : usual.opening());
  const auto rules = Ruleset::make(width, height, gomoku_k, settled);
  if (rules) return *rules;
  return error_at(line, rules.error(),
                  {ReadFault::unsupported, fmt::format("{}x{}", width, height)});
}

Read<ReadGame> WrittenGomoku::replay(const Ruleset& assumed) const {
  const auto rules = rules_given(assumed);
  if (!rules) return tl::unexpected(rules.error());
  Game game(*rules);
  for (const WrittenMove& move : moves) {
    auto played = play_written(game, move);
    if (played) continue;
    if (!named_rules && !variant && rules->variant().without_opening() == Variant{} &&
        game.over() && ended_by_overline(game)) {
      played.error().message += "; if six in a row did not win, use --game gomoku-exact";
    }
    return tl::unexpected(std::move(played.error()));
  }
  ReadGame read{std::move(game), line, players, std::nullopt, set_plies};
  read.names_rules = named_rules || variant;
  const auto choices = choices_in(chosen, *rules);
  if (!choices) return error_at(line, in_quotes(trimmed(chosen)) + " are not an opening's choices");
  return add_chosen(read, *choices).map([&read] { return std::move(read); });
}

Read<void> add_chosen(ReadGame& read, std::span<const OpeningChoice> chosen) {
  if (chosen.empty()) return {};
  auto game = read.game.with_chosen(chosen);
  if (!game) {
    return error_at(read.line, "the opening's choices do not fit " + read.game.rules().name());
  }
  read.game = std::move(*game);
  return {};
}

void add_result(ReadGame& read, Result result, Reason reason) {
  const auto on_the_board = read.game.ending();
  read.ending =
      on_the_board && on_the_board->result == result ? *on_the_board : Ending{result, reason};
}

std::vector<int> numbers_of(std::string_view text, std::string_view between) {
  std::vector<int> numbers;
  text = text.substr(0, std::min(text.find('#'), text.find("//")));
  for (std::size_t start = text.find_first_not_of(between); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(between, start);
    const auto number = to_int(text.substr(start, end - start));
    if (!number) return {};
    numbers.push_back(*number);
    start = text.find_first_not_of(between, end);
  }
  return numbers;
}

std::string player_name(std::string_view text) {
  return printable(trimmed(text), file_limits::name_length);
}

}  // namespace inarow
