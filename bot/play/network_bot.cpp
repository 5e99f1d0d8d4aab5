#include "bot/play/network_bot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/protocol/requests.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

constexpr Millis pause_when_put_off{3000};

}  // namespace

NetworkBot::NetworkBot(EventLoop& loop, BotOptions options, Owner& owner)
    : loop_(loop),
      options_(std::move(options)),
      owner_(owner),
      opening_(loop, [this] { thinkers_ ? on_ready() : finish(failure_); }),
      retry_(loop, [this] {
        paused_ = false;
        find_games();
      }) {
  opening_.set(EventLoop::now());
  Thinkers::Observer& observer = *this;
  if (!options_.engine) {
    thinkers_ = make_thinkers(loop, options_, observer);
    if (options_.connect_at_once) connect(options_.client.address);
    return;
  }
  if (options_.seek) options_.rules = options_.seek->rules;
  std::vector<Ruleset> games = options_.client.takes.value_or(ChallengeRange()).games;
  if (options_.rules) games.insert(games.begin(), *options_.rules);
  for (const Ruleset& rules : games) {
    if (const auto can = check_can_play(*options_.engine, rules); !can) {
      failure_ = Refusal{v1::ERROR_CODE_BAD_RULESET, can.error()};
      return;
    }
  }
  if (!games.empty()) options_.rules = games.front();
  thinkers_ = make_thinkers(loop, options_, observer);
}

void NetworkBot::connect(const Address& address) {
  if (client_ || done_) return;
  options_.client.address = address;
  client_.emplace(loop_, static_cast<SessionObserver&>(*this), options_.client);
}

void NetworkBot::on_ready() {
  if (ready_) return find_games();
  if (done_ || notice_ || thinkers_->starting() > 0) return;
  ready_ = true;
  if (options_.connect_at_once) connect(options_.client.address);
  owner_.on_ready();
}

void NetworkBot::on_cannot_start(const std::string& report) {
  if (!is_awaited() && options_.if_unable == BotOptions::IfUnable::leave) {
    const Refusal failure{v1::ERROR_CODE_UNSPECIFIED, report};
    if (code().empty()) return leave(failure);
    if (notice_ || leaving_) return;
    notice_.emplace(loop_, options_.client, options_.version, [this, failure](bool told) {
      in_ladder_ = in_ladder_ || told;
      leave(failure);
    });
    return;
  }
  owner_.on_cannot_start(report);
  on_ready();
}

// A refusal needs no answer: it means that the game has moved on, which we hear of anyway.
void NetworkBot::on_move(const GameId& id, Revision revision, const Act& act) {
  session().request(requests::move(id, revision, act));
}

void NetworkBot::on_resign(const GameId& id) { session().request(requests::resign(id)); }

void NetworkBot::on_forfeit(const Forfeit& forfeit, bool over) {
  if (done_) return;
  if (!over) session().request(requests::forfeit(forfeit.game, forfeit.reason));
  forfeited_[forfeit.game] = forfeit.cause;
  owner_.on_forfeit(forfeit);
}

void NetworkBot::on_online(const v1::Welcome& welcome, bool again) {
  signed_in_ = true;
  live_.insert(welcome.live_game_ids().begin(), welcome.live_game_ids().end());
  owner_.on_notice(again ? "reconnected"
                         : fmt::format("connected to {} as {}", options_.client.address.server(),
                                       welcome.name()));
  if (!again && options_.client.takes)
    owner_.on_notice(fmt::format("waiting for challenges ({})", options_.client.takes->describe()));
  // A game in play is one that this code began, before the bot was restarted.
  if (!again) code_due_ = !code().empty() && live_.empty();
  owner_.on_signed_in();
  find_games();
}

void NetworkBot::on_interrupted(const std::string& cause) {
  accepting_.clear();
  if (leaving_ && live_.empty()) return finish(failure_);
  owner_.on_notice(fmt::format("connection lost ({}); reconnecting", cause));
}

void NetworkBot::on_announcement(const std::string& text) {
  owner_.on_notice("from the server: " + text);
}

void NetworkBot::on_failed(const Refusal& cause) { finish(cause); }

