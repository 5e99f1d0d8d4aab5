#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "server/store/data_folder.hpp"
#include "server/store/store.hpp"

/// The data folders of the servers that the client embeds. Each running client has one to itself,
/// so there are as many as have ever been needed at once.
namespace inarow::client {

struct LocalFolder {
  server::DataFolder lock;
  std::unique_ptr<server::Store> store;
};

/// It brings those of an earlier version up to date.
std::vector<std::filesystem::path> local_databases();

/// Whether it can still be accepted. An expired one stays stored until its server next runs.
bool is_open(const server::InvitationRow& invitation);

/// Its games in play, and the last ones of its series that can go on.
std::vector<server::GameHeader> unfinished_games(const server::Recovered& recovered);

/// Looks into each folder of that `kind` that is not in use.
void for_each_free_folder(std::string_view kind, const std::function<void(LocalFolder&)>& visit);

/// That of `inarow web`, which is always the same, so that a browser finds its name and games
/// there.
LocalFolder web_folder();

/// A copy of the match in `out` as it stands, in which no game goes on.
LocalFolder copy_of_match(const std::filesystem::path& out);

/// The free folder of that `kind` with the latest unfinished business that is `wanted`.
std::optional<LocalFolder> resume_folder(
    std::string_view kind, const std::function<bool(const server::Recovered&)>& wanted);

/// A folder of that `kind` with nothing unfinished in it. A few unfinished games are left for
/// resuming; beyond that, the oldest is called off.
LocalFolder fresh_folder(std::string_view kind);

}  // namespace inarow::client
