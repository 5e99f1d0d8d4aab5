#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "client/model/words.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

void answer_what_waits(VisitContext& context, bool accept, bool ask_first) {
  Visit& visit = context.visit;
  const auto ask = [&](std::string_view what, Task on_yes) {
    context.screens.confirm(fmt::format("{} the {}?", accept ? "Accept" : "Decline", what),
                            std::move(on_yes));
  };
  const auto name_of = [](const v1::Offer& offer) {
    return offer.has_new_terms() ? "rematch on the new terms" : offer_name(offer.kind());
  };
  if (visit.game.offers(GameAction::answer_offer)) {
    if (const auto seen = visit.game.seen_offer())
      ask(name_of(*seen), [&visit, seen, accept] { visit.game.answer(*seen, accept); });
  } else if (visit.matchmaking.challenge_to_answer() != nullptr) {
    const auto answer = [&visit, accept] { visit.answer(accept, "challenge"); };
    ask_first ? ask("challenge", answer) : answer();
  } else if (const GameView* const table = visit.rematches.to_answer()) {
    ask(name_of(*table->offer), [&visit, id = table->id, offer = *table->offer, accept] {
      visit.rematches.answer(id, offer, accept);
    });
  }
}

}  // namespace

void VisitContext::note(std::string text) {
  const bool is_offer = text.ends_with(accept_or_decline);
  news.add(std::move(text), !is_offer);
  screens.redraw();
}

void VisitContext::leave() {
  const bool at_game = visit.game.view() != nullptr;
  if (visit.game.tied() || visit.phase() == Phase::arriving) return screens.close();
  // A wait, a tournament or more slow games are all reasons to stay on the server.
  const bool has_business = visit.server.online() && at_game &&
                            (visit.tournament.state() || visit.matchmaking.listing() != nullptr ||
                             visit.server.session().own_games().size() > 1);
  if (!came_from_lobby && !has_business) return screens.close();
  news.clear();
  screens.input_line().clear();
  if (at_game) return visit.game.leave();
  visit.tournament.state() ? visit.tournament.leave() : visit.matchmaking.stop();
}

std::string VisitContext::offer_in_words() const {
  if (visit.game.offers(GameAction::answer_offer))
    return offer_text(*visit.game.view(), *visit.game.view()->offer);
  if (const v1::Listing* const challenge = visit.matchmaking.challenge_to_answer())
    return challenge_text(*challenge);
  const GameView* const table = visit.rematches.to_answer();
  return table != nullptr ? rematch_text(*table) : "";
}

std::string VisitContext::question() const {
  if (!visit.can_answer()) return {};
  if (!visit.game.offers(GameAction::answer_offer)) return offer_in_words() + ". Accept? Y or N";
  const GameView& view = *visit.game.view();
  return fmt::format("Accept the {}? Y or N", offer_phrase(view, *view.offer));
}

Choices VisitContext::answer_choices(bool ask_first) {
  if (!visit.can_answer()) return {};
  return {{action::accept, [this, ask_first] { answer_what_waits(*this, true, ask_first); }},
          {action::decline, [this, ask_first] { answer_what_waits(*this, false, ask_first); }}};
}

Choices VisitContext::withdraw_choices() {
  if (!visit.game.over() || !visit.rematches.can_withdraw(visit.game.view()->id)) return {};
  const auto ask = [this, id = visit.game.view()->id] {
    screens.confirm("Withdraw your offer?", [this, id] { visit.rematches.withdraw(id); });
  };
  return {{action::withdraw, ask, "withdraw", action::withdraw.key_name, "Withdraw your offer"}};
}

Choices VisitContext::chat_choices() {
  if (!visit.game.offers(GameAction::chat)) return {};
  const auto say = [this](const std::string& text) {
    news.scroll_to_end();
    visit.game.say(text);
  };
  return {{action::chat, [this, say] { screens.read_line("Say:", max_chat_characters, say); }}};
}

void VisitContext::open_rematch_form() {
  const GameView& last = *visit.game.view();
  const Ruleset& rules = last.settings.rules;
  std::vector<Field> fields{game_field({rules.without_opening()}),
                            clock_field(last.settings.clock.name()),
                            opening_field([](const auto& /*values*/) { return true; })};
  if (const auto rule = rules.variant().opening()) fields.back().value = to_string(*rule);
  for (Field& field : fields) field.given = true;
  const auto offer = [this, id = last.id](const Settings& terms) {
    screens.close();
    const GameView* const view = visit.game.view();
    if (view != nullptr && view->id == id)
      visit.game.offer_rematch(terms.rules, terms.clock, view->settings.best_of);
  };
  screens.open(form_screen(screens, "rematch",
                           "Offer " + last.name(other(*last.you)) + " another game",
                           std::move(fields), [offer](const std::vector<std::string>& values) {
                             return parse_settings(values[0], values[2], values[1]).map(offer);
                           }));
}

}  // namespace inarow::client
