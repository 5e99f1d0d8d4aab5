#include "server/gateway/outbox.hpp"

#include <utility>

#include "common/protocol/frame.hpp"

namespace inarow::server {

namespace {

// No reply is too large under the usual limits, but an operator can raise them.
void append_within_a_frame(std::string& bytes, v1::ServerMessage& message) {
  const std::size_t start = bytes.size();
  append_frame(bytes, message);
  if (bytes.size() - start <= max_server_frame_bytes) return;
  bytes.resize(start);
  if (message.tournament().pairings_size() > 0) {
    message.mutable_tournament()->clear_pairings();
  } else {
    *message.mutable_error() =
        wire::write(Refusal{v1::ERROR_CODE_SERVER_ERROR, "the answer is too large to send"});
  }
  append_within_a_frame(bytes, message);
}

}  // namespace

void Outbox::add(Effects& effects, Instant real) {
  drop_released();
  for (Write& write : effects.writes) writes_.push_back(std::move(write));
  if (!writes_.empty()) owe_commit();
  const std::uint64_t last_batch = begun_ + (commit_owed_ ? 1 : 0);
  const auto hold = [&]<class Kind>(Kind& output) {
    if constexpr (std::is_same_v<Kind, Send>) {
      const std::size_t start = bytes_.size();
      append_within_a_frame(bytes_, output.message);
      const Instant moved_at = output.message.has_moved() ? real : never;
      items_.push_back({last_batch, Frame{{}, output.to, std::move(output.spectators), moved_at},
                        bytes_.size() - start});
    } else if constexpr (std::is_same_v<Kind, Dismiss> || std::is_same_v<Kind, Query>) {
      items_.push_back({last_batch, std::make_unique<Kind>(std::move(output))});
    } else {
      items_.push_back({last_batch, std::move(output)});
    }
    item_bytes_ += weight(items_.back());
  };
  for (Output& output : effects.outputs) std::visit(hold, output);
  effects.writes.clear();
  effects.outputs.clear();
}

// Only once they are the greater part, so that an item is moved at most once on average.
void Outbox::drop_released() {
  if (items_released_ == 0 || 4 * items_released_ < 3 * items_.size()) return;
  items_.erase(items_.begin(), items_.begin() + std::ptrdiff_t(std::exchange(items_released_, 0)));
  bytes_.erase(0, std::exchange(bytes_released_, 0));
}

std::optional<std::vector<Write>> Outbox::begin_commit() {
  if (committed_ < begun_ || !std::exchange(commit_owed_, false)) return std::nullopt;
  ++begun_;
  committing_ = writes_.size();
  std::vector<Write> batch = std::exchange(writes_, {});
  writes_.reserve(batch.size());
  return batch;
}

void Outbox::on_committed() {
  committed_ = begun_;
  committing_ = 0;
}

std::optional<Outbox::Item> Outbox::release() {
  if (items_released_ == items_.size() || items_[items_released_].after_batch > committed_) {
    return std::nullopt;
  }
  Held& held = items_[items_released_++];
  item_bytes_ -= weight(held);
  if (auto* frame = std::get_if<Frame>(&held.item)) {
    frame->bytes = std::string_view(bytes_).substr(bytes_released_, held.length);
    bytes_released_ += held.length;
  }
  return std::move(held.item);
}

std::size_t Outbox::weight(const Held& held) {
  if (const auto* frame = std::get_if<Frame>(&held.item)) {
    return sizeof(Held) + held.length + frame->spectators.size() * sizeof(ConnectionId);
  }
  const auto* query = std::get_if<std::unique_ptr<Query>>(&held.item);
  return sizeof(Held) + (query != nullptr ? sizeof(Query) + (*query)->request.ByteSizeLong() : 0);
}

std::int64_t Outbox::backlog_bytes() const {
  return static_cast<std::int64_t>(item_bytes_ + (writes_.size() + committing_) * sizeof(Write));
}

}  // namespace inarow::server
