#pragma once

#include "server/core/game/referee.hpp"

namespace inarow::server {

/// The parts that between them run the games. Each uses only those above it.
struct Games {
  explicit Games(const Services& with) : services(with) {}

  void restore(const Recovered& recovered, Instant now) {
    for (const BySide<PlayerId> players : recovered.meetings) first_moves.record(players);
    finished_tables.restore(recovered, now);
    referee.restore(recovered, now);
  }

  Instant next_table_due() const { return std::max(tables.next_deadline(), endings.allowed_at()); }
  Instant next_deadline() const {
    return std::min({next_table_due(), referee.next_deadline(), chat.next_deadline()});
  }

  void expire(Instant now) {
    referee.expire(now);
    chat.expire(now);
    while (next_table_due() <= now) {
      Table& table = tables.first_due(now);
      endings.end_if_overdue(table, now);
      if (table.offer && table.offer->expires <= now) offers.close(table);
      table.clear_at <= now ? finished_tables.clear(table) : tables.reschedule(table);
    }
  }

  Services services;
  Tables tables;
  FirstMoves first_moves;
  RecentChat chat{services.limits_.chat_time};
  Audience audience{services, chat};
  Offers offers{services, tables, audience};
  FinishedTables finished_tables{services, tables, offers};
  Endings endings{services, tables, audience, finished_tables, first_moves};
  Referee referee{services, tables, audience, offers, endings, first_moves};
};

}  // namespace inarow::server