void NetworkBot::leave(const std::optional<Refusal>& failure) {
  if (std::exchange(leaving_, true)) return;
  failure_ = failure;
  if (live_.empty() && (!client_ || !session().online())) return finish(failure_);
  // A game may start until the server has answered, and would be lost if we had gone.
  for (const SeekId id : session().seeks()) {
    ++reserved_;
    session().cancel(id, [this](const Session::Reply& /*reply*/) {
      --reserved_;
      find_games();
    });
  }
  find_games();
}

void NetworkBot::finish(const std::optional<Refusal>& failure) {
  if (std::exchange(done_, true)) return;
  if (client_) session().stop();
  owner_.on_done(failure);
}

bool NetworkBot::accept_rules(const Ruleset& rules) {
  if (!options_.engine) return true;
  const auto can = check_can_play(*options_.engine, rules);
  if (can) return true;
  const Refusal unable{v1::ERROR_CODE_BAD_RULESET, can.error()};
  live_.empty() ? finish(unable) : leave(unable);
  return false;
}

int NetworkBot::room() {
  if (leaving_ || paused_ || notice_) return 0;
  const int taken =
      static_cast<int>(live_.size() + session().seeks().size() + accepting_.size()) + reserved_;
  const int left = options_.games ? *options_.games - finished_ : options_.parallel;
  return std::min(options_.parallel - thinkers_->starting(), left) - taken;
}

void NetworkBot::find_games() {
  if (!signed_in_ || done_) return;
  if (live_.empty()) {
    if (leaving_) return reserved_ == 0 && accepting_.empty() ? finish(failure_) : void();
    if (options_.games && finished_ >= *options_.games) return finish(std::nullopt);
  }
  // An invitation takes one Accept, and a tournament one for each game.
  while ((code_due_ || !tournament_.empty()) && room() > 0) {
    code_due_ = false;
    v1::ClientMessage accept = requests::accept_code(code());
    accept.mutable_accept()->set_version(options_.version);
    session().seek(std::move(accept));
  }
  while (options_.seek && room() > 0) {
    session().seek(requests::seek(*options_.seek, options_.opponent));
  }
}

void NetworkBot::on_seek_opened(const v1::Listing& listing) {
  said_to_wait_ = false;
  const auto settings = wire::read(listing.settings());
  if (settings && !accept_rules(settings->rules)) return;
  if (!listing.tournament_id().empty()) tournament_ = listing.tournament_id();
  in_ladder_ = listing.ladder();
  if (settings) thinkers_->expect(settings->rules);
  if (settings && !std::exchange(said_waiting_, true)) {
    const std::string whom = !tournament_.empty()         ? "a game of tournament " + tournament_
                             : listing.opponent().empty() ? "an opponent"
                                                          : listing.opponent();
    owner_.on_notice(fmt::format("waiting for {} ({})", whom, settings->describe()));
  }
  if (!tournament_.empty()) find_games();
  if (options_.seek && options_.opponent.empty())
    lonely_.no_later_than(EventLoop::now() + options_.lonely_after);
}

// Seeks meet only if they are equal, which the owner of a bot that waits may not know.
void NetworkBot::look_at_other_seeks() {
  if (done_ || session().seeks().empty()) return;
  if (!live_.empty()) return lonely_.set(EventLoop::now() + options_.lonely_after);
  session().request(requests::list_seeks(), [this](const Session::Reply& reply) {
    lonely_.set(EventLoop::now() + options_.lonely_after);
    if (!reply) return;
    constexpr std::size_t most_named = 5;
    std::set<std::string> wanted;
    for (const v1::Listing& seek : (*reply)->seek_list().seeks()) {
      const auto settings = wire::read(seek.settings());
      if (!settings || seek.owner().name() == session().name() || wanted.size() == most_named)
        continue;
      wanted.insert(fmt::format("--game {} --clock {}{}", settings->rules.name(),
                                settings->clock.name(), settings->rated ? "" : " --casual"));
    }
    const std::string text =
        wanted.empty() ? "nobody else is seeking a game here"
                       : fmt::format("nobody has come; others seek: {}", fmt::join(wanted, "; "));
    if (std::exchange(said_of_others_, text) != text) owner_.on_notice(text);
  });
}

