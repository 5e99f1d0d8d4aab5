#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bot/play/entrant_setup.hpp"
#include "bot/search/levels/factory.hpp"

namespace inarow::bot {

/// Who plays: one of our levels, somebody's program, or a player who connects from elsewhere.
struct Entrant {
  enum class Kind : std::uint8_t { level, json, gomocup, remote };

  Kind kind = Kind::level;
  /// Empty if it was given none.
  std::string name;
  /// It was typed with `NAME=`.
  bool was_named = false;
  search::Level level = search::Level::max;
  /// For a program: its path or name, then its arguments.
  std::vector<std::string> command;
  /// As it was typed, without `NAME=`.
  std::string text;

  // These four are for a submission, which was found in a folder.
  /// The name of its file or subfolder.
  std::string original;
  /// The file or folder that is its own, from which its command's paths start.
  std::filesystem::path home;
  /// Why it cannot be run, if that is plain without trying.
  std::string obstacle;
  /// It is run as Kaggle runs a ConnectX agent.
  bool is_kaggle_agent = false;

  /// In a match, which passes it on as `BotOptions::setup`.
  EntrantSetup setup;
};

/// `[NAME=]LEVEL`, `[NAME=]json:COMMAND`, `[NAME=]gomocup:COMMAND` or `remote:NAME`.
Parsed<Entrant> parse_entrant(std::string_view text);

/// Refuses a ruleset that the entrant's protocol cannot express.
Parsed<void> check_can_play(const Entrant& entrant, const Ruleset& rules);
/// Makes that refusal an obstacle, so that a submission forfeits and the others play.
void excuse_from(const Ruleset& rules, Entrant& entrant);

}  // namespace inarow::bot
