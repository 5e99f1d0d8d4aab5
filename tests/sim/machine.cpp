#include "tests/sim/machine.hpp"

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "tests/sim/tenure.hpp"

namespace inarow::sim {

using server::ConnectionId;

Machine::Machine(World& world, Disk& disk, PlantedBug bug, Millis tick)
    : world_(world), disk_(disk), bug_(bug), tick_(tick) {
  server::Limits& limits = options_.limits;
  limits.first_move_time = limits.offer_time = 3s;
  limits.untimed_move_time = limits.seek_time = limits.rematch_time = 15s;
  limits.invitation_time = limits.new_names.period = 20s;
  limits.new_names_in_the_long_run = limits.new_names;
  limits.stored_kilobytes = {100, 5s};
  limits.guesses_per_address = limits.guesses_per_name = limits.spare_guesses = {5, 10s};
  limits.chat_time = 15s;
  limits.grace = 6s;
  if (world.one_in(4)) limits.backlog_bytes = 2000;
  if (world.one_in(4)) limits.requests = {8, 1s};
  if (world.one_in(4)) limits.work = {3, 100ms};
}

Millis Machine::time_in_service() {
  const auto partners = partner_ != nullptr ? partner_->own_time_in_service() : Instant::duration();
  return std::chrono::floor<Millis>(own_time_in_service() + partners);
}

Instant::duration Machine::own_time_in_service() {
  const Instant from = std::max(accounted_until_, std::min(suspended_until_, world_.now()));
  if (up() && reading_) in_service_ += world_.now() - from;
  accounted_until_ = world_.now();
  return in_service_;
}

void Machine::start() {
  time_in_service();
  reading_ = true;
  timer_ = never;
  server::Transport& transport = *this;
  server::Storage& storage = *this;
  gateway_ = std::make_unique<server::Gateway>(options_, world_, disk_.read_back(), transport,
                                               storage, world_.now(), tick_);
  end_pass();
}

void Machine::crash() {
  time_in_service();
  if (commit_ == Commit::writing) world_.count("crashes before a commit");
  if (commit_ == Commit::written) world_.count("crashes between commit and send");
  commit_ = Commit::none;
  gateway_.reset();
  ++run_;
  waiting_.clear();
  suspended_until_ = {};
  // A power cut, unlike a kill, tells the clients nothing and loses what was on its way.
  const bool power_cut = world_.one_in(5);
  while (!pipes_.empty()) {
    pipes_.begin()->second->silent |= power_cut;
    close(pipes_.begin()->first);
  }
}

void Machine::step_down() {
  world_.count("servers that stepped down");
  gateway_->dismiss_all({v1::ERROR_CODE_SHUTTING_DOWN, "the server is handing over"});
  crash();
}

void Machine::shut_down() {
  on_server(world_.now(), false, [this] { gateway_->shut_down(); });
}

void Machine::order(const server::Order& order) {
  on_server(world_.now(), false, [this, order] {
    gateway_->on_order(
        order,
        [this](const Parsed<server::Report>& report) {
          world_.count(report ? "orders carried out" : "orders refused");
        },
        world_.now());
  });
}

void Machine::suspend(Millis span) {
  time_in_service();
  suspended_until_ = std::max(suspended_until_, world_.now() + span);
  on_server(suspended_until_, false, [] {});
}

void Machine::on_server(Instant time, bool needs_reading, std::function<void()> event) {
  world_.at(time, [this, run = run_, needs_reading, event = std::move(event)] {
    if (run != run_) return;
    waiting_.push_back({needs_reading, event});
    run_ready();
  });
}

void Machine::run_ready() {
  while (up() && world_.now() >= suspended_until_) {
    if (tenure_ != nullptr && tenure_->has_run_out()) return step_down();
    const auto ready = std::ranges::find_if(
        waiting_, [this](const Waiting& waiting) { return reading_ || !waiting.needs_reading; });
    if (ready == waiting_.end()) return;
    const auto event = std::move(ready->event);
    waiting_.erase(ready);
    event();
    if (up()) end_pass();
  }
}

void Machine::end_pass() {
  const Instant wake = gateway_->end_pass(world_.now());
  if (gateway_->finished()) {
    world_.count("clean stops");
    return crash();
  }
  if (wake >= timer_) return;
  timer_ = wake;
  on_server(wake, false, [this, wake] {
    if (timer_ == wake) timer_ = never;
  });
}

Instant Machine::arrival(Instant& free) {
  return free = std::max(free, world_.now() + 1ms + world_.up_to(world_.one_in(20) ? 300ms : 20ms));
}

void Machine::dial(const std::shared_ptr<Pipe>& pipe) {
  if (!up()) {
    return to_client(pipe,
                     [this](Session& session) { session.on_closed("refused", world_.now()); });
  }
  pipe->id = ConnectionId{++last_id_};
  pipe->server_open = true;
  pipes_[pipe->id] = pipe;
  on_server(arrival(pipe->to_server_free), false, [this, pipe] {
    if (pipe->server_open)
      gateway_->on_opened(pipe->id, {.address = pipe->address, .secure = true}, world_.now());
  });
  to_client(pipe, [this](Session& session) { session.on_connected(world_.now()); });
}

void Machine::to_server(const std::shared_ptr<Pipe>& pipe, std::string bytes) {
  if (!pipe->server_open) return;
  while (!bytes.empty()) {
    const std::string piece =
        bytes.substr(0, world_.one_in(8) ? 1 + world_.below(8) : bytes.size());
    bytes.erase(0, piece.size());
    on_server(arrival(pipe->to_server_free), true, [this, pipe, piece] {
      if (pipe->server_open && !pipe->silent) gateway_->on_bytes(pipe->id, piece, world_.now());
    });
  }
}

void Machine::hang_up(const std::shared_ptr<Pipe>& pipe) {
  if (!pipe->server_open) return;
  on_server(arrival(pipe->to_server_free), true, [this, pipe] {
    if (pipe->silent || !std::exchange(pipe->server_open, false)) return;
    pipes_.erase(pipe->id);
    gateway_->on_closed(pipe->id, world_.now());
  });
}

void Machine::to_client(const std::shared_ptr<Pipe>& pipe, std::function<void(Session&)> event) {
  world_.at(arrival(pipe->to_client_free), [pipe, event = std::move(event)] {
    if (const auto with_client = pipe->with_client; with_client && !pipe->silent)
      with_client(event);
  });
}

void Machine::disturb_a_link() {
  if (pipes_.empty()) return;
  const auto pipe = std::next(pipes_.begin(), world_.below(pipes_.size()))->second;
  if (world_.one_in(3)) {
    world_.count("stalled links");
    pipe->to_server_free = pipe->to_client_free =
        std::max({pipe->to_server_free, pipe->to_client_free, world_.now() + world_.up_to(8s)});
    return;
  }
  world_.count("cut links");
  pipe->silent = true;
  // The client may notice at once, while the server still believes in the connection.
  if (const auto with_client = pipe->with_client; with_client && !world_.one_in(3)) {
    with_client([this](Session& session) { session.on_closed("reset", world_.now()); });
  }
}

std::size_t Machine::send(ConnectionId id, std::string_view bytes, Audience /*audience*/) {
  while (!bytes.empty()) {
    const std::string piece(bytes.substr(0, world_.one_in(8) ? 1 + world_.below(8) : bytes.size()));
    bytes.remove_prefix(piece.size());
    to_client(pipes_.at(id), [this, piece](Session& to) { to.on_bytes(piece, world_.now()); });
  }
  return 0;
}

void Machine::close(ConnectionId id) {
  const auto pipe = pipes_.at(id);
  pipes_.erase(id);
  pipe->server_open = false;
  to_client(pipe, [this](Session& session) { session.on_closed("closed", world_.now()); });
}

void Machine::set_reading(bool reading) {
  time_in_service();
  reading_ = reading;
  if (!reading) world_.count("pauses for the backlog");
}

void Machine::set_reading(ConnectionId id, bool reading) {
  require(pipes_.contains(id), "only an open connection is told whether to read");
  if (!reading) world_.count("waits for a turn");
}

void Machine::await_drain(ConnectionId id) {
  on_server(pipes_.at(id)->to_client_free, false,
            [this, id] { gateway_->on_drained(id, world_.now()); });
}

Instant Machine::stopwatch() { return stopwatch_ += std::chrono::microseconds{world_.below(1000)}; }

void Machine::commit(std::vector<server::Write> batch) {
  require(commit_ == Commit::none || bug_ != PlantedBug::none, "one commit at a time");
  commit_ = Commit::writing;
  const Instant written = disk_free_ = std::max(disk_free_, world_.now() + world_.up_to(30ms));
  if (tenure_ != nullptr) {
    const auto apply = [this, began = time_in_service(), batch] {
      disk_.apply(batch, began, time_in_service());
    };
    return tenure_->commit(written, apply, [this, run = run_](bool committed) {
      if (run != run_) return;
      on_server(world_.now() + world_.up_to(20ms), false, [this, committed] {
        commit_ = Commit::none;
        committed ? gateway_->on_committed(world_.now()) : step_down();
      });
    });
  }
  const auto write = [this, began = time_in_service()](const std::vector<server::Write>& rows) {
    disk_.apply(rows, began, time_in_service());
    commit_ = Commit::written;
  };
  for (server::Write& each : batch) {
    auto* const served = std::get_if<server::ServedRow>(&each);
    if (bug_ == PlantedBug::forget_the_time_served && served != nullptr) served->time = {};
    auto* const sum = std::get_if<server::SheetRow>(&each);
    if (bug_ == PlantedBug::forget_to_double_a_streak && sum != nullptr)
      sum->sheet.points = 2 * sum->sheet.tally.wins + sum->sheet.tally.draws;
    auto* const game = std::get_if<server::GameRow>(&each);
    if (bug_ == PlantedBug::keep_the_increment_of_a_takeback && game != nullptr &&
        !game->is_straight() && !game->header.settings.rules.has_opening() &&
        game->moves.size() >= 2) {
      game->clocks[side_after(static_cast<int>(game->moves.size()))] +=
          game->header.settings.clock.increment;
    }
  }
  if (bug_ == PlantedBug::store_scores_apart) {
    std::vector<server::Write> scores;
    const auto is_score = [](const auto& row) {
      return std::holds_alternative<server::ScoreRow>(row);
    };
    std::ranges::copy_if(batch, std::back_inserter(scores), is_score);
    std::erase_if(batch, is_score);
    on_server(written + 1ms, false, [write, scores] { write(scores); });
  }
  on_server(written, false, [write, batch = std::move(batch)] { write(batch); });
  const bool early = bug_ == PlantedBug::send_before_commit;
  on_server(early ? world_.now() : written + world_.up_to(20ms), false, [this] {
    commit_ = Commit::none;
    gateway_->on_committed(world_.now());
  });
}

void Machine::query(server::Query query) {
  server::Answer answer = disk_.answer(std::move(query));
  if (answer.reply && seek_id_of(answer.query.request) != SeekId::none) {
    world_.count("renewed seeks whose game was already over");
    if (bug_ == PlantedBug::forget_finished_seeks) answer.reply.reset();
  }
  on_server(world_.now() + 1ms, false,
            [this, answer] { gateway_->on_answer(answer, world_.now()); });
}

}  // namespace inarow::sim
