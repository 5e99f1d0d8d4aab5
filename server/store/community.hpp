#pragma once

#include "server/store/columns.hpp"

/// The tables of the players, and of all that moderation keeps about them.
namespace inarow::server {

class CommunityWriter {
 public:
  explicit CommunityWriter(sql::Connection& database);

  void write(const PlayerRow& row);
  void write(const DeviceRow& row);
  void write(const DropDevice& drop);
  void write(const ContactRow& row);
  void write(const BanRow& row);
  void write(const ReportRow& row);
  void write(const DropReport& drop);
  void write(const ActionRow& row);
  void write(const NoticeRow& row);

 private:
  sql::Connection& database_;
  sql::Prepared player_;
  sql::Prepared device_;
  sql::Prepared contact_;
};

/// Reads back all that a CommunityWriter writes. Throws Damage.
void read_community(sql::Connection& database, Recovered& recovered);

/// Throws Damage unless that player has been read.
PlayerId checked_player(PlayerId id, const Recovered& recovered);

}  // namespace inarow::server
