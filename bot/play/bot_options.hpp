#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "bot/play/entrant.hpp"
#include "common/process/sandbox.hpp"
#include "common/record/note.hpp"
#include "common/remote/client.hpp"

namespace inarow::bot {

class ThinkingPool;

struct BotOptions {
  /// If its address has a code, the bot takes that invitation or enters that tournament.
  ClientOptions client;
  search::PlayerOptions player;
  std::optional<Millis> move_time;
  EntrantSetup setup;
  /// A level starts each game of a tournament afresh, from its seed and the game's number alone.
  bool repeatable = false;
  /// Where the server leaves the clocks to the runner, as a match may: everyone's, by name.
  std::map<std::string, TimeControl> clocks;
  /// By how much a move may overrun a clock that the runner keeps.
  Millis margin{40};
  /// Nothing for a bot that only plays the games that it has, and their rematches.
  std::optional<Settings> seek;
  std::string opponent;
  /// Finished, live and sought games never add up to more. Void ones do not count.
  std::optional<int> games;
  int parallel = 1;
  /// A `json` or `gomocup` program, to play in place of `player`.
  std::optional<Entrant> engine;
  /// The game behind the code, if that is known, so that programs are ready for it.
  std::optional<Ruleset> rules;
  /// How long a program may take to become ready. No game is asked for until it is.
  Millis start_time = std::chrono::seconds{10};
  /// What a program does if it cannot start at first. Later, in a tournament with an end, it
  /// always forfeits, since others are waiting for its games.
  enum class IfUnable : std::uint8_t { leave, forfeit_one_game, forfeit_all_games };
  IfUnable if_unable = IfUnable::leave;
  /// It leaves once its program has forfeited so many games running, but for such a tournament.
  std::optional<int> most_forfeits;
  std::optional<Sandbox> sandbox;
  /// Its program is paused whenever it has no move to make.
  bool pauses = false;
  /// As `Accept.version`.
  std::string version;
  /// Otherwise it waits for `NetworkBot::connect`.
  bool connect_at_once = true;
  /// Otherwise it is done after an invitation's game.
  bool stay_for_rematches = true;
  /// It takes any challenge that it has room for, with at most this many games against one player.
  std::optional<int> games_a_challenger;
  /// Whenever it has waited this long for an opponent, it looks at what others seek.
  Millis lonely_after = std::chrono::seconds{30};
  /// Where a level thinks, if it shares its threads with other bots.
  std::shared_ptr<ThinkingPool> pool;
  /// If set, it gives further options for the tournament's game with that number.
  std::function<OptionValues(int number)> options_for_game;
  /// If set, it gets what its program says of a move, before that move is sent.
  std::function<void(const GameId&, const Note&)> on_note;
  /// Likewise after a game: the last that the program wrote to standard error in it, as raw bytes.
  std::function<void(const GameId&, const std::string&)> on_errors;
  /// If set, it gets all that is `sent` to a program and each line that comes back. Processes that
  /// run at once have different numbers, and between games the id is empty.
  std::function<void(int process, const GameId&, bool sent, std::string_view text)> on_exchange;

  /// Its options in the tournament's game with that number.
  OptionValues options_in(int number) const {
    OptionValues all = options_for_game ? options_for_game(number) : OptionValues();
    all.insert(setup.options.begin(), setup.options.end());
    return all;
  }
};

}  // namespace inarow::bot
