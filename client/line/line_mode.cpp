#include "client/line/line_mode.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "client/line/board_text.hpp"
#include "client/line/commands.hpp"
#include "client/model/opening_words.hpp"
#include "client/model/words.hpp"
#include "common/cli/command_line.hpp"
#include "common/cli/qr_code.hpp"
#include "common/remote/json_events.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

Plan attended(Plan plan, bool is_attended) {
  plan.attended = plan.client.attended = is_attended;
  return plan;
}

class LineMode final : private Presenter, private GameObserver {
 public:
  LineMode(Plan plan, LineInput& input, LineOptions options)
      : options_(options), input_(input), visit_(loop_, attended(std::move(plan), typed_), *this) {
    visit_.server.session().add_observer(*this);
    visit_.server.session().add_observer(options.json ? static_cast<GameObserver&>(json_)
                                                      : narrator_);
  }

  int run() {
    loop_.on_signals({SIGINT, SIGTERM, SIGHUP}, [this](int) { leave(unfinished_status()); });
    if (typed_) watch_.arm();
    loop_.run();
    if (visit_.phase() != Phase::failed) return status_;
    if (game_.over()) {
      on_notice("inarow: " + visit_.server.failure());
      return cli::exit_done;
    }
    visit_.plan().check_own_server();
    throw std::runtime_error(visit_.server.failure());
  }

 private:
  void on_notice(const std::string& text) override {
    clear_prompt();
    cli::print_error(text);
  }

