#pragma once

#include "server/core/core_part.hpp"
#include "server/core/lobby/admission.hpp"
#include "server/core/lobby/seek_book.hpp"

namespace inarow::server {

/// Brings players together: seeks, challenges and invitations.
class Matchmaker : private CorePart {
 public:
  explicit Matchmaker(const CorePart& core) : CorePart(core) {}

  void restore(const Recovered& recovered, Instant now);

  /// If `seek` is open or has led to a game still in memory, tells its owner so again. An open
  /// one is that connection's from then on.
  bool repeat(const Connection& from, SeekId seek, Instant now);

  Refusable<> handle(Connection& from, const v1::Seek& seek, Instant now);
  Refusable<> handle(Connection& from, const v1::Invite& invite, Instant now);
  Refusable<> handle(Connection& from, const v1::Accept& accept, Instant now);
  Refusable<> handle(Connection& from, const v1::Cancel& cancel);
  Refusable<> handle(Connection& from, const v1::Decline& decline);

  /// Whether the player may try a code.
  Refusable<> check_guesses(const Account& account, Instant now) const;

  /// Of the listing that it would take, if there is one.
  const Settings* settings_of(const v1::Accept& accept);
  /// What the holder of an open invitation's code may know.
  std::optional<v1::Listing> look_up(const Connection& from, const std::string& code);

  void add_stored(const Connection& connection, v1::Welcome& welcome);
  void announce_challenges(const Connection& connection, Instant now);
  /// What is stored stays; all else that the connection was waiting for goes.
  void withdraw_seeks(const Connection& connection);
  /// These two and `withdraw_unwanted` close offers of a rematch too.
  void withdraw_all(const Account& account);
  void withdraw_rated(const Account& account);
  void withdraw_all(const std::set<std::string>& addresses);
  /// Before the player's name changes.
  void withdraw_challenges_to(const Account& account);
  /// Declines the challenges to the player that would now be refused.
  void withdraw_unwanted(const Account& account);
  /// Whether a block keeps the player from that listing.
  bool is_kept_from(const Listing& listing, const Account& account) const;

  void expire(Instant now);

  const Admission& admission() const { return admission_; }
  const SeekBook& book() const { return book_; }
  /// What anyone may know of a listing.
  v1::Listing describe(const Listing& listing) const;

 private:
  Refusable<Listing*> find_invitation(Connection& from, const std::string& code, Instant now);
  Millis stored_life(const Listing& listing) const;
  Listing* find_partner(const Account& seeker, const Listing& wanted);
  void pair(ListingId waiting, const Seat& newcomer, Millis grace, Instant now);
  /// To all the connections of whoever is challenged, or only `to` that one.
  void announce(Listing& challenge, Instant now, const Connection* to = nullptr);
  v1::Listing describe_to_owner(const Listing& listing) const;
  void tell_opened(const Listing& listing);
  Listing remove(ListingId id, v1::Invitation::Fate fate = v1::Invitation::FATE_WITHDRAWN);
  void close(ListingId id, v1::Closure closure, const std::string& reason = {},
             v1::Cause cause = v1::CAUSE_UNSPECIFIED);

  /// Ids are from the date, so that one from before a restart names nothing after it.
  SeekBook book_{static_cast<ListingId>(environment_.unix_ms() * 1000)};
  Admission admission_{limits_, games_.tables, book_, quotas_};
};

}  // namespace inarow::server
