#include "client/model/matchmaking.hpp"

#include <fmt/format.h>

#include "client/model/opening_words.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

const v1::Listing* Matchmaking::listing() const {
  const bool open = std::ranges::count(server_.session().seeks(), SeekId{listing_.seek_id()}) > 0;
  return open ? &listing_ : nullptr;
}

bool Matchmaking::outlasts_visit() const {
  if (listing() == nullptr) return false;
  return listing_.code().empty() ? listing_.expires_unix_ms() != 0
                                 : has_slow_clock(listing_.settings());
}

const v1::Listing* Matchmaking::challenge_to_answer() const {
  return challenges_.empty() || game_.tied() ? nullptr : &challenges_.back();
}

void Matchmaking::find_game(v1::ClientMessage request) {
  stop();
  game_.leave();
  code_ = request.accept().code();
  expects_game_ = true;
  const v1::Settings* const settings = settings_asked_for(request);
  tip_ = settings == nullptr || server_.plan().against_computer()
             ? ""
             : wire::read(*settings).map(opening_tip).value_or("");
  if (!tip_.empty()) server_.notice(tip_);
  server_.session().seek(std::move(request));
}

void Matchmaking::stop(bool withdrawn) {
  Session& session = server_.session();
  if (!withdrawn && outlasts_visit()) session.let_go(SeekId{listing_.seek_id()});
  for (const SeekId id : session.seeks()) {
    // The end of the connection does not end that one, so a script must wait for the answer.
    outlasts_visit() ? server_.cancel(id) : session.cancel(id);
  }
  expects_game_ = false;
  server_.changed();
}

void Matchmaking::withdraw(SeekId challenge) {
  if (listing() != nullptr && SeekId{listing_.seek_id()} == challenge) return stop(true);
  server_.cancel(challenge);
}

bool Matchmaking::on_seek_opened(const v1::Listing& listing) {
  server_.changed();
  if (std::exchange(listing_, listing).seek_id() == listing.seek_id()) return false;
  const Plan& plan = server_.plan();
  // Whoever waits in a lobby has arrived, and may do other things there.
  if (plan.attended && plan.is_remote() && listing.code().empty()) server_.meet_goal();
  plan.companion ? game_.seat_companion(listing.code()) : announce_listing();
  return true;
}

void Matchmaking::announce_listing() const {
  if (!listing_.tournament_id().empty()) {
    // A person hears it from their entry.
    if (server_.plan().attended && !listing_.ladder()) return;
    return server_.notice(fmt::format("You are in the tournament ({}). Waiting for your game.",
                                      settings_text(listing_.settings())));
  }
  if (outlasts_visit()) history_.on_slow_invitation();
  if (listing_.code().empty()) {
    return server_.notice(waiting_text(listing_) +
                          (outlasts_visit() ? ". The challenge stays open if you leave." : "."));
  }
  std::vector<Address> addresses = server_.plan().addresses_for_friends();
  for (Address& address : addresses) address.code = listing_.code();
  server_.presenter().on_invitation(addresses, link_for(addresses[0], server_.session().page()));
}

Refusal Matchmaking::refusal_for(const v1::SeekClosed& closed) const {
  if (closed.closure() != v1::CLOSURE_DECLINED)
    return {v1::ERROR_CODE_TIMED_OUT, "nobody came to play in time"};
  if (!listing_.tournament_id().empty()) return {v1::ERROR_CODE_ENTRY_CLOSED, closed.reason()};
  return {v1::ERROR_CODE_NOT_ALLOWED,
          "your challenge was declined" + (closed.reason().empty() ? "" : ": " + closed.reason())};
}

void Matchmaking::on_challenged(const v1::Listing& listing) {
  constexpr std::size_t most_kept = 32;
  if (challenges_.size() == most_kept) challenges_.erase(challenges_.begin());
  challenges_.push_back(listing);
  ++challenge_changes_;
  if (!game_.tied()) server_.notice(challenge_text(listing) + accept_or_decline);
  server_.changed();
}

void Matchmaking::on_challenge_closed(std::uint64_t listing_id) {
  std::erase_if(challenges_, [&](const auto& each) { return each.listing_id() == listing_id; });
  ++challenge_changes_;
  server_.changed();
}

}  // namespace inarow::client
