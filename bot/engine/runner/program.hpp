#pragma once

#include <functional>
#include <list>
#include <optional>

#include "bot/engine/runner/adapter.hpp"
#include "bot/engine/runner/child.hpp"
#include "common/process/sandbox.hpp"

namespace inarow::engine {

enum class Protocol : std::uint8_t { json, gomocup };

struct ProgramOptions {
  Protocol protocol = Protocol::json;
  Words command;
  /// How long it may take to become ready.
  Millis start_time{};
  /// The file or folder that the command's paths start from, if not our working folder.
  std::filesystem::path home;
  /// Why it cannot be started, if that is known beforehand.
  std::string obstacle;
  std::optional<Sandbox> sandbox;
  /// It is paused whenever nothing is asked of it.
  bool pauses = false;
  /// How many times in one turn it is asked again after a bad answer.
  int retries = 0;
  /// If set, it gets all that is `sent` to the program, and each line that comes back.
  std::function<void(bool sent, std::string_view text)> on_exchange;
};

/// What a program did wrong.
struct Fault {
  Reason reason = Reason::crash;
  /// A clause: "it exited with status 3".
  std::string cause;
  /// Raw bytes.
  std::string error_tail;
  /// It never became ready.
  bool at_start = false;
};

/// Somebody's program as a player of one game at a time. Each wait for it has a deadline, only its
/// legal moves are passed on, and at its first fault it is killed.
class Program final : private Child::Observer {
 public:
  enum class State : std::uint8_t { starting, ready, thinking, failed };

  /// These may call the program, but not destroy it.
  class Observer {
   public:
    virtual void on_ready() = 0;
    /// One act, or in an opening several in a row.
    virtual void on_move(const std::vector<Act>& acts) = 0;
    virtual void on_resign() = 0;
    virtual void on_fault() = 0;

   protected:
    ~Observer() = default;
  };

  /// Starts it for a game of `rules`, if they are known. It reports nothing before this returns.
  Program(EventLoop& loop, ProgramOptions options, const std::optional<Ruleset>& rules,
          Observer& observer);

  ~Program() { dismiss(); }

  /// Tells it to exit, if its protocol can. It is killed a moment later, which the destructor waits
  /// for. It can then only be restarted.
  void dismiss();

  /// Replaces the process, so that nothing it has yet to say is ever heard.
  void restart();

  /// Readies it for a new game of `rules`, unless it is ready for that. Not while it thinks.
  void prepare(const Ruleset& rules);

  /// Whether it can go on to `game` from what it was last asked, without `prepare`.
  bool can_follow(const Game& game) const { return adapter_->can_follow(game); }

  /// What is done for it at a step of an opening that it need not be asked about; else nothing.
  /// `left` is the time on its clock, or zero without one.
  std::vector<Act> acts_in_its_place(const Game& game, Millis left) const;

  /// Only while it is ready. A fault that comes to light first is reported instead of asking.
  void ask(const Game& game, const TurnTerms& terms, Millis limit);

  State state() const { return state_; }
  /// The present process has been asked for a move.
  bool has_played() const { return played_.has_value(); }
  /// Only once it has failed.
  const Fault& fault() const { return fault_; }
  /// As `Child::take_error_tail`, or once it has failed, that of the fault.
  std::string take_error_tail() { return child_ ? child_->take_error_tail() : fault_.error_tail; }
  /// What came with its last move.
  const Note& note() const { return note_; }
  /// For a message about a move that has not come: the likely cause in brackets, or nothing.
  std::string hint_for_silence() const;

 private:
  void on_line(std::string_view line) override;
  void on_exit(const std::string& what) override { fail(Reason::crash, "it " + what); }
  void on_flood(const std::string& what) override { fail(Reason::protocol, "it " + what); }

  Parsed<Launch> launch() const;
  void begin_game();
  /// Now, or once the program has had its rest.
  void send(std::string_view text);
  void replace();
  void forget_departed();
  void hear_start(const Heard& heard, std::string_view line);
  void hear_move(const Heard& heard, std::string_view line);
  /// Asks again, telling it the `error`, or else fails with that `cause`.
  void refuse(Reason reason, const std::string& error, std::string cause);
  void await(State state, Millis limit);
  void become_ready();
  void on_timer();
  void fail_to_start();
  void check_usage();
  void fail(Reason reason, std::string cause);

  EventLoop& loop_;
  ProgramOptions options_;
  Observer& observer_;
  std::unique_ptr<Adapter> adapter_;
  std::optional<Child> child_;
  /// Those that have been told to exit.
  std::list<Child> departing_;
  Timer timer_;
  Timer departure_timer_;
  Timer rest_timer_;
  Timer pause_timer_;
  Timer usage_timer_;
  Instant rested_at_;
  std::string unsent_;
  /// The longest that it has taken over a move of this game.
  Millis longest_thought_{};
  State state_ = State::starting;
  Millis limit_{};
  Instant deadline_ = never;
  std::optional<Ruleset> wanted_;
  /// The game that it has been told of and not yet played in.
  std::optional<Ruleset> prepared_;
  /// The rules of the last game that the present process played.
  std::optional<Ruleset> played_;
  /// It has been asked to clear its board. One that ever fails to gets a new process for each game.
  bool clearing_ = false;
  bool can_clear_ = true;
  bool has_tried_clearing_ = false;
  /// How long it last took to become ready with an empty board.
  Millis time_to_ready_{};
  bool on_trial_ = false;
  /// It was told of a game on a guess, only to find out whether it is up.
  bool guessing_ = false;
  /// The last line that it printed while starting, for the message if it never gets ready.
  std::string banner_;
  /// The present process has given a move.
  bool answered_ = false;
  Game asked_;
  TurnTerms terms_;
  int refusals_ = 0;
  Note note_;
  Fault fault_;
};

}  // namespace inarow::engine
