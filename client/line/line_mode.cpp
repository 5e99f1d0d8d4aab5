#include "client/line/line_mode.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "client/line/board_text.hpp"
#include "client/line/commands.hpp"
#include "client/model/words.hpp"
#include "client/terminal/qr_code.hpp"
#include "common/cli/command_line.hpp"
#include "common/remote/json_events.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

using Phase = Model::Phase;

Plan attended(Plan plan, bool is_attended) {
  plan.attended = is_attended;
  return plan;
}

class LineMode final : private View, private GameObserver {
 public:
  LineMode(Plan plan, LineInput& input, LineOptions options)
      : options_(options), input_(input), model_(loop_, attended(std::move(plan), typed_), *this) {
    model_.add_observer(*this);
    model_.add_observer(options.json ? static_cast<GameObserver&>(json_) : narrator_);
  }

  int run() {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int) { leave(unfinished_status()); });
    if (typed_) watch_.arm();
    loop_.run();
    const bool game_over = model_.game() != nullptr && model_.game()->ending;
    if (model_.phase() != Phase::failed) return status_;
    if (game_over) return cli::exit_done;
    model_.plan().explain_failure();
    throw std::runtime_error(model_.failure());
  }

 private:
  void on_notice(const std::string& text) override {
    clear_prompt();
    cli::print_error(text);
  }

  void on_invitation(const std::vector<Address>& addresses, const std::string& link) override {
    if (options_.json) {
      JsonEvents::print_invite(addresses.front().with_code(), link);
    } else {
      say("Have your friend run:");
      say(command_for("join", addresses.front()));
      for (std::size_t i = 1; i < addresses.size(); ++i) {
        say("  or: " + command_for("join", addresses[i]));
      }
      if (!link.empty()) say("Or open this in a browser:\n" + link);
      if (!link.empty() && !options_.plain) {
        for (const std::string& line : qr_code(link)) say(line);
      }
    }
    if (!model_.plan().address_advice.empty()) on_notice(model_.plan().address_advice);
    on_notice("Waiting for your friend...");
  }

  void on_refused(const Refusal& refusal) override {
    if (model_.phase() == Phase::over && refusal.code == v1::ERROR_CODE_OPPONENT_GONE)
      series_dropped_ = true;
    if (options_.json) {
      return JsonEvents::print_rejected(model_.game() ? model_.game()->id : "", refusal);
    }
    say(refusal.reason + ".");
  }

  void on_started(const GameView& view) override {
    if (!options_.json && view.you && !model_.plan().companion && !model_.in_background(view))
      ring();
  }

  void on_opened(const GameView& view) override {
    if (options_.json) return;
    narrator_.on_started(view);
    show_board();
    if (model_.offer_to_answer()) narrator_.on_offered(view, *view.offer);
  }

  void on_offer_closed(const GameView& view, const v1::Offer& /*offer*/,
                       v1::Closure closure) override {
    if (view.ending && closure != v1::CLOSURE_ACCEPTED) series_dropped_ = true;
  }

  /// For a script: asks for the next game of a best of several, and returns whether that is to
  /// come.
  bool carries_on_series() {
    const GameView& view = *model_.game();
    if (!view.series_plays_on() || input_.exhausted() || series_dropped_) return false;
    // An outage loses the offer. A slow series needs none.
    if (!model_.online()) {
      next_asked_after_.clear();
    } else if (!view.settings.clock.slow() &&
               std::exchange(next_asked_after_, view.id) != view.id) {
      model_.offer(v1::OFFER_KIND_REMATCH);
    }
    return true;
  }

  void on_settled(const GameView& view) override {
    // The computer answers too fast for the board in between to be of use.
    const bool passing = model_.plan().companion && view.in_play() && !model_.your_turn();
    if (!options_.json && !passing && &view == model_.game()) show_board();
    if (view.has_just_become_your_turn() && !model_.shared_keyboard()) ring();
  }

  void ring() const {
    if (options_.bell) std::fputc('\a', stderr);
  }

  void on_changed() override {
    while (!leaving_ && step()) {
    }
    if (!leaving_) prompt();
  }

  /// Deals with one line if that is possible now, and returns whether it did.
  bool step() {
    const Phase phase = model_.phase();
    const bool only_watching = std::holds_alternative<goal::Watch>(model_.plan().goal);
    if (phase == Phase::failed) return leave(cli::exit_failed);
    if (phase == Phase::over) {
      const bool was_ours = model_.game()->you.has_value();
      if (was_ours && !typed_ && carries_on_series()) return false;
      if (only_watching || (was_ours && !typed_)) return leave(cli::exit_done);
    }
    if (commands_.thinking() || awaits_computers_answer()) return false;
    if (!typed_ && (only_watching || phase == Phase::arriving || model_.busy())) return false;
    if (input_.exhausted()) return on_end_of_input();
    if (input_.peek() == nullptr) {
      watch_.arm();
      return false;
    }
    if (!is_due(*input_.peek())) return false;
    commands_.run(input_.take());
    return true;
  }

  /// A line that went ahead of a takeback would be for the wrong position.
  bool awaits_computers_answer() const {
    return model_.coached() && model_.phase() == Phase::playing && model_.game()->offer &&
           !model_.offer_to_answer();
  }

  bool is_due(const std::string& line) const {
    const Phase phase = model_.phase();
    const Commands::Kind kind = commands_.kind_of(line);
    if (kind == Commands::Kind::anywhere && typed_) return true;
    // Against the computer, typing ahead is as safe as piping.
    if (typed_ && !model_.plan().companion) return !model_.busy() || !model_.online();
    if (model_.busy() || phase == Phase::arriving) return false;
    // The computer's move would overtake the offer, and so cancel it.
    if (model_.coached() && phase == Phase::playing && commands_.is_undo(line)) {
      return model_.your_turn();
    }
    if (kind == Commands::Kind::in_game) return phase != Phase::waiting;
    if (kind != Commands::Kind::move && kind != Commands::Kind::advice) return true;
    return model_.your_turn() || (phase != Phase::waiting && phase != Phase::playing);
  }

  bool on_end_of_input() {
    const Phase phase = model_.phase();
    if (typed_ || phase == Phase::lobby || phase == Phase::over) return leave(unfinished_status());
    if (!model_.your_turn()) return false;
    on_notice("inarow: the input ended on your turn");
    return leave(cli::exit_failed);
  }

  int unfinished_status() const {
    return model_.phase() == Phase::playing ? cli::exit_failed : cli::exit_done;
  }

  bool leave(int status) {
    if (std::exchange(leaving_, true)) return false;
    if (std::exchange(prompted_, false)) cli::print_line("");
    if (model_.phase() == Phase::playing) {
      on_notice("The game is not over. To resume it: " + model_.plan().resume_command);
    }
    status_ = status;
    loop_.stop();
    return false;
  }

  void show_board() {
    const GameView& view = *model_.game();
    say("\n" + board_text(view.game) + "\n");
    if (view.ending) return show_series();
    const Game& game = view.game;
    for (const std::string& note : {forbidden_text(game), opening_text(game, view.names())}) {
      if (!note.empty()) say(note);
    }
    std::string status = model_.turn_text();
    if (model_.your_turn() &&
        (game.in_opening() || !game.has_acted(game.actor(), view.set_plies))) {
      status += ": type " + act_help(game) + ", or help";
    }
    if (view.settings.clock.timed()) {
      const Instant now = EventLoop::now();
      const auto clock = [&](Side side) {
        return (game.in_opening() ? view.name(side) : std::string(1, mark_of(side))) + " " +
               clock_text(view.clock(side, now));
      };
      status += fmt::format(". Clocks: {}, {}", clock(Side::a), clock(Side::b));
    }
    // Only strangers are given so little.
    if (const auto limit = view.move_limit(EventLoop::now());
        limit && *limit <= std::chrono::minutes{2}) {
      status += fmt::format(". {} s for this move",
                            std::chrono::ceil<std::chrono::seconds>(*limit).count());
    }
    say(status + ".");
  }

  void show_series() {
    const GameView& view = *model_.game();
    if (view.score().games() > 1 || view.settings.best_of > 0) say(series_text(view) + ".");
    if (!typed_ || !view.you) return;
    if (model_.tournament_goes_on())
      return say("Type next soon for your next game; or standings, review, or quit.");
    say(!view.series_goes_on() ? "Type review, rematch, save, or quit."
        : model_.is_slow(view) ? "Type next for the next game; or review, save, or quit."
                               : "Type rematch for the next game; or review, save, or quit.");
  }

  void say(const std::string& text) {
    clear_prompt();
    options_.json ? cli::print_error(text) : cli::print_line(text);
  }

  void prompt() {
    if (!typed_ || prompted_ || model_.busy() || commands_.thinking()) return;
    if (model_.phase() == Phase::lobby && !std::exchange(welcomed_, true)) {
      say(fmt::format("You are {} on {}. Type seek to find an opponent, or help.", model_.name(),
                      model_.plan().client.address.server()));
    }
    const bool at_leisure = model_.phase() == Phase::playing && !model_.tied();
    if (model_.phase() != Phase::lobby && model_.phase() != Phase::over && !model_.your_turn() &&
        !at_leisure)
      return;
    std::fputs("> ", stdout);
    std::fflush(stdout);
    prompted_ = true;
  }

  /// Ends the prompt's line, so that news starts on one of its own, and has it shown again.
  void clear_prompt() {
    if (std::exchange(prompted_, false)) cli::print_line("");
    if (typed_) prompt_timer_.no_later_than(EventLoop::now());
  }

  void on_readable() {
    input_.read_more();
    // The terminal has echoed the line break.
    if (input_.peek() != nullptr) prompted_ = false;
    on_changed();
  }

  LineOptions options_;
  LineInput& input_;
  const bool typed_ = !options_.json && isatty(STDIN_FILENO) != 0;
  EventLoop loop_;
  Model model_;
  JsonEvents json_;
  Narrator narrator_{model_.shared_keyboard(),
                     [this](const GameView& view, const std::string& text) {
                       if (!model_.in_background(view)) say(text);
                     }};
  Commands commands_{
      loop_,
      model_,
      {[this](const std::string& text) { say(text); },
       [this](const Refusal& refusal) { on_refused(refusal); }, [this] { show_board(); },
       [this] { leave(cli::exit_done); }, [this] { on_changed(); }}};
  InputWatch watch_{loop_, [this] { on_readable(); }};
  Timer prompt_timer_{loop_, [this] { on_changed(); }};
  GameId next_asked_after_;
  bool series_dropped_ = false;
  bool prompted_ = false;
  bool welcomed_ = false;
  bool leaving_ = false;
  int status_ = cli::exit_done;
};

}  // namespace

int run_line_mode(Plan plan, LineInput& input, LineOptions options) {
  return LineMode(std::move(plan), input, options).run();
}

}  // namespace inarow::client
