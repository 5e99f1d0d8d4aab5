#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "common/io/address/subnet.hpp"
#include "server/core/quota/resources.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/effects.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// The address that answers for what a connection takes. A trusted one has no quota, and counts as
/// the empty address, as does whatever was stored without one.
inline const std::string& holder_of(const Origin& origin) {
  static const std::string nobody;
  return origin.trusted ? nobody : origin.address;
}

/// Knows how much each address has of everything in resources.hpp, and gives none more than its
/// share.
///
/// What is held is stored with its address, and claimed again after a restart. What is spent is
/// stored from here.
class Quotas {
  using Holding = std::pair<const std::string, Demand>;

 public:
  /// Something that an address holds for as long as this lives.
  class Claim {
   public:
    Claim() = default;
    Claim(Claim&& other) noexcept { *this = std::move(other); }
    Claim& operator=(Claim&& other) noexcept;
    ~Claim() { release(); }

    void release();

   private:
    friend class Quotas;

    Quotas* quotas_ = nullptr;
    Holding* holding_ = nullptr;
    Demand demand_;
  };

  Quotas(const Limits& limits, Environment& environment, Effects& effects)
      : limits_(limits), environment_(environment), effects_(effects) {}

  void restore(const Recovered& recovered, Instant now);

  /// Whether that much more fits both the address's share and the server.
  Refusable<> check(const std::string& address, const Demand& demand) const;
  /// It never refuses, since what was promised before must be kept.
  [[nodiscard]] Claim claim(const std::string& address, const Demand& demand);

  /// Whether the address may spend any more now.
  Refusable<> check(const std::string& address, Spent kind, Instant now) const;
  /// It may go into debt, which `check` then waits out.
  void spend(const std::string& address, Spent kind, double amount, Instant now);
  /// The same for a request that is refused, and must write nothing. A restart may forgive it.
  void spend_in_memory(const std::string& address, Spent kind, double amount, Instant now);

  /// The addresses in that range that hold anything.
  std::set<std::string> holders_in(const Subnet& range) const;

  void expire(Instant now);
  Instant next_deadline() const { return refills_.next(); }
  std::size_t transient_entries() const { return held_.size() + spent_.size() + refills_.size(); }

 private:
  using Spender = std::pair<std::string, Spent>;

  struct Spending {
    Allowance allowance;
    /// When it is full again by its stored row, if it has one.
    std::optional<Instant> stored;
    Instant deadline = never;
  };

  Rate rate_of(Spent kind) const;
  void store(const Spender& spender, std::optional<std::int64_t> full_unix_ms);

  const Limits& limits_;
  Environment& environment_;
  Effects& effects_;
  std::unordered_map<std::string, Demand> held_;
  Demand held_in_all_;
  std::map<Spender, Spending> spent_;
  Deadlines<Spender> refills_;
};

}  // namespace inarow::server
