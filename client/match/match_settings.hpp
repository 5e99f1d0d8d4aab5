#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/match/match_spec.hpp"

namespace inarow::client {

/// The lines of a match folder's `settings.txt`, which decide whether a later command means the
/// same event.
class MatchSettings {
 public:
  static constexpr const char* file_name = "settings.txt";

  /// `plan` has its openings if they come from a file.
  MatchSettings(const MatchSpec& spec, const v1::TournamentSettings& plan, std::uint64_t seed);

  /// Nothing if the file is not a match's.
  static std::optional<MatchSettings> read(const std::filesystem::path& file);

  std::string text() const;
  /// The same for commands that mean the same event.
  std::string identity() const;
  std::optional<std::uint64_t> seed() const;
  std::string first_name() const;
  /// Those of a tuning run.
  std::vector<Parameter> parameters() const;
  /// As `read_submissions` takes them, so that an event keeps the entrants that it began with.
  std::set<std::string> students_apart() const;
  /// Without `--shard`.
  MatchSettings of_the_whole() const;

  /// Gives those that were typed without a name the one that they have in this event.
  void keep_names(std::vector<bot::Entrant>& entrants) const;
  /// Gives the entrants that this event has their places and names in it, and puts others after.
  void seat(std::vector<bot::Entrant>& entrants) const;

  /// The first way in which `wanted` is another event, as a clause. To `extend` one is to add
  /// entrants or games; its openings are then compared elsewhere.
  std::optional<std::string> difference_from(const MatchSettings& wanted, bool extend) const;
  /// Likewise for a part of another event, or one with other programs. The openings are left out.
  std::optional<std::string> difference_as_part_from(const MatchSettings& wanted,
                                                     bool programs_may_differ) const;
  /// Whether its openings are the first of those of `plan`.
  bool has_first_openings_of(const v1::TournamentSettings& plan) const;

  /// The entrants whose files differ in `wanted`, which was not read from a file.
  std::vector<std::string> changed_in(const MatchSettings& wanted) const;

 private:
  MatchSettings() = default;

  std::string value_of(const std::string& key) const;
  MatchSettings without(std::string_view key) const;

  std::vector<std::pair<std::string, std::string>> lines_;
  /// By name, as `version_of` gives them. A folder from version 0.1.0 has none.
  std::map<std::string, std::string> versions_;
  /// Likewise for the two other kinds of `Reach`. The second is not stored.
  std::map<std::string, std::string> inputs_;
  std::map<std::string, std::string> known_versions_;
};

}  // namespace inarow::client
