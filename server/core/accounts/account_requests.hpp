#pragma once

#include "server/core/accounts/password_guesses.hpp"
#include "server/core/admin/administration.hpp"

namespace inarow::server {

/// The requests of account.proto, and those that change a name or a token. `from` may be gone after
/// `sign_out` and `delete_account`, which is why those two send their own replies.
class AccountRequests {
 public:
  AccountRequests(const Administered& core, PasswordGuesses& guesses, Connection& from)
      : core_(core), guesses_(guesses), from_(from) {}

  /// The player whose password must be checked first, if the request calls for that.
  Refusable<const Account*> password_to_check(const v1::ClientMessage& request);
  /// Whether that check has passed, and still holds.
  Refusable<> take_verdict(const Answer& answer);

  // These are for a request that needs no check, or has passed it.
  Refusable<> sign_in(const v1::SignIn& request, Account* proven = nullptr);
  void set_password(const v1::SetPassword& request, const std::string& hash);
  Refusable<> delete_account(std::uint32_t request_id);

  v1::Account describe() const;
  Refusable<> make_link(const v1::MakeLink& request);
  Refusable<> sign_out(const v1::SignOut& request, std::uint32_t request_id);
  Refusable<> change_token(const std::string& token);
  Refusable<> rename(const std::string& name);
  Refusable<> block(const Account& other, bool undo);
  void set_privacy(const v1::Privacy& privacy);
  void acknowledge(const v1::Warning& warning);

 private:
  Account& account() const { return *from_.account; }
  Refusable<Account*> account_for(const v1::SignIn& request) const;
  Refusable<> check_has_devices() const;
  Refusable<> check_may_leave() const;
  void send_ok(std::uint32_t request_id) const;
  void send_others_away(const Refusal& cause) const;
  void drop_devices(const std::function<bool(const DeviceRow&)>& is_unwanted) const;

  const Administered& core_;
  PasswordGuesses& guesses_;
  Connection& from_;
};

}  // namespace inarow::server
