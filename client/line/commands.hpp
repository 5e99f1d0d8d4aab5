#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bot/coach/coach.hpp"
#include "client/model/listings.hpp"
#include "client/model/visit.hpp"

namespace inarow::client {

/// What can be typed in line mode besides a move. One table gives the words, the help and the
/// actions.
class Commands {
 public:
  struct Output {
    std::function<void(const std::string&)> say;
    std::function<void()> show_board;
    std::function<void()> quit;
  };

  Commands(EventLoop& loop, Visit& visit, Output output);

  enum class Kind : std::uint8_t {
    move,
    /// Like a move, it is of the position on the user's turn. Only against the computer.
    advice,
    /// Needs a game that has ended.
    afterwards,
    /// Needs a game of one's own.
    in_game,
    /// Not during a game that cannot wait, nor in a game on this machine.
    in_lobby,
    /// Under a name, and not in a game on this machine.
    among_others,
    anywhere,
  };

  Kind kind_of(std::string_view line) const;
  bool is_undo(std::string_view line) const;
  void run(std::string_view line);
  /// The coach has yet to answer, and further lines should wait.
  bool thinking() const { return coach_.busy(); }

 private:
  struct Verb {
    std::string_view word;
    std::string_view arguments;
    std::string_view help;
    Kind kind;
    std::function<void(const std::string&)> run;
    /// The help lists it only while that is available.
    std::optional<GameAction> action;
  };

  const Verb* find(std::string_view line) const;
  /// Why a command of that kind makes no sense now; empty if it does.
  std::string_view objection_to(Kind kind) const;
  bool is_offered(const Verb& command) const;
  void add_game_commands();
  void add_lobby_commands();
  void add_safety_commands();
  void privacy(const std::string& words);
  void hint();
  void values();
  void review();
  void replay(const std::string& number) const;
  void resign();
  void answer(bool accept, const std::string& words);
  void show_rows(const Grid& grid);
  void play(std::string_view text);
  void help();
  Ruleset usual_rules(const std::string& player) const;
  void seek(const std::string& words, const std::string& opponent);
  void show(std::function<v1::ClientMessage(const std::string& cursor)> request_for, bool more);
  const Grid::Row* chosen(const std::string& number) const;
  void refuse(const std::string& reason) const;

  Visit& visit_;
  CurrentGame& game_ = visit_.game;
  Output output_;
  Coach coach_;
  std::vector<Verb> commands_;
  /// The list last shown, whose rows can be chosen by number.
  std::vector<Grid::Row> rows_;
  /// The game that the next line resigns, if that is a yes.
  GameId to_resign_;
  std::string next_cursor_;
  std::function<v1::ClientMessage(const std::string&)> request_for_;
};

}  // namespace inarow::client
