#include "common/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/protocol/requests.hpp"
#include "common/session/novelty.hpp"

namespace inarow {
namespace {

using namespace std::chrono_literals;

/// A server that answers heartbeats and nothing else is of no more use than a dead one.
constexpr Millis answer_limit = 60s;
/// Thousands of requests at once would be refused, until the server ended the connection.
constexpr int most_resuming = 16;

bool must_not_repeat(const v1::ClientMessage& request) {
  return request.has_make_offer() || request.has_set_password() || request.has_delete_account();
}

}  // namespace

Session::Session(Line& line, SessionObserver& observer, LinkOptions options)
    : observer_(observer), link_(line, *this, std::move(options)) {
  games_.add_observer(observer);
}

void Session::start(Instant now) { link_.start(now_ = now); }

Instant Session::next_deadline() const {
  Instant deadline = link_.next_deadline();
  if (!online()) return deadline;
  for (const auto& [id, pending] : pending_) deadline = std::min(deadline, pending.retry_at);
  return std::min(deadline, answer_due_);
}

void Session::on_timer(Instant now) {
  link_.on_timer(now_ = now);
  if (!online()) return;
  if (now >= answer_due_) return link_.drop("no answer to a request", now);
  for (auto& [id, pending] : pending_) {
    if (pending.retry_at <= now) transmit(pending);
  }
}

void Session::request(v1::ClientMessage message, OnReply on_reply) {
  enqueue(std::move(message), std::move(on_reply));
  transmit_ready();
}

Session::Pending& Session::enqueue(v1::ClientMessage message, OnReply on_reply) {
  if (++last_request_id_ == 0) ++last_request_id_;
  message.set_request_id(last_request_id_);
  if (message.has_say()) message.mutable_say()->set_id(link_.random_bits() | 1U);
  return pending_[last_request_id_] = {std::move(message), std::move(on_reply)};
}

void Session::transmit_ready() {
  if (!online()) return;
  for (auto& [id, pending] : pending_) {
    if (pending.in_flight || pending.retry_at != never) continue;
    // A move waits for its game to be caught up on, so that its reply never comes before the news.
    if (pending.message.has_move() && stale_.contains(pending.message.move().game_id())) continue;
    transmit(pending);
  }
}

void Session::transmit(Pending& pending) {
  pending.in_flight = true;
  pending.retry_at = never;
  answer_due_ = std::min(answer_due_, now_ + answer_limit);
  link_.send(pending.message);
}

SeekId Session::seek(v1::ClientMessage message) {
  const bool adopted = seek_id_of(message) != SeekId::none;
  const SeekId id = adopted ? seek_id_of(message) : SeekId{link_.random_bits() | 1U};
  edit_seek(message, [id](auto& body) { body.set_seek_id(static_cast<std::uint64_t>(id)); });
  OpenSeek& seek = seeks_[id] = {std::move(message), adopted};
  if (online()) send_seek(id, seek);
  return id;
}

void Session::send_seek(SeekId id, OpenSeek& seek) {
  edit_seek(seek.message, [&](auto& body) { body.set_renewal(seek.sent_before); });
  seek.sent_before = true;
  request(seek.message, [this, id](const Reply& reply) {
    if (!reply && seeks_.erase(id) > 0) observer_.on_seek_refused(id, reply.error());
  });
}

void Session::cancel(SeekId id, OnReply on_reply) {
  seeks_.erase(id);
  take_challenge(id);
  drop_requests_for(id);
  request(requests::cancel(id), std::move(on_reply));
}

std::optional<v1::Listing> Session::take_challenge(SeekId id) {
  const auto found =
      std::ranges::find(challenges_, static_cast<std::uint64_t>(id), &v1::Listing::seek_id);
  if (found == challenges_.end()) return std::nullopt;
  v1::Listing challenge = std::move(*found);
  challenges_.erase(found);
  return challenge;
}

void Session::drop_requests_for(SeekId id) {
  std::erase_if(pending_,
                [id](const auto& entry) { return seek_id_of(entry.second.message) == id; });
}

void Session::unwatch(const GameId& id) {
  games_.forget(id);
  stale_.erase(id);
  request(requests::unwatch(id));
}

void Session::recall(const GameId& id, OnReply on_reply) {
  enqueue(requests::watch(id), std::move(on_reply)).is_recall = true;
  transmit_ready();
}

bool Session::is_recalled(const v1::ServerMessage& message) const {
  if (!message.game().has_ending() || games_.find(message.game().id()) != nullptr) return false;
  const auto asked = pending_.find(message.request_id());
  return asked != pending_.end() && asked->second.is_recall;
}

void Session::follow(const std::string& tournament,
                     std::function<void(const Refusal&)> on_refused) {
  followed_[tournament] = std::move(on_refused);
  if (!online()) return;
  send_follow(tournament);
  transmit_ready();
}

void Session::send_follow(const std::string& tournament) {
  ++following_;
  enqueue(requests::follow_tournament(tournament), [this, tournament](const Reply& reply) {
    --following_;
    resume_games();
    if (reply) return;
    if (const auto refused = followed_.extract(tournament)) refused.mapped()(reply.error());
  }).for_this_connection = true;
}

std::vector<const GameView*> Session::own_games() const {
  std::vector<const GameView*> own;
  for (const GameId& id : games_.unfinished()) {
    if (const GameView* const view = games_.find(id); view->you) own.push_back(view);
  }
  std::ranges::stable_sort(own, {}, [this](const GameView* view) {
    return std::pair(!view->your_turn(), view->clock(view->game.actor(), now_));
  });
  return own;
}

std::vector<SeekId> Session::seeks() const {
  std::vector<SeekId> ids;
  ids.reserve(seeks_.size());
  for (const auto& [id, seek] : seeks_) ids.push_back(id);
  return ids;
}

void Session::on_interrupted(const std::string& cause) {
  answer_due_ = never;
  // Seeks are renewed from `seeks_`. An offer would do harm if it arrived twice.
  std::vector<OnReply> lost;
  std::erase_if(pending_, [&](auto& entry) {
    const Pending& pending = entry.second;
    const bool in_doubt = pending.in_flight && must_not_repeat(pending.message);
    if (in_doubt && pending.on_reply) lost.push_back(pending.on_reply);
    return in_doubt || pending.for_this_connection || seek_id_of(pending.message) != SeekId::none;
  });
  for (auto& [id, pending] : pending_) pending.in_flight = false;
  observer_.on_interrupted(cause);
  for (const OnReply& on_reply : lost) {
    on_reply(refuse(v1::ERROR_CODE_TIMED_OUT, "your last request may not have arrived"));
  }
}

void Session::on_welcome(const v1::Welcome& welcome) {
  name_ = welcome.name();
  page_ = welcome.page();
  site_ = welcome.site();
  challenges_.assign(welcome.challenges().begin(), welcome.challenges().end());
  to_resume_ = games_.unfinished();
  stale_ = {to_resume_.begin(), to_resume_.end()};
  for (const GameId& id : welcome.live_game_ids()) stale_.erase(id);
  following_ = resuming_ = 0;
  for (const auto& [tournament, on_refused] : followed_) send_follow(tournament);
  resume_games();
  transmit_ready();
  for (auto& [id, seek] : seeks_) send_seek(id, seek);
  observer_.on_online(welcome, std::exchange(was_online_, true));
  if (!welcome.warning().text().empty()) observer_.on_warning(welcome.warning().text());
}

// After the tournaments, whose games in play come unasked and count against no limit on watching.
void Session::resume_games() {
  while (following_ == 0 && resuming_ < most_resuming && !to_resume_.empty()) {
    const GameId id = std::move(to_resume_.back());
    to_resume_.pop_back();
    if (!stale_.contains(id)) continue;
    ++resuming_;
    enqueue(requests::watch(id), [this, id](const Reply& reply) {
      --resuming_;
      if (reply) return resume_games();
      link_.fail({reply.error().code,
                  fmt::format("cannot take up game {} again: {}", id, reply.error().reason)});
    }).for_this_connection = true;
  }
}

// While we were away our token was reset and our name freed, so the hello made a new player.
bool Session::has_lost_seat(const v1::Game& game) const {
  const GameView* const known = stale_.contains(game.id()) ? games_.find(game.id()) : nullptr;
  return known != nullptr && known->you && !game.has_ending() && !wire::read(game.your_side());
}

void Session::on_message(const v1::ServerMessage& message) {
  if (message.has_game() && has_lost_seat(message.game())) {
    return link_.fail({v1::ERROR_CODE_WRONG_TOKEN,
                       fmt::format("your name and token no longer hold your seat in game {}. Ask "
                                   "the operator of {} for the new ones",
                                   message.game().id(), link_.server())});
  }
  const Refusable<> readable = message.has_game() ? on_game(message.game()) : Refusable<>();
  const auto novelty = novelty_in(message);
  if (novelty && passed_over_.insert(*novelty).second) {
    observer_.on_passed_over(fmt::format(
        "{} sent {} that this version does not know. Update inarow", link_.server(), *novelty));
  }
  const auto apply = is_recalled(message) ? &GameTracker::apply_silently : &GameTracker::apply;
  if (const auto applied = readable ? (games_.*apply)(message, now_) : Parsed<void>(); !applied) {
    return link_.fail({v1::ERROR_CODE_BAD_FRAME,
                       fmt::format("{} cannot be trusted: {}", link_.server(), applied.error())});
  }
  on_lobby_event(message);
  if (message.request_id() != 0 && online()) on_reply(message, readable);
}

Refusable<> Session::on_game(const v1::Game& game) {
  stale_.erase(game.id());
  // The snapshots that answer a FollowTournament can take any time to read.
  if (following_ > 0) answer_due_ = now_ + answer_limit;
  const bool readable = !has_unknown_rule(game.settings().ruleset());
  if (const auto side = wire::read(game.your_side())) {
    const SeekId id{(*side == Side::a ? game.a() : game.b()).seek_id()};
    take_challenge(id);
    if (seeks_.erase(id) > 0) {
      drop_requests_for(id);
      if (!readable) observer_.on_seek_refused(id, newer_client_needed().value());
    }
  }
  return readable ? Refusable<>() : newer_client_needed();
}

void Session::on_lobby_event(const v1::ServerMessage& message) {
  if (message.has_seek_opened()) {
    const v1::Listing& listing = message.seek_opened();
    const SeekId id{listing.seek_id()};
    if (!seeks_.contains(id)) return;
    take_challenge(id);
    if (!listing.opponent().empty() && listing.expires_unix_ms() != 0)
      challenges_.push_back(listing);
    observer_.on_seek_opened(listing);
  } else if (message.has_seek_closed()) {
    const v1::SeekClosed& closed = message.seek_closed();
    const auto challenge = take_challenge(SeekId{closed.seek_id()});
    if (seeks_.erase(SeekId{closed.seek_id()}) > 0) return observer_.on_seek_closed(closed);
    if (challenge) observer_.on_own_challenge_closed(*challenge, closed.closure());
  } else if (message.offered().offer().kind() == v1::OFFER_KIND_REMATCH) {
    const GameId& id = message.offered().game_id();
    if (games_.find(id) == nullptr) observer_.on_offer_elsewhere(id);
  } else if (message.has_challenged()) {
    observer_.on_challenged(message.challenged());
  } else if (message.has_challenge_closed()) {
    observer_.on_challenge_closed(message.challenge_closed().listing_id());
  } else if (message.has_lobby()) {
    observer_.on_lobby(message.lobby());
  } else if (message.has_tournament_changed()) {
    observer_.on_tournament(message.tournament_changed());
  } else if (message.has_entry()) {
    observer_.on_entry(message.entry());
  } else if (message.has_announcement()) {
    observer_.on_announcement(message.announcement().text());
  } else if (message.has_warning()) {
    observer_.on_warning(message.warning().text());
  } else if (message.has_site()) {
    site_ = message.site();
    observer_.on_site();
  } else if (message.has_question()) {
    observer_.on_question(message.question());
  }
}

void Session::on_reply(const v1::ServerMessage& message, const Refusable<>& readable) {
  auto answered = pending_.extract(message.request_id());
  const bool owed = std::ranges::any_of(pending_, [](const auto& p) { return p.second.in_flight; });
  answer_due_ = owed ? now_ + answer_limit : never;
  if (!answered) return;
  Pending& pending = answered.mapped();
  if (message.error().code() == v1::ERROR_CODE_RATE_LIMITED) {
    pending.in_flight = false;
    // Each waits a little longer than the one before, or all would be refused together again.
    const Millis wait = std::clamp<Millis>(Millis{message.error().retry_after_ms()}, 10ms, 10s);
    pending.retry_at = now_ + wait + 20ms * static_cast<int>(pending_.size());
    pending_.insert(std::move(answered));
  } else if (pending.on_reply) {
    pending.on_reply(readable.and_then([&]() -> Reply {
      if (message.has_error()) return tl::unexpected(wire::read(message.error()));
      if (reply_to(pending.message).value_or(message.body_case()) == message.body_case()) {
        return &message;
      }
      return refuse(v1::ERROR_CODE_NEWER_CLIENT_NEEDED,
                    fmt::format("{} gave a reply that this version does not know. Update inarow",
                                link_.server()));
    }));
  }
  transmit_ready();
}

}  // namespace inarow
