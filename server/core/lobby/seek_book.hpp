#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "server/core/quota/quotas.hpp"
#include "server/model/connection_table.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/rows.hpp"

namespace inarow::server {

/// Rises with time, so older listings sort first.
enum class ListingId : std::uint64_t {};

/// A player waiting for a game: with anyone, with one `opponent`, or with whoever has the `code`.
struct Listing {
  ListingId id{};
  Seat owner;
  Settings settings;
  std::optional<Name> opponent;
  std::string code;
  /// The owner's side in an invitation, or in a challenge that is `friendly`.
  Side side = Side::a;
  /// A casual challenge to the house, which plays on whatever terms it is offered.
  bool friendly = false;
  /// It ends with this one, unless it is stored.
  ConnectionId connection = ConnectionId::none;
  /// Only an invitation and a slow challenge have this, and are stored.
  std::int64_t expires_unix_ms = 0;
  /// The opponent has been told of this challenge.
  bool announced = false;
  /// They have been prompted often enough, and see it only in their list.
  bool quiet = false;
  Instant expires = never;
  Quotas::Claim claim;

  bool is_invitation() const { return !code.empty(); }
  bool is_stored() const { return expires_unix_ms != 0; }
};

/// The open listings, and the indexes that find one without looking through the rest.
class SeekBook {
 public:
  explicit SeekBook(ListingId first_id) : last_id_(static_cast<std::uint64_t>(first_id)) {}

  Listing& add(Listing listing, Instant expires);
  Listing remove(ListingId id);

  Listing* find(ListingId id);
  Listing* find(PlayerId owner, SeekId seek);
  Listing* find(const std::string& code);
  std::optional<ListingId> expired(Instant now) const { return deadlines_.due(now); }

  // Each of these is oldest first, and lasts until the book next changes.
  using Ids = std::set<ListingId>;
  const Ids& owned_by(PlayerId owner) const { return under(by_owner_, owner); }
  const Ids& challenges_to(const Name& name) const { return under(by_opponent_, name.key); }
  const Ids& challenges_to(const Name& name, const Settings& settings) const {
    return under(by_pool_, pool_of(settings, name.key));
  }
  const Ids& open_to_anyone() const { return under(by_opponent_, std::string()); }
  const Ids& open_to_anyone(const Settings& settings) const {
    return under(by_pool_, pool_of(settings, {}));
  }

  const std::map<ListingId, Listing>& all() const { return listings_; }
  const Listing& at(ListingId id) const { return listings_.at(id); }

  Instant next_deadline() const { return deadlines_.next(); }
  std::size_t entries() const;

 private:
  /// What must be equal for a pairing, and the key of the name that is challenged, if one is.
  using Pool = std::tuple<Ruleset, TimeControl, bool, std::string>;
  template <class Key>
  using Index = std::map<Key, Ids>;

  static Pool pool_of(const Settings& settings, const std::string& opponent) {
    return {settings.rules, settings.clock, settings.rated, opponent};
  }

  template <class Key>
  static const Ids& under(const Index<Key>& index, const Key& key) {
    static const Ids none;
    const auto found = index.find(key);
    return found == index.end() ? none : found->second;
  }

  /// Calls `change(index, key)` for each index that `listing` belongs in.
  template <class Change>
  void for_each_index(const Listing& listing, Change change);

  std::uint64_t last_id_;
  std::map<ListingId, Listing> listings_;
  Index<PlayerId> by_owner_;
  Index<std::string> by_opponent_;
  Index<std::string> by_code_;
  Index<Pool> by_pool_;
  Deadlines<ListingId> deadlines_;
};

}  // namespace inarow::server
