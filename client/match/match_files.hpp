#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "bot/play/forfeit.hpp"
#include "common/record/note.hpp"

namespace inarow::client {

/// `error` is a value of `errno`.
std::runtime_error cannot_write(const std::filesystem::path& file, int error);

/// Puts a file of a match on disk, whole or not at all.
void publish_in_match(const std::filesystem::path& file, const std::string& text);

/// What the games do not tell of the entrants, by their names.
struct EntryNotes {
  /// For a submission: the name of its file or folder, and the command that was found in it.
  std::map<std::string, std::string> originals;
  std::map<std::string, std::string> commands;
  /// Why one could not start.
  std::map<std::string, std::string> obstacles;

  bool operator==(const EntryNotes&) const = default;
};

/// What a match's folder keeps of its programs' own output, which the database does not have.
/// Each writer throws if it cannot write.
class MatchFiles {
 public:
  static constexpr std::array<const char*, 5> names{"forfeits", "stderr", "notes", "transcripts",
                                                    "entries.json"};

  explicit MatchFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Returns the file.
  std::filesystem::path keep(const std::string& name, const bot::Forfeit& forfeit) const;
  void keep_errors(const std::string& name, const GameId& game, std::string_view errors) const;
  void keep(const GameId& game, const Note& note) const;
  void keep(const EntryNotes& notes) const;

  /// Adds what the folder of a part of the same event keeps, unless it has that already.
  /// Its transcripts go into a subfolder called `label`.
  void take_from(const std::filesystem::path& part, const std::string& label) const;

  /// The start of what `keep` has written for that entrant, after a blank line, or nothing.
  std::string first_forfeits_of(const std::string& name) const;

  EntryNotes entry_notes() const;

  /// In order, and one for a move at most.
  std::vector<Note> notes_of(const GameId& game, int plies) const;
  std::filesystem::path forfeits_file(const std::string& name) const {
    return folder_ / "forfeits" / (name + ".txt");
  }

 private:
  std::filesystem::path notes_file(const GameId& game) const {
    return folder_ / "notes" / (game + ".jsonl");
  }

  std::filesystem::path folder_;
};

}  // namespace inarow::client
