// The Model between games: seeks, challenges, and the lobby that the user waits in.
#include <fmt/format.h>

#include "client/model/model.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

const v1::Listing* Model::listing() const {
  return std::ranges::count(client_.session().seeks(), SeekId{listing_.seek_id()}) > 0 ? &listing_
                                                                                       : nullptr;
}

void Model::find_game(v1::ClientMessage request) {
  stop_waiting();
  leave_game();
  code_ = request.accept().code();
  if (contest_ && contest_->code != code_) contest_.reset();
  if (code_.empty()) contest_.reset();
  expects_game_ = true;
  session().seek(std::move(request));
}

void Model::stop_waiting(bool withdrawn) {
  const auto settings = wire::read(listing_.settings());
  if (!withdrawn && listing() != nullptr && !listing_.code().empty() && settings &&
      settings->clock.slow()) {
    session().let_go(SeekId{listing_.seek_id()});
  }
  for (const SeekId id : session().seeks()) session().cancel(id);
  expects_game_ = false;
  changed();
}

void Model::on_seek_opened(const v1::Listing& listing) {
  changed();
  // A renewal after an outage is no news.
  if (std::exchange(listing_, listing).seek_id() == listing.seek_id()) return;
  if (plan_.companion) return seat_companion(listing.code());
  // Whoever waits in a lobby has arrived, and may do other things there.
  goal_met_ |= plan_.attended && plan_.is_remote() && listing.code().empty();
  if (!listing.tournament_id().empty()) {
    note_tournament(listing.tournament_id());
    return view_.on_notice(fmt::format("You are in the tournament ({}). Waiting for your game.",
                                       settings_text(listing.settings())));
  }
  if (listing.code().empty()) {
    view_.on_notice(fmt::format("Waiting for {}: {}.",
                                listing.opponent().empty() ? "an opponent" : listing.opponent(),
                                settings_text(listing.settings())));
    suggested_.clear();
    if (plan_.attended) follows_lobby_ ? tell_of_alternatives() : follow_lobby();
    return;
  }
  if (const auto settings = wire::read(listing.settings()); settings && settings->clock.slow()) {
    history_.on_slow_invitation();
  }
  std::vector<Address> addresses = plan_.public_addresses;
  if (addresses.empty()) addresses.push_back(plan_.client.address);
  for (Address& address : addresses) address.code = listing.code();
  view_.on_invitation(addresses, link_for(addresses.front(), session().page()));
}

void Model::on_seek_closed(const v1::SeekClosed& closed) {
  expects_game_ = false;
  if (closed.closure() == v1::CLOSURE_DECLINED && !listing_.tournament_id().empty()) {
    return on_seek_refused(SeekId{closed.seek_id()},
                           {v1::ERROR_CODE_ENTRY_CLOSED, closed.reason()});
  }
  if (closed.closure() != v1::CLOSURE_DECLINED) {
    return give_up({v1::ERROR_CODE_TIMED_OUT, "nobody came to play in time"});
  }
  give_up({v1::ERROR_CODE_NOT_ALLOWED,
           fmt::format("your challenge was declined{}{}", closed.reason().empty() ? "" : ": ",
                       closed.reason())});
}

void Model::on_challenged(const v1::Listing& listing) {
  constexpr std::size_t most_kept = 32;
  if (challenges_.size() == most_kept) challenges_.erase(challenges_.begin());
  challenges_.push_back(listing);
  if (!tied()) {
    view_.on_notice(fmt::format("{} challenges you to {}: accept or decline?",
                                player_text(listing.owner()), settings_text(listing.settings())));
  }
  changed();
}

void Model::on_challenge_closed(std::uint64_t listing_id) {
  std::erase_if(challenges_,
                [&](const auto& listing) { return listing.listing_id() == listing_id; });
  changed();
}

void Model::follow_lobby() {
  if (!std::exchange(follows_lobby_, true)) session().request(requests::follow_lobby());
}

void Model::on_lobby(const v1::Lobby& lobby) {
  lobby_ = lobby;
  ++lobby_version_;
  tell_of_alternatives();
  changed();
}

std::vector<v1::Listing> Model::near_matches() const {
  std::vector<v1::Listing> near;
  if (listing() == nullptr || !listing_.code().empty() || !listing_.tournament_id().empty())
    return near;
  const auto ours = wire::read(listing_.settings());
  for (const v1::Listing& seek : lobby_.seeks()) {
    const auto theirs = wire::read(seek.settings());
    if (ours && theirs && seek.owner().name() != name() &&
        theirs->rules.without_opening() == ours->rules.without_opening()) {
      near.push_back(seek);
    }
  }
  return near;
}

void Model::tell_of_alternatives() {
  constexpr std::size_t most_said = 8;
  if (listing() == nullptr || !listing_.opponent().empty() || !listing_.code().empty() ||
      in_tournament())
    return;
  const auto say_once = [this](const std::string& text) {
    if (suggested_.size() < most_said && suggested_.insert(text).second) view_.on_notice(text);
  };
  const std::vector<v1::Listing> near = near_matches();
  for (const v1::Listing& seek : near) {
    say_once(fmt::format("A near match among the seeks: {} wants {}.", player_text(seek.owner()),
                         settings_text(seek.settings())));
  }
  if (!near.empty() || lobby_.house().empty()) return;
  const auto classic = std::ranges::find(lobby_.house(), "classic", &v1::Lobby::Level::level);
  say_once(fmt::format("Nobody else seeks this game. The computer is here: challenge {}.",
                       (classic != lobby_.house().end() ? *classic : lobby_.house(0)).name()));
}

std::vector<Ruleset> Model::likely_rules(const std::string& player) const {
  std::vector<Ruleset> likely;
  const auto add = [&likely](const v1::Ruleset& written) {
    const auto rules = wire::read(written);
    if (rules && std::ranges::count(likely, *rules) == 0) likely.push_back(*rules);
  };
  const auto add_those_of = [&](const auto& wanted) {
    for (const v1::Listing& seek : lobby_.seeks()) {
      if (wanted(seek.owner())) add(seek.settings().ruleset());
    }
    for (const v1::LiveGameList::Entry& live : lobby_.games()) {
      if (wanted(live.a()) || wanted(live.b())) add(live.settings().ruleset());
    }
  };
  add_those_of([&player](const v1::Player& each) { return each.name() == player; });
  if (listing() != nullptr) add(listing_.settings().ruleset());
  if (history_.last_rules()) add(wire::write(*history_.last_rules()));
  add_those_of([](const v1::Player& /*each*/) { return true; });
  return likely;
}

}  // namespace inarow::client
