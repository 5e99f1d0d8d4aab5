// Feeds arbitrary bytes to every reader of game files. Beyond not crashing, whatever comes out must
// be safe to print, and each game that is accepted must survive being written and read again.

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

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
  const auto tree = Variations::of(read);
  if (!tree) return require_printable(tree.error().message);
  require_reads_as(to_sgf(*tree), tree->game_at(tree->end_of(Variations::empty_board)));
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
  inarow::check_text(std::string(data, data + size), Ruleset::parse(preset).value());
  return 0;
}
