#include "client/model/local_history.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "client/home/kept_games.hpp"
#include "client/home/level_record.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"
#include "common/session/to_record.hpp"

namespace inarow::client {
namespace {

/// A slow game, or a loss by not being there, of the last month.
bool ended_unseen(const v1::Game& game) {
  const Ending ending = wire::read(game.ending()).value();
  const auto you = wire::read(game.your_side());
  const bool forfeited = you && ending.result == win_for(other(*you)) &&
                         (ending.reason == Reason::abandoned || ending.reason == Reason::timeout);
  return (forfeited || has_slow_clock(game.settings())) &&
         game.ending().ended_unix_ms() > unix_ms_now() - Millis{std::chrono::days{30}}.count();
}

}  // namespace

bool has_slow_clock(const v1::Settings& settings) {
  const auto read = wire::read(settings);
  return read && read->clock.slow();
}

void LocalHistory::on_arrived(const v1::Welcome& welcome) {
  if (!active_) return;
  arrived_ = true;
  remember_name();
  has_slow_invitation_ = !welcome.challenges().empty();
  for (const v1::Listing& open : welcome.invitations())
    has_slow_invitation_ |= has_slow_clock(open.settings());
  mark_games();
  constexpr int most_fetched = 100;
  const auto request = requests::history(server_.name(), {.size = most_fetched});
  server_.session().request(request, [this](const Session::Reply& reply) {
    if (reply) catch_up((*reply)->game_list());
  });
}

void LocalHistory::remember_name() const {
  const ClientOptions& client = server_.plan().client;
  const auto name = Name::parse(server_.name());
  if (!name || !client.token.empty()) return;
  const TokenStore store = tokens_for(client);
  try {
    // With a second name, a command that gives none must still mean the first.
    if (!client.number_if_taken && !store.usual_name() && store.count() == 1)
      store.set_usual_name(Name::parse(*client.name).value());
    // The account has been renamed on another device.
    if (store.find(*name).empty()) store.save(*name, server_.session().hello().token());
  } catch (const std::runtime_error& error) {
    server_.notice(fmt::format("Your name is not being remembered: {}.", error.what()));
  }
}

void LocalHistory::catch_up(const v1::GameList& history) {
  int to_tell = 3;
  for (const v1::Game& game : history.games()) {
    if (const auto rules = wire::read(game.settings().ruleset()); rules && !last_rules_)
      last_rules_ = *rules;
    if (!keep(game) || !ended_unseen(game) || to_tell-- <= 0) continue;
    const PastGame past = past_game(game).value();
    server_.notice(fmt::format("While you were away, a game of {} ended. {}",
                               past.game.rules().name(), ending_text(past)));
  }
}

bool LocalHistory::keep(const v1::Game& game) {
  const auto kept = keep_game(game);
  if (!kept && !std::exchange(has_complained_, true))
    server_.notice("Your games are not being kept: " + kept.error() + ".");
  return kept.value_or(false);
}

void LocalHistory::on_started(const GameView& view) {
  if (!active_ || !view.you) return;
  last_rules_ = view.settings.rules;
  if (arrived_) mark_games();
  unmark_code(view.code);
}

void LocalHistory::on_ended(const GameView& view) {
  if (server_.plan().against_computer()) suggest_level(view);
  if (!active_ || !view.you) return;
  keep(snapshot_of(view));
  mark_games();
  if (view.series_goes_on()) mark_code(view.code, "between games: " + meeting_text(view));
}

void LocalHistory::suggest_level(const GameView& view) const {
  const Result result = view.ending->result;
  // A game from given moves may have been won before it began.
  if (!view.you || result == Result::voided || view.set_plies > 0) return;
  const Ruleset& rules = view.game.rules();
  const search::Level played = *server_.plan().companion->level;
  const double score = result == Result::draw ? 0.5 : result == win_for(*view.you) ? 1 : 0;
  remember_result(rules, {played, score});
  const auto level = suggested_level(rules);
  if (server_.plan().attended && level && rating_of(*level, rules) != rating_of(played, rules)) {
    server_.notice(fmt::format("Level {} should be a close match for you ({}).", to_string(*level),
                               level_text(*level, rules)));
  }
}

void LocalHistory::on_slow_invitation() {
  has_slow_invitation_ = true;
  if (active_) mark_games();
}

Bookmark LocalHistory::bookmark(const std::string& code) const {
  const ClientOptions& client = server_.plan().client;
  Bookmark mark{client.address, client.number_if_taken ? std::nullopt : client.name};
  mark.address.code = code;
  return mark;
}

void LocalHistory::mark_games() const {
  const std::vector<const GameView*> games = server_.session().own_games();
  Bookmark mark = bookmark({});
  if (games.empty() && !has_slow_invitation_) return mark.erase();
  mark.what = games.empty()       ? "an invitation to a slow game"
              : games.size() == 1 ? meeting_text(*games.front())
                                  : fmt::format("{} games", games.size());
  mark.slow = has_slow_invitation_ || std::ranges::any_of(games, [](const GameView* view) {
                return view->settings.clock.slow();
              });
  mark.save();
}

void LocalHistory::mark_code(const std::string& code, const std::string& what) const {
  if (!active_ || code.empty()) return;
  Bookmark mark = bookmark(code);
  mark.what = what;
  mark.save();
}

void LocalHistory::unmark_code(const std::string& code) const {
  if (active_ && !code.empty()) bookmark(code).erase();
}

}  // namespace inarow::client
