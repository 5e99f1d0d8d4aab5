#include <fmt/format.h>

#include "client/home/level_record.hpp"
#include "client/screen/form_screen.hpp"
#include "client/screen/visit_screen.hpp"

namespace inarow::client {
namespace {

using Values = std::vector<std::string>;
using search::Level;

constexpr std::string_view friend_here = "friend, here";
constexpr std::string_view friend_by_network = "friend, by network";
constexpr std::string_view close_match_option = "computer: a close match";
/// Where somebody starts of whom nothing is known.
constexpr Level first_level = Level::three;

Parsed<Level> level_of(const std::string& opponent, const Ruleset& rules) {
  if (opponent == close_match_option) return suggested_level(rules).value_or(first_level);
  return search::parse_level(opponent.substr(opponent.rfind(' ') + 1));
}

/// `rules_in` finds the rules in the form's values.
Field opponent_field(bool with_friends, std::function<Parsed<Ruleset>(const Values&)> rules_in) {
  std::vector<Field::Option> options{{"computer: classic"}, {"computer: hard"}, {"computer: max"}};
  if (with_friends) {
    options.push_back({std::string(friend_here), "you take turns at this keyboard"});
    options.push_back({std::string(friend_by_network), "you get a link to send them"});
  }
  for (const Level level : search::numbered_levels) {
    options.push_back({fmt::format("computer: level {}", to_string(level))});
  }
  options.insert(options.end(),
                 {{"computer: random"}, {"computer: easy"}, {std::string(close_match_option)}});
  Field field{"Opponent", options, "type 1-10"};
  field.explain = [find_rules = std::move(rules_in)](const std::string& opponent,
                                                     const Values& values) {
    const auto rules = find_rules(values);
    const auto level =
        rules.and_then([&](const Ruleset& known) { return level_of(opponent, known); });
    if (!level) return std::string();
    return (opponent == close_match_option ? fmt::format("level {}, ", to_string(*level)) : "") +
           level_text(*level, *rules);
  };
  return field;
}

Parsed<Ruleset> rules_first(const Values& values) { return Ruleset::parse(values[0]); }

bool has_friend(const Values& values) { return values[1].starts_with("friend"); }

Parsed<void> play_computer(ScreenStack& screens, const Settings& settings,
                           const std::string& opponent, const std::string& side) {
  return level_of(opponent, settings.rules).and_then([&](Level level) {
    return start_visit(screens, [&] { return plan_to_play({settings, level, parse_side(side)}); });
  });
}

}  // namespace

std::unique_ptr<Screen> new_game_form(ScreenStack& screens) {
  const auto start = [&screens](const Values& values) {
    return parse_settings(values[0], values.back(), values[3]).and_then([&](Settings settings) {
      if (!has_friend(values)) return play_computer(screens, settings, values[1], values[2]);
      const Side side = parse_side(values[2]);
      return start_visit(screens, [&] {
        if (values[1] == friend_here) return plan_to_play({settings, std::nullopt, side});
        settings.best_of = parse_best_of(values[4]);
        return plan_to_host({settings, side});
      });
    });
  };
  Field series = series_field();
  for (Field::Option& option : series.options) {
    if (option.meaning.empty()) option.meaning = "against a friend by network";
  }
  return form_screen(screens, "new", "New game",
                     {game_field(), opponent_field(true, rules_first), side_field(),
                      clock_field("none"), series, opening_field(has_friend)},
                     start);
}

std::unique_ptr<Screen> computer_form(ScreenStack& screens, const Ruleset& rules) {
  Field game = game_field();
  game.value = rules.name();
  Field opening = opening_field(has_friend);
  game.given = opening.given = true;
  return form_screen(screens, "computer", "Play the computer until your opponent comes",
                     {game, opponent_field(false, rules_first), side_field(), opening},
                     [&screens](const Values& values) {
                       return parse_settings(values[0], values.back(), "none")
                           .and_then([&](const Settings& settings) {
                             return play_computer(screens, settings, values[1], values[2]);
                           });
                     });
}

std::unique_ptr<Screen> play_on_form(ScreenStack& screens, const Game& game) {
  const Settings settings{.rules = game.rules(), .start = game.moves()};
  Field side = side_field();
  side.value = side.options.at(game.to_move() == Side::a ? 0 : 1).value;
  side.given = true;
  for (Field::Option& option : side.options) {
    option.meaning = option.value == side.value ? "you move next" : "the computer moves next";
  }
  return form_screen(
      screens, "computer", "Play the computer from this position",
      {opponent_field(false, [rules = game.rules()](const Values&) { return rules; }), side},
      [&screens, settings](const Values& values) {
        return play_computer(screens, settings, values[0], values[1]);
      });
}

}  // namespace inarow::client
