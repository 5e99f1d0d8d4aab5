#include "client/model/words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/address/page_link.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {

std::string clock_text(Millis time) {
  const auto seconds = time.count() / 1000;
  if (seconds < 10) return fmt::format("0:{:02}.{}", seconds, time.count() % 1000 / 100);
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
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

PastGame past_game(const GameView& view) {
  return {view.game, view.names(), view.ending, view.set_plies};
}

std::string act_help(const Game& game) {
  std::string cell = move_help(game.rules());
  if (game.choices().empty()) return cell;
  return fmt::format("swap to take X, {}or {} to take O",
                     game.choices().size() > 1 ? "two to add stones, " : "", cell);
}

std::string forbidden_text(const Game& game) {
  std::string text;
  for (const auto& [cell, foul] : game.forbidden_cells()) {
    text += fmt::format("{}{} ({})", text.empty() ? "Forbidden to X, and marked #: " : ", ",
                        cell_name(cell, game.rules()), to_string(foul));
  }
  return text.empty() ? text : text + ".";
}

std::string command_for(std::string_view verb, const Address& address) {
  const std::string text = address.with_code();
  // To a shell, the brackets of an IPv6 address are a pattern; zsh refuses one that fits no file.
  const bool bracketed = text.find('[') != std::string::npos;
  return fmt::format("inarow {} {}", verb, bracketed ? "'" + text + "'" : text);
}

std::string link_for(const Address& invitation, std::string_view page) {
  const auto link = PageLink::to(invitation, page);
  return link ? link->text() : "";
}

std::string fate_text(const v1::Invitation& invitation) {
  if (invitation.has_tournament_id()) return "that tournament is over";
  switch (invitation.fate()) {
    case v1::Invitation::FATE_USED: return "that invitation has been used. Ask for a new one";
    case v1::Invitation::FATE_EXPIRED: return "that invitation has expired. Ask for a new one";
    case v1::Invitation::FATE_WITHDRAWN: return "that invitation was withdrawn. Ask for a new one";
    default: return {};
  }
}

std::string watch_command(const Plan& plan, const GameId& game) {
  const Address& where =
      plan.public_addresses.empty() ? plan.client.address : plan.public_addresses[0];
  return command_for("watch", where.without_code()) + " " + game;
}

void Narrator::on_started(const GameView& view) {
  const auto seat = [&](Side side) {
    const std::string who = view.settings.rated ? player_text(view.players[side]) : view.name(side);
    if (view.game.in_opening()) return who + (side == view.opener ? " opens" : " answers");
    return fmt::format("{} plays {}", who, mark_of(side));
  };
  say_(fmt::format("{}, {}: {} ({}).", seat(view.opener), seat(other(view.opener)),
                   view.settings.describe(), view.settings.rules.describe()));
}

void Narrator::on_moved(const GameView& view) {
  const Game& game = view.game;
  const int ply = game.plies();
  const Side mover = game.placer(ply - 1);
  const std::string cell = move_text(game.moves().back(), game.rules());
  const char mark = mark_of(side_after(ply - 1));
  if (ply <= view.set_plies) return say_(fmt::format("{}. {} is set at {}.", ply, mark, cell));
  const std::string who = is_you(view, mover) ? "You play" : view.name(mover) + " plays";
  if (ply <= game.neutral_plies())
    return say_(fmt::format("{}. {} {} at {}.", ply, who, mark, cell));
  say_(fmt::format("{}. {} {}.", ply, who, cell));
  tell_if_took_o(view);
}

void Narrator::tell_if_took_o(const GameView& view) const {
  const Game& game = view.game;
  const bool took_o = game.rules().has_opening() && game.plies() == game.neutral_plies() + 1 &&
                      std::ranges::count(game.chosen(), OpeningChoice::swap) == 0;
  if (took_o) tell_colours(view);
}

void Narrator::on_chose(const GameView& view, OpeningChoice choice) {
  const Side chooser = view.game.history().back().by;
  say_(chose_text(is_you(view, chooser) ? "" : view.name(chooser), choice) + ".");
  if (choice == OpeningChoice::swap) tell_colours(view);
}

void Narrator::tell_colours(const GameView& view) const {
  say_(fmt::format("The colours are settled: {} is X, {} is O.", view.name(Side::a),
                   view.name(Side::b)));
}

void Narrator::on_taken_back(const GameView& view) {
  say_(view.game.plies() == 0 ? "Taken back to the empty board."
                              : fmt::format("Taken back to move {}.", view.game.plies()));
}

void Narrator::on_ended(const GameView& view) {
  say_(ending_text(past_game(view)));
  if (!view.ratings) return;
  const auto change = [&](Side side) {
    const auto [before, after] = (*view.ratings)[side];
    return fmt::format("{} {:.0f} ({:+.0f})", view.name(side), after, after - before);
  };
  say_(fmt::format("Ratings: {}, {}.", change(Side::a), change(Side::b)));
}

void Narrator::on_presence(const GameView& view, Side side) {
  if (const auto grace = view.grace(side, view.timing_at)) {
    say_(fmt::format("{} is disconnected, and has {} seconds to come back.", view.name(side),
                     std::chrono::ceil<std::chrono::seconds>(*grace).count()));
  } else {
    say_(view.name(side) + " is back.");
  }
}

void Narrator::on_offered(const GameView& view, const v1::Offer& offer) {
  if (shared_keyboard_) return;
  const bool takeback = offer.kind() == v1::OFFER_KIND_TAKEBACK;
  if (is_you(view, offered_by(offer))) {
    say_(fmt::format("You {} a {}.", takeback ? "ask for" : "offer", offer_name(offer.kind())));
  } else {
    say_(fmt::format("{} {} a {}: accept or decline?", view.name(offered_by(offer)),
                     takeback ? "asks for" : "offers", offer_name(offer.kind())));
  }
}

void Narrator::on_offer_closed(const GameView& /*view*/, const v1::Offer& offer,
                               v1::Closure closure) {
  // What was accepted speaks for itself.
  if (closure == v1::CLOSURE_ACCEPTED) return;
  say_(closure == v1::CLOSURE_DECLINED
           ? fmt::format("The {} is declined.", offer_name(offer.kind()))
           : fmt::format("The offer of a {} has lapsed.", offer_name(offer.kind())));
}

void Narrator::on_said(const GameView& view, Side side, const std::string& text) {
  say_(fmt::format("<{}> {}", view.name(side), text));
}

}  // namespace inarow::client
