#pragma once

#include <string>

#include "common/session/game_view.hpp"

namespace inarow {

/// Prints what `--json` prints, for the client and the bot alike: one object a line, as it happens.
/// docs/reference/commands.md lists the events.
class JsonEvents final : public GameObserver {
 public:
  static void print_invite(const std::string& address, const std::string& link);
  static void print_rejected(const GameId& id, const Refusal& refusal);
  static void print_warning(const std::string& text);
  static void print_score(const v1::Leaderboard::Entry& entry);

  void on_started(const GameView& view) override;
  void on_moved(const GameView& view) override;
  void on_chose(const GameView& view, OpeningChoice choice) override;
  void on_exchanged(const GameView& view) override;
  void on_taken_back(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_presence(const GameView& view, Side side) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_said(const GameView& view, Side side, const std::string& text) override;
};

}  // namespace inarow
