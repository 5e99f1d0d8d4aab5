#include "tests/sim/tenure.hpp"

namespace inarow::sim {

Tenure::Tenure(World& world, LeaseRow& row, Machine& machine, PlantedBug bug)
    : world_(world), row_(row), machine_(machine), bug_(bug) {
  machine.share_database(*this);
  tick();
}

void Tenure::drop_connections() {
  is_dropped_ = true;
  if (is_ours(epoch_)) row_.has_connection = false;
}

void Tenure::tick() {
  world_.after(50ms + world_.up_to(500ms), [this] { tick(); });
  if (machine_.suspended() || world_.now() < cut_until_) return;
  if (machine_.up()) return renew();
  // A machine that has lost its power has closed nothing.
  if (const int held = std::exchange(epoch_, 0); held != 0) {
    if (is_ours(held) && !world_.one_in(3)) row_.has_connection = false;
    return;
  }
  if (row_.has_connection && world_.now() < row_.expires) return;
  world_.count(row_.has_connection ? "leases that ran out" : "leases handed over");
  row_ = {row_.epoch + 1, world_.now() + term, true};
  epoch_ = row_.epoch;
  is_dropped_ = false;
  valid_until_ = row_.expires;
  machine_.start();
}

void Tenure::renew() {
  if (is_ours(epoch_) && !is_dropped_ && !has_run_out()) {
    valid_until_ = row_.expires = world_.now() + term;
  } else {
    valid_until_ = {};
  }
}

void Tenure::commit(Instant time, const std::function<void()>& write,
                    const std::function<void(bool)>& answer) {
  world_.at(std::max(time, cut_until_), [this, epoch = epoch_, write, answer] {
    if (!is_ours(epoch) && bug_ != PlantedBug::skip_the_check_of_the_epoch) {
      world_.count("commits of an earlier epoch");
      return answer(false);
    }
    if (!world_.one_in(60)) {
      write();
      return answer(true);
    }
    const bool happened = !world_.one_in(3);
    world_.count(happened ? "commits whose answer was lost" : "commits that were lost");
    if (happened) write();
    const bool repeats = bug_ == PlantedBug::repeat_a_commit_in_doubt;
    if (repeats) write();
    answer(repeats);
  });
}

}  // namespace inarow::sim
