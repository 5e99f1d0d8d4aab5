#include "server/core/moderation/sanctions.hpp"

#include <algorithm>

namespace inarow::server {

void Sanctions::restore(Instant now) {
  for (std::size_t id = 1; id <= roster_.size(); ++id) {
    const Account& account = roster_.account(static_cast<PlayerId>(id));
    if (account.row.muted || account.row.ban) schedule(account, now);
    if (account.row.disqualified && !account.row.refunded) ask_for_losses(account);
  }
  for (const auto& [network, ban] : roster_.banned_networks())
    set_deadline(network, ban.until_unix_ms, now);
}

void Sanctions::schedule(const Account& account, Instant now) {
  const auto [sooner, later] =
      std::minmax(account.row.muted_until_unix_ms, account.row.banned_until_unix_ms);
  set_deadline(account.id(), sooner != 0 ? sooner : later, now);
}

bool Sanctions::set_ban(const Subnet& network, const std::optional<std::string>& reason,
                        std::int64_t until_unix_ms, Instant now) {
  set_deadline(network, until_unix_ms, now);
  return roster_.set_ban(network, reason, until_unix_ms);
}

void Sanctions::set_ban(Account& account, const std::optional<std::string>& reason,
                        std::int64_t until_unix_ms, Instant now) {
  if (!reason && account.is(AccountKind::barred)) {
    roster_.erase(account);
  } else {
    account.row.ban = reason;
    account.row.banned_until_unix_ms = until_unix_ms;
    roster_.store(account);
  }
  schedule(account, now);
}

void Sanctions::set_mute(Account& account, bool muted, std::int64_t until_unix_ms, Instant now) {
  account.row.muted = muted;
  account.row.muted_until_unix_ms = until_unix_ms;
  roster_.store(account);
  schedule(account, now);
}

void Sanctions::set_deadline(const Subject& subject, std::int64_t until_unix_ms, Instant now) {
  // The core's time stands still while the server does, so the date is looked at now and then.
  constexpr Millis longest_wait = std::chrono::hours{1};
  const Millis left =
      std::clamp(Millis{until_unix_ms - environment_.unix_ms()}, Millis::zero(), longest_wait);
  Instant& due = due_.try_emplace(subject, never).first->second;
  deadlines_.set(subject, due, until_unix_ms == 0 ? never : now + left);
  if (due == never) due_.erase(subject);
}

void Sanctions::expire(Instant now) {
  while (const auto subject = deadlines_.due(now)) {
    const auto is_over = [date = environment_.unix_ms()](std::int64_t until) {
      return until != 0 && until <= date;
    };
    // Each is put off by at least a moment, since the date has moved on while this ran.
    const Instant soon = now + Millis{1};
    if (const auto* const network = std::get_if<Subnet>(&*subject)) {
      const std::int64_t until = roster_.banned_networks().at(*network).until_unix_ms;
      if (is_over(until)) roster_.set_ban(*network, std::nullopt);
      set_deadline(*network, is_over(until) ? 0 : until, soon);
      continue;
    }
    Account& account = roster_.account(std::get<PlayerId>(*subject));
    if (is_over(account.row.muted_until_unix_ms)) set_mute(account, false, 0, soon);
    if (is_over(account.row.banned_until_unix_ms)) set_ban(account, std::nullopt, 0, soon);
    schedule(account, soon);
  }
}

// From now on the player's games are casual, so the archive will have all that they have won.
void Sanctions::disqualify(Account& account) {
  account.row.disqualified = true;
  account.scores.clear();
  roster_.store(account);
  ask_for_losses(account);
}

void Sanctions::ask_for_losses(const Account& account) {
  refunding_.insert(account.id());
  effects_.outputs.emplace_back(Query{.asker = account.id(), .unix_ms = environment_.unix_ms()});
}

void Sanctions::refund(const Answer& answer) {
  Account& cheat = roster_.account(*answer.query.asker);
  // If the archive could not be read, it is asked again at the next start.
  if (refunding_.erase(cheat.id()) == 0 || answer.reply) return;
  for (const Loss& loss : answer.losses) {
    auto& scores = roster_.account(loss.player).scores;
    const auto score = scores.find(loss.rules);
    if (score == scores.end()) continue;
    score->second.rating.value += loss.points;
    effects_.writes.emplace_back(score->second);
  }
  cheat.row.refunded = true;
  roster_.store(cheat);
}

}  // namespace inarow::server
