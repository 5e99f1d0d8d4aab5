#include "client/model/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "common/io/address/page_link.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

/// In an opening, several steps may follow one stone.
std::string stage_after_move(const Game& game) {
  switch (game.turn().step) {
    case Step::choose: return ", before the choice of colour";
    case Step::count: return ", before the number of offers was named";
    case Step::offer: return fmt::format(", before offer {}", game.offers().size() + 1);
    case Step::keep: return ", before an offer was kept";
    case Step::move:
    case Step::place: break;
  }
  return {};
}

/// Each thing that a rematch may change, in words.
std::vector<std::string> parts_of(const Settings& settings) {
  std::vector<std::string> start;
  start.reserve(settings.start.size());
  for (const Cell cell : settings.start) start.push_back(move_text(cell, settings.rules));
  return {settings.rules.name(), settings.clock.timed() ? settings.clock.name() : "no clock",
          settings.best_of > 0 ? fmt::format("a best of {}", settings.best_of) : "an open series",
          start.empty() ? "an empty board" : fmt::format("a start from {}", fmt::join(start, " "))};
}

}  // namespace

std::string clock_text(Millis time) {
  const auto seconds = time.count() / 1000;
  if (seconds < 10) return fmt::format("0:{:02}.{}", seconds, time.count() % 1000 / 100);
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  if (seconds >= 86'400) return fmt::format("{}d {}h", seconds / 86'400, seconds / 3600 % 24);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string player_text(const v1::Player& player) {
  if (!player.has_rating()) return player.name() + (player.bot() ? " (bot)" : "");
  return fmt::format("{} ({}{:.0f}{})", player.name(), player.bot() ? "bot, " : "", player.rating(),
                     player.provisional() ? "?" : "");
}

std::string settings_text(const v1::Settings& settings) {
  return wire::read(settings).map(&Settings::describe).value_or("unknown rules");
}

std::string meeting_text(const GameView& view) {
  return fmt::format("{}, against {}", view.settings.describe(), view.name(other(*view.you)));
}

std::string waiting_text(const v1::Listing& seek) {
  return fmt::format("Waiting for {}: {}",
                     seek.opponent().empty() ? "an opponent" : seek.opponent(),
                     settings_text(seek.settings()));
}

std::string challenge_text(const v1::Listing& challenge) {
  return player_text(challenge.owner()) + " challenges you to " +
         settings_text(challenge.settings());
}

std::string own_challenge_text(const v1::Listing& challenge) {
  return fmt::format("Your challenge to {} stays open: {}", challenge.opponent(),
                     settings_text(challenge.settings()));
}

std::optional<Settings> new_terms_of(const v1::Offer& offer) {
  if (!offer.has_new_terms() || has_unknown_rule(offer.new_terms().ruleset())) return std::nullopt;
  const auto terms = wire::read(offer.new_terms());
  return terms ? std::optional(*terms) : std::nullopt;
}

std::string offer_phrase(const GameView& view, const v1::Offer& offer) {
  std::string name(offer_name(offer.kind()));
  if (!offer.has_new_terms()) return name;
  const auto terms = new_terms_of(offer);
  if (!terms) return name + " with rules that this version does not know";
  const auto before = parts_of(view.settings);
  const auto after = parts_of(*terms);
  std::vector<std::string> changes;
  for (std::size_t part = 0; part < before.size(); ++part) {
    if (after[part] != before[part]) changes.push_back(after[part] + " instead of " + before[part]);
  }
  return changes.empty() ? name : fmt::format("{} with {}", name, fmt::join(changes, ", and "));
}

std::string offer_text(const GameView& view, const v1::Offer& offer) {
  return fmt::format("{} {} a {}", view.name(offered_by(offer)),
                     offer.kind() == v1::OFFER_KIND_TAKEBACK ? "asks for" : "offers",
                     offer_phrase(view, offer));
}

std::string rematch_text(const GameView& view) {
  return offer_text(view, *view.offer) +
         (view.offer->has_new_terms() ? "" : " of " + view.settings.describe());
}

std::string score_text(const GameView& view) {
  const auto [wins, draws] = view.score();
  const Side leader = wins.a > wins.b ? Side::a : Side::b;
  const std::string score = fmt::format("{}-{}", wins[leader], wins[other(leader)]);
  return "Series: " +
         (wins.a == wins.b ? "level at " + score : score + " to " + view.name(leader)) +
         (draws > 0 ? fmt::format(", {} drawn", draws) : "");
}

std::string series_text(const GameView& view) {
  if (view.settings.best_of == 0 || !view.ending || view.series_goes_on()) return score_text(view);
  const BySide<int> wins = view.score().wins;
  if (wins.a == wins.b) return fmt::format("The series is drawn, {}-{}", wins.a, wins.b);
  const Side winner = wins.a > wins.b ? Side::a : Side::b;
  return fmt::format("{} wins the series {}-{}", view.name(winner), wins[winner],
                     wins[other(winner)]);
}

PastGame past_game(const GameView& view) {
  return {view.game, view.names(), view.ending, view.set_plies};
}

std::string forbidden_text(const Game& game) {
  std::string text;
  for (const auto& [cell, foul] : game.forbidden_cells()) {
    text += fmt::format("{}{} ({})", text.empty() ? "Forbidden to X, and marked #: " : ", ",
                        cell_name(cell, game.rules()), to_string(foul));
  }
  return text.empty() ? text : text + ".";
}

std::string for_shell(const Address& address) {
  const std::string text = address.with_code();
  // To a shell, the brackets of an IPv6 address are a pattern; zsh refuses one that fits no file.
  const bool bracketed = text.find('[') != std::string::npos;
  return bracketed ? "'" + text + "'" : text;
}

std::string command_for(std::string_view verb, const Address& address) {
  return fmt::format("inarow {} {}", verb, for_shell(address));
}

std::string link_for(const Address& invitation, std::string_view page) {
  const auto link = PageLink::to(invitation, page);
  return link ? link->text() : "";
}

std::string fate_text(const v1::Invitation& invitation) {
  if (invitation.has_tournament_id()) return "that tournament is over";
  switch (invitation.has_last_game() ? v1::Invitation::FATE_USED : invitation.fate()) {
    case v1::Invitation::FATE_USED: return "that invitation has been used. Ask for a new one";
    case v1::Invitation::FATE_EXPIRED: return "that invitation has expired. Ask for a new one";
    case v1::Invitation::FATE_WITHDRAWN: return "that invitation was withdrawn. Ask for a new one";
    default: return {};
  }
}

void Narrator::on_started(const GameView& view) {
  const auto seat = [&](Side side) {
    const std::string who = view.settings.rated ? player_text(view.players[side]) : view.name(side);
    if (!view.game.colours_are_settled())
      return who + (side == view.opener ? " opens" : " answers");
    return fmt::format("{} plays {}", who, mark_of(side));
  };
  say_(view, fmt::format("{}, {}: {} ({}).", seat(view.opener), seat(other(view.opener)),
                         view.settings.describe(), view.settings.rules.describe()));
  tell_colour_names(view);
}

void Narrator::tell_colour_names(const GameView& view) const {
  if (view.settings.rules.renju() && view.settings.rules.has_opening())
    say_(view, "X is Black, and O is White.");
}

void Narrator::on_moved(const GameView& view) {
  const Game& game = view.game;
  const int ply = game.plies();
  const Deed deed = game.history().back();
  const std::string cell = move_text(game.moves().back(), game.rules());
  const char mark = mark_of(side_after(ply - 1));
  if (ply <= view.set_plies)
    return say_(view, fmt::format("{}. {} is set at {}.", ply, mark, cell));
  const std::string_view verb = deed.step == Step::keep ? "keep" : "play";
  const std::string who = is_you(view, deed.by) ? fmt::format("You {}", verb)
                                                : fmt::format("{} {}s", view.name(deed.by), verb);
  const bool names_colour = deed.step == Step::place || deed.step == Step::keep;
  const std::string stone = names_colour ? fmt::format("{} at {}", mark, cell) : cell;
  say_(view, fmt::format("{}. {} {}.", ply, who, stone));
  tell_if_colours_settled(view);
}

void Narrator::on_chose(const GameView& view, OpeningChoice choice) {
  const Side chooser = view.game.history().back().by;
  say_(view, chose_text(is_you(view, chooser) ? "" : view.name(chooser), choice, view.game.plies(),
                        view.game.rules()) +
                 ".");
  tell_if_colours_settled(view);
}

void Narrator::tell_if_colours_settled(const GameView& view) const {
  if (view.game.over() || !view.game.colours_are_settled()) return;
  Game before = view.game;
  before.undo_act();
  if (before.colours_are_settled()) return;
  say_(view, fmt::format("The colours are settled: {} is X, {} is O.", view.name(Side::a),
                         view.name(Side::b)));
}

void Narrator::on_taken_back(const GameView& view) {
  say_(view, view.game.plies() == 0 ? "Taken back to the empty board."
                                    : fmt::format("Taken back to move {}{}.", view.game.plies(),
                                                  stage_after_move(view.game)));
}

void Narrator::tell_who_was_late(const GameView& view) const {
  if (view.ending->result != Result::voided || view.ending->cause != EndCause::no_move) return;
  const Side late = view.game.actor();
  say_(view, (is_you(view, late) ? "You" : view.name(late)) + " made no first move in time.");
}

void Narrator::on_ended(const GameView& view) {
  tell_who_was_late(view);
  say_(view, ending_text(past_game(view)));
  if (!view.ratings) return;
  const auto change = [&](Side side) {
    const auto [before, after] = (*view.ratings)[side];
    return fmt::format("{} {:.0f} ({:+.0f})", view.name(side), after, after - before);
  };
  say_(view, fmt::format("Ratings: {}, {}.", change(Side::a), change(Side::b)));
}

void Narrator::on_presence(const GameView& view, Side side) {
  // The other seat of a game on this machine is empty only for a moment, as the game is resumed.
  if (is_local_) return;
  if (const auto grace = view.grace(side, view.timing_at)) {
    say_(view, fmt::format("{} is disconnected, and has {} seconds to come back.", view.name(side),
                           std::chrono::ceil<std::chrono::seconds>(*grace).count()));
  } else {
    say_(view, view.name(side) + " is back.");
  }
}

void Narrator::on_offered(const GameView& view, const v1::Offer& offer) {
  if (shared_keyboard_) return;
  if (!is_you(view, offered_by(offer)))
    return say_(view, offer_text(view, offer) + accept_or_decline);
  say_(view,
       fmt::format("You {} a {}.", offer.kind() == v1::OFFER_KIND_TAKEBACK ? "ask for" : "offer",
                   offer_phrase(view, offer)));
}

void Narrator::on_offer_closed(const GameView& view, const v1::Offer& offer, v1::Closure closure) {
  // What was accepted speaks for itself.
  if (closure == v1::CLOSURE_ACCEPTED) return;
  say_(view, closure == v1::CLOSURE_DECLINED
                 ? fmt::format("The {} is declined.", offer_name(offer.kind()))
                 : fmt::format("The offer of a {} is no longer open.", offer_name(offer.kind())));
}

void Narrator::on_said(const GameView& view, Side side, const std::string& text) {
  say_(view, fmt::format("<{}> {}", view.name(side), text));
}

void Narrator::on_unheard(const GameView& view) {
  say_(view, view.name(other(*view.you)) + " is away, and will see that if they are back soon.");
}

void Narrator::tell_chat_and_offer(const GameView& view) {
  for (const v1::Game::Remark& remark : view.chat)
    on_said(view, *wire::read(remark.by()), remark.text());
  if (view.offer) on_offered(view, *view.offer);
}

}  // namespace inarow::client
