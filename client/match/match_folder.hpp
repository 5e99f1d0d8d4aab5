#pragma once

#include <filesystem>
#include <optional>

#include "client/hosting/folders.hpp"
#include "client/match/match_settings.hpp"

namespace inarow::client {

/// Where one `inarow match` keeps its event: the database, the settings, the port, and the results.
class MatchFolder {
 public:
  /// The tournament's id on the match's own server.
  static constexpr const char* tournament = "match";

  /// Locks the folder and makes the openings. Throws if the folder holds the games of an event with
  /// other settings, naming the first difference. An event that goes on gives the entrants of
  /// `spec` their places.
  explicit MatchFolder(MatchSpec& spec);

  /// These three are for whatever puts games in a folder. Each throws if it cannot.
  static server::DataFolder lock(const std::filesystem::path& path);
  static void check_nothing_is_in(const std::filesystem::path& folder);
  static void prepare_for_games(const std::filesystem::path& folder, const std::string& settings);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return server::DataFolder::database_in(path_); }
  std::uint64_t seed() const { return seed_; }
  bool is_over() const { return over_; }
  /// How many of its interrupted games the entrant with that number must take up.
  int live_games_of(int entrant) const;

  /// Sets the event up if it is new, and gives the local entrants `token`. This hands the lock
  /// over, so it can be called once.
  LocalFolder open_for_play(const std::string& token);
  /// After that: what entrants join with.
  const std::string& code() const { return code_; }

  /// Remote entrants come back to the port that they knew.
  std::optional<std::uint16_t> earlier_port() const;
  void keep_port(std::uint16_t port) const;

 private:
  MatchSettings wanted() const { return {spec_, plan_, seed_}; }
  void choose_folder();
  void examine();
  /// Whether its games can stand. Throws if they cannot, and must not be cleared away.
  bool can_go_on_from(const MatchSettings& earlier, bool has_games);
  void clear();

  MatchSpec& spec_;
  v1::TournamentSettings plan_;
  std::uint64_t seed_ = 0;
  /// As they were before any program ran.
  std::string settings_text_;
  std::filesystem::path path_;
  std::optional<server::DataFolder> lock_;
  server::Recovered stored_;
  bool over_ = false;
  std::string code_;
};

}  // namespace inarow::client
