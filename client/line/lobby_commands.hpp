#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "client/line/verb.hpp"
#include "client/model/listings.hpp"

namespace inarow::client {

/// The words of line mode that find a game or show one of a server's lists.
class LobbyCommands {
 public:
  LobbyCommands(Visit& visit, PrintLine say) : visit_(visit), say_(std::move(say)) {}

  void add_to(Verbs& verbs);

 private:
  void seek(const std::string& words, const std::string& opponent);
  void show_standings();
  void cancel(const std::string& number);
  Ruleset usual_rules(const std::string& player) const;
  void show_rows(const Grid& grid);
  void show(std::function<v1::ClientMessage(const std::string& cursor)> request_for, bool more);
  const Grid::Row* chosen(const std::string& number) const;
  void refuse(const std::string& reason) const { refuse_line(visit_, reason); }

  Visit& visit_;
  CurrentGame& game_ = visit_.game;
  PrintLine say_;
  /// The list last shown, whose rows can be chosen by number.
  std::vector<Grid::Row> rows_;
  std::string next_cursor_;
  std::function<v1::ClientMessage(const std::string&)> request_for_;
};

}  // namespace inarow::client
