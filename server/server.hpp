#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/io/event_loop.hpp"
#include "server/gateway/listener.hpp"
#include "server/store/archive.hpp"
#include "server/store/reconnecting.hpp"
#include "server/store/store.hpp"

namespace inarow::server {

struct ServerOptions {
  Address listen;
  std::vector<Subnet> trusted;
  CoreOptions core;
  /// For a `tls://` address. Without it the server uses the self-signed one of its store.
  std::optional<Certificate> certificate;
  /// Commits on the loop's own thread, which saves two wake-ups a batch. It is for a store with
  /// `Durability::crash`: with a disk sync, every connection would wait for the disk.
  bool commit_inline = false;
  /// Those whose PROXY header is believed.
  std::vector<Subnet> tcp_proxies;
  /// If set, it may add to a finished game that somebody opens. It runs on a reading thread.
  std::function<void(v1::Game&, bool for_local_browser)> annotate;
};

/// A running server: the sockets and the core on the loop's thread, one thread that commits, two
/// that read the archive, and one that hashes passwords.
///
///     sockets -> gateway -> core -> writes -> committing thread
///        ^                    | outputs              |
///        +------------------ outbox <-- committed ---+
class Server final : private Storage, private Environment {
 public:
  /// Takes up the games in `store` and listens. Throws CannotListen.
  Server(EventLoop& loop, Store& store, const ServerOptions& options);

  /// Serves until `shut_down` has done its work. Throws if a commit fails, and
  /// sql::Unavailable once it has lost its database or its lease, and has sent everyone away.
  void run();

  /// Stops cleanly: what was accepted is committed and sent first. Call it on the loop's thread.
  void shut_down();

  /// In the form that clients take, with the fingerprint of a self-signed certificate.
  const Address& address() const { return address_; }

  /// Gives clients the link to the web page. Call it before `run`.
  void set_page(std::string link) { gateway_.set_page(std::move(link)); }

  /// It may be called from any thread.
  void adopt(Upgrade upgrade) {
    loop_.post([this, upgrade = std::move(upgrade)] { listener_.adopt(upgrade); });
  }

  /// The same for a client on this machine, whatever the host and the certificate.
  Address local_address() const;

  /// For the connections to come, if it speaks TLS. Call it on the loop's thread.
  void replace(Certificate certificate) {
    if (address_.tls) listener_.use(std::move(certificate));
  }

  /// Call it on the loop's thread. `reply` is called there once what the order did is on disk.
  void administer(const Order& order, std::function<void(Parsed<Report>)> reply);

  /// These may be read from any thread.
  const Counters& counters() const { return gateway_.counters(); }

 private:
  struct Failure {
    std::string cause;
    /// This server or another can go on from the database.
    bool passes = false;
  };

  void commit(std::vector<Write> batch) override;
  bool is_shared() const override { return store_.lease() != nullptr; }
  void query(Query query) override;
  std::uint64_t random_bits() override;
  std::int64_t unix_ms() override;

  Answer answer_to(Query query, bool for_local_browser);
  void request_pass();
  void end_pass();
  void on_locked(std::vector<Write> batch, const std::string& cause);
  void commit_here(const std::vector<Write>& batch);
  void fail(Failure failure);
  /// From any thread.
  void fail_soon(const std::exception& error);
  void check_lease();

  EventLoop& loop_;
  Store& store_;
  Reconnecting<Archive> pages_;
  Reconnecting<Archive> lookups_;
  Listener listener_;
  Address address_;
  Gateway gateway_;
  Timer timer_;
  decltype(ServerOptions::annotate) annotate_;
  bool commit_inline_;
  bool committed_inline_ = false;
  bool pass_requested_ = false;
  /// It was draining or stopping when it failed, and so is not to stand by.
  bool was_leaving_ = false;
  std::optional<Failure> failure_;
  // Last, so that their threads have ended before anything that they use is destroyed.
  Workers committer_{1};
  Workers page_reader_{1, Workers::Priority::low};
  Workers lookup_reader_{1};
  Workers hasher_{1, Workers::Priority::low};
};

}  // namespace inarow::server
