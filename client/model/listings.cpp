#include "client/model/listings.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <array>
#include <ctime>
#include <utility>

#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/text/table.hpp"

namespace inarow::client {
namespace {

std::string date_text(std::int64_t unix_ms) {
  const std::time_t seconds = unix_ms / 1000;
  std::tm local{};
  return localtime_r(&seconds, &local) != nullptr ? fmt::format("{:%F %R}", local) : "?";
}

std::string outcome_cell(const v1::Game& game) {
  const auto ending = wire::read(game.ending());
  if (!ending) return "?";
  constexpr std::array words{"X won", "O won", "draw", "void", "unknown"};
  return fmt::format("{} ({})", words.at(static_cast<std::size_t>(ending->result)),
                     reason_text(game));
}

std::string name_at(const v1::Seat& seat) {
  return seat.player().name() + (seat.version() == 0 ? "" : fmt::format(" v{}", seat.version()));
}

Grid seek_grid(const v1::SeekList& list) {
  Grid grid{{"Player", "Game", ""}, {}, "Nobody is seeking a game.", list.next()};
  for (const v1::Listing& seek : list.seeks()) {
    grid.rows.push_back({.cells = {player_text(seek.owner()), settings_text(seek.settings()),
                                   seek.opponent().empty() ? "" : "challenges you"},
                         .listing_id = seek.listing_id(),
                         .player = seek.owner().name()});
    if (const auto rules = wire::read(seek.settings().ruleset())) grid.rows.back().rules = *rules;
  }
  return grid;
}

Grid player_grid(const v1::PlayerList& list) {
  Grid grid{{"Player", "", ""}, {}, "Nobody is online.", list.next()};
  for (const auto& entry : list.players()) {
    const auto takes = ChallengeRange::read(entry.takes());
    grid.rows.push_back(
        {.cells = {player_text(entry.player()), entry.live_games() > 0 ? "playing" : "",
                   takes ? "takes " + takes->describe() : ""},
         .player = entry.player().name()});
    if (takes) grid.rows.back().takes = *takes;
  }
  return grid;
}

Grid ladder_grid(const v1::Tournament& tournament) {
  Grid grid{{"Name", ">Rating (95%)", ">Won", ">Drawn", ">Lost", "Version", "Since", ""}};
  grid.when_empty = "Nobody has entered.";
  for (const auto& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    const v1::Tournament::Version& version = standing.version();
    const std::string rating =
        standing.removed()  ? "removed"
        : version.unable()  ? "could not start"
        : standing.anchor() ? fmt::format("anchor {:.0f}", version.rating())
        : version.games() == 0
            ? "none yet"
            : fmt::format("{:.0f} +/- {:.0f}", version.rating(), version.error());
    const std::string since =
        version.since_unix_ms() == 0 ? "" : date_text(version.since_unix_ms());
    grid.rows.push_back(
        ranked_row(standing, {rating, std::to_string(tally.wins()), std::to_string(tally.draws()),
                              std::to_string(tally.losses()), fmt::format("v{}", version.number()),
                              since, version.name()}));
  }
  return grid;
}

std::string remarks_on(const v1::Tournament::Standing& standing) {
  if (standing.removed()) return "removed";
  std::vector<std::string> remarks;
  if (standing.attendance() == v1::ATTENDANCE_WITHDRAWN) remarks.emplace_back("withdrawn");
  if (standing.attendance() == v1::ATTENDANCE_RESTING) remarks.emplace_back("resting");
  if (standing.byes() > 0) remarks.emplace_back("had a bye");
  for (const auto round : standing.half_byes())
    remarks.push_back(fmt::format("half bye in round {}", round));
  if (standing.streak() >= 2) remarks.push_back(fmt::format("{} wins running", standing.streak()));
  return fmt::to_string(fmt::join(remarks, ", "));
}

}  // namespace

Grid grid_of(const v1::LiveGameList& list) {
  Grid grid{{"X", "O", "Game", ">Moves"}, {}, "No public game is being played.", list.next()};
  for (const auto& game : list.games()) {
    grid.rows.push_back({{player_text(game.a()), player_text(game.b()),
                          settings_text(game.settings()), std::to_string(game.plies())},
                         0,
                         game.id()});
  }
  return grid;
}

Grid grid_of(const v1::GameList& list) {
  Grid grid{{"Ended", "Game", "X", "O", "Result"}, {}, "No games yet.", list.next()};
  for (const v1::Game& game : list.games()) {
    grid.rows.push_back({{date_text(game.ending().ended_unix_ms()),
                          wire::read(game.settings().ruleset()).map(&Ruleset::name).value_or("?"),
                          name_at(game.a()), name_at(game.b()), outcome_cell(game)},
                         0,
                         game.id()});
  }
  return grid;
}

Grid grid_of(const v1::Leaderboard& board) {
  Grid grid{{"Player", ">Wins", ">Draws", ">Losses", ">Rating"}, {}, "No games yet.", board.next()};
  for (const auto& entry : board.entries()) {
    const v1::Player& player = entry.player();
    grid.rows.push_back(
        {{player.name() + (player.bot() ? " (bot)" : ""), std::to_string(entry.wins()),
          std::to_string(entry.draws()), std::to_string(entry.losses()),
          fmt::format("{:.0f}{}", player.rating(), player.provisional() ? '?' : ' ')},
         0,
         {},
         player.name()});
  }
  return grid;
}

Grid tournaments_grid(const v1::Lobby& lobby) {
  Grid grid{{"Tournament", "Game", ""}, {}, "No tournament is on."};
  for (const v1::TournamentSummary& each : lobby.tournaments()) {
    const bool is_to_come = each.state() == v1::TOURNAMENT_STATE_OPEN;
    const bool open =
        (is_to_come || each.settings().format() == v1::FORMAT_ARENA) && !each.code().empty();
    const std::int64_t start = is_to_come ? each.settings().start_unix_ms() : 0;
    grid.rows.push_back(
        {.cells = {stage_text(each), settings_text(each.settings().game()),
                   std::string(open ? "open to all" : "") + (open && start != 0 ? ", " : "") +
                       (start != 0 ? date_text(start) : "")},
         .tournament = each.id(),
         .code = open ? each.code() : ""});
  }
  return grid;
}

Grid::Row ranked_row(const v1::Tournament::Standing& standing, std::vector<std::string> cells) {
  cells.insert(cells.begin(), standing.player().name());
  Grid::Row row{.cells = std::move(cells), .player = standing.player().name()};
  // An older server gives no ranks.
  if (standing.has_rank()) row.rank = std::to_string(standing.rank());
  if (standing.removed()) row.rank = "-";
  return row;
}

Grid points_grid(const v1::Tournament& tournament) {
  if (is_ladder(tournament.summary().settings())) return ladder_grid(tournament);
  const bool seeded = tournament.summary().settings().format() == v1::FORMAT_KNOCKOUT;
  Grid grid{{"Name", ">Points", ">Won", ">Drawn", ">Lost", seeded ? ">Seed" : ">Tiebreak", ""},
            {},
            "Nobody has entered."};
  for (const auto& standing : tournament.standings()) {
    const v1::Tally& tally = standing.tally();
    const std::string seed = standing.seed() == 0 ? "" : std::to_string(standing.seed());
    grid.rows.push_back(ranked_row(
        standing,
        {fmt::format("{:.1f}", standing.points()), std::to_string(tally.wins()),
         std::to_string(tally.draws()), std::to_string(tally.losses()),
         seeded ? seed : fmt::format("{:.2f}", standing.tiebreak()), remarks_on(standing)}));
  }
  return grid;
}

Grid own_games_grid(const Session& session, Instant now) {
  Grid grid{{"Opponent", "Game", "Turn", ">Time left"}, {}, "You have no game in play."};
  for (const GameView* const view : session.own_games()) {
    const std::string& opponent = view->name(other(*view->you));
    grid.rows.push_back(
        {.cells = {opponent, view->settings.describe(), view->your_turn() ? "yours" : "theirs",
                   view->settings.clock.timed() ? clock_text(view->clock(view->game.actor(), now))
                                                : ""},
         .game = view->id,
         .player = opponent});
  }
  for (const GameView* const view : session.rematches()) {
    const std::string& opponent = view->name(other(*view->you));
    const bool is_own = offered_by(*view->offer) == view->you;
    grid.rows.push_back(
        {.cells = {opponent, new_terms_of(*view->offer).value_or(view->settings).describe(),
                   is_own ? "you offer a rematch" : "offers a rematch", ""},
         .game = view->id,
         .player = opponent});
  }
  for (const v1::Listing& challenge : session.challenges()) {
    grid.rows.push_back(
        {.cells = {challenge.opponent(), settings_text(challenge.settings()), "your challenge", ""},
         .player = challenge.opponent(),
         .challenge = SeekId{challenge.seek_id()}});
  }
  return grid;
}

Grid grid_of(const v1::ServerMessage& page) {
  if (page.has_seek_list()) return seek_grid(page.seek_list());
  if (page.has_player_list()) return player_grid(page.player_list());
  if (page.has_live_game_list()) return grid_of(page.live_game_list());
  if (page.has_leaderboard()) return grid_of(page.leaderboard());
  return grid_of(page.game_list());
}

std::vector<std::string> lay_out(const Grid& grid, int first_number) {
  if (grid.rows.empty()) return {grid.when_empty};
  std::vector<std::vector<std::string>> rows{grid.headings};
  rows.front().insert(rows.front().begin(), grid.rows.front().rank ? ">Rank" : ">  #");
  for (const Grid::Row& row : grid.rows) {
    auto& cells = rows.emplace_back(row.cells);
    cells.insert(cells.begin(), row.rank.value_or(std::to_string(first_number++)));
  }
  return in_columns(std::move(rows));
}

}  // namespace inarow::client
