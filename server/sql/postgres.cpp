#include "server/sql/postgres.hpp"

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <bit>
#include <regex>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/text/unicode.hpp"

namespace inarow::server::sql {
namespace {

using Rows = std::unique_ptr<PGresult, void (*)(PGresult*)>;

/// PostgreSQL's own numbers for them. With `any` it goes by the column.
enum class Type : std::uint16_t {
  any = 0,
  truth = 16,
  bytes = 17,
  number = 20,
  text = 25,
  real = 701
};

/// Every query here follows an index. A plan is kept, and the planner must not settle on a scan
/// because a table happens to be small at the time. No wait for a lock goes untold, and an
/// acknowledged commit must be on disk.
const std::string settings = R"sql( FROM (VALUES
  ('enable_seqscan', 'off'), ('enable_hashjoin', 'off'), ('enable_mergejoin', 'off'), ('jit', 'off'),
  ('default_transaction_isolation', 'read committed'),
  ('statement_timeout', '0'), ('lock_timeout', '5000'), ('idle_session_timeout', '0'),
  ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'))
) AS wanted (name, value) WHERE current_setting(name, true) NOTNULL;)sql";
const std::string set_for_session = "SELECT set_config(name, value, false)" + settings;
/// Behind a pooler, a session's settings would stay with a connection that goes to other clients.
const std::string set_for_transaction = "SELECT set_config(name, value, true)" + settings;

/// With `$N` for each parameter, and without SQLite's advice on indexes.
std::string translated(const std::string& statement) {
  static const std::regex advice(R"( INDEXED BY \w+)");
  const std::string plain = std::regex_replace(statement, advice, "");
  std::string text;
  int parameters = 0;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    text += plain[at] == '?' ? '$' : plain[at];
    if (plain[at] == '?' && !is_digit(plain[at + 1])) text += std::to_string(++parameters);
  }
  return text;
}

/// libpq's messages have several lines, of which the first has the cause.
std::string first_line(std::string_view message) {
  return printable(trimmed(message.substr(0, message.find('\n'))));
}

/// By SQLSTATE: the connection, a conflict, a want of memory or disk, a shutdown, a server that has
/// become a replica, or a wait that was too long.
bool is_passing(std::string_view state) {
  constexpr std::array starts{"08", "40", "53", "57", "58", "25006", "25P03", "55P03"};
  return state.empty() || std::ranges::any_of(starts, [state](const char* start) {
           return state.starts_with(start);
         });
}

/// libpq may have tried several hosts, with and without TLS. The first that refused tells most.
std::string cause_in(std::string_view report) {
  for (const std::string_view before : {"FATAL:", "failed:"}) {
    const std::size_t at = report.find(before);
    if (at != report.npos) return first_line(report.substr(at + before.size()));
  }
  return first_line(report);
}

/// Calls PQconnectdbParams or PQpingParams. The URL overrides what stands before it.
template <class Call>
auto with_options(const Login& login, Call call) {
  const std::array<const char*, 9> keys{"connect_timeout",  "target_session_attrs",
                                        "keepalives_idle",  "keepalives_interval",
                                        "tcp_user_timeout", "dbname",
                                        "client_encoding",  "application_name"};
  const std::array<const char*, 9> values{
      "3",    "read-write",      "10", "2", "20000", login.url.secret_text().c_str(),
      "UTF8", login.name.c_str()};
  return call(keys.data(), values.data(), 1);
}

/// A statement's parameters, in the binary form that is sent.
struct Parameters {
  void add(Type type, std::string_view value) {
    types.push_back(static_cast<Oid>(type));
    lengths.push_back(static_cast<int>(value.size()));
    bytes += value;
  }

  void clear() {
    types.clear();
    lengths.clear();
    bytes.clear();
  }

  std::vector<Oid> types;
  std::vector<int> lengths;
  std::string bytes;
};

/// It is always in libpq's pipeline mode, and never blocks but in `await`.
class Postgres final : public Connection {
 public:
  explicit Postgres(Login login) : login_(std::move(login)) {
    link_.reset(with_options(login_, PQconnectdbParams));
    if (PQstatus(link()) != CONNECTION_OK) {
      throw Unavailable("cannot connect to " + login_.url.name() + ": " +
                        cause_in(PQerrorMessage(link())));
    }
    PQsetNoticeProcessor(link(), [](void*, const char*) {}, nullptr);
    require(PQsetnonblocking(link(), 1) == 0);
    require(PQenterPipelineMode(link()) == 1);
    // A pooler makes up the number that it gives libpq.
    const Prepared ask = Postgres::prepare("SELECT pg_backend_pid()");
    pooled_ = ask->step() && ask->number(0) != PQbackendPID(link());
    if (!pooled_) Postgres::execute(set_for_session);
  }

  Dialect dialect() const override { return Dialect::postgres; }
  Prepared prepare(const std::string& statement) override;

  bool is_pooled() const override { return pooled_; }

