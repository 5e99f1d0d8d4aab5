#include "client/model/current_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "client/home/kept_games.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"
#include "common/rules/opening_text.hpp"
#include "common/session/to_record.hpp"

namespace inarow::client {
namespace {

Situation situation_at(const GameView& view, const Plan& plan) {
  // Only the server knows what has become of the table since the end.
  const auto& sent = view.you == Side::b ? view.actions.b() : view.actions.a();
  const auto is_ruled_out = [&](v1::Action action) {
    return view.ending && std::ranges::count(sent, action) == 0;
  };
  return {.game = view.game,
          .set_plies = view.set_plies,
          .over = view.ending.has_value(),
          .rated = view.settings.rated,
          .in_tournament = !view.tournament.empty(),
          .against_computer =
              plan.against_computer() || view.players.a.house() || view.players.b.house(),
          .followed = is_ruled_out(v1::ACTION_OFFER_REMATCH),
          .offer = view.offer ? wire::read(*view.offer) : std::nullopt,
          .closed = is_ruled_out(v1::ACTION_CHAT)};
}

v1::ClientMessage message_for(GameAction action, const GameId& game) {
  switch (action) {
    case GameAction::resign: return requests::resign(game);
    case GameAction::abort: return requests::abort(game);
    case GameAction::offer_draw: return requests::offer(game, v1::OFFER_KIND_DRAW);
    case GameAction::ask_takeback: return requests::offer(game, v1::OFFER_KIND_TAKEBACK);
    case GameAction::offer_rematch: return requests::offer(game, v1::OFFER_KIND_REMATCH);
    default: throw std::logic_error("that action is no plain request");
  }
}

}  // namespace

bool CurrentGame::is_slow(const GameView& game) const {
  const Plan& plan = server_.plan();
  // A script that comes with a tournament's code is there for its game, begun or not.
  const bool is_sought =
      !game.tournament.empty() && !plan.attended && std::holds_alternative<goal::Accept>(plan.goal);
  return game.settings.clock.slow() && plan.is_remote() && !is_sought;
}

bool CurrentGame::in_background(const GameView& game) const {
  return game.you && is_slow(game) && game.id != id_ && !asked_to_watch(game);
}

bool CurrentGame::your_turn() const {
  if (view() == nullptr) return false;
  return server_.plan().shared_keyboard() ? view()->in_play() : view()->your_turn();
}

bool CurrentGame::offers(GameAction action) const {
  // After a game the server has most often gone for good, with the friend who hosted it.
  const bool unheard = !server_.online() && !playing() &&
                       (action == GameAction::chat || action == GameAction::offer_rematch);
  return view() != nullptr && !unheard &&
         available_actions(situation_at(*view(), server_.plan()), seat_for(action)).has(action);
}

bool CurrentGame::offers_other_terms() const {
  return over() && !view()->code.empty() && !server_.plan().companion && server_.online() &&
         (offers(GameAction::offer_rematch) || view()->offer);
}

std::optional<Side> CurrentGame::seat_for(GameAction action) const {
  if (!server_.plan().shared_keyboard()) return view()->you;
  // Two people at one keyboard talk aloud, and have agreed before either of them types.
  if (action == GameAction::chat || action == GameAction::answer_offer) return std::nullopt;
  const Game& game = view()->game;
  if (action == GameAction::resign || action == GameAction::abort) return game.actor();
  // A takeback is of the last move, whoever made it.
  return game.acts() == 0 ? Side::b : game.history().back().by;
}

bool CurrentGame::offer_to_answer() const {
  return view() != nullptr && view()->offer && offered_by(*view()->offer) != view()->you;
}

std::string CurrentGame::turn_text() const {
  const Turn turn = view()->game.turn();
  const bool yours = your_turn() && !server_.plan().shared_keyboard();
  const std::string& name = view()->name(turn.actor);
  switch (turn.step) {
    case Step::choose:
    case Step::count:
    case Step::keep: return yours ? "Your choice" : name + " to choose";
    case Step::offer:
      return fmt::format("{} ({} of {})", yours ? "Your offer" : name + " to offer",
                         view()->game.offers().size() + 1, turn.offer_count);
    case Step::move:
    case Step::place: break;
  }
  // Until the colours are settled, the stone's colour need not be the player's.
  const bool is_own = turn.step == Step::move && view()->game.colours_are_settled();
  return fmt::format("{} ({}{})", yours ? "Your move" : name + " to move",
                     is_own ? "" : "place an ", mark_of(turn.colour));
}

std::string CurrentGame::step_text() const {
  return opening_text(view()->game, view()->names(),
                      server_.plan().shared_keyboard() ? std::nullopt : view()->you);
}

std::string CurrentGame::ways_to_watch() const {
  const Address where = server_.plan().addresses_for_friends().front().without_code();
  const std::string page = link_for(where, server_.session().page());
  const std::string command = command_for("watch", where) + " " + id_;
  return page.empty() ? command : fmt::format("{}games/{} or {}", page, id_, command);
}

void CurrentGame::send(std::optional<Side> seat, v1::ClientMessage message) {
  const bool second = server_.plan().shared_keyboard() && seat != view()->you;
  const auto on_reply = [this, second, was_playing = playing()](const Session::Reply& reply) {
    // The second seat's reply can overtake the event on our own connection, which is the one shown.
    // The answer to any request of ours comes after that event, so we stay busy until then.
    if (second) server_.request(requests::list_players({.size = 1}));
    // A request that crossed with the end of the game needs no comment beyond the result.
    if (!reply && (!was_playing || reply.error().code != v1::ERROR_CODE_GAME_OVER))
      server_.give_up(reply.error());
  };
  server_.request(second ? second_seat_->session() : server_.session(), std::move(message),
                  on_reply);
}

void CurrentGame::move(const Act& act) {
  offer_in_mind_.reset();
  send(view()->game.actor(), requests::move(id_, view()->revision, act));
}

void CurrentGame::request(GameAction action) { send(seat_for(action), message_for(action, id_)); }
void CurrentGame::offer_rematch(const Ruleset& rules, const TimeControl& clock, int best_of) {
  const Settings& last = view()->settings;
  Settings terms{.rules = rules, .clock = clock, .best_of = best_of};
  if (rules == last.rules) terms.start = last.start;
  v1::ClientMessage message = requests::offer(id_, v1::OFFER_KIND_REMATCH);
  if (rules != last.rules || clock != last.clock || best_of != last.best_of)
    *message.mutable_make_offer()->mutable_new_terms() = wire::write(terms);
  send(view()->you, std::move(message));
}

void CurrentGame::say(const std::string& text) {
  // The game may have been left while the words were being typed.
  if (view() == nullptr) return;
  if (!server_.online()) server_.notice("Your message will be sent when the server is back.");
  send(view()->you, requests::say(id_, text));
}

std::optional<v1::Offer> CurrentGame::seen_offer() {
  v1::Offer offer = *view()->offer;
  const std::string phrase = offer_phrase(*view(), offer);
  if (std::exchange(offer_in_mind_, phrase).value_or(phrase) == phrase) return offer;
  server_.give_up(
      {v1::ERROR_CODE_NO_SUCH_OFFER,
       fmt::format("the offer has changed, and is now of a {}. Answer again if you mean it",
                   phrase)});
  return std::nullopt;
}

void CurrentGame::answer(const v1::Offer& offer, bool accept) {
  if (offer_to_answer() && view()->offer->id() == offer.id()) {
    offer_in_mind_.reset();
    return send(view()->you, answer_to(id_, offer, accept));
  }
  server_.give_up({v1::ERROR_CODE_NO_SUCH_OFFER,
                   fmt::format("the offer of a {} is no longer open", offer_name(offer.kind()))});
}

v1::ClientMessage CurrentGame::answer_to(const GameId& id, const v1::Offer& offer,
                                         bool accept) const {
  v1::ClientMessage message = requests::answer(id, offer, accept);
  message.mutable_answer_offer()->set_knows_terms(server_.presenter().shows_terms() &&
                                                  new_terms_of(offer).has_value());
  return message;
}

void CurrentGame::save() const {
  const auto file = save_record(snapshot_of(*view()));
  file ? server_.notice(fmt::format("Saved as {}.", *file))
       : server_.give_up({v1::ERROR_CODE_BAD_REQUEST, file.error()});
}

void CurrentGame::open(const GameView& game) {
  leave();
  server_.meet_goal();
  id_ = game.id;
  if (offer_to_answer()) offer_in_mind_ = offer_phrase(game, *game.offer);
  server_.presenter().on_opened(game);
}

void CurrentGame::watch(const GameId& id) {
  leave();
  if (const GameView* const known = server_.session().game(id)) {
    if (known->you && (!known->ending || (known->offer && server_.plan().attended)))
      return open(*known);
    // Forgotten first, so that a game that we have seen before is told again from its start.
    server_.session().unwatch(id);
  }
  asked_to_watch_ = id;
  server_.request(requests::watch(id), [this, id](const v1::ServerMessage& /*reply*/) {
    // It was being recalled for its offer, and so has come without its events.
    const GameView* const recalled = server_.session().game(id);
    if (recalled == nullptr || !asked_to_watch(*recalled)) return;
    asked_to_watch_.clear();
    if (!tied()) open(*recalled);
  });
}

void CurrentGame::leave() {
  if (tied()) return;
  if (watching()) server_.session().unwatch(id_);
  id_.clear();
  offer_in_mind_.reset();
  server_.changed();
}

void CurrentGame::seat_companion(const std::string& code) {
  if (server_.plan().companion) second_seat_.emplace(loop_, server_, code);
}

void CurrentGame::on_started(const GameView& game) {
  server_.meet_goal();
  if (tied()) return;
  leave();
  id_ = game.id;
}

void CurrentGame::on_settled(const GameView& game) {
  if (asked_to_watch(game)) asked_to_watch_.clear();
}

void CurrentGame::on_ended(const GameView& game) {
  if (game.id != id_) return;
  offer_in_mind_.reset();
  // There is another quick one only if another client began it.
  for (const GameView* const next : server_.session().own_games()) {
    if (!next->settings.clock.slow()) id_ = next->id;
  }
}

void CurrentGame::on_offered(const GameView& game, const v1::Offer& offer) {
  server_.changed();
  if (game.id != id_) return;
  if (offer_to_answer() && !offer_in_mind_) offer_in_mind_ = offer_phrase(game, offer);
  if (server_.plan().shared_keyboard())
    send(other(offered_by(offer)), requests::answer(id_, offer, true));
}

}  // namespace inarow::client
