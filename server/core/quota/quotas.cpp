#include "server/core/quota/quotas.hpp"

#include <fmt/format.h>

#include <limits>

#include "common/protocol/thinking_load.hpp"

namespace inarow::server {
namespace {

struct Bound {
  std::int64_t an_address = 0;
  std::int64_t in_all = 0;
  v1::ErrorCode code{};
  /// With {} for the share.
  const char* over_share = "";
  const char* full = "";
  v1::Cause cause = v1::CAUSE_UNSPECIFIED;
};

Bound bound_of(Held kind, const Limits& limits) {
  constexpr auto any = std::numeric_limits<std::int64_t>::max();
  constexpr const char* busy = "the computer is busy: try again in a moment";
  switch (kind) {
    case Held::games:
      return {limits.games_per_address, any, v1::ERROR_CODE_TOO_MANY_GAMES,
              "players at your address may have {} games, played or sought, at once"};
    case Held::slow_games:
      // A game has two seats.
      return {limits.slow_games_per_address,
              2 * limits.slow_games,
              v1::ERROR_CODE_TOO_MANY_GAMES,
              "players at your address may have {} slow games at once. Choose a shorter clock",
              "this server has no room for another slow game. Choose a shorter clock",
              v1::CAUSE_SLOW_GAMES};
    case Held::seeks:
      return {limits.seeks_per_address, any, v1::ERROR_CODE_TOO_MANY_SEEKS,
              "players at your address may have {} seeks in the lobby at once"};
    case Held::computer_games:
      return {limits.computer_games_per_address,
              limits.computer_games,
              v1::ERROR_CODE_HOUSE_BUSY,
              "players at your address may have {} games against the computer. Finish one first",
              busy,
              v1::CAUSE_HOUSE_GAMES};
    case Held::computer_time:
      return {most_thinking_load / 2,
              most_thinking_load,
              v1::ERROR_CODE_HOUSE_BUSY,
              "the computer cannot keep up with more fast games from your address. Choose a "
              "slower clock",
              "the computer cannot keep up with more fast games. Choose a slower clock",
              v1::CAUSE_HOUSE_TIME};
    case Held::guarded_games: return {64, any, v1::ERROR_CODE_TOO_MANY_GAMES};
    case Held::tournaments:
      return {limits.tournaments_per_address,
              limits.tournaments_in_all,
              v1::ERROR_CODE_TOO_MANY_TOURNAMENTS,
              "your address may have {} unfinished tournaments",
              "this server takes no more tournaments for now",
              v1::CAUSE_TOURNAMENTS};
    case Held::reports:
      return {limits.reports_per_address, 5000, v1::ERROR_CODE_TOO_MANY_REPORTS,
              "players at your address may have {} reports open at once",
              "the moderators have too many reports open to take another"};
    case Held::questions: return {256, 1024, v1::ERROR_CODE_HOUSE_BUSY, busy, busy};
    case Held::file_kibibytes:
      return {limits.file_bytes * 4 / 1024,
              limits.file_bytes * 16 / 1024,
              v1::ERROR_CODE_HOUSE_BUSY,
              "players at your address may have {} KiB of files open at once",
              busy,
              v1::CAUSE_TOO_LARGE};
    case Held::files: break;
  }
  return {16, 64, v1::ERROR_CODE_HOUSE_BUSY, busy, busy};
}

}  // namespace

Quotas::Claim& Quotas::Claim::operator=(Claim&& other) noexcept {
  std::swap(quotas_, other.quotas_);
  std::swap(holding_, other.holding_);
  std::swap(demand_, other.demand_);
  return *this;
}

void Quotas::Claim::release() {
  Quotas* const quotas = std::exchange(quotas_, nullptr);
  if (quotas == nullptr) return;
  quotas->held_in_all_.add(demand_, -1);
  holding_->second.add(demand_, -1);
  if (holding_->second == Demand()) quotas->held_.erase(quotas->held_.find(holding_->first));
}

Refusable<> Quotas::check(const std::string& address, const Demand& demand) const {
  const auto found = held_.find(address);
  const Demand own = found == held_.end() ? Demand() : found->second;
  for (std::size_t number = 0; number < held_kinds; ++number) {
    const auto kind = static_cast<Held>(number);
    if (demand[kind] == 0) continue;
    const Bound bound = bound_of(kind, limits_);
    const bool is_computers = bound.code == v1::ERROR_CODE_HOUSE_BUSY;
    const Millis retry_after = std::chrono::seconds{is_computers ? 5 : 0};
    if (!address.empty() && own[kind] + demand[kind] > bound.an_address) {
      return refuse(bound.code, fmt::format(fmt::runtime(bound.over_share), bound.an_address),
                    {.cause = bound.cause, .most = bound.an_address, .per_address = true},
                    retry_after);
    }
    if (held_in_all_[kind] + demand[kind] > bound.in_all) {
      return refuse(is_computers ? bound.code : v1::ERROR_CODE_SERVER_FULL, bound.full,
                    {.cause = bound.cause}, retry_after);
    }
  }
  return {};
}

Quotas::Claim Quotas::claim(const std::string& address, const Demand& demand) {
  Claim made;
  if (demand == Demand()) return made;
  made.quotas_ = this;
  made.holding_ = &*held_.try_emplace(address).first;
  made.demand_ = demand;
  made.holding_->second.add(demand, 1);
  held_in_all_.add(demand, 1);
  return made;
}

std::set<std::string> Quotas::holders_in(const Subnet& range) const {
  std::set<std::string> found;
  for (const auto& [address, held] : held_) {
    const auto network = Subnet::parse(address);
    if (network && network->overlaps(range)) found.insert(address);
  }
  return found;
}

Rate Quotas::rate_of(Spent kind) const {
  if (kind == Spent::kilobytes) return limits_.stored_kilobytes;
  return kind == Spent::names ? limits_.new_names : limits_.new_names_in_the_long_run;
}

void Quotas::restore(const Recovered& recovered, Instant now) {
  for (const SpendingRow& row : recovered.spending) {
    const Spender spender{row.address, static_cast<Spent>(row.kind)};
    // The operator may have raised the rate since, or the date may have been wrong.
    const Millis left = std::clamp(Millis{*row.full_unix_ms - environment_.unix_ms()},
                                   Millis::zero(), 2 * rate_of(spender.second).period);
    Spending& spending = spent_[spender] = {Allowance(now + left), now + left};
    refills_.set(spender, spending.deadline, now + left);
  }
}

Refusable<> Quotas::check(const std::string& address, Spent kind, Instant now) const {
  const auto found = spent_.find({address, kind});
  if (found == spent_.end()) return {};
  const Millis wait = found->second.allowance.wait(rate_of(kind), now);
  if (wait == Millis::zero()) return {};
  if (kind != Spent::kilobytes) {
    return refuse(v1::ERROR_CODE_TOO_MANY_NAMES,
                  "too many new names from your address: use one you have, or try again later",
                  wait);
  }
  return refuse(v1::ERROR_CODE_TOO_MUCH_STORED,
                "your address has stored as much as this server allows for now. Try again in " +
                    format_duration(std::chrono::ceil<std::chrono::seconds>(wait)),
                wait);
}

void Quotas::spend_in_memory(const std::string& address, Spent kind, double amount, Instant now) {
  if (address.empty()) return;
  auto& [spender, spending] = *spent_.try_emplace({address, kind}).first;
  spending.allowance.spend(rate_of(kind), now, amount);
  if (spending.deadline == never)
    refills_.set(spender, spending.deadline, spending.allowance.full_at());
}

void Quotas::spend(const std::string& address, Spent kind, double amount, Instant now) {
  if (address.empty()) return;
  spend_in_memory(address, kind, amount, now);
  auto& [spender, spending] = *spent_.find({address, kind});
  const Instant full_at = spending.allowance.full_at();
  // A restart may forgive a fiftieth of the rate. In return there are few writes, and most
  // visitors' addresses are never stored here.
  if (full_at - std::max(now, spending.stored.value_or(now)) < rate_of(kind).period / 50) return;
  spending.stored = full_at;
  store(spender, environment_.unix_ms() + between(now, full_at).count());
}

void Quotas::store(const Spender& spender, std::optional<std::int64_t> full_unix_ms) {
  effects_.writes.emplace_back(
      SpendingRow{spender.first, static_cast<int>(spender.second), full_unix_ms});
}

void Quotas::expire(Instant now) {
  while (const auto spender = refills_.due(now)) {
    Spending& spending = spent_.at(*spender);
    const Instant full_at = spending.allowance.full_at();
    refills_.set(*spender, spending.deadline, full_at > now ? full_at : never);
    if (full_at > now) continue;
    if (spending.stored) store(*spender, std::nullopt);
    spent_.erase(*spender);
  }
}

}  // namespace inarow::server