  void execute(const std::string& script) override {
    settle();
    const std::string whole = lacks_settings() ? set_for_transaction + script : script;
    require(PQexitPipelineMode(link()) == 1 && PQsendQuery(link(), whole.c_str()) == 1);
    Rows last(nullptr, PQclear);
    while (Rows next = await()) last = std::move(next);
    require(PQenterPipelineMode(link()) == 1);
    check(last.get());
  }

  /// `refuse`, if given, is called by `settle` unless the statement concerned one row.
  void send(const std::string& statement, const Parameters& parameters, void (*refuse)()) {
    if (pending_.size() >= most_pending) settle();
    const auto count = static_cast<int>(parameters.types.size());
    values_.clear();
    const char* next = parameters.bytes.data();
    for (int i = 0; i < count; ++i) {
      values_.push_back(parameters.types[i] == static_cast<Oid>(Type::any) ? nullptr : next);
      next += parameters.lengths[i];
    }
    in_binary_.resize(std::max(in_binary_.size(), values_.size()), 1);
    require(PQsendQueryPrepared(link(), name_of(statement, parameters), count, values_.data(),
                                parameters.lengths.data(), in_binary_.data(), 1) == 1);
    pending_.push_back({.refuse = refuse});
  }

  Rows query(const std::string& statement, const Parameters& parameters) {
    if (lacks_settings()) send(set_for_transaction, {}, nullptr);
    send(statement, parameters, nullptr);
    return settle();
  }

 private:
  /// This bounds the memory of a long transaction.
  static constexpr std::size_t most_pending = 2048;

  struct Pending {
    /// Of the statement that this prepares.
    std::string* name_to_be = nullptr;
    void (*refuse)() = nullptr;
  };

  /// Statements that are sent together are one transaction, though none was begun.
  bool lacks_settings() const { return pooled_ && !in_transaction_; }

  /// Waits for all that has been sent. Throws for the first that failed, or returns the last's
  /// rows.
  Rows settle() {
    Rows last(nullptr, PQclear);
    if (pending_.empty()) return last;
    require(PQpipelineSync(link()) == 1);
    Rows failed(nullptr, PQclear);
    void (*refuse)() = nullptr;
    for (const Pending& pending : std::exchange(pending_, {})) {
      last = await();
      require(last != nullptr);
      if (!is_fine(last.get())) {
        if (pending.name_to_be != nullptr) pending.name_to_be->clear();
        // After this one the connection may have no more to say.
        if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) throw_if_passing(last.get());
        if (!failed && refuse == nullptr) failed = std::move(last);
      } else if (refuse == nullptr && pending.refuse != nullptr &&
                 std::string_view(PQcmdTuples(last.get())) != "1") {
        refuse = pending.refuse;
      }
      require(await() == nullptr);
    }
    require(PQresultStatus(await().get()) == PGRES_PIPELINE_SYNC);
    if (refuse != nullptr) refuse();
    if (failed) check(failed.get());
    return last;
  }

  /// Prepares it if need be. Behind a pooler the next transaction may get another connection, so
  /// there it is prepared each time, without a name.
  const char* name_of(const std::string& statement, const Parameters& parameters) {
    const auto [known, is_new] = statements_.try_emplace(statement);
    auto& [name, text] = known->second;
    if (is_new) text = translated(statement);
    if (!name.empty()) return name.c_str();
    if (!pooled_) name = std::to_string(++prepared_);
    require(PQsendPrepare(link(), name.c_str(), text.c_str(),
                          static_cast<int>(parameters.types.size()), parameters.types.data()) == 1);
    pending_.push_back({.name_to_be = &name});
    return name.c_str();
  }

  void begin(Access access) override {
    send(access == Access::write ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                                 : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
         {}, nullptr);
    if (pooled_) send(set_for_transaction, {}, nullptr);
    in_transaction_ = true;
  }

  void commit() override {
    settle();
    send("COMMIT", {}, nullptr);
    settle();
    in_transaction_ = false;
  }

  void roll_back() noexcept override {
    try {
      execute("ROLLBACK");
      in_transaction_ = false;
    } catch (const std::exception&) {
      // The end of a connection rolls back too.
      link_.reset();
    }
  }

  PGconn* link() const {
    if (!link_) throw Unavailable("lost " + login_.url.name());
    return link_.get();
  }

  [[noreturn]] void lose(const std::string& cause) {
    link_.reset();
    throw Unavailable("lost " + login_.url.name() + ": " + cause);
  }

  void require(bool succeeded) {
    if (!succeeded) lose(first_line(PQerrorMessage(link())));
  }

  static bool is_fine(const PGresult* rows) {
    const ExecStatusType status = PQresultStatus(rows);
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_EMPTY_QUERY;
  }

  static std::string cause_of(const PGresult* rows) {
    const char* const cause = PQresultErrorField(rows, PG_DIAG_MESSAGE_PRIMARY);
    return first_line(cause != nullptr ? cause : PQresultErrorMessage(rows));
  }

  static std::string_view field_of(const PGresult* rows, int field) {
    const char* const text = PQresultErrorField(rows, field);
    return text != nullptr ? text : "";
  }

  static std::string advice_on(const PGresult* rows) {
    constexpr std::string_view insufficient_privilege = "42501";
    if (field_of(rows, PG_DIAG_SQLSTATE) == insufficient_privilege) {
      return ". Check that the URL's user owns the database and its tables";
    }
    std::string hint = first_line(field_of(rows, PG_DIAG_MESSAGE_HINT));
    if (hint.ends_with('.')) hint.pop_back();
    return hint.empty() ? "" : ". " + hint;
  }

  void throw_if_passing(const PGresult* rows) {
    if (is_passing(field_of(rows, PG_DIAG_SQLSTATE))) lose(cause_of(rows));
  }

  void check(const PGresult* rows) {
    if (is_fine(rows)) return;
    throw_if_passing(rows);
    throw Refused(cause_of(rows) + advice_on(rows));
  }

  /// The next result, or null at the end of a statement's.
  Rows await() {
    constexpr int slice_ms = 50;
    while (PQisBusy(link()) == 1) {
      const int unsent = PQflush(link());
      require(unsent >= 0);
      // To make room, libpq reads as it writes.
      if (PQisBusy(link()) == 0) break;
      pollfd socket{PQsocket(link()), static_cast<short>(unsent == 1 ? POLLIN | POLLOUT : POLLIN)};
      if (poll(&socket, 1, slice_ms) <= 0 && login_.gives_up()) lose("it does not answer");
      require(PQconsumeInput(link()) == 1);
    }
    return {PQgetResult(link()), PQclear};
  }

  Login login_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> link_{nullptr, PQfinish};
  /// The name and the translation of each statement. They last as long as the connection.
  std::unordered_map<std::string, std::pair<std::string, std::string>> statements_;
  /// Until it is known not to be.
  bool pooled_ = true;
  bool in_transaction_ = false;
  int prepared_ = 0;
  std::vector<Pending> pending_;
  std::vector<const char*> values_;
  std::vector<int> in_binary_;
};

