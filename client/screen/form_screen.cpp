#include "client/screen/form_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "client/home/choices.hpp"
#include "common/rules/openings/catalogue.hpp"

namespace inarow::client {
namespace {

constexpr std::size_t longest_value = 200;
constexpr std::string_view no_opening = "none";

class FormScreen final : public Screen {
 public:
  FormScreen(ScreenStack& screens, std::string kind, std::string title, std::vector<Field> fields,
             Submit submit)
      : screens_(screens),
        kind_(std::move(kind)),
        title_(std::move(title)),
        fields_(std::move(fields)),
        submit_(std::move(submit)) {
    for (Field& field : fields_) {
      const std::string last = field.given ? "" : recall(key_of(field));
      const bool allowed = !field.typing_help.empty() || field.options_for ||
                           std::ranges::count(field.options, last, &Field::Option::value) > 0;
      if (last.empty() || !allowed) continue;
      field.value = last;
      if (field.options.empty()) recalled_.insert(field.label);
    }
    follow_values();
  }

  std::string title() const override { return title_; }
  Size least_size() const override { return {56, 3 * count() + 1}; }

  Choices choices() override {
    Choices all{{action::choose, [this] { submit(); }, "start"},
                {action::down, [this] { move(1); }, "move", "↑↓"},
                {action::up, [this] { move(-1); }}};
    if (!fields_[current_].options.empty()) {
      all += {{action::right, [this] { turn(current_, 1); }, "change", "←→"},
              {action::left, [this] { turn(current_, -1); }}};
    }
    all.push_back({action::back, [this] { screens_.close(); }, "back", "Esc"});
    return all;
  }

  void draw(Canvas& canvas, Rect area) override {
    constexpr int label_width = 11;
    area = area.centred({74, 3 * count() + 1});
    for (int index = 0; index < count(); ++index) {
      const Rect rows = area.take_top(3);
      canvas.put({rows.x, rows.y}, fields_[index].label, index == current_ ? strong : Style{});
      draw_field(canvas, {rows.x + label_width, rows.y, rows.width - label_width, 2}, index);
    }
    const int end = canvas.put({area.x + label_width, area.y}, "[ Start ]", strong);
    canvas.on_click({area.x, area.y, end - area.x, 1}, [this] { submit(); });
  }

  bool type(Key pressed) override {
    Field& field = fields_[current_];
    if (pressed == key::tab) move(1);
    if (field.typing_help.empty()) return false;
    // Typing takes the place of the last time's text.
    if (is_character(pressed) && recalled_.erase(field.label) > 0) field.value.clear();
    if (pressed == key::backspace) recalled_.erase(field.label);
    if (!field.options.empty() && (!typing_ || field.value.empty())) {
      if (pressed < '0' || pressed > '9') return false;
      field.value.clear();
      typing_ = true;
    }
    const bool used = edit(field.value, pressed, longest_value);
    follow_values();
    return used;
  }

 private:
  std::string key_of(const Field& field) const { return kind_ + " " + field.label; }
  int count() const { return static_cast<int>(fields_.size()); }

  void draw_field(Canvas& canvas, Rect area, int index) {
    const Field& field = fields_[index];
    const Style style = index == current_ ? selected : Style{};
    const Rect row = area.take_top(1);
    canvas.on_click(row, [this, index] { turn(index, 1); });
    if (field.options.empty()) {
      canvas.put_left(row, field.value + "_", style);
    } else {
      canvas.put_left(row, "◀ " + field.value + " ▶", style);
      canvas.on_click({row.x, row.y, 2, 1}, [this, index] { turn(index, -1); });
    }
    const auto option = std::ranges::find(field.options, field.value, &Field::Option::value);
    std::string meaning = option == field.options.end() ? "" : option->meaning;
    if (meaning.empty() && field.explain) meaning = field.explain(field.value, values());
    if (!field.typing_help.empty() && (index == current_ || meaning.empty())) {
      meaning += (meaning.empty() ? "" : "; or ") + field.typing_help;
    }
    canvas.put_left(area, meaning, faint);
  }

  void move(int step) {
    current_ = (current_ + count() + step) % count();
    typing_ = false;
  }

  void turn(int index, int step) {
    current_ = index;
    typing_ = false;
    Field& field = fields_[index];
    const auto size = std::ssize(field.options);
    if (size == 0) return;
    const auto now = std::ranges::find(field.options, field.value, &Field::Option::value) -
                     field.options.begin();
    field.value = field.options[now == size ? 0 : (now + size + step) % size].value;
    follow_values();
  }

