#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "common/identity/token_store.hpp"
#include "common/io/socket.hpp"
#include "common/protocol/challenge_range.hpp"
#include "common/session/session.hpp"

namespace inarow {

struct ClientOptions {
  Address address;
  /// Nothing for a guest.
  std::optional<std::string> name;
  /// If the name is taken, try it with 2, 3 and so on after it.
  bool number_if_taken = false;
  bool bot = false;
  /// As in `Hello`.
  bool shared = false;
  bool attended = false;
  std::optional<ChallengeRange> takes;
  /// Only a name that the server has, and that has a token here already, will do.
  bool claims_no_name = false;
  /// What the token is filed under, if not the address: an embedded server's port keeps changing.
  std::string token_group;
  /// The name is of somebody else's choosing, so it must not get one of the user's own tokens.
  bool on_behalf = false;
  /// Used in place of a token from the user's folder, and not stored.
  std::string token;
  /// For a new name, on a server that asks for one.
  std::string registration_key;
  /// To sign in as that player of the house, with the server's secret for `token`.
  std::string house_level;
  Millis patience = LinkOptions{}.patience;
};

/// As `Hello.device`, for a person.
inline constexpr std::string_view terminal_device = "Terminal";

/// Signs in as `name`, or else as the user's usual name on that server, or else by the login name.
ClientOptions user_on(const Address& address, const std::optional<std::string>& name);

/// Where the tokens for that server are kept.
TokenStore tokens_for(const ClientOptions& options);

/// A Session on a real socket and the real clock, with its token and the server's fingerprint from
/// the user's folder. It starts connecting at once.
class Client final : private Line, private Socket::Observer {
 public:
  Client(EventLoop& loop, SessionObserver& observer, const ClientOptions& options);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  Session& session() { return session_; }
  const Session& session() const { return session_; }

 private:
  void dial() override;
  void send(std::string_view bytes) override;
  void hang_up() override;
  void suspect_host() override { redial_->silent_host = redial_->last_host; }
  std::optional<Refusal> objection() const override { return objection_; }
  void on_dialled(SocketResult socket);
  void on_bytes(std::string_view bytes) override;
  void on_closed(const std::string& cause) override;
  void set_timer() { timer_.no_later_than(session_.next_deadline()); }

  EventLoop& loop_;
  /// With the remembered fingerprint, if the user gave none.
  Address address_;
  bool fingerprint_given_;
  bool to_remember_;
  std::size_t objections_ = 0;
  std::optional<Refusal> objection_;
  std::shared_ptr<Redial> redial_ = std::make_shared<Redial>();
  Session session_;
  Timer timer_;
  std::shared_ptr<void> attempt_;
  std::shared_ptr<Socket> socket_;
};

}  // namespace inarow
