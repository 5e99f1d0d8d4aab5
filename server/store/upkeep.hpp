#pragma once

#include <filesystem>
#include <functional>

#include "server/store/store.hpp"

/// What the owner of a database does to it from outside a server. All but `is_outdated`,
/// `sync_database` and `copy_database` need the lock on its DataFolder.
namespace inarow::server {

/// Whether it is an earlier version's, which only a Store can read, by migrating it.
bool is_outdated(const std::filesystem::path& database);

/// Voids its games in play, and drops its invitations, challenges and offers of a rematch.
void call_off_everything(const std::filesystem::path& database);

/// A tournament that is set up by the owner of the server, and runs from the server's start.
struct OwnTournament {
  struct Entrant {
    Name name;
    /// Without one, the name is set aside for whoever first enters with it.
    std::optional<std::string> token;
  };

  std::string id;
  v1::TournamentSettings plan;
  std::vector<Entrant> entrants;
};

/// Stores it, and returns its code. If it is there already, only the tokens, the settings that
/// change no result, and any more entrants or games are taken. A Swiss must have none of those.
std::string set_up(const std::filesystem::path& database, const OwnTournament& tournament,
                   Store::Durability durability);

/// Makes all that has been committed survive a power cut, whatever its Durability was.
void sync_database(const std::filesystem::path& database);

/// Drops the games in play and stops the tournaments, so that a server changes no result.
void freeze(const std::filesystem::path& database);

/// Copies one moment of a database, which may be in use, to a new file for its owner alone, and
/// checks the copy. `between_steps` may throw, to give up.
void copy_database(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::function<void()>& between_steps);

}  // namespace inarow::server
