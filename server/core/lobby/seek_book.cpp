#include "server/core/lobby/seek_book.hpp"

namespace inarow::server {

template <class Change>
void SeekBook::for_each_index(const Listing& listing, Change change) {
  change(by_owner_, listing.owner.player);
  if (listing.is_invitation()) {
    change(by_code_, listing.code);
  } else {
    const std::string opponent = listing.opponent ? listing.opponent->key : "";
    change(by_opponent_, opponent);
    change(by_pool_, pool_of(listing.settings, opponent));
  }
}

Listing& SeekBook::add(Listing listing, Instant expires) {
  const ListingId id = listing.id = ListingId{++last_id_};
  Listing& added = listings_[id] = std::move(listing);
  deadlines_.set(id, added.expires, expires);
  for_each_index(added, [id](auto& index, const auto& key) { index[key].insert(id); });
  return added;
}

Listing SeekBook::remove(ListingId id) {
  Listing listing = std::move(listings_.extract(id).mapped());
  deadlines_.set(id, listing.expires, never);
  for_each_index(listing, [id](auto& index, const auto& key) {
    const auto entry = index.find(key);
    entry->second.erase(id);
    if (entry->second.empty()) index.erase(entry);
  });
  return listing;
}

Listing* SeekBook::find(ListingId id) {
  const auto found = listings_.find(id);
  return found == listings_.end() ? nullptr : &found->second;
}

Listing* SeekBook::find(PlayerId owner, SeekId seek) {
  for (const ListingId id : owned_by(owner)) {
    if (find(id)->owner.seek == seek) return find(id);
  }
  return nullptr;
}

Listing* SeekBook::find(const std::string& code) {
  const Ids& ids = under(by_code_, code);
  return ids.empty() ? nullptr : find(*ids.begin());
}

std::size_t SeekBook::entries() const {
  return listings_.size() + by_owner_.size() + by_opponent_.size() + by_code_.size() +
         by_pool_.size() + deadlines_.size();
}

}  // namespace inarow::server
