#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "server/core/services.hpp"

namespace inarow::server {

/// Sees sanctions through: it sets mutes and bans, lifts them when their time is up, and makes the
/// refunds that a disqualification calls for.
class Sanctions : private Services {
 public:
  explicit Sanctions(const Services& services) : Services(services) {}

  /// Once the roster has been restored.
  void restore(Instant now);

  /// Without a reason, these lift the ban, which frees a name that nobody has. The first returns
  /// whether there was one.
  bool set_ban(const Subnet& network, const std::optional<std::string>& reason,
               std::int64_t until_unix_ms, Instant now);
  void set_ban(Account& account, const std::optional<std::string>& reason,
               std::int64_t until_unix_ms, Instant now);
  void set_mute(Account& account, bool muted, std::int64_t until_unix_ms, Instant now);
  /// After the account has been made with a ban, or erased.
  void schedule(const Account& account, Instant now);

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
