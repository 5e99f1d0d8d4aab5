#include "client/match/match_files.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

#include "common/text/json.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

void append_to(const std::filesystem::path& file, std::string_view text) {
  create_directories(file.parent_path());
  if (std::ofstream(file, std::ios::app) << text << std::flush) return;
  throw std::runtime_error(fmt::format(
      "cannot write {}. Free some space and run the same command again", file.string()));
}

}  // namespace

std::filesystem::path MatchFiles::keep(const std::string& name, const bot::Forfeit& forfeit) const {
  std::filesystem::path file = folder_ / "forfeits" / (name + ".txt");
  append_to(file, fmt::format("{}\n\n", trimmed(bot::describe(forfeit))));
  return file;
}

// Somebody will print the file on a terminal.
void MatchFiles::keep_errors(const std::string& name, const GameId& game,
                             std::string_view errors) const {
  std::string text;
  while (!errors.empty()) {
    const std::string_view line = errors.substr(0, errors.find('\n'));
    errors.remove_prefix(std::min(line.size() + 1, errors.size()));
    text += printable(line, line.size()) + '\n';
  }
  append_to(folder_ / "stderr" / name / (game + ".txt"), text);
}

void MatchFiles::keep(const GameId& game, const Note& note) const {
  append_to(notes_file(game), json_line(write_note(note)) + '\n');
}

std::vector<Note> MatchFiles::notes_of(const GameId& game, int plies) const {
  // After a kill a move may have been asked for twice, and the last answer may have come too late.
  std::map<int, Note> by_ply;
  std::ifstream file(notes_file(game));
  for (std::string line; std::getline(file, line);) {
    const Note note = read_note(nlohmann::ordered_json::parse(line, nullptr, false));
    if (note.ply >= 1 && note.ply <= plies) by_ply[note.ply] = note;
  }
  std::vector<Note> notes;
  notes.reserve(by_ply.size());
  for (auto& [ply, note] : by_ply) notes.push_back(std::move(note));
  return notes;
}

}  // namespace inarow::client