void NetworkBot::on_seek_refused(SeekId /*id*/, const Refusal& refusal) {
  if (refusal.code == v1::ERROR_CODE_NO_SUCH_INVITATION && !tournament_.empty()) {
    return leave(std::nullopt);
  }
  const bool house_is_busy =
      refusal.code == v1::ERROR_CODE_HOUSE_BUSY && live_.empty() && session().seeks().empty();
  if (house_is_busy || refusal.code == v1::ERROR_CODE_DRAINING ||
      refusal.code == v1::ERROR_CODE_TOO_MUCH_STORED) {
    if (!std::exchange(said_to_wait_, true)) owner_.on_notice(refusal.reason + "; waiting");
    code_due_ = !code().empty();
    paused_ = true;
    return retry_.set(EventLoop::now() + pause_when_put_off);
  }
  const bool at_limit = refusal.code == v1::ERROR_CODE_TOO_MANY_GAMES ||
                        refusal.code == v1::ERROR_CODE_TOO_MANY_SEEKS ||
                        refusal.code == v1::ERROR_CODE_HOUSE_BUSY;
  const int held = static_cast<int>(live_.size() + session().seeks().size());
  if (!at_limit || held == 0) return finish(refusal);
  options_.parallel = held;
}

void NetworkBot::on_seek_closed(const v1::SeekClosed& closed) {
  if (closed.closure() != v1::CLOSURE_DECLINED) return find_games();
  finish(Refusal{v1::ERROR_CODE_NOT_ALLOWED,
                 fmt::format("{} declined the challenge{}{}", options_.opponent,
                             closed.reason().empty() ? "" : ": ", closed.reason())});
}

// A challenge that suits is paired with one of our seeks by the server, now or when we next seek.
void NetworkBot::on_challenged(const v1::Listing& listing) {
  const auto wanted = wire::read(listing.settings());
  if (!wanted || (options_.seek && wanted->pairs_with(*options_.seek))) return;
  const std::uint64_t id = listing.listing_id();
  if (const auto& takes = options_.client.takes) {
    if (const auto objection = takes->objection_to(*wanted)) return decline(id, *objection);
  } else if (!options_.games_a_challenger) {
    return options_.seek ? decline(id, "this bot plays " + options_.seek->describe()) : void();
  } else if (wanted->clock.slow()) {
    // It would hold one of the places for weeks.
    return decline(id, "the computer plays no slow games: choose a shorter clock, or none");
  }
  make_room_for([this, listing] {
    consider_challenge(listing);
    find_games();
  });
}

void NetworkBot::decline(std::uint64_t listing_id, const std::string& reason) {
  session().request(requests::decline(listing_id, reason));
}

void NetworkBot::consider_challenge(const v1::Listing& listing) {
  const std::string& challenger = listing.owner().name();
  const std::uint64_t listing_id = listing.listing_id();
  const auto with_challenger = std::ranges::count_if(live_, [&](const GameId& id) {
    const GameView* const view = session().game(id);
    return view != nullptr && view->you && view->name(other(*view->you)) == challenger;
  });
  if (std::cmp_greater_equal(with_challenger + accepting_.count(challenger),
                             options_.games_a_challenger.value_or(options_.parallel))) {
    return decline(listing_id, "finish one of your games against it first");
  }
  if (room() <= 0) return decline(listing_id, "this bot is busy: try again after its game");
  v1::ClientMessage accept = requests::accept_listing(listing_id);
  accept.mutable_accept()->set_seek_id(listing_id);
  accepting_.insert(challenger);
  // Not through `Session::seek`: after an outage the challenge is announced again.
  session().request(std::move(accept), [this, challenger, listing_id](const Session::Reply& reply) {
    accepting_.extract(challenger);
    if (!reply) decline(listing_id, reply.error().reason);
    find_games();
  });
}

void NetworkBot::on_tournament(const v1::TournamentSummary& summary) {
  if (summary.id() == tournament_ && is_over(summary)) live_.empty() ? finish(failure_) : leave();
}

void NetworkBot::abort(const GameId& id, Reason otherwise) {
  session().request(requests::abort(id), [=, this](const Session::Reply& reply) {
    if (!reply) session().request(requests::forfeit(id, otherwise));
  });
}

