#include "client/hosting/folders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/identity/home.hpp"
#include "common/time/instant.hpp"
#include "server/model/limits.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::client {
namespace {

using server::DataFolder;

constexpr int unfinished_kept = 4;

std::filesystem::path root() { return user_folder() / "games"; }

std::filesystem::path path_of(std::string_view kind, int number) {
  return root() / fmt::format("{}-{}", kind, number);
}

std::optional<LocalFolder> open(const std::filesystem::path& path) {
  try {
    auto lock = DataFolder::lock(path);
    if (!lock) return std::nullopt;
    auto store = std::make_unique<server::Store>(DataFolder::database_in(path));
    return LocalFolder{std::move(*lock), std::move(store)};
  } catch (const server::UnusableFolder& error) {
    throw std::runtime_error(std::string(error.what()) +
                             ". Set INAROW_HOME to a folder you can write to");
  }
}

/// When its unfinished game began; an open invitation counts as older than any game.
std::int64_t age_mark(const LocalFolder& folder) {
  const auto games = unfinished_games(folder.store->recovered());
  return games.empty() ? 0 : games.back().started_unix_ms;
}

void call_off_everything(LocalFolder& folder) {
  const auto database = DataFolder::database_in(folder.lock.path());
  folder.store.reset();
  server::call_off_everything(database);
  folder.store = std::make_unique<server::Store>(database);
}

}  // namespace

std::vector<std::filesystem::path> local_databases() {
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(root(), error)) {
    const auto path = DataFolder::database_in(entry.path());
    if (!std::filesystem::is_regular_file(path)) continue;
    if (server::is_outdated(path) && !open(entry.path())) {
      throw std::runtime_error(entry.path().string() +
                               " is in use by an earlier version of inarow. Close that first");
    }
    paths.push_back(path);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw std::runtime_error(fmt::format("cannot read {}: {}. Check INAROW_HOME", root().string(),
                                         ascii_lower(error.message())));
  }
  std::ranges::sort(paths);
  return paths;
}

bool is_open(const server::InvitationRow& invitation) {
  return invitation.expires_unix_ms > unix_ms_now();
}

std::vector<server::GameHeader> unfinished_games(const server::Recovered& recovered) {
  std::vector<server::GameHeader> games;
  for (const server::FinishedGameRow& last : recovered.between_games) {
    const bool kept = Millis{unix_ms_now() - last.ended_unix_ms} < server::Limits().invitation_time;
    if (kept && last.series_goes_on()) games.push_back(last.game.header);
  }
  for (const server::GameRow& game : recovered.games) games.push_back(game.header);
  return games;
}

void for_each_free_folder(std::string_view kind, const std::function<void(LocalFolder&)>& visit) {
  std::error_code absent;
  for (int number = 1; std::filesystem::exists(path_of(kind, number), absent); ++number) {
    if (auto folder = open(path_of(kind, number))) visit(*folder);
  }
}

LocalFolder web_folder() {
  if (auto folder = open(user_folder() / "web")) return std::move(*folder);
  throw std::runtime_error("inarow web is running already. Open the link that it printed");
}

LocalFolder copy_of_match(const std::filesystem::path& out) {
  const std::filesystem::path original = DataFolder::database_in(out);
  if (!is_regular_file(original) || !is_regular_file(out / "settings.txt")) {
    throw std::runtime_error(out.string() + " holds no match. Give the --out of an inarow match");
  }
  for (int number = 1;; ++number) {
    auto lock = DataFolder::lock(user_folder() / "shown" / std::to_string(number));
    if (!lock) continue;
    const std::filesystem::path copy = DataFolder::database_in(lock->path());
    for (const char* suffix : {"-wal", "-shm", ""}) std::filesystem::remove(copy.string() + suffix);
    server::copy_database(original, copy, [] {});
    server::freeze(copy);
    return {std::move(*lock), std::make_unique<server::Store>(copy)};
  }
}

std::optional<LocalFolder> resume_folder(
    std::string_view kind, const std::function<bool(const server::Recovered&)>& wanted) {
  std::optional<LocalFolder> latest;
  for_each_free_folder(kind, [&](LocalFolder& folder) {
    if (wanted(folder.store->recovered()) && (!latest || age_mark(folder) > age_mark(*latest))) {
      latest.emplace(std::move(folder));
    }
  });
  return latest;
}

LocalFolder fresh_folder(std::string_view kind) {
  std::optional<LocalFolder> oldest;
  for (int number = 1, unfinished = 0; unfinished <= unfinished_kept; ++number) {
    auto folder = open(path_of(kind, number));
    if (!folder) continue;
    const server::Recovered& recovered = folder->store->recovered();
    if (unfinished_games(recovered).empty() &&
        std::ranges::none_of(recovered.invitations, is_open)) {
      if (!recovered.invitations.empty() || !recovered.challenges.empty() ||
          !recovered.rematches.empty())
        call_off_everything(*folder);
      return std::move(*folder);
    }
    ++unfinished;
    if (!oldest || age_mark(*folder) < age_mark(*oldest)) oldest.emplace(std::move(*folder));
  }
  call_off_everything(*oldest);
  return std::move(*oldest);
}

}  // namespace inarow::client
