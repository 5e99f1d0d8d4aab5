#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "bot/coach/coach.hpp"
#include "client/line/lobby_commands.hpp"
#include "client/line/verb.hpp"
#include "client/model/visit.hpp"

namespace inarow::client {

/// What can be typed in line mode besides a move. One table gives the words, the help and the
/// actions.
class Commands {
 public:
  struct Output {
    PrintLine say;
    std::function<void()> show_board;
    std::function<void()> quit;
  };

  Commands(EventLoop& loop, Visit& visit, Output output);

  using Kind = Verb::Kind;
  Kind kind_of(std::string_view line) const;
  bool is_undo(std::string_view line) const;
  void run(std::string_view line);
  /// The coach has yet to answer, and further lines should wait.
  bool thinking() const { return coach_.busy(); }

 private:
  const Verb* find(std::string_view line) const;
  /// Why a command of that kind makes no sense now; empty if it does.
  std::string_view objection_to(Kind kind) const;
  bool is_offered(const Verb& command) const;
  void add_game_commands();
  void hint();
  void values();
  void review();
  void replay(const std::string& number) const;
  void resign();
  void rematch(const std::string& words);
  void answer(bool accept, const std::string& words);
  void play(std::string_view text);
  void help();
  void refuse(const std::string& reason) const { refuse_line(visit_, reason); }

  Visit& visit_;
  CurrentGame& game_ = visit_.game;
  Output output_;
  Coach coach_;
  LobbyCommands lobby_{visit_, output_.say};
  Verbs commands_;
  /// The game that the next line resigns, if that is a yes.
  GameId to_resign_;
};

}  // namespace inarow::client
