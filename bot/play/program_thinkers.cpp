#include "bot/play/program_thinkers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "bot/engine/runner/program.hpp"
#include "bot/play/time_budget.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {

using ProgramState = engine::Program::State;

/// One process after another, and the game that they are for.
class ProgramThinkers::Place final : private engine::Program::Observer {
 public:
  explicit Place(ProgramThinkers& pool)
      : options_(pool.options_),
        observer_(pool.observer_),
        number_(++pool.places_made_),
        program_(pool.loop_,
                 {is_gomocup() ? engine::Protocol::gomocup : engine::Protocol::json,
                  options_.engine->command, options_.start_time, options_.engine->home,
                  options_.engine->obstacle, options_.sandbox, options_.pauses,
                  options_.setup.retries.value_or(0),
                  [this](bool sent, std::string_view text) {
                    if (options_.on_exchange) options_.on_exchange(number_, game_, sent, text);
                  }},
                 options_.rules, *this) {}

  /// Empty while it is free.
  const GameId& game() const { return game_; }
  bool free_and(ProgramState state) const { return game_.empty() && program_.state() == state; }
  bool is_hopeless() const {
    return program_.state() == ProgramState::failed && !has_started_ &&
           options_.if_unable == BotOptions::IfUnable::forfeit_all_games;
  }
  void dismiss() { program_.dismiss(); }
  void prepare() { program_.prepare(*options_.rules); }

  void begin(const GameId& id) {
    game_ = id;
    prepare();
  }

  void think(const GameView& view) {
    cancel();
    // A takeback leaves fewer acts, and what was planned before it no longer holds.
    if (view.game.acts() != acts_awaited_ || view.revision != revision_awaited_) planned_.clear();
    if (planned_.empty()) {
      plan(program_.acts_in_its_place(view.game, view.clock(view.game.actor(), EventLoop::now())));
    }
    if (!planned_.empty()) return send_next(view);
    // After a takeback or an opening it may be a new game to the program: some engines only ever
    // add to their board.
    if (asked_ && !program_.can_follow(view.game)) prepare();
    due_ = view;
    advance();
  }

  void cancel() {
    due_.reset();
    if (program_.state() == ProgramState::thinking) program_.restart();
  }

  void report(const GameView& view) {
    const Ending flagged{win_for(other(*view.you)), Reason::timeout};
    const std::string errors = program_.take_error_tail();
    if (!errors.empty() && options_.on_errors) options_.on_errors(game_, errors);
    if (forfeited_ || view.ending != flagged) return;
    const std::string cause = "it ran out of time on the clock, " + view.settings.clock.name() +
                              program_.hint_for_silence();
    observer_.on_forfeit({game_, Reason::timeout, cause, view.game, errors}, true);
  }

  void vacate() {
    cancel();
    game_.clear();
    planned_.clear();
    asked_ = forfeited_ = false;
    if (program_.state() == ProgramState::failed && !is_hopeless()) program_.restart();
    prepare();
  }

 private:
  bool is_gomocup() const { return options_.engine->kind == Entrant::Kind::gomocup; }

  void on_ready() override {
    has_started_ = true;
    advance();
    observer_.on_ready();
  }

  void on_move(const std::vector<Act>& acts) override {
    if (!program_.note().is_empty() && options_.on_note) options_.on_note(game_, program_.note());
    plan(acts);
    send_next(*std::exchange(due_, std::nullopt));
  }

  void on_resign() override {
    due_.reset();
    observer_.on_resign(game_);
  }

  void plan(const std::vector<Act>& acts) { planned_.assign(acts.begin(), acts.end()); }

  void send_next(const GameView& view) {
    const Act act = planned_.front();
    planned_.pop_front();
    acts_awaited_ = view.game.acts() + 1;
    revision_awaited_ = next(view.revision);
    observer_.on_move(game_, view.revision, act);
  }

