#pragma once

#include "tests/sim/machine.hpp"

namespace inarow::sim {

/// The lease, as the shared database has it.
struct LeaseRow {
  int epoch = 0;
  Instant expires;
  /// Once its holder's connections have all closed, it is not waited for.
  bool has_connection = false;
};

/// What a Machine does to serve from a database that it shares with another: the rules of
/// server::Lease, over a link that can be cut.
class Tenure {
 public:
  static constexpr Millis term = 3s;

  Tenure(World& world, LeaseRow& row, Machine& machine, PlantedBug bug);

  /// What is sent meanwhile arrives afterwards.
  void cut_link(Millis span) { cut_until_ = std::max(cut_until_, world_.now() + span); }
  /// The database drops the connections, as in a restart. The server finds out when it next asks.
  void drop_connections();

  bool has_run_out() const { return world_.now() >= valid_until_; }

  /// `write` happens at `time` or later, if the epoch is still ours, whatever becomes of the server
  /// meanwhile. `answer` is then told whether the commit is known to have happened.
  void commit(Instant time, const std::function<void()>& write,
              const std::function<void(bool)>& answer);

 private:
  void tick();
  void renew();
  bool is_ours(int epoch) const { return epoch == row_.epoch; }

  World& world_;
  LeaseRow& row_;
  Machine& machine_;
  PlantedBug bug_;
  /// 0 while standing by.
  int epoch_ = 0;
  bool is_dropped_ = false;
  Instant valid_until_;
  Instant cut_until_;
};

}  // namespace inarow::sim
