#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/challenge_range.hpp"
#include "common/session/session.hpp"

namespace inarow::client {

/// A page of one of the server's lists, as text in columns.
struct Grid {
  struct Row {
    std::vector<std::string> cells;
    /// What choosing the row leads to: a seek to accept or a game to watch.
    std::uint64_t listing_id = 0;
    GameId game;
    /// Whom the row is about, if it is one player.
    std::string player;
    /// Or a tournament, with its code if anyone may enter it.
    std::string tournament;
    std::string code;
    /// Of a seek.
    std::optional<Ruleset> rules;
    /// Of a challenge of the user's.
    SeekId challenge = SeekId::none;
    /// In standings, it is shown in place of the row's number.
    std::optional<std::string> rank;
    /// Of a bot that has said which challenges it takes.
    std::optional<ChallengeRange> takes;
  };

  /// A heading that starts with `>` is of a column of numbers, which is set flush right.
  std::vector<std::string> headings;
  std::vector<Row> rows;
  /// What to say when there are no rows.
  std::string when_empty;
  /// The cursor of the next page, if there is one.
  std::string next;
};

/// Takes the reply to any request for a list.
Grid grid_of(const v1::ServerMessage& page);
Grid grid_of(const v1::Leaderboard& board);
Grid grid_of(const v1::LiveGameList& list);
Grid grid_of(const v1::GameList& list);
Grid tournaments_grid(const v1::Lobby& lobby);
/// It has `cells` after the name.
Grid::Row ranked_row(const v1::Tournament::Standing& standing, std::vector<std::string> cells);
/// The standings in points, as people want them.
Grid points_grid(const v1::Tournament& tournament);
/// The user's games in play, the open offers of a rematch, and the user's slow challenges.
Grid own_games_grid(const Session& session, Instant now);

/// The heading line and one line a row, numbered from `first_number`.
std::vector<std::string> lay_out(const Grid& grid, int first_number = 1);

}  // namespace inarow::client
