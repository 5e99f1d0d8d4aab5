#pragma once

#include "server/store/columns.hpp"

/// What players have left open for somebody to take: invitations, slow challenges and rematches.
namespace inarow::server {

class WaitWriter {
 public:
  explicit WaitWriter(sql::Connection& database) : database_(database) {}

  void take_over();

  void write(const InvitationRow& row);
  void write(const DropInvitation& drop);
  void write(const ChallengeRow& row);
  void write(const DropChallenge& drop);
  void write(const RematchRow& row);
  void write(const DropRematch& drop);

 private:
  sql::Connection& database_;
  /// The highest number in its table.
  std::int64_t spent_invitations_ = 0;

  sql::Prepared invitation_ = database_.prepare(insertion(
      "invitations",
      "code, " + settings_columns + ", host, seek, host_is_b, expires_unix_ms, start, address"));
  sql::Prepared drop_invitation_ = database_.prepare("DELETE FROM invitations WHERE code = ?");
  sql::Prepared spent_invitation_ =
      database_.prepare(insertion("spent_invitations", "number, code, fate"));
  sql::Prepared forget_invitations_ =
      database_.prepare("DELETE FROM spent_invitations WHERE number <= ?");
  sql::Prepared rematch_ = database_.prepare(insertion(
      "rematches", "game, by_b, " + settings_columns + ", expires_unix_ms, address, start"));
  sql::Prepared drop_rematch_ = database_.prepare("DELETE FROM rematches WHERE game = ?");
};

/// After the players. Throws Damage.
void read_waits(sql::Connection& database, Recovered& recovered);

}  // namespace inarow::server
