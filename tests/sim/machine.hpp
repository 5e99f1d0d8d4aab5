#pragma once

#include <memory>

#include "common/session/session.hpp"
#include "server/gateway/gateway.hpp"
#include "tests/sim/disk.hpp"

namespace inarow::sim {

/// A fault built in on purpose, to show that the checks can fail.
enum class PlantedBug : std::uint8_t {
  none,
  send_before_commit,
  forget_finished_seeks,
  store_scores_apart,
  keep_the_increment_of_a_takeback,
  forget_the_time_served,
  forget_to_double_a_streak,
  skip_the_check_of_the_epoch,
  repeat_a_commit_in_doubt
};

/// One TCP connection. Each direction delivers in order, in pieces, late, or never.
struct Pipe {
  server::ConnectionId id{};
  std::string address;
  /// Null once the client has hung up.
  std::function<void(const std::function<void(Session&)>&)> with_client;
  bool server_open = false;
  /// Cut without a word: only heartbeats can tell.
  bool silent = false;
  Instant to_server_free;
  Instant to_client_free;
};

class Tenure;

/// The server's machine: the real Gateway, with simulated sockets and a simulated disk.
class Machine final : private server::Transport, private server::Storage {
 public:
  /// A long `tick` lets weeks go by. A suspension must then last more than three.
  Machine(World& world, Disk& disk, PlantedBug bug, Millis tick = server::ServiceTime::usual_tick);

  /// They count from the next start.
  server::Limits& limits() { return options_.limits; }
  /// Of this machine and its partner together.
  Millis time_in_service();

  void share_database(Tenure& tenure) { tenure_ = &tenure; }
  void pair_with(Machine& partner) { partner_ = &partner; }

  void start();
  void crash();
  /// SIGTERM. It is down once all is sent.
  void shut_down();
  void order(const server::Order& order);
  void suspend(Millis span);
  void stall_disk(Millis span) { disk_free_ = world_.now() + span; }
  bool up() const { return gateway_ != nullptr; }
  bool suspended() const { return world_.now() < suspended_until_; }
  std::size_t transient_entries() const { return gateway_->transient_entries(); }

  void dial(const std::shared_ptr<Pipe>& pipe);
  void to_server(const std::shared_ptr<Pipe>& pipe, std::string bytes);
  void hang_up(const std::shared_ptr<Pipe>& pipe);
  /// Resets, silences or stalls one of the connections.
  void disturb_a_link();

 private:
  std::size_t send(server::ConnectionId id, std::string_view bytes, Audience audience) override;
  std::size_t unsent_bytes(server::ConnectionId /*id*/) override { return 0; }
  void await_drain(server::ConnectionId id) override;
  void close(server::ConnectionId id) override;
  void set_reading(bool reading) override;
  void set_reading(server::ConnectionId id, bool reading) override;
  Instant stopwatch() override;
  void commit(std::vector<server::Write> batch) override;
  bool is_shared() const override { return tenure_ != nullptr; }
  void query(server::Query query) override;

  /// Runs `event` on the server at `time`, or as soon after as it can; never, if it crashes first.
  void on_server(Instant time, bool needs_reading, std::function<void()> event);
  void run_ready();
  void step_down();
  Instant::duration own_time_in_service();
  void end_pass();
  void to_client(const std::shared_ptr<Pipe>& pipe, std::function<void(Session&)> event);
  Instant arrival(Instant& free);

  struct Waiting {
    bool needs_reading;
    std::function<void()> event;
  };

  World& world_;
  Disk& disk_;
  PlantedBug bug_;
  Millis tick_;
  Tenure* tenure_ = nullptr;
  Machine* partner_ = nullptr;
  server::CoreOptions options_;
  std::unique_ptr<server::Gateway> gateway_;
  int run_ = 0;
  std::uint64_t last_id_ = 0;
  std::map<server::ConnectionId, std::shared_ptr<Pipe>> pipes_;
  std::deque<Waiting> waiting_;
  bool reading_ = true;
  Instant timer_ = never;
  Instant suspended_until_;
  Instant disk_free_;
  enum class Commit : std::uint8_t { none, writing, written } commit_ = Commit::none;
  Instant stopwatch_;
  Instant accounted_until_;
  Instant::duration in_service_{};
};

}  // namespace inarow::sim
