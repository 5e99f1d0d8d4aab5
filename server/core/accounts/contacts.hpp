#pragma once

#include "server/core/accounts/account.hpp"

/// Who wants to hear from whom.
namespace inarow::server {

enum class Approach : std::uint8_t { challenge, chat, rematch };

/// Whether either has blocked the other.
inline bool keep_apart(const Account& one, const Account& another) {
  return one.contact_with(another) == Contact::blocked ||
         another.contact_with(one) == Contact::blocked;
}

/// The refusal does not tell a block from a wish to hear from no stranger.
Refusable<> check_approach(Approach approach, const Account& from, const Account& to);

/// Counts a challenge against the rate for those two. One that is only sent again, as after a lost
/// connection, is never refused; the result then says whether to prompt `to` once more.
Refusable<bool> count_challenge(const Account& from, Account& to, SeekId seek, Rate rate,
                                Instant now);

/// They have agreed on a game by a challenge or an invitation. Returns how many rows that adds.
int introduce(Account& one, Account& another, Effects& effects);

void set_contact(Account& account, PlayerId other, Contact contact, Effects& effects);

}  // namespace inarow::server
