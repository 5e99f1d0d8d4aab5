#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/openings.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {

/// The options that `inarow match` and `inarow tournament create` have in common.
struct TournamentArguments {
  GameArguments game;
  std::optional<v1::Format> format;
  std::optional<int> games;
  int rounds = 0;
  std::optional<int> playoffs;
  std::optional<int> concurrency;
  /// At most one of these two.
  std::string openings_file;
  int random_plies = 0;
  /// Only those of the random ones that are even.
  bool balanced = false;
  std::optional<std::uint64_t> seed;
  Millis no_show{};
  std::optional<v1::Sprt> sprt;
};

/// What a command takes when it is not told.
struct TournamentDefaults {
  TimeControl clock;
  int games = 2;
  std::string concurrency_help;
};

/// Signed decimal numbers with commas between them, if that is all that `text` has.
std::optional<std::vector<double>> numbers_in(std::string_view text);

/// `--format`, `--sprt` and the others that say who meets whom, and how often.
void add_format_options(cli::Command& command, TournamentArguments& arguments,
                        const TournamentDefaults& defaults);
/// Those that say how the games are played.
void add_play_options(cli::Command& command, TournamentArguments& arguments,
                      const TournamentDefaults& defaults);

/// All but the openings. `entrants` is 0 if that is not known yet.
v1::TournamentSettings plan_of(const TournamentArguments& arguments,
                               const TournamentDefaults& defaults, int entrants);

/// Adds as many openings as `plan` has use for. Throws for a bad file.
void add_openings(v1::TournamentSettings& plan, const TournamentArguments& arguments,
                  std::uint64_t seed);

/// As `--format` takes it.
std::string format_name(v1::Format format);

/// "normalized Elo 0 against 10, alpha 0.05, beta 0.05"
std::string sprt_text(const v1::Sprt& sprt);

}  // namespace inarow::client
