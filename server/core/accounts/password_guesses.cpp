#include "server/core/accounts/password_guesses.hpp"

#include <algorithm>

namespace inarow::server {

Refusable<> PasswordGuesses::take(const Origin& origin, PlayerId name, Instant now) {
  const Key from{origin.address, {}};
  const Key on{{}, name};
  const Key both{origin.address, name};
  const Millis for_name = wait(on, limits_.guesses_per_name, now);
  const Millis longest = std::max(wait(from, limits_.guesses_per_address, now),
                                  std::min(for_name, wait(both, limits_.spare_guesses, now)));
  if (longest > Millis::zero()) {
    return refuse(v1::ERROR_CODE_TOO_MANY_GUESSES,
                  "too many passwords have been tried. Try again in " +
                      format_duration(std::chrono::ceil<std::chrono::minutes>(longest)) +
                      ", or use a sign-in link from another device",
                  longest);
  }
  if (!origin.trusted) spend(from, limits_.guesses_per_address, 1, now);
  if (for_name == Millis::zero()) {
    spend(on, limits_.guesses_per_name, 1, now);
  } else {
    spend(both, limits_.spare_guesses, 1, now);
  }
  return {};
}

void PasswordGuesses::forgive(const Origin& origin, Instant now) {
  if (const Key from{origin.address, {}}; counts_.contains(from))
    spend(from, limits_.guesses_per_address, -1, now);
}

Millis PasswordGuesses::wait(const Key& key, Rate rate, Instant now) const {
  const auto found = counts_.find(key);
  return found == counts_.end() ? Millis::zero() : found->second.allowance.wait(rate, now);
}

void PasswordGuesses::spend(const Key& key, Rate rate, int amount, Instant now) {
  Count& count = counts_[key];
  count.allowance.spend(rate, now, amount);
  refills_.set(key, count.deadline, count.allowance.full_at());
}

void PasswordGuesses::expire(Instant now) {
  while (const auto key = refills_.due(now)) {
    refills_.set(*key, counts_.at(*key).deadline, never);
    counts_.erase(*key);
  }
}

}  // namespace inarow::server
