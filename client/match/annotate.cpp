#include "client/match/annotate.hpp"

#include <fstream>
#include <string>
#include <string_view>

#include "client/match/match_files.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

void add_notes(v1::Game& game, const std::filesystem::path& folder) {
  for (const Note& note : MatchFiles(folder).notes_of(game.id(), game.moves_size())) {
    v1::Game::MoveNote& added = *game.add_notes();
    added.set_ply(static_cast<std::uint32_t>(note.ply));
    if (note.score) added.set_score(*note.score);
    added.set_comment(note.comment);
  }
}

// It reads what `bot::describe` wrote. A program's own lines are indented there, so none can pass
// for a heading. After a kill a game may be there twice, and the later entry stands.
void add_fault(v1::Game& game, const std::filesystem::path& folder) {
  const auto ending = wire::read(game.ending());
  if (!ending || !is_forfeit(ending->reason) || ending->result == Result::voided) return;
  const v1::Seat& loser = ending->result == Result::a_wins ? game.b() : game.a();
  std::ifstream file(MatchFiles(folder).forfeits_file(loser.player().name()));
  const std::string heading = "forfeit of game " + game.id() + " (";
  constexpr std::string_view before_cause = "): ";
  constexpr std::string_view indent = "    ";
  bool in_entry = false;
  bool in_errors = false;
  for (std::string line; std::getline(file, line);) {
    line = printable(line, line.size());
    if (!line.starts_with(' ')) {
      const std::size_t cause = line.find(before_cause);
      in_entry = line.starts_with(heading) && cause != std::string::npos;
      in_errors = false;
      if (!in_entry) continue;
      game.clear_fault();
      game.mutable_fault()->set_cause(line.substr(cause + before_cause.size()));
    } else if (!line.starts_with(indent)) {
      in_errors = in_entry && line.ends_with("standard error:");
    } else if (in_errors) {
      *game.mutable_fault()->mutable_errors() += line.substr(indent.size()) + '\n';
    }
  }
}

}  // namespace inarow::client