  void follow_values() {
    for (Field& field : fields_) {
      if (!field.options_for) continue;
      field.options = field.options_for(values());
      if (std::ranges::count(field.options, field.value, &Field::Option::value) == 0)
        field.value = field.options.front().value;
    }
  }

  std::vector<std::string> values() const {
    std::vector<std::string> all;
    all.reserve(fields_.size());
    for (const Field& field : fields_) all.emplace_back(trimmed(field.value));
    return all;
  }

  void submit() {
    if (const auto done = submit_(values()); !done) return screens_.tell(done.error() + ".");
    for (const Field& field : fields_) remember(key_of(field), trimmed(field.value));
  }

  ScreenStack& screens_;
  std::string kind_;
  std::string title_;
  std::vector<Field> fields_;
  Submit submit_;
  std::set<std::string> recalled_;
  int current_ = 0;
  /// A value is being typed in place of the current field's options.
  bool typing_ = false;
};

}  // namespace

Field game_field(std::vector<Ruleset> leading) {
  for (const std::string_view name : Ruleset::preset_names) {
    const Ruleset preset = Ruleset::parse(name).value();
    if (std::ranges::count(leading, preset) == 0) leading.push_back(preset);
  }
  std::vector<Field::Option> presets;
  presets.reserve(leading.size());
  for (const Ruleset& rules : leading) presets.push_back({rules.name(), rules.describe()});
  return {"Game", presets, "type, as in 9x9x5"};
}

Field opening_field(std::function<bool(const std::vector<std::string>&)> is_for_people) {
  Field field{"Opening"};
  field.options_for = [for_people = std::move(is_for_people)](const auto& values) {
    const auto option_of = [](Rule rule) {
      return Field::Option{std::string(to_string(rule)),
                           std::string(openings::definition_of(rule).title)};
    };
    const Ruleset rules = Ruleset::parse(values[0]).value_or(Ruleset());
    // A game that is typed with its opening rule leaves no choice.
    if (const auto own = rules.variant().opening()) return std::vector{option_of(*own)};
    std::vector<Field::Option> options{{std::string(no_opening), "X simply moves first"}};
    const auto suggested = for_people(values) ? openings::suggested_for(rules) : std::nullopt;
    if (suggested) {
      options[0].meaning =
          fmt::format("X is favoured. Suggested: {}, as clubs play", to_string(*suggested));
      options.push_back(option_of(*suggested));
      options.back().meaning += ": suggested, and explained step by step";
    }
    for (const Rule rule : openings::rules_for(rules)) {
      if (rule != suggested) options.push_back(option_of(rule));
    }
    return options;
  };
  return field;
}

Field clock_field(const std::string& usual) {
  return {"Clock",
          {{"none", "take your time"},
           {"1+0", "a minute each"},
           {"3+2", "3 minutes, and 2 seconds a move"},
           {"5+3", "5 minutes, and 3 seconds a move"},
           {"10+5", "10 minutes, and 5 seconds a move"},
           {"1d/move", "a slow game: come and go as you like"},
           {"3d/move", "a slow game: three days a move"}},
          "type, as in 15+10",
          usual};
}

Field side_field() { return {"You play", {{"X", "moves first"}, {"O", "moves second"}}}; }

Field series_field() {
  return {"Series",
          {{"open", "rematches for as long as you like"},
           {"best of 3", ""},
           {"best of 5", ""},
           {"best of 7", ""}}};
}

Parsed<Settings> parse_settings(std::string_view game, std::string_view opening,
                                std::string_view clock) {
  const auto with_opening = [opening](const Ruleset& rules) {
    return Ruleset::make(rules.width(), rules.height(), rules.k(),
                         rules.variant().with_opening(named<Rule>(rule_names, opening)));
  };
  return Ruleset::parse(game).and_then(with_opening).and_then([clock](const Ruleset& rules) {
    return TimeControl::parse(clock).map(
        [&rules](TimeControl time) { return Settings{rules, time}; });
  });
}

std::unique_ptr<Screen> form_screen(ScreenStack& screens, std::string kind, std::string title,
                                    std::vector<Field> fields, Submit submit) {
  return std::make_unique<FormScreen>(screens, std::move(kind), std::move(title), std::move(fields),
                                      std::move(submit));
}

}  // namespace inarow::client
