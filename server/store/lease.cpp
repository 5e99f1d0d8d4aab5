#include "server/store/lease.hpp"

#include "common/identity/secret.hpp"
#include "server/store/columns.hpp"
#include "server/store/schema.hpp"
#include "server/store/shared_database.hpp"

namespace inarow::server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Millis longest_answer{5000};
constexpr const char* taken_over = "another server has taken over";

const std::string a_term_from_now = "clock_timestamp() + ?2 * interval '1 ms'";

/// A holder that froze inside a transaction would keep its locks for ever. Its name is not enough
/// to go by: a restored dump names the server of the original, whose locks are on other tables.
const std::string end_frozen_transactions =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity, lease "
    "WHERE application_name = holder AND usename = session_user AND datname = current_database() "
    "AND pid IN (SELECT pid FROM pg_locks JOIN pg_class locked ON locked.oid = relation "
    "JOIN pg_class ours USING (relnamespace) WHERE ours.oid = 'lease'::regclass) AND " +
    lease_has_run_out;

void create_if_empty(sql::Connection& database, const std::string& name) {
  if (shared_version(database, name) != 0) return;
  try {
    create_shared(database);
  } catch (const sql::Refused&) {
    // Another server may have been quicker.
    if (shared_version(database, name) == 0) throw;
  }
}

}  // namespace

Lease::Lease(const sql::DatabaseUrl& url, Millis term) try
    : term_(term),
      login_{url, "inarow " + base32(secure_random(), 12), [this] { return is_over(); }} {
  patience_ = Clock::now() + 4 * longest_answer;
  database_ = sql::connect({url, login_.name, [this] { return Clock::now() > patience_.load(); }});
  create_if_empty(*database_, url.name());
  identity_ = shared_identity(*database_);
} catch (const std::runtime_error&) {
  explain_failure_to_use(url.name());
}

Lease::~Lease() {
  release();
  if (keeper_.joinable()) keeper_.join();
}

bool Lease::try_take() try {
  const Instant began = Clock::now();
  patience_ = began + longest_answer;
  const std::string is_vacant = lease_is_vacant(*database_);
  const auto look =
      database_->prepare("SELECT epoch, schema_version, " + is_vacant + " FROM lease, inarow");
  if (!look->step()) throw Damage("its lease is missing");
  refuse_newer(login_.url.name(), look->number(1));
  if (look->number(2) == 0) return false;

  database_->execute(end_frozen_transactions);
  const auto take = database_->prepare(
      "UPDATE lease SET epoch = epoch + 1, holder = ?3, expires = " + a_term_from_now +
      " WHERE epoch = ?1 AND " + is_vacant + " RETURNING epoch");
  if (!Binder{take}(look->number(0), term_, login_.name).step()) return false;
  epoch_ = take->number(0);
  valid_until_ = began + term_;
  keeper_ = std::thread([this] { keep(); });
  return true;
} catch (const std::runtime_error&) {
  explain_failure_to_use(login_.url.name());
}

void Lease::guard(sql::Connection& database) const {
  // A standby that is another user of the database may not end a transaction that has frozen.
  const auto check = database.prepare(
      "SELECT set_config('idle_in_transaction_session_timeout', ?::text, true) "
      "FROM lease WHERE epoch = ? FOR KEY SHARE");
  Binder{check}(term_ + longest_answer, epoch_).run_on_one_row([] {
    throw sql::Unavailable(taken_over);
  });
}

Parsed<void> Lease::check_in() {
  checked_in_ = Clock::now();
  if (!is_over()) return {};
  end("the lease has not been renewed for " + format_duration(term_));
  const std::lock_guard lock(mutex_);
  return failure(cause_of_end_);
}

void Lease::keep() {
  try {
    for (std::unique_lock lock(mutex_);
         !ended_.wait_for(lock, term_ / 10, [this] { return !cause_of_end_.empty(); });) {
      patience_ = valid_until_.load();
      lock.unlock();
      renew();
      lock.lock();
    }
    const auto vacate = database_->prepare(
        "UPDATE lease SET expires = '-infinity' WHERE epoch = ? RETURNING epoch");
    Binder{vacate}(epoch_).step();
  } catch (const std::exception& error) {
    end(error.what());
  }
}

void Lease::renew() {
  const Instant began = Clock::now();
  if (checked_in_.load() < began - term_) {
    return end("the game thread has stood still for " + format_duration(term_));
  }
  const auto extend = database_->prepare("UPDATE lease SET expires = " + a_term_from_now +
                                         " WHERE epoch = ?1 RETURNING epoch");
  if (!Binder{extend}(epoch_, term_).step()) return end(taken_over);
  const std::lock_guard lock(mutex_);
  if (cause_of_end_.empty()) valid_until_ = began + term_;
}

void Lease::end(const std::string& cause) {
  constexpr Millis time_to_vacate{1000};
  const std::lock_guard lock(mutex_);
  if (!cause_of_end_.empty()) return;
  cause_of_end_ = cause;
  valid_until_ = Instant();
  patience_ = Clock::now() + time_to_vacate;
  ended_.notify_one();
}

}  // namespace inarow::server
