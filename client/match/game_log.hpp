#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <unordered_set>

#include "client/match/match_files.hpp"
#include "common/rating/tally.hpp"
#include "common/record/record.hpp"
#include "server/store/archive.hpp"

namespace inarow::client {

/// Copies a match's games from its database to `games.jsonl`, and keeps the figures that the
/// standings do not show. The database is the truth: each run writes the file anew from it, so a
/// kill can leave no game missing, doubled or cut short.
class GameLog {
 public:
  struct Conduct {
    Millis time{};
    Millis longest{};
    int moves = 0;
    std::map<Reason, int> forfeits;

    double mean_ms() const { return static_cast<double>(time.count()) / std::max(1, moves); }
  };

  /// Both games from one opening, in an event of two entrants.
  struct Pair {
    int number = 0;
    /// The first entrant's, from 0 to 4.
    int half_points = 0;
  };

  /// One that only `goes_on` takes the file's lines for the first games, which is much quicker, and
  /// then knows no more of those than their results.
  GameLog(server::Archive& archive, std::string tournament, const std::filesystem::path& folder,
          bool goes_on = false);

  /// Adds the games that have ended since the last call. Throws if the file cannot be written.
  void catch_up();
  /// Makes them survive a power cut.
  void sync() const;

  int games() const { return games_; }
  /// Void ones too.
  int games_between(const std::string& one, const std::string& another) const;
  int played_out() const { return played_out_; }
  /// Those among them that had the players and moves of an earlier one.
  int repeats() const { return played_out_ - static_cast<int>(distinct_.size()); }
  Conduct conduct_of(const std::string& name) const;
  /// By name. They have no pairs.
  const std::map<std::string, Tally>& tallies() const { return tallies_; }

  /// In the order in which they ended.
  const std::vector<Pair>& pairs() const { return pairs_; }

  /// The first player's score, distinct games, and in the order of the standings, time a move and
  /// forfeits.
  std::vector<std::string> report_lines(const v1::Tournament& tournament) const;
  /// If most games were repeats, what to do about it.
  std::optional<std::string> warning() const;

 private:
  void add(const Record& record);
  void add_conduct(const Record& record);
  void add_to_pair(int slot, const Record& record);

  server::Archive& archive_;
  std::string tournament_;
  std::filesystem::path path_;
  MatchFiles files_;
  std::ofstream file_;
  std::int64_t last_read_ = 0;
  /// How many of the first games the file had already.
  int written_ = 0;
  int games_ = 0;
  int voided_ = 0;
  Tally first_player_;
  std::map<std::string, Tally> tallies_;
  std::map<std::string, Conduct> conduct_;
  /// By the two names in order.
  std::map<std::pair<std::string, std::string>, int> met_;
  /// Hashes of the players and moves of the games that were played out.
  std::unordered_set<std::size_t> distinct_;
  int played_out_ = 0;
  std::vector<Pair> pairs_;
  /// By the number of a pair: the half points from the game of it that ended first.
  std::map<int, int> halves_;
};

}  // namespace inarow::client
