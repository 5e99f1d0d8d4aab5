#include "client/model/visit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "common/protocol/requests.hpp"

namespace inarow::client {

Visit::Visit(EventLoop& loop, Plan plan, Presenter& presenter)
    : server(loop, std::move(plan), presenter, *this),
      game(loop, server),
      arrival(loop, server, history, game, matchmaking, tournament) {}

Phase Visit::phase() const {
  if (!server.failure().empty()) return Phase::failed;
  if (game.playing()) return Phase::playing;
  if (game.watching()) return Phase::watching;
  if (matchmaking.waiting()) return Phase::waiting;
  if (!server.goal_met()) return Phase::arriving;
  return game.over() ? Phase::over : Phase::lobby;
}

void Visit::find_game(v1::ClientMessage request) {
  if (!tournament.accepts() || tournament.state()->code != request.accept().code())
    tournament.leave();
  matchmaking.find_game(std::move(request));
}

void Visit::next_game() {
  if (!game.tied()) {
    if (tournament.accepts()) return find_game(requests::accept_code(tournament.state()->code));
    const bool is_wanted = tournament.state() && tournament.can_be(v1::ATTENDANCE_PRESENT);
    if (const GameView* const next = slow_games.next(); next != nullptr && !is_wanted)
      return game.open(*next);
    if (is_wanted || tournament.entry() != nullptr)
      return tournament.attend(v1::ATTENDANCE_PRESENT);
  }
  server.presenter().on_refused(
      {v1::ERROR_CODE_NOT_ALLOWED, "no other game waits for you, or is to come now"});
}

bool Visit::can_answer() const {
  return game.offers(GameAction::answer_offer) || matchmaking.challenge_to_answer() != nullptr ||
         rematches.to_answer() != nullptr;
}

void Visit::answer(bool accept, std::string_view kind) {
  const auto turn_down = [this](const std::string& reason) {
    server.presenter().on_refused({v1::ERROR_CODE_NO_SUCH_OFFER, reason});
  };
  const std::string_view here =
      game.offer_to_answer() ? offer_name(game.view()->offer->kind()) : "";
  const v1::Listing* const challenge = matchmaking.challenge_to_answer();
  const GameView* const table = rematches.to_answer();
  std::vector<std::string_view> open;
  if (!here.empty()) open.push_back(here);
  if (challenge != nullptr) open.emplace_back("challenge");
  if (table != nullptr && here != "rematch") open.emplace_back("rematch");
  if (kind.empty() && open.size() > 1 && plan().attended)
    return turn_down(fmt::format("add which you mean: {}", fmt::join(open, ", or ")));

  const std::string_view meant = kind.empty() && !open.empty() ? open.front() : kind;
  if (!here.empty() && meant == here) {
    // The kind alone does not say that the user has seen a rematch's terms.
    const bool is_blind = plan().attended && (kind.empty() || game.view()->offer->has_new_terms());
    const auto offer = is_blind ? game.seen_offer() : game.view()->offer;
    if (offer) game.answer(*offer, accept);
  } else if (meant == "challenge" && challenge != nullptr) {
    accept ? find_game(requests::accept_listing(challenge->listing_id()))
           : server.request(requests::decline(challenge->listing_id()));
  } else if (meant == "rematch" && table != nullptr) {
    rematches.answer(table->id, *table->offer, accept);
  } else if (!here.empty() && meant != "challenge") {
    turn_down(fmt::format("the offer is of a {}, not a {}", here, kind));
  } else {
    turn_down(game.tied() && (meant == "rematch" || meant == "challenge")
                  ? "finish your game first"
                  : "there is nothing to answer");
  }
}

void Visit::on_online(const v1::Welcome& welcome, bool again) {
  if (again) {
    server.notice("Reconnected.");
    rematches.on_reconnected();
  }
  matchmaking.on_online();
  lobby.on_online();
  tournament.on_online(welcome);
  arrival.on_online(welcome);
  server.changed();
}

void Visit::on_interrupted(const std::string& cause) {
  // After a game, this is most often the friend who hosted it going home.
  server.notice(phase() == Phase::over
                    ? "The server has gone. The game was over, so nothing is lost."
                    : fmt::format("Connection lost ({}). Reconnecting...", cause));
  server.changed();
}

void Visit::on_announcement(const std::string& text) { server.notice("From the server: " + text); }

void Visit::on_seek_opened(const v1::Listing& listing) {
  if (!matchmaking.on_seek_opened(listing)) return;
  tournament.on_entered(listing.tournament_id());
  if (listing.code().empty() && listing.tournament_id().empty()) lobby.on_own_seek();
}

void Visit::on_seek_refused(SeekId /*id*/, const Refusal& refusal) {
  matchmaking.on_seek_failed();
  const std::string& code = matchmaking.code();
  if (refusal.code == v1::ERROR_CODE_ENTRY_CLOSED) return tournament.on_entry_closed(code, refusal);
  const bool is_used = refusal.code == v1::ERROR_CODE_NO_SUCH_INVITATION && !code.empty();
  is_used ? arrival.follow_used_code(code, refusal) : server.give_up(refusal);
}

void Visit::on_seek_closed(const v1::SeekClosed& closed) {
  on_seek_refused(SeekId{closed.seek_id()}, matchmaking.refusal_for(closed));
}

void Visit::on_own_challenge_closed(const v1::Listing& challenge, v1::Closure closure) {
  server.notice(fmt::format("Your challenge to {} {}.", challenge.opponent(),
                            closure == v1::CLOSURE_DECLINED ? "was declined" : "has lapsed"));
  server.changed();
}

void Visit::on_started(const GameView& view) {
  history.on_started(view);
  if (game.in_background(view)) return;
  if (view.you && !game.asked_to_watch(view)) {
    if (!arrival.done()) server.notice("Resuming your unfinished game.");
    tournament.on_own_game(view);
    matchmaking.stop();
    lobby.unfollow();
  }
  game.on_started(view);
}

void Visit::on_settled(const GameView& view) {
  game.on_settled(view);
  slow_games.on_settled(view, arrival.done());
  arrival.on_game_settled();
  server.changed();
}

void Visit::on_ended(const GameView& view) {
  history.on_ended(view);
  slow_games.on_ended(view);
  game.on_ended(view);
  if (&view == game.view() && view.you && !game.is_slow(view)) rematches.on_game_ended();
}

void Visit::on_offered(const GameView& view, const v1::Offer& offer) {
  game.on_offered(view, offer);
  rematches.on_offered(view);
}

void Visit::on_offer_closed(const GameView&, const v1::Offer&, v1::Closure) { server.changed(); }

}  // namespace inarow::client
