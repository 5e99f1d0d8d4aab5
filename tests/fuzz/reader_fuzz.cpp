// Feeds arbitrary bytes to every reader of game files. Beyond not crashing, whatever comes out must
// be safe to print, and each game that is accepted must survive being written and read again.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <utility>

#include "common/record/collection.hpp"
#include "common/record/reader.hpp"
#include "common/record/record.hpp"
#include "common/record/sgf_writer.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void require_printable(const std::string& text) { require(printable(text) == text); }

void require_reads_as(const std::string& text, const Game& game) {
  std::istringstream stream(text);
  GameReader reader(stream, {});
  const auto read = reader.next();
  require(read && *read && !reader.next());
  require(read->value().game.rules() == game.rules());
  require(read->value().game.moves() == game.moves());
}

void check_game(const ReadGame& read) {
  require_printable(read.players.a);
  require_printable(read.players.b);
  const Record record{
      .rules = read.game.rules(), .players = read.players, .moves = read.game.moves()};
  require_reads_as(to_json_line(record), read.game);
  if (const auto sgf = to_sgf(record)) require_reads_as(*sgf, read.game);
  GameCollection collection;
  collection.add(read);
  const auto packed = collection.game(1);
  require(packed && packed->game.moves() == read.game.moves() &&
          packed->game.chosen() == read.game.chosen());
  require(collection.explore(read.game, {}).tally.games == 1);
  const auto tree = Variations::of(read);
  if (!tree) return require_printable(tree.error().message);
  for (Variations::Node node = 0; node < tree->size(); ++node) {
    for (const CellMark& mark : tree->annotation(node).marks)
      require(tree->rules().contains(mark.cell));
  }
  const std::string saved = to_sgf(*tree);
  std::istringstream stream(saved);
  const auto again = GameReader(stream, {}).next();
  require(again && *again);
  const auto same = Variations::of(again->value());
  require(same && same->rules() == tree->rules() && same->size() == tree->size());
  const auto main_line = [](const Variations& of) {
    return of.game_at(of.end_of(Variations::empty_board)).moves();
  };
  require(main_line(*same) == main_line(*tree));
}

void check_text(const std::string& text, const Ruleset& rules) {
  std::istringstream stream(text);
  GameReader reader(stream, rules);
  std::size_t answers = 0;
  while (const auto read = reader.next()) {
    // Each answer uses up some input, so reading ends.
    require(++answers <= text.size());
    if (*read) {
      check_game(read->value());
    } else {
      require(read->error().line >= 1);
      require_printable(read->error().message);
    }
  }
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using inarow::Ruleset;
  // The length picks the rules, which leaves every input a game file as it stands.
  const auto preset = Ruleset::preset_names[size % Ruleset::preset_names.size()];
  const Ruleset rules = Ruleset::parse(preset).value();
  const std::string text(data, data + size);
  inarow::check_text(text, rules);
  // Chance would seldom get past the start of these formats.
  constexpr std::array<std::pair<const char*, const char*>, 6> frames{
      {{"\xFFRenLib\xFF............", ""},
       {"(;GM[4]SZ[15]CA[Shift_JIS]", ")"},
       {"(;GM[1]SZ[15]RU[renju]AB[hh]AW[", "])"},
       {R"(<database><games><game rule="1"><move>)", "</move></game></games></database>"},
       {R"({"configuration":{"columns":7,"rows":6,"inarow":4},"steps":[[{"status":"ACTIVE"}],)",
        "]}"},
       {"https://solver.example/?pos=", ""}}};
  for (const auto& [start, end] : frames) inarow::check_text(start + text + end, rules);
  return 0;
}
