#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/model/effects.hpp"

namespace inarow::server {

/// Holds every output back until all the writes before it are committed. That covers answers that
/// write nothing, since a snapshot or a list can reveal an uncommitted move too.
///
/// One batch is committed at a time, and the next is whatever arrived meanwhile: the slower the
/// disk, the larger the batches, with no timer to tune.
class Outbox {
 public:
  /// A Send, serialised.
  struct Frame {
    /// Valid from its release until the next `add`.
    std::string_view bytes;
    BySide<ConnectionId> to;
    std::vector<ConnectionId> spectators;
    /// For the news of a move: when the move arrived.
    Instant moved_at = never;
  };
  /// The large and rare kinds are held by pointer, since thousands of items pass through the cache.
  using Item = std::variant<Frame, std::unique_ptr<Dismiss>, Greeted, TurnStart, AwaitReader,
                            std::unique_ptr<Query>, Receipt>;

  /// Takes all of `effects`, which came about at `real`, and leaves it empty.
  void add(Effects& effects, Instant real);

  /// What is added from now on waits for another commit, even if that has nothing to write.
  void owe_commit() { commit_owed_ = true; }

  /// The writes to commit now, unless no commit is due or one is under way.
  std::optional<std::vector<Write>> begin_commit();
  void on_committed();

  /// The next item that may go out.
  std::optional<Item> release();

  /// Roughly the memory held.
  std::int64_t backlog_bytes() const;
  bool is_committed() const { return !commit_owed_ && committed_ == begun_; }
  bool empty() const { return items_released_ == items_.size() && is_committed(); }

 private:
  struct Held {
    /// Released once this many batches have been committed.
    std::uint64_t after_batch;
    Item item;
    /// Its share of `bytes_`.
    std::size_t length = 0;
  };

  static std::size_t weight(const Held& held);
  void drop_released();

  // Two queues, of the items and of their frames' bytes. Each is one block that is used again, and
  // not an allocation for each message.
  std::vector<Held> items_;
  std::size_t items_released_ = 0;
  std::string bytes_;
  std::size_t bytes_released_ = 0;
  std::vector<Write> writes_;
  std::uint64_t begun_ = 0;
  std::uint64_t committed_ = 0;
  bool commit_owed_ = false;
  std::size_t committing_ = 0;
  std::size_t item_bytes_ = 0;
};

}  // namespace inarow::server
