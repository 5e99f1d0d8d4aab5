#include "bot/load/load.hpp"

#include <fmt/format.h>

#include <csignal>
#include <queue>

#include "bot/load/crowd.hpp"
#include "bot/load/pair.hpp"
#include "common/cli/command_line.hpp"
#include "common/identity/secret.hpp"
#include "common/io/socket.hpp"

namespace inarow::load {
namespace {

using namespace std::chrono_literals;

/// More would overflow the server's queue of connections, and the kernel would drop them.
constexpr int pairs_arriving_at_once = 64;
constexpr Millis longest_silence = 30s;

class Generator final : private Pair::Owner {
 public:
  explicit Generator(const LoadOptions& options) : options_(options) {}

  LoadResult run() {
    loop_.on_signals({SIGINT, SIGTERM}, [this](int) { wind_down(); });
    for (int i = 0; i < pairs_arriving_at_once; ++i) connect_next();
    if (options_.spectators > 0) {
      crowd_.emplace(loop_, options_.target, options_.spectators, [this] { on_crowd_ready(); });
    }
    check_progress();
    loop_.run();
    return result_;
  }

 private:
  void connect_next() {
    if (std::ssize(pairs_) == options_.pairs) return;
    Owner& owner = *this;
    pairs_.emplace_back(owner, fmt::format("load-{}-{}", run_, pairs_.size()), secure_random())
        .connect(loop_, options_.target, token_);
  }

  void on_arrival() {
    if (++arrived_ < options_.pairs + (crowd_ ? 1 : 0)) return;
    for (Pair& pair : pairs_) pair.start_game(settings_);
  }

  // The first games all start at once, so no move is due until that burst is over.
  void on_seated() {
    if (++seated_ < options_.pairs) return;
    began_ = EventLoop::now();
    if (!options_.idle) end_timer_.set(began_ + options_.duration);
    // Out of step with each other, so that the load is even.
    Instant due = began_ - interval();
    for (Pair& pair : pairs_) {
      pair.due = due += interval() / options_.pairs;
      on_turn(pair, false);
    }
  }

  /// Between two moves of one pair.
  Instant::duration interval() const {
    const std::chrono::duration<double> seconds(options_.rate ? options_.pairs / *options_.rate
                                                              : 0);
    return std::chrono::duration_cast<Instant::duration>(seconds);
  }

  void on_free(Pair& pair) override {
    ++events_;
    if (began_ == never) {
      connect_next();
      return on_arrival();
    }
    if (ending_) return count_out();
    if (pair.games != options_.stay) return pair.start_game(settings_);
    pair.games = 0;
    loop_.post([this, &pair] { pair.connect(loop_, options_.target, token_); });
  }

  void on_turn(Pair& pair, bool over) override {
    ++events_;
    if (began_ == never) return on_seated();
    const Instant now = EventLoop::now();
    if (pair.plies() > 0) {
      ++result_.moves;
      if (!ending_) {
        ++result_.timed_moves;
        result_.latency.add(now - pair.due);
      }
    }
    if (over) {
      ++result_.games;
      ++pair.games;
    } else if (options_.idle && pair.plies() == 2) {
      count_out();
    } else if (pair.plies() == 0 && crowd_ && &pair == &pairs_.front()) {
      crowd_->watch(pair.game_id());
    } else {
      move_when_due(pair, now);
    }
  }

  void on_crowd_ready() {
    if (began_ == never) return on_arrival();
    // The wait for the spectators is ours, and not the server's lateness.
    pairs_.front().due = EventLoop::now();
    move_when_due(pairs_.front(), EventLoop::now());
  }

  // A move that is late keeps the time at which it was due. Otherwise a stall would be measured
  // once, where real players would all have felt it.
  void move_when_due(Pair& pair, Instant now) {
    pair.due = options_.rate && !ending_ ? pair.due + interval() : now;
    if (pair.due <= now) return pair.move();
    waiting_.emplace(pair.due, &pair);
    move_timer_.no_later_than(pair.due);
  }

  void make_due_moves() {
    const Instant now = EventLoop::now();
    for (; !waiting_.empty() && (ending_ || waiting_.top().first <= now); waiting_.pop()) {
      waiting_.top().second->move();
    }
    if (!waiting_.empty()) move_timer_.no_later_than(waiting_.top().first);
  }

  /// A pair has finished its last game, or with `idle`, has its seats.
  void count_out() {
    if (++done_ < options_.pairs) return;
    if (!options_.idle) return loop_.stop();
    result_.elapsed = between(began_, EventLoop::now());
    cli::print_error(fmt::format("{} players are seated", 2 * options_.pairs));
    end_timer_.set(EventLoop::now() + options_.duration);
  }

  void wind_down() {
    if (options_.idle || began_ == never || std::exchange(ending_, true)) return loop_.stop();
    result_.elapsed = between(began_, EventLoop::now());
    make_due_moves();
  }

  void check_progress() {
    const bool owed = done_ < options_.pairs && std::ssize(waiting_) < options_.pairs;
    if (std::exchange(events_, 0) == 0 && std::exchange(was_owed_, owed) && owed) {
      throw std::runtime_error("the server has not answered for " +
                               format_duration(longest_silence));
    }
    silence_timer_.set(EventLoop::now() + longest_silence / 2);
  }

  const LoadOptions& options_;
  /// Clocks are on. An idle game's must outlast the run.
  Settings settings_{options_.rules, {options_.idle ? 24h : Millis(5min), 3s}, true};
  /// Names are new for each run, so that runs can overlap and no token needs keeping.
  std::string run_ = base32(secure_random(), 6);
  std::string token_ = make_token();
  EventLoop loop_;
  std::deque<Pair> pairs_;
  std::optional<Crowd> crowd_;
  using Due = std::pair<Instant, Pair*>;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> waiting_;
  Timer move_timer_{loop_, [this] { make_due_moves(); }};
  Timer end_timer_{loop_, [this] { wind_down(); }};
  Timer silence_timer_{loop_, [this] { check_progress(); }};
  LoadResult result_;
  Instant began_ = never;
  int arrived_ = 0;
  int seated_ = 0;
  int done_ = 0;
  std::int64_t events_ = 0;
  bool was_owed_ = false;
  bool ending_ = false;
};

}  // namespace

LoadResult generate_load(const LoadOptions& options) {
  const std::int64_t needed = 2 * std::int64_t{options.pairs} + options.spectators + 32;
  if (const std::int64_t limit = raise_descriptor_limit(); limit < needed) {
    throw std::runtime_error(fmt::format(
        "that needs {} descriptors, and the limit is {}. Raise it with ulimit -Hn", needed, limit));
  }
  return Generator(options).run();
}

}  // namespace inarow::load