class PostgresStatement final : public Statement {
 public:
  PostgresStatement(Postgres& connection, std::string text)
      : connection_(connection), text_(std::move(text)) {}

  void reset() override {
    parameters_.clear();
    rows_.reset();
  }
  void bind_null() override { parameters_.add(Type::any, {}); }
  void bind_truth(bool truth) override { parameters_.add(Type::truth, {truth ? "\1" : "", 1}); }
  void bind_number(std::int64_t number) override { bind_bits(Type::number, number); }
  void bind_real(double number) override {
    bind_bits(Type::real, std::bit_cast<std::uint64_t>(number));
  }
  void bind_bytes(std::string_view bytes) override { parameters_.add(Type::bytes, bytes); }

  // PostgreSQL refuses a zero byte, and what is not UTF-8. No client's words may fail a statement.
  void bind_text(const std::string& text) override {
    if (std::ranges::all_of(text, [](signed char byte) { return byte > 0; })) {
      return parameters_.add(Type::text, text);
    }
    std::string valid;
    for (std::string_view rest = text; !rest.empty();) {
      const char32_t character = take_character(rest);
      append_character(valid, character == 0 ? U'\uFFFD' : character);
    }
    parameters_.add(Type::text, valid);
  }

  void run() override { run_on_one_row(nullptr); }
  void run_on_one_row(void (*refuse)()) override { connection_.send(text_, parameters_, refuse); }

  bool step() override {
    if (!rows_) {
      rows_ = connection_.query(text_, parameters_);
      row_ = -1;
    }
    return ++row_ < PQntuples(rows_.get());
  }

  bool is_null(int column) override { return PQgetisnull(rows_.get(), row_, column) == 1; }
  std::int64_t number(int column) override {
    std::uint64_t bits = 0;
    for (const unsigned char byte : value(column)) bits = bits << 8U | byte;
    return static_cast<std::int64_t>(bits);
  }
  double real(int column) override { return std::bit_cast<double>(number(column)); }
  std::string text(int column) override { return std::string(value(column)); }

 private:
  void bind_bits(Type type, std::uint64_t bits) {
    std::array<char, 8> bytes{};
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, bits >>= 8U) {
      *byte = static_cast<char>(bits);
    }
    parameters_.add(type, {bytes.data(), bytes.size()});
  }

  std::string_view value(int column) const {
    return {PQgetvalue(rows_.get(), row_, column),
            static_cast<std::size_t>(PQgetlength(rows_.get(), row_, column))};
  }

  Postgres& connection_;
  std::string text_;
  Parameters parameters_;
  Rows rows_{nullptr, PQclear};
  int row_ = -1;
};

Prepared Postgres::prepare(const std::string& statement) {
  return std::make_unique<PostgresStatement>(*this, statement);
}

}  // namespace

bool is_between_runs(const DatabaseUrl& url) {
  return with_options({url}, PQpingParams) == PQPING_REJECT;
}

std::unique_ptr<Connection> connect(Login login) {
  return std::make_unique<Postgres>(std::move(login));
}

}  // namespace inarow::server::sql
