#pragma once

#include "server/core/game/referee.hpp"

namespace inarow::server {

/// The parts that between them run the games. Each uses only those above it.
struct Games {
  explicit Games(const Services& with) : services(with) {}

  void restore(const Recovered& recovered, std::int64_t unix_ms, Instant now) {
    for (const FinishedGameRow& row : recovered.between_games)
      finished_tables.restore(row, std::max(Millis{unix_ms - row.ended_unix_ms}, Millis{}), now);
    referee.restore(recovered, now);
  }

  Instant next_table_due() const { return std::max(tables.next_deadline(), endings.allowed_at()); }
  Instant next_deadline() const { return std::min(next_table_due(), referee.next_deadline()); }

  void expire(Instant now) {
    referee.expire(now);
    while (next_table_due() <= now) {
      Table& table = tables.first_due(now);
      endings.end_if_overdue(table, now);
      if (table.offer && table.offer->expires <= now) offers.close(table);
      table.clear_at <= now ? finished_tables.clear(table) : tables.reschedule(table);
    }
  }

  Services services;
  Tables tables;
  Audience audience{services};
  Offers offers{services, tables, audience};
  FinishedTables finished_tables{services, tables, offers};
  Endings endings{services, tables, audience, finished_tables};
  Referee referee{services, tables, audience, offers, endings};
};

}  // namespace inarow::server
