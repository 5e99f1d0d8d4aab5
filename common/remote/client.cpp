#include "common/remote/client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "common/identity/home.hpp"
#include "common/identity/secret.hpp"
#include "common/io/address/tls_error.hpp"

namespace inarow {
namespace {

/// It holds the fingerprint that the user last accepted for that host and port.
std::filesystem::path fingerprint_file(const Address& server) {
  return user_folder() / "servers" / (file_name_for(server.endpoint()) + ".fingerprint");
}

std::string known_fingerprint(const Address& server) {
  return ascii_lower(first_word_in(fingerprint_file(server)));
}

/// Where nothing can be written, the user has to give the fingerprint again next time.
void remember_fingerprint(const Address& server, const std::string& fingerprint) {
  if (known_fingerprint(server) != fingerprint)
    std::ignore = publish_file(fingerprint_file(server), fingerprint + '\n', Existing::replace);
}

/// A token goes only to the certificate that it was made for, wherever that turns up, and one that
/// was made for TLS never goes to the plain address.
std::string token_group_of(const ClientOptions& options, const Address& server) {
  if (!options.token_group.empty()) return options.token_group;
  return (server.fingerprint.empty() ? server.server() : server.fingerprint) +
         (options.on_behalf ? "-entries" : "");
}

/// Any host of a list may have been met before.
Address with_remembered_fingerprint(Address address) {
  for (const Address& server : address.each()) {
    if (address.tls && address.fingerprint.empty()) {
      address.fingerprint = known_fingerprint(server);
    }
  }
  return address;
}

/// Where a token for that address may be, those that have the name's first. The certificate of a
/// list is its first host's, but a plain list has only the user's word that its hosts are one
/// server.
std::vector<TokenStore> token_stores_for(const ClientOptions& options) {
  const Address address = with_remembered_fingerprint(options.address);
  std::vector<TokenStore> stores;
  for (const Address& server : address.each()) {
    stores.emplace_back(user_folder(), token_group_of(options, server));
    if (address.tls) break;
  }
  if (const auto name = Name::parse(options.name.value_or("")); name && stores.size() > 1) {
    std::ranges::stable_partition(
        stores, [&](const TokenStore& store) { return !store.find(*name).empty(); });
  }
  return stores;
}

std::string next_step(TlsError error, const Address& server, bool fingerprint_given) {
  switch (error) {
    case TlsError::not_tls: return "If it is a plain inarow server, use " + server.endpoint();
    case TlsError::wrong_fingerprint:
      if (fingerprint_given) {
        return "It has changed, or this is another server. Ask the host for the present address";
      }
      return fmt::format(
          "It has changed since your last visit, or this is another server. Ask the host for the "
          "present address, and if that has no fingerprint remove {}",
          fingerprint_file(server).string());
    case TlsError::no_authority:
      return "Use the address that the server prints, as in tls://FINGERPRINT@" + server.endpoint();
    case TlsError::wrong_host: return "Use the host name that its operator gives";
    case TlsError::out_of_date: return "Check this machine's date, or tell the server's operator";
    case TlsError::bad_certificate:
    case TlsError::handshake_failed: break;
  }
  return "Check the address, or tell the server's operator";
}

/// Makes the hello for a name, and for the next one when that is taken.
class SignIn {
 public:
  explicit SignIn(const ClientOptions& options)
      : options_(options), stores_(token_stores_for(options)) {}

  v1::Hello hello() {
    const auto name = Name::parse(*options_.name + (number_ > 1 ? std::to_string(number_) : ""));
    if (!name) throw std::runtime_error(name.error());
    name_ = *name;
    tried_next_ = !options_.token.empty();
    tried_stores_ = 0;
    if (!options_.token.empty()) return hello_with({options_.token});
    const bool has_token = !tokens().find(name_).empty();
    // A first sign-in that was cut off may have reached the server.
    if (const std::string next = has_token ? "" : tokens().find_next(name_); !next.empty()) {
      tried_next_ = true;
      return hello_with({next});
    }
    if (options_.claims_no_name && !has_token) {
      if (options_.number_if_taken && ++number_ <= last_number) return hello();
      throw std::runtime_error(
          fmt::format("you have no token for {} on {}. Check --name, or sign in with inarow login",
                      *options_.name, options_.address.server()));
    }
    return hello_with(tokens().obtain(name_));
  }

  v1::Hello hello_with(const TokenStore::Token& token) const {
    v1::Hello hello;
    hello.set_name(name_.text);
    hello.set_token(token.text);
    hello.set_new_token(token.is_new);
    hello.set_bot(options_.bot);
    hello.set_shared(options_.shared);
    hello.set_attended(options_.attended);
    if (options_.takes) *hello.mutable_takes() = options_.takes->write();
    hello.set_existing(options_.claims_no_name);
    hello.set_device(std::string(options_.bot ? "Bot" : terminal_device));
    hello.set_registration_key(options_.registration_key);
    return hello;
  }

