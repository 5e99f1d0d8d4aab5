#include "client/match/match_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "client/match/match_results.hpp"
#include "common/identity/home.hpp"
#include "common/protocol/requests.hpp"
#include "server/store/archive.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::client {
namespace {

using server::DataFolder;

constexpr const char* settings_file = MatchSettings::file_name;
constexpr const char* port_file = "port";

std::vector<const char*> results() {
  std::vector<const char*> names{port_file};
  names.insert(names.end(), MatchResults::running_files.begin(), MatchResults::running_files.end());
  names.insert(names.end(), MatchResults::closing_files.begin(), MatchResults::closing_files.end());
  names.insert(names.end(), MatchFiles::names.begin(), MatchFiles::names.end());
  return names;
}

std::optional<DataFolder> try_lock(const std::filesystem::path& path) {
  try {
    return DataFolder::lock(path);
  } catch (const server::UnusableFolder& error) {
    throw std::runtime_error(std::string(error.what()) + ". Choose another with --out");
  }
}

}  // namespace

MatchFolder::MatchFolder(MatchSpec& spec) : spec_(spec), plan_(spec.plan) {
  // Openings from a file are part of what names the folder; random ones need the folder's seed.
  const bool from_file = !spec.arguments.openings_file.empty();
  if (from_file) add_openings(plan_, spec.arguments, 0);
  seed_ = spec.arguments.seed.value_or(0);
  choose_folder();
  examine();
  settings_text_ = wanted().text();
  // An event that goes on as it was has them already.
  const bool has_openings = (over_ || !stored_.tournaments.empty()) && !spec.extend;
  if (!from_file && !has_openings) add_openings(plan_, spec.arguments, seed_);
}

DataFolder MatchFolder::lock(const std::filesystem::path& path) {
  if (auto lock = try_lock(path)) return std::move(*lock);
  throw std::runtime_error(fmt::format(
      "{} is in use by another match or server. Choose another with --out", path.string()));
}

void MatchFolder::choose_folder() {
  if (!spec_.out.empty()) {
    path_ = spec_.out;
    lock_.emplace(lock(path_));
    return;
  }
  const auto take = [this](std::filesystem::path path) {
    path_ = std::move(path);
    if (auto lock = try_lock(path_)) lock_.emplace(std::move(*lock));
    return lock_.has_value();
  };
  const std::string command = std::filesystem::current_path().string() + wanted().identity();
  const std::filesystem::path stem = user_folder() / "matches" / digest_of(command);
  for (int number = 1; !take(fmt::format("{}-{}", stem.string(), number));) ++number;
}

void MatchFolder::examine() {
  if (!spec_.arguments.seed) seed_ = secure_random() >> 32U;
  const auto earlier = MatchSettings::read(path_ / settings_file);
  if (!earlier) return check_nothing_is_in(path_);
  if (!exists(database()) && exists(path_ / "games.jsonl")) {
    throw std::runtime_error(fmt::format(
        "{} is missing, so that match cannot go on. Choose another --out", database().string()));
  }
  stored_ = server::Store(database(), server::Store::Durability::crash).take_recovered();
  std::int64_t start = 0;
  const bool has_games =
      !stored_.games.empty() || !server::Archive(database()).games_after(start).empty();
  std::erase_if(stored_.tournaments, [](const auto& each) { return each.row.id != tournament; });
  over_ = has_games && stored_.tournaments.empty();
  // Without --out there is one folder for each command, so asking again means playing again.
  if (over_ && spec_.out.empty()) return clear();

  if (!spec_.arguments.seed) seed_ = earlier->seed().value_or(seed_);
  if (!can_go_on_from(*earlier, has_games)) return clear();
  if (!has_games) return;
  const v1::TournamentSummary stored =
      server::Archive(database())
          .answer({.request = requests::get_tournament(tournament)})
          ->tournament()
          .summary();
  if (stored.entrants() < plan_.size() || stored.settings().games() < plan_.games()) over_ = false;
}

