#pragma once

#include <string>

#include "server/core/admin/administration.hpp"

/// The orders that are about a player or an address.
namespace inarow::server {

/// What has been done, or why not.
using Done = Parsed<std::string>;

/// The core, and the log's entry for the order that is being carried out.
struct Acting : Administered {
  ActionRow& entry;
};

Done run(const Acting& core, const order::Kick& kick);
Done run(const Acting& core, const order::Ban& ban);
Done run(const Acting& core, const order::Unban& unban);
Done run(const Acting& core, const order::Mute& mute);
Done run(const Acting& core, const order::Unmute& unmute);
Done run(const Acting& core, const order::Warn& warn);
Done run(const Acting& core, const order::Disqualify& order);
Done run(const Acting& core, const order::Appoint& appoint);
Done run(const Acting& core, const order::Demote& demote);
Done run(const Acting& core, const order::Link& link);
Done run(const Acting& core, const order::ResetToken& reset);
Done run(const Acting& core, const order::Add& add);
Done run(const Acting& core, const order::Rename& rename);
Done run(const Acting& core, const order::Delete& deletion);

/// Voids the player's games, says `goodbye` to their connections, and erases all that is theirs.
void remove_account(const Administered& core, Account& account, const Refusal& goodbye);

}  // namespace inarow::server
