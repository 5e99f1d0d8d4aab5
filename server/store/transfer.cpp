#include "server/store/transfer.hpp"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "server/store/columns.hpp"
#include "server/store/database_file.hpp"
#include "server/store/recovery.hpp"
#include "server/store/schema.hpp"
#include "server/store/shared_database.hpp"

namespace inarow::server {
namespace {

constexpr int rows_a_step = 2000;

std::string lease_is_held(const sql::Connection& database) {
  return "SELECT 1 FROM lease WHERE NOT " + lease_is_vacant(database);
}

struct TableShape {
  std::string columns;
  /// As PostgreSQL names them.
  std::vector<std::string> types;
};

/// The tables are the file's, so that one of the operator's own stays where it is. The types are
/// PostgreSQL's, which tells a truth from a number.
std::map<std::string, TableShape> shapes_of(sql::Connection& file, sql::Connection& shared) {
  std::map<std::string, TableShape> shapes;
  for_each_row(file, "SELECT name FROM sqlite_master WHERE type = 'table'", [&](RowReader& table) {
    const std::string name = table.text();
    const auto add_column = [&](RowReader& column) {
      TableShape& shape = shapes[name];
      if (!shape.types.empty()) shape.columns += ", ";
      shape.columns += column.text();
      shape.types.push_back(column.text());
    };
    for_each_row(shared,
                 "SELECT quote_ident(column_name), data_type::text FROM information_schema.columns "
                 "WHERE table_schema = current_schema() AND table_name = ?",
                 add_column, name);
  });
  return shapes;
}

void copy_row(sql::Statement& from, sql::Statement& to, const TableShape& shape) {
  to.reset();
  for (int column = 0; column < std::ssize(shape.types); ++column) {
    const std::string_view type = shape.types[column];
    if (from.is_null(column)) {
      to.bind_null();
    } else if (type == "bigint") {
      to.bind_number(from.number(column));
    } else if (type == "text") {
      to.bind_text(from.text(column));
    } else if (type == "boolean") {
      to.bind_truth(from.number(column) != 0);
    } else if (type == "bytea") {
      to.bind_bytes(from.text(column));
    } else {
      to.bind_real(from.real(column));
    }
  }
  to.run();
}

/// Inside a transaction on each.
void copy_tables(sql::Connection& from, sql::Connection& to,
                 const std::function<bool()>& gives_up) {
  const auto between_steps = [&gives_up] {
    if (gives_up()) throw std::runtime_error("interrupted");
  };
  const bool from_file = from.dialect() == sql::Dialect::sqlite;
  for (const auto& [table, shape] : from_file ? shapes_of(from, to) : shapes_of(to, from)) {
    to.execute("DELETE FROM " + table);
    std::string select = fmt::format("SELECT {} FROM {}", shape.columns, table);
    if (!from_file) {
      // Or else all its rows would be in memory at once.
      from.execute(fmt::format("DECLARE all_{} CURSOR FOR {}", table, select));
      select = fmt::format("FETCH {} FROM all_{}", rows_a_step, table);
    }
    const auto source = from.prepare(select);
    const auto target = to.prepare(insertion(table, shape.columns));
    for (std::int64_t count = 0; source->step();) {
      copy_row(*source, *target, shape);
      if (++count % rows_a_step != 0) continue;
      between_steps();
      if (!from_file) source->reset();
    }
  }
  recover(to);
  between_steps();
}

}  // namespace

void copy_to_postgres(const std::filesystem::path& file, const std::string& certificate,
                      const sql::Login& to) {
  const auto source = Source(file).open_for_reading();
  const sql::Transaction one_moment(*source, sql::reading);
  const auto target = sql::connect(to);
  sql::Transaction transaction(*target, sql::writing);
  if (shared_version(*target, to.url.name()) == 0) create_shared(*target);
  const auto refuse_if = [&](const std::string& query, const char* complaint) {
    if (number_from(*target, query) != 0) throw std::invalid_argument(to.url.name() + complaint);
  };
  const auto refuse_if_in_use = [&] {
    refuse_if(
        "SELECT 1 WHERE EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM bans) OR "
        "EXISTS (SELECT FROM tournaments)",
        " holds a server's data already, and a copy never overwrites. Name an empty one");
    refuse_if(lease_is_held(*target), " is being served from. Stop its servers, and copy again");
  };
  // The first look waits for nobody. From the new epoch on, no server can commit or take over.
  refuse_if_in_use();
  target->execute("UPDATE lease SET epoch = epoch + 1");
  refuse_if_in_use();
  migrate_shared(*target, to.url.name());
  if (!certificate.empty()) set_shared_certificate(*target, certificate);
  copy_tables(*source, *target, to.gives_up);
  target->execute("ANALYZE games, players, scores");
  transaction.commit();
}

std::string copy_from_postgres(const sql::Login& from, const std::filesystem::path& file) {
  const auto source = Source(from).open_for_reading();
  const sql::Transaction one_moment(*source, sql::reading);
  if (shared_version(*source, from.url.name()) < schema_version) {
    throw std::invalid_argument(from.url.name() +
                                " is an earlier version's. Serve from it once, and copy again");
  }
  recover_file(file);
  const auto target = open_for_writing(file, Store::Durability::power_cut);
  sql::Transaction transaction(*target, sql::writing);
  copy_tables(*source, *target, from.gives_up);
  transaction.commit();
  return shared_certificate(*source);
}

bool is_served(const sql::Login& database) {
  const auto shared = Source(database).open_for_reading();
  return number_from(*shared, lease_is_held(*shared)) != 0;
}

}  // namespace inarow::server
