#pragma once

#include <list>
#include <unordered_map>

#include "server/gateway/rota.hpp"
#include "server/model/effects.hpp"

namespace inarow::server {

/// The queries that wait for one reader of the archive. It is handed one at a time, so whoever
/// comes next waits for one query of each other address, and not for all of them.
class ReadQueue {
 public:
  void add(Query query, const std::string& address) {
    rota_.join(query.connection, address);
    Asker& asker = askers_[query.connection];
    asker.address = address;
    asker.queries.push_back(std::move(query));
  }

  /// The query to read now, if the reader is free. An address is passed over unless `may_go` holds
  /// for its next connection.
  template <class MayGo>
  std::optional<Query> begin(Instant real, MayGo may_go) {
    const auto id = reading_for_ == ConnectionId::none ? rota_.take(may_go) : std::nullopt;
    if (!id) return std::nullopt;
    reading_for_ = *id;
    began_ = real;
    Asker& asker = askers_.at(*id);
    Query query = std::move(asker.queries.front());
    asker.queries.pop_front();
    if (asker.queries.empty()) {
      askers_.erase(*id);
    } else {
      rota_.join(*id, asker.address);
    }
    return query;
  }

  /// Calls `visit` with each connection that `begin` has passed over.
  template <class Visit>
  void for_each_passed_over(Visit visit) const {
    if (reading_for_ == ConnectionId::none) rota_.for_each_first(visit);
  }

  void on_answered(Instant real) {
    rota_.charge(std::exchange(reading_for_, ConnectionId::none), real - began_);
  }

  /// Drops its queries, so that clients who come and go cannot pile up work.
  void forget(ConnectionId id) {
    askers_.erase(id);
    rota_.forget(id);
  }

  std::size_t entries() const { return askers_.size() + rota_.entries(); }

 private:
  struct Asker {
    std::string address;
    std::list<Query> queries;
  };

  Rota<ConnectionId> rota_;
  std::unordered_map<ConnectionId, Asker> askers_;
  ConnectionId reading_for_ = ConnectionId::none;
  Instant began_;
};

}  // namespace inarow::server
