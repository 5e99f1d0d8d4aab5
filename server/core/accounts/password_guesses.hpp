#pragma once

#include <map>
#include <string>
#include <utility>

#include "server/core/accounts/account.hpp"
#include "server/model/deadlines.hpp"

namespace inarow::server {

/// Limits the passwords that are tried from each address, and on each name.
///
/// Once a name has had its share, each address still gets a few tries at it. Strangers can
/// therefore use up only their own, and cannot lock the owner out.
class PasswordGuesses {
 public:
  explicit PasswordGuesses(const Limits& limits) : limits_(limits) {}

  /// Counts one before it is checked, since many can be on their way at once.
  Refusable<> take(const Origin& origin, PlayerId name, Instant now);
  /// It was right, and so is not held against an address that a whole class may share.
  void forgive(const Origin& origin, Instant now);

  void expire(Instant now);
  Instant next_deadline() const { return refills_.next(); }
  std::size_t transient_entries() const { return counts_.size() + refills_.size(); }

 private:
  /// An address or none, and a name or none.
  using Key = std::pair<std::string, PlayerId>;

  struct Count {
    Allowance allowance;
    Instant deadline = never;
  };

  Millis wait(const Key& key, Rate rate, Instant now) const;
  void spend(const Key& key, Rate rate, int amount, Instant now);

  const Limits& limits_;
  std::map<Key, Count> counts_;
  Deadlines<Key> refills_;
};

}  // namespace inarow::server
