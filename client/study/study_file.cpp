#include "client/study/study_file.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

#include "common/rules/notation.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

void StudyFile::set_filter(std::string_view words) {
  using Filter = GameCollection::Filter;
  std::string rest = ' ' + ascii_lower(trimmed(words));
  const auto take_end = [&rest](std::string_view end) {
    if (!rest.ends_with(end)) return false;
    rest.erase(rest.size() - end.size());
    return true;
  };
  if (rest == " all") rest.clear();
  filter_words = rest.empty() ? "" : printable(trimmed(words));
  filter = {};
  if (take_end(" won")) filter.outcome = Filter::won;
  if (take_end(" lost")) filter.outcome = Filter::lost;
  if (take_end(" drew")) filter.outcome = Filter::draw;
  if (take_end(" as x") || take_end(" as black")) filter.side = Side::a;
  if (take_end(" as o") || take_end(" as white")) filter.side = Side::b;
  filter.player = rest;
}

Parsed<void> StudyFile::assume(std::string_view rules, int number) {
  return Ruleset::parse(trimmed(rules)).and_then([&](const Ruleset& assumed) -> Parsed<void> {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
      return failure("the file cannot be read again: start anew with --game");
    std::ifstream stream(path, std::ios::binary);
    GameCollection fresh(stream, assumed, std::filesystem::path(path).extension().string(),
                         encoding);
    if (const auto tree = fresh.variations(number); !tree) {
      const ReadError& fault =
          has_many() ? tree.error() : fresh.first_fault().value_or(tree.error());
      return failure(fmt::format("as {}, {}", assumed.name(), fault_text(fault)));
    }
    games = std::move(fresh);
    return {};
  });
}

std::string StudyFile::count_text(int listed, bool of_a_position) const {
  std::string text = fmt::format("{} of {} games{}{}.", listed, games.size(),
                                 of_a_position ? " reached this position" : "",
                                 filter_words.empty() ? "" : ": " + filter_words);
  if (const auto& fault = games.first_fault(); fault && !of_a_position)
    text +=
        fmt::format(" {} more cannot be read, first {}.", games.unreadable(), fault_text(*fault));
  return text;
}

std::vector<std::string> game_table(const GameCollection::Page& page) {
  constexpr std::array results{"X won", "O won", "draw", "void", ""};
  constexpr int widest = 20;
  const auto cut = [](const std::string& text) { return std::string(clipped(text, widest)); };
  std::vector<std::vector<std::string>> rows{{">#", "X", "O", "Result", ">Moves", "Date", "Event"}};
  for (const GameCollection::Summary& game : page.games) {
    rows.push_back({std::to_string(game.number), cut(game.players.a), cut(game.players.b),
                    results.at(static_cast<std::size_t>(game.result)), std::to_string(game.plies),
                    cut(game.date), cut(game.event)});
  }
  return in_columns(std::move(rows));
}

std::string continuation_text(const GameCollection::Continuation& move, const Game& position) {
  const auto score = move.tally.score(position.to_move());
  return fmt::format(
      "{:<3} {:>6} game{}{}", move_name(move.cells.front(), position.rules()), move.tally.games,
      move.tally.games == 1 ? " " : "s",
      score ? fmt::format("  {} scores {:.0f}%", mark_of(position.to_move()), *score * 100) : "");
}

std::string fault_text(const ReadError& fault) {
  return fault.line > 0 ? fmt::format("line {}: {}", fault.line, fault.message) : fault.message;
}

}  // namespace inarow::client
