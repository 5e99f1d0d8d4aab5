#include "server/core/lobby/matchmaker.hpp"

#include <algorithm>
#include <utility>

#include "common/text/unicode.hpp"
#include "server/core/accounts/contacts.hpp"
#include "server/core/quota/game_costs.hpp"
#include "server/model/game_settings.hpp"
#include "server/model/refusals.hpp"
#include "server/model/reply.hpp"

namespace inarow::server {
namespace {

/// Challenges beyond this still stand and are listed, but do not fill their target's connection.
constexpr Rate announcements{30, std::chrono::seconds{30}};

bool is_for(const Listing& listing, const Account& account) {
  return !listing.is_invitation() &&
         (!listing.opponent || listing.opponent->key == account.row.name.key);
}

}  // namespace

void Matchmaker::restore(const Recovered& recovered, Instant now) {
  const auto add = [&](Listing listing) {
    const Millis left = std::clamp(Millis{listing.expires_unix_ms - environment_.unix_ms()},
                                   Millis::zero(), stored_life(listing));
    listing.claim = quotas_.claim(listing.owner.address, demand_of(listing.settings));
    book_.add(std::move(listing), now + left);
  };
  for (const InvitationRow& row : recovered.invitations) {
    add({.owner = {row.host, row.seek, row.address},
         .settings = row.settings,
         .code = row.code,
         .side = row.side,
         .expires_unix_ms = row.expires_unix_ms});
  }
  for (const ChallengeRow& row : recovered.challenges) {
    add({.owner = {row.owner, row.seek, row.address},
         .settings = row.settings,
         .opponent = roster_.account(row.opponent).row.name,
         .expires_unix_ms = row.expires_unix_ms});
  }
}

// Someone who plays at a move a week need not look in every day.
Millis Matchmaker::stored_life(const Listing& listing) const {
  return std::max(limits_.invitation_time,
                  listing.opponent ? listing.settings.clock.per_move : Millis::zero());
}

bool Matchmaker::repeat(const Connection& from, SeekId seek, Instant now) {
  const Account& account = *from.account;
  if (Listing* listing = book_.find(account.id(), seek)) {
    listing->connection = from.id;
    tell_opened(*listing);
    return true;
  }
  const Table* table = games_.tables.find(account, seek);
  if (table != nullptr) games_.audience.show(from, *table, now);
  return table != nullptr;
}

Refusable<> Matchmaker::handle(Connection& from, const v1::Seek& seek, Instant now) {
  const Account& account = *from.account;
  const auto name = read_name(seek.opponent());
  Account* const opponent = name ? roster_.find(*name) : nullptr;
  const bool against_house = opponent != nullptr && opponent->is_house();
  const bool friendly = against_house && !seek.settings().rated();
  const auto settings = checked_settings(seek.settings(), limits_, friendly);
  if (!settings) return tl::unexpected(settings.error());
  const std::string& address = holder_of(from.origin);
  Listing wanted{.owner = {account.id(), SeekId{seek.seek_id()}, address},
                 .settings = *settings,
                 .connection = from.id};
  if (!seek.opponent().empty()) {
    if (!name) return tl::unexpected(name.error());
    if (name->key == account.row.name.key) {
      return refuse(v1::ERROR_CODE_SELF_PLAY, "you cannot challenge yourself");
    }
    wanted.opponent = *name;
    wanted.friendly = friendly;
    if (friendly) {
      const bool owed = games_.first_moves.is_owed(opponent->id(), account.id());
      wanted.side = wire::read(seek.side()).value_or(owed ? Side::b : Side::a);
    }
  }
  auto room = (against_house ? admission_.check_game_with_house(*settings) : Refusable<>())
                  .and_then([&] { return admission_.check_listings(account, false); })
                  .and_then([&] {
                    return admission_.check_room(account, address, *settings, against_house, now);
                  });
  if (!room) return room;

  if (const Listing* partner = find_partner(account, wanted)) {
    pair(partner->id, wanted.owner, settings->grace, now);
    return {};
  }
  Demand demand = demand_of(*settings, against_house);
  if (!wanted.opponent) demand.add(Held::seeks);
  if (auto fits = quotas_.check(address, demand); !fits) return fits;
  if (opponent != nullptr) {
    if (auto welcome = check_approach(Approach::challenge, account, *opponent); !welcome)
      return welcome;
    if (!opponent->row.bot && !from.origin.trusted) {
      const auto prompts =
          count_challenge(account, *opponent, wanted.owner.seek, limits_.challenges, now);
      if (!prompts) return tl::unexpected(prompts.error());
      wanted.quiet = !*prompts;
    }
  }
  wanted.claim = quotas_.claim(address, demand);
  Millis life = limits_.seek_time;
  if (settings->clock.slow() && opponent != nullptr && !account.row.bot && !opponent->row.bot) {
    life = stored_life(wanted);
    wanted.expires_unix_ms = environment_.unix_ms() + life.count();
    effects_.writes.emplace_back(ChallengeRow{account.id(), wanted.owner.seek, opponent->id(),
                                              *settings, wanted.expires_unix_ms, address});
  }
  Listing& listing = book_.add(std::move(wanted), now + life);
  tell_opened(listing);
  announce(listing, now);
  return {};
}

bool Matchmaker::is_kept_from(const Listing& listing, const Account& account) const {
  return keep_apart(roster_.account(listing.owner.player), account);
}

Listing* Matchmaker::find_partner(const Account& seeker, const Listing& wanted) {
  const auto first_in = [&](const SeekBook::Ids& ids, auto suits) {
    const auto found = std::ranges::find_if(ids, [&](ListingId id) {
      return suits(book_.at(id)) && !is_kept_from(book_.at(id), seeker);
    });
    return found == ids.end() ? nullptr : book_.find(*found);
  };
  if (!wanted.opponent) {
    const auto another = [&](const Listing& each) { return each.owner.player != seeker.id(); };
    Listing* const challenge =
        first_in(book_.challenges_to(seeker.row.name, wanted.settings), another);
    return challenge != nullptr ? challenge
                                : first_in(book_.open_to_anyone(wanted.settings), another);
  }
  // Among the opponent's few listings, and not the challenges, of which others can make any number.
  const Account* const opponent = roster_.find(*wanted.opponent);
  if (opponent == nullptr) return nullptr;
  for (const bool challenge : {true, false}) {
    Listing* const found = first_in(book_.owned_by(opponent->id()), [&](const Listing& each) {
      return each.opponent.has_value() == challenge && is_for(each, seeker) &&
             each.settings.pairs_with(wanted.settings);
    });
    if (found != nullptr) return found;
  }
  return nullptr;
}

void Matchmaker::pair(ListingId waiting, const Seat& newcomer, Millis grace, Instant now) {
  Listing listing = remove(waiting, v1::Invitation::FATE_USED);
  if (listing.is_invitation() || listing.opponent) {
    const int rows = introduce(roster_.account(listing.owner.player),
                               roster_.account(newcomer.player), effects_);
    if (rows > 0)
      quotas_.spend(newcomer.address, Spent::kilobytes, rows * stored_size::contact, now);
  }
  const bool among_strangers = !listing.is_invitation() && !listing.friendly;
  if (among_strangers && games_.first_moves.is_owed(newcomer.player, listing.owner.player)) {
    listing.side = Side::b;
  }
  BySide<Seat> seats;
  seats[listing.side] = listing.owner;
  seats[other(listing.side)] = newcomer;
  if (among_strangers) {
    // Neither stranger can force a grace on the other that is longer or shorter than the usual one.
    Millis& agreed = listing.settings.grace;
    agreed = std::clamp(limits_.grace, std::min(agreed, grace), std::max(agreed, grace));
  }
  games_.referee.start({.settings = listing.settings,
                        .is_private = listing.is_invitation(),
                        .seats = seats,
                        .code = listing.code},
                       listing.settings.start, now);
}

Refusable<> Matchmaker::handle(Connection& from, const v1::Invite& invite, Instant now) {
  const auto settings = checked_invitation(invite.settings(), limits_);
  if (!settings) return tl::unexpected(settings.error());
  if (!v1::Side_IsValid(invite.side())) return unknown_setting();
  const std::string& address = holder_of(from.origin);
  auto room = admission_.check_listings(*from.account, true).and_then([&] {
    return admission_.check_room(*from.account, address, *settings, false, now);
  });
  if (!room) return room;

  const std::string code = make_code(environment_);
  const Listing& listing =
      book_.add({.owner = {from.account->id(), SeekId{invite.seek_id()}, address},
                 .settings = *settings,
                 .code = code,
                 .side = wire::read(invite.side()).value_or(Side::a),
                 .expires_unix_ms = environment_.unix_ms() + limits_.invitation_time.count(),
                 .claim = quotas_.claim(address, demand_of(*settings))},
                now + limits_.invitation_time);
  effects_.writes.emplace_back(InvitationRow{code, listing.owner.player, listing.owner.seek,
                                             *settings, listing.side, listing.expires_unix_ms,
                                             address});
  tell_opened(listing);
  return {};
}

Refusable<> Matchmaker::check_guesses(const Account& account, Instant now) const {
  const Millis wait = account.wrong_codes.wait(limits_.wrong_codes, now);
  if (wait == Millis::zero()) return {};
  return refuse(v1::ERROR_CODE_TOO_MANY_WRONG_CODES,
                "too many wrong invitation codes: try again in a moment", wait);
}

Refusable<Listing*> Matchmaker::find_invitation(Connection& from, const std::string& code,
                                                Instant now) {
  if (auto allowed = check_guesses(*from.account, now); !allowed) {
    return tl::unexpected(allowed.error());
  }
  if (Listing* listing = book_.find(ascii_lower(code))) return listing;
  if (!from.origin.trusted) from.account->wrong_codes.spend(limits_.wrong_codes, now);
  return refuse(
      v1::ERROR_CODE_NO_SUCH_INVITATION,
      "no invitation has that code: it may be mistyped, used or expired. Ask for a new one");
}

Refusable<> Matchmaker::handle(Connection& from, const v1::Accept& accept, Instant now) {
  const Account& account = *from.account;
  const Listing* listing = book_.find(ListingId{accept.listing_id()});
  if (accept.unable()) return only_a_ladder_lists_the_unable();
  if (accept.has_code()) {
    const auto invitation = find_invitation(from, accept.code(), now);
    if (!invitation) return tl::unexpected(invitation.error());
    listing = *invitation;
  } else if (listing == nullptr || !is_for(*listing, account)) {
    return refuse(v1::ERROR_CODE_NO_SUCH_SEEK, "that seek is no longer open");
  }
  if (listing->owner.player == account.id()) {
    return refuse(v1::ERROR_CODE_SELF_PLAY, "you cannot play yourself: use another name");
  }
  if (is_kept_from(*listing, account))
    return check_approach(Approach::challenge, account, roster_.account(listing->owner.player));
  const std::string& address = holder_of(from.origin);
  if (auto room = admission_.check_room(account, address, listing->settings, false, now); !room)
    return room;
  pair(listing->id, {account.id(), SeekId{accept.seek_id()}, address}, limits_.grace, now);
  return {};
}

Refusable<> Matchmaker::handle(Connection& from, const v1::Cancel& cancel) {
  const Listing* listing = book_.find(from.account->id(), SeekId{cancel.seek_id()});
  if (listing == nullptr) return refuse(v1::ERROR_CODE_NO_SUCH_SEEK, "that seek is no longer open");
  // Another of the player's devices may be showing it.
  std::vector<ConnectionId> others;
  for (const Presence& each : from.account->connections) {
    if (each.id != from.id) others.push_back(each.id);
  }
  remove(listing->id);
  if (others.empty()) return {};
  *effects_.send({}, std::move(others)).mutable_seek_closed() =
      seek_closed(SeekId{cancel.seek_id()}, v1::CLOSURE_EXPIRED);
  return {};
}

Refusable<> Matchmaker::handle(Connection& from, const v1::Decline& decline) {
  const Listing* listing = book_.find(ListingId{decline.listing_id()});
  if (listing == nullptr || !listing->opponent || !is_for(*listing, *from.account)) {
    return refuse(v1::ERROR_CODE_NO_SUCH_SEEK, "that challenge is no longer open");
  }
  // The house's words are our own English, and it plays any game but a slow one if it has room.
  const v1::Cause houses =
      listing->settings.clock.slow() ? v1::CAUSE_SLOW_GAMES : v1::CAUSE_HOUSE_GAMES;
  close(listing->id, v1::CLOSURE_DECLINED,
        printable(decline.reason(), from.account->row.muted ? 0 : max_chat_characters),
        from.account->is_house() ? houses : v1::CAUSE_UNSPECIFIED);
  return {};
}

const Settings* Matchmaker::settings_of(const v1::Accept& accept) {
  const Listing* const listing = accept.has_code() ? book_.find(ascii_lower(accept.code()))
                                                   : book_.find(ListingId{accept.listing_id()});
  // Without its code, not even a refusal may show that an invitation exists.
  if (listing == nullptr || listing->is_invitation() != accept.has_code()) return nullptr;
  return &listing->settings;
}

std::optional<v1::Listing> Matchmaker::look_up(const Connection& from, const std::string& code) {
  const Listing* const listing = book_.find(code);
  if (listing == nullptr) return std::nullopt;
  v1::Listing message = describe_to_owner(*listing);
  if (from.account == nullptr || from.account->id() != listing->owner.player)
    message.clear_seek_id();
  return message;
}

void Matchmaker::add_stored(const Connection& connection, v1::Welcome& welcome) {
  for (const ListingId id : book_.owned_by(connection.account->id())) {
    const Listing& listing = book_.at(id);
    if (!listing.is_stored()) continue;
    *(listing.is_invitation() ? welcome.add_invitations() : welcome.add_challenges()) =
        describe_to_owner(listing);
  }
}

void Matchmaker::announce_challenges(const Connection& connection, Instant now) {
  int left = announcements.count;
  for (const ListingId id : book_.challenges_to(connection.account->row.name)) {
    if (left-- == 0) return;
    announce(*book_.find(id), now, &connection);
  }
}

void Matchmaker::announce(Listing& challenge, Instant now, const Connection* to) {
  const Settings& game = challenge.settings;
  Account* const target = challenge.opponent ? roster_.find(*challenge.opponent) : nullptr;
  if (target == nullptr || (challenge.quiet && to == nullptr) ||
      !(to != nullptr ? to->may_see(game) : target->is_present_for(game)) ||
      !(target->is_house() || target->challenges_received.take(announcements, now))) {
    return;
  }
  challenge.announced = true;
  *(to != nullptr ? effects_.send(to->id) : roster_.tell(*target, game)).mutable_challenged() =
      describe(challenge);
}

void Matchmaker::withdraw_seeks(const Connection& connection) {
  const SeekBook::Ids& owned = book_.owned_by(connection.account->id());
  for (const ListingId id : std::vector(owned.begin(), owned.end())) {
    const Listing& listing = book_.at(id);
    if (!listing.is_stored() && listing.connection == connection.id) remove(id);
  }
}

void Matchmaker::withdraw_all(const Account& account) {
  while (!book_.owned_by(account.id()).empty()) remove(*book_.owned_by(account.id()).begin());
  games_.offers.close_rematches(account, [](const Table&, bool) { return true; });
}

void Matchmaker::withdraw_rated(const Account& account) {
  const SeekBook::Ids& owned = book_.owned_by(account.id());
  for (const ListingId id : std::vector(owned.begin(), owned.end())) {
    if (book_.at(id).settings.rated) close(id, v1::CLOSURE_EXPIRED);
  }
  games_.offers.close_rematches(account,
                                [](const Table& table, bool) { return table.settings().rated; });
}

void Matchmaker::withdraw_all(const std::set<std::string>& addresses) {
  std::vector<ListingId> theirs;
  for (const auto& [id, listing] : book_.all()) {
    if (addresses.contains(listing.owner.address)) theirs.push_back(id);
  }
  for (const ListingId id : theirs) remove(id);
}

void Matchmaker::withdraw_challenges_to(const Account& account) {
  while (!book_.challenges_to(account.row.name).empty()) {
    close(*book_.challenges_to(account.row.name).begin(), v1::CLOSURE_DECLINED,
          "that name is no longer in use", v1::CAUSE_NAME_GONE);
  }
}

void Matchmaker::withdraw_unwanted(const Account& account) {
  const SeekBook::Ids& challenges = book_.challenges_to(account.row.name);
  for (const ListingId id : std::vector(challenges.begin(), challenges.end())) {
    if (!check_approach(Approach::challenge, roster_.account(book_.at(id).owner.player), account))
      close(id, v1::CLOSURE_DECLINED);
  }
  games_.offers.close_rematches(account, [this](const Table& table, bool) {
    return keep_apart(roster_.account(table.player(Side::a)),
                      roster_.account(table.player(Side::b)));
  });
}

void Matchmaker::expire(Instant now) {
  while (const auto id = book_.expired(now)) close(*id, v1::CLOSURE_EXPIRED);
}

Listing Matchmaker::remove(ListingId id, v1::Invitation::Fate fate) {
  Listing listing = book_.remove(id);
  if (listing.is_invitation()) {
    effects_.writes.emplace_back(DropInvitation{listing.code, fate});
  } else if (listing.is_stored()) {
    effects_.writes.emplace_back(DropChallenge{listing.owner.player, listing.owner.seek});
  }
  if (listing.announced) {
    roster_.tell(*roster_.find(*listing.opponent), listing.settings)
        .mutable_challenge_closed()
        ->set_listing_id(static_cast<std::uint64_t>(id));
  }
  return listing;
}

void Matchmaker::close(ListingId id, v1::Closure closure, const std::string& reason,
                       v1::Cause cause) {
  const Listing listing = remove(id, v1::Invitation::FATE_EXPIRED);
  *roster_.tell(roster_.account(listing.owner.player), listing.settings).mutable_seek_closed() =
      seek_closed(listing.owner.seek, closure, reason, cause);
}

v1::Listing Matchmaker::describe(const Listing& listing) const {
  v1::Listing message;
  message.set_listing_id(static_cast<std::uint64_t>(listing.id));
  *message.mutable_owner() =
      roster_.describe(roster_.account(listing.owner.player), listing.settings.rules);
  *message.mutable_settings() = wire::write(listing.settings);
  if (listing.opponent) message.set_opponent(listing.opponent->text);
  message.set_expires_unix_ms(listing.expires_unix_ms);
  return message;
}

v1::Listing Matchmaker::describe_to_owner(const Listing& listing) const {
  v1::Listing message = describe(listing);
  message.set_seek_id(static_cast<std::uint64_t>(listing.owner.seek));
  message.set_code(listing.code);
  if (listing.is_invitation()) message.set_side(wire::write(listing.side));
  return message;
}

void Matchmaker::tell_opened(const Listing& listing) {
  const Account& owner = roster_.account(listing.owner.player);
  *roster_.tell(owner, listing.settings).mutable_seek_opened() = describe_to_owner(listing);
}

}  // namespace inarow::server
