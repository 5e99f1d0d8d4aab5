#include "common/remote/json_events.hpp"

#include <cmath>

#include "common/cli/command_line.hpp"
#include "common/text/json.hpp"

namespace inarow {
namespace {

using Fields = nlohmann::ordered_json;

void print_object(const Fields& object) { cli::print_line(json_line(object)); }

void print_event(const char* name, const GameId& id, const Fields& fields) {
  Fields object{{"event", name}, {"id", id}};
  object.update(fields);
  print_object(object);
}

/// Adds who has which colour, under the rules that let this change.
Fields with_colours(const GameView& view, Fields fields) {
  if (!view.settings.rules.has_opening()) return fields;
  fields["a"] = view.name(Side::a);
  fields["b"] = view.name(Side::b);
  fields["opener"] = view.name(view.opener);
  return fields;
}

}  // namespace

void JsonEvents::print_invite(const std::string& address, const std::string& link) {
  if (link.empty()) return print_object({{"event", "invite"}, {"address", address}});
  print_object({{"event", "invite"}, {"address", address}, {"link", link}});
}

void JsonEvents::print_rejected(const GameId& id, const Refusal& refusal) {
  print_event("rejected", id, {{"code", code_name(refusal.code)}, {"message", refusal.reason}});
}

void JsonEvents::print_warning(const std::string& text) {
  print_object({{"event", "warning"}, {"text", text}});
}

void JsonEvents::print_score(const v1::Leaderboard::Entry& entry) {
  print_object({{"name", entry.player().name()},
                {"wins", entry.wins()},
                {"draws", entry.draws()},
                {"losses", entry.losses()},
                {"rating", std::round(entry.player().rating() * 100) / 100},
                {"provisional", entry.player().provisional()},
                {"bot", entry.player().bot()}});
}

void JsonEvents::on_started(const GameView& view) {
  print_event("start", view.id,
              with_colours(view, {{"game", view.settings.rules.name()},
                                  {"a", view.name(Side::a)},
                                  {"b", view.name(Side::b)},
                                  {"clock", view.settings.clock.name()},
                                  {"rated", view.settings.rated}}));
}

void JsonEvents::on_chose(const GameView& view, OpeningChoice choice) {
  Fields fields{{"choice", to_string(choice.kind)},
                {"by", view.name(view.game.history().back().by)}};
  if (choice.kind == ChoiceKind::count) fields["count"] = choice.count;
  if (choice.kind == ChoiceKind::offer) fields["cell"] = {choice.cell.row, choice.cell.col};
  print_event("choice", view.id, fields);
}

void JsonEvents::on_exchanged(const GameView& view) {
  print_event("sides", view.id, with_colours(view, Fields::object()));
}

void JsonEvents::on_moved(const GameView& view) {
  const Cell cell = view.game.moves().back();
  print_event("move", view.id, {{"ply", view.game.plies()}, {"cell", {cell.row, cell.col}}});
}

void JsonEvents::on_taken_back(const GameView& view) {
  print_event("takeback", view.id, {{"ply", view.game.plies()}});
}

void JsonEvents::on_ended(const GameView& view) {
  const auto [result, reason, cause] = *view.ending;
  Fields fields{{"result", to_string(result)}, {"reason", to_string(reason)}};
  if (cause != EndCause::none) fields["cause"] = to_string(cause);
  print_event("end", view.id, with_colours(view, std::move(fields)));
}

void JsonEvents::on_presence(const GameView& view, Side side) {
  if (const auto grace = view.grace(side, view.timing_at)) {
    print_event("away", view.id, {{"name", view.name(side)}, {"grace_ms", grace->count()}});
  } else {
    print_event("back", view.id, {{"name", view.name(side)}});
  }
}

void JsonEvents::on_offered(const GameView& view, const v1::Offer& offer) {
  print_event("offer", view.id,
              {{"kind", offer_name(offer.kind())}, {"by", view.name(offered_by(offer))}});
}

void JsonEvents::on_said(const GameView& view, Side side, const std::string& text) {
  print_event("chat", view.id, {{"by", view.name(side)}, {"text", text}});
}

}  // namespace inarow
