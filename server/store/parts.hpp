#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/model/rows.hpp"

/// Joins the parts of an `inarow match`, each of which has a database of its own.
namespace inarow::server {

/// One moment of a part, or of the whole.
struct PlayedEvent {
  StoredTournament stored;
  /// By entrant.
  std::vector<Name> names;
};

/// Nothing if the database has no such tournament yet. A match may be playing in it.
std::optional<PlayedEvent> read_event(const std::filesystem::path& database, const std::string& id);

/// The numbers of those of `count` parts that have games which the whole event still lacks.
std::vector<int> missing_parts(const StoredTournament& whole, int count);

/// The finished games of some parts of one event.
class Parts {
 public:
  /// Takes in those of its games whose slots are new, and returns how many they are. `event` is
  /// what `read_event` gave for `database`.
  int add(const std::filesystem::path& database, PlayedEvent event);

  /// Commits those that the whole event in `database` lacks, and sets that up if need be. The
  /// caller has the lock on its DataFolder. Returns how many an SPRT has left out.
  int add_to(const std::filesystem::path& database) const;

 private:
  /// The whole, as it is before any game. Its players are numbered from 1, as are those of
  /// `games_`.
  std::optional<PlayedEvent> outline_;
  /// By slot.
  std::map<int, FinishedGameRow> games_;
};

}  // namespace inarow::server
