#include "client/screen/opening_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/model/opening_words.hpp"
#include "client/screen/notes.hpp"
#include "common/rules/notation.hpp"

namespace inarow::client {

bool OpeningControls::offers() const {
  return turn().allows(ChoiceKind::offer) && (turn().must_choose || wants_to_offer_);
}

int OpeningControls::count() const { return to_int(screens_.input_line()).value_or(count_); }

void OpeningControls::follow_position() {
  wants_to_offer_ = false;
  next_offer_ = 0;
  std::erase_if(hinted_offers_, [this](Cell cell) {
    return game_().check(OpeningChoice::offer_of(cell)).has_value();
  });
  if (!hinted_offers_.empty()) picker_.point_at(hinted_offers_.front());
}

void OpeningControls::point_at(const Hint& hint) {
  hinted_offers_ = hint.offers;
  wants_to_offer_ = !hint.offers.empty();
  if (!hint.choice || wants_to_offer_) return picker_.point_at(hint.move);
  if (hint.choice->kind == ChoiceKind::count) count_ = hint.choice->count;
}

BoardOverlay::Notes OpeningControls::notes() const {
  BoardOverlay::Notes all = shows_marks() ? opening_notes(game_()) : BoardOverlay::Notes();
  if (!offers()) return all;
  for (const Cell cell : hinted_offers_) all[cell] = {{"*"}, Ink::good};
  return all;
}

std::string OpeningControls::legend() const { return shows_marks() ? marks_text(game_()) : ""; }

Choices OpeningControls::choices() {
  const Turn now = turn();
  if (now.step == Step::count) return count_choices();
  Choices all;
  if (now.allows(ChoiceKind::swap)) {
    const char mark = mark_of(other(now.colour));
    all.push_back(confirmed(action::swap_colours, ChoiceKind::swap, fmt::format("take {}", mark),
                            fmt::format("Take {}?", mark)));
  }
  if (now.allows(ChoiceKind::two))
    all.push_back(confirmed(action::add_two, ChoiceKind::two, "two stones", "Add two stones?"));
  if (now.allows(ChoiceKind::offer) && !now.must_choose) {
    all.push_back({action::offer_fifths, [this] { wants_to_offer_ = !wants_to_offer_; },
                   offers() ? "one stone" : fmt::format("offer {}", now.offer_count)});
  }
  if (now.step == Step::keep)
    all.push_back({action::next_offer, [this] { point_at_next_offer(); }});
  return all += picker_.choices(offers() ? "offer" : now.step == Step::keep ? "keep" : "play");
}

Choice OpeningControls::confirmed(const Action& action, ChoiceKind kind, std::string label,
                                  std::string question) {
  return {action, [this, kind, text = std::move(question)] { confirm_(text, kind); },
          std::move(label)};
}

Choices OpeningControls::count_choices() {
  const auto step = [this](int by) {
    return [this, by] { count_ = std::clamp(count_ + by, 1, turn().most_offers); };
  };
  const auto name = [this] {
    const Parsed<Act> act = entered();
    screens_.input_line().clear();
    send_(act);
  };
  return {{action::left, step(-1), "number", "←→", "A lower number"},
          {action::right, step(1), "", "→", "A higher number"},
          {action::choose, name, "name it"}};
}

void OpeningControls::point_at_next_offer() {
  const std::vector<Cell> cells = game_().offers();
  picker_.point_at(cells[next_offer_++ % cells.size()]);
}

Parsed<Act> OpeningControls::picked() const {
  const Game& game = game_();
  if (const auto choice = typed_choice()) return *choice;
  if (offers()) {
    return picker_.entered(stones_of(game)).map([](Cell cell) {
      return Act(OpeningChoice::offer_of(cell));
    });
  }
  if (const auto number = to_int(screens_.input_line()); number && turn().step == Step::keep) {
    const std::vector<Cell> cells = game.offers();
    if (*number >= 1 && *number <= std::ssize(cells)) return cells[*number - 1];
    return failure(fmt::format("there is no offer {}", *number));
  }
  return picker_.entered(game).map([](Cell cell) { return Act(cell); });
}

Parsed<Act> OpeningControls::entered() const {
  const bool is_number = picker_.means_cursor() || to_int(screens_.input_line());
  return turn().step == Step::count && is_number ? Act(OpeningChoice::count_of(count())) : picked();
}

Parsed<Act> OpeningControls::take() {
  Parsed<Act> act = picked();
  screens_.input_line().clear();
  return act;
}

std::string OpeningControls::effect_of_enter() const {
  const Parsed<Act> act = entered();
  if (!act) return {};
  const Ruleset& rules = game_().rules();
  if (const Cell* const cell = std::get_if<Cell>(&*act))
    return (turn().step == Step::keep ? "Enter keeps " : "Enter plays ") + move_name(*cell, rules);
  const auto& choice = std::get<OpeningChoice>(*act);
  if (choice.kind == ChoiceKind::offer) return "Enter offers " + move_name(choice.cell, rules);
  if (choice.kind == ChoiceKind::count) return fmt::format("Enter names {}", choice.count);
  return "Enter makes that choice";
}

std::optional<Act> OpeningControls::typed_choice() const {
  if (!game_().in_opening()) return std::nullopt;
  const auto act = parse_act(screens_.input_line(), game_());
  if (act && std::holds_alternative<OpeningChoice>(*act)) return *act;
  return std::nullopt;
}

std::string OpeningControls::how_text() const {
  const Turn now = turn();
  if (now.step == Step::count) return "Click a number, or type it and press Enter.";
  if (now.step == Step::keep) return "Click an offer, or type its number and press Enter.";
  if (now.step == Step::offer) return "Pick a cell to offer it.";
  if (now.step != Step::choose) return {};
  std::string text = fmt::format("Press S to take {}. ", mark_of(other(now.colour)));
  if (now.allows(ChoiceKind::two)) text += "Press W to add two stones. ";
  text += fmt::format("To take {}, pick {}", mark_of(now.colour),
                      offers() ? "your first offer" : "your stone's cell");
  if (now.allows(ChoiceKind::offer) && !now.must_choose)
    text += offers() ? ", or press Tab to play one stone" : ", or press Tab to make offers";
  return text + ".";
}

void OpeningControls::draw(Canvas& canvas, Rect& panel) {
  canvas.paragraph(panel, how_text(), {Ink::accent});
  if (turn().step != Step::count) return;
  const Rect row = panel.take_top(1);
  const int pitch = std::min(4, row.width / turn().most_offers);
  for (int number = 1, x = row.x; number <= turn().most_offers; ++number) {
    const std::string text = std::to_string(number);
    const int width = std::max(pitch, static_cast<int>(text.size()) + 1);
    canvas.put({x, row.y}, text, number == count() ? selected : strong);
    canvas.on_click({x, row.y, width, 1},
                    [this, number] { send_(Act(OpeningChoice::count_of(number))); });
    x += width;
  }
}

}  // namespace inarow::client