  bool shows_terms() const override { return !options_.json; }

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
        for (const std::string& line : cli::qr_code(link)) say(line);
      }
    }
    if (!visit_.plan().address_advice.empty()) on_notice(visit_.plan().address_advice);
    on_notice("Waiting for your friend...");
  }

  void on_refused(const Refusal& refusal) override {
    if (visit_.phase() == Phase::over && refusal.code == v1::ERROR_CODE_OPPONENT_GONE)
      series_dropped_ = true;
    if (options_.json) {
      return JsonEvents::print_rejected(game_.view() ? game_.view()->id : "", refusal);
    }
    say(refusal.reason + ".");
  }

  void on_started(const GameView& view) override {
    if (!options_.json && view.you && !visit_.plan().companion && !game_.in_background(view))
      ring();
  }

  void on_opened(const GameView& view) override {
    if (options_.json) return;
    narrator_.on_started(view);
    if (view.ending) narrator_.on_ended(view);
    show_board();
    narrator_.tell_chat_and_offer(view);
  }

  void on_offer_closed(const GameView& view, const v1::Offer& /*offer*/,
                       v1::Closure closure) override {
    if (&view == game_.view() && view.ending && closure != v1::CLOSURE_ACCEPTED)
      series_dropped_ = true;
  }

  /// For a script: asks for the next game of a best of several, and returns whether that is to
  /// come.
  bool carries_on_series() {
    const GameView& view = *game_.view();
    if (!view.series_plays_on() || input_.exhausted() || series_dropped_) return false;
    // An outage loses the offer. A slow series needs none.
    if (!visit_.server.online()) {
      next_asked_after_.clear();
    } else if (!view.settings.clock.slow() &&
               std::exchange(next_asked_after_, view.id) != view.id) {
      game_.request(GameAction::offer_rematch);
    }
    return true;
  }

  void on_settled(const GameView& view) override {
    // The computer answers too fast for the board in between to be of use.
    const bool passing = visit_.plan().companion && view.in_play() && !game_.your_turn();
    if (!options_.json && !passing && &view == game_.view()) show_board();
    if (view.has_just_become_your_turn() && !visit_.plan().shared_keyboard()) ring();
  }

  void ring() const {
    if (options_.bell) std::fputc('\a', stderr);
  }

  void tell_of_site() {
    const v1::Site& site = visit_.server.site();
    if (visit_.phase() == Phase::lobby && !std::exchange(introduced_, true)) {
      if (!site.name().empty()) say("Welcome to " + site.name() + ".");
      if (!site.welcome().empty()) say(site.welcome());
    }
    if (std::exchange(told_notice_, site.notice()) != site.notice() && !site.notice().empty())
      say("Notice: " + site.notice());
  }

  void show_warning() {
    Safety& safety = visit_.safety;
    if (safety.warning().empty()) return;
    options_.json ? JsonEvents::print_warning(safety.warning()) : say(safety.warning_text());
    safety.acknowledge();
  }

  /// Only the server knows whether there is a game to come, so this follows its word.
  void tell_of_readiness() {
    const TournamentView& tournament = visit_.tournament;
    const bool is_open =
        !game_.tied() && tournament.entry() != nullptr && tournament.can_be(v1::ATTENDANCE_PRESENT);
    if (std::exchange(told_of_next_, is_open) || !is_open) return;
    say(tournament.can_be(v1::ATTENDANCE_RESTING)
            ? "Type next to be ready now; or rest, or withdraw."
            : "Type next to take part.");
  }

  void on_changed() override {
    tell_of_site();
    tell_of_readiness();
    show_warning();
    while (!leaving_ && step()) {
    }
    if (!leaving_) prompt();
  }

  /// Deals with one line if that is possible now, and returns whether it did.
  bool step() {
    const Phase phase = visit_.phase();
    const bool only_watching = std::holds_alternative<goal::Watch>(visit_.plan().goal);
    if (phase == Phase::failed) return leave(cli::exit_failed);
    if (phase == Phase::over) {
      const bool was_ours = game_.view()->you.has_value();
      if (was_ours && !typed_ && carries_on_series()) return false;
      if (only_watching || (was_ours && !typed_)) return leave(cli::exit_done);
    }
    if (commands_.thinking() || awaits_computers_answer()) return false;
    if (!typed_ && (only_watching || phase == Phase::arriving || visit_.server.busy()))
      return false;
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
    return visit_.plan().against_computer() && game_.playing() && game_.view()->offer &&
           !game_.offer_to_answer();
  }

  bool is_due(const std::string& line) const {
    const Phase phase = visit_.phase();
    const Commands::Kind kind = commands_.kind_of(line);
    if (kind == Commands::Kind::anywhere && typed_) return true;
    // Against the computer, typing ahead is as safe as piping.
    if (typed_ && !visit_.plan().companion) return !visit_.server.busy() || !visit_.server.online();
    if (visit_.server.busy() || phase == Phase::arriving) return false;
    // The computer's move would overtake the offer, and so cancel it.
    if (visit_.plan().against_computer() && phase == Phase::playing && commands_.is_undo(line)) {
      return game_.your_turn();
    }
    if (kind == Commands::Kind::in_game) return phase != Phase::waiting;
    if (kind != Commands::Kind::move && kind != Commands::Kind::advice) return true;
    return game_.your_turn() || (phase != Phase::waiting && phase != Phase::playing);
  }

  bool on_end_of_input() {
    const Phase phase = visit_.phase();
    if (typed_ || phase == Phase::lobby || phase == Phase::over) return leave(unfinished_status());
    if (!game_.your_turn()) return false;
    on_notice("inarow: the input ended on your turn");
    return leave(cli::exit_failed);
  }

  int unfinished_status() const { return game_.playing() ? cli::exit_failed : cli::exit_done; }

  bool leave(int status) {
    if (std::exchange(leaving_, true)) return false;
    if (std::exchange(prompted_, false)) cli::print_line("");
    if (game_.playing()) {
      on_notice("The game is not over. To resume it: " + visit_.plan().resume_command);
    }
    for (const v1::Listing& challenge : visit_.server.session().challenges())
      on_notice(own_challenge_text(challenge) + ".");
    status_ = status;
    loop_.stop();
    return false;
  }

  void show_board() {
    const GameView& view = *game_.view();
    say("\n" + board_text(view.game) + "\n");
    if (view.ending) return show_series();
    const Game& game = view.game;
    for (const std::string& note : {forbidden_text(game), marks_text(game), game_.step_text()}) {
      if (!note.empty()) say(note);
    }
    std::string status = game_.turn_text();
    if (game_.your_turn() && (game.in_opening() || !game.has_acted(game.actor(), view.set_plies))) {
      status += ": type " + act_help(game) + ", or help";
    }
    if (view.settings.clock.timed()) {
      const Instant now = EventLoop::now();
      const auto clock = [&](Side side) {
        return (game.colours_are_settled() ? std::string(1, mark_of(side)) : view.name(side)) +
               " " + clock_text(view.clock(side, now));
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
    const GameView& view = *game_.view();
    if (view.score().games() > 1 || view.settings.best_of > 0) say(series_text(view) + ".");
    if (!typed_ || !view.you) return;
    if (visit_.tournament.awaits_accept())
      return say("Type next soon for your next game; or standings, review, or quit.");
    if (!view.tournament.empty()) return say("Type standings, review, save, or quit.");
    if (game_.offers(GameAction::offer_rematch)) {
      return say(view.series_goes_on() ? "Type rematch for the next game; or review, save, or quit."
                                       : "Type review, rematch, save, or quit.");
    }
    say(view.series_plays_on() && game_.is_slow(view)
            ? "Type next for the next game; or review, save, or quit."
            : "Type review, save, or quit.");
  }

  void say(const std::string& text) {
    clear_prompt();
    options_.json ? cli::print_error(text) : cli::print_line(text);
  }

  void prompt() {
    if (!typed_ || prompted_ || visit_.server.busy() || commands_.thinking()) return;
    if (visit_.phase() == Phase::lobby && !std::exchange(welcomed_, true)) {
      say(fmt::format(
          "You are {} on {}. Type {}, or help.", visit_.server.name(),
          visit_.plan().client.address.server(),
          visit_.tournament.state() ? "standings, rest, withdraw" : "seek to find an opponent"));
    }
    const bool at_leisure = game_.playing() && !game_.tied();
    if (visit_.phase() != Phase::lobby && visit_.phase() != Phase::over && !game_.your_turn() &&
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
  Visit visit_;
  CurrentGame& game_ = visit_.game;
  JsonEvents json_;
  Narrator narrator_{visit_.plan(), [this](const GameView& view, const std::string& text) {
                       if (!game_.in_background(view)) say(text);
                     }};
  Commands commands_{loop_,
                     visit_,
                     {[this](const std::string& text) { say(text); }, [this] { show_board(); },
                      [this] { leave(cli::exit_done); }}};
  InputWatch watch_{loop_, [this] { on_readable(); }};
  Timer prompt_timer_{loop_, [this] { on_changed(); }};
  GameId next_asked_after_;
  bool series_dropped_ = false;
  bool prompted_ = false;
  bool welcomed_ = false;
  bool introduced_ = false;
  bool told_of_next_ = false;
  std::string told_notice_;
  bool leaving_ = false;
  int status_ = cli::exit_done;
};

}  // namespace

int run_line_mode(Plan plan, LineInput& input, LineOptions options) {
  return LineMode(std::move(plan), input, options).run();
}

}  // namespace inarow::client