void NetworkBot::on_started(const GameView& view) {
  live_.insert(view.id);
  if (!accept_rules(view.settings.rules)) return abort(view.id, Reason::protocol);
  thinkers_->begin(view);
  if (code().empty() || !tournament_.empty()) return;
  tournament_ = view.tournament;
  // A bot that was restarted in a game has no listing to tell it.
  if (!tournament_.empty()) {
    session().request(requests::get_tournament(tournament_), [this](const Session::Reply& reply) {
      in_ladder_ = in_ladder_ || (reply && is_ladder((*reply)->tournament().summary().settings()));
      if (in_ladder_) owner_.on_notice("back in the ladder " + tournament_);
    });
  }
  if (tournament_.empty() && !options_.stay_for_rematches && view.settings.best_of == 0)
    options_.games = 1;
  find_games();
}

void NetworkBot::on_settled(const GameView& view) {
  if (view.you && !view.ending) {
    // One that cannot start must win no game, as it would if the other failed before its turn.
    const bool other_is_hopeless = owner_.is_hopeless(view.name(other(*view.you)));
    if (is_hopeless())
      return other_is_hopeless ? abort(view.id, Reason::crash) : thinkers_->think(view);
    if (other_is_hopeless) return;
  }
  if (view.your_turn()) return thinkers_->think(view);
  thinkers_->cancel(view.id);
}

void NetworkBot::count_forfeits(const GameView& ended) {
  const auto cause = forfeited_.extract(ended.id);
  forfeits_running_ = cause ? forfeits_running_ + 1 : 0;
  if (forfeits_running_ != options_.most_forfeits || is_awaited()) return;
  leave(Refusal{v1::ERROR_CODE_UNSPECIFIED,
                fmt::format("stopped after {} forfeits running. In the last, {}", forfeits_running_,
                            printable(cause.mapped()))});
}

void NetworkBot::on_ended(const GameView& view) {
  thinkers_->end(view);
  count_forfeits(view);
  live_.erase(view.id);
  // An invitation is for one game, and nothing can replace it if it is void.
  const bool replaceable = options_.seek || options_.client.takes || !tournament_.empty();
  if (view.ending->result != Result::voided || !replaceable) ++finished_;
  const bool series_over = view.settings.best_of > 0 && !view.series_plays_on();
  if (series_over && !options_.stay_for_rematches) options_.games = finished_;
  // So that we hear if the opponent never comes back to it.
  if (view.series_plays_on() && !leaving_ && !view.settings.clock.slow())
    session().request(requests::offer(view.id, v1::OFFER_KIND_REMATCH));
  find_games();
}

void NetworkBot::on_offer_closed(const GameView& view, const v1::Offer& offer,
                                 v1::Closure closure) {
  if (view.series_goes_on() && offered_by(offer) == view.you && closure != v1::CLOSURE_ACCEPTED &&
      !options_.stay_for_rematches) {
    leave(std::nullopt);
  }
}

void NetworkBot::on_offered(const GameView& view, const v1::Offer& offer) {
  if (offered_by(offer) == view.you) return;
  if (offer.kind() == v1::OFFER_KIND_REMATCH) return consider_rematch(view.id, offer);
  session().request(requests::answer(view.id, offer, offer.kind() == v1::OFFER_KIND_TAKEBACK));
}

void NetworkBot::consider_rematch(const GameId& id, const v1::Offer& offer) {
  make_room_for([this, id, offer] {
    const bool accept = room() > 0;
    reserved_ += accept ? 1 : 0;
    session().request(requests::answer(id, offer, accept), [=, this](const Session::Reply& reply) {
      reserved_ -= accept ? 1 : 0;
      // The server has no room for it, and the opponent must not be left waiting.
      if (accept && !reply) session().request(requests::answer(id, offer, false));
      find_games();
    });
  });
}

void NetworkBot::make_room_for(const std::function<void()>& answer) {
  if (room() > 0 || session().seeks().empty()) return answer();
  // The seek must be known to be gone before its place is given to another game.
  ++reserved_;
  session().cancel(session().seeks().front(), [this, answer](const Session::Reply&) {
    --reserved_;
    answer();
  });
}

}  // namespace inarow::bot
