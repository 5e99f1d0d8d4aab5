#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bot/play/bot_options.hpp"
#include "bot/play/entrant.hpp"
#include "client/match/game_log.hpp"
#include "common/rating/spsa.hpp"

namespace inarow::client {

/// An option of an entrant that is to be tuned.
struct Parameter {
  std::string name;
  double start = 0;
  double least = 0;
  double most = 0;
  /// None of its numbers was written with a point.
  bool whole = false;
  /// As it was typed.
  std::string text;

  /// `NAME=START,MIN,MAX`
  static Parsed<Parameter> parse(std::string_view text);

  /// Whether that entrant has such an option, which can take all these values.
  Parsed<void> check_for(const bot::Entrant& entrant) const;

  /// As the entrant gets it, or `exact` enough for a search to go on from.
  std::string format(double value, bool exact = false) const;
};

/// Turns the results of a match between two copies of an entrant into their options for the next
/// games. It keeps nothing but what follows from those results, so it resumes as the match does.
class Tuner {
 public:
  Tuner(std::vector<Parameter> parameters, int games, std::uint64_t seed);

  /// `pairs` are all so far, and begin with those of the last call.
  void catch_up(std::span<const GameLog::Pair> pairs);

  /// For the first copy or the second, in the game with that number.
  bot::OptionValues options_for(int game, bool first_copy);

  /// The best estimates, in the order of the parameters.
  std::vector<std::pair<std::string, std::string>> values() const;
  /// Where the search stands, as `--at` takes it.
  std::string centre_text() const;
  /// The centre after each hundredth of the run, as CSV.
  const std::string& history() const { return history_; }

 private:
  double value_at(const Spsa::Point& point, std::size_t index) const;

  std::vector<Parameter> parameters_;
  int pairs_;
  std::uint64_t seed_;
  Spsa spsa_;
  int counted_ = 0;
  /// By pair: both of its games have the same two trials, wherever the centre goes meanwhile.
  std::map<int, std::pair<Spsa::Point, Spsa::Point>> trials_;
  std::string history_ = "games";
};

}  // namespace inarow::client