bool MatchFolder::can_go_on_from(const MatchSettings& earlier, bool has_games) {
  if (has_games) earlier.keep_names(spec_.entrants);
  if (has_games && (spec_.extend || !spec_.sandbox_arguments.from.empty())) {
    earlier.seat(spec_.entrants);
    if (const auto named = name_entrants(spec_.entrants); !named)
      throw std::runtime_error(named.error());
  }
  const MatchSettings now = wanted();
  auto difference = earlier.difference_from(now, spec_.extend && has_games);
  if (!difference && !earlier.has_first_openings_of(plan_))
    difference = "--openings is another file";
  if (difference && !has_games) return false;
  if (difference) {
    throw std::runtime_error(fmt::format(
        "{} holds a match in which {}. Repeat its command to resume it, or choose another --out",
        path_.string(), *difference));
  }
  const std::vector<std::string> changed = earlier.changed_in(now);
  if (changed.empty() || !has_games) return true;
  const std::string news = fmt::format("the files of {} have changed since the match in {} began",
                                       fmt::join(changed, ", "), path_.string());
  if (spec_.allow_changes) {
    cli::print_error("inarow: " + news +
                     ". The games so far still count; another --out starts afresh");
    return true;
  }
  if (!spec_.out.empty()) {
    throw std::runtime_error(
        news + ". Put them back, or choose another --out; --allow-changes keeps the games so far");
  }
  cli::print_error("inarow: " + news + ", so it starts again");
  return false;
}

void MatchFolder::check_nothing_is_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths{DataFolder::database_in(folder), folder / settings_file};
  // A kill can leave that file empty.
  if (is_regular_file(paths.back()) && is_empty(paths.back())) paths.pop_back();
  for (const char* name : results()) paths.push_back(folder / name);
  for (const auto& path : paths) {
    if (!exists(path)) continue;
    throw std::runtime_error(fmt::format(
        "{} is not from a match, and would be replaced. Choose another --out", path.string()));
  }
}

void MatchFolder::clear() {
  // In this order, so that a kill or a power cut in between leaves a folder that reads as a match.
  for (const char* name : results()) remove_all(path_ / name);
  sync_folder(path_);
  for (const char* suffix : {"-wal", "-shm", ""})
    std::filesystem::remove(database().string() + suffix);
  sync_folder(path_);
  stored_ = {};
  over_ = false;
}

int MatchFolder::live_games_of(int entrant) const {
  if (stored_.tournaments.empty()) return 0;
  const std::vector<server::PlayerId>& players = stored_.tournaments.at(0).entrants;
  if (entrant >= std::ssize(players)) return 0;
  return static_cast<int>(std::ranges::count_if(stored_.games, [&](const server::GameRow& game) {
    const BySide<server::Seat>& seats = game.header.seats;
    return seats.a.player == players[entrant] || seats.b.player == players[entrant];
  }));
}

void MatchFolder::prepare_for_games(const std::filesystem::path& folder,
                                    const std::string& settings) {
  // First, so that the database never has an entrant whom they do not.
  publish_in_match(folder / settings_file, settings);
  // Or a kill after the last game would leave the marks of an earlier run.
  for (const char* name : MatchResults::closing_files) std::filesystem::remove(folder / name);
  sync_folder(folder);
}

LocalFolder MatchFolder::open_for_play(const std::string& token) {
  prepare_for_games(path_, settings_text_);
  server::OwnTournament event{tournament, plan_};
  for (const bot::Entrant& entrant : spec_.entrants) {
    const bool remote = entrant.kind == bot::Entrant::Kind::remote;
    event.entrants.push_back(
        {Name::parse(entrant.name).value(), remote ? std::nullopt : std::optional(token)});
  }
  constexpr auto durability = server::Store::Durability::crash;
  code_ = server::set_up(database(), event, durability);
  return {std::move(*lock_), std::make_unique<server::Store>(database(), durability)};
}

std::optional<std::uint16_t> MatchFolder::earlier_port() const {
  std::uint16_t port = 0;
  return std::ifstream(path_ / port_file) >> port ? std::optional(port) : std::nullopt;
}

void MatchFolder::keep_port(std::uint16_t port) const {
  if (earlier_port() != port) publish_in_match(path_ / port_file, std::to_string(port));
}

}  // namespace inarow::client
