#include "server/server.hpp"

#include "server/core/accounts/passwords.hpp"
#include "server/monitoring/journal.hpp"
#include "server/store/lease.hpp"

namespace inarow::server {
namespace {

std::optional<Certificate> certificate_for(const ServerOptions& options, Store& store) {
  if (!options.listen.tls) return std::nullopt;
  if (options.certificate) return options.certificate;
  return store.certificate();
}

Address address_for_clients(const ServerOptions& options, const Listener& listener) {
  Address address = listener.address();
  address.tls = options.listen.tls;
  if (!address.tls) return address;
  // An authority's certificate is for a name, which the bound address has lost.
  if (options.certificate) return address.with_host(options.listen.host);
  address.fingerprint = listener.certificate()->fingerprint();
  return address;
}

}  // namespace

Server::Server(EventLoop& loop, Store& store, const ServerOptions& options)
    : loop_(loop),
      store_(store),
      pages_(store.source()),
      lookups_(store.source()),
      listener_(loop, options.listen, certificate_for(options, store), options.trusted,
                options.tcp_proxies, [this] { request_pass(); }),
      address_(address_for_clients(options, listener_)),
      gateway_(options.core, *this, store.take_recovered(), listener_, *this, EventLoop::now()),
      timer_(loop, [this] { request_pass(); }),
      annotate_(options.annotate),
      commit_inline_(options.commit_inline) {
  listener_.report_to(gateway_);
}

Address Server::local_address() const {
  Address address = listener_.address();
  if (address.is_wildcard()) address.host = "127.0.0.1";
  address.tls = address_.tls;
  if (address.tls) address.fingerprint = listener_.certificate()->fingerprint();
  return address;
}

void Server::run() {
  request_pass();
  loop_.run();
  if (!failure_) return;
  if (!failure_->passes) throw std::runtime_error(failure_->cause);
  if (!was_leaving_) throw sql::Unavailable(failure_->cause);
}

void Server::shut_down() {
  listener_.stop_accepting();
  gateway_.shut_down();
  request_pass();
}

void Server::administer(const Order& order, std::function<void(Parsed<Report>)> reply) {
  gateway_.on_order(order, std::move(reply), EventLoop::now());
  request_pass();
}

// Posted behind all that is ready, so that a burst of requests shares one commit, and each
// connection gets one write.
void Server::request_pass() {
  if (!std::exchange(pass_requested_, true)) loop_.post([this] { end_pass(); });
}

void Server::end_pass() {
  pass_requested_ = false;
  check_lease();
  listener_.deliver();
  if (!failure_) timer_.no_later_than(gateway_.end_pass(EventLoop::now()));
  while (std::exchange(committed_inline_, false)) {
    const Instant now = EventLoop::now();
    gateway_.on_committed(now);
    timer_.no_later_than(gateway_.end_pass(now));
  }
  if (gateway_.stopping()) listener_.stop_accepting();
  if (listener_.flush()) request_pass();
  if ((gateway_.finished() || failure_) && listener_.idle()) loop_.stop();
}

// Before each pass, so that the goodbyes of a server that stops find its standby already at work.
void Server::check_lease() {
  Lease* const lease = store_.lease();
  if (lease == nullptr) return;
  if (failure_ || gateway_.has_stored_its_last()) return lease->release();
  if (const auto held = lease->check_in(); !held) fail({held.error(), true});
}

void Server::commit(std::vector<Write> batch) {
  if (commit_inline_) return commit_here(batch);
  committer_.post([this, batch = std::move(batch)]() mutable {
    try {
      store_.commit(batch);
      // The batch goes back too, since memory is freed fastest by the thread that allocated it.
      loop_.post([this, done = std::move(batch)] {
        gateway_.on_committed(EventLoop::now());
        request_pass();
      });
    } catch (const DatabaseLocked& error) {
      loop_.post([this, batch = std::move(batch), cause = std::string(error.what())]() mutable {
        on_locked(std::move(batch), cause);
      });
    } catch (const std::exception& error) {
      fail_soon(error);
    }
  });
}

// Nothing of the batch was written, so it can be tried again. Games stand still meanwhile.
void Server::on_locked(std::vector<Write> batch, const std::string& cause) {
  if (gateway_.stopping()) return fail({cause});
  journal(LogLevel::warning, cause + ". Games wait until then");
  commit(std::move(batch));
}

// This runs inside the gateway's own call, so the gateway hears the outcome only after that.
void Server::commit_here(const std::vector<Write>& batch) {
  try {
    store_.commit(batch);
    committed_inline_ = true;
  } catch (const std::exception& error) {
    fail_soon(error);
  }
}

// Memory is now ahead of the disk, or may be. It is never rolled back, nor a commit repeated:
// whoever serves next recovers from the disk.
void Server::fail(Failure failure) {
  if (failure_) return;
  failure_ = std::move(failure);
  was_leaving_ = counters().draining.get();
  listener_.stop_accepting();
  gateway_.dismiss_all(
      failure_->passes
          ? Refusal{v1::ERROR_CODE_SHUTTING_DOWN, "the server is handing over"}
          : Refusal{v1::ERROR_CODE_SERVER_ERROR, "the server cannot save games, and is stopping"});
  request_pass();
}

void Server::fail_soon(const std::exception& error) {
  const bool passes = dynamic_cast<const sql::Unavailable*>(&error) != nullptr;
  loop_.post([this, failure = Failure{error.what(), passes}] { fail(failure); });
}

Answer Server::answer_to(Query query, bool for_local_browser) {
  if (query.password) return check_password(std::move(query));
  Answer answer{std::move(query)};
  const Query& asked = answer.query;
  try {
    Answer found = (asked.is_page() ? pages_ : lookups_).use([&](Archive& archive) {
      return archive.serve(asked);
    });
    if (annotate_ && asked.request.has_watch() && found.reply && found.reply->has_game())
      annotate_(*found.reply->mutable_game(), for_local_browser);
    return found;
  } catch (const sql::Unavailable&) {
    throw;
  } catch (const std::exception& error) {
    journal(LogLevel::error, std::string("cannot read the database: ") + error.what());
    *answer.reply.emplace().mutable_error() =
        wire::write(Refusal{v1::ERROR_CODE_SERVER_ERROR, "the server cannot read its records"});
  }
  return answer;
}

void Server::query(Query query) {
  Workers& thread = query.password ? hasher_ : query.is_page() ? page_reader_ : lookup_reader_;
  const bool is_local = listener_.is_local_browser(query.connection);
  thread.post([this, is_local, query = std::move(query)]() mutable {
    try {
      loop_.post([this, answer = answer_to(std::move(query), is_local)]() mutable {
        gateway_.on_answer(std::move(answer), EventLoop::now());
        request_pass();
      });
    } catch (const sql::Unavailable& error) {
      fail_soon(error);
    }
  });
}

std::uint64_t Server::random_bits() { return secure_random(); }

std::int64_t Server::unix_ms() { return unix_ms_now(); }

}  // namespace inarow::server
