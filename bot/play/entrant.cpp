#include "bot/play/entrant.hpp"

#include <fmt/format.h>

#include "common/process/command.hpp"
#include "common/remote/options.hpp"
#include "common/rules/gomocup_rule.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

Parsed<Entrant> parse_unnamed(std::string_view text) {
  Entrant entrant{.text = std::string(text)};
  const std::size_t colon = text.find(':');
  const std::string kind = ascii_lower(text.substr(0, colon));
  if (colon == std::string_view::npos) {
    if (const auto level = search::parse_level(text)) {
      entrant.level = *level;
      return entrant;
    }
  } else if (kind == "remote") {
    entrant.kind = Entrant::Kind::remote;
    return parse_name(text.substr(colon + 1)).map([&entrant](const std::string& name) {
      entrant.name = name;
      return entrant;
    });
  } else if (kind == "json" || kind == "gomocup") {
    entrant.kind = kind == "json" ? Entrant::Kind::json : Entrant::Kind::gomocup;
    const auto words = split_command(text.substr(colon + 1));
    if (!words) return failure(fmt::format("{}: {}", in_quotes(text), words.error()));
    entrant.command = *words;
    return entrant;
  }
  return failure(
      fmt::format("{} is not an entrant: give a level ({}), "
                  "json:COMMAND, gomocup:COMMAND or remote:NAME",
                  in_quotes(text), search::level_forms));
}

}  // namespace

Parsed<Entrant> parse_entrant(std::string_view text) {
  const std::size_t equals = text.substr(0, text.find(':')).find('=');
  if (equals == std::string_view::npos) return parse_unnamed(text);
  const auto name = parse_name(text.substr(0, equals));
  if (!name) return failure(name.error());
  auto entrant = parse_unnamed(text.substr(equals + 1));
  if (!entrant) return entrant;
  if (entrant->kind == Entrant::Kind::remote) {
    return failure(fmt::format("{} has two names: write remote:NAME alone", in_quotes(text)));
  }
  entrant->name = *name;
  entrant->was_named = true;
  return entrant;
}

Parsed<void> check_can_play(const Entrant& entrant, const Ruleset& rules) {
  if (entrant.is_kaggle_agent && !rules.gravity()) {
    return failure(fmt::format(
        "a Kaggle agent cannot play {}: it needs gravity, as in --game connect4", rules.name()));
  }
  if (entrant.kind != Entrant::Kind::gomocup || is_gomoku(rules)) return {};
  return failure(
      fmt::format("{} cannot play {}: the Gomocup protocol knows only five in a row without "
                  "gravity, such as --game gomoku",
                  printable(entrant.text), rules.name()));
}

void excuse_from(const Ruleset& rules, Entrant& entrant) {
  if (const auto able = check_can_play(entrant, rules); !able) {
    entrant.kind = Entrant::Kind::json;
    entrant.is_kaggle_agent = false;
    entrant.obstacle = able.error();
  }
}

}  // namespace inarow::bot
