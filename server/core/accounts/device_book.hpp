#pragma once

#include <functional>

#include "server/core/accounts/account.hpp"

namespace inarow::server {

/// Keeps each account's devices, and the links that will sign in more. Whoever drops a device also
/// sends its connections away.
class DeviceBook {
 public:
  static constexpr std::size_t most_devices = 20;

  /// An account has at most one link of each kind.
  struct LinkKind {
    const char* id;
    Millis life;
  };
  static constexpr LinkKind own_link{"link", std::chrono::minutes{10}};
  /// From the operator or a moderator, for someone who has neither a device nor their password.
  static constexpr LinkKind recovery_link{"recovery", std::chrono::days{7}};

  DeviceBook(Environment& environment, Effects& effects)
      : environment_(environment), effects_(effects) {}

  /// Beyond `most_devices`, it takes the place of the one that has been offline for longest.
  void add(Account& account, const TokenHash& token, std::string_view label = {});
  void add_link(Account& account, LinkKind kind, const TokenHash& code);
  /// The link with that code, unless it has expired.
  const DeviceRow* link_with(const Account& account, const TokenHash& code) const;
  bool has_expired(const DeviceRow& device) const;

  void change_token(Account& account, const std::string& id, const TokenHash& token);
  void note_use(DeviceRow& device, std::string_view label);

  /// A device may have made a link for its own return, so the player's own link goes with any.
  void drop_if(Account& account, const std::function<bool(const DeviceRow&)>& is_unwanted);

 private:
  void drop_only(Account& account, std::string id);

  Environment& environment_;
  Effects& effects_;
};

}  // namespace inarow::server
