#pragma once

#include <map>
#include <set>
#include <string>
#include <variant>

#include "server/core/services.hpp"

namespace inarow::server {

/// Sees sanctions through: it lifts mutes and bans when their time is up, and makes the refunds
/// that a disqualification calls for.
class Sanctions : private Services {
 public:
  explicit Sanctions(const Services& services) : Services(services) {}

  /// Once the roster has been restored.
  void restore(Instant now);

  /// After a change to the player's mute or ban, or to the network's.
  void schedule(const Account& account, Instant now);
  void schedule(const Subnet& network, std::int64_t until_unix_ms, Instant now);

  /// The refund follows once the archive has said what others have lost.
  void disqualify(Account& account);
  void refund(const Answer& answer);
  bool is_refunding() const { return !refunding_.empty(); }

  void expire(Instant now);
  Instant next_deadline() const { return deadlines_.next(); }

 private:
  using Subject = std::variant<PlayerId, Subnet>;

  void set_deadline(const Subject& subject, std::int64_t until_unix_ms, Instant now);
  void ask_for_losses(const Account& account);

  std::map<Subject, Instant> due_;
  Deadlines<Subject> deadlines_;
  std::set<PlayerId> refunding_;
};

}  // namespace inarow::server
