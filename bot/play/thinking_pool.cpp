#include "bot/play/thinking_pool.hpp"

#include <algorithm>
#include <thread>

#include "common/protocol/thinking_load.hpp"

namespace inarow::bot {
namespace {

/// The most that a server lets its computer take on keeps these busy for half of the time.
constexpr int spare_threads = 2 * most_thinking_load / 1000;

int cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace

ThinkingPool::ThinkingPool(EventLoop& loop, int games, int moves_at_once)
    : loop_(loop),
      main_threads_(std::clamp(moves_at_once, 1, cores())),
      spare_threads_(std::clamp(games - main_threads_, 0, spare_threads)) {}

ThinkingPool::~ThinkingPool() {
  for (const auto& [ticket, job] : jobs_) job->cancelled = true;
}

ThinkingPool::Ticket ThinkingPool::think(Task task, const ThinkingOrder::Move& move,
                                         std::function<void(const Act&)> on_act) {
  const Ticket ticket = order_.add(move, EventLoop::now());
  Job& job = *(jobs_[ticket] = std::make_shared<Job>());
  job.borrows = !task.player;
  static_cast<Task&>(job) = std::move(task);
  job.on_act = std::move(on_act);
  dispatch();
  return ticket;
}

void ThinkingPool::cancel(Ticket ticket) {
  Job& job = *jobs_.at(ticket);
  job.cancelled = true;
  if (job.started) return;
  order_.remove(ticket);
  jobs_.erase(ticket);
}

void ThinkingPool::dispatch() {
  while (const auto next = order_.next(EventLoop::now())) start(next->ticket, next->until);
}

void ThinkingPool::start(Ticket ticket, Instant until) {
  const std::shared_ptr<Job>& job = jobs_.at(ticket);
  job->started = true;
  const auto idle = std::ranges::find(idle_players_, job->options.level,
                                      [](const auto& each) { return each.first; });
  if (job->borrows && idle != idle_players_.end()) {
    job->player = std::move(idle->second);
    idle_players_.erase(idle);
  } else if (job->borrows) {
    job->options.seed += players_made_++;
    // Searches that run at once share out the cores.
    job->options.threads = std::clamp(cores() / main_threads_, 1, job->options.threads);
  }
  // Where games share threads, a move that ran over would hold up the others.
  if (spare_threads_ > 0) job->limits.longest_time.reset();
  workers_.post([this, &busy = *job, weak = std::weak_ptr(job), ticket, until] {
    if (!busy.player) busy.player = search::make_player(busy.options);
    busy.limits.time = between(EventLoop::now(), until);
    busy.limits.cancelled = &busy.cancelled;
    const Act act = busy.player->act(busy.game, busy.limits);
    loop_.post([this, weak, ticket, act] {
      if (!weak.expired()) on_done(ticket, act);
    });
  });
}

void ThinkingPool::on_done(Ticket ticket, const Act& act) {
  const std::shared_ptr<Job> job = std::move(jobs_.extract(ticket).mapped());
  order_.remove(ticket);
  if (job->borrows) idle_players_.emplace_front(job->options.level, std::move(job->player));
  // One for each level, and one more for each thread.
  if (idle_players_.size() > search::all_levels().size() + main_threads_) idle_players_.pop_back();
  dispatch();
  if (!job->cancelled) job->on_act(act);
}

}  // namespace inarow::bot
