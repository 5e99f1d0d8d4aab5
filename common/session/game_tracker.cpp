#include "common/session/game_tracker.hpp"

#include <algorithm>

namespace inarow {
namespace {

/// More than a follower of eight of the largest tournaments can be shown.
constexpr std::size_t most_games = 1U << 17U;
constexpr std::size_t finished_games_kept = 256;
/// More than a snapshot holds, so that none is told twice.
constexpr std::size_t remarks_kept = 256;

/// Gives the players the colours that the view's game says. Returns whether that changed them.
bool follow_colours(GameView& view) {
  if (std::exchange(view.opener, view.game.opener()) == view.game.opener()) return false;
  view.players.exchange();
  view.series.wins.exchange();
  if (view.you) view.you = other(*view.you);
  if (view.offer) view.offer->set_by(wire::write(other(offered_by(*view.offer))));
  for (v1::Game::Remark& remark : view.chat)
    remark.set_by(remark.by() == v1::SIDE_A ? v1::SIDE_B : v1::SIDE_A);
  const v1::Timing before = view.timing;
  view.timing.set_a_ms(before.b_ms());
  view.timing.set_b_ms(before.a_ms());
  view.timing.clear_a_grace_ms();
  view.timing.clear_b_grace_ms();
  if (before.has_b_grace_ms()) view.timing.set_a_grace_ms(before.b_grace_ms());
  if (before.has_a_grace_ms()) view.timing.set_b_grace_ms(before.a_grace_ms());
  return true;
}

}  // namespace

const GameView* GameTracker::find(const GameId& id) const {
  const auto found = views_.find(id);
  return found == views_.end() ? nullptr : &found->second;
}

std::vector<GameId> GameTracker::unfinished() const {
  std::vector<GameId> ids;
  for (const auto& [id, view] : views_) {
    if (!view.ending) ids.push_back(id);
  }
  return ids;
}

std::vector<const GameView*> GameTracker::rematches() const {
  std::vector<const GameView*> found;
  for (const GameId& id : finished_) {
    const GameView* const view = find(id);
    if (view != nullptr && view->ending && view->you && view->offer)
      found.insert(found.begin(), view);
  }
  return found;
}

Parsed<void> GameTracker::apply_silently(const v1::ServerMessage& message, Instant now) {
  std::vector<GameObserver*> observers = std::exchange(observers_, {});
  Parsed<void> applied = apply(message, now);
  observers_ = std::move(observers);
  return applied;
}

Parsed<void> GameTracker::apply(const v1::ServerMessage& message, Instant now) {
  const auto route = [&](const auto& event) -> Parsed<void> {
    // Events can still be on their way for a game that we have stopped watching.
    const auto found = views_.find(event.game_id());
    return found == views_.end() ? Parsed<void>() : on(found->second, event, now);
  };
  switch (message.body_case()) {
    case v1::ServerMessage::kGame: return on(message.game(), now);
    case v1::ServerMessage::kMoved: return route(message.moved());
    case v1::ServerMessage::kChose: return route(message.chose());
    case v1::ServerMessage::kTakenBack: return route(message.taken_back());
    case v1::ServerMessage::kEnded: return route(message.ended());
    case v1::ServerMessage::kTimingChanged: return route(message.timing_changed());
    case v1::ServerMessage::kOffered: return route(message.offered());
    case v1::ServerMessage::kOfferClosed: return route(message.offer_closed());
    case v1::ServerMessage::kSaid: return route(message.said());
    default: return {};
  }
}

Parsed<void> GameTracker::on(const v1::Game& snapshot, Instant now) {
  const auto game = wire::replay(snapshot);
  if (!game) return tl::unexpected(game.error());
  const auto settings = wire::read(snapshot.settings());
  if (!settings) return tl::unexpected(settings.error().reason);
  if (views_.size() >= most_games) return failure("there are too many games at once");

  const auto [place, is_new] = views_.try_emplace(snapshot.id());
  GameView& view = place->second;
  if (view.ending) {
    if (!snapshot.has_ending()) return {};
    view.actions = snapshot.actions();
    set_chat_and_offer(view, snapshot);
    return {};
  }
  if (is_new) {
    view.id = snapshot.id();
    view.settings = *settings;
    view.players = {snapshot.a().player(), snapshot.b().player()};
    view.opener = game->opener();
    view.set_plies = wire::set_plies(snapshot);
    view.is_private = snapshot.is_private();
    view.tournament = snapshot.tournament().id();
    view.round = snapshot.tournament().round();
    view.slot = static_cast<int>(snapshot.tournament().number());
    view.opponent_group = snapshot.opponent_group();
    view.you = wire::read(snapshot.your_side());
    view.started_unix_ms = snapshot.started_unix_ms();
    view.series = wire::read(snapshot.series());
    view.code = snapshot.series().code();
    view.game = Game(settings->rules);
    notify(&GameObserver::on_started, view);
  }
  const Revision revision{snapshot.revision()};
  if (view.settings.rules != settings->rules || revision < view.revision) {
    return failure("a game has gone back to an earlier state");
  }
  const bool changed = is_new || revision != view.revision || snapshot.has_ending();
  view.revision = revision;
  view.actions = snapshot.actions();
  catch_up(view, *game);
  view.times.clear();
  for (const v1::PlayedMove& move : snapshot.moves()) view.times.emplace_back(move.time_ms());
  set_timing(view, snapshot.timing(), now);
  if (snapshot.has_ending()) finish(view, snapshot.ending());
  if (changed) notify(&GameObserver::on_settled, view);
  set_chat_and_offer(view, snapshot);
  return {};
}

void GameTracker::catch_up(GameView& view, const Game& game) {
  follow_colours(view);
  const std::vector<Deed> deeds = game.history();
  const std::vector<Deed> seen = view.game.history();
  auto deed = std::ranges::mismatch(seen, deeds, {}, &Deed::act, &Deed::act).in2;
  if (const auto shared = deed - deeds.begin(); shared < view.game.acts()) {
    while (view.game.acts() > shared) view.game.undo_act();
    tell_takeback(view, follow_colours(view));
  }
  for (; deed != deeds.end(); ++deed) {
    // Stones that were set may have passed over a choice of the opening.
    const Cell* const cell = std::get_if<Cell>(&deed->act);
    if (!(cell != nullptr ? view.game.set_stone(*cell) : view.game.act(deed->act))) break;
    tell_act(view, deed->act, follow_colours(view));
  }
}

void GameTracker::tell_act(const GameView& view, const Act& act, bool exchanged) {
  const auto* const choice = std::get_if<OpeningChoice>(&act);
  choice ? notify(&GameObserver::on_chose, view, *choice) : notify(&GameObserver::on_moved, view);
  if (exchanged) notify(&GameObserver::on_exchanged, view);
}

void GameTracker::tell_takeback(const GameView& view, bool exchanged) {
  notify(&GameObserver::on_taken_back, view);
  if (exchanged) notify(&GameObserver::on_exchanged, view);
}

Parsed<void> GameTracker::on(GameView& view, const v1::Moved& moved, Instant now) {
  view.times.emplace_back(moved.move().time_ms());
  return advance(view, moved.revision(), wire::read(moved.move().cell()), moved.timing(), now);
}

Parsed<void> GameTracker::on(GameView& view, const v1::Chose& chose, Instant now) {
  const auto choice = wire::read(chose.choice(), chose.count(), chose.offer());
  return advance(view, chose.revision(), choice, chose.timing(), now);
}

Parsed<void> GameTracker::advance(GameView& view, std::uint32_t revision,
                                  const std::optional<Act>& act, const v1::Timing& timing,
                                  Instant now) {
  if (view.ending || Revision{revision} != next(view.revision) || !act || !view.game.act(*act)) {
    return failure("a move is illegal or out of order");
  }
  view.revision = next(view.revision);
  const bool exchanged = follow_colours(view);
  set_timing(view, timing, now);
  tell_act(view, *act, exchanged);
  if (!view.game.over()) notify(&GameObserver::on_settled, view);
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::TakenBack& taken_back, Instant now) {
  const std::int64_t acts = std::int64_t{taken_back.ply()} + taken_back.chosen();
  if (!view.in_play() || Revision{taken_back.revision()} != next(view.revision) ||
      acts >= view.game.acts()) {
    return failure("a takeback is impossible or out of order");
  }
  view.revision = next(view.revision);
  while (view.game.acts() > acts) view.game.undo_act();
  view.times.resize(view.game.plies());
  const bool exchanged = follow_colours(view);
  set_timing(view, taken_back.timing(), now);
  tell_takeback(view, exchanged);
  notify(&GameObserver::on_settled, view);
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::Ended& ended, Instant now) {
  const auto ending = wire::read(ended.ending());
  if (view.ending || !ending || !wire::fits(*ending, view.game)) {
    return failure("a game's result does not match its moves");
  }
  view.actions = ended.actions();
  view.timing = ended.timing();
  view.timing_at = now;
  finish(view, ended.ending());
  notify(&GameObserver::on_settled, view);
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::TimingChanged& changed, Instant now) {
  set_timing(view, changed.timing(), now);
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::Offered& offered, Instant /*now*/) {
  // An open offer comes again after each welcome.
  const bool is_new = !view.offer || view.offer->id() != offered.offer().id();
  view.offer = offered.offer();
  view.actions = offered.actions();
  if (is_new) notify(&GameObserver::on_offered, view, offered.offer());
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::OfferClosed& closed, Instant /*now*/) {
  view.actions = closed.actions();
  close_offer(view, closed.closure());
  return {};
}

Parsed<void> GameTracker::on(GameView& view, const v1::Said& said, Instant /*now*/) {
  v1::Game::Remark remark;
  remark.set_id(said.id());
  remark.set_by(said.by());
  remark.set_text(said.text());
  if (add_remark(view, remark) && said.unheard() && wire::read(said.by()) == view.you)
    notify(&GameObserver::on_unheard, view);
  return {};
}

bool GameTracker::add_remark(GameView& view, const v1::Game::Remark& remark) {
  const auto is_same = [&remark](const v1::Game::Remark& known) {
    return remark.id() != 0 && known.id() == remark.id() && known.by() == remark.by();
  };
  const auto side = wire::read(remark.by());
  if (!side || std::ranges::any_of(view.chat, is_same)) return false;
  if (view.chat.size() == remarks_kept) view.chat.erase(view.chat.begin());
  view.chat.push_back(remark);
  notify(&GameObserver::on_said, view, *side, remark.text());
  return true;
}

void GameTracker::set_timing(GameView& view, const v1::Timing& timing, Instant now) {
  const BySide<bool> was_away{view.timing.has_a_grace_ms(), view.timing.has_b_grace_ms()};
  view.timing = timing;
  view.timing_at = now;
  for (const Side side : both_sides) {
    if (was_away[side] != view.grace(side, now).has_value())
      notify(&GameObserver::on_presence, view, side);
  }
}

void GameTracker::set_chat_and_offer(GameView& view, const v1::Game& snapshot) {
  for (const v1::Game::Remark& remark : snapshot.chat()) add_remark(view, remark);
  if (view.offer && snapshot.has_offer() && view.offer->id() == snapshot.offer().id()) return;
  close_offer(view, v1::CLOSURE_EXPIRED);
  if (!snapshot.has_offer()) return;
  view.offer = snapshot.offer();
  notify(&GameObserver::on_offered, view, snapshot.offer());
}

void GameTracker::close_offer(GameView& view, v1::Closure closure) {
  if (const auto offer = std::exchange(view.offer, std::nullopt)) {
    notify(&GameObserver::on_offer_closed, view, *offer, closure);
  }
}

void GameTracker::finish(GameView& view, const v1::Ending& ending) {
  view.ending = wire::read(ending);
  view.ratings = wire::read_ratings(ending);
  view.ended_unix_ms = ending.ended_unix_ms();
  view.offer.reset();
  std::erase(finished_, view.id);
  finished_.push_back(view.id);
  if (finished_.size() > finished_games_kept) {
    views_.erase(finished_.front());
    finished_.pop_front();
  }
  notify(&GameObserver::on_ended, view);
}

}  // namespace inarow
