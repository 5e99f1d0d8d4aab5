#pragma once

#include "server/core/accounts/password_guesses.hpp"
#include "server/core/admin/administration.hpp"

namespace inarow::server {

/// The requests of account.proto, a report, and those that change a name or a token.
class AccountRequests {
 public:
  /// Nothing, if it has been sent already. `from` may then be gone.
  using Reply = Refusable<std::optional<v1::ServerMessage>>;

  AccountRequests(const Administered& core, PasswordGuesses& guesses, Connection& from)
      : core_(core), guesses_(guesses), from_(from) {}

  /// The player whose password must be checked first, if the request calls for that.
  Refusable<const Account*> password_to_check(const v1::ClientMessage& request);
  /// For a request that needs no check, and for one that has had it.
  Reply handle(const v1::ClientMessage& request);
  Reply handle(const Answer& checked);

 private:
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

  Account& account() const { return *from_.account; }
  /// Whom the player means by a name, which somebody they have met may since have given up.
  Refusable<Account*> player_meant(const std::string& text) const;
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