  void on_fault() override {
    // What a process does after its last game is not held against the next. A new process that
    // fails while it waits does lose a game, or it could be restarted for ever.
    if (program_.has_played() && !asked_) return program_.restart();
    advance();
    const engine::Fault& fault = program_.fault();
    if (!fault.at_start) return;
    observer_.on_cannot_start(fmt::format("cannot start {}: {}{}", printable(options_.engine->text),
                                          printable(fault.cause),
                                          describe_error_tail(fault.error_tail)));
  }

  void advance() {
    if (!due_ || forfeited_) return;
    if (program_.state() == ProgramState::ready) return ask(*due_);
    if (program_.state() != ProgramState::failed) return;
    forfeited_ = true;
    const engine::Fault& fault = program_.fault();
    const std::string cause = (fault.at_start ? "it could not be started: " : "") + fault.cause;
    observer_.on_forfeit({game_, fault.reason, cause, due_->game, fault.error_tail}, false);
  }

  void ask(const GameView& view) {
    const Instant now = EventLoop::now();
    const auto budget_for = is_gomocup() ? full_time_budget : time_budget;
    const Millis budget = budget_for(view, options_.move_time, now);
    const EntrantSetup& setup = options_.setup;
    program_.ask(view.game,
                 {.move = budget,
                  .whole = view.settings.clock.base,
                  .left = view.clock(*view.you, now),
                  .opponent_left = view.clock(other(*view.you), now),
                  .increment = view.settings.clock.increment,
                  .game_id = view.id,
                  .nodes = setup.nodes,
                  .depth = setup.depth,
                  .threads = setup.threads,
                  .options = options_.options_in(view.slot)},
                 patience_for(view, budget, now));
    asked_ = asked_ || program_.state() == ProgramState::thinking;
  }

  const BotOptions& options_;
  Thinkers::Observer& observer_;
  int number_;
  GameId game_;
  engine::Program program_;
  bool has_started_ = false;
  /// The turn that is waiting for a move.
  std::optional<GameView> due_;
  /// The rest of an answer of several acts. Each is sent once the game shows the one before it.
  std::deque<Act> planned_;
  int acts_awaited_ = 0;
  Revision revision_awaited_{};
  /// These two are of the present game.
  bool asked_ = false;
  bool forfeited_ = false;
};

ProgramThinkers::ProgramThinkers(EventLoop& loop, BotOptions options, Observer& observer)
    : loop_(loop), options_(std::move(options)), observer_(observer) {
  for (int i = 0; i < options_.parallel; ++i) places_.emplace_back(*this);
}

// All are told before any is waited for.
ProgramThinkers::~ProgramThinkers() {
  for (Place& place : places_) place.dismiss();
}

std::list<ProgramThinkers::Place>::iterator ProgramThinkers::find(const GameId& id) {
  return std::ranges::find(places_, id, &Place::game);
}

int ProgramThinkers::starting() const {
  return static_cast<int>(std::ranges::count_if(
      places_, [](const Place& place) { return place.free_and(ProgramState::starting); }));
}

bool ProgramThinkers::is_hopeless() const {
  return std::ranges::all_of(places_, &Place::is_hopeless);
}

void ProgramThinkers::expect(const Ruleset& rules) {
  if (std::exchange(options_.rules, rules) == rules) return;
  for (Place& place : places_) {
    if (place.game().empty()) place.prepare();
  }
}

void ProgramThinkers::begin(const GameView& view) {
  expect(view.settings.rules);
  for (const auto state : {ProgramState::ready, ProgramState::failed, ProgramState::starting}) {
    for (Place& place : places_) {
      if (place.free_and(state)) return place.begin(view.id);
    }
  }
  // A bot that has been restarted may have more live games than it would now ask for.
  places_.emplace_back(*this).begin(view.id);
}

void ProgramThinkers::think(const GameView& view) {
  if (const auto place = find(view.id); place != places_.end()) place->think(view);
}

void ProgramThinkers::cancel(const GameId& id) {
  if (const auto place = find(id); place != places_.end()) place->cancel();
}

void ProgramThinkers::end(const GameView& view) {
  const auto place = find(view.id);
  if (place == places_.end()) return;
  place->report(view);
  if (std::ssize(places_) <= options_.parallel) return place->vacate();
  places_.erase(place);
}

}  // namespace inarow::bot
