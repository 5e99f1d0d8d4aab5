#pragma once

#include <algorithm>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "common/time/instant.hpp"

namespace inarow::server {

/// Says who is served next, among parties that wait for one thread. Addresses go in rotation, so a
/// crowd from one gets no more than a single party from another. Within an address, the party that
/// has cost the least goes first, and time not spent waiting earns no credit (start-time fair
/// queuing).
template <class Party>
class Rota {
 public:
  /// Does nothing if the party is waiting already.
  void join(Party party, const std::string& address) {
    const auto [entry, is_new] = places_.try_emplace(party);
    Place& place = entry->second;
    if (is_new) {
      place.line = &*lines_.try_emplace(address).first;
      ++place.line->second.members;
    }
    if (std::exchange(place.waiting, true)) return;
    Line& line = place.line->second;
    if (line.waiting.empty()) line.position = rotation_.insert(rotation_.end(), &line);
    place.cost = std::max(place.cost, line.level);
    line.waiting.emplace(place.cost, party);
  }

  /// The next party, which then waits no more. An address is passed over unless `may_go` holds for
  /// its first.
  template <class MayGo>
  std::optional<Party> take(MayGo may_go) {
    for (std::size_t left = rotation_.size(); left > 0; --left) {
      Line& line = *rotation_.front();
      rotation_.splice(rotation_.end(), rotation_, rotation_.begin());
      const auto [cost, party] = *line.waiting.begin();
      if (!may_go(party)) continue;
      line.level = cost;
      leave(party, places_.at(party));
      return party;
    }
    return std::nullopt;
  }

  std::optional<Party> take() {
    return take([](Party /*party*/) { return true; });
  }

  /// For work done since the party first joined.
  void charge(Party party, Instant::duration cost) {
    const auto found = places_.find(party);
    if (found == places_.end()) return;
    Place& place = found->second;
    auto entry = place.line->second.waiting.extract({place.cost, party});
    place.cost += cost;
    if (!entry) return;
    entry.value().first = place.cost;
    place.line->second.waiting.insert(std::move(entry));
  }

  void forget(Party party) {
    const auto found = places_.find(party);
    if (found == places_.end()) return;
    Place& place = found->second;
    if (place.waiting) leave(party, place);
    if (--place.line->second.members == 0) lines_.erase(lines_.find(place.line->first));
    places_.erase(found);
  }

  /// The earliest that `ready_at` gives for the first party of any address.
  template <class ReadyAt>
  Instant soonest(ReadyAt ready_at) const {
    Instant at = never;
    for (const Line* line : rotation_) at = std::min(at, ready_at(line->waiting.begin()->second));
    return at;
  }

  std::size_t entries() const { return places_.size() + lines_.size(); }

 private:
  struct Line {
    std::set<std::pair<Instant::duration, Party>> waiting;
    /// The cost of the party that went last, from which a newcomer starts.
    Instant::duration level{};
    int members = 0;
    /// Valid while anyone waits.
    typename std::list<Line*>::iterator position;
  };

  struct Place {
    std::pair<const std::string, Line>* line = nullptr;
    Instant::duration cost{};
    bool waiting = false;
  };

  void leave(Party party, Place& place) {
    Line& line = place.line->second;
    place.waiting = false;
    line.waiting.erase({place.cost, party});
    if (line.waiting.empty()) rotation_.erase(line.position);
  }

  std::unordered_map<Party, Place> places_;
  std::unordered_map<std::string, Line> lines_;
  std::list<Line*> rotation_;
};

}  // namespace inarow::server
