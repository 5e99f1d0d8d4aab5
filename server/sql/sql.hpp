#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

/// As much of a database as the store needs. The store writes its SQL once, in what SQLite and
/// PostgreSQL have in common, with `?` or `?N` for a parameter.
namespace inarow::server::sql {

/// The database is out of reach, or no longer ours to write to. A commit that was under way may or
/// may not have happened, and the connection is of no more use.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// It must not outlive its connection.
class Statement {
 public:
  virtual ~Statement() = default;

  /// Drops any rows. The parameters are then bound from the first on.
  virtual void reset() = 0;
  virtual void bind_null() = 0;
  virtual void bind_truth(bool truth) = 0;
  virtual void bind_number(std::int64_t number) = 0;
  virtual void bind_real(double number) = 0;
  virtual void bind_text(const std::string& text) = 0;
  virtual void bind_bytes(std::string_view bytes) = 0;

  /// For a statement inside a transaction whose rows are not wanted. It need not wait for the
  /// database, so a failure may be thrown by a later call, and at the latest by the commit.
  virtual void run() = 0;
  /// The same, and `refuse` throws unless it has changed or locked exactly one row.
  virtual void run_on_one_row(void (*refuse)()) = 0;

  /// Goes to the next row, if there is one. All rows may be fetched at once, so a query that is
  /// read only in part needs a LIMIT.
  virtual bool step() = 0;
  /// NULL reads as zero or empty, a truth as a number, and bytes as text.
  virtual bool is_null(int column) = 0;
  virtual std::int64_t number(int column) = 0;
  virtual double real(int column) = 0;
  virtual std::string text(int column) = 0;
};

using Prepared = std::unique_ptr<Statement>;

enum class Dialect : std::uint8_t { sqlite, postgres };

/// For one thread at a time.
class Connection {
 public:
  /// A transaction that reads sees one moment of the database.
  enum class Access : std::uint8_t { read, write };

  virtual ~Connection() = default;

  virtual Dialect dialect() const = 0;
  /// Whether a program stands between, which shares the database's connections out.
  virtual bool is_pooled() const { return false; }
  virtual Prepared prepare(const std::string& statement) = 0;
  /// Any number of statements, without parameters.
  virtual void execute(const std::string& script) = 0;

 private:
  friend class Transaction;
  virtual void begin(Access access) = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;
};

/// Rolled back unless it is committed.
class Transaction {
 public:
  Transaction(Connection& connection, Connection::Access access) : connection_(connection) {
    connection.begin(access);
  }
  ~Transaction() {
    if (!committed_) connection_.roll_back();
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit() {
    connection_.commit();
    committed_ = true;
  }

 private:
  Connection& connection_;
  bool committed_ = false;
};

inline constexpr auto reading = Connection::Access::read;
inline constexpr auto writing = Connection::Access::write;

}  // namespace inarow::server::sql
