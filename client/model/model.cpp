#include "client/model/model.hpp"

#include <fmt/format.h>

#include "client/home/level_record.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

Model::Model(EventLoop& loop, Plan plan, View& view)
    : loop_(loop), plan_(std::move(plan)), view_(view), client_(loop, *this, plan_.client) {}

Model::Phase Model::phase() const {
  if (!failure_.empty()) return Phase::failed;
  const GameView* const view = game();
  if (view != nullptr && !view->ending) return view->you ? Phase::playing : Phase::watching;
  if (!client_.session().seeks().empty()) return Phase::waiting;
  if (!goal_met_) return Phase::arriving;
  return view != nullptr ? Phase::over : Phase::lobby;
}

bool Model::your_turn() const {
  const GameView* const view = game();
  return view != nullptr && (view->your_turn() || (shared_keyboard() && view->in_play()));
}

std::string Model::turn_text() const {
  const GameView& view = *game();
  const bool yours = your_turn() && !shared_keyboard();
  const std::string& name = view.name(view.game.actor());
  if (!view.game.choices().empty()) return yours ? "Your choice" : name + " to choose";
  return fmt::format("{} ({})", yours ? "Your move" : name + " to move",
                     mark_of(view.game.to_move()));
}

bool Model::is_slow(const GameView& view) const {
  return view.settings.clock.slow() && view.tournament.empty() && plan_.is_remote();
}

bool Model::in_background(const GameView& view) const {
  return view.you && is_slow(view) && view.id != current_ && view.id != asked_to_watch_;
}

const GameView* Model::game_to_go_on_to() const {
  const GameView* const now = game();
  const GameView* of_series = nullptr;
  for (const GameView* const view : own_games()) {
    if (view == now) continue;
    if (view->your_turn()) return view;
    if (now != nullptr && !now->code.empty() && view->code == now->code) of_series = view;
  }
  return of_series;
}

std::string Model::ways_to_watch() const {
  const Address where =
      (plan_.public_addresses.empty() ? plan_.client.address : plan_.public_addresses[0])
          .without_code();
  const std::string page = link_for(where, client_.session().page());
  const std::string command = command_for("watch", where) + " " + current_;
  return page.empty() ? command : fmt::format("{}games/{} or {}", page, current_, command);
}

bool Model::offer_to_answer() const {
  const GameView* const view = game();
  return view != nullptr && view->offer && offered_by(*view->offer) != view->you;
}

void Model::on_online(const v1::Welcome& welcome, bool again) {
  challenges_.clear();
  if (again) view_.on_notice("Reconnected.");
  if (std::exchange(follows_lobby_, false)) follow_lobby();
  if (!arrived_) welcome_ = welcome;
  if (!arrived_ && welcome.live_game_ids().empty()) pursue_goal(welcome);
  changed();
}

void Model::on_announcement(const std::string& text) {
  view_.on_notice("From the server: " + text);
}

void Model::on_passed_over(const std::string& text) { view_.on_notice(text + "."); }

void Model::on_interrupted(const std::string& cause) {
  // After a game, this is most often the friend who hosted it going home.
  view_.on_notice(phase() == Phase::over
                      ? "The server has gone. The game was over, so nothing is lost."
                      : fmt::format("Connection lost ({}). Reconnecting...", cause));
  changed();
}

void Model::on_failed(const Refusal& cause) {
  failure_ = cause.reason.empty() ? "the server refused, and gave no reason" : cause.reason;
  session().stop();
  changed();
}

void Model::give_up(const Refusal& refusal) {
  if (!goal_met_) return on_failed(refusal);
  view_.on_refused(refusal);
  changed();
}

void Model::on_started(const GameView& view) {
  history_.on_started(view);
  if (in_background(view)) return;
  goal_met_ = true;
  if (view.you && view.id != asked_to_watch_) {
    if (!arrived_) view_.on_notice("Resuming your unfinished game.");
    expects_game_ = false;
    note_tournament(view.tournament);
    stop_waiting();
    if (std::exchange(follows_lobby_, false)) session().request(requests::unfollow_lobby());
  }
  if (tied()) return;
  leave_game();
  current_ = view.id;
}

void Model::on_ended(const GameView& view) {
  history_.on_ended(view);
  if (in_background(view))
    view_.on_notice(fmt::format("{}: {}", meeting_text(view), ending_text(past_game(view))));
  if (coached()) suggest_level(view);
  known_.erase(view.id);
  if (view.id != current_) return;
  offer_in_mind_.reset();
  // There is another only if another client began it.
  for (const GameView* const next : own_games()) {
    if (!is_slow(*next)) current_ = next->id;
  }
}

void Model::suggest_level(const GameView& view) {
  const Result result = view.ending->result;
  // A game from given moves may have been won before it began.
  if (!view.you || result == Result::voided || view.set_plies > 0) return;
  const Ruleset& rules = view.game.rules();
  const search::Level played = *plan_.companion->level;
  remember_result(rules, {played, result == Result::draw         ? 0.5
                                  : result == win_for(*view.you) ? 1
                                                                 : 0});
  const auto level = suggested_level(rules);
  if (!plan_.attended || !level || rating_of(*level, rules) == rating_of(played, rules)) return;
  view_.on_notice(fmt::format("Level {} should be a close match for you ({}).", to_string(*level),
                              level_text(*level, rules)));
}

void Model::on_settled(const GameView& view) {
  if (view.id == asked_to_watch_) asked_to_watch_.clear();
  if (in_background(view) && !view.ending) on_slow_game_settled(view);
  const auto has_come = [this](const GameId& id) { return session().game(id) != nullptr; };
  if (!arrived_ && welcome_ && std::ranges::all_of(welcome_->live_game_ids(), has_come))
    pursue_goal(*welcome_);
  changed();
}

void Model::on_slow_game_settled(const GameView& view) {
  const bool is_new = known_.insert(view.id).second;
  if (!arrived_) return;
  // The next game of a slow series starts by itself, and must not hide how the last one ended.
  const GameView* const last = phase() == Phase::over && game()->you ? game() : nullptr;
  const bool is_rematch = last != nullptr && (!last->series_goes_on() || !plan_.attended) &&
                          last->name(other(*last->you)) == view.name(other(*view.you));
  const bool was_asked_for = expects_game_ && session().seeks().empty();
  if (is_new && (is_rematch || was_asked_for) && !tied()) {
    expects_game_ = false;
    open(view);
  } else if (is_new || view.has_just_become_your_turn()) {
    view_.on_notice(
        fmt::format("{}: {}.", is_new ? "A game has begun" : "Your turn", meeting_text(view)));
  }
}

void Model::open(const GameView& view) {
  leave_game();
  goal_met_ = true;
  current_ = view.id;
  if (offer_to_answer()) offer_in_mind_ = view.offer->kind();
  view_.on_opened(view);
}

void Model::on_presence(const GameView& /*view*/, Side /*side*/) { changed(); }

void Model::on_offered(const GameView& view, const v1::Offer& offer) {
  if (view.id == current_ && offer_to_answer() && !offer_in_mind_) offer_in_mind_ = offer.kind();
  // Two people at one keyboard have agreed before either of them types.
  if (shared_keyboard()) {
    act(session_for(other(offered_by(offer))), requests::answer(view.id, offer, true));
  }
  changed();
}

void Model::on_offer_closed(const GameView& /*view*/, const v1::Offer& /*offer*/,
                            v1::Closure /*closure*/) {
  changed();
}

}  // namespace inarow::client
