#include "client/match/game_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "client/model/listings.hpp"
#include "common/session/to_record.hpp"

namespace inarow::client {
namespace {

void sync_file(const std::filesystem::path& file) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) throw cannot_write(file, errno);
  const int error = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (error != 0) throw cannot_write(file, error);
}

/// None if the last one was cut short.
int whole_lines_in(const std::filesystem::path& path) {
  std::ifstream file(path);
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    if (file.eof()) return 0;
  }
  return count;
}

}  // namespace

GameLog::GameLog(server::Archive& archive, std::string tournament,
                 const std::filesystem::path& folder, bool goes_on)
    : archive_(archive),
      tournament_(std::move(tournament)),
      path_(folder / "games.jsonl"),
      files_(folder),
      written_(goes_on ? whole_lines_in(path_) : 0) {
  if (written_ > 0) {
    file_.open(path_, std::ios::app);
    catch_up();
    return;
  }
  const std::filesystem::path draft = path_.string() + ".new";
  file_.open(draft);
  if (!file_) throw cannot_write(draft, errno);
  catch_up();
  sync_file(draft);
  std::filesystem::rename(draft, path_);
}

void GameLog::sync() const { sync_file(path_); }

void GameLog::catch_up() {
  for (auto games = archive_.games_after(last_read_); !games.empty();
       games = archive_.games_after(last_read_)) {
    for (const v1::Game& game : games) {
      if (game.tournament().id() != tournament_) continue;
      Record record = to_record(game).value();
      add(record);
      add_to_pair(static_cast<int>(game.tournament().number()), record);
      if (games_ <= written_) continue;
      add_conduct(record);
      record.notes = files_.notes_of(record.id, game.moves_size());
      // Flushed whole, so that a reader never meets half a line.
      if (!(file_ << to_json_line(record) + "\n" << std::flush)) throw cannot_write(path_, errno);
    }
  }
}

void GameLog::add(const Record& record) {
  ++games_;
  ++met_[std::minmax(record.players.a, record.players.b)];
  const Result result = record.ending.result;
  if (result == Result::voided) {
    ++voided_;
    return;
  }
  const int half_points = result == Result::draw ? 1 : result == Result::a_wins ? 2 : 0;
  first_player_.add_game(half_points);
  tallies_[record.players.a].add_game(half_points);
  tallies_[record.players.b].add_game(2 - half_points);
}

void GameLog::add_conduct(const Record& record) {
  const Game game = replayed(record.rules, record.moves, record.chosen).value();
  for (auto ply = record.opening_plies; ply < std::ssize(record.times); ++ply) {
    Conduct& mover = conduct_[record.players[game.placer(ply)]];
    mover.time += record.times[ply];
    mover.longest = std::max(mover.longest, record.times[ply]);
    ++mover.moves;
  }
  const auto [result, reason, cause] = record.ending;
  if (result == Result::voided) return;
  if (is_forfeit(reason)) {
    ++conduct_[result == Result::a_wins ? record.players.b : record.players.a].forfeits[reason];
    return;
  }
  std::string key = record.players.a + " " + record.players.b;
  for (const Cell cell : record.moves) key += fmt::format(" {},{}", cell.row, cell.col);
  distinct_.insert(std::hash<std::string>()(key));
  ++played_out_;
}

void GameLog::add_to_pair(int slot, const Record& record) {
  const Result result = record.ending.result;
  if (result == Result::voided) return;
  const Side own = slot % 2 == 0 ? record.opener : other(record.opener);
  const int half_points = result == Result::draw ? 1 : result == win_for(own) ? 2 : 0;
  const auto [earlier, is_first] = halves_.try_emplace(slot / 2, half_points);
  if (is_first) return;
  pairs_.push_back({slot / 2, half_points + earlier->second});
  halves_.erase(earlier);
}

int GameLog::games_between(const std::string& one, const std::string& another) const {
  const auto found = met_.find(std::minmax(one, another));
  return found == met_.end() ? 0 : found->second;
}

GameLog::Conduct GameLog::conduct_of(const std::string& name) const {
  return conduct_.contains(name) ? conduct_.at(name) : Conduct{};
}

std::vector<std::string> GameLog::report_lines(const v1::Tournament& tournament) const {
  if (games_ == 0) return {"No game was played."};
  Grid grid{{"Name", ">Moves", ">ms a move", ">Longest", "Forfeits"}};
  for (const auto& standing : tournament.standings()) {
    const std::string& name = standing.player().name();
    const Conduct conduct = conduct_of(name);
    std::string forfeits;
    for (const auto& [reason, count] : conduct.forfeits) {
      forfeits += fmt::format("{}{} {}", forfeits.empty() ? "" : ", ", count, to_string(reason));
    }
    grid.rows.push_back(
        {{name, std::to_string(conduct.moves), fmt::format("{:.1f}", conduct.mean_ms()),
          std::to_string(conduct.longest.count()), forfeits.empty() ? "none" : forfeits}});
  }
  std::vector<std::string> lines = lay_out(grid);
  lines.emplace_back();
  if (first_player_.games() > 0) {
    lines.push_back(
        fmt::format("{} scored {:.1f}% (+{} ={} -{}).",
                    wire::read(tournament.summary().settings().game().ruleset())->has_opening()
                        ? "X"
                        : "The first player",
                    100 * first_player_.points() / first_player_.games(), first_player_.wins,
                    first_player_.draws, first_player_.losses));
  }
  lines.push_back(
      fmt::format("Distinct games: {} of the {} played out.", distinct_.size(), played_out_));
  if (voided_ > 0) lines.push_back(fmt::format("Void games: {}.", voided_));
  return lines;
}

std::optional<std::string> GameLog::warning() const {
  if (2 * repeats() <= played_out_) return std::nullopt;
  return fmt::format(
      "Warning: {} of {} games were repeats, so the Elo error is far too small. Give --openings "
      "one for each pair of games, from inarow openings or as balanced:4",
      repeats(), played_out_);
}

}  // namespace inarow::client
