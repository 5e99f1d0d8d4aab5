#pragma once

#include <fmt/format.h>

#include "common/cli/command_line.hpp"
#include "common/session/game_view.hpp"

namespace inarow::bot {

/// A line for each game, with the running score.
class Scoreline final : public GameObserver {
 public:
  explicit Scoreline(std::string prefix = {}) : prefix_(std::move(prefix)) {}

  void on_ended(const GameView& view) override {
    const Side you = view.you.value_or(Side::a);
    const Result result = view.ending->result;
    wins_ += result == win_for(you) ? 1 : 0;
    draws_ += result == Result::draw ? 1 : 0;
    losses_ += result == win_for(other(you)) ? 1 : 0;
    const char* const outcome = result == Result::voided    ? "void"
                                : result == Result::unknown ? "unknown"
                                : result == Result::draw    ? "draw"
                                : result == win_for(you)    ? "win"
                                                            : "loss";
    cli::print_line(fmt::format("{}{}: {} as {} against {} ({}, {} moves); +{} ={} -{}", prefix_,
                                view.id, outcome, mark_of(you), view.name(other(you)),
                                to_string(view.ending->reason), view.game.plies(), wins_, draws_,
                                losses_));
  }

 private:
  std::string prefix_;
  int wins_ = 0;
  int draws_ = 0;
  int losses_ = 0;
};

}  // namespace inarow::bot
