#pragma once

#include <array>
#include <list>
#include <unordered_map>

#include "server/gateway/scheduler.hpp"

namespace inarow::server {

/// The queries that wait for the thread of their lane, which is here called its reader. Each reader
/// is handed one at a time, so whoever comes next waits for one query of each other address, and
/// not for all of them. An answer is work for the game thread too, so a query also waits for its
/// address's budget.
class QueryQueue {
 public:
  QueryQueue(Peers& peers, const Scheduler& scheduler, Storage& storage)
      : peers_(peers), scheduler_(scheduler), storage_(storage) {}

  void add(const Peer& peer, Query query) {
    // JSON is written on the game thread, and slowly.
    if (peer.framing.speaks_json()) query.most_bytes = 8 << 10;
    Reader& reader = reader_of(query);
    reader.rota.join(peer.id, peer.origin.address);
    reader.queries[peer.id].push_back(std::move(query));
  }

  /// Gives each reader that is free its next query.
  void begin(Instant real) {
    const auto may_go = [this](ConnectionId id) { return scheduler_.may_work(*peers_.find(id)); };
    for (Reader& reader : readers_) {
      const auto id = reader.is_free() ? reader.rota.take(may_go) : std::nullopt;
      if (!id) continue;
      reader.reading_for = *id;
      reader.began = real;
      std::list<Query>& waiting = reader.queries.at(*id);
      storage_.query(std::move(waiting.front()));
      waiting.pop_front();
      if (waiting.empty()) {
        reader.queries.erase(*id);
      } else {
        reader.rota.join(*id, peers_.find(*id)->origin.address);
      }
    }
  }

  void on_answered(const Query& query, Instant real) {
    Reader& reader = reader_of(query);
    reader.rota.charge(std::exchange(reader.reading_for, ConnectionId::none), real - reader.began);
  }

  /// Whether it has a query that is waiting or being read.
  bool has_open(ConnectionId id) const {
    return std::ranges::any_of(readers_, [id](const Reader& reader) {
      return reader.reading_for == id || reader.queries.contains(id);
    });
  }

  /// Drops its queries, so that clients who come and go cannot pile up work.
  void forget(ConnectionId id) {
    for (Reader& reader : readers_) {
      reader.queries.erase(id);
      reader.rota.forget(id);
    }
  }

  /// When a query that `begin` has passed over can go.
  Instant next_deadline() const {
    const auto ready = [this](ConnectionId id) { return scheduler_.ready_at(*peers_.find(id)); };
    Instant soonest = never;
    for (const Reader& reader : readers_) {
      if (reader.is_free()) soonest = std::min(soonest, reader.rota.soonest(ready));
    }
    return soonest;
  }

  std::size_t entries() const {
    std::size_t sum = 0;
    for (const Reader& reader : readers_) sum += reader.entries();
    return sum;
  }

 private:
  struct Reader {
    bool is_free() const { return reading_for == ConnectionId::none; }
    std::size_t entries() const { return queries.size() + rota.entries(); }

    Rota<ConnectionId> rota;
    std::unordered_map<ConnectionId, std::list<Query>> queries;
    ConnectionId reading_for = ConnectionId::none;
    Instant began;
  };

  Reader& reader_of(const Query& query) { return readers_[static_cast<std::size_t>(query.lane())]; }

  Peers& peers_;
  const Scheduler& scheduler_;
  Storage& storage_;
  std::array<Reader, 3> readers_;
};

}  // namespace inarow::server
