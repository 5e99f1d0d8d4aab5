#include "bot/engine/runner/program.hpp"

#include <fmt/format.h>

#include "bot/engine/plain_acts.hpp"
#include "common/process/memory.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/opening_text.hpp"
#include "common/text/unicode.hpp"

namespace inarow::engine {
namespace {

/// How often a program that owes an answer is checked for having exited.
constexpr Millis check_period{200};
/// Piskvork's own wait after END.
constexpr Millis time_to_exit{700};
/// Past this, a new process is the quicker way to an empty board.
constexpr Millis time_to_clear{2000};
/// A program has this long to tidy up after its answer, and a fast game needs no signals.
constexpr Millis time_to_pause{2};
/// How often the memory and tasks of a sandbox are added up, while it runs and while it is paused.
constexpr Millis usage_period{50};
constexpr Millis paused_usage_period{500};
constexpr const char* not_reading = "it does not read its standard input";

std::string quoted_line(std::string_view line) {
  constexpr std::size_t most = 200;
  return fmt::format("'{}{}'", printable(line, most), count_characters(line) > most ? "..." : "");
}

std::string why_refused(IllegalMove cause, const Act& act, const Game& game) {
  std::string reason = cause_text(cause, act, game);
  const Cell* const cell = std::get_if<Cell>(&act);
  if (cell == nullptr || game.check({cell->col, cell->row})) return reason;
  return reason + " (the other way round it is legal: are row and column swapped?)";
}

}  // namespace

Program::Program(EventLoop& loop, ProgramOptions options, const std::optional<Ruleset>& rules,
                 Observer& observer)
    : loop_(loop),
      options_(std::move(options)),
      observer_(observer),
      adapter_(options_.protocol == Protocol::json ? make_json_adapter() : make_gomocup_adapter()),
      timer_(loop, [this] { on_timer(); }),
      departure_timer_(loop, [this] { forget_departed(); }),
      rest_timer_(loop, [this] { send({}); }),
      pause_timer_(loop,
                   [this] {
                     if (child_ && state_ == State::ready) child_->pause();
                   }),
      usage_timer_(loop, [this] { check_usage(); }),
      wanted_(rules) {
  restart();
}

void Program::dismiss() {
  // In the sandbox it has nothing to save, and must not be able to keep us waiting.
  if (child_ && !adapter_->farewell().empty() && !options_.sandbox) {
    child_->dismiss(adapter_->farewell(), EventLoop::now() + time_to_exit);
    departing_.push_back(std::move(*child_));
    forget_departed();
  }
  child_.reset();
  state_ = State::failed;
}

void Program::forget_departed() {
  std::erase_if(departing_, [](const Child& child) { return !child.lingers(); });
  if (!departing_.empty()) departure_timer_.no_later_than(EventLoop::now() + check_period);
}

void Program::send(std::string_view text) {
  unsent_ += text;
  if (!child_ || unsent_.empty()) return;
  if (EventLoop::now() < rested_at_) return rest_timer_.set(rested_at_);
  if (options_.sandbox) usage_timer_.no_later_than(EventLoop::now() + usage_period);
  if (options_.on_exchange) options_.on_exchange(true, unsent_);
  if (!child_->send(std::exchange(unsent_, {}))) fail(Reason::protocol, not_reading);
}

void Program::replace() {
  dismiss();
  restart();
}

Parsed<Launch> Program::launch() const {
  const Words& command = options_.command;
  const std::optional<Sandbox>& sandbox = options_.sandbox;
  if (!options_.obstacle.empty()) return failure(options_.obstacle);
  if (!options_.home.empty()) {
    return sandbox ? sandbox->confine_to(options_.home, command)
                   : locate_in(options_.home, command);
  }
  if (sandbox) return sandbox->confine(command);
  return options_.protocol == Protocol::json ? locate(command) : locate_in_own_folder(command);
}

void Program::restart() {
  child_.reset();
  played_.reset();
  unsent_.clear();
  clearing_ = on_trial_ = answered_ = false;
  banner_.clear();
  fault_ = {};
  auto child = launch().and_then([this](const Launch& found) {
    return Child::start(loop_, found, options_.sandbox.has_value(), *this);
  });
  if (!child) {
    fault_.cause = child.error();
    return await(State::starting, Millis::zero());
  }
  child_.emplace(std::move(*child));
  if (options_.sandbox) usage_timer_.set(EventLoop::now() + usage_period);
  await(State::starting, options_.start_time);
  begin_game();
}

void Program::prepare(const Ruleset& rules) {
  wanted_ = rules;
  if (state_ == State::ready && prepared_ != wanted_) begin_game();
}

void Program::begin_game() {
  guessing_ = !wanted_;
  prepared_ = wanted_ ? *wanted_ : *Ruleset::parse("gomoku");
  const std::string text = played_ ? adapter_->begin_again() : adapter_->begin_game(*prepared_);
  if (text.empty()) return;
  if (played_ && (!can_clear_ || played_ != prepared_)) return replace();
  clearing_ = played_.has_value();
  await(State::starting,
        clearing_ ? std::min(options_.start_time, time_to_clear) : options_.start_time);
  longest_thought_ = {};
  send(text);
}

std::vector<Act> Program::acts_in_its_place(const Game& game, Millis left) const {
  if (state_ == State::failed || !game.in_opening() || !adapter_->chooses_for_program(game.rules()))
    return {};
  // Once asked, it will have to empty its board again on the clock, which must not cost it the
  // game.
  const bool can_afford = left == Millis::zero() || 4 * time_to_ready_ < left;
  return can_afford && takes_advice(game) ? std::vector<Act>() : unadvised_acts(game);
}

void Program::ask(const Game& game, const TurnTerms& terms, Millis limit) {
  // What it has printed so far is no answer to this request.
  child_->poll();
  if (state_ != State::ready) return;
  asked_ = game;
  terms_ = terms;
  refusals_ = 0;
  played_ = game.rules();
  prepared_.reset();
  await(State::thinking, limit);
  send(adapter_->ask(game, terms));
}

void Program::on_line(std::string_view line) {
  if (options_.on_exchange) options_.on_exchange(false, line);
  const Heard heard = adapter_->hear(line);
  if (heard.kind == Heard::Kind::chatter) return;
  if (state_ == State::starting) return hear_start(heard, line);
  if (state_ == State::thinking) return hear_move(heard, line);
  fail(Reason::protocol,
       fmt::format("it printed {} when no move was due. Only one line may answer a request",
                   quoted_line(line)));
}

void Program::hear_start(const Heard& heard, std::string_view line) {
  if (on_trial_) {
    if (heard.kind == Heard::Kind::refusal) adapter_->on_trial_refused();
    return restart();
  }
  if (heard.kind == Heard::Kind::refusal) {
    if (clearing_ || !guessing_) {
      return fail(Reason::protocol,
                  fmt::format("it refused {}: {}", prepared_->name(), quoted_line(line)));
    }
    prepared_.reset();
  } else if (heard.kind != Heard::Kind::ready) {
    banner_ = line;
    return;
  } else if (const std::string trial = prepared_ ? adapter_->trial(*prepared_) : "";
             !trial.empty()) {
    on_trial_ = true;
    await(State::starting, std::min(options_.start_time, time_to_clear));
    return send(trial);
  } else if (prepared_ && adapter_->chooses_for_program(*prepared_) &&
             !std::exchange(has_tried_clearing_, true)) {
    // Whether it can clear its board, and how quickly, is found out before any clock runs.
    played_ = prepared_;
    return begin_game();
  }
  time_to_ready_ = between(deadline_ - limit_, EventLoop::now());
  become_ready();
  clearing_ = false;
  if (wanted_) prepare(*wanted_);
  if (state_ == State::ready) observer_.on_ready();
}

void Program::hear_move(const Heard& heard, std::string_view line) {
  if (heard.kind == Heard::Kind::suggestion) {
    return send(adapter_->approve(std::get<Cell>(heard.acts.front())));
  }
  if (heard.kind == Heard::Kind::resignation) {
    become_ready();
    return observer_.on_resign();
  }
  if (heard.kind != Heard::Kind::move) {
    return refuse(Reason::protocol,
                  fmt::format("{} is not a move: answer with {}, or with {}", quoted_line(line),
                              adapter_->move_form(), move_help(asked_.rules())),
                  fmt::format("it printed {} instead of a move as {}", quoted_line(line),
                              adapter_->move_form()));
  }
  for (const Act& act : heard.acts) {
    if (const auto played = asked_.act(act); !played) {
      const std::string why = why_refused(played.error(), act, asked_);
      return refuse(Reason::illegal, fmt::format("{} was refused: {}", quoted_line(line), why),
                    fmt::format("it played {}, but {}", printable(line, 40), why));
    }
  }
  const Instant now = EventLoop::now();
  longest_thought_ = std::max(longest_thought_, between(deadline_ - limit_, now));
  rested_at_ = now + adapter_->rest_after(longest_thought_);
  answered_ = true;
  note_ = std::holds_alternative<Cell>(heard.acts.back()) ? heard.note : Note();
  note_.ply = asked_.plies();
  become_ready();
  observer_.on_move(heard.acts);
}

void Program::refuse(Reason reason, const std::string& error, std::string cause) {
  if (refusals_++ == options_.retries) return fail(reason, std::move(cause));
  const Millis spent = between(deadline_ - limit_, EventLoop::now());
  TurnTerms again = terms_;
  again.move -= std::min(spent, again.move);
  again.left -= std::min(spent, again.left);
  again.error = error;
  send(adapter_->ask(asked_, again));
}

void Program::become_ready() {
  state_ = State::ready;
  if (options_.pauses) pause_timer_.set(std::max(rested_at_, EventLoop::now() + time_to_pause));
}

void Program::await(State state, Millis limit) {
  const Instant now = EventLoop::now();
  state_ = state;
  limit_ = limit;
  deadline_ = now + limit;
  timer_.no_later_than(std::min(deadline_, now + check_period));
}

void Program::on_timer() {
  if (state_ == State::failed) return;
  if (!child_) return fail(Reason::crash, fault_.cause);
  // An answer that waited for this process to be scheduled was not late.
  child_->poll();
  if (state_ != State::starting && state_ != State::thinking) return;
  const Instant now = EventLoop::now();
  if (now < deadline_ || !child_) {
    return timer_.no_later_than(std::min(deadline_, now + check_period));
  }
  if (state_ == State::starting) return fail_to_start();
  fail(Reason::timeout, "it did not answer within " + format_duration(limit_) + hint_for_silence());
}

std::string Program::hint_for_silence() const {
  if (!child_ || state_ != State::thinking || answered_ || child_->is_computing()) return {};
  return " (it is idle and has never answered: does it flush its output after a move?)";
}

void Program::fail_to_start() {
  std::string hint = banner_.empty()
                         ? "does it flush its output? If it is only slow, raise --start-time"
                         : "its last line was " + quoted_line(banner_);
  if (child_->is_computing()) hint = "it was still at work: allow it longer with --start-time";
  fail(Reason::crash, fmt::format("it did not print '{}' within {} ({})", adapter_->ready_word(),
                                  format_duration(limit_), hint));
}

void Program::check_usage() {
  if (!child_) return;
  const Family family = child_->family();
  if (family.tasks > Sandbox::most_tasks) {
    return fail(Reason::crash,
                fmt::format("it had over {} processes and threads", Sandbox::most_tasks));
  }
  if (const std::size_t most = options_.sandbox->memory_bytes; holds_more_than(family, most)) {
    return fail(Reason::crash, fmt::format("it used over {} MiB of memory", most >> 20U));
  }
  // It may have found a way to wake itself.
  if (child_->is_paused()) child_->pause();
  usage_timer_.set(EventLoop::now() + (child_->is_paused() ? paused_usage_period : usage_period));
}

void Program::fail(Reason reason, std::string cause) {
  if (on_trial_) return restart();
  // The protocol does not require RESTART.
  if (clearing_) {
    can_clear_ = false;
    return replace();
  }
  const bool at_start = state_ == State::starting;
  fault_ = {at_start ? Reason::crash : reason, std::move(cause), take_error_tail(), at_start};
  state_ = State::failed;
  child_.reset();
  observer_.on_fault();
}

}  // namespace inarow::engine
