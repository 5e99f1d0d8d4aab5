#pragma once

#include <filesystem>
#include <functional>

#include "server/store/store.hpp"

/// What the owner of a database does to it from outside a server. All but `is_outdated` and
/// `copy_database` need the lock on its DataFolder.
namespace inarow::server {

/// Whether it is an earlier version's, which only a Store can read, by migrating it.
bool is_outdated(const std::filesystem::path& database);

/// Voids its games in play, and drops its invitations.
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
  /// They are the database's first players, in this order.
  std::vector<Entrant> entrants;
};

/// Stores it, and returns its code. If it is there already, only the tokens and the settings that
/// change no result are taken.
std::string set_up(const std::filesystem::path& database, const OwnTournament& tournament,
                   Store::Durability durability);

/// Copies one moment of a database, which may be in use, to a new file for its owner alone, and
/// checks the copy. `between_steps` may throw, to give up.
void copy_database(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::function<void()>& between_steps);

}  // namespace inarow::server
