#include "client/match/match_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <map>
#include <sstream>

#include "common/identity/home.hpp"
#include "common/text/json.hpp"
#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

void append_to(const std::filesystem::path& file, std::string_view text) {
  create_directories(file.parent_path());
  if (std::ofstream(file, std::ios::app) << text << std::flush) return;
  throw cannot_write(file, errno);
}

std::string text_in(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

}  // namespace

std::runtime_error cannot_write(const std::filesystem::path& file, int error) {
  const bool is_full = error == ENOSPC || error == EDQUOT;
  return std::runtime_error(fmt::format("cannot write {}: {}. {} and run the same command again",
                                        file.string(),
                                        ascii_lower(std::generic_category().message(error)),
                                        is_full ? "Free some space" : "Put that right"));
}

void publish_in_match(const std::filesystem::path& file, const std::string& text) {
  if (const auto error = publish_file(file, text, Existing::replace))
    throw cannot_write(file, error.value());
}

std::filesystem::path MatchFiles::keep(const std::string& name, const bot::Forfeit& forfeit) const {
  std::filesystem::path file = forfeits_file(name);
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

void MatchFiles::keep(const EntryNotes& notes) const {
  const std::filesystem::path file = folder_ / "entries.json";
  if (notes.originals.empty() && notes.obstacles.empty() && !exists(file)) return;
  publish_in_match(file, json_line(nlohmann::json{{"originals", notes.originals},
                                                  {"commands", notes.commands},
                                                  {"obstacles", notes.obstacles}}));
}

EntryNotes MatchFiles::entry_notes() const {
  const auto read = nlohmann::json::parse(text_in(folder_ / "entries.json"), nullptr, false);
  if (!read.is_object()) return {};
  const std::map<std::string, std::string> none;
  return {read.value("originals", none), read.value("commands", none),
          read.value("obstacles", none)};
}

void MatchFiles::take_from(const std::filesystem::path& part, const std::string& label) const {
  EntryNotes notes = entry_notes();
  EntryNotes more = MatchFiles(part).entry_notes();
  notes.originals.merge(more.originals);
  notes.commands.merge(more.commands);
  notes.obstacles.merge(more.obstacles);
  if (notes != entry_notes()) keep(notes);
  if (is_directory(part / "transcripts")) {
    using enum std::filesystem::copy_options;
    create_directories(folder_ / "transcripts");
    copy(part / "transcripts", folder_ / "transcripts" / label,
         recursive | overwrite_existing | skip_symlinks);
  }
  for (const char* name : {"forfeits", "stderr", "notes"}) {
    if (!is_directory(part / name)) continue;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(part / name)) {
      if (!is_regular_file(entry.symlink_status())) continue;
      const std::filesystem::path file = folder_ / entry.path().lexically_relative(part);
      const std::string text = text_in(entry.path());
      if (text_in(file).find(text) == std::string::npos) append_to(file, text);
    }
  }
}

std::string MatchFiles::first_forfeits_of(const std::string& name) const {
  int room = 3;
  std::string text;
  std::ifstream file(forfeits_file(name));
  for (std::string line; std::getline(file, line); text += "\n" + line) {
    if (line.empty() && --room == 0 && file.peek() != EOF)
      return text + "\n\nThe other forfeits are left out.\n";
  }
  return text;
}

std::vector<Note> MatchFiles::notes_of(const GameId& game, int plies) const {
  // After a kill a move may have been asked for twice, and the last answer may have come too late.
  std::map<int, Note> by_ply;
  std::ifstream file(notes_file(game));
  for (std::string line; std::getline(file, line);) {
    // A power cut can leave a line unfinished, and the next note then follows on from it.
    line.erase(0, line.rfind(R"({"ply":)"));
    const Note note = read_note(nlohmann::ordered_json::parse(line, nullptr, false));
    if (note.ply >= 1 && note.ply <= plies) by_ply[note.ply] = note;
  }
  std::vector<Note> notes;
  notes.reserve(by_ply.size());
  // All must fit in one line of a game file, and in one message of the protocol.
  constexpr int most_characters = 170'000;
  for (const auto& [ply, note] : by_ply)
    notes.push_back({ply, note.score, printable(note.comment, most_characters / plies)});
  return notes;
}

}  // namespace inarow::client
