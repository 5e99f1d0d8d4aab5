#pragma once

#include <string>
#include <vector>

#include "server/core/accounts/account.hpp"

namespace inarow::server {

/// What the operator says about the server. `Site` in server.proto explains it.
struct Site {
  std::string name;
  std::string welcome;
  std::vector<Ruleset> games;
  bool moderators_list_tournaments = false;
  bool moderators_rate_tournaments = false;
  /// This one is stored, and is not a setting.
  std::string notice;
  /// As `Welcome.page`.
  std::string page;

  v1::Site describe() const;
  /// The part of a `Welcome` that is the same for every client.
  v1::Welcome greeting() const;

  /// Refuses a tournament that is only for moderators, and hides one that would show in the lists.
  Refusable<> vet(v1::TournamentSettings& plan, const Account& organiser) const;
};

}  // namespace inarow::server