  Refusable<v1::Hello> operator()(const Refusal& refusal) {
    const bool taken = refusal.code == v1::ERROR_CODE_NAME_TAKEN;
    if (taken) tokens().discard(name_);
    // A change of token that was cut off may have reached the server.
    const std::string next = std::exchange(tried_next_, true) ? "" : tokens().find_next(name_);
    if (!next.empty()) return hello_with({next});
    if (!options_.token.empty()) return tl::unexpected(refusal);
    // One that was made for a host while that stood by has opened nothing.
    while (++tried_stores_ < stores_.size()) {
      const std::string other = stores_[tried_stores_].find(name_);
      if (!other.empty()) return hello_with({other});
    }
    // A friend's server lets names lapse. On any other, this device has been signed out, and must
    // not go on under a new name as if nothing had happened.
    const bool may_lapse = !options_.address.code.empty() || !options_.token_group.empty();
    if (options_.number_if_taken && (taken || may_lapse) && ++number_ <= last_number)
      return hello();
    return refuse(refusal.code,
                  refusal.reason +
                      (taken ? ". Choose another with --name. If it is yours, sign"
                             : ". If this device was signed out, sign") +
                      " in with inarow login, or bring its token with inarow token import. The "
                      "server's operator can help with admin link or admin reset-token");
  }

 private:
  static constexpr int last_number = 200;

  const TokenStore& tokens() const { return stores_.front(); }

  ClientOptions options_;
  std::vector<TokenStore> stores_;
  std::size_t tried_stores_ = 0;
  Name name_;
  int number_ = 1;
  bool tried_next_ = false;
};

LinkOptions link_options(const ClientOptions& options) {
  LinkOptions link{.server = options.address.server(),
                   .patience = options.patience,
                   .seed = secure_random(),
                   .hosts = 1 + static_cast<int>(options.address.others.size())};
  if (!options.address.code.empty()) {
    link.likely_cause = "Is its host still running, and can this machine reach that port?";
  }
  if (!options.house_level.empty()) {
    link.hello.set_house_level(options.house_level);
    link.hello.set_token(options.token);
  } else if (options.name) {
    SignIn sign_in(options);
    link.hello = sign_in.hello();
    link.on_name_refused = std::move(sign_in);
  }
  return link;
}

}  // namespace

ClientOptions user_on(const Address& address, const std::optional<std::string>& name) {
  if (name) return {address, name};
  for (const TokenStore& store : token_stores_for({address})) {
    if (const auto usual = store.usual_name()) return {address, usual->text};
  }
  return {.address = address, .name = login_name(), .number_if_taken = true};
}

TokenStore tokens_for(const ClientOptions& options) { return token_stores_for(options).front(); }

Client::Client(EventLoop& loop, SessionObserver& observer, const ClientOptions& options)
    : loop_(loop),
      address_(with_remembered_fingerprint(options.address)),
      fingerprint_given_(!options.address.fingerprint.empty()),
      to_remember_(fingerprint_given_ && options.token_group.empty() && options.token.empty()),
      session_(*this, observer, link_options(options)),
      timer_(loop, [this] {
        session_.on_timer(EventLoop::now());
        set_timer();
      }) {
  session_.start(EventLoop::now());
  set_timer();
}

Client::~Client() { hang_up(); }

void Client::dial() {
  attempt_ = connect(
      loop_, address_, [this](SocketResult socket) { on_dialled(std::move(socket)); }, redial_);
}

void Client::on_dialled(SocketResult socket) {
  const Address reached = address_.each().at(redial_->last_host);
  if (!socket) {
    const std::error_code error = socket.error();
    // One host that is wrong must not keep a player from the others.
    if (error.category() == tls_category() && ++objections_ > address_.others.size()) {
      objection_ = {v1::ERROR_CODE_NOT_ALLOWED,
                    fmt::format("refusing {}: {}. {}", reached.server(), error.message(),
                                next_step(static_cast<TlsError>(error.value()), reached,
                                          fingerprint_given_))};
    }
    return on_closed(ascii_lower(error.message()));
  }
  objections_ = 0;
  // Only now, and for that host, so that a wrong fingerprint cannot take the place of a good one.
  if (std::exchange(to_remember_, false)) remember_fingerprint(reached, address_.fingerprint);
  socket_ = std::move(*socket);
  socket_->start(*this);
  session_.on_connected(EventLoop::now());
  set_timer();
}

void Client::send(std::string_view bytes) {
  // A server that pings without reading would otherwise fill our memory with pongs. Without them
  // it gets no answers, gives none, and is dropped.
  constexpr std::size_t most_unsent_bytes = 1U << 20U;
  if (socket_->queue(bytes) > most_unsent_bytes) socket_->set_reading(false);
  socket_->flush();
}

void Client::hang_up() {
  attempt_.reset();
  if (!socket_) return;
  redial_->ticket = socket_->ticket();
  std::exchange(socket_, nullptr)->abort();
}

void Client::on_bytes(std::string_view bytes) {
  session_.on_bytes(bytes, EventLoop::now());
  set_timer();
}

void Client::on_closed(const std::string& cause) {
  session_.on_closed(cause, EventLoop::now());
  set_timer();
}

}  // namespace inarow
