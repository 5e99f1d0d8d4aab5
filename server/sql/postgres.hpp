#pragma once

#include <functional>

#include "server/sql/database_url.hpp"
#include "server/sql/sql.hpp"

namespace inarow::server::sql {

struct Login {
  DatabaseUrl url;
  /// As `application_name` shows it.
  std::string name = "inarow";
  /// Asked now and then while the database is silent. True makes it Unavailable.
  std::function<bool()> gives_up = [] { return false; };
};

/// A statement that PostgreSQL has refused. The connection can be used on.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether PostgreSQL is there, and is starting or stopping.
bool is_between_runs(const DatabaseUrl& url);

/// Throws Unavailable, with the cause. Statements that are `run` travel together, so a transaction
/// takes two round trips however many it has.
std::unique_ptr<Connection> connect(Login login);

}  // namespace inarow::server::sql
