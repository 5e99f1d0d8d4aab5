#include "client/match/match_folder.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <map>

#include "common/identity/home.hpp"
#include "common/text/unicode.hpp"
#include "server/store/archive.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::client {
namespace {

using server::DataFolder;
using Fields = std::map<std::string, std::string>;

constexpr const char* settings_file = "settings.txt";
constexpr const char* first_setting = "the number of entrants";
constexpr const char* port_file = "port";
constexpr std::array results{"games.jsonl", "forfeits", port_file};

std::string digest_of(std::string_view bytes) {
  std::uint64_t bits = 0;
  for (const unsigned char byte : hash_token(bytes)) bits = bits << 8U | byte;
  return base32(bits, 10);
}

Fields read_fields(const std::filesystem::path& path) {
  Fields fields;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(':');
    if (colon != line.npos) fields[line.substr(0, colon)] = trimmed(line.substr(colon + 1));
  }
  return fields;
}

std::optional<DataFolder> try_lock(const std::filesystem::path& path) {
  try {
    return DataFolder::lock(path);
  } catch (const server::UnusableFolder& error) {
    throw std::runtime_error(std::string(error.what()) + ". Choose another with --out");
  }
}

/// Entrants are the first players, in order.
server::PlayerId player_of(std::size_t entrant) {
  return static_cast<server::PlayerId>(entrant + 1);
}

}  // namespace

MatchFolder::MatchFolder(const MatchSpec& spec) : spec_(spec), plan_(spec.plan) {
  // Openings from a file are part of what names the folder; random ones need the folder's seed.
  const bool from_file = !spec.arguments.openings_file.empty();
  if (from_file) add_openings(plan_, spec.arguments, 0);
  seed_ = spec.arguments.seed.value_or(0);
  choose_folder();
  examine();
  if (!from_file) add_openings(plan_, spec.arguments, seed_);
}

MatchFolder::Description MatchFolder::describe() const {
  const Settings game = wire::read(plan_.game()).value();
  std::string openings = "none";
  if (spec_.arguments.random_plies > 0) {
    openings = fmt::format("random:{}", spec_.arguments.random_plies);
  } else if (!plan_.openings().empty()) {
    std::string bytes;
    for (const v1::Opening& opening : plan_.openings()) bytes += opening.SerializeAsString() + ";";
    openings = fmt::format("{} from a file ({})", plan_.openings_size(), digest_of(bytes));
  }
  Description lines{{first_setting, std::to_string(spec_.entrants.size())}};
  for (const bot::Entrant& entrant : spec_.entrants) {
    lines.emplace_back(fmt::format("entrant {}", lines.size()),
                       trimmed(printable(entrant.name + "=" + entrant.text, 1U << 20U)));
  }
  lines.insert(lines.end(), {{"--game", game.rules.name()},
                             {"--clock", game.clock.name()},
                             {"--format", format_name(plan_.format())},
                             {"--games", std::to_string(plan_.games())},
                             {"--rounds", std::to_string(plan_.rounds())},
                             {"--sprt", plan_.has_sprt() ? sprt_text(plan_.sprt()) : "none"},
                             {"--openings", openings},
                             {"--seed", std::to_string(seed_)}});
  return lines;
}

void MatchFolder::choose_folder() {
  const auto take = [this](std::filesystem::path path) {
    path_ = std::move(path);
    if (auto lock = try_lock(path_)) lock_.emplace(std::move(*lock));
    return lock_.has_value();
  };
  if (!spec_.out.empty()) {
    if (take(spec_.out)) return;
    throw std::runtime_error(fmt::format(
        "{} is in use by another match or server. Choose another with --out", path_.string()));
  }
  std::string command = std::filesystem::current_path().string();
  for (const auto& [key, value] : describe()) command += "\n" + value;
  const std::filesystem::path stem = user_folder() / "matches" / digest_of(command);
  for (int number = 1; !take(fmt::format("{}-{}", stem.string(), number));) ++number;
}

void MatchFolder::examine() {
  if (!spec_.arguments.seed) seed_ = secure_random() >> 32U;
  Fields earlier = read_fields(path_ / settings_file);
  if (!earlier.contains(first_setting)) return check_nothing_is_in_the_way();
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
  for (const auto& event : stored_.tournaments) {
    games_begun_ = std::ssize(event.results) + std::ssize(stored_.games);
  }
  // Without --out there is one folder for each command, so asking again means playing again.
  if (over_ && spec_.out.empty()) return clear();

  if (!spec_.arguments.seed) {
    seed_ = parse_integer(earlier["--seed"], 0, std::numeric_limits<std::int64_t>::max())
                .value_or(seed_);
  }
  for (const auto& [key, value] : describe()) {
    if (earlier[key] == value) continue;
    if (!has_games) return clear();
    throw std::runtime_error(fmt::format(
        "{} holds a match in which {} is {}, not {}. Repeat its command to resume it, or choose "
        "another --out",
        path_.string(), key, printable(earlier[key]), value));
  }
}

void MatchFolder::check_nothing_is_in_the_way() const {
  std::vector<std::filesystem::path> paths{database(), path_ / settings_file};
  // A kill can leave that file empty.
  if (is_regular_file(paths.back()) && is_empty(paths.back())) paths.pop_back();
  for (const char* name : results) paths.push_back(path_ / name);
  for (const auto& path : paths) {
    if (!exists(path)) continue;
    throw std::runtime_error(fmt::format(
        "{} is not from a match, and would be replaced. Choose another --out", path.string()));
  }
}

void MatchFolder::clear() {
  // In this order, so that a kill in between leaves a folder that reads as a match with no games.
  for (const char* name : results) remove_all(path_ / name);
  for (const char* suffix : {"-wal", "-shm", ""})
    std::filesystem::remove(database().string() + suffix);
  stored_ = {};
  over_ = false;
}

int MatchFolder::live_games_of(int entrant) const {
  return static_cast<int>(std::ranges::count_if(stored_.games, [=](const server::GameRow& game) {
    const BySide<server::Seat>& seats = game.header.seats;
    return seats.a.player == player_of(entrant) || seats.b.player == player_of(entrant);
  }));
}

void MatchFolder::write_settings() const {
  std::ofstream file(path_ / settings_file);
  for (const auto& [key, value] : describe()) file << key << ": " << value << '\n';
  if (!file.flush()) throw std::runtime_error("cannot write " + (path_ / settings_file).string());
}

LocalFolder MatchFolder::open_for_play(const std::string& token) {
  if (stored_.tournaments.empty()) write_settings();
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
  if (earlier_port() != port) std::ofstream(path_ / port_file) << port;
}

}  // namespace inarow::client
